"""The one idea that a combination turns on, as facts. `explanations` puts them into words."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, partial
from itertools import takewhile

from nerts_cli.coach.plans import sensible
from nerts_cli.coach.steps import Source, Step, practice_table
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.cards import NO_CARD, Card, Cards, count, next_in_suit
from nerts_cli.engine.dice import Dice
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
    guided = practice_table(puzzle.view)
    _play_by_guide(guided)
    return len(puzzle.view.me.nerts) - guided.seats[0].layout.nerts_left == puzzle.goal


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
        finders: dict[Theme, Callable[[int, Step], Iterator[Crux]]] = {
            Theme.MERGE: partial(self._emptying, merges=True),
            Theme.PLAY_OUT: partial(self._emptying, merges=False),
            Theme.SPLIT: self._split,
            Theme.BRIDGE: self._bridge,
            Theme.WIN_BACK: self._win_back,
            Theme.KEEP_LINK: self._link,
            Theme.SAVE_SPACE: self._spared_space,
            Theme.NO_BURY: self._rescue,
            Theme.ORDER: self._order,
        }
        for number, step in enumerate(self.steps):
            yield from finders[theme](number, step)

    def _emptying(self, number: int, step: Step, merges: bool) -> Iterator[Crux]:
        if step.empties and step.merges == merges:
            # An earlier space is another story.
            needed = [self.steps[n] for n in sorted(self._needs[number], reverse=True)]
            before = list(takewhile(lambda s: not (s.empties or s.fills_space), needed))
            yield Crux((*before[::-1], *self._chain(number, to_space=True)))

    def _split(self, number: int, step: Step) -> Iterator[Crux]:
        if step.splits:
            yield Crux(self._chain(number), Twist.SPLITS)

    def _bridge(self, number: int, step: Step) -> Iterator[Crux]:
        for bridge in self.steps[:number]:
            if bridge.builds_waste and bridge.card == step.onto and not step.builds_waste:
                yield Crux((bridge, *self._chain(number)), Twist.BRIDGES)

    def _win_back(self, number: int, step: Step) -> Iterator[Crux]:
        if step.merges:
            layout = self.tables[number].seats[0].layout
            pile = layout.piles[layout.pile_with(step.onto)]
            laid = [earlier for earlier in self.steps[:number] if earlier.card & pile]
            if laid and laid[0].source is Source.NERTS and laid[0].card & layout.bases:
                yield Crux((*laid, *self._chain(number)), Twist.WINS_BACK)

    def _link(self, number: int, step: Step) -> Iterator[Crux]:
        """A card that could go up holds this step's. It is told from its own move, if it can be."""
        link, up = step.onto, to_foundation(step.onto)
        if link & self.tables[number].foundations.wanted:
            for table, own in zip(self.tables, self.steps[:number], strict=False):
                if own.card == link and table.allows(0, up):
                    yield Crux((own, *self._chain(number)), Twist.DIVERTS, _step(table, up))
            yield Crux(self._chain(number), Twist.KEEPS, _step(self.tables[number], up))

    def _spared_space(self, number: int, step: Step) -> Iterator[Crux]:
        spaces = self.tables[number].seats[0].layout.spaces
        if spaces and step.source is Source.NERTS and not step.fills_space:
            fillers = [later for later in self.steps[number:] if later.fills_space]
            yield from (Crux((step, filler), Twist.SPARES) for filler in fillers)

    def _rescue(self, number: int, _: Step) -> Iterator[Crux]:
        traps = self._traps(number, sensible(self.tables[number]))
        return (crux for crux in traps if crux.twist is Twist.RESCUES)

    def _order(self, number: int, _: Step) -> Iterator[Crux]:
        return self._traps(number, self.line.moves[number + 1 :])

    def _traps(self, number: int, moves: Iterable[Move]) -> Iterator[Crux]:
        for key, crux in filter(None, (self._trap(number, move) for move in moves)):
            yield replace(crux, chain=self._chain(key))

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

    def _chain(
        self, key: int, hidden: tuple[Card, ...] = (), to_space: bool = False
    ) -> tuple[Step, ...]:
        """To the first Nerts card that `key` serves by its space or by a card come to light."""

        def tells(chain: tuple[Step, ...]) -> tuple[bool, ...]:
            cards = {step.card for step in chain}
            uncovered = self.steps[key].uncovers if self.steps[key].splits else NO_CARD
            fills = to_space and any(step.fills_space for step in chain)
            return fills, uncovered in cards, bool(cards & {*hidden[:1]}), bool(cards & {*hidden})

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
        ours, made = guided.copy(), 0
        for step in self.steps[number:]:
            layout = ours.seats[0].layout
            pile = layout.pile_with(step.onto) if step.onto else layout.first_space()
            move = to_pile(step.card, FOUNDATION if step.scores else pile)
            if (step.scores or pile >= 0) and ours.allows(0, move):
                ours.play(0, move)
                made += 1
        extra_moves = made + _play_by_guide(ours) - _play_by_guide(guided)
        # In playouts, the time that a move takes costs about a point.
        return _worth(ours) - _worth(guided) < max(1, extra_moves)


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


def _play_by_guide(table: Table) -> int:
    """Plays until the guide would turn, and says how many moves that took."""
    made = 0
    while moved_card(move := _guide_move(table)):
        table.play(0, move)
        made += 1
    return made


def _worth(table: Table) -> int:
    """In points. A space is as good as a Nerts card."""
    layout = table.seats[0].layout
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
