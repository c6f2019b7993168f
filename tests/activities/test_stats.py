import json
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

import pytest

from nerts_cli.activities.stats.loading import load_stats
from nerts_cli.activities.stats.pages import detail, headline, overview
from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.coach.review.findings import Skill
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.rules import PRESETS, STANDARD
from nerts_cli.match.record import REAL
from nerts_cli.store.database import open_store
from nerts_cli.store.progress import save_day
from nerts_cli.store.seeing import save_sighting
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.page import draw_page
from nerts_cli.training.stats import DeckPace, RoundKind
from tests.reviews import LIVE, idle_out, keep, keep_a_habit, neglected
from tests.store.commands import nerts
from tests.store.histories import try_puzzle


def see(days_ago, time_ms, patterns=Pattern):
    then = datetime.now().astimezone() - timedelta(days_ago, 60)
    with open_store() as store:
        for pattern in patterns:
            for _ in range(15):
                save_sighting(store, then, Sighting(pattern, time_ms), "spot")


@pytest.fixture
def career(quick_reviews):
    """Gives the figures of a player with these paces and losses, a round of each."""
    keep(idle_out(neglected(pacing=LIVE)))
    nerts("review")
    with open_store() as store:
        stats = load_stats(store, datetime.now().astimezone(), STANDARD)
    (rounds,), (one,) = stats.rounds, stats.rounds[0].played

    def of(paces_ms, losses, themes=None):
        played = [
            one._replace(
                summary=replace(
                    one.summary, player_pace_ms=pace_ms, ended=one.summary.ended + timedelta(day)
                ),
                review=replace(one.review, skills={theme: Skill(9, 1, loss)}),
            )
            for day, (pace_ms, loss, theme) in enumerate(
                zip(paces_ms, losses, themes or [Theme.MERGE] * len(losses), strict=True)
            )
        ]
        return replace(stats, rounds=[replace(rounds, played=played)])

    return of


def test_the_headline_names_what_surely_changed(career):
    def said(paces_ms, losses):
        stats = career(paces_ms, losses)
        return headline(stats)

    slow, quick, costly, cheap = [5000, 5200] * 3, [4000, 4200] * 3, [6, 7] * 3, [1, 2] * 3
    assert said(slow + quick, costly + costly) == "You are getting better: at pace."
    assert said(slow + quick, costly + cheap).endswith("at pace and judgement.")
    assert said(slow + slow, cheap + costly).endswith("judgement slipped.")
    assert "holding level" in said(slow + slow, cheap + cheap)
    assert said(quick, cheap).endswith("play 4 more rounds.")


def test_luck_is_seldom_called_progress(career):
    random, claims = Random(1), 0
    for _ in range(200):
        paces_ms = [random.gauss(4000, 500) for _ in range(20)]
        stats = career(paces_ms, [random.expovariate(0.3) for _ in range(20)])
        claims += "You are getting better" in headline(stats)
    assert claims <= 10


def test_a_mended_habit_soon_gives_way_to_a_smaller_one(career):
    def worst(mended):
        themes = [Theme.MERGE] * 10 + [Theme.RACE] * mended
        stats = career([3000] * len(themes), [15] * 10 + [2] * mended, themes)
        return stats.losses.habits()[0]

    assert (worst(2), worst(3)) == (Theme.MERGE, Theme.RACE)


def test_a_full_page_fits_80_by_24_with_its_prompt_and_leads_with_the_verdict(career):
    see(8, 9000)
    see(0, 3000, [Pattern.MERGE])
    try_puzzle("c1", 0)
    lines = nerts("stats").out.splitlines()
    assert len(lines) <= 23 and max(map(len, lines)) <= 80 and "?" not in "".join(lines)
    assert lines[0].strip() == "You are getting better: at seeing."
    assert all(any(pattern.label in line for line in lines) for pattern in Pattern)
    plain = nerts("stats", "--plain").out.splitlines()
    assert "Seeing merge: 3.0 s, from 9.0 s, with a target of" in " ".join(plain)
    assert all(line.endswith(".") for line in plain)


@pytest.mark.slow(except_first=2)
@pytest.mark.parametrize("level", ["auto", "custom", "beginner"])
@pytest.mark.parametrize(
    ("rules", "kind"), [(STANDARD, RoundKind.LIVE), (PRESETS["family"], RoundKind.TURNS)]
)
def test_with_every_row_at_its_longest_it_still_fits(career, level, rules, kind):
    see(8, 9000)
    see(0, 3000, [Pattern.MERGE])
    try_puzzle("c1", 0)
    with open_store() as store:
        practised = load_stats(store, datetime.now().astimezone(), rules)
    (rounds,) = career([15_000, 15_200] * 25 + [11_000, 11_200] * 25, [16, 17] * 50).rounds
    company = ("Grandmother", "Christopher", "Christina") * (level == "custom")
    played = [
        each._replace(summary=replace(each.summary, level=level, company=company, table=REAL))
        for each in rounds.played
    ]
    rounds = replace(rounds, played=played, kind=kind)
    deck = DeckPace([15.0, 15.2] * 10 + [11.0, 11.2] * 10, 15.1, 11.1)
    stats = replace(practised, rounds=[rounds], deck=deck)
    short, long = ([e.plain for e in draw_page(p(stats), Look())[1:]] for p in (overview, detail))
    assert len(short) <= 23 and max(map(len, short + long)) <= 80
    assert "real cards" in "".join(short) and "Grandmother" not in "".join(short + long)


def test_json_has_its_keys_whether_or_not_there_is_a_history(quick_reviews):
    empty = json.loads(nerts("stats", "--json").out)
    assert (empty["work_on"], empty["streak"], empty["rung"]) == (None, 0, 1)
    assert list(empty["seeing"]) == list(Pattern) and empty["seeing"]["race"]["seconds"] is None
    keep_a_habit(pacing=LIVE)
    see(0, 3000, [Pattern.RACE])
    with open_store() as store:
        save_day(store, datetime.now().astimezone())
    full = json.loads(nerts("stats", "--json").out)
    assert (full["work_on"], full["streak"], full["seeing"]["race"]["seconds"]) == ("merge", 1, 3)
    assert nerts("stats", "--json", "--detail").code == 2


def test_under_family_the_workout_and_the_home_screen_speak_of_no_points(quick_reviews):
    nerts("config", "rules", "family")
    for seed in range(3):
        keep(idle_out(neglected(pacing=LIVE, seed=seed, rules=PRESETS["family"])))
    whys = {step["kind"]: step["why"] for step in json.loads(nerts("train", "--json").out)["steps"]}
    assert "% of a win" in whys["mistakes"]
    home = nerts().words
    assert "merge is costing you" in home
    assert "point" not in " ".join([*whys.values(), home, nerts("history").out])
