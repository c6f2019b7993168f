"""What is true of a plan in a position, and so which theme it is an example of."""

from dataclasses import dataclass
from functools import cached_property

from nerts_cli.coach.plans import Plan
from nerts_cli.coach.steps import Source, Step, after, practice_table
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.cards import (
    NO_CARD,
    Card,
    Cards,
    builds_on,
    each,
    leads_to,
    next_in_suit,
    rank_of,
)
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import CALL, STUCK, WAIT
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import Hand, View

# A card further down than this from a work pile's top is seldom reached in time.
NEAR_RANKS = 3


@dataclass(frozen=True)
class Facts:
    view: View
    plans: tuple[Plan, ...]  # all that are on offer

    @cached_property
    def table(self) -> Table:
        return practice_table(self.view)

    @property
    def layout(self) -> Layout:
        return self.table.seats[0].layout

    def survives(self, plan: Plan, first: Plan) -> bool:
        """Whether `plan` can still be carried out after `first`, which so only puts it off."""
        if not first.steps or not plan.steps:
            return False
        rest = [move for move in plan.moves if move not in first.moves]
        return after(self.table, [*first.moves, *rest]) is not None

    def racer(self, step: Step) -> Hand | None:
        """A rival who shows the same card, where only one foundation takes it."""
        foundations = self.table.foundations
        if not step.scores or not step.card & foundations.wanted & ~foundations.wanted_twice():
            return None
        return self.shown_by(step.card)

    def shown_by(self, card: Card) -> Hand | None:
        """A rival who has `card` with nothing on it."""
        return next((rival for rival in self.view.rivals if card & rival.exposed), None)

    def waiter(self, plan: Plan) -> Hand | None:
        """A rival whose Nerts card has no foundation now, and would have one after `plan`."""
        opened = self._opened(plan)
        return next((rival for rival in self.view.rivals if rival.nerts_top & opened), None)

    def fed(self, plan: Plan) -> tuple[Hand, Card] | None:
        """A rival, and any card of theirs that `plan` gives a foundation to."""
        shown = ((self.shown_by(card), card) for card in each(self._opened(plan)))
        return next(((rival, card) for rival, card in shown if rival), None)

    def buried(self, plan: Plan) -> Card:
        """A card that a foundation wants now and that `plan` covers."""
        wanted = self.table.foundations.wanted & self.layout.tops
        return next((step.onto for step in plan.steps if step.onto & wanted), NO_CARD)

    def near(self, card: Card) -> list[Card]:
        """The Nerts card and pile bases that lie a few cards' building below `card`."""
        reached = each(leads_to(card) & (self.layout.nerts | self.layout.bases))
        near = [lower for lower in reached if rank_of(card) - rank_of(lower) <= NEAR_RANKS]
        return sorted(near, key=lambda lower: (lower != self.layout.nerts, -lower))

    def link(self, plan: Plan) -> tuple[Card, Card] | None:
        """A work pile card that `plan` sends up, and a card of the player's that fits on it."""
        layout = self.layout
        loose = (layout.nerts | layout.waste | layout.bases) & ~sum(s.card for s in plan.steps)
        for step in plan.steps:
            if step.scores and step.source is Source.PILE and builds_on(step.card) & loose:
                return step.card, each(builds_on(step.card) & loose)[0]
        return None

    def theme(self, plan: Plan) -> Theme:
        if plan.moves[0] == CALL:
            return Theme.CALL
        if plan.moves[0] == STUCK:
            return Theme.STUCK
        if plan.moves[0] == WAIT and self.layout.waste and not plan.left_alone:
            return Theme.SCORE
        return self._card_theme(plan) if plan.steps else self._pause_theme()

    def _opened(self, plan: Plan) -> Cards:
        scored = sum(step.card for step in plan.steps if step.scores)
        return next_in_suit(scored) & ~scored & ~self.table.foundations.wanted

    def _card_theme(self, plan: Plan) -> Theme:
        first, emptying = plan.steps[0], plan.emptying
        if first.source is Source.NERTS and first.fills_space and emptying:
            return Theme.WIN_BACK
        if any(step.splits for step in plan.steps):
            return Theme.SPLIT
        builds_waste = any(s.source is Source.WASTE and not s.scores for s in plan.steps)
        if builds_waste and len(plan.steps) > 1:
            return Theme.BRIDGE
        if first.source is Source.NERTS:
            return Theme.RACE if self.racer(first) else Theme.NERTS_FIRST
        if emptying:
            return Theme.PLAY_OUT if emptying.scores else Theme.MERGE
        if self.racer(first):
            return Theme.RACE
        if plan.plays_nerts:
            return Theme.NERTS_FIRST
        if any(self.buried(other) == first.card for other in self.plans):
            return Theme.NO_BURY
        return Theme.SCORE if first.scores else Theme.BUILD

    def _pause_theme(self) -> Theme:
        if any(plan.makes_space_for_nerts for plan in self.plans):
            return Theme.KEEP_PILES
        if any(self.waiter(plan) for plan in self.plans):
            return Theme.HOLD_BACK
        if any(self.link(plan) for plan in self.plans):
            return Theme.KEEP_LINK
        return Theme.TURN
