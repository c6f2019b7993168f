"""The ways in which a move in a judgement can be wrong.

`wrong_moves_of` lists all that apply to a move. Which of them really lose in a puzzle is
measured when it is mined, and stored with it. `causes` gives the coach's fact for those whose cause
shows on the table.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nerts_cli.coach import facts
from nerts_cli.coach.flaws import flaws
from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import Source, view_after
from nerts_cli.engine.cards import NO_CARD, Card, Cards, each
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.moves import Move, moved_card, to_foundation
from nerts_cli.engine.solver import solve
from nerts_cli.engine.view import View

Line = tuple[Move, ...]


@dataclass(frozen=True)
class WrongMove:
    """A way in which a move may be wrong. The subclasses' names are stored in the catalogue."""

    card: Card = NO_CARD  # the player's own, as is `other`
    other: Card = NO_CARD


class Misses(WrongMove):
    """The stock is turned while the Nerts card could be given a place."""


class Spoils(WrongMove):
    """The Nerts card could be given a place before the move, and cannot after it."""


class Buries(WrongMove):
    """The move covers `card`: the coach's fact `Covers`."""


class Delays(WrongMove):
    """A rival is racing for the place of `card` (`Race`), and the line starts with another move."""


class Opens(WrongMove):
    """`card` goes up, and opens a place for a rival's card (`HelpsRival`)."""


class Passes(WrongMove):
    """The line ends while `card` could go up."""


class Empties(WrongMove):
    """Moving `card` empties a pile."""


class Detour(WrongMove):
    """`card` moves onto `other`, or else up or into a space."""


class TakesSpace(WrongMove):
    """The waste `card` fills a space, and nothing can follow it there."""


class Dawdles(WrongMove):
    """The line has far more moves than it needs."""


Cause = facts.Race | facts.Covers | facts.HelpsRival


def wrong_moves_of(view: View, line: Sequence[Move]) -> Iterator[WrongMove]:
    """Yields every `WrongMove` that describes the last move of a legal line, losing or not."""
    yield from causes(view, line)
    before, move = view_after(view, line[:-1]), line[-1]
    if moved_card(move) in (NO_CARD, before.me.nerts_top):
        ready = before.me.exposed & Foundations(before.foundations).wanted
        yield from (Passes(card) for card in each(ready & ~before.me.nerts_top))
    if not moved_card(move):
        if way_for_nerts(before):
            yield Misses()
        return
    (step,) = plan_of(before, [move]).steps
    yield Detour(step.card, step.onto)
    if step.empties:
        yield Empties(step.card)
    is_for_later = step.source is not Source.NERTS and way_for_nerts(before)
    if is_for_later and not way_for_nerts(view_after(view, line)):
        yield Spoils()


def causes(view: View, line: Sequence[Move]) -> dict[WrongMove, Cause]:
    """The coach's facts against the last move of a legal line, the most serious first."""
    here, move = Situation(view_after(view, line[:-1])), line[-1]
    found: dict[WrongMove, Cause] = {}
    for card in each(view.me.exposed if len(line) == 1 else 0):
        if move != to_foundation(card) and (race := here.shown(card, facts.Race)):
            found[Delays(card)] = race
    for flaw in flaws(here, plan_of(here.view, [move])) if moved_card(move) else ():
        if isinstance(flaw, facts.Covers):
            found.setdefault(Buries(flaw.card), flaw)
        elif isinstance(flaw, facts.HelpsRival):
            found.setdefault(Opens(flaw.by), flaw)
    return found


def way_for_nerts(view: View) -> Line:
    """A shortest line that plays the Nerts card with the cards that show; empty if none does."""
    return tuple(solve(view, turns=False).moves)


def points_passed(view: View, line: Line) -> Cards:
    """The cards that could go up after `line`, except those that would lead to a space."""
    later = view_after(view, line)
    kept = sum(set(map(moved_card, way_for_nerts(later))))
    return later.me.exposed & Foundations(later.foundations).wanted & ~kept


def race_for(view: View, card: Card) -> facts.Race | None:
    """The race with a rival for the foundation place of `card`, if there is one."""
    return Situation(view).shown(card, facts.Race)
