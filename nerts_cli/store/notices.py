"""What the store has to tell the player, as facts. `ui/words/notices.py` has the sentences."""

from collections import Counter
from datetime import datetime
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, TypeAlias


class Mishap(Enum):
    """What happened to the history's file."""

    DAMAGED = auto()
    REPLACED = auto()
    DELETED = auto()


class Recovered(NamedTuple):
    """The history was made again after a mishap."""

    mishap: Mishap
    kept: Path | None  # the file as it was found
    backed_up: datetime | None  # when the backup was made that went into it
    lost: Counter[str]  # by table: what is known to have been there
    is_whole: bool  # else more may be missing than that


class BackupHoldsMore(NamedTuple):
    """A backup has things that the file lacks: it was replaced or deleted between runs."""

    backup: Path
    more: Counter[str]  # by table


class SecondHistory(NamedTuple):
    """A second history was found in another folder, and merged into this one."""

    added: Counter[str]
    kept: Path


class NotSaved(NamedTuple):
    """The history could not be read or written."""

    path: Path
    error: BaseException


class NoBackup(NamedTuple):
    """A backup could not be made."""

    folder: Path
    error: BaseException


Notice: TypeAlias = Recovered | BackupHoldsMore | SecondHistory | NotSaved | NoBackup
