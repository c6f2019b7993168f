"""Draws the foundations. Each keeps its place from its Ace to its King."""

from typing import TypeAlias

from rich.cells import cell_len, set_cell_size

from nerts_cli.engine.cards import KING, Card, card_of, previous_in_suit, rank_of, suit_of
from nerts_cli.engine.moves import FOUNDATION, moved_card, place_of
from nerts_cli.match.record import Event
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.cards import SUIT_SYMBOLS, show_rank
from nerts_cli.notation.commands.requests import Place
from nerts_cli.terminal.board.faces import Highlight, Size, lay_card, lay_gap
from nerts_cli.terminal.board.felt import Felt, Target
from nerts_cli.terminal.board.spread import Spread
from nerts_cli.terminal.look import Look
from nerts_cli.ui.scene import SUITS, Area, Scene, in_order_begun, name_of, tops_of, wanted_ranks

Pile: TypeAlias = tuple[int, int]  # a suit, and a place in its `tops_of`
# How far down each foundation of a real table lies, in rows, and aside, in halves of the slack.
_SCATTER = ((0, 0), (1, 2), (0, 0), (0, 1), (1, 2), (1, 1), (0, 0), (1, 2), (0, 1), (1, 0), (0, 2))
_TALLEST = 4  # rows, for a foundation that has two bands to itself
_LONGEST_NAME = 9


class FoundationArea:
    """The middle of the table: where each foundation lies, and how it is drawn."""

    def __init__(self, scene: Scene, spread: Spread, look: Look) -> None:
        self._scene, self._spread = scene, spread
        self._gap = int(look.colour)  # an outline takes the column that a block leaves free
        self._tops = {suit: tops_of(scene.view, suit) for suit in SUITS}
        self._begun = in_order_begun(scene) if scene.real else []
        self._across = min(4 * spread.decks, spread.width // spread.foundation.width)  # if real

    def column_for(self, card: Card) -> int:
        """Returns the middle column of the foundation that `card` would go on."""
        return self._corner(self._taking(card))[0] + self._spread.foundation.width // 2 - 1

    def lay(self, felt: Felt) -> None:
        scene, spread, area = self._scene, self._spread, Area(Place.FOUNDATION)
        top = spread.foundations_top
        felt.claim(0, top, spread.width, spread.hand_top - top, Target(area))
        if scene.banner:
            banner = scene.banner.center(spread.width)
            return felt.put(0, (top + spread.hand_top - 1) // 2, banner, "felt.strong")
        lit = self._lit()
        grounds = {
            pile: "wrong" if play is scene.beaten_by else "lit" for pile, play in lit.items()
        }
        for move in scene.hinted[:1]:
            if moved_card(move) and place_of(move) == FOUNDATION:
                grounds[self._taking(moved_card(move))] = "target"
        for suit, tops in self._tops.items():
            for index, card in enumerate(tops):
                resting = "lit" if scene.chosen == area else "covered" * (rank_of(card) == KING)
                highlight = Highlight(grounds.get((suit, index), resting))
                lay_card(
                    felt, *self._corner((suit, index)), card, self._size((suit, index)), highlight
                )
            if not scene.real:
                self._lay_next(felt, suit, (suit, len(tops)) in grounds or scene.chosen == area)
                if spread.names_above or all(pile[0] != suit for pile in lit):
                    self._lay_ranks(felt, suit)
        for pile, play in reversed(lit.items()):
            self._lay_name(felt, pile, play)
        return None

    def _corner(self, pile: Pile) -> tuple[int, int]:
        spread, width = self._spread, self._spread.foundation.width
        if self._scene.real:
            number = self._begun.index(pile) if pile in self._begun else len(self._begun)
            band, slot = divmod(number, self._across)
            step = min(spread.width // self._across, width + 4)
            down, aside = _SCATTER[number % len(_SCATTER)]
            left = (spread.width - step * self._across + 2 * self._gap) // 2
            x = left + slot * step + aside * (step - width) // 2
            y = down * spread.names_above
        else:
            abreast = 4 // spread.bands
            band, column = divmod(SUITS.index(pile[0]), abreast)
            step = min(spread.width // abreast, (spread.decks + 2) * width)
            left = (spread.width - step * (abreast - 1) - spread.decks * width + 2 * self._gap) // 2
            x, y = left + column * step + pile[1] * width, int(spread.names_above)
        return x, spread.foundations_top + band * spread.band_height + y

    def _size(self, pile: Pile) -> Size:
        """Returns a foundation's size. At a real table, a short one grows into a free band."""
        spread, size = self._spread, self._spread.foundation
        if not self._scene.real or spread.names_above:
            return size
        if len(self._begun) - self._across <= self._begun.index(pile) < self._across:
            return size._replace(height=min(spread.bands * spread.band_height - 1, _TALLEST))
        return size

    def _taking(self, card: Card) -> Pile:
        tops, under = self._tops[suit_of(card)], previous_in_suit(card)
        return suit_of(card), tops.index(under) if under in tops else len(tops)

    def _lit(self) -> dict[Pile, Event]:
        """Returns the latest play on each foundation just played on, the newest first."""
        tops, lit = {suit: list(cards) for suit, cards in self._tops.items()}, dict[Pile, Event]()
        for play in self._scene.plays[::-1][: self._scene.lit]:
            card = moved_card(play.move)
            if card in (cards := tops[suit_of(card)]):
                # Of equal piles the first is built on first, so the last holds the newer card.
                index = len(cards) - 1 - cards[::-1].index(card)
                cards[index] = previous_in_suit(card)
                lit.setdefault((suit_of(card), index), play)
        return lit

    def _lay_next(self, felt: Felt, suit: int, aimed_at: bool) -> None:
        """Draws an empty place for the suit's next Ace."""
        size, begun = self._spread.foundation, len(self._tops[suit])
        if begun < self._spread.decks:
            style = "felt.strong" if aimed_at else "felt.faint"
            lay_gap(felt, *self._corner((suit, begun)), size, style, SUIT_SYMBOLS[suit])

    def _lay_ranks(self, felt: Felt, suit: int) -> None:
        """Writes the ranks that the suit takes next."""
        scene, size = self._scene, self._spread.foundation
        x, y = self._corner((suit, 0))
        y += size.height
        ranks = wanted_ranks(scene.view, suit)
        if self._has_arrow(y):
            return
        lead = "takes " if 6 + 2 * len(ranks) < self._spread.decks * size.width + 2 else ""
        felt.put(x, y, lead if ranks else "", "felt.muted")
        x += len(lead)
        for rank in ranks:
            held = scene.marks and card_of(rank, suit) & scene.view.me.exposed
            felt.put(x, y, show_rank(rank), "felt.strong" if held else "felt.muted")
            x += len(show_rank(rank)) + 1

    def _lay_name(self, felt: Felt, pile: Pile, play: Event) -> None:
        scene, spread = self._scene, self._spread
        name = felt.look.safe(name_of(scene.view, play.seat))
        name = set_cell_size(name, min(cell_len(name), _LONGEST_NAME))
        beaten = play is scene.beaten_by
        words = f"{name} won" if beaten else name
        x, y = self._corner(pile)
        style = "alarm" if beaten else "felt.strong" if play.seat == VIEWER else "name"
        has_row_above = (y - spread.foundations_top) % spread.band_height
        y += -1 if has_row_above else self._size(pile).height
        if not self._has_arrow(y):
            felt.put(min(x, spread.width - cell_len(words)), y, words, style)

    def _has_arrow(self, row: int) -> bool:
        moves = (*self._scene.hinted[:1], *self._scene.wrong[:1])
        return row == self._spread.hand_top - 1 and any(map(moved_card, moves))
