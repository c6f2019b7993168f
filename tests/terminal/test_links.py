"""A table's link is whole and has a code, in any window of the usual size or more."""

import pytest
import segno

from nerts_cli.terminal.drivers.canvas import fragments
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.screen import draw_frame
from nerts_cli.ui.frame import Frame, Note, Page
from tests.pseudo_terminal import Terminal

TUNNEL = "https://accommodation-representative-particularly-nights.trycloudflare.com"
LINKS = [f"{site}/#{'k' * 22}" for site in ("http://192.168.100.100:6378", TUNNEL)]


def drawn(link, width):
    page = Page("Scan the code.", ("Alex is here.",), link=link)
    frame = Frame(page, keys=(("Enter", "ready"),), notes=(Note("Mum has joined."),))
    return draw_frame(frame, Look(), 24, width)


@pytest.mark.parametrize("width", [80, 160])
@pytest.mark.parametrize("link", LINKS, ids=["home", "tunnel"])
def test_the_link_is_whole_and_each_upper_module_of_its_code_is_a_background(link, width):
    lines, console = drawn(link, width), Look().console()
    text = "".join(line.plain for line in lines)
    assert len(lines) < 24 and link in text and "Mum has joined." in text and "ready" in text
    assert len(link) > width or any(link in line.plain for line in lines)
    modules = []
    for line in lines:
        cells = [(style, mark) for style, marks in fragments(line, console) for mark in marks]
        if cells := [
            (style, mark) for style, mark in cells if "bg:#" in style and "bold" not in style
        ]:
            upper = [int("bg:#000000" in style) for style, _ in cells]
            modules += [
                upper,
                [dark ^ (mark == "▄") for dark, (_, mark) in zip(upper, cells, strict=True)],
            ]
    assert modules[:-1] == [*map(list, segno.make_qr(link, error="l").matrix_iter(border=2))]


def test_the_terminal_itself_wraps_a_long_link_so_that_it_is_copied_whole():
    with Terminal("host", "--bind", "127.0.0.1", "--port", "0", "--url", TUNNEL) as host:
        host.wait_for("Listening")
        host.enter("add")
        host.wait_for("Ada")
        link = host.lines[0] + host.lines[1].strip()
        assert link.startswith(f"{TUNNEL}/#") and f"\x1b[?7h{link}\x1b[?7l".encode() in host.output
