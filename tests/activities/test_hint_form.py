"""A table to fill in, typed key by key."""

from dataclasses import replace
from random import Random

import pytest

from nerts_cli.activities.hint.activity import TableForm
from nerts_cli.activities.hint.answer import Budget, hint_note
from nerts_cli.activities.hint.places import FOUNDATIONS, NERTS, TOPS, WASTE
from nerts_cli.coach.advice import advise
from nerts_cli.engine.rules import PRESETS, STANDARD
from nerts_cli.engine.view import UNKNOWN
from nerts_cli.notation.cards import format_card
from nerts_cli.notation.commands import format_plan
from nerts_cli.notation.commands.requests import Place
from nerts_cli.notation.positions import format_row, parse_position
from nerts_cli.store.settings import Settings
from nerts_cli.ui.frame import WIDTH, Page
from nerts_cli.ui.scene import Area
from tests.contexts import context_at, screen
from tests.tables import cards, mid_round
from tests.terminal.test_keyboard import Typist

UP, DOWN, RIGHT, LEFT, BACK_TAB, ESC = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[Z", "\x1b"
MINE = "qc 9\rks qh\r8s\r7h\r4c\r"
ALL = MINE + "9d\r2s 5h\r"


class Copier(Typist):
    def __init__(self, keys="", rules=STANDARD, **more):
        context = replace(context_at(), settings=Settings(rules=rules))
        super().__init__(TableForm(context, Budget(200, 7), **more))
        self.press(keys)

    def think(self):
        while self.activity.thinking:
            self.activity.think()
        return self

    @property
    def scene(self):
        return self.activity.frame().body

    @property
    def me(self):
        return self.scene.view.me

    @property
    def words(self):
        frame = self.activity.frame()
        return " ".join(map(str, (*frame.prompt, *frame.notes, *frame.alerts)))

    @property
    def position(self):
        return "\n".join(row[0] for row in self.activity.farewell().blocks[0].rows)

    def at(self, area):
        return format_row(self.activity.table.given[area])


def test_enter_goes_through_the_places_and_each_is_drawn():
    copier = Copier()
    assert copier.scene.chosen == NERTS and copier.me.piles == ((UNKNOWN,),) * 4
    copier.press("qc 9\rks qh\r\r7h\r4c\r9d\r2s 5h\r6h 2\r8c 6s\r4d\r\r\r\r5\r")
    view = copier.scene.view
    assert view.me.piles == tuple(tuple(cards(each)) for each in ("KS QH", "", "7H", "4C"))
    assert [format_row(hand.nerts) for hand in view.hands] == ["QC +8", "6H +1", "+9", "+5"]
    assert [format_row(hand.waste) for hand in view.hands] == ["9D", "4D", "-", "-"]
    assert [format_row(pile) for pile in view.hands[1].piles] == ["8C", "6S", "+1", "+1"]
    assert set(view.foundations) == set(cards("2S 5H"))
    assert copier.scene.chosen == Area(TOPS, 3)


def test_the_arrows_go_as_the_table_lies():
    copier = Copier(rivals=2)
    for key, area in [
        (RIGHT, Area(0)),
        (UP, FOUNDATIONS),
        (LEFT, WASTE),
        (UP + UP, Area(Place.NERTS, 1)),
        ("\t" * 4, Area(TOPS, 2)),
        (DOWN + DOWN, NERTS),
        (BACK_TAB, Area(Place.WASTE, 2)),
    ]:
        copier.press(key)
        assert copier.scene.chosen == area
    assert not copier.activity.table.given and copier.activity.farewell() is None


@pytest.mark.parametrize(
    "typed", ["qc 9", "QC9", "qc+8", "Q♣ (9 left)", "queen of clubs 9", "qc\r9", "qc, 9 cards"]
)
def test_a_nerts_pile_is_a_card_and_a_count(typed):
    assert Copier(typed + "\r").at(NERTS) == "QC +8"


@pytest.mark.parametrize(
    ("typed", "pile"),
    [("10d", "TD +8"), ("8", "QC +7"), ("+3", "QC +3"), ("2d 1", "2D"), ("0", "-"), ("-", "-")],
)
def test_what_is_left_out_of_a_change_stays(typed, pile):
    assert Copier(f"qc 9\r{LEFT}{typed}\r").at(NERTS) == pile


@pytest.mark.parametrize(
    "typed",
    [
        "ks qh jc 10d 9s",
        "9s td jc qh ks",
        "ksqhjctd9s",
        "ks 9s hcd",
        "ks-9s\rh c d",
        "9s to ks\rhcd",
        "ks qh 9s\rcd",
        f"qh jc\r{LEFT}+9s +td +ks",
        f"ks qh jc td 9s 8h\r{LEFT}-8h",
    ],
)
def test_a_work_pile_is_typed_in_full_or_by_its_ends_and_suits(typed):
    assert Copier(f"\t{typed}\r").at(Area(0)) == "KS QH JC TD 9S"


def test_a_foundation_is_changed_without_typing_the_others():
    assert Copier(f"{UP}2s 4h 4h\r{LEFT}-4h +5h +ad\r").at(FOUNDATIONS) == "2S 4H 5H AD"


@pytest.mark.parametrize(
    ("before", "typed", "said"),
    [
        ("", "qc", "how many are left, counting Q♣"),
        ("", "9", "Give the top card"),
        ("", "qc 7h", "only the top card"),
        ("", "qc 30", "at most 20 cards"),
        ("qc 9\r", "qc", "Q♣ is already in your Nerts pile."),
        ("qc 9\r8s\r", "9h 8s", "8♠ is already in pile 1."),
        ("qc 9\r", "kh jh c", "Q♣ is already in your Nerts pile."),
        ("\t", "8s 8s", "8♠ is typed twice."),
        ("\t", "ks 9s", "the suits of the Q, J and 10"),
        ("\t", "ks 9s hc", "the suits of the Q, J and 10"),
        ("\t", "ks js hh", "more suits than"),
        ("\t", "ks js c", "Q♣ cannot lie on K♠"),
        ("\t", "ks 9h", "9♥ cannot lie on K♠"),
        ("\t", "8", "with its suit"),
        ("\t", "8x", "'8X' is not a card"),
        ("\t", "-8s", "no 8♠ here"),
        ("\t", "prnt", "Did you mean 'print'?"),
        (MINE, "9", "Give the top card"),
        (f"rivals 1\r{UP}", "as 2s 3s", "3 foundations of spades, with only 2 decks"),
        (f"no rivals\r{MINE}\r", "4c", "4♣ is there twice, counting the cards in the foundations"),
        (f"{ALL}6h 2\r", "6h", "6♥ is already in rival 1's Nerts pile."),
        (f"{UP}{UP}\t", "2s 3s 4s 5s 6s", "only 4 work piles"),
    ],
)
def test_what_cannot_be_there_is_refused_and_nothing_is_lost(before, typed, said):
    copier = Copier(before)
    copy, area = copier.activity.table, copier.activity.area
    copier.press(typed + "\r")
    assert said in copier.words and said in " ".join(screen(copier.activity).split())
    assert (copier.activity.table, copier.activity.area) == (copy, area)
    assert copier.typed.strip() == typed


def test_typing_is_drawn_and_explained_before_enter_and_changes_nothing():
    copier = Copier("qc")
    assert format_card(copier.me.nerts_top) == "QC"
    assert copier.activity.preview("qc 9") == "Q♣, 9 left"
    copier.press(" 9\rks qh j")
    assert copier.me.piles[0] == tuple(cards("KS QH"))
    copier.press(ESC)
    assert copier.me.piles[0] == (UNKNOWN,) and list(copier.activity.table.given) == [NERTS]
    copier.press("qc")
    assert copier.scene.pointed == ((0, *cards("QC")),)
    assert copier.activity.preview("qc") == "Q♣ is already in your Nerts pile."


@pytest.mark.parametrize("key", ["\t", BACK_TAB, UP, DOWN, LEFT, RIGHT])
def test_typing_stays_with_the_place_that_is_left(key):
    whole, half = Copier("\tks qh" + key), Copier("\tks q" + key)
    assert whole.at(Area(0)) == "KS QH" and whole.typed == half.typed == ""
    assert not half.activity.table.given and "Pile 1: 'Q' is not a card" in half.words
    half.press("look\r")
    assert "Pile 1: 'ks q' is not on the table yet" in screen(half.activity)
    while half.activity.area != Area(0):
        half.press("\t")
    half.press("h\r")
    assert half.activity.table == whole.activity.table and "not on the table" not in half.words


def test_a_slip_in_an_earlier_place_is_mended_without_typing_this_one_again():
    copier = Copier(f"qc 9\rkh qc\r{LEFT}qs\r\r")
    assert (copier.at(NERTS), copier.at(Area(0))) == ("QS +8", "KH QC")


@pytest.mark.parametrize("page", ["help", "print"])
def test_cards_typed_over_a_page_lead_back_to_the_table(page):
    copier = Copier(f"qc 9\r{page}\r")
    assert isinstance(copier.scene, Page)
    copier.press("8s\r")
    assert copier.typed == "8s" and Area(0) not in copier.activity.table.given
    copier.press("\r")
    assert copier.at(Area(0)) == "8S"


@pytest.mark.parametrize("change", [f"{LEFT}clear", "new", f"{LEFT}as", "rivals 0"])
def test_any_change_can_be_taken_back(change):
    copier = Copier(ALL + "6h 2\r")
    before = copier.position
    copier.press(change + "\r")
    assert copier.activity.table.lines() != before.split("\n")
    copier.press("u\r")
    assert copier.position == before
    copier.press("u\r" * 9)
    assert "nothing to take back" in copier.words and copier.scene.chosen == NERTS


def test_advice_comes_by_itself_in_the_background_and_follows_a_change():
    copier = Copier("qc 9\rks qh\r8s\r7h\rwhy\r")
    assert not copier.activity.thinking and "The advice needs pile 4." in copier.words
    copier.press("4c\r")
    assert "Thinking" in copier.words and not copier.scene.hinted
    assert format_plan(copier.think().scene.hinted, copier.scene.view) == ["32", "n3"]
    assert "So far:" in copier.words and "no waste, no foundations, 3 rivals" in screen(
        copier.activity
    )
    copier.press("\rjc\r")
    assert not copier.scene.hinted
    assert format_plan(copier.think().scene.hinted, copier.scene.view)[0] == "n"
    assert "Advice:" in copier.words and "no foundations" not in copier.words
    copier.press(f"{UP}clear\r")
    assert not copier.think().scene.hinted and "Advice" not in copier.words


def test_advice_that_a_change_overtook_is_never_shown():
    copier = Copier(ALL)
    copier.activity.think()
    copier.press(f"{LEFT}jc\r")
    assert copier.think().activity.advice.view == copier.scene.view


def test_why_shows_the_other_moves_and_hides_them_again():
    copier = Copier(ALL, why=True).think()
    assert "Or:" in screen(copier.activity)
    copier.press("why\r")
    assert "Or:" not in screen(copier.activity)


def test_there_are_as_many_rivals_as_the_cards_need_until_the_player_says():
    copier = Copier(f"{MINE}\ras as as as as\r")
    assert "4 rivals" in copier.words
    copier.press("rivals 2\r")
    assert "only 3 decks" in copier.words and len(copier.scene.view.rivals) == 4


def test_a_rival_who_is_folded_away_has_their_cards_said():
    copier = Copier(f"{LEFT}{LEFT}8c 6s\r{LEFT}", rivals=7)
    assert "Rival 7's work piles: 8♣ 6♠." in screen(copier.activity)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (MINE + "9d\r", "no foundations, 3 rivals (or type rivals 1)."),
        (ALL, "3 rivals (or type rivals 1), unseen rivals as far on as you."),
        (ALL + "rivals 2\r6h 2\r", "unseen rivals as far on as you."),
        (ALL + "rivals 1\r6h 2\r", ""),
    ],
)
def test_what_is_assumed_takes_one_line(keys, said):
    lines = screen(Copier(keys).think().activity).splitlines()
    assert "".join(line.partition("Assumed:")[2].strip() for line in lines) == said


def test_it_says_when_the_round_is_already_over():
    assert "already over" in Copier(ALL + "0\r", PRESETS["family"]).words


@pytest.mark.parametrize("seed", range(6))
def test_any_table_is_copied_truly_and_its_position_gets_the_same_advice(seed):
    rules = replace(Random(seed).choice(list(PRESETS.values())), work_piles=4 + seed % 3)
    view = mid_round(seed, 3 + seed, rules, steps=60 * seed).view(0)
    mine = [f"{format_card(view.me.nerts_top)} {len(view.me.nerts)}"]
    mine += [*map(format_row, view.me.piles), format_row(view.me.waste[:1])]
    rivals = []
    for hand in view.rivals:
        rivals.append(f"{format_card(hand.nerts_top)} {len(hand.nerts)}")
        rivals += [format_row([p[-1] for p in hand.piles if p]), format_row(hand.waste[:1])]
    copier = Copier(f"rivals {len(view.rivals)}\r", rules)
    for line in (*mine, format_row(view.foundations), *rivals):
        copier.press(line + "\r")
        screen(copier.activity)
    read = parse_position(copier.think().position, rules=PRESETS["peanuts"]).view
    assert read == copier.scene.view and read.rules == rules and read.me.piles == view.me.piles
    assert sorted(read.foundations) == sorted(view.foundations)
    assert [hand.exposed for hand in read.hands] == [hand.exposed for hand in view.hands]
    assert copier.activity.advice == (advice := advise(read, 200, 7))
    assert hint_note(advice, read).text in copier.words
    copier.press("print\r")
    lines, page = copier.position.split("\n"), screen(copier.activity)
    unshown = sum(line not in page for line in lines)
    assert max(map(len, lines)) < WIDTH - 3
    assert not unshown or (len(lines) > 18 and f"and {unshown} more lines" in page)
