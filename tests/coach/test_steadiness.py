"""A hint does not reverse while the table stands still, and is carried through."""

import re
from dataclasses import replace

import pytest

from nerts_cli.coach.advice import advise, deliberate
from nerts_cli.coach.choosing import Chooser, contenders
from nerts_cli.coach.facts import Flaw
from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.steps import view_after
from nerts_cli.coach.weighing import finish, point
from nerts_cli.engine.moves import TURN, moved_card
from nerts_cli.engine.rules import PRESETS
from nerts_cli.match.dealing import seated
from nerts_cli.notation.commands import format_plan
from nerts_cli.notation.positions import format_position, parse_position
from tests.tables import cards, mid_round, table_of, view_of

pytestmark = pytest.mark.many_playouts

# So small a budget is very noisy: whatever could tip a hint will.
PLAYOUTS = 300
# Whether to send up 5♥ is a close call, and hangs on how many cards the rival has left.
FEEDING = (
    "foundations: 4H; nerts: QC +6; piles: KS / 7D 6C 5H / JC / 9C; rivals: 2;"
    "[rival]; nerts: 6H +{}"
)


def tables(count):
    for seed in range(count):
        rules = list(PRESETS.values())[seed % 4]
        yield mid_round(seed, 2 + seed % 5, rules, steps=10 + seed % 130, style="casual")


def seen(table, pace_ms=3000):
    view = table.view(0, recall=True)
    view = seated(view, view, [pace_ms] + [3000] * len(view.rivals), people=[0])
    return replace(view, hands=(replace(view.me, idle=0), *view.rivals))


def hint(view, playouts=PLAYOUTS):
    return finish(Chooser(playouts, recall=False).choose(view)).plan


def test_neither_the_pace_nor_writing_it_down_changes_a_hint():
    for table in tables(150):
        given = hint(seen(table))
        assert hint(seen(table, 2400)) == hint(seen(table, 4100)) == given
        assert hint(parse_position(format_position(seen(table))).view) == given


def test_what_is_held_back_is_held_through_the_stock_and_the_next_pass_is_the_same():
    holds = 0
    for seed in range(10):
        table = table_of(FEEDING.format(1 + seed), seed=seed)
        table.seats[0].is_person = True
        while table.view(0).me.stock:
            table.play(0, TURN)
        packets = -(-len(table.view(0).me.waste) // 3)
        given = []
        for _ in range(2 * packets):
            table.play(0, TURN)
            given.append((hint(seen(table)), table.view(0).me.waste_top))
        assert given[:packets] == given[packets:]
        held = sum({plan.left_alone for plan, _ in given if plan.moves == (TURN,)})
        holds += bool(held)
        assert not any(moved_card(p.moves[0]) & held and not p.cards & w for p, w in given)
    assert 0 < holds < 10


def test_the_next_hint_goes_on_with_the_plan():
    followed = 0
    for table in tables(500):
        view = seen(table)
        moves = hint(view).moves
        for made in range(1, len(moves)):
            if plan_of(view, moves[:made]).plays_nerts:
                break  # a new Nerts card shows
            later = view_after(table.view(0), moves[:made])
            assert hint(later).moves[0] == moves[made]
            followed += 1
    assert followed > 50


def test_a_card_that_is_to_be_kept_back_is_not_the_next_hint():
    view = view_of(
        "foundations: 4H; nerts: 7C +6; waste: TH +4; piles: JS / 7D 6C 5H / 2D / 2C; rivals: 2;"
        "[rival]; nerts: 6H +4"
    )
    warnings = 0
    for seed in range(30):
        choice = finish(Chooser(2000, seed).choose(view))
        if choice.plan.steps and isinstance(fact := choice.reason[0], Flaw):
            later = view_after(view, choice.plan.moves)
            assert not finish(Chooser(2000, seed).choose(later)).plan.cards & fact.by
            warnings += 1
    assert warnings


def test_the_hint_is_a_contender_and_pricing_a_move_never_sways_it():
    for table in tables(150):
        view = seen(table)
        given = hint(view)
        assert given.moves[0] in [plan.moves[0] for plan in contenders(view)]
        assert finish(deliberate(view, PLAYOUTS, also=[TURN], recall=False)).best.plan == given


def test_a_rivals_waste_card_in_another_suit_cannot_tip_a_close_call():
    for left in range(1, 12):
        tops = ("9S", "AS", "2C", "AD")
        plans = {hint(view_of(f"{FEEDING.format(left)}; waste: {top} +2")) for top in tops}
        assert len(plans) == 1


def test_no_hint_builds_a_card_only_to_send_it_up():
    view = view_of(
        "foundations: 9S AC 2C 2H 4H 2D 3D; nerts: 8H +10; waste: 3H +5;"
        "piles: 2S / 7D 6S 5H 4C / 6D / JH; rivals: 3"
    )
    for seed in range(60):
        moves = finish(Chooser(PLAYOUTS, seed, recall=False).choose(view)).plan.moves
        assert len(moves) < 2 or moved_card(moves[0]) != moved_card(moves[1])


# 4♦ frees both 5♣ and 5♦, and only 5♦ is in a race.
TWO_FIVES = (
    "foundations: 4C 2C 3H AH 3D; nerts: 7S +9; waste: QD +13;"
    "piles: 7D 6C 5D / KD QC JH TC 9D / 6D 5C 4D / JD TS 9H;"
    "[rival]; nerts: 5D +9; waste: QD +12; piles: JC / 6H 5C 4D 3S / KH QS JD / 9C 8H"
)
RENAMINGS = [str.maketrans("SCHD", suits) for suits in ("SCHD", "CSDH", "HDSC", "DHCS")]


def renamed(text, renaming):
    return re.sub(r"\b[2-9TJQKA][SCHD]\b", lambda card: card[0].translate(renaming), text)


@pytest.mark.parametrize("renaming", RENAMINGS)
def test_a_plan_runs_its_race_first_whatever_the_suits_are_called(renaming):
    plan = hint(view_of(renamed(TWO_FIVES, renaming)), 5000)
    assert [step.card for step in plan.steps[:2]] == [*cards(renamed("4D 5D", renaming))]


@pytest.mark.slow
def test_renaming_the_suits_changes_no_clear_advice():
    clear = 0
    for number, table in enumerate(tables(400)):
        text = format_position(seen(table))
        views = [parse_position(renamed(text, RENAMINGS[n])).view for n in (0, 1 + number % 3)]
        advice = advise(views[0], 2000, recall=False)
        lead = point(advice.view.rules)
        if advice.options[1:] and all(each.gap.is_clear(lead, 3) for each in advice.options[1:]):
            plans = (advice.best.plan, hint(views[1], 2000))
            first, second = map(format_plan, (plan.moves[:1] for plan in plans), views)
            assert first == second, text
            clear += 1
    assert clear > 15
