"""What sheets say of people, and how that follows the player's form."""

from dataclasses import replace
from datetime import timedelta
from statistics import fmean, pstdev

import pytest

from nerts_cli.activities.people.known import People
from nerts_cli.activities.people.page import people_page
from nerts_cli.activities.people.words import about
from nerts_cli.engine.rules import STANDARD
from nerts_cli.match.seating import Seating
from nerts_cli.people.entries import Entry
from nerts_cli.people.form import Form, RoundEvidence, SeatSetup
from nerts_cli.people.sheet import Sheet
from nerts_cli.people.strength import strength_of
from nerts_cli.ui.frame import read_page
from tests.benchmarks.people import EVENING, FAMILY, margins, sheet_of, true_form


def sheet(rounds, day=0, rules=STANDARD, **points):
    when = EVENING + timedelta(day)
    found = Sheet(when, rules, (*points,), dict.fromkeys(points, 13))
    entries = {n: p if isinstance(p, Entry) else Entry(13, p) for n, p in points.items()}
    for _ in range(rounds):
        found = found.with_round(entries, when)
    return found


def form(*stretches, luck=0.47):
    """Each is a first day, and the pace of 20 rounds from then."""
    return Form(
        [
            RoundEvidence(
                EVENING + timedelta(day, minutes=n), pace_ms, strength_of("steady", pace_ms), luck
            )
            for day, pace_ms in stretches
            for n in range(20)
        ]
    )


def said(people):
    return " ".join(read_page(people_page(people)))


LOSING = sheet(14, me=2, Mum=11, Dad=2, Sam=-4)


@pytest.mark.many_playouts
@pytest.mark.parametrize(("rules", "within"), [(STANDARD, 3.5), (FAMILY, 0.12)])
def test_stand_ins_and_fair_piles_fit_a_simulated_table(rules, within):
    kinds = {"me": ("casual", 3000), "Mum": ("choosy", 2000), "Dad": ("careless", 3300)}
    seats = [Seating(name, *kind) for name, kind in (kinds | {"Sam": ("guide", 3500)}).items()]
    people = People([sheet_of(seats, rules, 50, seed=1)], true_form(seats[0]))
    true = margins(seats, rules, 2, 600)
    assert margins([seats[0], *people.company()], rules, 3, 600) == pytest.approx(true, abs=within)
    spreads = []
    for seed in range(1, 9):  # the luck of one sheet can move a pile by a card
        known = People([sheet_of(seats, rules, 50, seed)], true_form(seats[0]))
        piles = known.fair_piles([seat.name for seat in seats], rules)
        fair = [replace(seat, handicap=piles[seat.name] - 13) for seat in seats]
        spreads.append(pstdev(margins(fair, rules, 4, 600)))
    assert fmean(spreads) < pstdev(true) / 2


def test_it_says_the_record_the_chance_and_what_it_would_take():
    words = said(People([LOSING], Form()))
    assert (
        "Over 14 rounds you were 9 points a round behind Mum. "
        "Today you would finish ahead about 1 game in 16. "
        "For an even game Mum takes 17 Nerts cards to your 13."
    ) in words
    assert "Next to catch: Mum." in words


@pytest.mark.parametrize(("rules", "enough"), [(STANDARD, 3), (FAMILY, 10)])
def test_nothing_is_said_from_too_few_rounds(rules, enough):
    few, more = (People([sheet(n, 0, rules, me=0, Mum=1)], Form()) for n in (enough - 1, enough))
    assert not few.find("mum").versus and not few.fair_piles(["me", "Mum"], rules)
    assert "too few" in said(few) and "too few" not in said(more)


def test_a_stand_in_stays_as_the_player_improves_until_a_sheet_says_otherwise():
    before = People([LOSING], form((-1, 4000))).find("Mum")
    trained = form((-1, 4000), (5, 2000))
    after = People([LOSING], trained).find("Mum")
    assert after.stand_in == before.stand_in and 2500 < before.stand_in.pace_ms < 2800
    assert before.versus.chance < 0.2 and after.versus.chance > 0.7
    again = sheet(14, 9, me=2, Mum=11, Dad=2, Sam=-4)
    assert People([LOSING, again], trained).find("Mum").versus.chance < 0.4


def test_a_sheet_from_before_any_round_is_tied_to_the_first_few():
    first, later = (People([LOSING], form(*each)) for each in ([(1, 4000)], [(1, 4000), (5, 900)]))
    assert first.company() == later.company() == People([LOSING], form((-1, 4000))).company()


def test_rounds_without_the_player_still_compare_the_others():
    people = People([LOSING, sheet(20, 1, Mum=0, Gran=9, Jo=0, Kit=0)], Form())
    gran = people.find("Gran")
    assert (gran.rounds, gran.versus) == (0, None)
    assert gran.stand_in.pace_ms < people.find("Mum").stand_in.pace_ms
    assert [each.name for each in people.company()] == ["Mum", "Dad", "Sam"]


def test_fair_piles_keep_within_a_piles_limits_and_leave_a_stranger_alone():
    people = People([sheet(40, me=0, Mum=45, Sam=-20)], Form())
    piles = people.fair_piles(["me", "Mum", "Sam", "Jo"], STANDARD)
    assert (piles["Mum"], piles["Sam"], piles["Jo"]) == (20, 1, 13)
    assert "Mum takes 20 Nerts cards to your 1" in said(people)


def test_a_pace_and_style_that_were_seen_decide_the_stand_in():
    seen = sheet(1, 1, me=0, Mum=Entry(13, 0, pace_ms=1234, style="casual"))
    stand_in = People([LOSING, seen], Form()).find("Mum").stand_in
    assert (stand_in.style, stand_in.pace_ms) == ("casual", 1230)


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0, "under 1 in 20"), (0.125, "about 1 in 8"), (0.41, "about 2 in 5"), (1, "over 19 in 20")],
)
def test_a_chance_in_words(chance, words):
    assert about(chance) == words


def test_a_gain_at_a_table_of_two_is_believed_less_since_luck_could_give_it():
    def chance(players):
        luck = RoundEvidence.of(EVENING, 0, 0, [SeatSetup("steady", 4000, 13)] * players).luck
        gained = form((-1, 4000), (9, 3000), luck=luck)
        return People([sheet(20, me=0, Dad=5, Jo=0, Sam=0)], gained).find("Dad").versus.chance

    unchanged = People([sheet(20, me=0, Dad=5, Jo=0, Sam=0)], Form()).find("Dad").versus.chance
    assert unchanged < chance(2) < chance(4) - 0.05
