import pytest

from nerts_cli.engine.solver import solve
from nerts_cli.notation.positions import parse_position
from nerts_cli.training.mining.themes import themes_of
from nerts_cli.training.puzzles.combinations.proofs import Proof


def themes(nerts, piles, waste="-", foundations="-"):
    lines = [f"nerts: {nerts} +3", f"waste: {waste}", f"foundations: {foundations}"]
    lines += [f"pile {number}: {pile}" for number, pile in enumerate(piles.split(" / "), 1)]
    view = parse_position("\n".join(lines)).view
    found = solve(view, turns=False)
    assert found.cleared == len(nerts.split())
    return " ".join(themes_of(Proof(view, found.cleared, found.moves)))


@pytest.mark.parametrize(
    ("expected", "position"),
    [
        ("merge", ("QC", "8S / 7H / 3C / 3S")),
        ("play-out", ("QC", "8S / 5H / 3C / 3S", "-", "4H")),
        ("bridge merge", ("QC", "8S / 6S / 3C / 3S", "7H")),
        ("win-back merge", ("QH 4C", "JC / - / 8C / 8S")),
        ("split play-out", ("8C", "KD QC JH / 6D / KH / 3S", "-", "QD")),
        ("keep-link bridge merge", ("7H", "JD / KH / 9D / 4D", "TC", "9C")),
        ("no-bury play-out", ("4S 6D", "5D / 9S / 9C / QS", "-", "4D")),
        ("order bridge merge", ("9H KH", "KC QD JS TD 9C / - / 6D / QH JC TH 9S", "7C 8H")),
        ("save-space", ("8H KC", "9S / - / 3C / 3S", "5C")),
    ],
)
def test_the_themes_that_a_solution_needs(expected, position):
    assert themes(*position) == expected


@pytest.mark.parametrize(
    ("absent", "position"),
    [
        # Either of two ways empties a pile, so neither is needed.
        ("merge", ("QC", "8S / 7H / 3C / 5S", "-", "2C")),
        ("play-out", ("QC", "8S / 7H / 3C / 5S", "-", "2C")),
        # The waste card only has to get out of the way.
        ("bridge", ("2C", "8S / 8H / 4C / 4S", "7H AC")),
        # The other red jack would do as well.
        ("keep-link", ("TS", "JD / JH / 4C / 4S", "-", "TD")),
        # Covering the card costs nothing.
        ("no-bury", ("QS", "KD / 9S / 9C / 7S", "-", "QD")),
        # The two merges can come in either order.
        ("order", ("KS KC", "8S / 7H / 4C / 3H")),
        # No later card wants the space.
        ("save-space", ("8H", "9S / - / 3C / 3S", "5C")),
    ],
)
def test_an_idea_that_the_goal_can_do_without_is_no_theme(absent, position):
    assert absent not in themes(*position).split()
