"""The player's own deck against virtual rivals: by keys, by clicks and by script."""

import csv
import io
import json
from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from nerts_cli.activities.deck.activity import DeckActivity, DeckState
from nerts_cli.activities.deck.game import seated
from nerts_cli.activities.deck.keys import after_key
from nerts_cli.activities.play.setup import Setup
from nerts_cli.engine.moves import moved_card, to_foundation
from nerts_cli.engine.rules import PRESETS, STANDARD
from nerts_cli.notation.cards import format_card, parse_card, show_card
from nerts_cli.store.settings import Settings
from nerts_cli.terminal.drivers.pointer import Pointer
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.screen import draw_frame, felt_of
from nerts_cli.ui.stack import Stack
from tests.benchmarks.deck import DeckPlayer
from tests.contexts import context_at, screen
from tests.people.sheets import add, pad, people
from tests.players import Player
from tests.pseudo_terminal import Terminal
from tests.store.commands import nerts
from tests.store.histories import history, imported, living_in


class Table(DeckPlayer):
    """A round that has just begun, with rivals who hardly move unless they are given a pace."""

    def __init__(self, seed=4, rounds=None, pace_ms=3000, begun=True, **settings):
        context = replace(context_at(), settings=Settings(**{"pace": 3600} | settings))
        self.deck = DeckActivity(context, seated(context, Setup(seed, rounds)))
        super().__init__(Stack(self.deck), pace_ms=pace_ms, seed=seed)
        if begun:
            self.wait(1000)
            self.press("\r")
            self.wait(5000)

    @property
    def round(self):
        return self.deck.saved.game.round

    @property
    def tops(self):
        return [pile and format_card(moved_card(pile[-1].move)) for pile in self.round.foundations]

    @property
    def words(self):
        return " ".join(screen(self.deck).split())

    def has_rung(self):
        rang, self.deck.rings = self.deck.rings, False
        return rang

    def rival_plays(self, name):
        """Ada, from whatever she was dealt."""
        card, layout = parse_card(name), self.round._table.seats[1].layout
        layout.waste, layout.talon_size = card, layout.talon_size + 1
        self.round._table.seats[1].waste_end += 1
        assert self.round.submit(1, to_foundation(card)).landed


def script(arguments, *lines):
    with patch("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines))):
        result = nerts("deck", "--json", *arguments.split())
    assert result.code == 0, result.err
    return [json.loads(line) for line in result.out.splitlines()]


def test_the_first_screen_says_how_to_lay_out_and_the_countdown_hides_the_cards():
    table = Table(begun=False, rules=replace(STANDARD, work_piles=5, flip="1"), handicap=-2)
    assert all(w in table.words for w in ("11 cards face down", "5 cards", "other 36", "one at a"))
    table.wait(1000)
    table.press("\r")
    table.wait(4000)
    table.press("as")
    assert show_card(table.round.view(0).rivals[0].nerts_top) not in table.words
    assert not table.tops and table.round.record.clock_ms == 0
    table.has_rung()
    table.wait(1000)
    assert table.has_rung() and show_card(table.round.view(0).rivals[0].nerts_top) in table.words


def test_no_card_of_the_players_is_dealt_and_the_rivals_have_those_of_nerts_play():
    me, *rivals = Table(seed=3).round.record.deal.hands
    typed = Player().round.record.deal.rivals
    assert not any(me.cards) and [each.cards for each in rivals] == [each.cards for each in typed]


@pytest.mark.parametrize(
    "keys", ["ah2h", "AH2H", "1h2h", "zah;;2h", "7ahs2h", "ah\r2h\r", "nah 2h"]
)
def test_a_card_is_two_keys_among_any_strays(keys):
    table = Table()
    table.has_rung()
    table.press(keys)
    assert table.tops == ["2H"] and not table.has_rung()


@pytest.mark.parametrize("keys", ["ts", "0s", "10s"])
def test_a_ten_can_be_typed_three_ways(keys):
    table = Table()
    table.press("".join(f"{rank}s" for rank in "a23456789") + keys)
    assert table.tops == ["TS"]


@given(st.text(st.characters(codec="ascii", min_codepoint=32), max_size=30))
def test_without_enter_no_keys_make_more_than_a_card_or_its_taking_back(keys):
    typed = ""
    for key in keys:
        line, typed = after_key(typed + key)
        assert len(typed) <= 5 and (line in (None, "u") or line[-1] in "shdc")


def test_no_one_key_ends_the_round_or_quits_however_long_it_is_held():
    table = Table()
    for key in ("\r", *map(chr, range(32, 127))):
        table.press(key * 20)
        assert table.deck.state is DeckState.RACING and not table.deck.done


@pytest.mark.parametrize(("word", "state"), [("n", "SCORED"), ("nerts", "SCORED"), ("p", "PAUSED")])
def test_a_word_waits_for_enter_though_it_holds_a_card(word, state):
    table = Table()
    table.press("".join(f"{rank}s" for rank in "a23456789") + word + "\r")
    assert table.deck.state is DeckState[state] and table.tops == ["9S"]


def test_a_card_with_no_place_rings_and_says_why():
    table = Table()
    table.press("ah")
    table.rival_plays("2H")
    for keys, said in [
        ("2h", "Ada got there first. Take 2♥ back."),
        ("5h", "No foundation takes 5♥."),
        ("ah", "Your A♥ is up already."),
    ]:
        table.has_rung()
        table.press(keys)
        assert table.has_rung() and said in table.words and table.tops == ["2H"]
    table.wait(10_000)
    assert "already" not in table.words


def test_a_slip_is_taken_back_unless_it_is_played_on_and_no_foundation_moves():
    table = Table()
    table.press("asah2h")
    table.rival_plays("AD")
    table.press("uu")
    assert table.tops == ["AS", [], "AD"]
    table.rival_plays("2S")
    table.press("uac")
    assert table.tops == ["2S", "AC", "AD"]
    table.press("n\r")
    assert table.round.scores()[0] == 2


def test_a_card_that_is_taken_back_rings_in_case_that_key_was_brushed():
    table = Table()
    table.press("as")
    table.has_rung()
    table.press("u")
    assert table.has_rung()


def test_a_call_that_was_a_slip_is_taken_back_and_the_rivals_play_on():
    table = Table(pace=1)
    table.press("asn\r")
    table.press("u\r")
    assert table.deck.state is DeckState.PAUSED and not table.deck.saved.sheet.rounds
    table.wait(1000)
    table.press("\r")
    table.wait(5000)
    table.wait(600_000)
    table.press("13\r")
    assert table.round.out and table.round.scores()[0] == 1 - 26
    assert [
        row["entries"]["me"]["left"] for row in history()["sheet_rounds"] if row["entries"]
    ] == [13]


@pytest.mark.parametrize("stray", ["a", "q", "n"])
def test_a_stray_key_is_forgotten_after_a_few_seconds(stray):
    table = Table()
    table.press(stray)
    table.wait(3000)
    table.press("\rs\r" if stray == "n" else "s\r")
    assert not table.tops and table.round.view(0).me.stuck


def test_half_a_card_does_not_join_the_count():
    table = Table(pace=0.1, opponents=7)
    while table.deck.state is DeckState.RACING:
        table.press("1")
        table.wait(500)
    table.press("2\r")
    assert "(2 left)" in table.words


def test_a_click_sends_the_next_card_but_not_onto_one_that_has_only_just_landed():
    table, pointer = Table(), Pointer()

    def click(text):
        frame = table.deck.frame()
        felt = felt_of(frame, Look(), 24, 80)
        y, line = next((y, e.plain) for y, e in enumerate(felt.lines()) if y and text in e.plain)
        pointer.press(target := felt.target_at(line.index(text), y))
        table.deck.submit(pointer.release(target, frame.body, table.now_ms))
        table.wait(500)

    click("A♥")
    click("A♥")
    table.rival_plays("3H")
    click("3♥")
    assert "Ada got there first" in table.words and table.tops == ["3H"]
    table.wait(2000)
    click("3♥")
    assert table.tops == ["4H"]


@pytest.mark.parametrize(
    ("remedy", "said"),
    [("rotate", "to the bottom"), ("shuffle", "Shuffle your waste"), ("single", "one card at a")],
)
def test_when_all_are_stuck_it_rings_says_the_remedy_and_waits_for_the_player(remedy, said):
    table = Table(seed=4, opponents=1, pace=1, rules=replace(STANDARD, stuck=remedy))
    table.wait(600_000)
    assert "Your rivals are stuck" in table.words
    table.has_rung()
    table.press("s\r")
    assert table.has_rung() and said in table.words and not table.round.view(0).me.stuck


def test_a_rival_who_goes_out_rings_and_the_count_is_asked_checked_and_can_be_mended():
    table = Table(pace=1, opponents=7)
    table.press("as")
    table.has_rung()
    table.wait(600_000)
    assert table.has_rung() and "went out" in table.words and "How many cards" in table.words
    assert not history()["sheets"]
    table.press("2s")
    assert "Take 2♠ back" in table.words
    table.press("14\r")
    assert "from 0 to 13" in table.words
    table.press("4\ru\r5\r")
    assert "You +1 -10 (5 left) -9" in table.words
    (kept,) = (row for row in history()["sheet_rounds"] if row["entries"])
    assert kept["entries"]["me"]["points"] == -9 and kept["entries"]["Ada"]["pace_ms"] == 1000
    assert kept["duration_ms"] == table.round.record.clock_ms


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_a_hidden_deck_plays_a_game_to_its_end_and_the_sheet_has_its_totals(rules):
    table = Table(rounds=2, rules=rules, pace=3, begun=False)
    while not table.deck.is_over:
        table.play_round()
    totals = table.deck.saved.game.totals()
    assert [*table.deck.saved.sheet.totals().values()] == totals and any(totals)


@pytest.mark.parametrize("look", [Look(), Look(colour=False), Look(ascii=True)])
@pytest.mark.parametrize("size", [(24, 80), (31, 97), (60, 200)])
@pytest.mark.parametrize("rivals", [1, 2, 4, 7])
def test_every_foundation_that_there_can_be_has_a_place_on_the_screen(look, size, rivals):
    table = Table(opponents=rivals)
    for _ in range(rivals + 1):
        for ace in ("AS", "AH", "AC", "AD"):
            table.rival_plays(ace)
    table.wait(2000)
    lines = draw_frame(table.deck.frame(), look, *size)
    assert len(lines) < size[0] and all(cell_len(line.plain) <= size[1] for line in lines)
    felt = felt_of(table.deck.frame(), look, *size)
    assert all(ys.stop < felt.height for _, ys, _ in felt._targets[: 4 * rivals + 4])
    assert all(xs.stop <= felt.width for xs, _, _ in felt._targets)


def test_a_script_plays_by_lines():
    lines = ("7h", "next", "ah", "2h", "2h", "as", "u", "left 3", "look", "nerts", "next", "u")
    states = script("--rounds 1 --pace 3600 --against Mum=easy@3600 --against hard@3600", *lines)
    assert [each["ok"] for each in states[1:]] == [0, 1, 1, 1, 0, 1, 1, 0, 1, 1, 0, 0]
    assert states[0]["players"] == ["you", "Mum", "Ada"] and states[0]["scores"] is None
    assert [each["foundations"] for each in states[6:8]] == [["2H", "AS"], ["2H"]]
    over = {key: states[10][key] for key in ("stopped", "round_over", "game_over", "scores")}
    assert over == {"stopped": True, "round_over": True, "game_over": True, "scores": [2, -26, -26]}


@pytest.mark.parametrize(
    ("flags", "cause"), [("--json --opponents 0", "needs a rival"), ("", "needs a full screen")]
)
def test_what_cannot_be_played_says_why(flags, cause):
    result = nerts("deck", *flags.split())
    assert result.code == 2 and cause in result.err


def test_bare_it_seats_the_players_people_under_their_rules_and_counts_against_nobody(tmp_path):
    pad("me Mum Sam --rules family", "Mum", "Sam")
    before = people()
    first, *_, last = script("", "next", "ah", "nerts")
    assert first["players"] == ["you", "Mum", "Sam"] and "last score sheet" in first["message"]
    assert last["scores"] == [1, 0, 0] and people() == before
    assert script("--opponents 1")[0]["players"] == ["you", "Ada"]
    assert pad("")[0]["players"] == ["me", "Mum", "Sam"]
    assert "won d" in nerts("history").words and "deleted" in nerts("score", "--sheet", "s2").err
    assert [row["table"] for row in csv.DictReader(nerts("export", "--csv").out.splitlines())] == [
        "cards",
        "cards",
        "deck",
    ]
    nerts("export", tmp_path / "all.jsonl")
    kept = history()
    with living_in(tmp_path / "other"):
        imported(tmp_path / "all.jsonl")
        assert history() == kept


def test_the_rivals_follow_deck_rounds_which_give_a_pace_and_then_carry_the_chances():
    add("Date,me,Mum,Sam,Jo\n" + "2020-05-01,2,11,-4,3\n" * 10)  # before the deck's rounds
    by_sheets, table = people()["Mum"], Table(pace=None, pace_ms=2000, begun=False)
    assert json.loads(nerts("stats", "--json").out)["deck"] == {"rounds": 0, "pace": None}
    first_guess_ms = table.deck.saved.game.seats[1].pace_ms
    for _ in range(10):
        table.play_round()
    deck = json.loads(nerts("stats", "--json").out)["deck"]
    assert deck == {"rounds": 10, "pace": pytest.approx(2, rel=0.3)}
    assert table.deck.saved.game.seats[1].pace_ms < first_guess_ms / 2
    assert "with real cards" in nerts("stats").words and "your deck rounds" in nerts("people").words
    table._pace_ms = 900
    table.deck.context.now.now += timedelta(1)
    for _ in range(10):
        table.play_round()
    mum = people()["Mum"]
    assert mum["chance"] > 0.5 > by_sheets["chance"] and mum["pace"] == by_sheets["pace"]


@pytest.mark.slow
def test_in_a_terminal_it_rings_and_takes_clicks_and_a_kill_loses_only_the_round_in_hand():
    with Terminal("deck", "--pace", "3600") as terminal:
        terminal.wait_for("Shuffle a real deck")
        terminal.go_on("Pick up your stock")
        terminal.wait_for("Click an Ace")
        y, x = next((y, s.index("A♦")) for y, s in enumerate(terminal.lines) if "Click" in s)
        terminal.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m2d9d")
        terminal.wait_for("No foundation takes 9♦")
        terminal.enter("n")
        terminal.wait_for("You went out!")
        assert terminal.output.count(b"\a") == 2
        terminal.go_on("Pick up your stock")
    assert [row["entries"]["me"]["up"] for row in history()["sheet_rounds"]] == [2]
