import pytest

from nerts_cli.notation.commands.requests import Place
from nerts_cli.terminal.board.felt import Target
from nerts_cli.terminal.drivers.pointer import Pointer
from nerts_cli.ui.scene import Area, Scene
from tests.tables import cards, view_of

VIEW = view_of("foundations: 6H; nerts: 7H +8; waste: QD; piles: KS / 8S / 9C 8D 7C / -")
TARGETS = {
    **{
        name: Target(Area(pile), *cards(name))
        for name, pile in (("KS", 0), ("8S", 1), ("8D", 2), ("7C", 2))
    },
    "7H": Target(Area(Place.NERTS), *cards("7H")),
    "QD": Target(Area(Place.WASTE), *cards("QD")),
    "space": Target(Area(3)),
    "stock": Target(Area(Place.STOCK)),
    "middle": Target(Area(Place.FOUNDATION)),
    "felt": None,
}


def lines_of(clicks, scene, gap_ms=1000):
    """`a-b` is a drag, and `a-b-c` one by way of b."""
    pointer, lines = Pointer(), []
    for number, click in enumerate(clicks.split()):
        path = [TARGETS[name] for name in click.split("-")]
        pointer.press(path[0])
        for target in path[1:-1]:
            pointer.move(target)
        lines.append(pointer.release(path[-1], scene, number * gap_ms))
    return [line for line in lines if line is not None]


@pytest.mark.parametrize(
    ("clicks", "lines"),
    [
        ("7H", ["7h"]),
        ("7H-8S", ["7h2"]),
        ("7H-middle", ["7h"]),
        ("QD KS", ["qd1"]),
        ("8D space", ["8d4"]),
        ("7C 8D space", ["8d4"]),
        ("QD stock KS", ["turn"]),
        ("QD 7H KS", ["7h"]),
        *[(clicks, []) for clicks in ("QD QD KS", "QD felt KS", "QD-felt", "stock-KS", "space KS")],
    ],
)
def test_a_click_becomes_the_command_that_could_have_been_typed(clicks, lines):
    assert lines_of(clicks, Scene(VIEW)) == lines


@pytest.mark.parametrize("real", [True, False])
@pytest.mark.parametrize(
    "drag", ["7H-8S-7H", "7H-felt-7H", "7H-middle-7H", "stock-QD-stock", "7C-8D", "8D-KS-8D"]
)
def test_a_card_that_is_dragged_and_put_back_is_neither_played_nor_picked_up(drag, real):
    assert lines_of(f"{drag} space", Scene(VIEW, real=real)) == []


@pytest.mark.parametrize(
    ("clicks", "real", "lines"),
    [
        ("7H 7H", False, ["7h"]),
        ("7H 7H 7H", False, ["7h"]),
        ("7H-7H-7H", False, ["7h"]),
        ("7H 7H 7H middle", True, ["7h"]),
        ("QD QD KS", False, ["qd1"]),
        ("QD KS KS space", False, ["qd1"]),
        ("7H 7H-8S", False, ["7h", "7h2"]),
        ("felt 7H", False, ["7h"]),
        ("stock stock stock", False, ["turn"] * 3),
    ],
)
def test_a_double_click_is_one_click_except_on_the_stock(clicks, real, lines):
    assert lines_of(clicks, Scene(VIEW, real=real), gap_ms=150) == lines


def test_a_double_click_on_a_page_plays_nothing_on_the_table_that_follows():
    pointer = Pointer()
    for target, scene, now_ms, line in [
        (None, None, 0, ""),
        (TARGETS["7H"], Scene(VIEW), 150, None),
        (TARGETS["7H"], Scene(VIEW), 900, "7h"),
    ]:
        pointer.press(target)
        assert pointer.release(target, scene, now_ms) == line


def test_on_a_real_table_a_click_does_not_tell_what_goes_up():
    real = Scene(VIEW, real=True)
    assert lines_of("7H", real) == lines_of("QD", real) == []
    assert lines_of("7H 7H QD middle", real) == ["7h", "qd"]


def test_a_click_on_an_empty_nerts_pile_calls_and_one_on_a_page_is_enter():
    pointer, empty = Pointer(), Target(Area(Place.NERTS))
    pointer.press(empty)
    assert pointer.release(empty, Scene(view_of("nerts: -; piles: KS / 8S / - / -")), 0) == "nerts"
    assert lines_of("felt", None) == [""]
