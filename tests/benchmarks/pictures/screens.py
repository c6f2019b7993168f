"""The pictures of a terminal. Each expects an empty NERTS_HOME."""

import io
import os
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pyte

from nerts_cli.activities.deck.activity import DeckActivity
from nerts_cli.activities.deck.game import seated
from nerts_cli.activities.play.setup import Setup
from nerts_cli.coach.advice import advise
from nerts_cli.coach.themes import Theme
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.screen import PROMPT, draw_frame
from nerts_cli.ui.stack import Stack
from nerts_cli.ui.words.moves import to_type
from tests.benchmarks.deck import DeckPlayer
from tests.benchmarks.pictures.svg import svg_of
from tests.contexts import context_at
from tests.players import Player
from tests.pseudo_terminal import Terminal
from tests.store.commands import nerts

COLUMNS, ROWS = SIZE = (80, 24)


def hint() -> str:
    plan = play_to_a_merge()
    with Terminal("play", "--resume", size=SIZE) as terminal:
        terminal.wait_for("Paused")
        terminal.go_on("Enter turn")
        terminal.press("?")
        terminal.wait_for(f"Type {plan}:")
        terminal.press(plan)
        terminal.wait_until(lambda: terminal.typing == plan)
        title = "nerts play, with a hint to empty a work pile for the Nerts card"
        return svg_of(terminal.screen, title)


def deck() -> str:
    """Its clock is live in a terminal, so it is played here, where a seed fixes the picture."""
    keep_score()
    context = context_at()
    stack = Stack(DeckActivity(context, seated(context, Setup(3))))
    frames = []

    class Photographed(DeckPlayer):
        def wait(self, time_ms):
            super().wait(time_ms)
            frames.append(stack.frame())

    Photographed(stack, pace_ms=5000).play_round()
    title = "nerts deck, with the foundations and each rival's Nerts card"
    return svg_of(screen_of(frames[len(frames) * 3 // 4]), title)


def people() -> str:
    keep_score()
    with Terminal("people", size=SIZE) as terminal:
        terminal.wait_for_exit()
        title = "nerts people, with your lead over Mum, Dad and Gran on each evening"
        return svg_of(terminal.screen, title, rows=terminal.screen.cursor.y)


def play_to_a_merge() -> str:
    """Leaves a saved game well into its round, and returns the plan that the coach gives there."""
    for seed in range(100):
        player = Player(setup={"seed": seed}, turns=True)
        while not player.round.over:
            view = player.round.view(0)
            if len(view.foundations) >= 8:
                best = advise(view).best
                if best.theme is Theme.MERGE and len(best.plan.moves) == 2:
                    player.activity.close()
                    return to_type(best.plan.moves, view)
            player.type(player.steady_line())
    raise SystemExit("no deal had a late merge")


def keep_score() -> None:
    """Eight weekly evenings of made-up scores, for a player who is getting better."""
    chance, rows = Random(1), ["Date,me,Mum,Dad,Gran"]
    for week in range(8):
        day = date(2026, 10, 2) + timedelta(weeks=week)
        for _ in range(6):
            scores = (round(chance.gauss(usual, 6)) for usual in (week, 8, 2, 13))
            rows.append(",".join(map(str, (day, *scores))))
    sheet = Path(os.environ["NERTS_HOME"], "scores.csv")
    sheet.write_text("\n".join(rows), "utf-8")
    result = nerts("score", "--from", sheet)
    assert result.code == 0, result.err


def screen_of(frame):
    class Colours(io.StringIO):
        def isatty(self):
            return True

    look, written, screen = Look(), Colours(), pyte.Screen(*SIZE)
    console = look.console(written, COLUMNS)
    for line in draw_frame(frame, look, ROWS):
        console.print(line, end="\n", soft_wrap=True)
    console.print(PROMPT, style="key", end="")
    pyte.Stream(screen).feed(written.getvalue().replace("\n", "\r\n"))
    return screen
