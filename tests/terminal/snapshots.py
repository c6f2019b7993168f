"""Whole screens as text. `python -m tests.terminal.snapshots` draws them again: look, then keep."""

import os
import tempfile
from pathlib import Path

from nerts_cli.activities.play.play_on import play_on
from nerts_cli.activities.puzzle.series import Series
from nerts_cli.activities.review.browser import ReviewBrowser
from nerts_cli.activities.review.rounds import GameReview, ReviewedRound, rounds_to_review
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.screen import draw_frame, margin_of
from tests.contexts import combination, context_at
from tests.players import Player
from tests.reviews import neglected, review_of

FOLDER = Path(__file__).with_name("screens")
SIZES = ((80, 24), (120, 40), (200, 50))


def played(until, **settings):
    player = Player(turns=True, **settings)
    while not until(player.round):
        player.type(player.steady_line())
    return player.activity


def review():
    game = neglected()
    rounds = [ReviewedRound(rounds_to_review(game.record, 1, 0)[0], review_of(game))]
    browser = ReviewBrowser(context_at(), GameReview(1, game.record.rules, rounds), play_on)
    browser.submit("")
    return browser


def is_nearly_over(round):
    return min(len(hand.nerts) for hand in round.view(0).hands) <= 1


SCREENS = {
    "start": lambda: played(lambda round: True),
    "middle": lambda: played(lambda round: len(round.view(0).foundations) >= 9),
    "crowded-end": lambda: played(is_nearly_over, opponents=7),
    "puzzle": lambda: Series(context_at(), "puzzle", [combination()]),
    "review": review,
    "sheet": lambda: played(lambda round: round.over),
}


def snapshot(name):
    frame, lines = SCREENS[name]().frame(), []
    for width, height in SIZES:
        drawn = draw_frame(frame, Look(colour=False), height, width)
        lines.append(f"{width}×{height} ".ljust(width, "="))
        lines += [" " * margin_of(line.cell_len, width) + line.plain for line in drawn]
    return "".join(f"{line.rstrip()}\n" for line in lines)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in SCREENS:
        with tempfile.TemporaryDirectory() as home:
            os.environ["NERTS_HOME"] = home
            (FOLDER / f"{name}.txt").write_text(snapshot(name), "utf-8")
