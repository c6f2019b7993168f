"""Runs `nerts review`. Printed, it has the costliest moments on the board, then the whole game."""

import json

from rich.text import Text

from nerts_cli.activities.play.play_on import play_on
from nerts_cli.activities.review import json_output, pages
from nerts_cli.activities.review.browser import ReviewBrowser
from nerts_cli.activities.review.rounds import GameReview, review_game
from nerts_cli.coach.weighing import finish
from nerts_cli.coach.words import reviews as words
from nerts_cli.store.settings import Settings
from nerts_cli.terminal import launch
from nerts_cli.terminal.board import draw_board
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.narration import describe, spoken
from nerts_cli.terminal.page import draw_page, wrapped
from nerts_cli.terminal.printing import print_lines
from nerts_cli.terminal.progress import progress
from nerts_cli.terminal.screen import draw_notes
from nerts_cli.terminal.store import opened_store
from nerts_cli.ui.frame import Grid, Page, read_page
from nerts_cli.ui.scene import Scene

_SHOWN = 3
_LISTED = 10


def show_review(game_id: int | None, settings: Settings, as_json: bool) -> None:
    """Reviews a game, and opens it to step through at a terminal, or else prints it."""
    with opened_store() as store, progress(drawn=not settings.plain, tenths=False) as report:
        game = finish(review_game(store, game_id, report))
    look = Look.detect(settings.ascii, settings.four_colour)
    if as_json:
        print(json.dumps(json_output.as_json(game)))
    elif not game.rounds:
        print(f"You made no move in game {game.id}, so there is nothing to review.")
    elif not launch.has_screen():
        print_report(game, look, settings.plain)
    else:
        launch.run(lambda context: ReviewBrowser(context, game, play_on), settings)


def print_report(game: GameReview, look: Look, plain: bool) -> None:
    """Prints a review. `plain` is for a screen reader: sentences instead of pictures."""
    lines = [look.paint(pages.heading(game, _LISTED), "strong")]
    for rank, found in enumerate(game.findings[:_SHOWN], start=1):
        finding = found.finding
        scene, notes = (
            Scene(finding.view, hinted=finding.better.moves, wrong=finding.played.moves),
            pages.finding_notes(finding),
        )
        lines += [
            Text(),
            look.paint(f"{rank}. {words.label(finding)}: {pages.when(found)}", "strong"),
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
    print_lines([*lines, Text(), *_closing(game, look)], look)


def _closing(game: GameReview, look: Look) -> list[Text]:
    return [line for each in pages.closing(game) for line in wrapped(look.paint(each), look, 0)]


def _page(page: Page, look: Look, plain: bool) -> list[Text]:
    if plain:
        return [Text(), *(look.paint(each) for each in read_page(page))]
    return [line[2:] for line in draw_page(page, look)]
