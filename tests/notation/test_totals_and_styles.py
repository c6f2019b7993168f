"""The keys that tell the coach about the game around a round."""

import pytest

from nerts_cli.errors import InputError
from nerts_cli.notation.positions import format_position, parse_position
from tests.match.rounds import dealt_game
from tests.tables import view_of

MINE = "nerts: TS +6; piles: QC / 9C / - / 5H"


@pytest.mark.parametrize(
    ("line", "total"),
    [("total: 87", 87), ("Total = -12", -12), ("game score: +5 points", 5), ("total −3", -3)],
)
def test_a_total_as_people_type_it(line, total):
    assert view_of(f"{MINE}; {line}; [rival]; total: 0").totals == (total, 0)


def test_with_no_total_there_is_no_game_and_a_missing_one_is_named():
    assert view_of(f"{MINE}; rivals: 1").totals == ()
    position = parse_position(f"{MINE}\n[rival]\ntotal: 90")
    assert position.view.totals == (0, 90)
    assert "Not every total is given: the others are assumed 0." in position.assumptions


@pytest.mark.parametrize("style", ["no-merge", "No Merge"])
def test_a_rivals_style(style):
    view = view_of(f"{MINE}; [rival]; style: {style}; [rival]; nerts: 4S +2")
    assert [rival.style for rival in view.rivals] == ["no-merge", ""]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("total: lots", "total must be a whole number"),
        ("total: 12 30", "total must be a whole number"),
        ("style: sharp", "style is a rival's"),
        ("[rival]; style: wild", "style must be waste-filler, "),
    ],
)
def test_a_bad_one_is_refused(lines, cause):
    with pytest.raises(InputError, match=cause):
        view_of(f"{MINE}; {lines}")


def test_a_games_view_has_both_and_they_are_read_back():
    view = dealt_game().round.view(0)
    for each in (view, parse_position(format_position(view)).view):
        assert each.totals == (0, 0, 0, 0)
        assert [hand.style for hand in each.hands] == ["", "steady", "steady", "steady"]
    assert "total" not in format_position(view.out_of_game())
    assert "style" not in format_position(view.out_of_game())
