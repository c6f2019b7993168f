"""How the steps of a solution depend on each other, and which other moves would spoil them."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from nerts_cli.coach.steps import Source, Step
from nerts_cli.engine.cards import NO_CARD, Card, next_in_suit
from nerts_cli.engine.moves import Move
from nerts_cli.engine.table import Table
from nerts_cli.training.puzzles.combinations.proofs import Proof
from nerts_cli.training.puzzles.kinds import Combination


class Twist(Enum):
    """What is not obvious about the key step."""

    NONE = auto()
    SPLITS = auto()  # it moves part of a pile, to uncover a card
    BRIDGES = auto()  # it builds a waste card for the next step to follow
    WINS_BACK = auto()  # it puts a Nerts card in a space, for a pile to merge onto
    SPARES = auto()  # it keeps a Nerts card out of the space, for the next to take
    BORROWS = auto()  # it takes a space, and is no Nerts card
    DIGS = auto()  # it builds a waste card that the guide would not, to reach the one beneath
    BUILDS = auto()  # the same, but to hold another card
    RESCUES = auto()  # it sends up a card that the tempting move would bury
    RESERVES = auto()  # it needs the place that the tempting move would take
    KEEPS = auto()  # it builds on a card that the tempting move would send up
    SAVES = auto()  # it needs the space that the tempting move would take
    DIVERTS = auto()  # it takes the tempting move's card somewhere else


@dataclass(frozen=True)
class KeyIdea:
    """The step of a solution that a player has to find, with what follows from it."""

    chain: tuple[Step, ...]  # the key step, and what leads from it to a Nerts card's move
    twist: Twist = Twist.NONE
    tempting: Step | None = None  # a move that is legal on the way, but is passed up
    breaks_rule: bool = False
    coming: tuple[Card, ...] = ()  # hidden cards, if nothing else justifies breaking the rule


class SolutionSteps:
    """A solution, step by step, with the table before each."""

    def __init__(self, puzzle: Combination) -> None:
        self.line = line = Proof(puzzle.view, puzzle.goal, puzzle.solution)
        self.tables = [table for table, _ in line.path]
        self.steps = [step_on(table, move) for table, move in line.path]

    def trap(self, number: int, move: Move) -> tuple[int, KeyIdea] | None:
        """If `move`, made at step `number`, loses the goal: the first step it spoils, and how."""
        table = self.tables[number]
        if move == self.line.moves[number] or not table.allows(0, move):
            return None
        tempting = step_on(table, move)
        for key in range(number, len(self.steps)):
            step = self.steps[key]
            if twist := _clash(tempting, step):
                lost = self.line.is_lost_by(table, move)
                return (key, KeyIdea((), twist, tempting)) if lost else None
            if step.card == tempting.card:
                break
        return None

    @cached_property
    def needs(self) -> list[set[int]]:
        """For each step, the earlier ones that make it possible, however indirectly."""
        needs: list[set[int]] = []
        for number, step in enumerate(self.steps):
            direct = {n for n in range(number) if _enables(self.steps[n], step)}
            needs.append(direct.union(*(needs[n] for n in direct)))
        return needs

    def chain(
        self, key: int, hidden: tuple[Card, ...] = (), to_space: bool = False
    ) -> tuple[Step, ...]:
        """The steps that lead from step `key` to the first Nerts card's move that it serves.

        A later Nerts card is preferred if its chain fills a space (with `to_space`), moves the card
        that a split uncovers, or moves `hidden` cards, in that order.
        """

        def tells(chain: tuple[Step, ...]) -> tuple[bool, ...]:
            cards = {step.card for step in chain}
            uncovered = self.steps[key].uncovers if self.steps[key].splits else NO_CARD
            fills = to_space and any(step.fills_space for step in chain)
            return fills, uncovered in cards, bool(cards & {*hidden[:1]}), bool(cards & {*hidden})

        chains = (
            tuple(self.steps[n] for n in sorted({end, *self.needs[end]}) if self._follows(n, key))
            for end in range(key, len(self.steps))
            if self.steps[end].source is Source.NERTS and self._follows(end, key)
        )
        return max(chains, key=tells, default=(self.steps[key],))

    def _follows(self, number: int, key: int) -> bool:
        return number == key or key in self.needs[number]


def step_on(table: Table, move: Move) -> Step:
    return Step.of(table.seats[0].layout, move)


def _clash(tempting: Step, step: Step) -> Twist | None:
    """How making the `tempting` move first would get in the way of `step`, if it would."""
    if step.card == tempting.card:
        same = (step.scores, step.onto) == (tempting.scores, tempting.onto)
        return None if same else Twist.DIVERTS
    if tempting.scores:
        return Twist.KEEPS if step.onto == tempting.card else None
    if tempting.fills_space:
        return Twist.SAVES if step.fills_space else None
    if step.scores:
        return Twist.RESCUES if step.card == tempting.onto else None
    return Twist.RESERVES if step.onto == tempting.onto else None


def _enables(first: Step, then: Step) -> bool:
    if then.source is Source.WASTE and first.source is Source.WASTE:
        return True
    if then.card == first.card or (then.card == first.uncovers and not then.merges):
        return True
    if then.scores:
        return first.scores and then.card == next_in_suit(first.card)
    if then.fills_space:
        return first.empties and first.from_pile == then.to_pile
    return then.onto in (first.card, first.uncovers)
