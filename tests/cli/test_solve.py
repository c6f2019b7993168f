import json
from functools import partial

import pytest

from nerts_cli.engine import solver
from tests.store.commands import nerts

PILES = "pile 1: 8S\npile 2: 6S\npile 3: 3C\npile 4: 3S\n"


@pytest.fixture
def bridge_in_the_stock(tmp_path):
    path = tmp_path / "position.txt"
    path.write_text(f"foundations: -\nnerts: QC +5\nwaste: -\nstock: ? ? 7H +39\n{PILES}")
    return str(path)


def test_json_with_and_without_turning(bridge_in_the_stock):
    turning = json.loads(nerts("solve", bridge_in_the_stock, "--json").out)
    line = ["turn", "w1", "21", "n2"]
    assert turning == {"cleared": 1, "moves": line, "proved": True, "assumptions": []}
    still = json.loads(nerts("solve", bridge_in_the_stock, "--json", "--no-turns").out)
    assert still == {"cleared": 0, "moves": [], "proved": True, "assumptions": []}


def test_plain_output_gives_the_line_and_what_is_proved(bridge_in_the_stock):
    assert nerts("solve", bridge_in_the_stock).out.splitlines() == [
        "1 of your 6 Nerts cards can go, in 4 moves:",
        "  turn, w1, 21, n2",
        "Proved: no more can go with the known cards.",
    ]
    assert "without turning" in nerts("solve", bridge_in_the_stock, "--no-turns").out


def test_an_answer_cut_short_is_not_called_proved(bridge_in_the_stock, monkeypatch):
    monkeypatch.setattr(solver, "solve", partial(solver.solve, limit=2))
    assert nerts("solve", bridge_in_the_stock).out.startswith("Not proved")
    assert not json.loads(nerts("solve", bridge_in_the_stock, "--json").out)["proved"]


def test_the_answer_states_what_was_assumed(tmp_path):
    path = tmp_path / "short.txt"
    path.write_text("nerts: 4D\npiles: 5S / KH / 2C / 9D\n")
    words = nerts("solve", path).words
    assert "is your last Nerts card" in words and "Your last Nerts card can go" in words
    assert "last Nerts card" in json.loads(nerts("solve", path, "--json").out)["assumptions"][0]
