"""What the coach advises, on positions drawn as text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.coach.advice import advise, deliberate
from nerts_cli.coach.cases import situation_for_hint
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import finish
from nerts_cli.coach.words.hints import alternative, explain
from nerts_cli.engine.moves import CALL, STUCK, TURN, WAIT, moved_card
from nerts_cli.engine.rules import PRESETS
from nerts_cli.engine.worlds import Worlds
from nerts_cli.notation.commands import format_plan
from tests.tables import cards, dealt, mid_round, moves_of, rule_sets, view_of

KEEP_BACK = (
    "Turn. Keep 5♥ back, though that costs a point: sending it up would open a place for Ada's "
    "last Nerts card 6♥."
)
MERGE = "nerts: QC +8; waste: 2D +5; piles: KS QH / 8S / 7H / 4C"


def best(text, playouts=5000, **options):
    view = view_of(text, unseen_rivals=3, **options)
    advice = advise(view, playouts)
    return format_plan(advice.best.plan.moves, view), advice


def plans(text):
    view = view_of(text, unseen_rivals=3)
    return [format_plan(option.plan.moves, view) for option in advise(view, 10).options]


def test_merges_to_give_the_nerts_card_a_space():
    plan, advice = best(MERGE)
    assert plan == ["32", "n3"]
    assert advice.best.theme == Theme.MERGE
    assert explain(advice) == "Move 7♥ onto 8♠, and your Q♣ gets the space."


def test_a_space_is_measured_against_leaving_it_alone_for_a_while():
    _, advice = best(MERGE)
    turning = advice.option_for(TURN)
    assert turning.plan.left_alone == cards("7H")[0]
    assert turning.gap.is_clear(0.5)


@pytest.mark.parametrize(
    ("position", "plan"),
    [
        ("nerts: 9C +8; piles: KS / 8H / - / 4C", ["n3", "23"]),
        ("nerts: QC +8; waste: 8H +3; piles: KS / 9S / 7C / 4C", ["w2", "32", "n3"]),
        ("nerts: 7C +8; waste: 8H +3; piles: KS / 9S / JC / 4C", ["w2", "n2"]),
        ("foundations: 7S; nerts: QC +8; piles: KS / 8S 7H / 9D 8C / 4C", ["23", "2", "n2"]),
        ("foundations: 4H; nerts: QC +8; piles: KS / 7S 6H / 6C 5H / 4S", ["3", "2"]),
    ],
    ids=["win the space back", "bridge to a merge", "bridge", "split", "two in sequence"],
)
def test_whole_plans_are_weighed(position, plan):
    assert plan in plans(position)


@pytest.mark.parametrize(
    ("position", "plan"),
    [
        ("nerts: 9C; piles: KS / 8H / - / 4C", ["n3"]),
        ("nerts: AC; piles: KS / 2C / 9H / 4C", ["n"]),
        ("nerts: 2C; waste: AC +2; piles: KS / 3C / 9H / 5C", ["w", "n"]),
    ],
)
def test_a_plan_stops_at_the_move_that_ends_the_round(position, plan):
    assert plan in plans(f"call: auto; {position}")


def test_holds_back_the_card_that_a_rival_needs_to_go_out():
    plan, advice = best(
        "foundations: 4H; nerts: QC +2; waste: 9S +5; piles: KS / 7D 6C 5H / JC / 9C;"
        "[rival Ada]; nerts: 6H; piles: KC / KS / KH / KD"
    )
    assert plan == ["turn"]
    assert advice.best.theme == Theme.HOLD_BACK
    assert explain(advice) == KEEP_BACK


def test_says_why_not_when_emptying_is_wrong():
    plan, advice = best(
        "foundations: 4H; nerts: KC +4; waste: 9S +5; piles: KS / 5H / JC / 9C;"
        "[rival Ada]; nerts: 6H; piles: QC / QS / QH / QD"
    )
    assert plan == ["turn"]
    assert advice.best.theme == Theme.KEEP_PILES
    assert explain(advice) == KEEP_BACK.replace("a point", "a point and a space")


def test_calls_with_rivals_but_plays_on_alone():
    position = "nerts: -; waste: 9D +5; stock: +9; piles: KS / 8C / 5S / JC"
    assert best(position)[0] == ["nerts"]
    assert advise(view_of(position), 200).best.plan.moves == (TURN,)


def test_with_nothing_to_do_it_turns_and_at_last_says_stuck():
    position = "nerts: QC +8; waste: 9D +5; piles: KS / 8C / 5S / JC"
    plan, advice = best(position)
    assert (plan, advice.playouts) == (["turn"], 0)
    assert explain(advice) == "Turn. Watch for a red Queen to put on K♠: then J♣ can merge."
    assert best(position + "; idle: 40")[0] == ["stuck"]


def test_first_out_is_valued_as_a_chance():
    _, advice = best(MERGE, rules=PRESETS["family"])
    assert advice.unit == "chance"
    assert all(0 <= option.loss <= 1 for option in advice.options)


def test_the_paces_at_the_table_count():
    # Against a rival who hardly moves, ten idle turns cost next to nothing.
    losses = [
        best(f"pace: 3; {MERGE}; [rival]; nerts: 5S +8; pace: {pace}")[1].option_for(TURN).loss
        for pace in (3, 600)
    ]
    assert losses[0] > losses[1]


def test_a_larger_budget_buys_smaller_errors_even_where_the_answer_is_plain():
    plain = view_of("nerts: AC; waste: 9D +5; piles: KS / 8C / 5S / JC", unseen_rivals=3)
    few, many = (advise(plain, playouts).options[1].error for playouts in (300, 3000))
    assert many < few / 2


def test_a_budget_too_small_to_measure_claims_no_certainty():
    assert best(MERGE, playouts=2)[1].options[1].error > 1


def test_a_poor_move_is_priced_on_request():
    text = "nerts: QC +8; waste: 2D +5; piles: KS / 8S / - / 4C"
    view = view_of(text, unseen_rivals=3)
    (filling,) = moves_of("w3", view)
    assert advise(view, 10).option_for(filling) is None
    assert finish(deliberate(view, also=[filling])).option_for(filling).gap.is_clear(1)


@given(st.integers(0, 10_000), st.integers(1, 6), rule_sets(), st.integers(1, 90))
def test_any_advice_is_legal_within_budget_and_repeatable(seed, players, rules, playouts):
    table = mid_round(seed, players, rules, steps=seed % 150)
    view = table.view(0, recall=True)
    advice = advise(view, playouts, seed)
    assert advice == advise(view, playouts, seed)
    assert advice.playouts <= playouts
    assert advice.best.loss == 0
    for option in advice.options:
        trying = table.copy()
        for move in option.plan.moves:
            assert trying.allows(0, move)
            trying.play(0, move)


@given(st.integers(0, 10_000), st.booleans())
def test_shuffling_unseen_cards_never_changes_a_hint(seed, recall):
    table = mid_round(seed, steps=seed % 120)
    shuffled = Worlds(table.view(0, recall), seed).sample()
    assert shuffled.reveal() != table.reveal()
    assert advise(shuffled.view(0, recall), 40) == advise(table.view(0, recall), 40)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("seed", range(3))
def test_following_the_hints_alone_ends_the_round_and_never_circles(preset, seed):
    table = dealt(seed, 1, PRESETS[preset])
    table.seats[0].is_person = True
    since_turning = set()
    for _ in range(1500):
        move = advise(table.view(0), 6).best.plan.moves[0]
        table.play(0, move)
        if table.over:
            return
        if not moved_card(move):
            assert move in (TURN, WAIT, STUCK, CALL)
            since_turning.clear()
        me = table.view(0).me
        cards_now = (frozenset(me.piles), len(me.cards), len(me.waste), len(me.nerts))
        assert cards_now not in since_turning
        since_turning.add(cards_now)
    pytest.fail("the round never ended")


def test_it_takes_the_point_that_comes_before_a_card_worth_holding_back():
    plan, advice = best(
        "foundations: 3H; nerts: QC +2; waste: 4H +5; piles: KS / 7D 6C 5H / JC / 9C;"
        "[rival Ada]; nerts: 6H; piles: KC / KS / KH / KD",
        playouts=1,
    )
    assert plan[0] == "w"
    assert [each.moves for each in situation_for_hint(advice.view).plans if each.steps] == [
        tuple(moves_of("w", advice.view))
    ]


def test_a_known_card_is_a_reason_only_where_the_coach_may_recall_it():
    view = view_of(
        "foundations: 5H; nerts: 7H +1; waste: 2D 6H +4; piles: KS / 3S / JC / JS", unseen_rivals=3
    )
    assert advise(view).best.plan.moves == tuple(moves_of("w2, w, n", view))
    assert advise(view, recall=False).best.plan.moves == (TURN,)


def test_takes_a_last_point_before_the_card_that_ends_the_round():
    position = (
        "foundations: AH; nerts: 9S; waste: 2H +5; piles: KS / TH / 5S / 7C;"
        "[rival]; nerts: KD +5; piles: 9C / 9S / 5C / 5S"
    )
    _, advice = best(f"call: auto; {position}")
    assert explain(advice) == "Send 2♥ up first: playing your last Nerts card 9♠ ends the round."
    assert best(f"scoring: first-out; {position}")[0] == ["n2"]


def test_a_card_that_can_go_up_is_not_merged_to_win_a_space_back():
    offered = plans("foundations: TH; nerts: QS +8; piles: KC / JH / - / 5D")
    assert ["n3"] in offered
    assert ["n3", "23"] not in offered


@pytest.mark.parametrize(
    ("waste", "said"),
    [
        (
            "9S",
            KEEP_BACK,
        ),
        (
            "8D",
            KEEP_BACK,
        ),
        (
            "3S",
            "Turn. Keep 3♠ back, though that costs a point: sending it up would open a place for "
            "Ada's lone 4♠. Also keep 5♥ back from Ada's Nerts card 6♥.",
        ),
    ],
    ids=["no other move", "a build", "another point"],
)
def test_a_card_that_is_held_back_is_named_whatever_the_waste_shows(waste, said):
    _, advice = best(
        f"foundations: 4H 2S; nerts: 2C +6; waste: {waste} +5; piles: KS / 7D 6C 5H / JC / 9C;"
        "[rival Ada]; nerts: 6H; piles: 4S / KS / KH / KD"
    )
    assert explain(advice) == said


def test_what_is_said_of_the_other_plans():
    def others(position):
        advice = best(position)[1]
        return [alternative(advice, option) for option in advice.options[1:]]

    assert others(MERGE)[0].startswith("Letting this chance go by costs about ")
    last = "scoring: first-out; nerts: QC; waste: 2D +5; piles: KS / 8S / - / 4C"
    assert others(last) == ["That puts off the win."]


@pytest.mark.parametrize(
    ("pile", "shown", "said"),
    [
        (
            "3D",
            "2D",
            "Turn. Do not move 2♠ onto 3♦ for a space yet. Ada's 2♦ is about to go up, and your 3♦ "
            "follows it, for a point and the same space.",
        ),
        (
            "3D",
            "2H",
            "Move 2♠ onto 3♦, and your 7♦ gets the space. "
            "Do not wait for 3♦ to go up: 2♦ is not showing.",
        ),
        (
            "4C 3D",
            "2D",
            "Move 2♠ onto 3♦, and your 7♦ gets the space. "
            "Do not wait for 3♦ to go up: it is not alone.",
        ),
    ],
)
def test_a_merge_is_refused_only_for_a_lone_card_whose_way_up_shows(pile, shown, said):
    _, advice = best(
        f"foundations: AD; nerts: 7D +11; piles: TD / 2S / 7H / {pile};"
        f"[rival Ada]; nerts: 6S +10; piles: KS / 9H / KD / {shown}"
    )
    assert explain(advice) == said


@pytest.mark.parametrize(
    ("pile", "said"),
    [
        ("4S", "Send A♠ up. Then your 4♠ needs only 2♠ and 3♠."),
        (
            "5S",
            "Turn. Do not send A♠ up: points do not count here, and neither your Nerts card nor a "
            "pile's top needs it soon.",
        ),
    ],
)
def test_under_family_a_waste_card_goes_up_only_for_the_sake_of_another(pile, said):
    _, advice = best(f"rules: family; nerts: 7C +12; waste: AS +1; piles: KC / {pile} / 9D / 9H")
    assert explain(advice) == said


@pytest.mark.parametrize(
    ("nerts", "said"),
    [
        ("JC", "Wait a beat: Cy's A♦ is about to go up, and your 2♦ can follow it."),
        ("8C", "Turn. Do not wait to follow Cy's A♦ with 2♦: Cy has a Nerts play to make first."),
    ],
)
def test_nobody_waits_for_a_rival_who_has_other_things_to_do(nerts, said):
    _, advice = best(
        "nerts: 7C +12; waste: 2D +2; piles: KC / 5H / 9D / 9H;"
        f"[rival Cy]; nerts: {nerts} +12; waste: AD +1; piles: 4S / 9D / KH / 7H"
    )
    assert explain(advice) == said


def test_a_wait_names_the_players_own_card_on_the_way():
    _, advice = best(
        "foundations: 6C; nerts: 8C +3; waste: 9C +2; piles: KS / KC / 2D / 4H;"
        "[rival Cy]; nerts: JD +6; piles: 9S 8H 7C / 9D / 4H / QH"
    )
    assert explain(advice) == (
        "Wait a beat: Cy's 7♣ and your 8♣ are about to go up, and your 9♣ can follow them."
    )


def test_a_card_that_the_player_was_told_to_watch_for_is_not_kept_back():
    table = (
        "nerts: 4H +10; waste: {} +9; piles: 9H 8C 7D / JC / 3S / 9D; rivals: 1;"
        "[rival Ada]; nerts: 8C +11; piles: 2S / 7S 6H / 3C 2H / 6S 5D"
    )
    assert "Watch for A♠ and Ada's 2♠" in explain(best(table.format("KD"))[1])
    assert best(table.format("AS"))[0] == ["w"]


@pytest.mark.parametrize(
    ("position", "plan"),
    [
        (
            "foundations: 6S 7D; nerts: TD +3; piles: 7C / KH QS / 9C 8D 7S / KD",
            ["3", "13", "n1"],
        ),
        (
            "foundations: 8C 7D; nerts: 6S +1; piles: TD / TS 9D / TH 9C 8D / KD;"
            "[rival]; nerts: 9C +4",
            ["3", "3", "2", "1", "n1"],
        ),
    ],
    ids=["the merge keeps its card", "a race on the way"],
)
def test_a_plan_goes_on_to_the_space_that_it_opens(position, plan):
    assert best(f"rules: family; rivals: 1; {position}")[0] == plan
