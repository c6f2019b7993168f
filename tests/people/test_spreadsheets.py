"""Sheets from files: the same result however they were saved, or a message with the cause."""

import json
from datetime import date

import pytest

from nerts_cli.errors import InputError
from nerts_cli.people.spreadsheet.dates import read_dates
from nerts_cli.store.database import open_store
from nerts_cli.store.sheets import load_sheets
from tests.people.sheets import people, totals
from tests.store.commands import nerts

SCORES = "Round,me,Ann\n1,-3,20\n2,12,5\n3,-8,16\n4,7,11\n"
TOTALS = {"me": 8, "Ann": 52}
COUNTS = "1,9,6,20,0\n2,12,0,11,3\n3,6,7,16,0\n4,11,2,11,0\n"
RUNNING = "Round,me,Ann\n1,-3,20\n2,9,25\n3,1,41\n4,8,52\n"


@pytest.fixture
def add(tmp_path):
    def add(text, *flags, encoding="utf-8"):
        (file := tmp_path / "sheet.csv").write_bytes(text.encode(encoding))
        result = nerts("score", "--json", "--from", file, *flags)
        return json.loads(result.out) if result.code == 0 else " ".join(result.err.split())

    return add


@pytest.mark.parametrize(
    "text",
    [
        SCORES,
        "\ufeffEaster, at home;;\r\n;;\r\n" + SCORES.replace(",", ";").replace("-", "−"),
        SCORES.replace(",", "\t") + "5\t\t\n\nTotal\t8\t52\n",
        SCORES + ",8,52\n",
        SCORES + "Summe,8,52\n",
        "ME,Ann\n(3),20.0\n+12,5\n-8,16\n7,11\n8,52\n",
        "Runde,me,Ann,Notes\n1,-3,20,close\n2,12,5,\n3,-8,16,\n4,7,11,\n",
        "Round,me up,me left,Ann up,ann left\n" + COUNTS + "Total,38,15,58,3\n",
        ",me,,Ann,\nRound,Up,Left,Up,Left\n" + COUNTS,
        RUNNING.replace("me,Ann", "me total,Ann (total)"),
    ],
)
def test_one_game_however_it_was_kept(add, text):
    state = add(text)
    assert (totals(state), state["rounds"]) == (TOTALS, 4)
    assert "nothing to add" in add(SCORES)["message"] and people()["Ann"]["rounds"] == 4


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_name_keeps_its_accent(add, encoding):
    assert add(SCORES.replace("Ann", "Zoë"), encoding=encoding)["players"] == ["me", "Zoë"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            SCORES + "Total,8,25\n",
            "Line 6: the total for Ann is '25', but that column adds up to 52",
        ),
        (SCORES + ",8,25\n", "the total for Ann"),
        (SCORES + "Average,2,13\n", "'Average' is neither a round nor the total"),
        (SCORES + "5,1,lots\n", "Line 6: Ann has 'lots'"),
        (SCORES + "5,1,2,3\n", "'3' is under no heading"),
        (SCORES + "5,-30,2\n", "Line 6: me: a round scores from -26"),
        (SCORES + "5,1,\n", "Line 6: A round has 2 to 8 players"),
        (RUNNING, "Ann look like running totals"),
        (RUNNING + "Total,8,52\n", "add --running"),
        ("me,Ann,ann\n1,2,3\n", "Two columns"),
        ("me up,me left,Ann up\n1,2,3\n", "Ann needs both"),
        ("me,me up,me left,Ann\n5,9,1,3\n", "score 7 under these rules, not 5"),
        ("me,Ann\n1,0\n0,1\n", "--rules family"),
        ("01/02/2020\n" + SCORES, "either of two days"),
        ("Round,me,Ann\n", "no rounds"),
        ("", "no row of names"),
        ("x" * 1_100_000, "over 1 MB"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_sheet_that_is_wrong_or_unclear_adds_nothing(add, text, cause):
    assert cause in add(text) and not people()


def test_running_totals_are_read_on_the_players_word_and_replace_a_misreading(add):
    assert add(RUNNING, "--no-running")["totals"] == [15, 138]
    assert totals(add(RUNNING, "--running")) == TOTALS and people()["Ann"]["rounds"] == 4


def test_what_is_assumed_is_said(add):
    said = add("Al,Bo,Cy\n9,-3,\n-2,8,4\n")["message"]
    assert all(words in said for words in ("today", "Cy has no score", "--running", "rename"))


def test_a_sheet_is_known_again_when_it_has_grown_or_been_corrected_or_renamed(add):
    text = SCORES.replace("me", "Alex")
    add(text)
    nerts("people", "rename", "alex", "me")
    grown = add(text.replace("12,5", "12,6") + "5,1,2\n")
    assert "added 1 round and corrected round 2" in grown["message"]
    assert totals(grown) == {"me": 9, "Ann": 55} and people()["Ann"]["rounds"] == 5
    assert "Added 4 rounds" in add(SCORES.replace("Ann", "Bo"))["message"]


def test_bonuses_and_first_out_have_their_columns(add):
    demon = "me up,me left,me kings,Ann up,Ann left,Ann kings,Out\n20,0,1,9,0,0,ann\n"
    assert add(demon, "--rules", "racing-demon")["totals"] == [25, 19]
    assert "go out?" in add(demon.replace(",ann", ","), "--rules", "racing-demon")
    assert add("me,Ann,Bo\nx,,\n,x,-\n0,1,0\n", "--rules", "family")["totals"] == [1, 2, 0]
    assert "--rules standard" in add(SCORES, "--rules", "family")


def test_rounds_keep_their_days_and_piles(add):
    add("Date,me,Ann,Ann dealt\n25/12/2020,9,-3,17\n,-2,8,17\n02/01/2021,5,5,\n")
    with open_store() as store:
        (sheet,) = load_sheets(store)
    days = [(f"{r.played.astimezone():%d %b}", r.entries["Ann"].dealt) for r in sheet.rounds]
    assert days == [("25 Dec", 17), ("25 Dec", 17), ("02 Jan", 13)]


@pytest.mark.parametrize(
    "text",
    ["2020-12-25 19:30", "Nerts, 25th December 2020", "Dec 25, 2020", "12/25/20", "25.12.20"],
)
def test_a_date_as_people_write_it(text):
    assert read_dates([text], date(2027, 1, 1)) == [date(2020, 12, 25)]
    with pytest.raises(InputError):
        read_dates([text], date(2020, 1, 1))
