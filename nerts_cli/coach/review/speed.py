"""How quickly the player acted, and what their pace cost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import mean

from nerts_cli.coach.plans import list_plans
from nerts_cli.coach.review.moments import TimeSeated, within_reach
from nerts_cli.coach.steps import Source
from nerts_cli.coach.weighing import Gap, Thinking, play_out
from nerts_cli.engine.trial import Candidate, Trial
from nerts_cli.engine.view import View
from nerts_cli.match.record import RoundRecord
from nerts_cli.match.viewer import VIEWER, with_players

_SEED = 3
_STYLE = "steady"  # for everyone, so that only the pace differs


@dataclass(frozen=True)
class Speed:
    """The speed part of a review: the player's pace, what it cost, and their reaction times."""

    pace_ms: int  # measured in live play, otherwise as set
    rivals_pace_ms: int | None  # their mean
    cost: Gap  # against playing at the rivals' pace: below zero for a quicker player
    races_lost: int
    # Live play only: how long each chance that was taken had stood open.
    nerts_ms: tuple[int, ...] = ()
    space_ms: tuple[int, ...] = ()


def measure_speed(
    played: RoundRecord, seat: int, times_seated: Sequence[TimeSeated], playouts: int
) -> Thinking[Speed]:
    opening = with_players(played.opening_table().view(seat), played, seat)
    view = within_reach(opening.out_of_game())
    rivals_ms = round(mean(played.rivals_paces_ms(seat))) if view.rivals else None
    cost = Gap(0.0, 0.0)
    if rivals_ms and rivals_ms != view.me.pace_ms:
        cost = yield from _cost(view, rivals_ms, playouts // 2)
    races = sum(event.lost_race for event in played.own_events(seat))
    speed = Speed(played.pace_ms(seat), rivals_ms, cost, races)
    if not played.live:
        return speed
    for seated in times_seated:
        nerts_ms, space_ms = yield from _reactions(seated)
        speed = replace(
            speed, nerts_ms=(*speed.nerts_ms, *nerts_ms), space_ms=(*speed.space_ms, *space_ms)
        )
    return speed


def _cost(view: View, even_ms: int, worlds: int) -> Thinking[Gap]:
    """What the player's pace costs against `even_ms`, over the whole round in the same worlds."""
    level = replace(view, hands=(replace(view.me, pace_ms=even_ms), *view.rivals))
    own, even = Candidate([]), Candidate([])
    yield from play_out(Trial(view, _SEED, _STYLE), [own], worlds)
    yield from play_out(Trial(level, _SEED, _STYLE), [even], worlds)
    return Gap.of(own, even)


def _reactions(seated: TimeSeated) -> Thinking[tuple[list[int], list[int]]]:
    """How long each Nerts play, and each way to a space, stood open before the player took it."""
    nerts_ms: list[int] = []
    space_ms: list[int] = []
    nerts_since: int | None = None
    space_since: int | None = None
    changed_ms, seen = seated
    for _, event, view, _ in seen:
        yield
        plans = [plan for plan in list_plans(view) if plan.steps]
        direct = any(plan.steps[0].source is Source.NERTS for plan in plans)
        spaces = [plan.moves[0] for plan in plans if plan.makes_space_for_nerts]
        nerts_since = _since(nerts_since, direct, changed_ms)
        space_since = _since(space_since, bool(spaces), changed_ms)
        changed_ms = event.time_ms
        if event.seat != VIEWER or not event.landed:
            continue
        if nerts_since is not None and event.move & view.me.nerts_top:
            nerts_ms.append(event.time_ms - nerts_since)
            nerts_since = space_since = None
        elif space_since is not None and event.move in spaces:
            space_ms.append(event.time_ms - space_since)
            space_since = None
    # The later moves of a typed chain land with the first, and say nothing about noticing.
    return list(filter(None, nerts_ms)), list(filter(None, space_ms))


def _since(since_ms: int | None, is_open: bool, changed_ms: int) -> int | None:
    if not is_open:
        return None
    return changed_ms if since_ms is None else since_ms
