"""The strategy guide, the `guide` style and the hint agree."""

import json
import re
from importlib.resources import files

import pytest

from nerts_cli.coach import facts
from nerts_cli.coach.advice import advise
from nerts_cli.coach.plans import habit_move
from nerts_cli.coach.steps import view_after
from nerts_cli.engine.rules import PRESETS, STANDARD
from nerts_cli.notation.positions import parse_position
from nerts_cli.training.lessons.card import card_for
from tests.store.commands import nerts
from tests.tables import moves_of, view_of

GUIDE = files("nerts_cli.docs").joinpath("strategy.md").read_text(encoding="utf-8")
RULES = re.findall(
    r"^## (The test|\d+\. .*?|With your .*?|Under .*?)\n.*?```\n(.*?)```",
    GUIDE,
    re.MULTILINE | re.DOTALL,
)
EXCEPTIONS = re.findall(r"^### (.*?)\n.*?```\n(.*?)```", GUIDE, re.MULTILINE | re.DOTALL)
each_rule = pytest.mark.parametrize(("title", "example"), RULES, ids=[title for title, _ in RULES])


def taught(example):
    return re.search(r"# play (.*)", example)[1]


def words_of(card):
    steps = (f"{number}. {step}" for number, step in enumerate(card.steps, 1))
    return " ".join([card.test, card.lead, *steps, card.end]).split()


def test_the_guide_opens_with_the_card_and_has_an_example_of_each_rule_in_round_figures():
    opening = GUIDE.split("## The card")[1].replace("**", "").split()
    card = words_of(card_for(STANDARD))
    assert opening[: len(card)] == card
    shown = nerts("learn", "strategy").words
    assert len(RULES) == 11
    assert all(title in shown for title, _ in RULES)
    assert not re.search(r"±|\d\.\d|playout", GUIDE)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_card_fits_one_screen_and_follows_the_rules_in_force(preset):
    assert len(words_of(card_for(PRESETS[preset]))) <= 150
    nerts("config", "rules", preset)
    shown = nerts("learn", "card")
    assert len(shown.out.splitlines()) < 24 and max(map(len, shown.out.splitlines())) <= 80
    assert ("Send up anything else" in shown.words) == (preset != "family")
    assert ("Split a pile" in shown.words) == (PRESETS[preset].stacks == "any")
    assert ("call" in shown.words) == (preset in ("standard", "peanuts"))


@pytest.mark.many_playouts
@each_rule
def test_each_move_of_an_example_is_the_guides_and_the_hints(title, example):
    start = parse_position(example, unseen_rivals=3).view
    moves = moves_of(taught(example), start)
    for number, move in enumerate(moves):
        view = view_after(start, moves[:number])
        assert habit_move(view, "guide") == advise(view).best.plan.moves[0] == move


@pytest.mark.many_playouts
@each_rule
def test_an_example_can_be_pasted_into_the_hint(title, example, tmp_path):
    (tmp_path / "example.txt").write_text(example, encoding="utf-8")
    first = taught(example).split(",")[0]
    plan = json.loads(nerts("hint", tmp_path / "example.txt", "--json").out)["plan"]
    view = parse_position(example).view
    assert moves_of(plan[0], view) == moves_of(first, view)


@pytest.mark.many_playouts
def test_the_hint_leaves_the_guide_in_the_example_of_each_fine_point_and_for_that_reason():
    reasons = []
    for _, example in EXCEPTIONS:
        view = parse_position(example, unseen_rivals=3).view
        advice = advise(view)
        assert [*advice.best.plan.moves] == moves_of(taught(example), view)
        assert advice.best.plan.moves[0] != habit_move(view, "guide")
        reasons += map(type, advice.reason)
    assert reasons == [facts.HelpsRival, facts.TakesLink]


RIVAL = "; [rival]; nerts: 6H +4"
FIVE = "foundations: 5H"


@pytest.mark.parametrize(
    ("position", "typed"),
    [
        # 1: with two places there is no race.
        ("foundations: 5H 5H; nerts: 9C +8; waste: 6H +5; piles: KS / TD / 9S / 2C" + RIVAL, "n2"),
        # 2: up, even by following; then a pile; then a space.
        ("foundations: 8C; nerts: 9C +8; piles: KS / TD / - / 2C", "n"),
        ("foundations: 7C; nerts: 9C +8; waste: 8C +5; piles: KS / TD / - / 2C", "w"),
        ("nerts: 9C +8; piles: KS / TD / - / 2C", "n2"),
        # 3: playing out comes before merging.
        ("foundations: 7S; nerts: QC +8; piles: KS / 8S / 7H / 2C", "2"),
        # 5: nothing is held back. Under `family`, a waste card needs a use, or a race.
        ("foundations: 4H; nerts: QC +4; piles: KS / 6C 5H / JC / 9C" + RIVAL, "2"),
        ("rules: family; nerts: QC +4; waste: AS +5; piles: KS / 4S / JC / 9C" + RIVAL, "w"),
        ("rules: family; nerts: QC +4; waste: AS +5; piles: KS / 5S / JC / 9C" + RIVAL, "turn"),
        (
            f"rules: family; {FIVE}; nerts: QC +4; waste: 6H +5; piles: KS / 4S / JC / 9C{RIVAL}",
            "w",
        ),
        # 6: not where only whole piles move.
        (
            "rules: peanuts; foundations: 8C; nerts: KD +6; piles: 9C 8H / 5D / JC TD 9S / KS",
            "turn",
        ),
        # 8: a black 10 leads to no black 7, but a pass with no play ends the choosiness.
        ("nerts: 7S +7; waste: TS +11; piles: 9C / KD QC JH / 4D / KS", "turn"),
        ("idle: 14; nerts: 7S +7; waste: TS +11; piles: 9C / KD QC JH / 4D / KS", "w2"),
        # 8: not on a lone card that is three from going up, whatever shows.
        ("foundations: 5S; nerts: 6H +8; waste: 8H +5; piles: KS / 9S / JC / 2C", "turn"),
        ("foundations: 4S; nerts: 6H +8; waste: 8H +5; piles: KS / 9S / JC / 2C", "w2"),
        # The test is one for a merge, a bridge and the Nerts card.
        (f"{FIVE}; nerts: QC +8; piles: KS / 7H / 6S / 2C{RIVAL}", "turn"),
        (f"{FIVE}; nerts: 5D +8; waste: 6S +5; piles: KS / 7H / JC / 2C{RIVAL}", "turn"),
        (f"{FIVE}; nerts: 6S +8; piles: KS / 7H / JC / 2C{RIVAL}", "turn"),
        ("foundations: 8S; nerts: 8D +7; piles: QH / 9S / 5C / JD", "2"),
        # It spares no longer pile, no card with one unseen before it, and none from a last card.
        (f"{FIVE}; nerts: QC +8; piles: KS / 8S 7H / 6S / 2C{RIVAL}", "32"),
        (f"{FIVE}; nerts: QC +8; piles: KS / 8H / 7S / 2C{RIVAL}", "32"),
        (f"{FIVE}; nerts: QC +8; piles: KS / 8H / 7S / 2C{RIVAL}; waste: 7H +2", "turn"),
        (f"{FIVE}; nerts: QC; piles: KS / 7H / 6S / 2C{RIVAL}", "32"),
        # A point in hand comes before the call.
        ("foundations: 8D; nerts: -; waste: 9D +5; piles: KS / 8S / 5C / 2C" + RIVAL, "w"),
    ],
)
def test_the_style_keeps_to_the_small_print(position, typed):
    view = view_of(position)
    assert [habit_move(view, "guide")] == moves_of(typed, view)
