"""Each of the player's moves, with the table as they could know it when they chose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median_low

from nerts_cli.coach.plans import Plan, list_plans
from nerts_cli.coach.steps import is_open
from nerts_cli.engine.moves import STUCK, TURN, WAIT, Move
from nerts_cli.engine.view import View
from nerts_cli.match.record import PLAYER, Event, RoundRecord
from nerts_cli.match.round import with_players

PAUSES = (TURN, WAIT, STUCK)
# A live move was chosen some time after the one before it: at least this long before it landed,
# and at most this many card moves before.
_LEAST_CHOOSING_MS = 1000
_MOST_CHOOSING_MOVES = 1.5
# Beyond this ratio of paces the race is decided, and playouts only grow long.
_WIDEST_PACE_RATIO = 5


@dataclass(frozen=True)
class Moment:
    event: int  # the move's place in `RoundRecord.events`
    time_ms: int
    move: Move
    view: View
    plans: tuple[Plan, ...]  # the sensible ones that the player had time to see
    earlier: View  # as the table was when they began to choose; in turns, the same as `view`


def seen_tables(played: RoundRecord) -> Iterator[tuple[Event, View]]:
    """Every event with the table just before it, for a player who remembers no card."""
    table = played.opening_table()
    players = opening_view(played).hands
    for event in played.replay(table):
        view = table.view(PLAYER)
        hands = (
            replace(hand, name=player.name, pace_ms=player.pace_ms, glimpsed=0)
            for hand, player in zip(view.hands, players, strict=True)
        )
        yield event, replace(view, hands=tuple(hands))


def opening_view(played: RoundRecord) -> View:
    view = with_players(played.opening_table().view(PLAYER), played)
    usual_ms = median_low(hand.pace_ms for hand in view.rivals or view.hands)
    least_ms, most_ms = usual_ms // _WIDEST_PACE_RATIO, usual_ms * _WIDEST_PACE_RATIO
    hands = (replace(h, pace_ms=min(max(h.pace_ms, least_ms), most_ms)) for h in view.hands)
    return replace(view, hands=tuple(hands))


def moments_of(played: RoundRecord, tables: Sequence[tuple[Event, View]]) -> Iterator[Moment]:
    """`tables` is the round's `seen_tables`. A lost race is no moment: it is a matter of speed."""
    most_ms = _MOST_CHOOSING_MOVES * played.player_pace_ms()
    last_ms = 0
    for index, (event, view) in enumerate(tables):
        if event.seat != PLAYER:
            continue
        choosing_ms = max(min(event.time_ms - last_ms, most_ms), _LEAST_CHOOSING_MS)
        last_ms = event.time_ms
        if event.landed:
            earlier = _earlier(tables, index, choosing_ms) if played.live else view
            view, plans = _offered(event.move, view, earlier)
            yield Moment(index, event.time_ms, event.move, view, plans, earlier)


def _earlier(tables: Sequence[tuple[Event, View]], index: int, ago_ms: float) -> View:
    """The player's cards as they are, with the rivals' latest moves not yet made."""
    move, now = tables[index]
    while index:
        event = tables[index - 1][0]
        if move.time_ms - event.time_ms >= ago_ms or (event.seat == PLAYER and event.scored):
            break
        index -= 1
    then = tables[index][1]
    return replace(now, hands=(now.me, *then.rivals), foundations=then.foundations)


def _offered(move: Move, now: View, earlier: View) -> tuple[View, tuple[Plan, ...]]:
    """The earlier table, where a rival has only just opened a chance and `move` ignores it."""
    plans = list_plans(now)
    could_then = earlier.foundations != now.foundations and is_open(earlier, [move])
    if could_then and not all(is_open(earlier, plan.moves) for plan in plans):
        return earlier, tuple(plan for plan in list_plans(earlier) if is_open(now, plan.moves))
    return now, tuple(plans)
