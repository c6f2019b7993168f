"""People in the rest of the product: as rivals, in the history, and in the data."""

import csv
import io
from dataclasses import replace
from datetime import timedelta

import pytest
from rich.cells import cell_len

from nerts_cli.activities.hint.activity import TableForm
from nerts_cli.activities.hint.answer import Budget, PositionReader
from nerts_cli.activities.hint.rivals import KnownRivals
from nerts_cli.activities.score.activity import Pad
from nerts_cli.engine.rules import STANDARD
from nerts_cli.match.seating import Seating
from nerts_cli.people.entries import Entry
from nerts_cli.store.database import open_store
from nerts_cli.store.form import load_form
from nerts_cli.store.settings import Settings
from nerts_cli.store.sheets import add_hosted_round
from nerts_cli.store.summaries import latest_summaries
from nerts_cli.terminal.interview import interview
from tests.contexts import context_at
from tests.people.sheets import evening, pad, people, totals
from tests.players import Player
from tests.store.commands import nerts
from tests.store.histories import NOON, imported, living_in


def seated(*against, **settings):
    hands = Player(screen=False, against=against, **settings).round.record.deal.hands
    return [(hand.name, hand.pace_ms, len(hand.nerts)) for hand in hands]


def test_a_name_seats_the_stand_in_and_a_level_of_that_name_wins():
    evening()
    pad("me Hard", "1, 1")
    pace_ms = 1000 * people()["Mum"]["pace"]
    assert seated("mum+2", "Hard", "Sam@9") == [
        ("you", 7000, 13),
        ("Mum", pace_ms, 15),
        ("Ada", 1800, 13),
        ("Sam", 9000, 13),
    ]
    assert pace_ms < 7000 and "Did you mean 'Mum'?" in nerts("play", "--against", "Mmu").err


def test_quick_slow_and_careful_follow_the_players_own_level():
    kinds = ("Mum=quick", "Dad=slow", "Gran=careful")
    assert [pace_ms for _, pace_ms, _ in seated(*kinds)] == [7000, 5250, 9310, 8050]
    Player(screen=False, level="medium", my_pace=2).finish_round()
    with open_store() as store:
        assert load_form(store).pace_ms() == 2000
    me, quick, slow, _ = (pace_ms for _, pace_ms, _ in seated(*kinds))
    assert me == 2000 and quick < 2500 and slow / quick == pytest.approx(1.77, abs=0.02)


def test_an_unknown_kind_lists_the_few_that_a_player_wants():
    error = nerts("play", "--against", "Mum=brilliant").err
    assert "quick    faster than you" in error and "waste-filler" not in error


def test_the_settings_take_only_people_who_are_known():
    assert nerts("config", "against", "Mum, Sam").code == 2
    evening(1)
    assert nerts("config", "against", "Mum, Sam").code == 0
    assert "nerts config against" in nerts("people", "forget", "Sam").out


def test_the_history_and_stats_name_them_and_real_cards_are_no_timed_rounds():
    evening()
    with open_store() as store:
        assert not latest_summaries(store, 9)
    player = Player(screen=False, against=["Mum", "Sam"])
    player.finish_round()
    player.activity.close()
    real, virtual = (" ".join(line.split()) for line in nerts("history").out.splitlines()[1:3])
    assert real.startswith("s1") and real.endswith("Mum, Sam 2 10 20 v 110 open")
    assert "Mum, Sam 2 1" in virtual and "with stand-ins" in nerts("stats").words
    assert "custom" not in nerts("history").out + nerts("stats", "--detail").out


def test_a_blank_table_has_the_players_own_company():
    pad(["me", "Mum/Dad", "7h x"], *["0, 9, 0"] * 3)
    me, *rivals = TableForm(context_at(), Budget(100, 0)).table.view.hands
    assert [hand.name for hand in rivals] == ["Mum/Dad", "7h x"] and rivals[0].pace_ms < me.pace_ms
    assert len(TableForm(context_at(), Budget(100, 0), rivals=1).table.view.rivals) == 1


def test_so_does_one_that_is_asked_for_line_by_line(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("qc +8\nks\n8s\n7h\n\n\n\n"))
    company = KnownRivals((Seating("Mum", "choosy", 1500),), 4000)
    position = interview(PositionReader(Settings(), lambda view: view, None), False, company)
    assert [(hand.name, hand.pace_ms) for hand in position.view.hands] == [
        ("", 4000),
        ("Mum", 1500),
    ]
    assert "Mum" not in " ".join(position.assumptions)


def test_rename_merges_two_but_not_two_who_played_each_other():
    evening(3)
    pad("me Mom/Jo", "1, 2", "new me Mom", "1, 2")
    assert "one person" in nerts("people", "rename", "mom", "MUM").out
    assert {name: each["rounds"] for name, each in people().items()} == {
        "Mum": 4,
        "Mum/Jo": 1,
        "Sam": 3,
    }
    before = people()
    assert "two people" in nerts("people", "rename", "Sam", "Mum").err and people() == before
    assert nerts("people", "rename", "Mum", "mum").code == 0 and "mum" in people()


def test_forget_leaves_no_name_and_an_older_export_does_not_bring_it_back(tmp_path):
    evening()
    nerts("export", tmp_path / "old.jsonl")
    assert nerts("people", "forget", "sam").code == 0
    nerts("import", tmp_path / "old.jsonl")
    assert [*people()] == ["Mum"] and people()["Mum"]["lead"] == -9
    assert "Sam" not in nerts("export").out + nerts("export", "--csv").out + nerts("history").out
    assert nerts("people", "forget", "Sam").code == nerts("people", "forget", "me").code == 2


def test_two_machines_add_to_one_sheet_and_a_round_taken_back_stays_so(tmp_path):
    pad("me Mum", "1, 0", "2, 0")
    nerts("export", tmp_path / "both.jsonl")
    with living_in(tmp_path / "other"):
        assert "1 score sheet" in imported(tmp_path / "both.jsonl")
        pad("--resume", "add Jo", "4, 0, 9")
        nerts("export", tmp_path / "other.jsonl")
    pad("--resume", "u", "8, 0")
    imported(tmp_path / "other.jsonl")
    assert totals(pad("--resume")[0]) == {"me": 13, "Mum": 0, "Jo": 9}


def test_a_damaged_history_is_rebuilt_with_its_sheets_and_the_open_pad():
    evening(3)
    activity = Pad(context_at(), ["me", "Jo"])
    activity.submit("1, 2")
    activity.store.write(lambda db: db.execute("UPDATE sheet_rounds SET entries = '[1]'"))
    activity.submit("3, 4")
    activity.store.close()
    assert {name: each["rounds"] for name, each in people().items()} == {
        "Jo": 2,
        "Mum": 3,
        "Sam": 3,
    }


def test_names_stay_text_in_the_csv_and_the_history():
    pad(["me", "=SUM(A1)", "[red]x"], "1, -2, 3")
    pad([*"abcdefgh"], "1, 2, 3, 4, 5, 6, 7, 8")
    mine, first, rest = csv.DictReader(nerts("export", "--csv").out.splitlines())
    assert (mine["rival_1"], mine["rival_1_score"], mine["table"]) == ("'=SUM(A1)", "-2", "cards")
    assert (first["score"], first["rival_7"], rest["rival_1"]) == ("", "g", "h")
    assert "[red]x" in nerts("history").out


def test_hosted_rounds_count_and_follow_a_new_name_but_are_not_listed():
    entries = {"me": Entry(13, 1), "Mom": Entry(13, 5, pace_ms=2000), "someone 1": Entry(13, 0)}
    for minutes in (1, 1, 2, 3):
        with open_store() as store:
            add_hosted_round(store, NOON, NOON + timedelta(minutes=minutes), STANDARD, entries)
        nerts("people", "rename", "Mom", "Mum")
    assert [(each["name"], each["rounds"], each["pace"]) for each in people().values()] == [
        ("Mum", 3, 2)
    ]
    assert "No games yet" in nerts("history").out


def test_a_whole_table_of_people_is_one_screen():
    names = ["me", *(f"{letter * 9} {letter * 9}" for letter in "ABCDEFG")]
    activity = Pad(context_at(), names, replace(STANDARD, target=999))
    for _ in range(8):
        activity.submit("0, 30, 9, 5, -1, -9, -15, -20")
    lines = nerts("people").out.splitlines()
    assert len(lines) < 24 and max(map(cell_len, lines)) <= 80
