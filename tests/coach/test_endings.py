"""The end of a round: saying stuck, and calling with the game's score in mind."""

import pytest

from nerts_cli.coach.advice import advise
from nerts_cli.coach.words.hints import explain
from nerts_cli.engine.moves import CALL, STUCK, TURN
from nerts_cli.engine.rules import PRESETS
from nerts_cli.engine.trial import GAME_POINTS, Candidate, Trial
from tests.tables import moves_of, option_for, play, table_of, view_of

# The player has sent up 8 cards, and Ada 18 with one Nerts card left: 8 to 16 on a call.
OUT = (
    "foundations: KS QH AD; total: {}; nerts: -; waste: {} +19; stock: +20;"
    "piles: 6C / 8C / TC / QC;"
    "[rival Ada]; total: {}; nerts: 7D; waste: +9; stock: +20; piles: 3C / QC / 8D / 3D"
)
JAM = "foundations: 4C; nerts: 6C; stock: {}; piles: KH / KD / 9S / JS; rivals: 0"


def hint(text, **options):
    view = view_of(text, **options)
    advice = advise(view, 600)
    return advice.best.plan.moves, explain(advice)


def test_it_calls_at_once_when_that_wins_the_game():
    assert hint(OUT.format(92, "2D", 0)) == (
        (CALL,),
        "Call Nerts. That wins you the game, with 100 points.",
    )


@pytest.mark.parametrize("idle", [0, 40])
def test_it_plays_on_when_calling_loses_the_game(idle):
    assert hint(f"idle: {idle}; " + OUT.format(70, "4D", 84)) == (
        (TURN,),
        "Turn. Play on: calling now would hand Ada the game, 100 to 78.",
    )


def test_it_calls_when_the_game_goes_on():
    assert hint(OUT.format(70, "4D", 83))[0] == (CALL,)


def test_where_the_last_card_ends_the_round_it_is_kept_back_rather_than_lose():
    text = "call: auto; " + OUT.replace("nerts: -", "nerts: 5H").replace("+19", "+18")
    assert hint(text.format(70, "4D", 84)) == (
        (TURN,),
        "Turn. Play on: going out with 5♥ would hand Ada the game, 100 to 78.",
    )
    winning = text.format(92, "4D", 0)
    assert list(hint(winning)[0]) == moves_of("n1", view_of(winning))


def test_under_first_out_the_last_card_comes_before_any_race():
    text = (
        "foundations: 4H; nerts: 7H; waste: 5H +3; piles: KS / 8S / 2S / JS; [rival]; nerts: 5H +3"
    )
    assert hint(text, rules=PRESETS["family"])[1].endswith("7♥ on 8♠. That wins you the game.")


def test_playouts_count_the_game_and_expect_each_rivals_style():
    def outcomes(text):
        candidate = Candidate([CALL if "nerts: -" in text else TURN])
        Trial(view_of(text), 0).run([candidate], 20)
        return sum(candidate.outcomes) / 20

    assert outcomes(OUT.format(92, "4D", 0)) == outcomes(OUT.format(0, "4D", 0)) + GAME_POINTS
    assert outcomes(OUT.format(0, "4D", 84)) == outcomes(OUT.format(0, "4D", 0)) - GAME_POINTS
    fresh = "nerts: QC +12; piles: KS / 8S / 2S / JS; [rival]; nerts: 5H +12"
    assert outcomes(fresh) == outcomes(f"{fresh}; style: steady")
    assert outcomes(f"{fresh}; style: waste-filler") > outcomes(f"{fresh}; style: sharp")


def jammed(stock, line):
    table = table_of(JAM.format(stock))
    table.seats[0].is_person = True
    play(table, line)
    return advise(table.view(0, recall=True), 100)


def test_it_never_says_stuck_with_a_play_to_come_round():
    advice = jammed("2S 2H 5C 3S 3H 4H", ", ".join(["turn"] * 6))
    assert explain(advice) == "Turn. 5♣ is coming round in your stock, and it can go up."
    assert option_for(advice, STUCK) is None


def test_nor_before_it_has_seen_the_whole_stock():
    advice = jammed("2S 2H 2D 3S 3H 4H 4D 3D 5C", "turn, turn, " + ", ".join(["wait"] * 6))
    assert explain(advice) == "Turn. Your stock still has cards to show you."


def test_a_card_that_never_turns_up_is_no_hope():
    assert jammed("5C 2H 2S 3S 3H 4H", ", ".join(["turn"] * 6)).best.plan.moves == (STUCK,)
