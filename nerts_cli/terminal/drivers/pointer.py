"""From clicks to the commands that could have been typed."""

from nerts_cli.app.scene import Scene
from nerts_cli.engine.cards import NO_CARD, Card
from nerts_cli.engine.moves import to_foundation
from nerts_cli.engine.table import Table
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.cards import format_card
from nerts_cli.notation.commands import Verb
from nerts_cli.notation.commands.requests import Place
from nerts_cli.terminal.board.felt import Target


class Pointer:
    def __init__(self) -> None:
        self.picked: Card = NO_CARD  # it waits for a click on where to go
        self.is_down = False
        self._pressed: Target | None = None

    def press(self, target: Target | None) -> None:
        self.is_down, self._pressed = True, target

    def release(self, target: Target | None, scene: Scene | None) -> str | None:
        """The line that this click or drag finishes, if it does. With no `scene`, that is Enter."""
        pressed, picked = self._pressed, self.picked
        self.is_down, self.picked = False, NO_CARD
        if not scene:
            return ""
        if not pressed or not target:
            return None
        if pressed.area != target.area:
            return _move(_card_of(pressed), target)
        place, card, me = target.area.place, _card_of(pressed), scene.view.me
        if place is Place.STOCK:
            return Verb.TURN.words[0]
        if place is Place.NERTS and not me.nerts:
            return Verb.CALL.words[0]
        if picked and picked == card:
            # A real table gives no sign of what fits, so there it takes a second click to try.
            return _name(card) if scene.real else None
        in_its_pile = isinstance(place, int) and picked in me.piles[place]
        if not in_its_pile and (line := _move(picked, target)):
            return line
        if card and not scene.real and Table.of(scene.view).allows(VIEWER, to_foundation(card)):
            return _name(card)
        self.picked = card
        return None


def _card_of(target: Target) -> Card:
    return NO_CARD if target.area.place is Place.STOCK else target.card


def _move(card: Card, to: Target) -> str | None:
    if card and isinstance(to.area.place, int):
        return f"{_name(card)}{to.area.place + 1}"
    return _name(card) if card and to.area.place is Place.FOUNDATION else None


def _name(card: Card) -> str:
    """By name, so that a move can never take another card than the one that was clicked."""
    return format_card(card).lower()
