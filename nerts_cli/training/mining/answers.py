"""Turns the measured loss of each line into a judgement's wrong moves, best line and lesson."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from nerts_cli.coach.steps import is_open
from nerts_cli.coach.weighing import Gap
from nerts_cli.engine.cards import Card
from nerts_cli.engine.moves import TURN
from nerts_cli.training.mining.chances import Chance
from nerts_cli.training.mining.measuring import odds_of_going_up
from nerts_cli.training.puzzles import RightPlay
from nerts_cli.training.puzzles.wrong_moves import (
    Buries,
    Delays,
    Detour,
    Empties,
    Line,
    Misses,
    Opens,
    Passes,
    Spoils,
    WrongMove,
    points_passed,
)

# In points. A line is as good as the best within CLOSE, and is never wrong within LEAST_WRONG.
CLOSE = 0.25
LEAST_WRONG = 0.4
TOLERANCE = 0.6  # the most that a line which solves the puzzle may lose
_WRONG_ERRORS = 3
# A card is named as the cause only if its odds of going up fall by this much.
_LEAST_HARM = 0.12


@dataclass(frozen=True)
class MeasuredAnswer:
    """The answer to a chance, worked out from what each of its lines loses (`gaps`)."""

    chance: Chance
    gaps: dict[Line, Gap]
    seed: int
    _odds: dict[Line, dict[Card, float]] = field(default_factory=dict)

    @cached_property
    def wrong_moves(self) -> tuple[WrongMove, ...]:
        """The wrong moves to store: every line that makes one clearly loses."""
        losing = [
            wrong_move
            for wrong_move, lines in self._lines_by_wrong_move.items()
            if self._lose(lines)
        ]
        lapses = (Misses, Spoils) if self._leader[-1] != TURN else ()
        found = [wrong_move for kind in lapses for wrong_move in _of_kind(losing, kind)]
        harms = {wrong_move: self._harm(wrong_move) for wrong_move in losing}
        found += sorted((p for p in losing if harms[p] >= _LEAST_HARM), key=lambda p: -harms[p])
        # These give no cause, so each is kept only for a line that would pass without it.
        for wrong_move in [p for kind in (Passes, Empties, Detour) for p in _of_kind(losing, kind)]:
            passing = self._passing(found) & set(self._lines_by_wrong_move[wrong_move])
            if any(self.gaps[line].loss > TOLERANCE for line in passing):
                found.append(wrong_move)
        return tuple(found)

    @cached_property
    def solving(self) -> list[Line]:
        """The lines that make none of the wrong moves, the best first."""
        return sorted(self._passing(list(self.wrong_moves)), key=lambda line: self.gaps[line].loss)

    @cached_property
    def best(self) -> Line:
        """The shortest line that is about as good as any.

        It ends as the top solving line does: with a turn, or with the Nerts card.
        """
        turns = self.solving[0][-1] == TURN
        alike = [line for line in self.solving if (line[-1] == TURN) == turns]
        # Where nothing is wrong with making the space at once, that is the lesson.
        most = self.gaps[alike[0]].loss + TOLERANCE
        direct = [x for x in alike if x in self.chance.ways and self.gaps[x].loss <= most]
        least = self.gaps[(direct or alike)[0]].loss
        close = [x for x in direct or alike if self.gaps[x].loss <= least + CLOSE]
        # A line that turns should not turn past a point that it could as well take.
        return min(close, key=lambda x: (turns and self._passes_a_point(x), len(x)))

    @cached_property
    def lesson(self) -> RightPlay:
        steps = self.chance.steps(self.best)
        emptying = next((step for step in steps if step.empties), None)
        if not emptying:
            return RightPlay.KEEP
        first = steps[0]
        saves = Buries(first.card) in self.wrong_moves and first.from_pile != emptying.from_pile
        is_apart = saves or is_open(self.chance.view, self.best[1:])
        return (
            RightPlay.ORDER if first.scores and not first.empties and is_apart else RightPlay.EMPTY
        )

    @cached_property
    def _leader(self) -> Line:
        return min(self.gaps, key=lambda line: self.gaps[line].loss)

    @cached_property
    def _lines_by_wrong_move(self) -> dict[WrongMove, list[Line]]:
        """The lines that make each wrong move, the best first."""
        lines: dict[WrongMove, list[Line]] = {}
        for line in sorted(self.gaps, key=lambda line: self.gaps[line].loss):
            for wrong_move in self.chance.wrong_moves(line):
                lines.setdefault(wrong_move, []).append(line)
        return lines

    def _passes_a_point(self, line: Line) -> bool:
        return bool(points_passed(self.chance.view, line[:-1]))

    def _lose(self, lines: list[Line]) -> bool:
        return all(self.gaps[line].is_clear(LEAST_WRONG, _WRONG_ERRORS) for line in lines)

    def _passing(self, wrong_moves: list[WrongMove]) -> set[Line]:
        return set(self.gaps) - {line for p in wrong_moves for line in self._lines_by_wrong_move[p]}

    def _harm(self, wrong_move: WrongMove) -> float:
        """How much less often a buried card goes up. A cause that a rival shows just qualifies."""
        if not isinstance(wrong_move, Buries):
            return _LEAST_HARM if isinstance(wrong_move, Delays | Opens) else 0
        line = self._lines_by_wrong_move[wrong_move][0]
        odds = [self._odds_after(each)[wrong_move.card] for each in (self._leader, line)]
        return odds[0] - odds[1]

    def _odds_after(self, line: Line) -> dict[Card, float]:
        if line not in self._odds:
            self._odds[line] = odds_of_going_up(self.chance, line, self.seed)
        return self._odds[line]


def _of_kind(wrong_moves: list[WrongMove], kind: type[WrongMove]) -> Iterator[WrongMove]:
    return (wrong_move for wrong_move in wrong_moves if isinstance(wrong_move, kind))
