from functools import partial

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def nerts_home(tmp_path, monkeypatch):
    """Every test stores its games and settings in a folder of its own."""
    home = tmp_path / "home"
    monkeypatch.setenv("NERTS_HOME", str(home))
    return home


@pytest.fixture
def quick_reviews(monkeypatch):
    """Reviews that are stored spend a tenth of the usual playouts."""
    from nerts_cli.store.reviews import games

    monkeypatch.setattr(games, "review_round", partial(games.review_round, playouts=6000))
