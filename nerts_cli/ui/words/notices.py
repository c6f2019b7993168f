"""The store's notices, as sentences."""

import os
import shlex
from collections import Counter
from datetime import datetime
from pathlib import Path

from nerts_cli.notation.words import counted, listed
from nerts_cli.store.database import Store
from nerts_cli.store.notices import (
    BackupHoldsMore,
    Mishap,
    NoBackup,
    Notice,
    NotSaved,
    Recovered,
    SecondHistory,
)

# What a row of each table is to the player.
_NOUNS = {
    "games": "game",
    "reviews": "round review",
    "attempts": "puzzle attempt",
    "repetitions": "puzzle repeat",
    "days": "streak day",
    "lessons": "lesson",
    "workouts": "workout",
    "rushes": "rush score",
    "sightings": "drill answer",
    "sheets": "score sheet",
    "sheet_rounds": "score-sheet round",
    "names": "changed name",
}


def take_warnings(store: Store) -> list[str]:
    """The store's new notices, as sentences. Each is returned only once."""
    return [_sentences(notice) for notice in store.take_notices()]


def describe(counts: Counter[str]) -> str:
    """`2 games and 1 streak day`, or nothing. `rounds` are those of games that are not counted."""
    parts = [counted(counts[table], noun) for table, noun in _NOUNS.items() if counts[table]]
    if counts["rounds"] and not counts["games"]:
        parts.insert(0, counted(counts["rounds"], "round"))
    if counts["continued"]:
        parts.append(f"further play in {counted(counts['continued'], 'game')}")
    return listed(parts)


def typed(path: Path | str) -> str:
    """A path as it is typed in a shell. On a Mac, the data folder has a space in its name."""
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))


def way_back(backup: Path | str) -> str:
    return f"To undo this: `nerts restore {typed(backup)}`"


def when(moment: datetime) -> str:
    return moment.strftime("%d %b %H:%M" if moment.year == datetime.now().year else "%d %b %Y")


def _sentences(notice: Notice) -> str:
    match notice:
        case Recovered():
            return " ".join(filter(None, [_mishap(notice), _missing(notice), _kept(notice)]))
        case BackupHoldsMore(backup, more):
            return (
                f"Your history has been replaced or deleted. A backup has {describe(more)} more, "
                f"and is kept: `nerts import {typed(backup)}` adds them."
            )
        case SecondHistory(added, kept):
            return f"You had a second history. Added {describe(added) or 'nothing'} from {kept}."
        case NotSaved(path, error):
            return f"Nothing is being saved: cannot use {path} ({_cause(error)})."
        case NoBackup(folder, error):
            return f"No backup could be made in {folder} ({_cause(error)})."


def _mishap(notice: Recovered) -> str:
    if notice.mishap is Mishap.REPLACED:
        return "nerts.db was replaced while nerts was open, so the two histories are merged."
    if notice.mishap is Mishap.DELETED:
        found = "has been put back" if notice.backed_up else "had no backup"
        return f"nerts.db was deleted while nerts was open, and {found}."
    source = "a backup and what could be read" if notice.backed_up else "what could be read"
    return f"Your history was damaged, and has been rebuilt from {source}."


def _missing(notice: Recovered) -> str:
    lost = f"Could not recover {describe(notice.lost)}." if notice.lost else ""
    if notice.is_whole:
        return lost or "Nothing is missing."
    since = f"What you did after {when(notice.backed_up)}" if notice.backed_up else "Earlier play"
    return f"{lost} {since} may be missing, apart from a game in progress.".lstrip()


def _kept(notice: Recovered) -> str:
    which = "damaged" if notice.mishap is Mishap.DAMAGED else "new"
    return f"The {which} file is kept as {notice.kept}." if notice.kept else ""


def _cause(error: BaseException) -> str:
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "a file stands where its folder should be"
    return str(getattr(error, "strerror", None) or error)
