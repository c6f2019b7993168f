"""Real evenings choose the rival, and all that is said of them agrees."""

import json
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.activities.home.activity import Home
from nerts_cli.activities.people.known import People
from nerts_cli.activities.people.page import people_page
from nerts_cli.activities.score.activity import Pad
from nerts_cli.people.entries import Entry
from nerts_cli.people.evenings import Evenings
from nerts_cli.people.form import Form
from nerts_cli.people.sheet import SheetKind
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.page import draw_page
from nerts_cli.ui.stack import Stack
from tests.benchmarks.people import FAMILY
from tests.contexts import Clock, context_at, farewell, screen
from tests.people.sheets import add, evening, pad, people
from tests.people.test_fit import said, sheet
from tests.players import Player
from tests.store.commands import nerts


def rivals(dads, **others):
    """After each evening, on which the player had those leads over Dad."""
    sheets = [sheet(4, 7 * week, me=0, Dad=-lead, **others) for week, lead in enumerate(dads)]
    return [Evenings(sheets[: week + 1]).rival for week in range(len(dads))]


def test_a_rival_stays_until_the_player_is_ahead_on_three_evenings_of_four():
    assert rivals([-4, 20, -1, 2, 3, -2], Mum=12) == ["dad"] * 4 + ["mum"] * 2


def test_one_who_was_caught_comes_back_only_by_four_evenings_running():
    assert rivals([-9, 1, 1, 1, -3, -3, -3, -3]) == ["dad"] * 3 + [None] * 4 + ["dad"]


def test_one_who_is_out_of_reach_or_gone_gives_way_to_a_nearer():
    mum = [sheet(4, day, me=0, Mum=9, Dad=3 if day else -1) for day in range(4)]
    assert [Evenings(mum[:days]).rival for days in (3, 4)] == ["mum", "dad"]
    gran = [sheet(4, 0, me=0, Gran=2, Mum=9), *(sheet(4, day, me=0, Mum=9) for day in range(1, 5))]
    assert [Evenings(gran[:days]).rival for days in (4, 5)] == ["gran", "mum"]


def test_between_equal_players_the_rival_seldom_changes():
    random = Random(1)
    found = rivals([round(random.gauss(0, 4)) for _ in range(81)], Mum=12)
    assert sum(one != other for one, other in pairwise(found)) <= 8


def test_a_lead_that_only_a_handicap_gave_catches_nobody_and_the_figures_agree():
    games = [sheet(5, day, me=Entry(10, 9), Gran=Entry(16, 0)) for day in range(4)]
    page = said(found := People(games, Form()))
    assert found.next_to_catch().name == "Gran" and found.find("Gran").versus.lead == 9
    assert "3 points a round behind Gran, allowing for the piles" in page
    assert "Gran takes 14 Nerts cards to your 13" in page


@given(st.lists(st.tuples(st.integers(-9, 9), st.integers(1, 6), st.booleans()), min_size=1))
def test_the_lead_the_chance_the_handicap_and_the_heading_never_disagree(games):
    sheets = [
        sheet(rounds, day, FAMILY, me=int(lead > 0), Jo=int(lead < 0))
        if first_out
        else sheet(rounds, day, me=lead, Jo=0)
        for day, (lead, rounds, first_out) in enumerate(games)
    ]
    found = People(sheets, Form())
    if versus := found.find("Jo").versus:
        lead = versus.tally.level_lead
        assert lead * versus.cards <= 0 <= lead * (versus.chance - 0.5)
        assert lead >= 0 or "Nobody is ahead" not in said(found)


def test_wins_are_told_of_the_rounds_that_had_them():
    wins = [sheet(13, 0, FAMILY, me=0, Mum=1), sheet(10, 1, me=5, Mum=0)]
    assert "Over 13 rounds you won 0 rounds and Mum won 13" in said(People(wins, Form()))


def test_an_evening_goes_on_past_midnight_and_has_all_of_its_games():
    late = sheet(2, 0, me=4, Dad=0)
    later = sheet(2, 0, me=0, Dad=2)
    rounds = tuple(replace(r, played=r.played + timedelta(hours=2.5)) for r in later.rounds)
    last = tuple(replace(r, played=r.played + timedelta(hours=5)) for r in later.rounds)
    sheets = [late, replace(later, rounds=rounds), replace(later, rounds=last)]
    (only,) = Evenings(sheets).against["dad"]
    assert (only.rounds, only.tally.level_lead) == (6, 0)


@pytest.mark.parametrize("look", [Look(), Look(ascii=True)])
def test_the_chart_stands_or_hangs_for_each_evening_and_names_no_virtual_rival(look):
    leads = enumerate([-9, -4, -1, 0, 1, 4, 9])
    sheets = [sheet(2, day, me=n, Dad=0, Jo=0, **{"someone 4": 0}) for day, n in leads]
    hosted = [replace(each, kind=SheetKind.HOSTED) for each in sheets]
    lines = [each.plain for each in draw_page(people_page(People(hosted, Form())), look)]
    at = next(at for at, line in enumerate(lines) if line.strip().startswith("Dad"))
    chart = (
        ("      . _ o #", "# \" '        ") if look.ascii else ("      · ▁ ▄ █", "█ ▀ ▔        ")
    )
    assert lines[at].index(chart[0]) == lines[at + 1].index(chart[1])
    assert "someone" not in "".join(lines)


def test_json_has_the_rival_and_each_evening_and_typing_changes_none_of_it():
    add("Date,me,Dad\n2020-05-01,1,9\n,3,5\n2020-05-08,8,2\n")
    before = json.loads(nerts("people", "--json").out)
    assert before["next"] == "Dad" and before["people"][0]["evenings"] == [
        {"date": "2020-05-01", "rounds": 2, "lead": -5},
        {"date": "2020-05-08", "rounds": 1, "lead": 6},
    ]
    for pace in (9, 9, 9, 9, 9, 1, 1, 1):
        Player(screen=False, my_pace=pace).finish_round()
    after = json.loads(nerts("people", "--json").out)
    assert after["people"][0].pop("pace") != before["people"][0].pop("pace") and after == before


def test_the_pad_opens_with_one_thing_and_ends_with_the_rival_a_first_and_a_catch():
    clock, ends = Clock(), []
    for mine, dads in ((10, 20), (20, 18), (20, 15), (20, 19)):
        activity = Pad(context_at(clock), ["me", "Mum", "Dad"])
        assert "One thing for tonight" in screen(activity)
        assert ("ahead of Dad" in " ".join(screen(activity).split())) == bool(ends)
        for _ in range(3):
            activity.submit(f"{mine}, 40, {dads}")
        assert "Mum wins the game!" in screen(activity)
        ends.append(farewell(activity))
        clock.now += timedelta(7)
    assert "You finished 30 points behind Dad." in ends[0]
    assert "You finished 6 points ahead of Dad, for the first time!" in ends[1]
    assert "You finished 15 points ahead of Dad!" in ends[2]
    assert "End the evening ahead, and you have caught Dad!" in ends[3]
    assert [line.split()[-1] for line in nerts("history").out.splitlines()[1:3]] == ["lost", "2nd"]


@pytest.mark.parametrize(
    ("cards", "line", "said", "ahead"),
    [
        (
            5,
            "50, 45",
            "10 points ahead of Dad. Allowing for the piles, that does not count",
            "none",
        ),
        (20, "45, 50", "10 points behind Dad. Allowing for the piles, that counts", "1"),
    ],
)
def test_the_pad_and_the_people_agree_on_an_evening_with_unequal_piles(cards, line, said, ahead):
    add("Date,me,Dad\n" + "2020-05-01,1,9\n" * 4)
    assert said in pad("me Dad", f"cards me {cards}", line, line)[-1]["message"]
    assert f"ahead on {ahead} of your last 2" in nerts("people").words


def test_a_family_evening_ends_with_who_leads_it():
    last = pad("me Mum Dad --rules family", *["Mum"] * 7, "me", "Dad", "Dad")[-1]
    assert "Dad went out. Mum leads, with 7 wins." in last["message"]
    assert "You are behind Dad, with 1 win to 2." in last["message"] and last["winner"] == "Dad"


def test_fair_says_that_a_latecomer_has_only_the_usual_pile():
    evening()
    said = pad("me Mum Sam Jo", "fair")[-1]["message"]
    assert "Jo 13. Too few rounds show how Jo would do" in said and "Jo" not in people()


@pytest.mark.parametrize("size", [4, 6, 7])
def test_from_the_home_screen_nobody_is_cut_off_without_a_word(size):
    names = [f"Cousin {letter}" for letter in "ABCDEFG"[:size]]
    pad(["me", *names], "cards me 9", *[", ".join(["2", *["9"] * size])] * 3)
    stack = Stack(Home(context_at()))
    stack.submit("f")
    shown = screen(stack)
    assert all(name in shown for name in names[:6]) and "follow your practice" in shown
    assert ("lists all 7" in shown) == (size == 7)
