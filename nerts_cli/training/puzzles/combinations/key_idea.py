"""Finds the one idea that a combination depends on. `words` turns it into sentences."""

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
    """The step that breaks a rule of the guide, or else the one that shows the first theme."""
    solution = SolutionSteps(puzzle)
    shown = _shown(solution, puzzle.themes[0])
    return worst_broken_rule(solution) or max(shown, key=lambda key_idea: len(key_idea.chain))


def _shown(solution: SolutionSteps, theme: Theme) -> Iterator[KeyIdea]:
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
    for number, step in enumerate(solution.steps):
        yield from finders[theme](solution, number, step)


def _emptying(solution: SolutionSteps, number: int, step: Step, merges: bool) -> Iterator[KeyIdea]:
    if step.empties and step.merges == merges:
        # Steps that make or fill an earlier space are not part of this idea.
        needed = [solution.steps[n] for n in sorted(solution.needs[number], reverse=True)]
        before = list(takewhile(lambda s: not (s.empties or s.fills_space), needed))
        yield KeyIdea((*before[::-1], *solution.chain(number, to_space=True)))


def _split(solution: SolutionSteps, number: int, step: Step) -> Iterator[KeyIdea]:
    if step.splits:
        yield KeyIdea(solution.chain(number), Twist.SPLITS)


def _bridge(solution: SolutionSteps, number: int, step: Step) -> Iterator[KeyIdea]:
    for bridge in solution.steps[:number]:
        if bridge.builds_waste and bridge.card == step.onto and not step.builds_waste:
            yield KeyIdea((bridge, *solution.chain(number)), Twist.BRIDGES)


def _win_back(solution: SolutionSteps, number: int, step: Step) -> Iterator[KeyIdea]:
    if step.merges:
        layout = solution.tables[number].seats[0].layout
        pile = layout.piles[layout.pile_with(step.onto)]
        laid = [earlier for earlier in solution.steps[:number] if earlier.card & pile]
        if laid and laid[0].source is Source.NERTS and laid[0].card & layout.bases:
            yield KeyIdea((*laid, *solution.chain(number)), Twist.WINS_BACK)


def _link(solution: SolutionSteps, number: int, step: Step) -> Iterator[KeyIdea]:
    """Finds a step that builds on a card which could have gone up.

    Where the solution moved that card earlier, the idea can start from that move.
    """
    link, up = step.onto, to_foundation(step.onto)
    if link & solution.tables[number].foundations.wanted:
        for table, own in zip(solution.tables, solution.steps[:number], strict=False):
            if own.card == link and table.allows(0, up):
                yield KeyIdea((own, *solution.chain(number)), Twist.DIVERTS, step_on(table, up))
        yield KeyIdea(solution.chain(number), Twist.KEEPS, step_on(solution.tables[number], up))


def _spared_space(solution: SolutionSteps, number: int, step: Step) -> Iterator[KeyIdea]:
    spaces = solution.tables[number].seats[0].layout.spaces
    if spaces and step.source is Source.NERTS and not step.fills_space:
        fillers = [later for later in solution.steps[number:] if later.fills_space]
        yield from (KeyIdea((step, filler), Twist.SPARES) for filler in fillers)


def _rescue(solution: SolutionSteps, number: int, _: Step) -> Iterator[KeyIdea]:
    traps = _traps(solution, number, sensible(solution.tables[number]))
    return (key_idea for key_idea in traps if key_idea.twist is Twist.RESCUES)


def _order(solution: SolutionSteps, number: int, _: Step) -> Iterator[KeyIdea]:
    return _traps(solution, number, solution.line.moves[number + 1 :])


def _traps(solution: SolutionSteps, number: int, moves: Iterable[Move]) -> Iterator[KeyIdea]:
    for key, key_idea in filter(None, (solution.trap(number, move) for move in moves)):
        yield replace(key_idea, chain=solution.chain(key))
