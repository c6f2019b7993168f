"""`nerts stats`, on one screen or as JSON."""

import json

from nerts_cli.app.stats import as_json, overview
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.page import draw_page
from nerts_cli.terminal.printing import print_lines, print_page
from nerts_cli.training.stats import Stats


def show_overview(stats: Stats, look: Look, drawn: bool) -> None:
    if drawn:  # without the empty lines round a page, so that the prompt fits under it
        print_lines(draw_page(overview(stats), look)[1:], look)
    else:
        print_page(overview(stats), look, drawn)


def show_json(stats: Stats) -> None:
    print(json.dumps(as_json(stats)))
