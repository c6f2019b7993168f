"""The one idea that a combination turns on, as facts. `explanations` puts them into words."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile

from nerts_cli.coach.plans import sensible
from nerts_cli.coach.steps import Source, Step
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.moves import Move, to_foundation
from nerts_cli.training.puzzles.breaks import gravest_break
from nerts_cli.training.puzzles.kinds import Combination
from nerts_cli.training.puzzles.study import Crux, Study, Twist, step_on


def crux_of(puzzle: Combination) -> Crux:
    """Where the solution breaks a rule of the guide, or else where it shows its first theme."""
    study = Study(puzzle)
    shown = _shown(study, puzzle.themes[0])
    return gravest_break(study) or max(shown, key=lambda crux: len(crux.chain))


def _shown(study: Study, theme: Theme) -> Iterator[Crux]:
    """The places where the line shows a theme."""
    finders: dict[Theme, Callable[[Study, int, Step], Iterator[Crux]]] = {
        Theme.MERGE: partial(_emptying, merges=True),
        Theme.PLAY_OUT: partial(_emptying, merges=False),
        Theme.SPLIT: _split,
        Theme.BRIDGE: _bridge,
        Theme.WIN_BACK: _win_back,
        Theme.KEEP_LINK: _link,
        Theme.SAVE_SPACE: _spared_space,
        Theme.NO_BURY: _rescue,
        Theme.ORDER: _order,
    }
    for number, step in enumerate(study.steps):
        yield from finders[theme](study, number, step)


def _emptying(study: Study, number: int, step: Step, merges: bool) -> Iterator[Crux]:
    if step.empties and step.merges == merges:
        # An earlier space is another story.
        needed = [study.steps[n] for n in sorted(study.needs[number], reverse=True)]
        before = list(takewhile(lambda s: not (s.empties or s.fills_space), needed))
        yield Crux((*before[::-1], *study.chain(number, to_space=True)))


def _split(study: Study, number: int, step: Step) -> Iterator[Crux]:
    if step.splits:
        yield Crux(study.chain(number), Twist.SPLITS)


def _bridge(study: Study, number: int, step: Step) -> Iterator[Crux]:
    for bridge in study.steps[:number]:
        if bridge.builds_waste and bridge.card == step.onto and not step.builds_waste:
            yield Crux((bridge, *study.chain(number)), Twist.BRIDGES)


def _win_back(study: Study, number: int, step: Step) -> Iterator[Crux]:
    if step.merges:
        layout = study.tables[number].seats[0].layout
        pile = layout.piles[layout.pile_with(step.onto)]
        laid = [earlier for earlier in study.steps[:number] if earlier.card & pile]
        if laid and laid[0].source is Source.NERTS and laid[0].card & layout.bases:
            yield Crux((*laid, *study.chain(number)), Twist.WINS_BACK)


def _link(study: Study, number: int, step: Step) -> Iterator[Crux]:
    """A card that could go up holds this step's. It is told from its own move, if it can be."""
    link, up = step.onto, to_foundation(step.onto)
    if link & study.tables[number].foundations.wanted:
        for table, own in zip(study.tables, study.steps[:number], strict=False):
            if own.card == link and table.allows(0, up):
                yield Crux((own, *study.chain(number)), Twist.DIVERTS, step_on(table, up))
        yield Crux(study.chain(number), Twist.KEEPS, step_on(study.tables[number], up))


def _spared_space(study: Study, number: int, step: Step) -> Iterator[Crux]:
    spaces = study.tables[number].seats[0].layout.spaces
    if spaces and step.source is Source.NERTS and not step.fills_space:
        fillers = [later for later in study.steps[number:] if later.fills_space]
        yield from (Crux((step, filler), Twist.SPARES) for filler in fillers)


def _rescue(study: Study, number: int, _: Step) -> Iterator[Crux]:
    traps = _traps(study, number, sensible(study.tables[number]))
    return (crux for crux in traps if crux.twist is Twist.RESCUES)


def _order(study: Study, number: int, _: Step) -> Iterator[Crux]:
    return _traps(study, number, study.line.moves[number + 1 :])


def _traps(study: Study, number: int, moves: Iterable[Move]) -> Iterator[Crux]:
    for key, crux in filter(None, (study.trap(number, move) for move in moves)):
        yield replace(crux, chain=study.chain(key))
