"""Chances to empty a work pile for the Nerts card, and the plans that take or decline them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from nerts_cli.coach.plans import Plan
from nerts_cli.coach.situation import Situation
from nerts_cli.engine.cards import Cards, builds_on
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.view import View
from nerts_cli.training.mining.rounds import as_exported, moments

# What can be told of a plan without reading the cards: how it empties a pile, if it does, and
# where each of its cards comes from and whether it scores.
Shape = tuple[str, tuple[tuple[str, bool], ...]]


@dataclass(frozen=True)
class Chance:
    view: View

    @cached_property
    def situation(self) -> Situation:
        return Situation.of(self.view)

    @cached_property
    def plans(self) -> tuple[Plan, ...]:
        """The coach's plans, by shape. Those that decline keep off every way to empty a pile."""
        plans = self.situation.plans
        alone = sum({plan.emptying.card for plan in plans if plan.emptying})
        held = [plan if plan.emptying else replace(plan, left_alone=alone) for plan in plans]
        return tuple(sorted(held, key=self._shape))

    @property
    def shape(self) -> tuple[Shape, ...]:
        return tuple(self._shape(plan) for plan in self.plans)

    @property
    def is_a_race(self) -> bool:
        """Whether a way of emptying starts with a card that a rival could play first."""
        return any(self.situation.race(plan.steps[0]) for plan in self.plans if plan.emptying)

    def is_a_question(self) -> bool:
        """Whether each plan either makes a space for the Nerts card or does nothing for it."""
        takes = {plan.makes_space_for_nerts for plan in self.situation.plans}
        return takes == {True, False} and all(
            plan.makes_space_for_nerts or not (plan.emptying or plan.plays_nerts)
            for plan in self.situation.plans
        )

    def _shape(self, plan: Plan) -> Shape:
        way = plan.way.value if plan.way and plan.emptying else ""
        return way, tuple((step.source.name, step.scores) for step in plan.steps)


def chances(seed: int, number: int) -> Iterator[Chance]:
    """The first chance that each Nerts card gets in a round."""
    offered: dict[int, int] = {}
    for table, index in moments(seed, number):
        layout = table.seats[index].layout
        if offered.get(index) != layout.nerts and _may_be_one(layout, table.foundations.wanted):
            chance = Chance(as_exported(table.view(index)))
            if chance.is_a_question():
                offered[index] = layout.nerts
                yield chance


def _may_be_one(layout: Layout, wanted: Cards) -> bool:
    """A quick look, to spare listing the plans of most positions."""
    fitting = builds_on(layout.tops)
    if not layout.nerts or layout.spaces or layout.nerts & (wanted | fitting):
        return False
    return bool(
        layout.tops & wanted or layout.bases & (fitting | builds_on(layout.waste & fitting))
    )
