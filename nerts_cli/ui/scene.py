"""The card table as it is to be drawn: the cards that show, and the marks on them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from nerts_cli.engine.cards import ACE, ACES, KING, NO_CARD, Card, Cards, rank_of, suit_of
from nerts_cli.engine.moves import FOUNDATION, Move, moved_card, place_of
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import UNKNOWN, Hand, View
from nerts_cli.match.record import Event
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.commands.requests import Place

SUITS = (0, 2, 1, 3)  # black and red by turns


class Area(NamedTuple):
    """A place on the table. A work pile is its index, and the foundations are one place."""

    place: Place | int
    seat: int = VIEWER


@dataclass(frozen=True)
class Scene:
    """A `View` of the table, with what to mark, light or hide on it."""

    view: View  # known cards beneath the Nerts card, in the waste or in the stock are shown too
    marks: bool = False  # on the cards that can be played
    hinted: tuple[Move, ...] = ()  # a plan, shown from where to where
    scores: tuple[int, ...] = ()  # by seat
    plays: tuple[Event, ...] = ()  # to the foundations, oldest first
    folded: bool = False  # show only each rival's count and top card, however much room there is
    banner: str = ""  # turns every card face down, and lies across the foundations
    wrong: tuple[Move, ...] = ()  # a plan to be warned of, shown as `hinted` is
    pointed: tuple[tuple[int, Card], ...] = ()  # a seat and its card, on which a warning hangs
    lit: int = 0  # so many of the last `plays` have only just landed
    beaten_by: Event | None = None  # the one of them that took the place the player was going for
    real: bool = False  # the foundations lie as they were begun, and nothing is marked
    chosen: Area | None = None  # where the player is about to put or change a card
    picked: Card = NO_CARD  # the card that a click has picked up
    # Where the player's cards are real, only this is drawn: the last play in each place.
    middle: tuple[Event | None, ...] | None = None

    @cached_property
    def marked(self) -> list[Move]:
        """The legal moves that get a mark. Any card fits a space: only the Nerts card is marked."""
        if self.real or not self.marks or self.hinted_cards:  # marks would compete with the hint
            return []
        table, me = Table.of(self.view), self.view.me
        return [
            move
            for move in table.seats[0].layout.card_moves(table.foundations)
            if place_of(move) == FOUNDATION
            or me.piles[place_of(move)]
            or moved_card(move) == me.nerts_top
        ]

    @cached_property
    def hinted_cards(self) -> Cards:
        return sum({moved_card(move) for move in self.hinted})

    def face_down(self) -> "Scene":
        hands = tuple(_face_down(hand) for hand in self.view.hands)
        view = replace(self.view, hands=hands, foundations=())
        return replace(self, view=view, marks=False, hinted=(), plays=(), lit=0)


def tops_of(view: View, suit: int) -> list[Card]:
    """The top cards of a suit's foundations, highest first, so that no pile changes places."""
    return sorted((card for card in view.foundations if suit_of(card) == suit), reverse=True)


def in_order_begun(scene: Scene) -> list[tuple[int, int]]:
    """Each foundation as its suit and its place in `tops_of`, the oldest first."""
    aces = [moved_card(play.move) for play in scene.plays if moved_card(play.move) & ACES]
    since = [suit_of(ace) for ace in aces]
    before = [suit_of(top) for top in scene.view.foundations]
    for suit in since:
        before.remove(suit)
    # Those of a position come in an order that no later play can change.
    suits = sorted(before) + since
    return [(suit, suits[:at].count(suit)) for at, suit in enumerate(suits)]


def wanted_ranks(view: View, suit: int) -> list[int]:
    tops = tops_of(view, suit)
    ranks = {rank_of(card) + 1 for card in tops if rank_of(card) < KING}
    return sorted(ranks | {ACE} if len(tops) < len(view.hands) else ranks)


def name_of(view: View, seat: int) -> str:
    return view.hands[seat].name or (f"rival {seat}" if seat else "you")


def _face_down(hand: Hand) -> Hand:
    return replace(
        hand,
        nerts=(UNKNOWN,) * len(hand.nerts),
        waste=(UNKNOWN,) * len(hand.waste),
        stock=(UNKNOWN,) * len(hand.stock),
        piles=((UNKNOWN,),) * len(hand.piles),
    )
