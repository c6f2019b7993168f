"""Whether two sheets are one: it is certain, or it is asked. And a wrong one can go."""

import re
import shlex
from contextlib import nullcontext

import pexpect
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.benchmarks.speed import NERTS
from tests.people.sheets import add, pad, people, totals
from tests.store.commands import nerts
from tests.store.histories import history, imported, living_in

ROWS = ["4,11", "-2,7", "13,0", "6,15", "9,-5"]
FAMILY = ("--rules", "family")


def text(rows, names="me,Mum"):
    return "\n".join([names, *rows, ""])


def winners(letters):
    rows = (",".join("x" * (each == letter) for each in "abc") for letter in letters)
    return text(rows, "me,Mum,Dad")


def undo(message):
    assert nerts(*shlex.split(re.search("`nerts (restore .*)`", message)[1])).code == 0


def test_the_same_adds_nothing_and_more_rows_grow_even_under_a_new_name():
    add(text(ROWS[:3], "Alex,Mum"))
    nerts("people", "rename", "alex", "me")
    nerts("people", "forget", "Mum")
    assert "nothing to add" in add(text(ROWS[:3], "Alex,Mum"))["message"]
    grown = add(text(ROWS, "Alex,Mum"))
    assert "added 2 rounds" in grown["message"] and totals(grown) == {"me": 30, "someone 1": 28}


@pytest.mark.parametrize(
    "mended",
    [
        text(ROWS[:2] + ROWS[3:]),
        text(ROWS[1:]),
        text(ROWS[:-1]),
        text([*ROWS[:2], "1,1", *ROWS[2:]]),
        text(["4,12", *ROWS[1:], "3,3"]),
        text(ROWS[::-1]),
        text(ROWS, "me,Mom"),
        text([f"{row},17" for row in ROWS], "me,Mum,Mum dealt"),
    ],
    ids=["doubled", "early", "last", "missed", "cell", "order", "name", "pile"],
)
def test_any_other_change_is_refused_until_it_is_said_to_be_one_sheet_or_two(mended, tmp_path):
    with living_in(tmp_path / "alone"):
        alone = add(mended)
    add(text(ROWS))
    before = history()
    assert "--replace s1" in add(mended) and history() == before
    replaced = add(mended, "--replace", "s1")
    assert totals(pad("--sheet s1")[0]) == totals(replaced) == totals(alone)
    assert sum(each["rounds"] for each in people().values()) == alone["rounds"]
    undo(replaced["message"])
    assert history() == before
    add(mended, "--new")
    assert sum(each["rounds"] for each in people().values()) == alone["rounds"] + len(ROWS)


@pytest.mark.slow
def test_no_second_reading_changes_a_round_that_is_stored(tmp_path_factory):
    rows = st.lists(st.sampled_from(ROWS), min_size=1, max_size=6)

    @given(rows, rows)
    def check(first, second):
        with living_in(tmp_path_factory.mktemp("home")):
            add(text(first), "--no-running")
            before, state = history()["sheet_rounds"], add(text(second), "--no-running")
            after = history()["sheet_rounds"]
        assert all(row in after for row in before)
        grows = second[: len(first)] == first
        added = 0 if isinstance(state, str) else len(second) - len(first) * grows
        assert len(after) == len(before) + added

    check()


def test_another_evening_and_other_people_need_no_question():
    add(text(ROWS))
    assert add(text(["1,20", "8,3", "-9,12"]))["rounds"] == 3
    assert add(text(ROWS, "Jo,Kit"))["rounds"] == 5
    add(winners("abbcabcc"), *FAMILY)
    assert add(winners("ccaaac"), *FAMILY)["rounds"] == 6


@pytest.mark.parametrize("letters", ["abb", "abbcabcc", "abbcabccab", "abcabcc"])
def test_winners_alone_never_prove_that_two_evenings_are_one(letters):
    add(winners("abbcabcc"), *FAMILY)
    assert "--new" in add(winners(letters), *FAMILY)
    add(winners(letters), *FAMILY, "--new")
    assert people()["Mum"]["rounds"] == 8 + len(letters)


def test_a_replacement_without_dates_keeps_its_days():
    add("25 December 2020\n" + text(ROWS))
    add(text([*ROWS[1:], "2,2", "3,3"]), "--replace", "S1")
    assert {row["played"][:7] for row in history()["sheet_rounds"]} == {"2020-12"}


@pytest.mark.parametrize(("answer", "rounds"), [("replace", 4), ("new", 9), ("", 5)])
def test_a_terminal_is_asked(tmp_path, answer, rounds):
    add(text(ROWS))
    (file := tmp_path / "mended.csv").write_text(text(ROWS[1:]))
    child = pexpect.spawn(NERTS[0], [*NERTS[1:], "score", "--from", str(file)], timeout=60)
    child.expect("s1 has 5 rounds.*The file has 4 rounds.*keep both")
    child.sendline(answer)
    child.expect(pexpect.EOF)
    child.close()
    assert (child.exitstatus, people()["Mum"]["rounds"]) == (0 if answer else 2, rounds)


def test_a_deleted_sheet_leaves_the_others_their_numbers_and_stays_gone(tmp_path):
    pad("me Mum", "1, 2", "new me Jo", "3, 4")
    nerts("export", tmp_path / "old.jsonl")
    said = nerts("score", "--delete", "s1").words
    nerts("import", tmp_path / "old.jsonl")
    assert [*people()] == ["Jo"] and pad("--sheet s2")[0]["totals"] == [3, 4]
    assert nerts("score", "--delete", "s1").code == 2 and "Mum" not in nerts("export").out
    undo(said)
    assert [*people()] == ["Jo", "Mum"]


@pytest.mark.parametrize("flags", ["--new", "--replace s1", "--from a --new --replace s1"])
def test_flags_that_make_no_sense_together_are_refused(flags):
    assert nerts("score", *flags.split()).code == 2


def exported_elsewhere(tmp_path, *texts, flags=()):
    with living_in(tmp_path / "other"):
        for each in texts:
            add(each, *flags)
        nerts("export", "--force", tmp_path / "other.jsonl")
    return tmp_path / "other.jsonl"


@pytest.mark.parametrize(("here", "there"), [(5, 5), (3, 5), (5, 3)])
def test_one_file_that_is_read_on_two_machines_counts_once(tmp_path, here, there):
    add(text(ROWS[:here], "Alex,Mum"))
    nerts("people", "rename", "Alex", "me")
    imported(exported_elsewhere(tmp_path, text(ROWS[:there], "Alex,Mum")))
    assert {name: each["rounds"] for name, each in people().items()} == {"Mum": 5}


def test_so_do_its_new_rows_where_they_shared_the_sheet_before(tmp_path):
    imported(exported_elsewhere(tmp_path, text(ROWS[:2])))
    add(text(ROWS[:4]))
    imported(exported_elsewhere(tmp_path, text(ROWS)))
    assert totals(pad("--sheet s1")[0]) == {"me": 30, "Mum": 28}


def test_so_does_one_of_winners_but_a_mere_likeness_is_only_pointed_out(tmp_path):
    add(winners("abbca"), *FAMILY)
    imported(exported_elsewhere(tmp_path, winners("abbca"), flags=FAMILY))
    assert people()["Mum"]["rounds"] == 5
    said = imported(exported_elsewhere(tmp_path, winners("abb"), flags=(*FAMILY, "--new")))
    assert people()["Mum"]["rounds"] == 8 and "s1 and s2 are alike" in said


def test_two_sheets_that_were_said_to_be_two_stay_two_on_another_machine(tmp_path):
    add(text(ROWS))
    imported(exported_elsewhere(tmp_path, text(ROWS), text(ROWS), flags=["--new"]))
    assert people()["Mum"]["rounds"] == 10


@pytest.mark.parametrize("changed_here", [False, True])
def test_new_names_hold_where_each_machine_read_the_file_itself(tmp_path, changed_here):
    def change():
        nerts("people", "forget", "Sam")
        nerts("people", "rename", "Mum", "Mother")

    for is_here in (True, False):
        with nullcontext() if is_here else living_in(tmp_path / "other"):
            add("me,Mum,Sam\n1,9,4\n-3,12,0\n7,2,-5\n")
            pad("me Sam Mum", f"{1 + is_here}, 2, 3")
            if is_here == changed_here:
                change()
            nerts("export", tmp_path / f"{is_here}.jsonl")
    imported(tmp_path / "False.jsonl")
    assert {name: each["rounds"] for name, each in people().items()} == {"Mother": 5}
    assert "Sam" not in nerts("export").out


def test_a_name_that_a_replacement_mends_is_not_taken_for_a_stranger():
    add(text(ROWS, "me,JosŽ"))
    assert "is new" not in add(text(ROWS, "me,José"), "--replace", "s1")["message"]
