import copy

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.errors import InputError
from nerts_cli.notation.commands.requests import Place
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.narration import Narrator
from nerts_cli.terminal.screen import draw_frame
from tests.players import MERGE, Player

RACE = "foundations: 6H; nerts: 7H +8; piles: KS / 8S / 2C / 4C; [rival Ada]; nerts: 7H +1"
LAST_CARD = "nerts: AH; piles: KS / 8S / 2C / 4C"
OFFERED = {"new": False, "seed": None}


def test_nothing_moves_before_the_first_enter():
    player = Player(deal=False)
    player.idle(20_000)
    assert "nerts learn" in player.words and not player.type("n")
    assert player.type("") and player.round.record.events == []
    assert "nerts learn" not in Player(deal=False).words


def test_rivals_follow_the_clock_live_and_the_player_in_turns():
    live, turns = Player(), Player(turns=True)
    for player in (live, turns):
        player.idle(10_000)
        player.type("")
    assert live.round.record.clock_ms == 10_000 and len(live.round.record.events) > 6
    assert turns.round.record.clock_ms == 1800 and turns.activity.wake_ms() is None


def test_a_chain_lands_at_once_and_stops_at_its_first_refusal():
    player = Player(MERGE, turns=True)
    assert not player.type("32, n3, 14, w")
    assert [e.time_ms for e in player.round.record.events if e.seat == 0] == [0, 0]
    assert player.round.record.clock_ms == 3000 + 1500
    assert "7♥ onto 8♠ (pile 2). Q♣ into the space (pile 3). Stopped there. K♠" in player.words


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("n1", "Q♣ needs a red King"),
        ("hlep", "Did you mean 'help'?"),
        ("retyr", "Did you mean 'retry'?"),
        ("nert5", "not a command"),
        ("next", "not over yet"),
        ("new", "not over yet"),
        ("u", "no move to take back"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(line, answer):
    player = Player(MERGE, turns=True)
    before = copy.deepcopy(player.round.record)
    assert not player.type(line) and answer in player.words
    assert player.round.record == before


def test_the_preview_follows_a_chain_but_never_past_a_hidden_card():
    preview = Player(MERGE).activity.preview
    assert preview("32, n3") == "7♥ onto 8♠ (pile 2), then Q♣ into the space (pile 3)"
    assert preview("32, n3, n1").endswith("then …")
    assert "needs a red King" in preview("n1") and preview("hel") == preview("help") == ""


def test_a_lost_race_is_recorded_and_never_becomes_another_move():
    player = Player(RACE)
    while not player.round.record.events:
        player.idle(100)
    assert (
        player.round.record.events[0].source is Place.NERTS
        and "Ada has 1 Nerts card left!" in player.words
    )
    assert not player.type("n") and "Too late: Ada played 7♥ first." in player.words
    assert player.round.record.events[-1].lost_race and len(player.round.view(0).me.nerts) == 9


def test_a_rival_can_lose_a_race_too():
    player = Player(RACE, turns=True, my_pace=9)
    assert player.type("n") and "You beat Ada to 7♥." in player.words


def test_undo_takes_the_whole_table_back_and_marks_the_round():
    player = Player()
    player.idle(8000)
    before = player.round.view(0)
    player.type("")
    player.idle(8000)
    assert not player.round.record.people[0].assisted and player.type("u")
    assert player.round.view(0) == before and "assisted" in player.words


@pytest.mark.parametrize("stop", ["p", "help", "suspend", "freeze"])
def test_a_stopped_clock_hides_the_cards_until_enter(stop):
    player = Player()
    if stop == "suspend":
        player.activity.suspend()
    elif stop == "freeze":
        player.now_ms += 60_000
    else:
        player.type(stop)
    player.idle(20_000)
    assert not set(player.screen) & set("♠♣♥♦") and not player.type("wait")
    assert player.type("") and player.round.record.events == []
    player.idle(1000)
    assert player.round.record.clock_ms == 1000


def test_a_game_is_scored_round_by_round_up_to_the_target():
    player = Player(turns=True, rules=Rules(target=40))
    while not player.activity.game.over:
        player.finish_round()
        game = player.activity.game
        mine = next(line for line in player.screen.splitlines() if line.startswith("   You  "))
        assert (
            f"{game.round.scores()[0]:+}" in mine.split() and str(game.totals()[0]) in mine.split()
        )
        assert not player.type("n")
        assert game.over or player.type("")
    assert "the game" in player.words and len(game.score_sheet()) > 1
    assert player.type("") and player.activity.game is not game


def test_every_page_fits_whole_at_the_largest_table():
    def review(*_):
        yield
        return ["A long finding. " * 13]

    rules = PRESETS["racing-demon"]
    player = Player(turns=True, opponents=7, rules=rules, reviewer=review, deal=False)
    assert "off-pile" in player.words and "with its reason" in player.words
    player.type("help")
    assert "explains the game" in player.words
    for _ in range(2):
        player.type("")
        player.type("")
        player.finish_round()
    assert (
        "Gus" in player.words and "Seed 3." in player.words and "round race to 100" in player.words
    )
    assert player.words.count("finding") == 13


def test_a_review_does_not_hold_up_the_next_round():
    def endless(*_):
        while True:
            yield

    activity = Player(LAST_CARD, reviewer=endless).activity
    activity.submit("n, nerts")
    assert activity.thinking and not activity.think()
    assert activity.submit("") and not activity.thinking


def test_first_out_shows_no_points_and_the_deal_can_be_retried():
    player = Player(f"rules: family; {LAST_CARD}")
    opening = player.round.view(0)
    assert "score" not in player.words and "first out wins" in player.words
    assert player.type("n, nerts") and "You win the game!" in player.words
    assert "total" not in player.words
    assert player.type("retry") and player.round.view(0) == opening


def test_stuck_is_suggested_and_its_remedy_explained():
    player = Player("nerts: QC +8; piles: KS / 8S / 5C / 2C; stock: 9C 9S 4C", opponents=0)
    player.type("turn, turn, turn, turn")
    assert "type stuck" in player.words
    assert player.type("stuck") and "top card goes to the bottom" in player.words


def test_the_player_is_told_when_only_they_can_move_the_round_on():
    dead = "nerts: QC +8; piles: KS / 8S / 5C / 2C"
    player = Player(f"{dead}; stock: +30; [rival]; {dead}; stock: -; idle: 9")
    assert player.type("wait") and "Your rivals are stuck" in player.words


@pytest.mark.parametrize(
    ("keys", "line"),
    [("32", "32"), ("NN", "n"), ("wf", "w"), (" ", "turn"), ("3 ", "turn"), ("u", "u")]
    + [("b", "b"), ("т", "т"), ("s32", "32"), ("15 ", "turn"), ("stuckn2", "n2")]
    + [(keys, None) for keys in ("n", "ne", "7", "3h", "15", "move ", "s", "qu", "7h2", "7h 11")],
)
def test_quick_keys(keys, line):
    assert Player(MERGE, quick=True).activity.shortcut(keys) == (line and (line, ""))
    assert Player(MERGE).activity.shortcut(keys) is None


def test_a_game_is_offered_only_once_the_player_has_moved():
    untouched = Player()
    untouched.idle(9000)
    untouched.activity.close()
    assert "to deal" in Player(deal=False, setup=OFFERED).words

    first = Player()
    first.type("")
    first.idle(9000)
    first.activity.close()
    Player().activity.close()
    assert "to deal" in Player(deal=False).words  # its flags describe a new game
    again = Player(deal=False, setup=OFFERED)
    assert "unfinished game" in again.words and again.type("") and "Paused" in again.words
    assert again.type("") and again.round.view(0) == first.round.view(0)


def test_declining_the_offer_keeps_the_old_game():
    with pytest.raises(InputError, match="no game to resume"):
        Player(setup={"resume": True})
    first = Player()
    first.type("")
    first.activity.close()
    second = Player(deal=False, setup=OFFERED)
    assert second.type("new") and "to deal" in second.words
    assert Player(setup={"resume": True}).round.record == first.round.record


def test_resuming_equals_never_stopping_in_later_rounds_too():
    flags = {"screen": False, "pace": 2.0, "style": "choosy", "my_pace": 1.5}
    whole, broken = Player(**flags), Player(**flags)
    broken.type(broken.steady_line())
    broken.activity.close()
    resumed = Player(screen=False, setup={"resume": True})
    for player in (whole, resumed):
        player.finish_round()
        player.type("next")
        player.finish_round()
    assert resumed.activity.game.record == whole.activity.game.record


def test_the_auto_level_says_when_it_changes_the_pace():
    player = Player(turns=True, level="auto")
    player.finish_round()
    assert player.type("") and "rivals speed up" in player.words


@pytest.mark.parametrize("lines", [["?"], ["turn", "u"]])
def test_a_round_won_with_help_leaves_the_auto_level_alone(lines):
    player = Player(turns=True, level="auto")
    assert all(map(player.type, lines))
    player.finish_round()
    assert player.type("") and "auto, 7 s a move" in player.words


def test_play_goes_on_with_a_warning_where_nothing_can_be_saved(nerts_home):
    nerts_home.write_text("a file, not a folder")
    player = Player(deal=False)
    assert "Nothing is being saved" in player.words
    assert player.type("") and player.type("") and player.round.record.events


def test_plain_says_only_what_changed():
    player, narrator = Player(MERGE, screen=False, opponents=0, marks=False), Narrator()

    def answer(line):
        player.type(line)
        return narrator.news(player.activity.frame())

    assert "Pile 1: King of spades." in narrator.news(player.activity.frame())
    assert answer("?")[0].startswith("Type 32, n3:")
    assert answer("1") == ["King of spades needs Queen of spades on a foundation."]
    assert answer("32")[-2:] == ["Pile 2: 8 of spades, 7 of hearts.", "Pile 3: space."]
    assert answer("help") == answer("help") != []
    assert "Pile 1: King of spades." in answer("look")


WORDS = "|turn|n|w|1|21|n2|w3|u|p|help|look|retry|next|new|resume|stuck|nerts|fold|marks|u,u|p,n"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.lists(st.sampled_from(WORDS.split("|")) | st.text(), max_size=25), st.booleans())
def test_no_line_at_any_stage_breaks_the_screen(lines, screen):
    player = Player(LAST_CARD, screen, deal=False, setup={"rounds": 2, "new": False}, pace=0.2)
    for line in lines:
        player.activity.preview(line)
        player.type(line)
        player.idle(800)
        assert len(draw_frame(player.activity.frame(), Look(), 24)) < 24
    player.activity.close()


def test_the_widest_score_sheet_is_whole():
    position = f"{LAST_CARD}; [rival Bartholomew]; nerts: 7H +9"
    player = Player(f"rules: racing-demon; {position}", turns=True)
    player.type("n")
    player.type("next")
    player.finish_round()
    (row,) = (line for line in player.screen.splitlines() if line.startswith("   Barthol…"))
    assert row.split()[-1] == str(player.activity.game.totals()[1]) and "│" in row


def test_the_review_follows_the_ending_that_stands():
    endings = []

    def reviewer(context, saved):
        endings.append(len(saved.record.rounds[-1].events))
        yield
        return f"Ending {len(endings)}."

    player = Player(LAST_CARD, opponents=0, reviewer=reviewer)
    assert player.type("n, out") and player.type("look") and "Ending 1." in player.words
    assert player.type("u, wait, out") and "Ending 2." in player.words
    assert endings == [2, 3]


def test_another_game_keeps_the_table_that_a_position_set():
    player = Player(f"rules: family; {LAST_CARD}; [rival]; nerts: 7H +9")
    assert player.type("n") and player.type("new")
    assert [len(hand.nerts) for hand in player.round.view(0).hands] == [13, 13]


def test_line_by_line_the_last_move_comes_before_the_score_sheet():
    player = Player(LAST_CARD, screen=False, opponents=0)
    player.type("n, out")
    move, ending, *_, keys = Narrator().news(player.activity.frame())
    assert "You called" in move and "You went out" in ending and keys.endswith("again, quit.")


@pytest.mark.parametrize("line", ["turn, fold", "fold, turn", "turn fold", "turn then FOLD"])
def test_any_command_takes_its_place_in_a_chain(line):
    player = Player(turns=True)
    assert player.type(line) and "Fold: on." in player.words and "Turned up" in player.words


def test_a_game_whose_only_move_was_taken_back_is_the_one_to_resume():
    for seed, line in ((1, "turn"), (2, "turn, u")):
        player = Player(screen=False, setup={"seed": seed})
        player.type(line)
        player.activity.close()
    assert Player(screen=False, setup={"resume": True}).activity.game.record.seed == 2
