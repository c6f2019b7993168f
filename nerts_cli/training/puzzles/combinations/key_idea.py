"""The one idea that a combination turns on, as facts. `explanations` puts them into words."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile

from nerts_cli.coach.plans import sensible
from nerts_cli.coach.steps import Source, Step
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.moves import Move, to_foundation
from nerts_cli.training.puzzles.combinations.against_guide import worst_broken_rule
from nerts_cli.training.puzzles.combinations.steps import KeyIdea, SolutionSteps, Twist, step_on
from nerts_cli.training.puzzles.kinds import Combination


def key_idea_of(puzzle: Combination) -> KeyIdea:
    """Where the solution breaks a rule of the guide, or else where it shows its first theme."""
    study = SolutionSteps(puzzle)
    shown = _shown(study, puzzle.themes[0])
    return worst_broken_rule(study) or max(shown, key=lambda key_idea: len(key_idea.chain))


def _shown(study: SolutionSteps, theme: Theme) -> Iterator[KeyIdea]:
    """The places where the line shows a theme."""
    finders: dict[Theme, Callable[[SolutionSteps, int, Step], Iterator[KeyIdea]]] = {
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


def _emptying(study: SolutionSteps, number: int, step: Step, merges: bool) -> Iterator[KeyIdea]:
    if step.empties and step.merges == merges:
        # An earlier space is another story.
        needed = [study.steps[n] for n in sorted(study.needs[number], reverse=True)]
        before = list(takewhile(lambda s: not (s.empties or s.fills_space), needed))
        yield KeyIdea((*before[::-1], *study.chain(number, to_space=True)))


def _split(study: SolutionSteps, number: int, step: Step) -> Iterator[KeyIdea]:
    if step.splits:
        yield KeyIdea(study.chain(number), Twist.SPLITS)


def _bridge(study: SolutionSteps, number: int, step: Step) -> Iterator[KeyIdea]:
    for bridge in study.steps[:number]:
        if bridge.builds_waste and bridge.card == step.onto and not step.builds_waste:
            yield KeyIdea((bridge, *study.chain(number)), Twist.BRIDGES)


def _win_back(study: SolutionSteps, number: int, step: Step) -> Iterator[KeyIdea]:
    if step.merges:
        layout = study.tables[number].seats[0].layout
        pile = layout.piles[layout.pile_with(step.onto)]
        laid = [earlier for earlier in study.steps[:number] if earlier.card & pile]
        if laid and laid[0].source is Source.NERTS and laid[0].card & layout.bases:
            yield KeyIdea((*laid, *study.chain(number)), Twist.WINS_BACK)


def _link(study: SolutionSteps, number: int, step: Step) -> Iterator[KeyIdea]:
    """A card that could go up holds this step's. It is told from its own move, if it can be."""
    link, up = step.onto, to_foundation(step.onto)
    if link & study.tables[number].foundations.wanted:
        for table, own in zip(study.tables, study.steps[:number], strict=False):
            if own.card == link and table.allows(0, up):
                yield KeyIdea((own, *study.chain(number)), Twist.DIVERTS, step_on(table, up))
        yield KeyIdea(study.chain(number), Twist.KEEPS, step_on(study.tables[number], up))


def _spared_space(study: SolutionSteps, number: int, step: Step) -> Iterator[KeyIdea]:
    spaces = study.tables[number].seats[0].layout.spaces
    if spaces and step.source is Source.NERTS and not step.fills_space:
        fillers = [later for later in study.steps[number:] if later.fills_space]
        yield from (KeyIdea((step, filler), Twist.SPARES) for filler in fillers)


def _rescue(study: SolutionSteps, number: int, _: Step) -> Iterator[KeyIdea]:
    traps = _traps(study, number, sensible(study.tables[number]))
    return (key_idea for key_idea in traps if key_idea.twist is Twist.RESCUES)


def _order(study: SolutionSteps, number: int, _: Step) -> Iterator[KeyIdea]:
    return _traps(study, number, study.line.moves[number + 1 :])


def _traps(study: SolutionSteps, number: int, moves: Iterable[Move]) -> Iterator[KeyIdea]:
    for key, key_idea in filter(None, (study.trap(number, move) for move in moves)):
        yield replace(key_idea, chain=study.chain(key))
