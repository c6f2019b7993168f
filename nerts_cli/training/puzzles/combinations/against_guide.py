"""Where a combination's solution breaks a rule of the strategy guide."""

from dataclasses import replace

from nerts_cli.coach.steps import Source, Step, practice_table
from nerts_cli.engine.cards import Card, Cards, count
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.moves import FOUNDATION, Move, moved_card, to_pile
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.styles.style import Sight
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import UNKNOWN
from nerts_cli.training.puzzles.combinations.steps import KeyIdea, SolutionSteps, Twist, step_on
from nerts_cli.training.puzzles.kinds import Combination


def worst_broken_rule(solution: SolutionSteps) -> KeyIdea | None:
    """The broken rule that most needs a warning, or None if the solution need break none."""
    broken = (_broken_rule(solution, number) for number in range(len(solution.steps)))
    needed = [key_idea for key_idea in broken if key_idea and _is_needed(solution, key_idea)]
    return max(needed, key=lambda c: (bool(c.coming), c.twist is Twist.BORROWS), default=None)


def keeps_to_guide(puzzle: Combination) -> bool:
    """Whether the solution breaks no rule, even needlessly, and the guide solves it too."""
    solution = SolutionSteps(puzzle)
    for number, (table, step) in enumerate(zip(solution.tables, solution.steps, strict=True)):
        advised = _guide_move(table)
        strays = moved_card(advised) == step.card and _kind(step_on(table, advised)) != _kind(step)
        if strays or _broken_rule(solution, number):
            return False
    guided = practice_table(puzzle.view)
    _play_by_guide(guided)
    return len(puzzle.view.me.nerts) - guided.seats[0].layout.nerts_left == puzzle.goal


def _broken_rule(solution: SolutionSteps, number: int) -> KeyIdea | None:
    """The rule that this step breaks, if any.

    Either the guide forbids the step, or the guide's own move would lose the goal.
    """
    table, step = solution.tables[number], solution.steps[number]
    advised = _guide_move(table)
    if _borrows(step):
        key, key_idea = number, KeyIdea((), Twist.BORROWS)
    elif step.builds_waste and _is_idle(table, step):
        holds = any(later.onto == step.card for later in solution.steps[number:])
        key, key_idea = number, KeyIdea((), Twist.BUILDS if holds else Twist.DIGS)
    elif (
        moved_card(advised)
        and _kind(step_on(table, advised)) != _kind(step)
        and (trap := solution.trap(number, advised))
    ):
        key, key_idea = trap
    else:
        return None
    hidden = _hidden(solution, number)
    if not _gains_nothing_in_sight(solution, number):
        chain = solution.chain(key)
        if not any(step.source is Source.WASTE and step.card in hidden for step in chain):
            return replace(key_idea, chain=chain, breaks_rule=True)
    chain = solution.chain(key, hidden)
    coming = tuple(card for card in hidden if any(card == step.card for step in chain))
    return replace(key_idea, chain=chain, breaks_rule=True, coming=coming or hidden)


def _is_needed(solution: SolutionSteps, key_idea: KeyIdea) -> bool:
    """Whether every shortest line breaks the rule in this way, and not only this solution."""
    key = key_idea.chain[0]
    if key_idea.twist is Twist.BORROWS:
        # A waste card in a space is the costliest habit, so it always gets a warning.
        from_waste = key.source is Source.WASTE
        return from_waste or solution.line.needs(lambda step, *_: _borrows(step), for_par=True)
    return bool(key_idea.tempting) or solution.line.needs(
        lambda step, *_: step.builds_waste and step.card == key.card, for_par=True
    )


def _hidden(solution: SolutionSteps, number: int) -> tuple[Card, ...]:
    """The cards that the solution has yet to move, and that a game would hide at this step."""
    layout = solution.tables[number].seats[0].layout
    seen = layout.exposed() | layout.built
    return tuple(dict.fromkeys(s.card for s in solution.steps[number:] if not s.card & seen))


def _gains_nothing_in_sight(solution: SolutionSteps, number: int) -> bool:
    """Whether the guide does as well from here, when only face-up cards may move."""
    view = solution.tables[number].reveal()
    unseen = (UNKNOWN,) * 2
    nerts, waste = (view.me.nerts_top, *unseen), (*view.me.waste[:1], *unseen)
    me = replace(view.me, nerts=nerts, waste=waste)
    guided = practice_table(replace(view, hands=(me,)))
    ours, made = guided.copy(), 0
    for step in solution.steps[number:]:
        layout = ours.seats[0].layout
        pile = layout.pile_with(step.onto) if step.onto else layout.first_space()
        move = to_pile(step.card, FOUNDATION if step.scores else pile)
        if (step.scores or pile >= 0) and ours.allows(0, move):
            ours.play(0, move)
            made += 1
    extra_moves = made + _play_by_guide(ours) - _play_by_guide(guided)
    # In playouts, the time that a move takes costs about a point.
    return _worth(ours) - _worth(guided) < max(1, extra_moves)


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
    """The table's value to the player, in points. A space is as good as a Nerts card."""
    layout = table.seats[0].layout
    return count(layout.home) + 2 * (layout.spaces - layout.nerts_left)


def _kind(step: Step) -> tuple[object, ...]:
    """The kind of move that a step is. The guide does not choose between two of one kind."""
    return step.source, step.scores, step.fills_space, step.empties
