"""A table as one player knows it. Everything that advises or draws starts from a `View`."""

from dataclasses import dataclass, replace

from nerts_cli.engine.cards import NO_CARD, Card, Cards
from nerts_cli.engine.rules import Rules

UNKNOWN = NO_CARD
DEFAULT_PACE_MS = 3000
LONGEST_NAME = 24
NEARLY_OUT = 2  # with this few Nerts cards, a player may end the round at any moment


@dataclass(frozen=True)
class Hand:
    """One player's cards. Any card may be `UNKNOWN`, in a work pile only as its one card."""

    nerts: tuple[Card, ...]  # top first
    piles: tuple[tuple[Card, ...], ...]  # each base first
    waste: tuple[Card, ...] = ()  # top first
    stock: tuple[Card, ...] = ()  # the next to be turned first
    idle: int = 0  # actions since a card left the Nerts pile or waste, or went to a foundation
    stuck: bool = False  # has said so, and not played since
    home: Cards = 0  # known to have been played to the foundations by this player
    glimpsed: Cards = 0  # known to lie somewhere in the stock or waste
    pace_ms: int = DEFAULT_PACE_MS
    name: str = ""
    style: str = ""  # a key of `STYLES`, where this player has one of their own
    total: int | None = None  # the game's score before this round, where there is a game

    @property
    def nerts_top(self) -> Card:
        return self.nerts[0] if self.nerts else NO_CARD

    @property
    def waste_top(self) -> Card:
        return self.waste[0] if self.waste else NO_CARD

    @property
    def remembers(self) -> bool:
        """Whether any card of the waste or stock is known, besides the one on top."""
        return any(self.waste[1:] + self.stock)

    @property
    def exposed(self) -> Cards:
        """The cards with nothing on them."""
        return self.nerts_top | self.waste_top | sum(pile[-1] for pile in self.piles if pile)

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card held, unknown ones too. The rest of the deck is on the foundations."""
        return (*self.nerts, *self.waste, *self.stock, *(c for pile in self.piles for c in pile))


@dataclass(frozen=True)
class View:
    """A table as one player knows it, with `UNKNOWN` for each card that they cannot know."""

    rules: Rules
    hands: tuple[Hand, ...]  # the player whose view this is, then the rivals
    foundations: tuple[Card, ...] = ()  # the top card of each
    turn_by: int = 3  # 1 while a stuck table turns singly: see `packet`

    @property
    def packet(self) -> int:
        """The cards in a turn of the stock just now."""
        return min(self.turn_by, int(self.rules.flip))

    @property
    def me(self) -> Hand:
        return self.hands[0]

    @property
    def rivals(self) -> tuple[Hand, ...]:
        return self.hands[1:]

    @property
    def totals(self) -> tuple[int, ...]:
        """The game's scores before this round. With none given, only the round is played for."""
        given = any(hand.total is not None for hand in self.hands)
        return tuple(hand.total or 0 for hand in self.hands) if given else ()

    def out_of_game(self) -> "View":
        """The view without totals and styles, which play no part in naming a stored position."""
        return replace(self, hands=tuple(replace(h, style="", total=None) for h in self.hands))
