import os
import sqlite3
from collections import Counter
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import settings

from nerts_cli.engine import COMPILED
from nerts_cli.store import rows

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# What `filterwarnings` does for this process, for every process that a test starts.
os.environ["PYTHONWARNINGS"] = "error::DeprecationWarning"


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="Run the slow tests too, as CI does.")


def pytest_collection_modifyitems(config, items):
    cases = Counter()
    for item in items:
        if (slow := item.get_closest_marker("slow")) and not config.getoption("--slow"):
            cases[item.function] += 1
            if cases[item.function] > slow.kwargs.get("except_first", 0):
                item.add_marker(pytest.mark.skip("slow, so it runs only with --slow"))


def pytest_runtest_setup(item):
    needs_speed = item.get_closest_marker("many_playouts") or "quick_reviews" in item.fixturenames
    if needs_speed and not COMPILED:
        pytest.skip("too many playouts for the interpreted engine")


@pytest.fixture(autouse=True)
def nerts_home(tmp_path, monkeypatch):
    """Every test stores its games and settings in a folder of its own."""
    home = tmp_path / "home"
    monkeypatch.setenv("NERTS_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def quick_saves(request, monkeypatch):
    """Outside the store's own tests, a save does not wait for the disk."""

    def connect(name):
        db = rows.connect(name)
        with suppress(sqlite3.Error):  # a bad file is for the store to find
            db.execute("PRAGMA synchronous = OFF")
        return db

    if request.path.parent.name != "store":
        monkeypatch.setattr("nerts_cli.store.safety.connection.connect", connect)


@pytest.fixture
def quick_reviews(monkeypatch):
    """Reviews that are stored spend a tenth of the usual playouts."""
    from nerts_cli.activities.review import rounds

    monkeypatch.setattr(rounds, "review_round", partial(rounds.review_round, playouts=6000))
