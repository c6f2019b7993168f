"""Sightings as they are kept, and a weakness followed from day to day."""

import shutil
import subprocess
import sys
from datetime import timedelta
from random import Random

import pytest

from nerts_cli.activities.progress import load_seeing
from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.match.record import REAL
from nerts_cli.store.database import open_store
from nerts_cli.store.schema import stamp
from nerts_cli.store.seeing import save_sighting
from nerts_cli.training.seeing.drills import drill_for
from nerts_cli.training.seeing.progress import ANSWERS
from tests.benchmarks.seer import Seer
from tests.contexts import Clock, context_at
from tests.store.commands import nerts
from tests.store.histories import NOON, STORE_2, history, living_in
from tests.store.playing import run_sql


def answer(store, day, time_ms, times=1, pattern=Pattern.MERGE):
    for second in range(times):
        at = NOON + timedelta(day, -second)
        save_sighting(store, at, Sighting(pattern, time_ms), "spot", REAL)


def standing(store, day=0, pattern=Pattern.MERGE):
    return load_seeing(store, NOON + timedelta(day)).patterns[pattern]


def test_only_the_latest_count_now_and_as_of_a_week_ago():
    store = open_store()
    answer(store, -8, 9000, times=30)
    answer(store, 0, 2000, times=ANSWERS)
    assert standing(store)[2:4] == (2000, 9000) and standing(store).sightings == ANSWERS
    assert standing(store, day=-2)[2:4] == (9000, None)


def test_released_answers_count_until_new_ones_replace_them(nerts_home):
    times_ms = {"nerts": 3000, "foundation": 4000, "merge": 5000, "none": 9000}
    rows = [f"(NULL, '{stamp(NOON)}', '{name}', {ms}, 1)" for name, ms in times_ms.items()] * 30
    released = "DELETE FROM spots; DELETE FROM sightings; DELETE FROM reviews"
    run_sql(nerts_home, f"{STORE_2}; {released}; INSERT INTO spots VALUES {', '.join(rows)}")
    store = open_store()
    times_ms = [each.drilled_ms for each in load_seeing(store, NOON).patterns.values()]
    assert times_ms == [2000, 2000, 3000, 3000, 4000, None, None]
    answer(store, 1, 1500, times=ANSWERS)
    assert standing(store, day=1).drilled_ms == 1500


def test_a_round_counts_while_it_is_live_unassisted_and_recent():
    def counted(day=0):
        seeing = load_seeing(store, NOON + timedelta(day))
        return sum(each.sightings for each in seeing.patterns.values())

    store = open_store()
    review = Seer(Random(1)).round(store, NOON, playouts=200)
    assert counted() == counted(day=30) == len(review.sightings) > 5
    for change, undoing in (("assisted = 1", "assisted = 0"), ("live = 0", "live = 1")):
        store.write(lambda db, change=change: db.execute(f"UPDATE rounds SET {change}"))
        assert counted() == 0
        store.write(lambda db, undoing=undoing: db.execute(f"UPDATE rounds SET {undoing}"))
    answer(store, 5, 2000)
    assert counted(day=5) == 1


def test_they_are_exported_imported_once(nerts_home, tmp_path):
    with open_store() as store:
        Seer(Random(1)).round(store, NOON, playouts=200)
        answer(store, 0, 2000, times=3)
        seeing = load_seeing(store, NOON)
    rows = history()["sightings"]
    nerts("export", tmp_path / "all.jsonl")
    shutil.copy(nerts_home / "nerts.db", tmp_path / "copy.db")
    for source in ("all.jsonl", "copy.db"):
        with living_in(tmp_path / f"from {source}"):
            assert "3 drill answers" in nerts("import", tmp_path / source).words
            nerts("import", tmp_path / source)
            assert history()["sightings"] == rows
            with open_store() as store:
                assert load_seeing(store, NOON) == seeing


@pytest.mark.parametrize(
    "change", ["time_ms = 'x'", "answered = '2020'", "answered = '2020-01-01'"]
)
def test_a_bad_row_costs_only_itself(change):
    store = open_store()
    answer(store, 0, 2000)
    answer(store, 0, 2000, pattern=Pattern.RACE)
    store.write(lambda db: db.execute(f"UPDATE sightings SET {change} WHERE id = 1"))
    assert (standing(store).sightings, standing(store, pattern=Pattern.RACE).sightings) == (0, 1)


def test_reading_it_loads_neither_the_review_nor_rich():
    code = "import sys, nerts_cli.store.seeing; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"rich", "statistics", "nerts_cli.coach.plans"} & set(loaded)


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize("weak", Pattern)
def test_a_planted_weakness_gets_the_focus_and_loses_it_once_mended(weak):
    clock = Clock()
    context, seer = context_at(clock), Seer(Random(0), weak)

    def focus_after(days):
        for _ in range(days):
            seeing = load_seeing(context.store, clock())
            seer.drill(context, drill_for(seeing.focus).name, seeing.focus)
            clock.now += timedelta(1)
        return load_seeing(context.store, clock()).focus

    assert focus_after(len(Pattern) + 1) is weak
    seer.weak = None
    assert any(focus_after(1) is not weak for _ in range(3))
