"""What has happened at the table, and what the player should keep in mind."""

from collections.abc import Iterator

from nerts_cli.engine.cards import Card
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import moved_card
from nerts_cli.engine.view import NEARLY_OUT, View
from nerts_cli.match.record import PLAYER, RoundRecord
from nerts_cli.match.round import Round
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.words import counted, listed
from nerts_cli.ui.board.scene import Play
from nerts_cli.ui.frame import Note

_REMEDIES = {
    "rotate": "Everyone was stuck: each stock is gathered, and its top card goes to the bottom.",
    "single": "Everyone was stuck: turn one card at a time until somebody plays.",
}


class Chronicle:
    """Follows a record as it grows, reading only what lay face up. Make a new one after an undo."""

    def __init__(self, record: RoundRecord) -> None:
        self.plays: list[Play] = []
        self._record = record
        self._table = record.opening_table()
        self._read = 0
        self.news()

    def news(self, every_play: bool = False) -> list[Note]:
        """Since the last call. A screen shows rivals' plays on the felt, so it needs no words."""
        notes, deal, known = [], self._record.deal, len(self.plays)
        for event in self._record.events[self._read :]:
            card, remedies = moved_card(event.move), self._table.remedies
            if event.scored:
                source = _source(card, self._table.seats[event.seat].layout, deal)
                self.plays.append(Play(event.seat, card, source))
            elif event.lost_race and event.seat != PLAYER and self._last_to_play(card) == PLAYER:
                name = deal.hands[event.seat].name
                notes.append(Note(f"You beat {name} to {show_card(card)}.", "good"))
            if event.landed:
                self._table.play(event.seat, event.move)
            if self._table.remedies > remedies:
                notes.append(Note(_REMEDIES[deal.rules.stuck], "warning"))
        self._read = len(self._record.events)
        for seat, hand in enumerate(deal.rivals if every_play else (), 1):
            if cards := [show_card(play.card) for play in self.plays[known:] if play.seat == seat]:
                notes.append(Note(f"{hand.name} played {listed(cards)}."))
        return notes

    def _last_to_play(self, card: Card) -> int | None:
        return next((play.seat for play in reversed(self.plays) if play.card == card), None)


def alerts(round: Round, view: View, quick: bool) -> Iterator[Note]:
    pile = view.rules.pile_name
    if not view.me.nerts:
        call = "nn" if quick else "nerts"
        yield Note(f"Type {call} to end the round, or play on.", "good", f"No {pile} cards left!")
    close = [hand for hand in view.rivals if len(hand.nerts) <= NEARLY_OUT]
    if close:
        counts = [
            f"{hand.name} has {counted(len(hand.nerts), f'{pile} card')} left"
            if hand.nerts
            else f"{hand.name} can call at any moment"
            for hand in sorted(close, key=lambda hand: len(hand.nerts))[:2]
        ]
        yield Note(f"{listed(counts)}!", "warning")
    if round.player_seems_stuck and not _can_score(view):
        yield Note("You have been through the stock with no play. If nothing fits, type stuck.")
    elif round.waits_for_player:
        yield Note("Your rivals are stuck. Play on, or type stuck if you are too.")
    elif view.me.stuck and view.rivals:
        yield Note("You are stuck until you play again. The stocks change once all are.", "muted")


def _can_score(view: View) -> bool:
    return bool(view.me.exposed & Foundations(view.foundations).wanted)


def _source(card: Card, layout: Layout, deal: View) -> str:
    if card == layout.nerts:
        return deal.rules.pile_name
    return "waste" if card == layout.waste else f"pile {layout.pile_with(card) + 1}"
