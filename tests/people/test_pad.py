"""The score pad: what is typed, what is asked, and what is kept."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from nerts_cli.activities.home.activity import Home
from nerts_cli.activities.score.activity import Pad
from nerts_cli.engine.cards import KINGS, count
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.playout import Playout
from nerts_cli.engine.rules import PRESETS
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.table import Table
from nerts_cli.people.entries import Entry, check_entry, scored
from nerts_cli.store.sheets import load_sheets
from nerts_cli.ui.stack import Stack
from tests.contexts import context_at, enter, screen
from tests.people.sheets import evening, pad, people, totals
from tests.store.commands import nerts


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_counts_score_as_they_do_in_a_game(rules):
    table, dice = Table(rules, 3), Dice(1)
    for _ in range(5):
        table.deal(dice)
        playout = Playout(table, [STYLES["steady"]] * 3, [1000] * 3)
        playout.start(dice.state)
        playout.run()
        for index, seat in enumerate(table.seats):
            home, left = seat.layout.home, seat.layout.nerts_left
            entry = Entry(13, 0, count(home), left, count(home & KINGS), table.out == index)
            check_entry("Mum", entry, rules)
            assert scored(entry, rules).points == table.score(index)


@pytest.mark.parametrize(
    "line",
    [
        "27 3, 14 0, -2",
        "27/3;14 0; −2,",
        "aunt  JO 14 0, me 27 3, ZOË -2",
        "you: 21 Zoë -2 Aunt Jo +14",
    ],
)
def test_a_round_in_order_or_by_name(line):
    assert totals(pad(["me", "Aunt Jo", "Zoë"], line)[-1]) == {"me": 21, "Aunt Jo": 14, "Zoë": -2}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1, 53 0, 1", "Mum: 53 cards up"),
        ("1, 45 8, 1", "Mum: 45 cards up and 8 left"),
        ("1, 1, 5 14", "Sam: 14 Nerts cards left is more than the 13"),
        ("1, 1, 5 -1", "Sam: a count"),
        ("1, 53, 1", "Mum: a round scores from -26 to 52"),
        ("1, 2", "nothing for Sam"),
        ("1 2 3", "comma"),
        ("1, 2, 3, 4", "4 entries"),
        ("1, , 3", "Mum has 0 numbers"),
        ("me 1, Mum 2", "nothing for Sam"),
        ("me 1, Mmu 2, Sam 3", "Did you mean 'Mum'?"),
        ("me 1, Mum 2, mum 3", "Mum has two entries"),
        ("me 1, 2, 3", "every player's name"),
        ("1.5, 2, 3", "'1.5' is not a whole number"),
        ("fix 2 Mum 1", "from 1 to 1"),
        ("drop Gran", "not playing"),
        ("add mum", "twice"),
        ("add Fix", "for a command"),
        ("cards Sam 21", "from 1 to 20"),
        ("fair", "more rounds"),
    ],
)
def test_what_cannot_be_is_refused_by_name_and_stays_to_be_mended(line, cause):
    activity = Pad(context_at(), ["me", "Mum", "Sam"])
    activity.submit("0, 0, 0")
    before = activity.sheet
    assert cause in enter(activity, line)
    assert (activity.typing, activity.sheet) == (line, before)


@pytest.mark.parametrize(
    "names", [["me"], ["me", "you"], ["me", "7"], ["me", "u"], ["Mum", "Mum/Dad"], [*"abcdefghi"]]
)
def test_a_company_that_cannot_be_is_refused(names):
    assert nerts("score", "--json", *names).code == 2


def test_the_games_own_rule_says_who_wins():
    states = pad("Mum Dad/Jo", "50, 50", "50, 50", "jo 1, mum 0", "fix 3 Mum 2", "u", "3, 4")
    assert [state["winner"] for state in states[2:]] == [None, "Dad/Jo", "Mum", "Dad/Jo", None]
    assert "one more round" in states[2]["message"]
    assert (states[-1]["rounds"], states[-1]["totals"]) == (1, [3, 4])  # the next game
    peanuts = pad("me Mum --rules peanuts", *["50, 0"] * 3)
    assert [state["winner"] for state in peanuts[2:]] == [None, "me"]


def test_family_only_asks_who_went_out():
    states = pad("me Mum --rules family", "1, 2", "mum", "nobody", "me went out", "fix 1 me")
    assert [state["ok"] for state in states] == [True, False, True, True, True, True]
    assert [state["winner"] for state in states[2:]] == ["Mum", None, "me", "me"]
    assert states[-1]["totals"] == [2, 0]


def test_a_bonus_asks_for_what_it_needs_and_no_more():
    lines = ("20 0, 14 0, 9 5", "Sam", "Mum", "5 0 0", "1 0 0", "20 0 1, 9 1 0, 3", "fix 2 Sam 9 2")
    states = pad("me Mum Sam --rules racing-demon", *lines, "none")
    assert "Who went out: me or Mum?" in states[1]["message"] and not states[2]["ok"]
    assert "Kings" in states[3]["message"] and not states[4]["ok"]
    assert [state["rounds"] for state in states[4:7]] == [0, 1, 2]
    assert (states[5]["totals"], states[-1]["totals"]) == ([25, 24, 4], [60, 32, 11])


def test_people_join_and_leave_and_their_rounds_can_still_be_corrected():
    lines = ("1, 2, 3", "drop sam", "add Gran", "10, 20, 40", "fix 1 Sam 5")
    state = pad("me Mum Sam", *lines)[-1]
    assert totals(state) == {"me": 11, "Mum": 22, "Sam": 5, "Gran": 40}
    assert state["playing"] == ["me", "Mum", "Gran"]


def test_bare_it_has_the_unfinished_game_or_the_last_company_or_asks():
    asked, seated, _ = pad("", "me, Aunt Jo", "50, 1")
    assert (asked["players"], seated["players"]) == ([], ["me", "Aunt Jo"])
    assert pad("", "50, 1")[-1]["winner"] == "me"
    assert totals(pad("")[0]) == {"me": 0, "Aunt Jo": 0}
    assert pad("--sheet s1", "fix 1 me 0")[-1]["totals"] == [50, 2]
    assert pad("--resume", "u")[-1]["totals"] == [0, 1]


def test_taking_back_the_first_round_of_a_game_returns_to_the_last():
    assert pad("me Mum --target 5", "5, 0", "1, 1", "u")[-1]["winner"] == "me"
    assert people()["Mum"]["rounds"] == 1


def test_any_round_can_be_deleted_and_brought_back():
    states = pad("me Mum", "1, 0", "2, 0", "4, 0", "delete 2", "u", "delete 1", "delete 3")
    assert [state["totals"][0] for state in states[3:]] == [7, 5, 7, 6, 6] and not states[-1]["ok"]
    assert pad("--resume")[0]["totals"] == [6, 0]


def test_a_change_before_the_first_round_is_kept_too():
    pad("me Mum", "add Jo", "cards Jo 9", "new me Kit", "u")
    for arguments in ("", "--resume"):
        assert "the 9 that were dealt" in pad(arguments, "1, 1, 1 10")[-1]["message"]


def test_a_name_like_a_known_one_is_remarked_on():
    evening(1)
    assert "If that is Mum" in pad("me Mumm")[0]["message"]
    assert pad("ME mum")[0]["players"] == ["me", "Mum"]


def test_fair_piles_are_offered_recorded_and_allowed_for():
    evening()
    offer, _, refused, *_ = pad("me Mum Sam", "fair", "0, 0 16, 0 13", *["3, 3, 3"] * 10)
    assert "me 13 Nerts cards, Mum 16, Sam 10" in offer["message"]
    assert "Sam: 13 Nerts cards left is more than the 10" in refused["message"]
    assert (people()["Mum"]["lead"], people()["Mum"]["handicap"]) == (-4.5, 3)


def test_two_copies_keep_one_sheet_and_hear_of_a_new_name():
    first = Pad(context_at(), ["me", "Mum"])
    first.submit("1, 2")
    pad("--resume", "10, 20")
    nerts("people", "rename", "Mum", "Ma")
    first.submit("5, 5")
    assert [sheet.totals() for sheet in load_sheets(first.store)] == [{"me": 16, "Ma": 27}]


def test_the_home_screen_opens_it_and_names_the_next_rival():
    evening()
    stack = Stack(Home(context_at()))
    assert "Mum: you did not finish ahead" in screen(stack.top)
    stack.submit("k")
    assert "unfinished" in screen(stack.top)


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_a_full_table_fits_the_screen(rules):
    names = ["me", "おばあちゃん" * 4, *(f"{letter * 20} Jr" for letter in "ABCDEF")]
    activity = Pad(context_at(), names, replace(rules, target=200))
    for line in ["cards me 9", *["me" if rules.first_out else "-5, 25, 3, 4, 5, 6, 7, 8"] * 8]:
        assert activity.submit(line)
    lines = screen(activity).splitlines()
    assert max(map(cell_len, lines)) <= 80 and any("FFFF" in line for line in lines)
    activity.submit("help")
    assert max(map(cell_len, screen(activity).splitlines())) <= 80


WORDS = ["me", "Mum", "Jo", "1", "0", "-3", "13", ",", ", ", "/", ":", "fix", "add", "drop", "u"]
LINES = ["1, 2", "9 0, 9 0", "u", "new", "fair", "cards", "show 1", "none", "Mum", "", "look"]
LINES += ["delete 1"]
ANY_LINE = st.sampled_from(LINES) | st.lists(st.sampled_from(WORDS)).map(" ".join) | st.text()


def test_whatever_is_typed_what_is_shown_is_what_is_stored():
    context = context_at()

    @given(st.sampled_from([*PRESETS.values()]), st.lists(ANY_LINE, max_size=10))
    def check(rules, lines):
        activity = Pad(context, ["me", "Mum"], rules)
        for line in lines:
            activity.submit(line)
            activity.frame()
        assert not activity.sheet.rounds or activity.sheet in load_sheets(context.store)
        assert not context.store.take_notices()

    check()
