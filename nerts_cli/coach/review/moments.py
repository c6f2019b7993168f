"""Each of the player's moves, with the table as they could know it when they chose."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from statistics import median_low
from typing import NamedTuple

from nerts_cli.coach.situation import Situation
from nerts_cli.coach.weighing import Thinking
from nerts_cli.engine.moves import Move
from nerts_cli.engine.view import View
from nerts_cli.match.record import Event, RoundRecord
from nerts_cli.match.viewer import VIEWER, turned_event, with_players

# A live move was chosen some time after the one before it: at least this long before it landed,
# and at most this many card moves before.
_LEAST_CHOOSING_MS = 1000
_MOST_CHOOSING_MOVES = 1.5
# Beyond this ratio of paces the race is decided, and playouts only grow long.
_WIDEST_PACE_RATIO = 5
# Quick rivals in a jam turn their stocks thousands of times between two of the player's moves.
MOST_TABLES_A_MOVE = 60
EVENTS_A_SLICE = 2000


class SeenEvent(NamedTuple):
    """An event, with the table just before it as a hint would have seen it."""

    place: int  # in `RoundRecord.events`
    event: Event  # with its seat numbered as in the views
    view: View
    recalled: View  # the same under `--recall`


class TimeSeated(NamedTuple):
    """A stretch for which the person had their seat: at most tables, the whole round."""

    since_ms: int
    seen: Sequence[SeenEvent]


@dataclass(frozen=True)
class Moment:
    """One of the player's moves, with the table as they could know it when they chose."""

    event: int  # the move's place in `RoundRecord.events`
    time_ms: int
    move: Move
    view: View
    tables: Sequence[SeenEvent]  # each on which a hint for it could have been asked
    earlier: View  # as the table was when the player began to choose; in turns, its own
    crowded: bool = False  # hints were taken this round, and there were more tables than these

    @cached_property
    def here(self) -> Situation:
        return Situation.of(self.view)


def seen_tables(
    played: RoundRecord, seat: int, totals: Sequence[int] = (), since: int = 0
) -> Thinking[list[SeenEvent]]:
    """Replays a round, and lists its events from `since` on as the player saw them.

    Of a long run of rivals' events, it keeps only the cards that went up and the last events.
    """
    table, so_far = played.opening_table(), replace(played, events=[])
    mine = [place for place, event in enumerate(played.events) if event.seat == seat]
    seen, made = [], 0
    for place, event in enumerate(played.replay(table)):
        if made == len(mine):
            break
        near = mine[made] - place < MOST_TABLES_A_MOVE
        if place >= since and (near or event.scored):
            view = with_players(table.view(seat), so_far, seat, totals)
            known = table.view(seat, recall=True).me
            remembering = replace(view.me, nerts=known.nerts, waste=known.waste, stock=known.stock)
            forgetting = replace(view.me, glimpsed=0)
            views = (replace(view, hands=(me, *view.rivals)) for me in (forgetting, remembering))
            seen.append(SeenEvent(place, turned_event(event, seat, len(view.hands)), *views))
            yield
        made += event.seat == seat
        if event.seat in played.people:  # their paces are measured
            so_far.events.append(event)
        if place % EVENTS_A_SLICE == 0:
            yield
    return seen


def times_seated_of(played: RoundRecord, seat: int, seen: Sequence[SeenEvent]) -> list[TimeSeated]:
    """Splits `seen` into the stretches for which the person had their seat.

    What a virtual rival did in their absence is left out.
    """
    person, times_seated, since_ms = played.people[seat], [], 0
    for covered, group in groupby(seen, lambda each: person.was_covered(each.place)):
        stretch = list(group)
        if not covered:
            times_seated.append(TimeSeated(since_ms, stretch))
        since_ms = stretch[-1].event.time_ms
    return times_seated


def moments_of(
    played: RoundRecord, seat: int, seen: Sequence[SeenEvent], recall: bool = False
) -> list[Moment]:
    """Makes a moment of each move that the player landed. A lost race is left to `speed`."""
    times_seated = times_seated_of(played, seat, seen)
    return [moment for seated in times_seated for moment in _moments(played, seat, seated, recall)]


def _moments(played: RoundRecord, seat: int, seated: TimeSeated, recall: bool) -> list[Moment]:
    moments: list[Moment] = []
    (last_ms, seen), first = seated, 0
    for index, (place, event, view, recalled) in enumerate(seen):
        if event.seat != VIEWER:
            continue
        most_ms = _MOST_CHOOSING_MOVES * view.me.pace_ms
        choosing_ms = max(min(event.time_ms - last_ms, most_ms), _LEAST_CHOOSING_MS)
        last_ms = event.time_ms
        if not event.landed:
            continue
        since = seen[first if played.live else index : index + 1]
        events = place - (moments[-1].event if moments else -1)
        crowded = played.live and played.people[seat].assisted and len(since) < events
        now = recalled if recall else view
        earlier = _earlier(seen, index, choosing_ms, now) if played.live else now
        moments.append(Moment(place, event.time_ms, event.move, now, since, earlier, crowded))
        first = index + 1
    return moments


def within_reach(view: View) -> View:
    """`view` with each pace kept near enough to the rivals' to make a race, for measuring."""
    usual_ms = median_low(hand.pace_ms for hand in view.rivals or view.hands)
    least_ms, most_ms = usual_ms // _WIDEST_PACE_RATIO, usual_ms * _WIDEST_PACE_RATIO
    hands = (replace(h, pace_ms=min(max(h.pace_ms, least_ms), most_ms)) for h in view.hands)
    return replace(view, hands=tuple(hands))


def _earlier(seen: Sequence[SeenEvent], index: int, ago_ms: float, now: View) -> View:
    """The player's cards as they are, with the rivals' latest moves not yet made."""
    move = seen[index].event
    while index:
        event = seen[index - 1].event
        if move.time_ms - event.time_ms >= ago_ms or (event.seat == VIEWER and event.scored):
            break
        index -= 1
    then = seen[index].view
    return replace(now, hands=(now.me, *then.rivals), foundations=then.foundations)
