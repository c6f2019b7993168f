"""Files whose history is yet to be merged into the store.

Each is noted on the disk until that is done, so that Ctrl-C or a full disk only puts it off.
"""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Stray(NamedTuple):
    path: Path
    cause: str  # a sentence for the player
    note: Path


def note_stray(home: Path, path: Path, cause: str) -> None:
    note = home / "to-merge" / f"{path.name}.txt"
    note.parent.mkdir(exist_ok=True)
    note.write_bytes(f"{cause}\0{path}".encode(errors="surrogateescape"))


def strays_of(home: Path) -> list[Stray]:
    found = []
    for note in sorted(home.glob("to-merge/*.txt")):
        with suppress(OSError, ValueError):
            cause, path = note.read_bytes().decode(errors="surrogateescape").split("\0")
            found.append(Stray(Path(path), cause, note))
    return found
