"""The rules of Nerts and everything that must run fast. Compiled by mypyc where possible.

`NERTS_INTERPRETED=1` runs the source even where a compiled engine is installed.

A card goes up, or home, when it is played to a foundation, and is wanted when a foundation would
take it. A work pile's base is its bottom card, a lone card is a work pile by itself, and a space
is an empty work pile. The talon is the stock and the waste together.

- `cards` and `moves`: both are integers, for speed
- `rules`: the house rules and their presets
- `layout`, `seat`, `foundations` and `table`: a round's true state, which moves change in place
- `view`: a frozen copy of what one player knows of a table
- `standings`: who has won a game
- `styles`: the ways in which virtual players pick a move
- `playout`: plays a round to its end
- `series`: plays many fresh rounds
- `worlds`: deals a view's unknown cards at random
- `trial`: compares plans by playing them out in the same worlds
- `solver`: searches for the most Nerts cards that can be played
- `dice`: seeded random numbers
- `interrupts`: lets Ctrl-C into compiled loops
"""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES, FileFinder, SourceFileLoader
from pathlib import Path
from zlib import crc32

_FOLDER = Path(__file__).parent
_CHECKOUT = _FOLDER.parents[1]
_LIBRARY = _FOLDER / f"compiled__mypyc{EXTENSION_SUFFIXES[0]}"

COMPILED = _LIBRARY.exists() and not os.environ.get("NERTS_INTERPRETED")


def how_to_compile() -> str:
    """What to do for the compiled engine, where the interpreted one is running."""
    if _LIBRARY.exists():
        return "For the compiled engine, unset NERTS_INTERPRETED."
    return (
        "For the compiled engine, about 70 times faster, get a C compiler and Python's headers:\n"
        "  sudo apt install build-essential python3-dev   (Debian, Ubuntu)\n"
        "  xcode-select --install                         (macOS)\n"
        "  Microsoft C++ Build Tools                      (Windows)\n"
        f"Then install nerts again{f' with `{_rebuild()}`' if _is_checkout() else ''}."
    )


def _is_checkout() -> bool:
    """An install moves the puzzles into the package. What lies beside that could be anybody's."""
    return not (_FOLDER.parent / "puzzles").is_dir()


def _rebuild() -> str:
    from shlex import join
    from subprocess import list2cmdline

    command = [sys.executable, "-m", "pip", "install", "-e", str(_CHECKOUT)]
    return list2cmdline(command) if os.name == "nt" else join(command)


def _staleness() -> str | None:
    """Compares each source with the checksum that `setup.py` noted when it compiled it."""
    try:
        for line in _LIBRARY.with_suffix(".sources").read_text("utf-8").splitlines():
            checksum, _, name = line.partition(" ")
            if str(crc32((_CHECKOUT / name).read_bytes())) != checksum:
                return f"{name} has changed since the engine was compiled"
    except FileNotFoundError:
        return "the compiled engine was built from other files"
    return None


if not COMPILED:
    for _package in _FOLDER.rglob("__init__.py"):
        _path = str(_package.parent)
        sys.path_importer_cache[_path] = FileFinder(_path, (SourceFileLoader, [".py"]))
elif _is_checkout() and (_cause := _staleness()):
    raise SystemExit(
        f"nerts: {_cause}.\n"
        f"Rebuild with `{_rebuild()}`, or set NERTS_INTERPRETED=1 to run the source."
    )
