"""Where the data and the settings live."""

import os
from pathlib import Path


def database_path() -> Path:
    return _folder(settings=False) / "nerts.db"


def settings_path() -> Path:
    return _folder(settings=True) / "settings.toml"


def is_own_file(path: Path) -> bool:
    """Whether writing to `path` would harm the games or the settings."""
    own = [str(settings_path()), *(f"{database_path()}{ending}" for ending in ("", "-wal", "-shm"))]
    return os.path.realpath(path) in [os.path.realpath(name) for name in own]


def _folder(settings: bool) -> Path:
    if home := os.environ.get("NERTS_HOME"):
        # Unlike `Path.expanduser`, this leaves an unknown `~name` as it is instead of raising.
        return Path(os.path.expanduser(home)).absolute()  # noqa: PTH111
    from platformdirs import user_config_path, user_data_path

    return (user_config_path if settings else user_data_path)("nerts", appauthor=False)
