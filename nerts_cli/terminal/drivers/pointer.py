"""Turns clicks and drags into the commands that could have been typed."""

from nerts_cli.engine.cards import NO_CARD, Card
from nerts_cli.engine.moves import to_foundation
from nerts_cli.engine.table import Table
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.cards import format_card
from nerts_cli.notation.commands import Verb
from nerts_cli.notation.commands.requests import Place
from nerts_cli.terminal.board.felt import Target
from nerts_cli.ui.scene import Area, Scene

_DOUBLE_CLICK_MS = 400  # from one release to the next


class Pointer:
    """Follows the mouse from press to release, and remembers a card that has been picked up."""

    def __init__(self) -> None:
        self.picked: Card = NO_CARD  # it waits for a click on where to go
        self.is_down = False
        self._pressed: Target | None = None
        self._dragged = False  # the pointer has left what was pressed
        self._echo_until_ms = 0  # until then, a click on `_echo_at` is the rest of a double click
        self._echo_at: Area | None = None  # or anywhere, after a click on a page

    def press(self, target: Target | None) -> None:
        self.is_down, self._pressed, self._dragged = True, target, False

    def move(self, target: Target | None) -> None:
        self._dragged |= target != self._pressed

    def release(self, target: Target | None, scene: Scene | None, now_ms: int) -> str | None:
        """Returns the line that this click or drag finishes, if any. With no `scene`, Enter."""
        self.move(target)
        self.is_down, area = False, target.area if target else None
        if now_ms < self._echo_until_ms and self._echo_at in (None, area) and not self._dragged:
            return None
        line = self._line(target, scene)
        # The stock is turned as fast as one can click, and a real table takes two clicks to try.
        repeats = line == Verb.TURN.words[0] or (self.picked and scene and scene.real)
        echoes = not repeats and (area or not scene)
        self._echo_at, self._echo_until_ms = area, now_ms + _DOUBLE_CLICK_MS if echoes else 0
        return line

    def _line(self, target: Target | None, scene: Scene | None) -> str | None:
        pressed, picked, self.picked = self._pressed, self.picked, NO_CARD
        if not scene:
            return ""
        if not pressed or not target:
            return None
        if scene.middle is not None:  # what was under the pointer as it went down
            return _name(pressed.card) if pressed.card else None
        if pressed.area != target.area:
            return _move(_card_of(pressed), target)
        if self._dragged:  # and put back
            return None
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
    """Names a card, so that a move can never take another card than the one that was clicked."""
    return format_card(card).lower()
