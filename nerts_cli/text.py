"""From the bytes of a file that a person saved, to its text."""

from nerts_cli.errors import InputError

# With every encoding to choose from, a few lines of suit symbols pass for Japanese or Arabic.
_ENCODINGS = [
    *("ascii", "utf_8", "cp1252"),
    *("utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
]
_MESS_ALLOWED = 0.5  # cards look less like prose than the library expects


def decode(data: bytes) -> str:
    """Reads UTF-8, UTF-16, UTF-32 or Windows-1252. Raises `InputError` for what is not text."""
    from charset_normalizer import from_bytes  # slow to import

    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=_MESS_ALLOWED).best()
    if found is None or "\0" in str(found):
        raise InputError("This is binary data, not text. Save it as plain text, in UTF-8.")
    return str(found)
