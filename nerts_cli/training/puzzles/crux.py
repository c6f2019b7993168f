"""The one idea that a combination turns on, as facts. `explanations` puts them into words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from nerts_cli.coach.plans import sensible
from nerts_cli.coach.steps import Source, Step, practice_table
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.cards import NO_CARD, Card, Cards, count, next_in_suit
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import FOUNDATION, Move, moved_card, to_foundation, to_pile
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.styles.style import Sight
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import UNKNOWN
from nerts_cli.training.puzzles.kinds import Combination
from nerts_cli.training.puzzles.proofs import Line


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
class Crux:
    chain: tuple[Step, ...]  # the key step, and what leads from it to a Nerts card's move
    twist: Twist = Twist.NONE
    tempting: Step | None = None  # open on the way to the key step, and passed up
    breaks_rule: bool = False
    coming: tuple[Card, ...] = ()  # cards that a game would hide, if only they justify the break


def crux_of(puzzle: Combination) -> Crux:
    """Where the solution breaks a rule of the guide, or else where it shows its first theme."""
    study = _Study(puzzle)
    breaks = [crux for number in range(puzzle.par) if (crux := study.broken_rule(number))]
    if breaks := [crux for crux in breaks if study.is_needed(crux)]:
        return max(breaks, key=lambda crux: (bool(crux.coming), crux.twist is Twist.BORROWS))
    return max(study.shown(puzzle.themes[0]), key=lambda crux: len(crux.chain))


def keeps_to_guide(puzzle: Combination) -> bool:
    """Whether the solution breaks no rule, even needlessly, and the guide solves it too."""
    study = _Study(puzzle)
    for number, (table, step) in enumerate(zip(study.tables, study.steps, strict=True)):
        advised = _guide_move(table)
        strays = moved_card(advised) == step.card and _kind(_step(table, advised)) != _kind(step)
        if strays or study.broken_rule(number):
            return False
    guided = _played_by_guide(study.tables[0].copy())
    return len(puzzle.view.me.nerts) - guided.nerts_left == puzzle.goal


class _Study:
    """A solution, step by step, with the table before each."""

    def __init__(self, puzzle: Combination) -> None:
        self.line = line = Line(puzzle.view, puzzle.goal, puzzle.solution)
        self.tables = [table for table, _ in line.path]
        self.steps = [_step(table, move) for table, move in line.path]

    def broken_rule(self, number: int) -> Crux | None:
        """A step that the guide forbids, or one that passes up a move of its that would lose."""
        table, step = self.tables[number], self.steps[number]
        advised = _guide_move(table)
        if _borrows(step):
            key, crux = number, Crux((), Twist.BORROWS)
        elif step.builds_waste and _is_idle(table, step):
            holds = any(later.onto == step.card for later in self.steps[number:])
            key, crux = number, Crux((), Twist.BUILDS if holds else Twist.DIGS)
        elif (
            moved_card(advised)
            and _kind(_step(table, advised)) != _kind(step)
            and (trap := self._trap(number, advised))
        ):
            key, crux = trap
        else:
            return None
        hidden = self._hidden(number)
        if not self._gains_nothing_in_sight(number):
            chain = self._chain(key)
            if not any(step.source is Source.WASTE and step.card in hidden for step in chain):
                return replace(crux, chain=chain, breaks_rule=True)
        chain = self._chain(key, hidden)
        coming = tuple(card for card in hidden if any(card == step.card for step in chain))
        return replace(crux, chain=chain, breaks_rule=True, coming=coming or hidden)

    def is_needed(self, crux: Crux) -> bool:
        """Whether every shortest line breaks the rule so, or this one only happens to."""
        key = crux.chain[0]
        if crux.twist is Twist.BORROWS:
            # A waste card in a space is the costliest habit, so it never passes without a word.
            from_waste = key.source is Source.WASTE
            return from_waste or self.line.needs(lambda step, *_: _borrows(step), for_par=True)
        return bool(crux.tempting) or self.line.needs(
            lambda step, *_: step.builds_waste and step.card == key.card, for_par=True
        )

    def shown(self, theme: Theme) -> Iterator[Crux]:
        """The places where the line shows a theme."""
        if theme in (Theme.NO_BURY, Theme.ORDER):
            for number, table in enumerate(self.tables):
                later = self.line.moves[number + 1 :]
                for move in sensible(table) if theme is Theme.NO_BURY else later:
                    trap = self._trap(number, move)
                    if trap and (theme is Theme.ORDER or trap[1].twist is Twist.RESCUES):
                        yield replace(trap[1], chain=self._chain(trap[0]))
            return
        for number, step in enumerate(self.steps):
            table, needs = self.tables[number], sorted(self._needs[number])
            layout = table.seats[0].layout
            if step.empties and theme is (Theme.MERGE if step.merges else Theme.PLAY_OUT):
                yield Crux((*(self.steps[n] for n in needs), *self._chain(number)))
            elif theme is Theme.SPLIT and step.splits:
                yield Crux(self._chain(number), Twist.SPLITS)
            elif theme is Theme.KEEP_LINK and step.onto & table.foundations.wanted:
                tempting = _step(table, to_foundation(step.onto))
                yield Crux(self._chain(number), Twist.KEEPS, tempting)
            elif theme is Theme.BRIDGE and step.onto and step.source is not Source.WASTE:
                for key in needs:
                    if self.steps[key].builds_waste and self.steps[key].card == step.onto:
                        yield Crux((self.steps[key], *self._chain(number)), Twist.BRIDGES)
            elif theme is Theme.WIN_BACK and step.merges:
                base = layout.piles[layout.pile_with(step.onto)] & layout.bases
                onto = layout.piles[layout.pile_with(base)]
                laid = [s for s in self.steps[:number] if s.card & onto]
                if laid and laid[0].source is Source.NERTS and laid[0].card == base:
                    yield Crux((*laid, *self._chain(number)), Twist.WINS_BACK)
            elif theme is Theme.SAVE_SPACE and layout.spaces and step.source is Source.NERTS:
                tempting = _step(table, to_pile(step.card, layout.first_space()))
                for then in self.steps[number + 1 :] if not step.fills_space else ():
                    if then.fills_space:
                        yield Crux((step, then), Twist.SPARES, tempting)

    def _trap(self, number: int, move: Move) -> tuple[int, Crux] | None:
        """If `move` would lose the goal there: the first later step that it spoils, and how."""
        table = self.tables[number]
        if move == self.line.moves[number] or not table.allows(0, move):
            return None
        tempting = _step(table, move)
        for key in range(number, len(self.steps)):
            step = self.steps[key]
            if twist := _clash(tempting, step):
                lost = self.line.is_lost_by(table, move)
                return (key, Crux((), twist, tempting)) if lost else None
            if step.card == tempting.card:
                break
        return None

    @cached_property
    def _needs(self) -> list[set[int]]:
        """For each step, the earlier ones that make it possible, however indirectly."""
        needs: list[set[int]] = []
        for number, step in enumerate(self.steps):
            direct = {n for n in range(number) if _enables(self.steps[n], step)}
            needs.append(direct.union(*(needs[n] for n in direct)))
        return needs

    def _chain(self, key: int, hidden: tuple[Card, ...] = ()) -> tuple[Step, ...]:
        """To the first Nerts card that `key` serves by way of a hidden or an uncovered card."""

        def tells(chain: tuple[Step, ...]) -> tuple[bool, ...]:
            cards = {step.card for step in chain}
            uncovered = self.steps[key].uncovers if self.steps[key].splits else NO_CARD
            return uncovered in cards, bool(cards & {*hidden[:1]}), bool(cards & {*hidden})

        chains = (
            tuple(self.steps[n] for n in sorted({end, *self._needs[end]}) if self._follows(n, key))
            for end in range(key, len(self.steps))
            if self.steps[end].source is Source.NERTS and self._follows(end, key)
        )
        return max(chains, key=tells)

    def _follows(self, number: int, key: int) -> bool:
        return number == key or key in self._needs[number]

    def _hidden(self, number: int) -> tuple[Card, ...]:
        """The cards that the line has yet to move, and that a game would not show by now."""
        layout = self.tables[number].seats[0].layout
        seen = layout.exposed() | layout.built
        return tuple(dict.fromkeys(s.card for s in self.steps[number:] if not s.card & seen))

    def _gains_nothing_in_sight(self, number: int) -> bool:
        """Whether the guide does as well from here, when only face-up cards may move."""
        view = self.tables[number].reveal()
        unseen = (UNKNOWN,) * 2
        nerts, waste = (view.me.nerts_top, *unseen), (*view.me.waste[:1], *unseen)
        me = replace(view.me, nerts=nerts, waste=waste)
        guided = practice_table(replace(view, hands=(me,)))
        ours = guided.copy()
        for step in self.steps[number:]:
            layout = ours.seats[0].layout
            pile = layout.pile_with(step.onto) if step.onto else layout.first_space()
            move = to_pile(step.card, FOUNDATION if step.scores else pile)
            if (step.scores or pile >= 0) and ours.allows(0, move):
                ours.play(0, move)
        return _worth(_played_by_guide(ours)) <= _worth(_played_by_guide(guided))


def _step(table: Table, move: Move) -> Step:
    return Step.of(table.seats[0].layout, move)


def _guide_move(table: Table, left_alone: Cards = 0) -> Move:
    sight = Sight(table, 0, Dice(0))
    sight.left_alone = left_alone
    return STYLES["guide"].choose(sight)


def _borrows(step: Step) -> bool:
    return step.fills_space and step.source is not Source.NERTS


def _is_idle(table: Table, step: Step) -> bool:
    """Whether the guide would turn past this waste card, with no other card to move."""
    layout = table.seats[0].layout
    return moved_card(_guide_move(table, layout.nerts | layout.built)) != step.card


def _played_by_guide(table: Table) -> Layout:
    while moved_card(move := _guide_move(table)):
        table.play(0, move)
    return table.seats[0].layout


def _worth(layout: Layout) -> int:
    """In points. A space is as good as a Nerts card."""
    return count(layout.home) + 2 * (layout.spaces - layout.nerts_left)


def _kind(step: Step) -> tuple[object, ...]:
    """Between two moves of one kind, the guide leaves the choice open."""
    return step.source, step.scores, step.fills_space, step.empties


def _clash(tempting: Step, step: Step) -> Twist | None:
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
