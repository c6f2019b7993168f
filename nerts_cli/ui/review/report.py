"""The review as it is printed: the costliest moments on the board, and then the whole game."""

from rich.text import Text

from nerts_cli.coach.words import reviews as words
from nerts_cli.notation.words import counted
from nerts_cli.ui.board import Scene, describe, draw_board, spoken
from nerts_cli.ui.frame import draw_notes
from nerts_cli.ui.look import Look
from nerts_cli.ui.page import Grid, Page, draw_page, read_page, wrapped
from nerts_cli.ui.review import pages
from nerts_cli.ui.review.game import GameReview

_SHOWN = 3
_LISTED = 10


def print_report(game: GameReview, look: Look, plain: bool) -> None:
    """`plain` is for a screen reader: sentences instead of pictures."""
    lines = [look.paint(pages.heading(game, _LISTED), "strong")]
    for rank, found in enumerate(game.findings[:_SHOWN], start=1):
        finding = found.finding
        scene, notes = (
            Scene(finding.view, hinted=finding.better.moves),
            pages.finding_notes(finding),
        )
        lines += [
            Text(),
            look.paint(f"{rank}. {words.fault(finding)}: {pages.when(found)}", "strong"),
        ]
        if plain:
            lines += [look.paint(spoken(each)) for each in (*describe(scene), *map(str, notes))]
        else:
            lines += [*draw_board(scene, look), Text(), *draw_notes(notes, look)]
    if game.findings[_SHOWN:]:
        lines += _page(
            Page("Smaller mistakes", (pages.listed(game, _SHOWN, _LISTED),)), look, plain
        )
    rounds: tuple[Grid, ...] = (pages.by_round(game),) if game.rounds[1:] else ()
    lines += _page(Page("Judgement, speed and luck", (pages.parts(game), *rounds)), look, plain)
    _print([*lines, Text(), *_closing(game, look)], look)


def print_closing(game: GameReview, look: Look) -> None:
    """What stays in the terminal after the full screen."""
    _print(_closing(game, look), look)


def _closing(game: GameReview, look: Look) -> list[Text]:
    sentences = [pages.advice(game)]
    if game.clear_mistakes and "nerts puzzle mistakes" not in sentences[0]:
        clear = counted(game.clear_mistakes, "puzzle")
        sentences.append(f"This game gives you {clear} in `nerts puzzle mistakes`.")
    return [line for each in sentences for line in wrapped(look.paint(each), look, 0)]


def _page(page: Page, look: Look, plain: bool) -> list[Text]:
    if plain:
        return [Text(), *(look.paint(each) for each in read_page(page))]
    return [line[2:] for line in draw_page(page, look)]


def _print(lines: list[Text], look: Look) -> None:
    console = look.console()
    for line in lines:
        line.rstrip()
        console.print(line, soft_wrap=True)
