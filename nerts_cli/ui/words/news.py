"""What has happened at the table, and what the player should keep in mind."""

from collections.abc import Iterator

from nerts_cli.engine.moves import moved_card
from nerts_cli.engine.view import NEARLY_OUT
from nerts_cli.match.record import HOSTED
from nerts_cli.match.seat_view import SeatView
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.words import counted, listed
from nerts_cli.ui.frame import Note
from nerts_cli.ui.words.stuck import open_move

REMEDIES = {
    "rotate": "All were stuck: each stock is gathered, and its top card goes to the bottom.",
    "shuffle": "All were stuck: each player shuffles their waste and stock together.",
    "single": "All were stuck: turn one card at a time until somebody plays.",
}


def news(seen: SeatView, start: int, every_play: bool) -> list[Note]:
    """Sentences on the events from `start` on. Rivals' plays are told only with `every_play`."""
    notes, view, events = [], seen.view, seen.events
    for index, event in enumerate(events[start:], start):
        if event.lost_race and event.seat != VIEWER:
            winners = (
                e.seat for e in reversed(events[:index]) if e.scored and e.move == event.move
            )
            if next(winners, None) == VIEWER:
                name, card = view.hands[event.seat].name, show_card(moved_card(event.move))
                notes.append(Note(f"You beat {name} to {card}.", "good"))
        if event.remedied:
            notes.append(Note(REMEDIES[view.rules.stuck], "warning"))
    for seat, hand in enumerate(view.rivals if every_play else (), 1):
        played = [moved_card(e.move) for e in events[start:] if e.scored and e.seat == seat]
        if played:
            notes.append(Note(f"{hand.name} played {listed([*map(show_card, played)])}."))
    return notes


def alerts(seen: SeatView, quick: bool, advised: bool) -> Iterator[Note]:
    """Warnings that hold for a while.

    While `advised`, the hint says whether the player is stuck.
    """
    view = seen.view
    pile = view.rules.pile_name
    if not view.me.nerts:
        yield when_empty(pile, "Type nn" if quick else "Type nerts")
    close = [hand for hand in view.rivals if len(hand.nerts) <= NEARLY_OUT]
    if close:
        counts = [
            f"{hand.name} has {counted(len(hand.nerts), f'{pile} card')} left"
            if hand.nerts
            else f"{hand.name} can call at any moment"
            for hand in sorted(close, key=lambda hand: len(hand.nerts))[:2]
        ]
        yield Note(f"{listed(counts)}!", "warning")
    # A real or hosted table always asks, since not asking would show that there is a play.
    may_be_stuck = seen.real or seen.level == HOSTED or not open_move(view)
    seems, said = seen.seems_stuck and may_be_stuck and not advised, view.me.stuck
    if seems or view.rivals:
        yield from when_stuck(seems, seen.is_waited_for, seen.stands_stuck, said, "type stuck")


def when_empty(pile: str, call: str) -> Note:
    return Note(f"{call} to end the round, or play on.", "good", f"No {pile} cards left!")


def when_stuck(
    seems_stuck: bool, is_waited_for: bool, stands_stuck: bool, said_stuck: bool, say_so: str
) -> Iterator[Note]:
    """The first three are as in `SeatView`. `say_so` is "type stuck" or "tap Stuck"."""
    if seems_stuck:
        yield Note(f"You have been through the stock with no play. If nothing fits, {say_so}.")
    elif is_waited_for:
        yield Note(f"Your rivals are stuck. Play on, or {say_so} if you are too.")
    elif stands_stuck:
        yield Note("You are stuck until you play again. The stocks change once all are.", "muted")
    elif said_stuck:
        yield Note(f"If you still have no play, {say_so} again.", "muted")
