"""A game in which the player's cards are real, and only the rivals' are dealt.

The player's seat has nothing face up. It knows the cards that they have sent up, and whether they
are stuck.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from nerts_cli.engine.cards import Card, next_in_suit
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.moves import CALL, Move, moved_card, to_foundation
from nerts_cli.engine.table import NOBODY
from nerts_cli.engine.view import UNKNOWN
from nerts_cli.match.game import Game
from nerts_cli.match.record import Event, RoundRecord
from nerts_cli.match.round import Round
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import Refused


class DeckRound(Round):
    """A round in which the player reports their real cards.

    Its record cannot be replayed, since the player's cards were never dealt.
    """

    def __init__(self, record: RoundRecord, totals: Sequence[int]) -> None:
        # The plays on each foundation. One whose Ace was taken back is empty, and keeps its place.
        self.foundations: list[list[Event]] = []
        super().__init__(record, totals)

    def submit(self, seat: int, move: Move) -> Event:
        if (event := super().submit(seat, move)).scored:
            card, piles = moved_card(move), self.foundations
            taking = (p for p in piles if p and next_in_suit(moved_card(p[-1].move)) == card)
            if (pile := next(taking, None)) is None:
                piles += [] if [] in piles else [[]]
                pile = piles[piles.index([])]
            pile.append(event)
        if event.remedied:  # so that there is time to go through the real stock again
            self._change_hand(stuck=False)
        return event

    def send_up(self, card: Card) -> None:
        """Plays the player's real `card` to a foundation. Raises `Refused` if it cannot go."""
        name, move = show_card(card), to_foundation(card)
        if card & self._table.seats[VIEWER].layout.home:
            raise Refused(f"Your {name} is up already.")
        if not card & self._table.foundations.wanted:
            plays = (e for e in reversed(self.record.events) if e.scored and e.move == move)
            if not (first := next(plays, None)):
                raise Refused(f"No foundation takes {name}. Take it back.")
            rival = self.record.deal.hands[first.seat].name
            raise Refused(f"{rival} got there first. Take {name} back.")
        self._change_hand(waste=(card,))
        self.submit(VIEWER, move)

    def take_back(self) -> Card:
        """Takes back the last card that the player sent up, and returns it."""
        events = self.record.events
        if not (last := next((e for e in reversed(events) if e.scored and e.seat == VIEWER), None)):
            raise Refused("You have no card up to take back.")
        card = moved_card(last.move)
        if not (pile := next((each for each in self.foundations if each[-1:] == [last]), None)):
            raise Refused(f"{show_card(card)} has been played on, so it stays.")
        events.remove(pile.pop())
        tops = [moved_card(each[-1].move) for each in self.foundations if each]
        self._table.foundations.copy_from(Foundations(tops))
        self._change_hand(home=self._table.seats[VIEWER].layout.home & ~card)
        return card

    def call(self) -> None:
        self.leave(0)
        self.submit(VIEWER, CALL)

    def take_back_call(self) -> None:
        """Undoes the player's call. The rivals go on with the moves that they had in mind."""
        self.record.events.pop()
        self._table.over, self._table.out = False, NOBODY
        self.leave(len(self.record.deal.hands[VIEWER].nerts))

    def leave(self, cards: int) -> None:
        """Sets how many cards are left in the player's Nerts pile."""
        self._change_hand(nerts=(UNKNOWN,) * cards)

    def _change_hand(self, **changes: Any) -> None:
        seat = self._table.seats[VIEWER]
        seat.load(replace(seat.hand(), **changes))


class DeckGame(Game):
    """A game of `DeckRound`s.

    A seed gives the rivals the cards that they would have in any game.
    """

    round: DeckRound

    def _begin(self, played: RoundRecord) -> None:
        me, *rivals = played.deal.hands
        unseen = (UNKNOWN,) * len(me.nerts)
        me = replace(me, nerts=unseen, piles=((),) * len(me.piles), stock=())
        self.record.rounds.append(replace(played, deal=replace(played.deal, hands=(me, *rivals))))
        self.round = DeckRound(self.record.rounds[-1], self._sum(self._earlier))
