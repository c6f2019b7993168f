"""Finds the themes that a combination needs, by forbidding each idea and solving it again."""

from collections.abc import Callable, Iterator

from nerts_cli.coach.steps import Source, Step
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.cards import Card, builds_on, lowest
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import Move, moved_card, to_pile
from nerts_cli.engine.table import Table
from nerts_cli.training.puzzles.combinations.proofs import Proof


def themes_of(proof: Proof) -> tuple[Theme, ...]:
    return tuple(theme for theme, is_needed in _THEMES.items() if is_needed(proof))


def has_rare_theme(proof: Proof) -> bool:
    return _needs_no_bury(proof) or _needs_order(proof)


def _rescues(step: Step, layout: Layout, _: Foundations) -> bool:
    """Whether `step` sends up a pile's top that the Nerts card or a whole pile could cover."""
    return step.scores and bool(builds_on(step.card & layout.tops) & (layout.nerts | layout.bases))


def _spares(step: Step, layout: Layout, _: Foundations) -> bool:
    """Whether `step` puts the Nerts card somewhere else although there is a space."""
    return bool(layout.spaces) and step.source is Source.NERTS and not step.fills_space


def _needs_bridge(proof: Proof) -> bool:
    waste = sum(proof.view.me.waste)
    return proof.needs(lambda step, *_: step.onto & waste and not step.card & waste)


def _needs_win_back(proof: Proof) -> bool:
    nerts = sum(proof.view.me.nerts)

    def wins_back(step: Step, layout: Layout, _: Foundations) -> int:
        return step.merges and layout.piles[layout.pile_with(step.onto)] & layout.bases & nerts

    return proof.needs(wins_back)


def _needs_no_bury(proof: Proof) -> bool:
    def covers() -> Iterator[tuple[Table, Move]]:
        for table, move in proof.uses(_rescues):
            layout = table.seats[0].layout
            coverer = lowest(builds_on(moved_card(move)) & (layout.nerts | layout.bases))
            yield table, to_pile(coverer, layout.pile_with(moved_card(move)))

    return proof.needs(_rescues) and any(proof.is_lost_by(*cover) for cover in covers())


def _needs_save_space(proof: Proof) -> bool:
    """Whether par saves a space for a later Nerts card, and the waste card there would lose."""

    def is_squandered(table: Table) -> bool:
        layout = table.seats[0].layout
        return bool(layout.waste) and proof.is_lost_by(
            table, to_pile(layout.waste, layout.first_space())
        )

    return (
        any(is_squandered(table) for table, _ in proof.uses(_spares))
        and not proof.uses(lambda step, *_: step.fills_space and step.source is not Source.NERTS)
        and proof.needs(_spares, for_par=True)
    )


def _needs_order(proof: Proof) -> bool:
    """Whether two of the line's moves are legal at once, and the later one made first loses."""
    for number, (table, _) in enumerate(proof.path):
        for then, later in proof.path[number + 1 :]:
            same_place = _onto(table, later) == _onto(then, later)
            if same_place and proof.is_lost_by(table, later):
                return True
    return False


def _onto(table: Table, move: Move) -> Card:
    return Step.of(table.seats[0].layout, move).onto


# The most instructive first: a puzzle's first theme gives its hint and its explanation.
_THEMES: dict[Theme, Callable[[Proof], bool]] = {
    Theme.NO_BURY: _needs_no_bury,
    Theme.SPLIT: lambda proof: proof.needs(lambda step, *_: step.splits),
    Theme.ORDER: _needs_order,
    Theme.KEEP_LINK: lambda proof: proof.needs(lambda step, _, up: step.onto & up.wanted),
    Theme.WIN_BACK: _needs_win_back,
    Theme.BRIDGE: _needs_bridge,
    Theme.SAVE_SPACE: _needs_save_space,
    Theme.PLAY_OUT: lambda proof: proof.needs(lambda step, *_: step.plays_out),
    Theme.MERGE: lambda proof: proof.needs(lambda step, *_: step.merges),
}
