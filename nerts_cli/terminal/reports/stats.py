"""`nerts stats`, drawn or in sentences."""

from nerts_cli.app.frame import Page
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.page import draw_page
from nerts_cli.terminal.printing import print_lines, print_page


def show_stats(page: Page, look: Look, drawn: bool) -> None:
    if drawn:  # without the empty lines round a page, so that the prompt fits under it
        print_lines(draw_page(page, look)[1:], look)
    else:
        print_page(page, look, drawn)
