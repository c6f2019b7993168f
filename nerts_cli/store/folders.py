"""Where the data and the settings live."""

import os
import sys
from pathlib import Path

_IS_MAC = sys.platform == "darwin"


def database_path() -> Path:
    return _first_there(_places("nerts.db", settings=False))


def settings_path() -> Path:
    return _first_there(_places("settings.toml", settings=True))


def other_databases() -> list[Path]:
    """Finds any second history, begun when an upgrade had hidden the first."""
    there = filter(os.path.isfile, _places("nerts.db", settings=False))
    return [path for path in there if not path.samefile(database_path())]


def is_own_file(path: Path) -> bool:
    """Whether writing to `path` would harm the games or the settings."""
    database = os.path.realpath(database_path())
    own = [str(settings_path()), *(f"{database}{ending}" for ending in ("", "-journal"))]
    return os.path.realpath(path) in [os.path.realpath(name) for name in own]


def _first_there(places: list[Path]) -> Path:
    return next(filter(os.path.lexists, places), places[0])


def _places(name: str, settings: bool) -> list[Path]:
    if home := os.environ.get("NERTS_HOME"):
        # Unlike `Path.expanduser`, this leaves an unknown `~name` as it is instead of raising.
        return [Path(os.path.expanduser(home)).absolute() / name]  # noqa: PTH111
    if _IS_MAC:
        # Here only later versions of platformdirs follow XDG, so the file may be in either place.
        xdg = os.environ.get("XDG_CONFIG_HOME" if settings else "XDG_DATA_HOME", "").strip()
        bases = [Path.home() / "Library" / "Application Support", Path(xdg)]
        return [base / "nerts" / name for base in bases if base.is_absolute()]
    from platformdirs import user_config_path, user_data_path

    return [(user_config_path if settings else user_data_path)("nerts", appauthor=False) / name]
