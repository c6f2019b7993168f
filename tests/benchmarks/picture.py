"""Draws docs/screen.svg from the real program: `python -m tests.benchmarks.picture`."""

import os
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

from nerts_cli.coach.advice import advise
from nerts_cli.coach.themes import Theme
from nerts_cli.ui.words.moves import to_type
from tests.players import Player
from tests.pseudo_terminal import Terminal

PICTURE = Path(__file__).parents[2] / "docs" / "screen.svg"
SIZE = (80, 24)
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 14
PAPER, INK = "1c1c1c", "e4e4e4"
FONTS = "'DejaVu Sans Mono', Menlo, Consolas, monospace"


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


def picture(screen) -> str:
    width, height = CELL_WIDTH * screen.columns, CELL_HEIGHT * screen.lines
    width, height = width + 2 * MARGIN, height + 2 * MARGIN
    grounds, words = [], []
    for row in range(screen.lines):
        top = MARGIN + CELL_HEIGHT * row
        cells = [(MARGIN + CELL_WIDTH * x, screen.buffer[row][x]) for x in range(screen.columns)]
        for ground, run in groupby(cells, key=lambda cell: cell[1].bg):
            lefts = [left for left, _ in run]
            if ground != "default":
                size = f'width="{CELL_WIDTH * len(lefts)}" height="{CELL_HEIGHT}"'
                grounds.append(f'<rect x="{lefts[0]}" y="{top}" {size} fill="#{ground}"/>')
        runs = groupby(cells, key=lambda cell: (cell[1].fg, cell[1].bold, cell[1].data == " "))
        for (ink, bold, blank), run in runs:
            if blank:
                continue
            # Each character has its own place, so the picture holds in any font.
            lefts, letters = zip(*((str(left), cell.data) for left, cell in run), strict=True)
            style = f'fill="#{INK if ink == "default" else ink}"' + bold * ' font-weight="bold"'
            place = f'x="{" ".join(lefts)}" y="{top + 14}"'
            words.append(f"<text {place} {style}>{escape(''.join(letters))}</text>")
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{FONTS}" font-size="15">',
            "<title>nerts play, with a hint to empty a work pile for the Nerts card</title>",
            f'<rect width="{width}" height="{height}" rx="8" fill="#{PAPER}"/>',
            '<g shape-rendering="crispEdges">',
            *grounds,
            "</g>",
            *words,
            "</svg>\n",
        ]
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["NERTS_HOME"] = home
        plan = play_to_a_merge()
        with Terminal("play", "--resume", size=SIZE) as terminal:
            terminal.wait_for("Paused")
            terminal.go_on("Enter turn")
            terminal.press("?")
            terminal.wait_for(f"Type {plan}:")
            terminal.press(plan)
            terminal.wait_until(lambda: terminal.typing == plan)
            PICTURE.write_text(picture(terminal.screen), "utf-8")


if __name__ == "__main__":
    main()
