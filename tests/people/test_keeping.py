"""What was typed at the table outlasts a full disk, a swapped file and a merge."""

import shutil
import sqlite3
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from nerts_cli.activities.score.activity import Pad
from nerts_cli.engine.rules import STANDARD
from nerts_cli.people.entries import Entry
from nerts_cli.store.database import open_store
from nerts_cli.store.safety.connection import Connection
from nerts_cli.store.sheets import add_hosted_round, load_sheets
from tests.contexts import context_at, enter, farewell
from tests.people.sheets import pad, people, totals
from tests.store.commands import nerts
from tests.store.histories import NOON, imported, living_in


@contextmanager
def full_disk():
    """Reading still works."""
    transaction = Connection.transaction

    @contextmanager
    def failing(self, writes):
        with transaction(self, writes) as db:
            yield db
            if writes:
                raise sqlite3.OperationalError("database or disk is full")

    with patch.object(Connection, "transaction", failing):
        yield


def stored():
    with open_store() as store:
        return [sheet.totals() for sheet in load_sheets(store) if sheet.rounds]


@pytest.mark.parametrize(
    ("lines", "kept"),
    [
        (["2, 0", "4, 0"], [7]),
        (["u", "2, 0"], [2]),
        (["fix 1 me 8"], [8]),
        (["50, 0", "50, 0", "3, 0"], [101, 3]),
    ],
)
@pytest.mark.parametrize("then", ["quit", "look"])
def test_all_that_was_typed_on_a_full_disk_is_saved_once_there_is_room(lines, kept, then):
    activity = Pad(context_at(), ["me", "Mum"])
    activity.submit("1, 0")
    with full_disk():
        enter(activity, *lines)
        assert activity.farewell() is None
    activity.submit(then)
    assert [each["me"] for each in stored()] == kept and "Saved" in farewell(activity)


def test_so_is_a_hosted_round():
    entries = {"me": Entry(13, 1), "Mum": Entry(13, 5)}
    with open_store() as store, full_disk():
        assert not add_hosted_round(store, NOON, NOON, STANDARD, entries)
    assert people()["Mum"]["rounds"] == 1


def test_an_older_file_that_is_copied_over_the_open_one_takes_nothing(nerts_home, tmp_path):
    pad("me Jo", "1, 1")
    shutil.copy(nerts_home / "nerts.db", tmp_path / "old.db")
    activity = Pad(context_at(), ["me", "Mum"])
    enter(activity, "50, 0", "50, 0", "3, 0", "fix 1 me 4")
    shutil.copy(tmp_path / "old.db", nerts_home / "nerts.db")
    activity.submit("quit")
    activity.store.close()
    assert [each["me"] for each in stored()] == [1, 100, 4]


@pytest.mark.parametrize(
    ("change", "name"), [(("rename", "Sam", "Sammy"), "Sammy"), (("forget", "Sam"), "someone 1")]
)
@pytest.mark.parametrize("merged_here", [True, False])
def test_a_new_name_holds_for_rounds_from_another_machine(tmp_path, change, name, merged_here):
    pad("me Mum Sam", "1, 2, 3")
    nerts("export", tmp_path / "both.jsonl")
    nerts("people", *change)
    nerts("export", tmp_path / "here.jsonl")
    with living_in(tmp_path / "other"):
        nerts("import", tmp_path / "both.jsonl")
        pad("--resume", "10, 20, 30", "cards Sam 9", "fix 1 Sam 4", "new me Sam", "5, 5")
        nerts("export", tmp_path / "other.jsonl")
    with living_in(tmp_path / ("home" if merged_here else "other")):
        imported(tmp_path / ("other.jsonl" if merged_here else "here.jsonl"))
        assert stored() == [{"me": 11, "Mum": 22, name: 34}, {"me": 5, name: 5}]
        assert '"Sam"' not in nerts("export").out


def test_two_people_who_are_each_forgotten_on_one_machine_keep_their_own_scores(tmp_path):
    pad("me Mum Sam", "1, 2, 3")
    nerts("export", tmp_path / "both.jsonl")
    with living_in(tmp_path / "other"):
        nerts("import", tmp_path / "both.jsonl")
        pad("--resume", "10, 20, 30")
        nerts("people", "forget", "Mum")
        nerts("export", tmp_path / "other.jsonl")
    nerts("people", "forget", "Sam")
    imported(tmp_path / "other.jsonl")
    assert totals(pad("--sheet s1")[0]) == {"me": 11, "someone 1": 22, "someone 2": 33}


def test_somebody_who_joins_on_both_machines_is_one_person(tmp_path):
    pad("me Mum", "1, 2")
    nerts("export", tmp_path / "both.jsonl")
    with living_in(tmp_path / "other"):
        nerts("import", tmp_path / "both.jsonl")
        pad("--resume", "add Jo", "add Kit", "0, 0, 4, 8")
        nerts("export", tmp_path / "other.jsonl")
    pad("--resume", "add jo", "0, 0, 1")
    imported(tmp_path / "other.jsonl")
    assert stored() == [{"me": 1, "Mum": 2, "jo": 5, "Kit": 8}]
