import pytest

from nerts_cli.app.scene import Area, Scene
from nerts_cli.notation.commands.requests import Place
from nerts_cli.terminal.board.felt import Target
from nerts_cli.terminal.drivers.pointer import Pointer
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


def lines_of(clicks, scene):
    """`a-b` is a drag."""
    pointer, lines = Pointer(), []
    for click in clicks.split():
        pointer.press(TARGETS[click.split("-")[0]])
        lines.append(pointer.release(TARGETS[click.split("-")[-1]], scene))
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


def test_on_a_real_table_a_click_does_not_tell_what_goes_up():
    real = Scene(VIEW, real=True)
    assert lines_of("7H", real) == lines_of("QD", real) == []
    assert lines_of("7H 7H QD middle", real) == ["7h", "qd"]


def test_a_click_on_an_empty_nerts_pile_calls_and_one_on_a_page_is_enter():
    pointer, empty = Pointer(), Target(Area(Place.NERTS))
    pointer.press(empty)
    assert pointer.release(empty, Scene(view_of("nerts: -; piles: KS / 8S / - / -"))) == "nerts"
    assert lines_of("felt", None) == [""]
