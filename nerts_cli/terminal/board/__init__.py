"""Pictures of a table: pure functions of a `Scene`, which holds no hidden card.

    look = Look.detect()
    look.console().print(*draw_board(Scene(view), look), sep="\\n")

`rivals`, `foundations` and `hand` each draw one band, roomy or tight; `cards` draws one card.
"""

from dataclasses import replace

from rich.text import Text

from nerts_cli.app.scene import Scene
from nerts_cli.terminal.board import foundations, hand, rivals
from nerts_cli.terminal.look import Look


def draw_board(scene: Scene, look: Look, height: int | None = None) -> list[Text]:
    """The lines of the roomiest layout that fits `height`, or else of one without the rivals.

    With no height it is the compact layout, for printing. No line is wider than `WIDTH`, and the
    layout does not change as the cards move.
    """
    hands = tuple(replace(each, name=look.safe(each.name)) for each in scene.view.hands)
    scene = replace(scene, view=replace(scene.view, hands=hands))
    if scene.banner:
        scene = scene.face_down()
    top = rivals.folded(scene) if scene.folded else rivals.in_full(scene)
    spare = (height or 0) - len(top)
    if spare >= hand.LEAST_TALL + foundations.COMPACT:
        faces = spare >= hand.LEAST_TALL + foundations.TALL and foundations.fit_as_faces(scene)
        felt = foundations.as_faces(scene) if faces else foundations.in_rows(scene)
        lines = top + felt + hand.in_columns(scene, spare - len(felt))
    else:
        lines = foundations.in_rows(scene) + hand.in_rows(scene)
        if height is not None and len(lines) > spare:
            top = rivals.folded(scene)
        if height is None or len(top) + len(lines) <= height:
            lines = top + lines
    return [look.spell(line) for line in lines]


def least_height(scene: Scene) -> int:
    """The lines that the board needs with its rivals folded."""
    return len(rivals.folded(scene)) + foundations.COMPACT + len(hand.in_rows(scene))
