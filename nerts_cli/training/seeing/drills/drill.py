"""What a seeing drill must say about itself. The rest of the code never asks which it has."""

from collections.abc import Callable, Collection, Iterator
from random import Random
from typing import TypeAlias

from nerts_cli.coach.patterns import Pattern
from nerts_cli.training.seeing.clips import Clip, PatternMix

# Gives the number of patterns other than the focus that may still be asked for.
Spare: TypeAlias = Callable[[], int]

NEW_TABLE_MS = 1500  # to take in a table that moves
_QUICKEST_MS, _SLOWEST_MS = 300, 30_000  # beyond these it is a chain, or an interruption


class SeeingDrill:
    """All that sets one drill apart: its words, the tables that it deals, and their timing."""

    name: str  # it is stored, and is the name of the command
    heading: str
    about: str  # `{turn}` stands for the key that turns the stock
    aims: tuple[Pattern, ...]  # that can be its focus
    suits: tuple[Pattern, ...]  # for which it is recommended
    is_still = False  # each table is one picture; otherwise the rivals play on it
    turn_does = ""  # what the turn key does, for the line of keys; with nothing, it is refused
    glance_ms = 0  # of each answer is for taking in the table, and is not counted

    def question(self, patterns: Collection[Pattern]) -> str:
        """The prompt under the table. It must not tell whether there is a play."""
        raise NotImplementedError

    def clips(self, mix: PatternMix, random: Random, spare: Spare) -> Iterator[Clip]:
        """Deals one table after another, without end."""
        raise NotImplementedError

    def gap_ms(self, random: Random, is_new_table: bool) -> int:
        """The wait before a rival's next card lands. A still table is never asked."""
        raise NotImplementedError

    def limit_ms(self, pattern: Pattern, target_ms: int) -> int | None:
        """The time after which a play counts as missed, if there is one."""
        return None

    def counted_ms(self, spent_ms: int) -> int:
        """The time that an answer counts as, so that one target serves every drill."""
        return min(max(spent_ms - self.glance_ms, _QUICKEST_MS), _SLOWEST_MS)

    @property
    def turns_stock(self) -> bool:
        return bool(self.turn_does) and not self.is_still
