from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nerts_cli.app.frame import Frame, Note
from nerts_cli.app.scene import Scene
from nerts_cli.engine.cards import card_of
from nerts_cli.engine.moves import to_foundation
from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.engine.view import UNKNOWN, Hand, View
from nerts_cli.engine.worlds import Worlds
from nerts_cli.match.record import Event
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands.requests import Place
from nerts_cli.terminal.board import draw_board
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.narration import describe, spoken
from nerts_cli.terminal.screen import draw_frame
from tests.tables import cards, mid_round, moves_of, view_of

FULL_PILE = cards("KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS")
LOOKS = [Look(), Look(colour=False), Look(ascii=True), Look(four_colour=True)]


def drawn(scene, look=LOOKS[0], height=None):
    return "\n".join(line.plain for line in draw_board(scene, look, height))


def crowded(rivals, piles):
    """The widest of everything: tens, long names, a whole pile, and every foundation."""
    ten = cards("TD")
    rival = Hand(ten + (UNKNOWN,) * 19, (cards("KC QD JC TD"),) * piles, ten, name="Bartholomew")
    me = Hand(cards("TC") + (UNKNOWN,) * 19, (FULL_PILE, *[cards("JD")] * (piles - 1)), ten)
    tops = tuple(card_of(12 - place, suit) for suit in range(4) for place in range(1 + rivals))
    rules = replace(PRESETS["racing-demon"], work_piles=piles, nerts_size=20)
    view = View(rules, (me, *[rival] * rivals), tops)
    plays = (Event(0, rivals, to_foundation(ten[0]), source=Place.NERTS),) * 4
    return Scene(view, True, (), (-2000,) * (1 + rivals), plays)


@pytest.mark.parametrize("piles", [4, 5, 6])
@pytest.mark.parametrize("rivals", range(8))
def test_every_table_fits_whole_with_three_lines_of_notes(rivals, piles):
    scene = crowded(rivals, piles)
    frame = Frame(
        scene, ("title",), keys=(("?", "hint"),), notes=tuple(map(Note, ("one", "two", "three")))
    )
    for height in (24, 30, 34, 40, 60):
        lines = draw_frame(frame, Look(), height)
        assert len(lines) < height and max(line.cell_len for line in lines) <= 80
        above, below = "\n".join(line.plain for line in lines).split("─ YOU")
        seated, felt = above.split("─ FOUNDATIONS")
        assert all(show_card(card) in below for card in FULL_PILE + cards("TC TD"))
        assert all(show_card(card) in felt for card in scene.view.foundations)
        assert seated.count("Bartho") == seated.count("20 ") - seated.count("020 ") == rivals
        assert "three" in below and "hint" in below
        if "work piles" in seated:
            assert seated.count("K♣-10♦") == rivals * piles and seated.count("-2000") == rivals


@given(st.integers(0, 999), st.integers(1, 8), st.sampled_from([None, 17, 40]))
def test_hidden_cards_change_no_frame(seed, players, height):
    view = mid_round(seed, players).view(0)
    other = Worlds(view, seed + 1).sample().view(0)
    assert draw_board(Scene(other, True), Look(), height) == draw_board(
        Scene(view, True), Look(), height
    )
    assert describe(Scene(other, True)) == describe(Scene(view, True))


@given(st.integers(0, 999), st.integers(1, 8), st.integers(4, 6), st.integers(17, 45))
def test_the_layout_stays_put_as_cards_move(seed, players, piles, height):
    views = [mid_round(seed, players, Rules(work_piles=piles), n).view(0) for n in (0, 150)]
    early, late = (drawn(Scene(view), height=height).splitlines() for view in views)
    assert [i for i, line in enumerate(early) if line[:1] == "─"] == [
        i for i, line in enumerate(late) if line[:1] == "─"
    ]


def test_a_tall_window_gets_faces_and_rivals_fold_on_request():
    scene = Scene(view_of("nerts: 7H +8; piles: KS QH / 8S / - / 4C", unseen_rivals=3))
    assert "╭K♠───╮" in drawn(scene, height=30) and "╭" not in drawn(scene, height=17)
    assert "work piles" in drawn(scene) and "work piles" not in drawn(replace(scene, folded=True))


@pytest.mark.parametrize("height", [None, 40])
def test_known_cards_beneath_are_shown_and_a_banner_hides_all(height):
    scene = Scene(view_of("nerts: 7H QC ? 4D +5; waste: 9D 3S; stock: JH +3; piles: K♠/8♠/-/4♣"))
    for picture in (drawn(scene, height=height), " ".join(describe(scene))):
        assert all(c in picture or spoken(c) in picture for c in ("Q♣", "4♦", "3♠", "J♥"))
    hidden = drawn(replace(scene, banner="Paused"), height=height)
    assert "Paused" in hidden and not set(hidden) & set("♠♣♥♦")


def test_marks_say_where_a_card_can_go_and_can_be_switched_off():
    view = view_of("foundations: 6H; nerts: 7H +8; waste: 2D; piles: KS / 8S / - / 4C")
    rows = {line[1]: line for line in drawn(Scene(view, marks=True)).splitlines()}
    assert "↑→2" in rows["n"] and not set(rows["w"] + rows["1"]) & set("↑→")
    assert not set(drawn(Scene(view))) & set("↑→")
    assert describe(Scene(view, marks=True))[-1] == "Moves open to you: n, n2 or n3."


def test_a_hint_points_at_its_cards_without_colour():
    view = view_of("nerts: QC +8; piles: KS / 8S / 7H / 2C")
    picture = drawn(Scene(view, hinted=tuple(moves_of("32, n3", view))), Look(colour=False))
    assert [line[1] for line in picture.splitlines() if line[0] == "»"] == ["n", "3"]


@pytest.mark.parametrize("height", [None, 40])
def test_red_and_black_stay_distinct_in_every_look(height):
    scene = Scene(view_of("nerts: 7H +8; piles: KS / 8C / 9D / 4C; [rival Zoë]; nerts: 2S"), True)
    assert all(card in drawn(scene, Look(colour=False), height) for card in ("7♡", "9♢", "K♠"))
    letters = drawn(scene, Look(ascii=True), height)
    assert letters.isascii() and all(card in letters for card in ("7h", "9d", "KS", "8C"))
    for look, inks in ((Look(), 2), (Look(four_colour=True), 4)):
        assert len({look.console().get_style(f"print.{suit}") for suit in "♠♣♥♦"}) == inks


@settings(max_examples=20)
@given(st.text(), st.sampled_from(LOOKS))
def test_any_text_is_shown_as_text(text, look):
    frame = Frame(Scene(mid_round().view(0)), (text,), notes=(Note(f"[bold]\x1b[2J{text}"),))
    lines = [line.plain for line in draw_frame(frame, look, 24)]
    assert len(lines) < 24 and all(line.isprintable() for line in lines)
    assert any("[bold]?[2J" in line for line in lines)
    assert not look.ascii or all(line.isascii() for line in lines)


def test_too_low_a_window_gets_no_frame():
    assert draw_frame(Frame(crowded(7, 6)), Look(), 22) is None
    assert draw_frame(Frame(crowded(3, 4)), Look(), 23)  # a status bar has taken a line
