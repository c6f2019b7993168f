"""Whether the player is really out of plays, from the cards that show and the turns made."""

from collections.abc import Sequence

from nerts_cli.engine.moves import FOUNDATION, TURN, Move, moved_card, place_of
from nerts_cli.engine.styles.choices import Choices
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View
from nerts_cli.match.record import Event
from nerts_cli.match.seat_view import SeatView
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.commands import describe_move, format_move
from nerts_cli.notation.commands.requests import Place
from nerts_cli.notation.words import counted


def open_move(view: View) -> Move | None:
    """A move that makes progress, if any. Passing a run between two like cards makes none."""
    table, choices = Table.of(view), Choices()
    layout = table.seats[VIEWER].layout
    choices.find(layout, table.foundations.wanted)
    waste = (move for move in layout.card_moves(table.foundations) if move & layout.waste)
    return next(iter(choices.listed()), None) or next(waste, None)


def why_not_stuck(seen: SeatView) -> str:
    """What to tell a player who says `stuck` too early. It is empty if they really are."""
    view = seen.view
    if move := open_move(view):
        typed = f": {describe_move(move, view)}, typed {format_move(move, view.me)}"
        return f"But a card can still move{'' if seen.real else typed}."
    if turns := _turns_to_go(view, seen.events):
        return f"But you have not been through your stock: {counted(turns, 'turn')} to go."
    return ""


def _turns_to_go(view: View, events: Sequence[Event]) -> int:
    """The turns left until the player has seen the whole stock since it last changed."""
    turned = 0
    for event in reversed(events):
        mine = event.seat == VIEWER and event.landed
        played = event.source in (Place.NERTS, Place.WASTE) or (
            moved_card(event.move) and place_of(event.move) == FOUNDATION
        )
        if event.remedied or (mine and played):
            break
        turned += mine and event.move == TURN
    else:  # a position may have begun with some turns made
        turned += max(0, view.me.idle - sum(e.seat == VIEWER and e.landed for e in events))
    return max(0, -(-len(view.me.stock + view.me.waste) // view.packet) - turned)
