"""Draws a table of cards, with pure functions of a `Scene`, which holds no hidden card.

- `spread`: chooses the cards' sizes and rows to suit the window
- `felt`: the grid of characters that everything is drawn on
- `faces`: one card, or one pile
- `rivals`, `foundations`, `hand`: the three parts of the table, from top to bottom
- `middle`, `lettering`: the table of `nerts deck`, and its large ranks and suits
"""

from collections import Counter

from rich.text import Text

from nerts_cli.engine.cards import suit_of
from nerts_cli.engine.moves import FOUNDATION, moved_card, place_of
from nerts_cli.notation.commands.describing import source_of
from nerts_cli.terminal.board.felt import Felt
from nerts_cli.terminal.board.foundations import FoundationArea
from nerts_cli.terminal.board.hand import OwnCards
from nerts_cli.terminal.board.rivals import lay_rivals
from nerts_cli.terminal.board.spread import Spread, spread_for
from nerts_cli.terminal.look import Look
from nerts_cli.ui.frame import WIDTH
from nerts_cli.ui.scene import Scene

_PRINTED_HEIGHT = 21


def lay_table(scene: Scene, look: Look, spread: Spread) -> Felt:
    """Draws the whole table, with arrows for a hinted move and a wrong one."""
    scene = scene.face_down() if scene.banner else scene
    felt = Felt(spread.width, spread.height, look)
    foundations, own = FoundationArea(scene, spread, look), OwnCards(scene, spread)
    lay_rivals(felt, scene, spread)
    foundations.lay(felt)
    own.lay(felt)
    for style, moves in (("arrow.wrong", scene.wrong), ("felt.strong", scene.hinted)):
        if moves and (source := source_of(moved_card(moves[0]), scene.view.me)) is not None:
            card, place = moved_card(moves[0]), place_of(moves[0])
            goes_up = place == FOUNDATION
            end = foundations.column_for(card) if goes_up else own.column_of(place)
            _lay_arrow(felt, spread.hand_top - 1, own.column_of(source), end, goes_up, style)
    return felt


def spread_of(scene: Scene, width: int, height: int) -> Spread:
    """Chooses the sizes for a scene in this much room."""
    view = scene.view
    decks = max([len(view.hands), *Counter(map(suit_of, view.foundations)).values()])
    return spread_for(len(view.hands), decks, len(view.me.piles), width, height, scene.folded)


def draw_board(scene: Scene, look: Look) -> list[Text]:
    """Draws the table for printing, with no empty rows beneath its cards."""
    lines = lay_table(scene, look, spread_of(scene, WIDTH, _PRINTED_HEIGHT)).lines()
    while not lines[-1].plain.strip():
        lines.pop()
    return lines


def _lay_arrow(felt: Felt, y: int, start: int, end: int, goes_up: bool, style: str) -> None:
    head, shaft = "▲" if goes_up else "▼", "─" * (abs(end - start) - 1)
    arrow = head if start == end else f"╭{shaft}{head}" if start < end else f"{head}{shaft}╮"
    felt.put(min(start, end), y, arrow, style)
