"""Runs a drill's clips against the clock."""

from collections.abc import Iterator, Mapping
from random import Random

from nerts_cli.coach.patterns import Pattern
from nerts_cli.training.seeing.clips import Beat, Clip
from nerts_cli.training.seeing.drills.drill import NEW_TABLE_MS, SeeingDrill

_GUESS_MS = 120  # nobody sees a card land and answers it as soon as this
_REST_MS = 700


class Reel:
    """Shows one clip after another, and knows which beat is on show and for how long."""

    def __init__(
        self,
        drill: SeeingDrill,
        clips: Iterator[Clip],
        targets_ms: Mapping[Pattern, int],
        random: Random,
    ) -> None:
        self._drill, self._clips, self._targets_ms, self._random = drill, clips, targets_ms, random
        self.elapsed_ms = 0
        self.tables = 0  # shown so far
        self.rest: Clip = []  # of this one, from the beat on show
        self._table_ms = self._beat_ms = 0  # when each began
        self._ends_ms: int | None = None  # none while it waits for the player, however long
        self._landed = False  # the beat came by itself, with a rival's card

    @property
    def beat(self) -> Beat:
        return self.rest[0]

    @property
    def spent_ms(self) -> int:
        """The time for which this beat has been on show."""
        return self.elapsed_ms - self._beat_ms

    @property
    def left_ms(self) -> int | None:
        """The time until this beat ends by itself, if it does."""
        return None if self._ends_ms is None else self._ends_ms - self.elapsed_ms

    @property
    def is_resting(self) -> bool:
        """Whether the table only shows what the last play left."""
        return len(self.rest) == 1 and not self.beat.answers

    @property
    def is_settling(self) -> bool:
        """Whether a move that does not fit was probably meant for the table before."""
        is_new = self.elapsed_ms - self._table_ms < NEW_TABLE_MS and not self.beat.card_moves
        return is_new and not self._drill.is_still and self.tables > 1

    @property
    def is_too_soon(self) -> bool:
        """Whether a right answer now could only be a guess."""
        return bool(self._landed and self.beat.pattern) and self.spent_ms < _GUESS_MS

    def move_on(self, beats: int, by_itself: bool = False) -> None:
        """Moves so many beats on. Past the end of a clip is the start of the next."""
        rest = self.rest[beats:]
        self.rest, self._landed = rest or next(self._clips), by_itself and bool(rest)
        if not rest:
            self.tables, self._table_ms = self.tables + 1, self.elapsed_ms
        lasts_ms = self._lasts_ms(is_new=not rest)
        self._beat_ms = self.elapsed_ms
        self._ends_ms = None if lasts_ms is None else self.elapsed_ms + lasts_ms

    def _lasts_ms(self, is_new: bool) -> int | None:
        beat = self.beat
        if beat.pattern:
            return self._drill.limit_ms(beat.pattern, self._targets_ms[beat.pattern])
        if beat.answers:
            return None
        return _REST_MS if self.is_resting else self._drill.gap_ms(self._random, is_new)
