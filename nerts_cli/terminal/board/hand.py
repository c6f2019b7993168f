"""Draws the player's own cards as on a real table: Nerts pile, work piles, waste and stock."""

from nerts_cli.engine.cards import KING, Card
from nerts_cli.engine.moves import FOUNDATION, TURN, moved_card, place_of
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.commands.requests import Place
from nerts_cli.terminal.board.faces import Highlight, lay_gap, lay_pile
from nerts_cli.terminal.board.felt import Felt, Target
from nerts_cli.terminal.board.spread import Spread
from nerts_cli.ui.scene import Area, Scene

_THICKEST = 3  # columns for the edges of the cards under a full Nerts pile
_FAN = 2  # waste cards whose edges show beside the top one
_BY_ONES = {1: " by 1", 3: ""}
_EIGHTHS = "█▉▊▋▌▍▎▏"  # of felt, leaving so many eighths of a column to the cards


class OwnCards:
    """The player's row of piles: where each lies, and how it is drawn."""

    def __init__(self, scene: Scene, spread: Spread) -> None:
        self._scene, self._spread = scene, spread
        width, piles = spread.card.width, spread.piles
        # What is left over goes between the piles, and twice over on either side of them.
        spare = spread.width - (piles + 3) * width - _THICKEST - _FAN
        gap = min(spare // (piles + 6), width // 3)
        aside = min((spare - piles * gap) // 3, width)
        x = (spare - piles * gap - 2 * aside + 1) // 2 + _THICKEST
        self._columns: dict[Place | int, int] = {Place.NERTS: x}
        self._columns |= {pile: x + width + aside + pile * (width + gap) for pile in range(piles)}
        self._columns[Place.WASTE] = waste = self._columns[piles - 1] + width + aside + _FAN
        self._columns[Place.STOCK] = waste + width + gap

    def column_of(self, place: Place | int) -> int:
        """Returns the middle column of a pile."""
        return self._columns[place] + self._spread.card.width // 2 - 1

    def lay(self, felt: Felt) -> None:
        view, me, spread = self._scene.view, self._scene.view.me, self._spread
        self._lay_edges(felt, len(me.nerts) - 1)
        self._lay_fan(felt, min(len(me.waste) - 1, _FAN))
        places: list[tuple[Place | int, str, str, tuple[Card, ...], str]] = [
            (Place.NERTS, "n", view.rules.pile_name, _known(me.nerts), f"{len(me.nerts)} left"),
            *((pile, str(pile + 1), "", cards, "") for pile, cards in enumerate(me.piles)),
            (Place.WASTE, "w", "waste", _known(me.waste), str(len(me.waste) or "")),
            (
                Place.STOCK,
                "",
                "stock",
                _known(me.stock),
                f"{len(me.stock)}{_BY_ONES[view.packet]}",
            ),
        ]
        for place, key, name, cards, count in places:
            self._lay_name(felt, place, key, name)
            bottom = self._lay_cards(felt, place, cards, spread.room - bool(count))
            style = "felt.key" if place is Place.NERTS else "felt.muted"
            felt.put(
                self._columns[place], bottom, f"{count:^{spread.card.width - 1}}".rstrip(), style
            )
        if scores := self._scene.scores:
            score = f"score {scores[VIEWER]}"
            end = min(self.column_of(Place.NERTS) + (len(score) + 1) // 2, self._columns[0])
            felt.put(
                end - len(score), spread.hand_top + spread.card.height + 2, score, "felt.muted"
            )

    def _lay_name(self, felt: Felt, place: Place | int, key: str, name: str) -> None:
        scene, y = self._scene, self._spread.hand_top
        style = "name" * (scene.chosen == Area(place))
        if place is Place.STOCK and not style:
            style = "name" * (TURN in scene.hinted[:1]) or "alarm" * (TURN in scene.wrong[:1])
        label = f"{key} {name}".strip()
        x = self._columns[place] + (self._spread.card.width - 1 - len(label)) // 2
        felt.put(x, y, label, style or "felt.muted")
        felt.put(x, y, key, style or "felt.key")
        felt.put(x - 1, y, "»" * bool(style), "felt.strong")

    def _lay_cards(self, felt: Felt, place: Place | int, cards: tuple[Card, ...], room: int) -> int:
        """Draws one pile, and returns the row beneath it."""
        scene, area, size = self._scene, Area(place), self._spread.card
        x, y, top = self._columns[place], self._spread.hand_top + 1, cards[-1:]
        aimed_at = any(moved_card(move) and place_of(move) == place for move in scene.hinted[:1])
        ground = "lit" if scene.chosen == area else "target" * aimed_at
        felt.claim(x, y - 1, size.width, room + 1, Target(area, *top))
        if not cards:
            sign = "space" * isinstance(place, int)
            lay_gap(felt, x, y, size, "felt.strong" if ground else "felt.faint", sign)
            return y + size.height

        def highlight(card: Card) -> Highlight:
            return self._highlight(card) or Highlight(ground * (card in top))

        for column, row, height, card in lay_pile(felt, x, y, cards, size, room, highlight):
            felt.claim(column, row, x + size.width - column, height, Target(area, card))
        return row + height

    def _lay_fan(self, felt: Felt, beneath: int) -> None:
        """Draws the edges of the waste cards that were turned with the top one."""
        x, y = self._columns[Place.WASTE] - 1, self._spread.hand_top + 1
        for edge in range(0 if any(self._scene.view.me.waste[1:]) else beneath):
            for row in range(self._spread.card.height):
                felt.put(x - edge, y + row, self._edge(felt, row), "face", "edge", "shaded")

    def _lay_edges(self, felt: Felt, beneath: int) -> None:
        """Draws the cards under the Nerts card, seen from the side."""
        view, x = self._scene.view, self._columns[Place.NERTS]
        if any(view.me.nerts[1:]):
            return
        eighths = -(-8 * _THICKEST * beneath // max(view.rules.nerts_size - 1, beneath, 1))
        for column in range(-(-eighths // 8)):
            part = eighths - 8 * column
            smooth = (
                part < 8 and felt.look.colour and not (felt.look.few_colours or felt.look.ascii)
            )
            for row in range(self._spread.card.height):
                drawn = (_EIGHTHS[part], "thickness") if smooth else (self._edge(felt, row), "back")
                felt.put(x - 1 - column, self._spread.hand_top + 1 + row, *drawn)

    def _edge(self, felt: Felt, row: int) -> str:
        if felt.look.colour:
            return "│"
        return "╭" if not row else "╰" if row == self._spread.card.height - 1 else "│"

    def _highlight(self, card: Card) -> Highlight | None:
        scene = self._scene
        if card and card == scene.picked:
            return Highlight("hinted", "»")
        for ground, moves in (("hinted", scene.hinted), ("wrong", scene.wrong)):
            if move := next((each for each in moves if card and moved_card(each) == card), None):
                later = ground == "hinted" and move != moves[0]
                return Highlight("target" if later else ground, self._mark([place_of(move)]))
        if places := [place_of(move) for move in scene.marked if moved_card(move) == card]:
            return Highlight("playable", self._mark(places))
        return Highlight("wrong", "!") if (VIEWER, card) in scene.pointed else None

    def _mark(self, places: list[int]) -> str:
        """Returns `↑` for a foundation and `→2` for a work pile, preferring a build to a space."""
        piles = [place for place in places if place != FOUNDATION]
        piles.sort(key=lambda pile: not self._scene.view.me.piles[pile])
        return "↑" * (FOUNDATION in places) + "".join(f"→{pile + 1}" for pile in piles[:1])


def _known(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """Returns a pile's cards from the deepest known one up to its top. It is given top first."""
    depth = max((index for index, card in enumerate(cards[: KING - 2]) if card), default=0)
    return cards[: depth + 1][::-1]
