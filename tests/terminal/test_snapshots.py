import pytest

from nerts_cli.terminal.look import Look
from nerts_cli.terminal.screen import draw_frame
from nerts_cli.ui.frame import Frame
from nerts_cli.ui.scene import Scene
from tests.tables import view_of
from tests.terminal.snapshots import FOLDER, SCREENS, snapshot


@pytest.mark.many_playouts
@pytest.mark.parametrize("name", SCREENS)
def test_the_screen_is_as_it_was_last_looked_at(name):
    kept = (FOLDER / f"{name}.txt").read_text("utf-8")
    assert snapshot(name).splitlines() == kept.splitlines()


@pytest.mark.parametrize("rivals", range(1, 8))
def test_a_rival_with_no_name_keeps_their_number_however_little_room_there_is(rivals):
    view = view_of("nerts: QC +8; piles: KS / 8S / 7H / 2C", unseen_rivals=rivals)
    lines = draw_frame(Frame(Scene(view, folded=True)), Look(), 24)
    drawn = " ".join(line.plain for line in lines)
    assert all(f"{seat}: " in drawn for seat in range(1, rivals + 1)) and "…" not in drawn
