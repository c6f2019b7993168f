import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nerts_cli.engine.cards import card_of, suit_of
from nerts_cli.engine.moves import to_foundation
from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.engine.view import UNKNOWN, Hand, View
from nerts_cli.engine.worlds import Worlds
from nerts_cli.match.record import Event
from nerts_cli.notation.cards import parse_card, show_card
from nerts_cli.notation.commands.requests import Place
from nerts_cli.terminal.board import draw_board, spread_of
from nerts_cli.terminal.board.felt import Target
from nerts_cli.terminal.board.spread import WIDEST
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.narration import describe, spoken
from nerts_cli.terminal.screen import draw_frame, felt_of
from nerts_cli.ui.frame import Frame, Note
from nerts_cli.ui.scene import Area, Scene
from tests.players import Player
from tests.tables import cards, mid_round, moves_of, view_of

FULL_PILE = cards("KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS")
LOOKS = [Look(), Look(colour=False), Look(ascii=True), Look(four_colour=True)]


SIZES = [(80, 24), (80, 30), (100, 28), (120, 40), (200, 50)]


def felt(scene, look=LOOKS[0], size=SIZES[0]):
    return felt_of(Frame(scene), look, size[1], size[0])


def drawn(scene, look=LOOKS[0], size=SIZES[0]):
    return "\n".join(line.plain for line in felt(scene, look, size).lines())


def bands(scene, look=LOOKS[0], size=SIZES[0]):
    """What is drawn of the rivals, the foundations and the player."""
    lines, spread = (
        drawn(scene, look, size).splitlines(),
        spread_of(scene, min(size[0], WIDEST), size[1] - 6),
    )
    edges = (0, spread.foundations_top, spread.hand_top, None)
    return ["\n".join(lines[start:end]) for start, end in pairwise(edges)]


def where(text, picture):
    """The column and row at which `text` first stands."""
    y, line = next((y, line) for y, line in enumerate(picture.splitlines()) if text in line)
    return line.index(text), y


def styles_at(text, scene):
    x, y = where(text, drawn(scene))
    return {span.style for span in felt(scene).lines()[y].spans if span.start <= x < span.end}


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


@pytest.mark.slow(except_first=3)
@pytest.mark.parametrize("piles", [4, 5, 6])
@pytest.mark.parametrize("rivals", range(8))
def test_every_table_fits_whole_with_three_lines_of_notes(rivals, piles):
    scene = crowded(rivals, piles)
    notes = tuple(map(Note, ("one", "two", "three")))
    frame = Frame(scene, ("title",), keys=(("?", "hint"),), notes=notes)
    for (width, height), look, real in product(SIZES, LOOKS[:2], (False, True)):
        lines = draw_frame(frame, look, height, width)
        assert len(lines) < height and max(line.cell_len for line in lines) <= width
        assert "three" in "".join(line.plain for line in lines) and "hint" in lines[-1].plain
        seats, middle, mine = bands(replace(scene, real=real, plays=()), look, (width, height))
        name = lambda card: look.paint(show_card(card)).plain  # noqa: B023, E731
        assert all(name(card) in mine for card in FULL_PILE + cards("TC TD"))
        assert all(name(card) in middle for card in scene.view.foundations)
        assert seats.count("Bart") == seats.count("20 left") == rivals
        if width >= 120 and rivals <= 3 and piles == 4:
            assert [seats.count(name(card)) for card in cards("KC QD JC")] == [rivals * piles] * 3
            assert seats.count("-2000") == rivals


@settings(max_examples=150)
@given(
    seed=st.integers(0, 999),
    players=st.integers(1, 8),
    piles=st.integers(4, 6),
    steps=st.integers(0, 500),
    size=st.tuples(st.integers(80, 210), st.integers(24, 56)),
    look=st.sampled_from(LOOKS),
    real=st.booleans(),
    notes=st.integers(0, 8),
)
def test_every_card_that_can_be_played_is_named_and_can_be_clicked(
    seed, players, piles, steps, size, look, real, notes
):
    view = mid_round(seed, players, Rules(work_piles=piles), steps).view(0)
    frame = Frame(Scene(view, True, real=real), notes=(Note("a note"),) * notes)
    lines = draw_frame(frame, look, size[1], size[0])
    assert len(lines) < size[1] and max(line.cell_len for line in lines) <= size[0]
    laid, named = felt_of(frame, look, size[1], size[0]), Counter()
    for y, line in enumerate(laid.lines()):
        for found in re.finditer("(10|[2-9AJQK])[♠♣♥♦♡♢SChd]", line.plain):
            named[found[0], laid.target_at(found.start(), y)] += 1

    def times(card, place, clicked):
        return named[look.paint(show_card(card)).plain, Target(Area(place), clicked)]

    me = view.me
    places = [(Place.NERTS, me.nerts[:1]), (Place.WASTE, me.waste[:1]), *enumerate(me.piles)]
    assert all(times(card, place, card) for place, held in places for card in held)
    for top, copies in Counter(view.foundations).items():
        assert times(top, Place.FOUNDATION, UNKNOWN) >= copies


@given(st.integers(0, 999), st.integers(1, 8), st.sampled_from(SIZES))
def test_hidden_cards_change_no_frame(seed, players, size):
    view = mid_round(seed, players).view(0)
    one, other = Scene(view, True), Scene(Worlds(view, seed + 1).sample().view(0), True)
    assert felt(one, size=size).lines() == felt(other, size=size).lines()
    assert draw_board(one, Look()) == draw_board(other, Look())
    assert describe(one) == describe(other)


@pytest.mark.slow(except_first=2)
@pytest.mark.parametrize("real", [False, True])
@pytest.mark.parametrize("rivals", [1, 3, 7])
def test_a_foundation_stays_where_it_began_and_nothing_else_moves(rivals, real):
    player, lying, labels = Player(turns=True, opponents=rivals), {}, set()
    while not player.round.over:
        scene = replace(player.activity.frame().body, real=real, lit=0)
        labels.add(where("w waste", drawn(scene)))
        now = {}
        for y, line in enumerate(bands(scene)[1].splitlines()):
            for found in re.finditer("(10|[2-9AJQK])[♠♣♥♦]", line):
                # A card that is tall enough has its name again, in its lower right corner.
                if not any(found.end() == x + 4 and 0 < y - top < 4 for x, top in now):
                    now[found.start(), y] = parse_card(found[0])
        assert sorted(now.values()) == sorted(scene.view.foundations)
        assert all(suit_of(now[at]) == suit_of(was) and now[at] >= was for at, was in lying.items())
        lying = now
        player.type(player.steady_line())
    assert len(lying) > 3 and len(labels) == 1


def test_a_real_table_lies_in_the_order_begun_and_does_no_seeing():
    view = view_of("foundations: 2D AS AH; nerts: 2H +8; piles: KS / 8S / 7D / 4C", unseen_rivals=3)
    plays = tuple(Event(0, 1, to_foundation(card)) for card in cards("AH AD AS 2D"))
    real, aided = (Scene(view, True, plays=plays, real=real) for real in (True, False))
    assert sorted(["A♠", "2♦", "A♥"], key=lambda card: where(card, drawn(real))) == [
        "A♥",
        "2♦",
        "A♠",
    ]
    assert not re.search("takes|[↑→]", drawn(real)) and "takes A 3" in drawn(aided)


@pytest.mark.parametrize("rivals", range(1, 8))
def test_at_a_real_table_foundations_are_whole_cards_and_an_arrow_covers_none(rivals):
    view = view_of(
        "foundations: 9S 5S 6H 2H 3C AC 4D; nerts: 7H +8; piles: KS / JS / QD / 9C",
        unseen_rivals=rivals,
    )
    scene = Scene(view, hinted=tuple(moves_of("n", view)), real=True)
    _, middle, _ = bands(scene, Look(colour=False))
    assert middle.count("╰") == 7 and "▲" in middle.splitlines()[-1]
    assert middle.count("│") >= 2 * 7


def test_a_larger_window_gets_larger_cards_and_rivals_fold_on_request():
    scene = Scene(
        view_of("nerts: 7H +8; piles: KS / 8S / - / 4C; [rival]; piles: QH JS TD / 2C / 3C / 5C")
    )
    widths = [spread_of(scene, width, height - 6).card.width for width, height in SIZES]
    assert widths[0] < widths[-2] < widths[-1]
    assert "J♠" not in drawn(scene) and "J♠" in drawn(scene, size=(120, 40))
    assert "Q♥" in drawn(scene) and "Q♥" not in drawn(replace(scene, folded=True))


def test_the_nerts_pile_thins_with_every_card():
    def edges(beneath):
        picture = drawn(Scene(view_of(f"nerts: 7H +{beneath}; piles: KS / 8S / - / 4C")))
        x, y = where("7♥", picture)
        return picture.splitlines()[y][:x]

    assert len({edges(beneath) for beneath in range(13)}) == 13 and not edges(0).strip()


@pytest.mark.parametrize("size", [SIZES[0], SIZES[-1]])
def test_known_cards_beneath_are_shown_and_a_banner_hides_all(size):
    scene = Scene(view_of("nerts: 7H QC ? 4D +5; waste: 9D 3S; stock: JH +3; piles: K♠/8♠/-/4♣"))
    printed = "".join(line.plain for line in draw_board(scene, Look()))
    for picture in (drawn(scene, size=size), printed, " ".join(describe(scene))):
        assert all(c in picture or spoken(c) in picture for c in ("Q♣", "4♦", "3♠", "J♥"))
    hidden = drawn(replace(scene, banner="Paused"), size=size)
    assert "Paused" in hidden and not set(hidden) & set("♠♣♥♦")


def test_marks_say_where_a_card_can_go_and_can_be_switched_off():
    view = view_of("foundations: 6H; nerts: 7H +8; waste: 2D; piles: KS / 8S / - / 4C")
    assert re.findall(r"(\w+.) +([↑→]\S*)", drawn(Scene(view, marks=True))) == [("7♥", "↑→2")]
    assert not set(drawn(Scene(view))) & set("↑→")
    assert describe(Scene(view, marks=True))[-1] == "Moves open to you: n, n2 or n3."


@pytest.mark.parametrize("kind", ["hinted", "wrong"])
def test_a_move_is_shown_from_where_to_where_without_colour(kind):
    view = view_of("foundations: AC; nerts: QC +8; piles: KS / 8S / 7H / 2C")

    def shown(line):
        return drawn(Scene(view, **{kind: tuple(moves_of(line, view))}), Look(colour=False))

    def over(sign, card, picture):
        return 0 <= where(sign, picture)[0] - where(card, picture)[0] < 4

    merge, up = shown("32, n3"), shown("4")
    assert re.findall(r"(\w+[♠♣♡])─*(→.)", merge) == [("Q♣", "→3"), ("7♡", "→2")]
    arrow = merge.splitlines()[where("▼", merge)[1]]
    assert over("▼", "8♠", merge) and 0 <= arrow.index("╮") - where("7♡", merge)[0] < 4
    assert over("▲", "A♣", up)


def test_cards_that_a_warning_hangs_on_stand_out():
    view = view_of("nerts: QC +8; piles: KS / 8S / 7H / 2C; [rival]; nerts: 9D +4; waste: 3H")
    scene = Scene(view, pointed=((0, *cards("8S")), (1, *cards("3H"))))
    assert ["wrong" in styles_at(card, scene) for card in ("8♠", "3♥", "K♠", "9♦")] == [1, 1, 0, 0]


def test_a_card_that_lands_is_lit_with_its_player_and_a_lost_race_with_its_winner():
    player = Player(
        "foundations: 6H; nerts: 7H +8; piles: KS / 8S / 2C / 4C; [rival Ada]; nerts: 7H +2"
    )

    def scene():
        return player.activity.frame().body

    while not player.round.record.events:
        player.idle(100)
    seats, middle, _ = bands(scene())
    assert where("Ada", middle) == (where("7♥", middle)[0], 0) and "lit" in styles_at("7♥", scene())
    assert "Ada 2 left!" in seats and "alarm" in styles_at("Ada 2", scene())
    player.idle(1600)
    assert "7♥" in bands(scene())[1] and "lit" not in styles_at("7♥", scene())
    player.type("n")
    assert "Ada won" in bands(scene())[1] and "wrong" in styles_at("7♥", scene())


@pytest.mark.parametrize("size", [SIZES[0], SIZES[-1]])
def test_red_and_black_stay_distinct_in_every_look(size):
    scene = Scene(view_of("nerts: 7H +8; piles: KS / 8C / 9D / 4C; [rival Zoë]; nerts: 2S"), True)
    assert all(card in drawn(scene, Look(colour=False), size) for card in ("7♡", "9♢", "K♠"))
    letters = drawn(
        replace(scene, hinted=tuple(moves_of("n2", scene.view))), Look(ascii=True), size
    )
    assert letters.isascii() and all(card in letters for card in ("7h", "9d", "KS", "8C"))
    for four, few, use in product((False, True), (False, True), ("print", "far")):
        console = Look(four_colour=four, few_colours=few).console()
        assert len({console.get_style(f"{use}.{suit}") for suit in "♠♣♥♦"}) == (4 if four else 2)


@pytest.mark.parametrize("name", ["名前がとても長い人の名前", "Zoe\u0308", "\x1b[2J"])
def test_any_name_keeps_the_table_straight(name):
    scene = crowded(3, 4)
    hands = tuple(replace(hand, name=name) for hand in scene.view.hands)
    lines = felt(replace(scene, view=replace(scene.view, hands=hands), lit=1)).lines()
    assert {line.cell_len for line in lines} == {80} and "\x1b" not in lines[0].plain


@settings(max_examples=20)
@given(st.text(), st.sampled_from(LOOKS))
def test_any_text_is_shown_as_text(text, look):
    frame = Frame(Scene(mid_round().view(0)), (text,), notes=(Note(f"[bold]\x1b[2J{text}"),))
    lines = [line.plain for line in draw_frame(frame, look, 24)]
    assert len(lines) < 24 and all(line.isprintable() for line in lines)
    assert any("[bold]?[2J" in line for line in lines)
    assert not look.ascii or all(line.isascii() for line in lines)


def test_too_low_a_window_gets_no_frame():
    assert draw_frame(Frame(crowded(7, 6)), Look(), 18) is None
    assert draw_frame(Frame(crowded(3, 4)), Look(), 23)  # a status bar has taken a line
