"""A round's table goes wherever the round does, and the two are never added together."""

import csv
import io
import shutil
from dataclasses import replace

import pytest

from nerts_cli.match.record import REAL, SORTED, HumanSeat
from nerts_cli.store.database import open_store
from nerts_cli.store.games import load_game
from nerts_cli.store.summaries import latest_summaries
from tests.store.commands import nerts
from tests.store.histories import EXPORT_1, history, living_in
from tests.store.playing import MEDIUM, begin, play, stored_game


@pytest.fixture
def games():
    """One at each table, the real one with a misfit."""
    first = stored_game(max_rounds=1)
    with open_store() as store:
        saved, second = begin(
            store, seed=2, max_rounds=1, pacing=replace(MEDIUM, people={0: HumanSeat(REAL)})
        )
        second.round.fumble(0)
        play(saved, second)
        saved.close()
    return [first.record, second.record]


def stored():
    with open_store() as store:
        return [load_game(store, number) for number in (1, 2)]


def test_it_is_stored_exported_and_imported(games, nerts_home, tmp_path):
    assert stored() == games
    nerts("export", tmp_path / "all.jsonl")
    shutil.copy(nerts_home / "nerts.db", tmp_path / "copy.db")
    for source in ("all.jsonl", "copy.db"):
        with living_in(tmp_path / f"from {source}"):
            nerts("import", tmp_path / source)
            assert stored() == games
            with open_store() as store:
                assert [each.game for each in latest_summaries(store, 9, table=REAL)] == [2]


def test_the_exports_name_it_after_all_that_they_had(games):
    assert [[*row["deal"].items()][-1] for row in history()["rounds"]] == [
        ("table", SORTED),
        ("table", REAL),
    ]
    rows = list(csv.reader(io.StringIO(nerts("export", "--csv").out)))
    assert [row[-2:] for row in rows] == [["rival_7_score", "table"], ["", SORTED], ["", REAL]]


def test_rounds_that_name_no_table_were_sorted():
    nerts("import", EXPORT_1)
    with open_store() as store:
        assert latest_summaries(store, 99, table=SORTED) == latest_summaries(store, 99) != []


def test_the_stats_and_the_history_keep_them_apart(games):
    stats = nerts("stats", "--detail").words
    assert "Over 1 live round, real table" in stats and stats.count("Over 1 live round") == 2
    first, second = nerts("history").out.splitlines()[1:3]
    assert second.split()[-1] == "r" != first.split()[-1]
