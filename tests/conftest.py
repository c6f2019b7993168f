import os
from functools import partial

import pytest
from hypothesis import settings

from nerts_cli.engine import COMPILED

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# What `filterwarnings` does for this process, for every process that a test starts.
os.environ["PYTHONWARNINGS"] = "error::DeprecationWarning"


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


@pytest.fixture
def quick_reviews(monkeypatch):
    """Reviews that are stored spend a tenth of the usual playouts."""
    from nerts_cli.activities.review import rounds

    monkeypatch.setattr(rounds, "review_round", partial(rounds.review_round, playouts=6000))
