"""Unlike rivals and handicaps, from the flags and settings through play, the store and exports."""

import csv
import json
import os
import subprocess
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from nerts_cli.engine.rules import PRESETS, STANDARD
from nerts_cli.errors import InputError
from nerts_cli.match.seating import Seating, check_rivals, parse_seating
from nerts_cli.notation.positions import format_position, parse_position
from nerts_cli.store.database import open_store
from nerts_cli.store.games import load_game
from nerts_cli.ui.words.score_sheet import score_sheet
from tests.players import Player
from tests.pseudo_terminal import NERTS
from tests.store.commands import nerts
from tests.tables import view_of

FAMILY = ["Mum=hard+2", "Sam=careless@5-3", "choosy"]


def table(*flags, lines=""):
    """Each player's name, style, pace and Nerts cards after the lines."""
    command = [*NERTS, "play", "--json", "--seed", "1", *flags]
    run = subprocess.run(command, input=lines, text=True, capture_output=True, check=True)
    view = parse_position(json.loads(run.stdout.splitlines()[-1])["position"]).view
    return [(hand.name, hand.style, hand.pace_ms, len(hand.nerts)) for hand in view.hands]


def against(*rivals):
    return [word for rival in rivals for word in ("--against", rival)]


@pytest.mark.parametrize(
    ("text", "seating"),
    [
        ("hard", Seating("", "choosy", 1800)),
        (" Aunt  Jo = No-Merge @ 2,5 s -3", Seating("Aunt Jo", "no-merge", 2500, -3)),
        ("a=b=easy+1", Seating("a=b", "casual", 4500, 1)),
        ("Jo-2=auto", Seating("Jo-2")),
        ("no merge+2@3", Seating("", "no-merge", 3000, 2)),
    ],
)
def test_a_rival_as_typed(text, seating):
    assert parse_seating(text) == seating


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (against("Mum=stedy"), "Did you mean 'steady'?"),
        (against("Mum"), "Mum=choosy@2.5"),
        (against("hard@0"), "seconds a move"),
        (against("Mum=hard+8"), "21 cards for Mum"),
        (against("Mum=hard", "mum=easy"), "'mum' is taken"),
        (against("You=hard"), "'You' is taken"),
        (against("a\x1b=hard"), "is no name"),
        (against(*["easy"] * 8), "up to 7 rivals"),
        ([*against("easy"), "--opponents", "2"], "--against seats 1 rival"),
        (["--handicap", "-13"], "pile of 0 cards"),
        (["--handicap", "two"], "whole number"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(flags, cause):
    result = nerts("play", "--json", *flags)
    assert result.code == 2 and cause in " ".join(result.err.split())


def test_a_list_of_rivals_is_parted_only_between_rivals():
    assert check_rivals(["hard, Smith, Jr=easy@2,5; sharp,"]) == [
        "hard",
        "Smith, Jr=easy@2,5",
        "sharp",
    ]
    with pytest.raises(InputError, match="Did you mean 'hard'"):
        check_rivals(["Mum=hrad, Dad=easy"])


def test_each_seat_gets_its_own_and_the_level_fills_in():
    assert table(*against(*FAMILY), "--handicap", "-2", "--level", "medium") == [
        ("", "", 3266, 11),
        ("Mum", "choosy", 1800, 15),
        ("Sam", "careless", 5000, 10),
        ("Ada", "choosy", 3000, 13),
    ]


def test_the_settings_are_your_own_table_until_a_flag_describes_another():
    assert nerts("config", "against", *FAMILY).code == nerts("config", "handicap", "-2").code == 0
    assert nerts("config", "against").out.strip() == ", ".join(FAMILY)
    assert [(name, size) for name, _, _, size in table()] == [
        ("", 11),
        ("Mum", 15),
        ("Sam", 10),
        ("Ada", 13),
    ]
    for flags in (("--level", "easy"), ("--opponents", "3")):
        assert {(size, name in ("Mum", "Sam")) for name, _, _, size in table(*flags)} == {
            (13, False)
        }
    assert [size for *_, size in table("--against", "easy")] == [11, 13]


def test_the_table_stays_through_undo_resume_later_rounds_export_and_import(tmp_path, monkeypatch):
    rules = replace(STANDARD, spaces="nerts", flip="1", stuck="shuffle")
    asked = {"against": ["=1+1=hard+2", "careless-3"], "handicap": -2, "rules": rules}
    whole, broken = Player(screen=False, **asked), Player(screen=False, **asked)
    broken.type("turn, turn, u, u")
    broken.activity.close()
    resumed = Player(screen=False, setup={"resume": True})
    for player in (whole, resumed):
        player.finish_round()
        player.type("next, turn")
        player.activity.close()
    record = resumed.activity.game.record
    assert [played.events for played in record.rounds] == [
        played.events for played in whole.activity.game.record.rounds
    ]
    assert [(h.name, len(h.nerts), h.pace_ms) for h in record.rounds[1].deal.hands] == [
        ("you", 11, 2400),
        ("=1+1", 15, 1800),
        ("Ada", 10, 3000),
    ]
    assert next(csv.DictReader(nerts("export", "--csv").out.splitlines()))["rival_1"] == "'=1+1"
    nerts("export", str(tmp_path / "all.jsonl"))
    monkeypatch.setitem(os.environ, "NERTS_HOME", str(tmp_path / "other"))
    assert "2 games" in nerts("import", str(tmp_path / "all.jsonl")).out
    with open_store() as store:
        assert load_game(store, 2) == record


def test_a_shuffle_is_the_same_after_an_undo_and_in_the_store():
    jam = "stuck: shuffle; nerts: QC +3; stock: 9D 9H 5S 5C 3D 3H 9S 9C; piles: KS / KC / 2H / 2D"
    player = Player(jam, screen=False, opponents=0)
    assert player.type("stuck") and "shuffles their waste and stock" in player.words
    player.type("turn")
    first = player.round.record.latest_table().reveal()
    assert player.type("u, u, stuck, turn") and player.round.record.latest_table().reveal() == first
    player.activity.close()
    assert Player(screen=False, setup={"resume": True}).round.view(0) == player.round.view(0)


@given(
    st.text(st.characters(exclude_categories="CZ"), min_size=1, max_size=24)
    | st.sampled_from(["7H", "me", "nerts: 7H +8", "a] [b", "# x", "Aunt Jo", 'a"\\'])
)
def test_any_name_stays_a_name_in_a_position(name):
    view = view_of("nerts: 7H +8; piles: KS / 8S / - / 4C; [rival]; nerts: 9D +2")
    named = replace(view, hands=(view.me, replace(view.rivals[0], name=name)))
    assert parse_position(format_position(named)).view == named


def test_the_welcome_says_who_is_there_and_fits():
    rivals = [f"Rival number {n} of seven=waste-filler@12.5+3" for n in range(7)]
    player = Player(deal=False, against=rivals, handicap=2)
    assert "You have 15 Nerts cards." in player.words and "with its reason" in player.words
    assert "Rival number 6 of seven: waste-filler, 12.5 s, 16 cards." in player.words


def test_the_arena_takes_names_and_piles_too():
    seats = json.loads(nerts("arena", "Mum=steady+5", "steady", "--rounds", "200", "--json").out)[
        "seats"
    ]
    assert seats[0]["name"] == "Mum" and seats[0]["margin"] + seats[0]["interval_95"] < -4


@pytest.mark.parametrize("rules", ["standard", "family"])
@pytest.mark.parametrize(
    ("cards", "lines", "told"),
    [
        (
            "piles: KS / 8S / 7H / 2D",
            "stuck",
            "But a card can still move: 7♥ onto 8♠ (pile 2), typed 32.",
        ),
        ("piles: KS / KC / 2H / 2D", "turn, stuck", "not been through your stock: 1 turn to go."),
        ("piles: KS / KC / 2H / 2D", "turn, turn, stuck", ""),
        ("piles: KS QH / KC / 2H / 2D", "turn, turn, stuck", ""),
    ],
)
def test_saying_stuck_too_soon_is_taken_and_remarked_on(rules, cards, lines, told):
    position = f"nerts: 7C +3; stock: 9C 9S 5S 5C 4D 4H; {cards}; [rival]; nerts: 9H +9"
    player = Player(f"rules: {rules}; {position}", pace=600)
    assert player.type(lines) and player.round.view(0).me.stuck
    assert told in player.words and ("But " in player.words) == bool(told)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["family"], "Only going out counts"),
        (["--flip", "1"], "one at a time"),
        (["--flip", "1"], "be choosier"),
        (["--spaces", "nerts"], "takes only the Nerts card"),
        (["--stuck", "shuffle"], "shuffles their waste and stock"),
    ],
)
def test_the_rules_page_follows_the_switches(flags, words):
    assert words in nerts("rules", *flags).words and words not in nerts("rules").words


def test_no_preset_has_a_new_house_rule():
    assert {(rules.spaces, rules.flip) for rules in PRESETS.values()} == {("any", "3")}


@pytest.mark.parametrize(
    ("text", "rivals"),
    [
        ("Mum=hard Sam=easy-3", ["Mum=hard", "Sam=easy-3"]),
        (
            "Mum=hard and Aunt Jo = no merge @ 2,5 s +1",
            ["Mum=hard", "Aunt Jo = no merge @ 2,5 s +1"],
        ),
        ("hard easy@3 Dad=steady", ["hard", "easy@3", "Dad=steady"]),
        ("Easy Ed=hard", ["Easy Ed=hard"]),
        ("Mum and Dad=hard", ["Mum and Dad=hard"]),
    ],
)
def test_rivals_in_one_text_are_not_taken_for_one_long_name(text, rivals):
    assert check_rivals([text]) == rivals


def test_the_settings_file_may_give_each_rival_a_line(nerts_home):
    nerts_home.mkdir(exist_ok=True)
    (nerts_home / "settings.toml").write_text('[against]\nMum = "hard"\n"Aunt Jo" = "easy-3"\n')
    assert table()[1:] == [("Mum", "choosy", 1800, 13), ("Aunt Jo", "casual", 4500, 10)]


def lost_round(rules, *rivals):
    player = Player(turns=True, against=rivals, rules=PRESETS[rules], my_pace=60)
    while not player.round.over:
        player.type("turn, stuck")
    return player


@pytest.mark.parametrize("rules", PRESETS)
def test_the_score_sheet_has_room_for_any_names(rules):
    names = ["おばあちゃん" * 4, "O`Ma", "D`Pa", "Grandma Ann", "Grandma Sue", "W" * 24, "x"]
    player = lost_round(rules, *(f"{name}=hard-9" for name in names))
    assert max(map(cell_len, player.screen.splitlines())) == 80
    assert ("Grandma Sue " in player.words) or rules == "racing-demon"
    assert "O`Ma: " in Player(deal=False, against=["O`Ma=hard", "D`Pa=hard"]).words


def test_the_race_to_go_out_starts_from_each_players_own_pile():
    seen = lost_round("family", "Mum=hard", "Sam=easy-5").activity.seen
    bars = {row[0]: row[-1] for row in score_sheet(seen).blocks[0].rows}
    assert (bars["Sam"].most, bars["Mum"].most) == (8, 13)


@pytest.mark.parametrize("line", ["w1", "w3", "w pile", "31"])
def test_a_refusal_sends_no_card_to_a_space_that_the_house_keeps(line):
    player = Player("spaces: nerts; nerts: 9H +5; waste: KS +3; piles: - / KC / 4C / 7D")
    assert not player.type(line) and "a space takes only your Nerts card" in player.words


JAMMED = "stock: 9C 9S 5S 5C 4D 4H; piles: KS / KC / 2H / 2D"


def test_the_turns_that_a_position_has_made_count_toward_being_stuck():
    player = Player(f"nerts: 7C +3; idle: 1; {JAMMED}; [rival]; nerts: 9H +9", pace=600)
    assert player.type("turn, stuck") and "But " not in player.words


def test_the_hints_stuck_is_not_contradicted_where_the_only_move_loses_the_game():
    rules, rival = "call: auto; target: 1; penalty: 0", "[rival]; nerts: 9H +2; idle: 60"
    cards = "foundations: KD; nerts: QH; idle: 60; piles: KS / KC / 2S / 2C"
    player = Player(f"{rules}; {cards}; stock: 9C 9S 5S +44; {rival}", turns=True)
    assert player.type("?") and "Type stuck" in player.words
    assert player.type("stuck") and "But " not in player.words


JOINED = ["علی\u200cرضا", "👩\u200d👧", "🏴\U000e0067\U000e0062\U000e007f", "Jo \U0001fa77"]


@pytest.mark.parametrize("name", JOINED)
def test_a_name_keeps_its_joiners(name):
    assert nerts("config", "against", f"{name}=hard").code == 0
    shown = subprocess.run([*NERTS, "config", "against"], capture_output=True, encoding="utf-8")
    assert shown.stdout == f"{name}=hard\n"
    assert table()[1][0] == name


@pytest.mark.parametrize("name", ["a\u202eb", "a\u2066b", "a\u200fb", "a\x9bb", "\u200d"])
def test_a_name_can_neither_steer_the_terminal_nor_be_invisible(name):
    result = nerts("config", "against", f"{name}=hard")
    assert result.code == 2 and "is no name" in result.err and result.err.strip().isprintable()


def test_a_huge_list_of_rivals_is_refused_wherever_it_comes_from(nerts_home):
    huge = "a " * 20_000
    results = [nerts("play", "--against", huge), nerts("config", "against", *huge.split())]
    nerts_home.mkdir(exist_ok=True)
    for value in (huge, huge.split()[:9000]):
        (nerts_home / "settings.toml").write_text(f"against = {json.dumps(value)}")
        results.append(nerts("play"))
    for result in results:
        assert result.code == 2 and "the most is 1000 characters" in result.err
