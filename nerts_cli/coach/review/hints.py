"""What the hint would have said, on any table where the player could have asked for it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product, takewhile
from typing import NamedTuple

from nerts_cli.coach.choosing import Chooser, Memo, contenders
from nerts_cli.coach.essentials import essentials
from nerts_cli.coach.plans import LONGEST_PLAN, Plan, list_plans, sensible
from nerts_cli.coach.review.differences import PAUSES
from nerts_cli.coach.review.moments import Moment
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import is_open, path, practice_table
from nerts_cli.coach.weighing import Thinking
from nerts_cli.engine.moves import Move, moved_card
from nerts_cli.engine.view import View


class PossibleHint(NamedTuple):
    """A hint that may have begun with the `line` that the player made. Only playouts can tell."""

    view: View
    recall: bool
    line: tuple[Move, ...]


class Hints:
    """Works out the hints of one round, which share their playouts."""

    def __init__(self) -> None:
        self._memo: Memo = {}

    def on(self, view: View, recall: bool = False) -> Thinking[Plan]:
        """The plan that the hint gives on `view`."""
        choice = yield from Chooser(recall=recall, memo=self._memo).choose(view)
        yield
        return choice.plan

    def any_gave(self, possible_hints: Iterable[PossibleHint]) -> Thinking[bool]:
        """Whether any of these hints really begins with the moves that the player made."""
        for view, recall, line in possible_hints:
            if _begins((yield from self.on(view, recall)), line):
                return True
        return False

    def possible_hints(
        self, moments: Sequence[Moment]
    ) -> Thinking[tuple[PossibleHint, ...] | None]:
        """Lists the hints that may have given the last move, as their first move or a later one.

        Returns None if the move must be taken as a hint's, and so cannot be blamed.
        """
        found = []
        for start in reversed(range(len(moments))[-LONGEST_PLAN:]):
            moment, line = moments[start], tuple(each.move for each in moments[start:])
            if line[1:] and not moved_card(line[0]):
                break
            if moment.crowded and _is_sensible(moment, line):
                return None
            for view, recall in _tables(moments[: start + 1]):
                yield
                plans = contenders(view, recall) if is_open(view, line) else []
                if not any(_may_become(view, plan, line) for plan in plans):
                    continue
                if plans[1:]:
                    found.append(PossibleHint(view, recall, line))
                elif _begins((yield from self.on(view, recall)), line):
                    return None
        return tuple(found)


def _tables(moments: Sequence[Moment]) -> Iterator[tuple[View, bool]]:
    """Each view on which a hint for the last move could have been asked, with and without recall.

    `?` may keep any pace that was measured since a card last moved, so each of those is tried.
    """
    pauses = takewhile(lambda moment: not moved_card(moment.move), reversed(moments[:-1]))
    paces_ms = {seen.view.me.pace_ms for moment in (moments[-1], *pauses) for seen in moment.tables}
    now = moments[-1].view
    unlike = {essentials(_paced(now, ms)).me.pace_ms: ms for ms in sorted(paces_ms)}
    for recall, seen in product((False, True), reversed(moments[-1].tables)):
        view = seen.recalled if recall else seen.view
        yield view, recall
        own_ms = essentials(view).me.pace_ms
        yield from ((_paced(view, ms), recall) for rough, ms in unlike.items() if rough != own_ms)


def _paced(view: View, pace_ms: int) -> View:
    return replace(view, hands=(replace(view.me, pace_ms=pace_ms), *view.rivals))


def _begins(plan: Plan, line: tuple[Move, ...]) -> bool:
    return plan.moves[: len(line)] == line


def _may_become(view: View, plan: Plan, line: tuple[Move, ...]) -> bool:
    """Whether a hint that starts from `plan` could end up beginning with `line`.

    A hint may swap the later moves of a plan for sensible ones, but extends no lone move.
    """
    if plan.moves[0] != line[0] or not line[1:]:
        return _begins(plan, line)
    if not Situation.of(view).whole_plan(plan).moves[1:] or not is_open(view, line):
        return False
    return all(move in sensible(table) for table, move in path(practice_table(view), line))


def _is_sensible(moment: Moment, line: tuple[Move, ...]) -> bool:
    """Whether some hint could give `line`, whatever the rivals showed."""
    views = (view for seen in moment.tables for view in (seen.view, seen.recalled))
    return line[0] in PAUSES or any(_may_become(v, p, line) for v in views for p in list_plans(v))
