"""Clip after clip against a clock: which beat is on show, and for how long."""

from collections.abc import Iterator, Mapping
from random import Random

from nerts_cli.coach.patterns import Pattern
from nerts_cli.training.seeing.clips import Beat, Clip
from nerts_cli.training.seeing.targets import SeeingDrill

_GUESS_MS = 120  # nobody sees a card land and answers it as soon as this
_REST_MS = 700
_NEW_TABLE_MS = 1500
_FLIP_GAP_MS = (300, 900)
# The spread keeps a lull in watch from giving a play away at once.
_WATCH_GAP_MS = (800, 2000)
_RACE_TARGETS, _OTHER_TARGETS = 2, 3  # after so many, a play in watch is missed


class Reel:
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
        """On this beat."""
        return self.elapsed_ms - self._beat_ms

    @property
    def left_ms(self) -> int | None:
        """Of this beat."""
        return None if self._ends_ms is None else self._ends_ms - self.elapsed_ms

    @property
    def is_resting(self) -> bool:
        """Whether the table only shows what the last play left."""
        return len(self.rest) == 1 and not self.beat.answers

    @property
    def is_settling(self) -> bool:
        """Whether a move that does not fit was probably meant for the table before."""
        is_new = self.elapsed_ms - self._table_ms < _NEW_TABLE_MS and not self.beat.card_moves
        return is_new and self._drill is not SeeingDrill.SPOT and self.tables > 1

    @property
    def is_too_soon(self) -> bool:
        """Whether a right answer now could only be a guess."""
        return bool(self._landed and self.beat.pattern) and self.spent_ms < _GUESS_MS

    def move_on(self, beats: int, by_itself: bool = False) -> None:
        """Past the end of a clip is the start of the next."""
        rest = self.rest[beats:]
        self.rest, self._landed = rest or next(self._clips), by_itself and bool(rest)
        if not rest:
            self.tables, self._table_ms = self.tables + 1, self.elapsed_ms
        lasts_ms = self._lasts_ms(is_new=not rest)
        self._beat_ms = self.elapsed_ms
        self._ends_ms = None if lasts_ms is None else self.elapsed_ms + lasts_ms

    def _lasts_ms(self, is_new: bool) -> int | None:
        beat = self.beat
        if beat.pattern and self._drill is SeeingDrill.WATCH:
            targets = _RACE_TARGETS if beat.pattern is Pattern.RACE else _OTHER_TARGETS
            return targets * self._targets_ms[beat.pattern]
        if beat.answers:
            return None
        if self.is_resting:
            return _REST_MS
        if self._drill is SeeingDrill.FLIP:
            return self._random.randint(*_FLIP_GAP_MS)
        return self._random.randint(*_WATCH_GAP_MS) + _NEW_TABLE_MS * is_new
