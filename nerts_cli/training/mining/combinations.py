"""Finds combinations in a round, and estimates how hard they are."""

from dataclasses import replace

from nerts_cli.coach.steps import practice_table
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.cards import Card
from nerts_cli.engine.dice import Dice, subseed
from nerts_cli.engine.moves import moved_card
from nerts_cli.engine.solver import solve
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.styles.style import Sight
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import UNKNOWN, Hand, View
from nerts_cli.training.mining.rounds import as_exported, id_of, moments
from nerts_cli.training.mining.themes import has_rare_theme, themes_of
from nerts_cli.training.puzzles import Combination, PuzzleKind
from nerts_cli.training.puzzles.combinations.proofs import Proof

MOST_NERTS_SHOWN = 5
MOST_WASTE_SHOWN = 3
PARS = range(3, 11)
# Longer lines are dull where the usual advice finds them unaided.
_LONGEST_PLAIN_PAR = 6
# Combinations are small, and a search that outgrows this has found only runs to shuffle.
_LIMIT = 5000

_BASE_RATING = 470
_FOR_EACH_MOVE = 30
_FOR_EACH_PREPARING_MOVE = 50  # one that moves no Nerts card
_FOR_EACH_TRAP = 70
_IF_STEADY_FALLS_SHORT = 300
_FOR_EACH_SUBTLE_THEME = 120
_SUBTLE = {Theme.SPLIT, Theme.ORDER, Theme.KEEP_LINK, Theme.NO_BURY, Theme.WIN_BACK}


def find_combinations(seed: int, number: int) -> list[Combination]:
    """Finds at most one combination for each player of a round.

    It prefers a rare theme, and then a position in which `steady` play falls short.
    """
    dice = Dice(subseed(seed, number))
    best: dict[int, tuple[tuple[bool, bool, int], Table, Proof]] = {}
    for table, index in moments(seed, number):
        if line := _line_at(table, index):
            falls_short = steady_clears(line.view) < line.goal
            merit = (has_rare_theme(line), falls_short, dice.below(1 << 30))
            if index not in best or merit > best[index][0]:
                best[index] = merit, table.copy(), line
    found = [_combination(table, index, line) for index, (_, table, line) in best.items()]
    return [puzzle for puzzle in found if puzzle.themes]


def steady_clears(view: View) -> int:
    """How many Nerts cards the usual advice plays before it turns the stock."""
    table = practice_table(view)
    sight = Sight(table, 0, Dice(0))
    while moved_card(move := STYLES["steady"].choose(sight)):
        table.play(0, move)
    return len(view.me.nerts) - sight.layout.nerts_left


def _line_at(table: Table, index: int) -> Proof | None:
    me = _showing(table.seats[index].hand(), MOST_NERTS_SHOWN, MOST_WASTE_SHOWN)
    view = View(table.rules, (me,), tuple(table.foundations.tops()))
    found = solve(view, turns=False, limit=_LIMIT)
    if not found.proved or len(found.moves) not in PARS:
        return None
    opens_itself = all(moved_card(move) in me.nerts for move in found.moves[:2])
    if opens_itself or (
        len(found.moves) > _LONGEST_PLAIN_PAR and steady_clears(view) == found.cleared
    ):
        return None
    return Proof(view, found.cleared, found.moves)


def _combination(table: Table, index: int, line: Proof) -> Combination:
    """Makes the puzzle, hiding each face-down card that the line does not move.

    The line is still a shortest one.
    """
    moved = {moved_card(move) for move in line.moves}
    me = _showing(line.view.me, line.goal, max(1, len(moved & set(line.view.me.waste))))
    seen = table.view(index)
    view = as_exported(replace(seen, hands=(me, *seen.rivals)))
    line = Proof(view, line.goal, solve(view, turns=False).moves)
    themes = themes_of(line)
    return Combination(
        id=id_of(PuzzleKind.COMBINATION, view),
        themes=themes,
        rating=_rating(line, themes),
        view=view,
        goal=line.goal,
        solution=line.moves,
    )


def _showing(hand: Hand, nerts: int, waste: int) -> Hand:
    def top(cards: tuple[Card, ...], shown: int) -> tuple[Card, ...]:
        return cards[:shown] + (UNKNOWN,) * len(cards[shown:])

    return Hand(top(hand.nerts, nerts), hand.piles, top(hand.waste, waste), top(hand.stock, 0))


def _rating(line: Proof, themes: tuple[Theme, ...]) -> int:
    return (
        _BASE_RATING
        + _FOR_EACH_MOVE * len(line.moves)
        + _FOR_EACH_PREPARING_MOVE * (len(line.moves) - line.goal)
        + _FOR_EACH_TRAP * line.traps()
        + _IF_STEADY_FALLS_SHORT * (steady_clears(line.view) < line.goal)
        + _FOR_EACH_SUBTLE_THEME * len(_SUBTLE.intersection(themes))
    )
