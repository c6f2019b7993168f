"""The rules of Nerts and everything that must run fast. Compiled by mypyc where possible.

`NERTS_INTERPRETED=1` runs the source even where a compiled engine is installed.
"""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES, FileFinder, SourceFileLoader
from pathlib import Path

_FOLDER = Path(__file__).parent
_LIBRARY = _FOLDER / f"compiled__mypyc{EXTENSION_SUFFIXES[0]}"

COMPILED = _LIBRARY.exists() and not os.environ.get("NERTS_INTERPRETED")


def stale_sources(library: Path) -> list[Path]:
    """The source files that were edited after they were compiled into `library`."""
    built = library.stat().st_mtime
    return [
        source
        for source in library.parent.rglob("*.py")
        if source.with_suffix(EXTENSION_SUFFIXES[0]).exists() and source.stat().st_mtime > built
    ]


if not COMPILED:
    for _package in _FOLDER.rglob("__init__.py"):
        _path = str(_package.parent)
        sys.path_importer_cache[_path] = FileFinder(_path, (SourceFileLoader, [".py"]))
# Only a checkout is edited; an installer may write a wheel's files in any order.
elif (_FOLDER.parents[1] / "setup.py").exists() and (_stale := stale_sources(_LIBRARY)):
    raise SystemExit(
        f"nerts: {_stale[0]} is newer than the compiled engine.\n"
        "Rebuild with `pip install -e .`, or set NERTS_INTERPRETED=1 to run the source."
    )
