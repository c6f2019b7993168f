"""A position with its sensible plans, and the questions that the coach asks about them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import TypeVar

from nerts_cli.coach import facts
from nerts_cli.coach.plans import Plan, list_plans, sight_of
from nerts_cli.coach.steps import Source, Step, after, path, practice_table
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.cards import (
    Card,
    Cards,
    builds_on,
    count,
    each,
    leads_to,
    lowest,
    next_in_suit,
    rank_of,
)
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import CALL, STUCK, WAIT, moved_card, to_foundation, to_pile
from nerts_cli.engine.styles.style import Sight
from nerts_cli.engine.styles.ways import needed
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View

S = TypeVar("S", bound=facts.Shown)

FEW_CARDS = 3  # a way that needs more is not worth watching for


@dataclass(frozen=True)
class Situation:
    """A view and the plans on offer in it.

    `Situation(view)` lists none, and `of` lists them all.
    """

    view: View
    plans: tuple[Plan, ...] = ()

    @staticmethod
    def of(view: View) -> "Situation":
        return Situation(view, tuple(list_plans(view)))

    @cached_property
    def table(self) -> Table:
        return practice_table(self.view)

    @property
    def layout(self) -> Layout:
        return self.table.seats[0].layout

    @property
    def wanted(self) -> Cards:
        """The cards that a foundation takes now."""
        return self.table.foundations.wanted

    @cached_property
    def sight(self) -> Sight:
        return sight_of(self.view)

    @cached_property
    def near_piles(self) -> dict[Card, Cards]:
        """By its base, each pile that could soon be played out, and the cards that it needs."""
        layout = self.layout
        ways = {pile & layout.bases: facts.missing_for(pile, self.wanted) for pile in layout.piles}
        near = {base: cards for base, cards in ways.items() if 0 < count(cards) <= FEW_CARDS}
        if not self.view.rules.first_out:
            return near
        sent = needed(layout.nerts | layout.tops, self.wanted)
        return {base: cards for base, cards in near.items() if not cards & ~sent}

    @cached_property
    def watched(self) -> Cards:
        """The cards that a hint may tell the player to watch for, and so never keeps back."""
        own = self.layout.nerts | self.layout.bases & self.layout.tops
        return reduce(or_, self.near_piles.values(), needed(own, self.wanted))

    def walk(self, plan: Plan) -> Iterator[tuple[Table, Step]]:
        """Each step, with the table before it."""
        tables = (table for table, move in path(self.table, plan.moves) if moved_card(move))
        return zip(tables, plan.steps, strict=True)

    def wanted_after(self, plan: Plan) -> Cards:
        return self._after(plan).foundations.wanted

    def is_waiting(self, plan: Plan) -> bool:
        """Whether `plan` waits with the waste card on show, where the player could turn."""
        return plan.moves == (WAIT,) and bool(self.layout.waste)

    def is_turning(self, plan: Plan) -> bool:
        """Whether `plan` turns the stock, or instead waits with no cards to turn or says stuck."""
        return not (plan.steps or plan.moves == (CALL,) or self.is_waiting(plan))

    def uses_waste(self, plan: Plan) -> bool:
        return bool(plan.cards & self.layout.waste) or self.is_waiting(plan)

    def whole_plan(self, played: Plan) -> Plan:
        """The plan on offer that begins as `played` does, if there is one."""
        return next((plan for plan in self.plans if plan.moves[0] == played.moves[0]), played)

    def survives(self, plan: Plan, first: Plan) -> bool:
        """Whether `plan` can still be made after `first`, following its cards to any new pile."""
        if not first.steps or not plan.steps:
            return False
        rest = [move for move in plan.moves if move not in first.moves]
        if after(self.table, [*first.moves, *rest]):
            return True
        table = after(self.table, first.moves)
        for step in plan.steps:
            if not table:
                break
            layout = table.seats[0].layout
            pile = layout.pile_with(step.onto) if step.onto else layout.first_space()
            move = to_foundation(step.card) if step.scores else to_pile(step.card, max(pile, 0))
            table = after(table, [move]) if step.scores or pile >= 0 else None
        return table is not None

    def shown(self, card: Card, fact: type[S]) -> S | None:
        """Makes that kind of fact about a rival's `card`, if it is true of any rival.

        A rival whose Nerts card it is comes first.
        """
        rivals = self.view.rivals
        order = sorted(range(len(rivals)), key=lambda rival: rivals[rival].nerts_top != card)
        claims = (fact(card, rival=rival) for rival in order)
        return next((claim for claim in claims if claim.holds(self.view)), None)

    def race(self, step: Step) -> facts.Race | None:
        return self.shown(step.card, facts.Race) if step.scores else None

    def opens_for_nerts(self, plan: Plan) -> bool:
        """Whether `plan` gives a rival's Nerts card a place."""
        return any(rival.nerts_top & self._opened(plan) for rival in self.view.rivals)

    def follower(self, built: Card) -> facts.Nears | None:
        """Of the Nerts card and the piles' bases, the nearest that could come to lie on `built`."""
        nerts = self.layout.nerts
        followers = each(leads_to(built) & (nerts | self.layout.bases))
        card = max(followers, key=lambda card: (rank_of(card), card == nerts), default=None)
        return facts.Nears(card, short=rank_of(built) - rank_of(card) - 1) if card else None

    def link(self, plan: Plan) -> facts.TakesLink | None:
        """The flaw of sending up a pile's top that another card needs, if `plan` has it."""
        nerts = self.layout.nerts
        loose = (nerts | self.layout.waste | self.layout.bases) & ~plan.cards
        for step in plan.steps:
            # A card that fits on the twin as well loses nothing.
            fitting = builds_on(step.card) & loose & ~builds_on(self.layout.tops & ~plan.cards)
            if step.scores and step.card & self.layout.tops and fitting:
                card = fitting & nerts or lowest(fitting)
                space = card == nerts and bool(self._after(plan).seats[0].layout.spaces)
                return facts.TakesLink(step.card, by=step.card, fitting=card, space=space)
        return None

    def theme(self, plan: Plan) -> Theme:
        if plan.moves[0] == CALL:
            return Theme.CALL
        if plan.moves[0] == STUCK:
            return Theme.STUCK
        if plan.moves[0] == WAIT and self.layout.waste and not plan.left_alone:
            return Theme.SCORE
        return self._card_theme(plan) if plan.steps else self._pause_theme()

    def _after(self, plan: Plan) -> Table:
        table = after(self.table, plan.moves)
        assert table is not None
        return table

    def _opened(self, plan: Plan) -> Cards:
        return next_in_suit(plan.sent_up) & ~plan.sent_up & ~self.wanted

    def _card_theme(self, plan: Plan) -> Theme:
        first = plan.steps[0]
        if first.source is Source.NERTS and first.fills_space and plan.emptying:
            return Theme.WIN_BACK
        for_nerts = first.source is Source.NERTS and plan.way in (Theme.MERGE, Theme.PLAY_OUT)
        if plan.way and not for_nerts:
            return plan.way
        if self.race(first):
            return Theme.RACE
        if plan.plays_nerts:
            return Theme.NERTS_FIRST
        covers = (step.onto == first.card for other in self.plans for step in other.steps)
        if first.scores and any(covers):
            return Theme.NO_BURY
        return Theme.SCORE if first.scores else Theme.BUILD

    def _pause_theme(self) -> Theme:
        if any(plan.makes_space_for_nerts for plan in self.plans):
            return Theme.KEEP_PILES
        if any(self.opens_for_nerts(plan) for plan in self.plans):
            return Theme.HOLD_BACK
        if any(self.link(plan) for plan in self.plans):
            return Theme.KEEP_LINK
        return Theme.TURN
