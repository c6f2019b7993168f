"""What follows from the known order of the waste and stock."""

from collections.abc import Iterator
from itertools import islice

from nerts_cli.coach import facts
from nerts_cli.coach.facts import Fact, short_of
from nerts_cli.coach.plans import Plan, sensible
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import after, practice_table
from nerts_cli.engine.cards import NO_CARD, Card, Cards, each
from nerts_cli.engine.moves import moved_card
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View

_FEW_TURNS = 5
# A card with more than this many to go up before it is not worth steering the stock for.
_NEAR = 2


def coming(view: View) -> Fact | None:
    """The first play that turning is known to bring, or else that it brings cards yet unseen."""
    table = practice_table(view)
    unseen = False
    for card in _passes(table):
        if card in map(moved_card, sensible(table)):
            return facts.Coming(card, scores=bool(card & table.foundations.wanted))
        unseen |= not card
    # Of a player who remembers nothing, only the count of idle turns can be asked.
    return facts.Unseen() if unseen and view.me.remembers else None


def ahead(here: Situation) -> facts.Ahead | None:
    """A known card that can go up, and that a few turns will show."""
    waste = here.layout.waste
    worth_having = here.wanted & ~waste & ~here.feeding
    for turns, card in enumerate(islice(_passes(here.table.copy()), _FEW_TURNS), 1):
        if card & worth_having:
            return facts.Ahead(card, turns=turns, passed=waste)
    return None


def shifted(here: Situation, better: Plan, worse: Plan) -> Fact | None:
    """A known card, nearly up, that the stock shows after one plan but not after the other."""
    takes = [bool(plan.cards & here.layout.waste) for plan in (better, worse)]
    if not here.view.me.remembers or takes[0] == takes[1]:
        return None
    gained = _turned_up(here, better) & ~_turned_up(here, worse)
    gained &= ~here.layout.waste & ~here.feeding
    card = min(each(gained), key=lambda card: short_of(card, here.wanted), default=NO_CARD)
    if not card or (short := short_of(card, here.wanted)) > _NEAR:
        return None
    if takes[0]:
        return facts.Reveals(card, short=short)
    return facts.Hides(card, by=here.layout.waste, short=short)


def _turned_up(here: Situation, plan: Plan) -> Cards:
    """The known cards that top the waste after `plan`, in this pass and the next."""
    table = after(here.table, plan.moves if plan.steps else ())
    assert table is not None
    return sum({table.seats[0].layout.waste, *_passes(table)})


def _passes(table: Table) -> Iterator[Card]:
    """Turns through the rest of the stock and all of it again, giving each waste card."""
    layout = table.seats[0].layout
    for _ in range(2 * (layout.talon_size // layout.turn_by + 1)):
        table.seats[0].turn()
        yield layout.waste
