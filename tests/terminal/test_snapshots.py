import pytest

from tests.terminal.snapshots import FOLDER, SCREENS, snapshot


@pytest.mark.many_playouts
@pytest.mark.parametrize("name", SCREENS)
def test_the_screen_is_as_it_was_last_looked_at(name):
    kept = (FOLDER / f"{name}.txt").read_text("utf-8")
    assert snapshot(name).splitlines() == kept.splitlines()
