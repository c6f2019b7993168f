from nerts_cli.files import replace_file

__all__ = ["replace_file"]
