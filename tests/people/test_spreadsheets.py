"""Sheets from files: the same result however they were saved, or a message with the cause."""

import csv
from datetime import date

import pytest

from nerts_cli.errors import InputError
from nerts_cli.people.spreadsheet.dates import read_dates
from nerts_cli.store.database import open_store
from nerts_cli.store.sheets import load_sheets
from tests.people.sheets import add, people, totals
from tests.store.commands import nerts

SCORES = "Round,me,Ann\n1,-3,20\n2,12,5\n3,-8,16\n4,7,11\n"
TOTALS = {"me": 8, "Ann": 52}
COUNTS = "1,9,6,20,0\n2,12,0,11,3\n3,6,7,16,0\n4,11,2,11,0\n"
RUNNING = "Round,me,Ann\n1,-3,20\n2,9,25\n3,1,41\n4,8,52\n"


@pytest.mark.parametrize(
    "text",
    [
        SCORES,
        "\ufeffEaster, at home;;\r\n;;\r\n" + SCORES.replace(",", ";").replace("-", "−"),
        SCORES.replace(",", "\t") + "5\t\t\n\nTotal\t8\t52\n",
        SCORES + ",8,52\n",
        SCORES.replace("Ann\n", "Ann\n-,-,-\n") + "5,-,-\n",
        SCORES + "Summe,8,52\n",
        "ME,Ann\n(3),20.0\n+12,5\n-8,16\n7,11\n8,52\n",
        "Runde,me,Ann,Notes\n1,-3,20,close\n2,12,5,\n3,-8,16,\n4,7,11,\n",
        "Round,me up,me left,Ann up,ann left\n" + COUNTS + "Total,38,15,58,3\n",
        ",me,,Ann,\nRound,Up,Left,Up,Left\n" + COUNTS,
        RUNNING.replace("me,Ann", "me total,Ann (total)"),
    ],
)
def test_one_game_however_it_was_kept(text):
    state = add(text)
    assert (totals(state), state["rounds"]) == (TOTALS, 4)
    assert "nothing to add" in add(SCORES)["message"] and people()["Ann"]["rounds"] == 4


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_name_keeps_its_accent(encoding):
    state = add(SCORES.replace("Ann", "Zoë"), encoding=encoding)
    assert state["players"] == ["me", "Zoë"] and "of me and Zoë" in state["message"]
    assert ("CSV UTF-8" in state["message"]) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            SCORES + "Total,8,25\n",
            "Line 6: the total for Ann is '25', but that column adds up to 52",
        ),
        (SCORES + ",8,25\n", "the total for Ann"),
        (SCORES + "Average,2,13\n", "'Average' is neither a round nor the total"),
        ("Where,me,Ann\nHome,9,3\nAway,5,-1\nAverage,7,1\n", "'Average' is neither"),
        ("me,Ann,Bo\n9,3,1.5\n", "Bo has '1.5'"),
        ("me,Ann\nx,\n,x\n", "--rules family"),
        ("Date,me,Ann\nDec-25,9,3\n", "'Dec-25' is no date"),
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
def test_a_sheet_that_is_wrong_or_unclear_adds_nothing(text, cause):
    assert cause in add(text) and not people()


def test_running_totals_are_read_on_the_players_word_and_can_replace_a_misreading():
    assert add(RUNNING, "--no-running")["totals"] == [15, 138]
    assert "--replace s1" in add(RUNNING, "--running")
    assert totals(add(RUNNING, "--running", "--replace", "s1")) == TOTALS
    assert people()["Ann"]["rounds"] == 4


def test_what_is_assumed_is_said():
    said = add("Al,Bo,Cy\n9,-3,\n-2,8,4\n")["message"]
    assert all(words in said for words in ("today", "Cy has no score", "--running", "rename"))


@pytest.mark.parametrize("heading", ["Called it", "", "Nerts"])
def test_a_column_of_names_says_who_went_out_and_one_of_no_scores_is_passed_over(heading):
    state = add(
        f"Timestamp,Ann,Bo,{heading},Wet,Cy,Where\n"
        "2020-05-01 19:30:12,9,20,,FALSE,,Home\n2020-05-01 19:41:00,3,-3,bo,TRUE,,Home\n"
        "2020-05-08 20:02:31,6,9,Draw,TRUE,,Ann's\n2020-05-08 20:15:09,-4,7,Cy,,22,\n"
    )
    assert totals(state) == {"Ann": 14, "Bo": 33, "Cy": 22}
    assert "4 rounds of Ann, Bo and Cy" in state["message"] and "who went out" in state["message"]
    assert "no player's scores: 'Timestamp', 'Wet' and 'Where'." in state["message"]
    rounds = csv.DictReader(nerts("export", "--csv").out.splitlines())
    assert [each["went_out"] for each in rounds] == ["", "Bo", "", "Cy"]


def test_where_going_out_scores_the_column_of_names_must_be_clear():
    family = "me,Ann,Bo,Nertz\n,,,Ann\n,,,Draw\n,,,me\n,,,Ann\n"
    assert "'Anne' is not playing" in add(family + ",,,Anne\n", "--rules", "family")
    assert "'Nertz' or 'Host'" in add("me,Ann,Nertz,Host\n,,Ann,me\n,,me,me\n", "--rules", "family")
    assert add(family, "--rules", "family")["totals"] == [1, 2, 0]


def test_a_dash_is_sitting_out_unless_it_cannot_be_and_the_message_says_which():
    absent = add("me,Ann,Bo\n5,-,9\n-3,12,4\n")
    assert "dash is read as sitting" in absent["message"] and people()["Ann"]["rounds"] == 1
    zero = add("me,Jo\n5, -  \n-3,12\n-,2\n")
    assert "dash is read as 0" in zero["message"] and (zero["rounds"], zero["totals"]) == (
        3,
        [2, 14],
    )
    assert add("me up,me left,Kit up,Kit left\n14,-,9,3\n")["totals"] == [14, 3]


def test_bonuses_and_first_out_have_their_columns():
    demon = "me up,me left,me kings,Ann up,Ann left,Ann kings,Out\n20,0,1,9,0,0,ann\n"
    assert add(demon, "--rules", "racing-demon")["totals"] == [25, 19]
    assert "go out?" in add(demon.replace(",ann", ","), "--rules", "racing-demon")
    assert add("me,Ann,Bo\nx,,\n,x,-\n0,1,0\n", "--rules", "family")["totals"] == [1, 2, 0]
    assert "--rules standard" in add(SCORES, "--rules", "family")


def test_rounds_keep_their_days_and_piles():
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


@pytest.mark.parametrize("order", [1, -1], ids=["oldest first", "newest first"])
def test_days_without_a_year_are_the_latest_that_keep_their_order(order):
    texts = ["29-Feb", "25-Dec", "2-Jan", "Jun 3", "25-Dec 19:30"]
    days = [(2024, 2, 29), (2024, 12, 25), (2025, 1, 2), (2025, 6, 3), (2025, 12, 25)]
    assert read_dates(texts[::order], date(2026, 2, 1)) == [date(*day) for day in days[::order]]


def test_a_missing_year_is_remarked_on():
    assert "no year" in add("Date,me,Ann\n25-Dec,9,3\n")["message"]


def test_a_column_of_names_never_overrules_the_marks():
    rows = "1,,,Mum\n,1,,Mum\n,,1,Mum\n"
    said = add("me,Mum,Dad,Played at\n" + rows, "--rules", "family")
    assert "Line 2: It marks me as out, but a column of names has 'Mum'" in said
    read = add("me,Mum,Dad,Notes\n" + rows, "--rules", "family")
    assert totals(read) == {"me": 1, "Mum": 1, "Dad": 1}


def test_dates_that_were_passed_over_are_pointed_out():
    said = add("Year,Timestamp,me,Mum\n2024,2024-05-01 20:15,3,9\n")["message"]
    assert "'Year' and 'Timestamp'. If one of those has the dates, head it 'date'." in said
