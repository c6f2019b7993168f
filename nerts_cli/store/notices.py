"""What the store has to tell the player, as facts. `app/notices.py` has the sentences."""

from collections import Counter
from datetime import datetime
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, TypeAlias


class Mishap(Enum):
    DAMAGED = auto()
    REPLACED = auto()
    DELETED = auto()


class Recovered(NamedTuple):
    mishap: Mishap
    kept: Path | None  # the file as it was found
    backed_up: datetime | None  # when the backup was made that went into it
    lost: Counter[str]  # by table: what is known to have been there
    is_whole: bool  # else more may be missing than that


class BackupHoldsMore(NamedTuple):
    """The file was replaced or deleted between runs."""

    backup: Path
    more: Counter[str]  # by table


class SecondHistory(NamedTuple):
    """It has been merged into this one."""

    added: Counter[str]
    kept: Path


class NotSaved(NamedTuple):
    path: Path
    error: BaseException


class NoBackup(NamedTuple):
    folder: Path
    error: BaseException


Notice: TypeAlias = Recovered | BackupHoldsMore | SecondHistory | NotSaved | NoBackup
