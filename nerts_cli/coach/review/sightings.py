"""How long each pattern stood before it was played, and which were overlooked.

A play is overlooked only where the player turned past it and that turn is a finding. So keeping a
card back as the hint would is no miss, and the cost is a part of the loss to judgement.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nerts_cli.coach.patterns import Pattern, Sighting, plays_in
from nerts_cli.coach.review.differences import PAUSES
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.review.moments import TimeSeated
from nerts_cli.coach.weighing import Thinking
from nerts_cli.engine.moves import FOUNDATION, Move, moved_card, place_of
from nerts_cli.engine.table import Table
from nerts_cli.match.record import Event
from nerts_cli.match.viewer import VIEWER

_Key = tuple[int, bool]  # a card, and whether it goes up: which pile it goes to does not matter


@dataclass
class _Chance:
    pattern: Pattern
    since_ms: int  # when it opened, or when the player last finished with another card
    pauses: int = 0
    missed: bool = False

    @property
    def is_timed(self) -> bool:
        """Whether its time shows how quickly it was seen.

        One turn only puts a play off. After more turns with no finding, it was being kept back.
        """
        return not self.missed and self.pauses <= 1


def sightings_in(
    times_seated: Sequence[TimeSeated], measured: Sequence[Finding], live: bool
) -> Thinking[tuple[Sighting, ...]]:
    """Lists a round's sightings in order. A round in turns has no times, and so only its misses."""
    turns = {each.event: each for each in measured if each.played.moves[0] in PAUSES}
    found: list[Sighting] = []
    for changed_ms, seen in times_seated:
        chances: dict[_Key, _Chance] = {}
        for place, event, view, _ in seen:
            yield
            plays = {_key(move): pattern for move, pattern in plays_in(Table.of(view)).items()}
            chances = {key: chances.get(key) or _Chance(plays[key], changed_ms) for key in plays}
            for key, pattern in plays.items():
                chances[key].pattern = pattern
            changed_ms = event.time_ms
            if event.seat != VIEWER:
                found += _lost(chances, event, view.me.pace_ms)
            elif event.landed:
                found += _answered(chances, event, turns.get(place))
    return tuple(each for each in found if live or not each.seen)


def _answered(
    chances: dict[_Key, _Chance], event: Event, finding: Finding | None
) -> Iterator[Sighting]:
    """Updates `chances` for a move by the player, and yields the one that it took or missed."""
    if moved_card(event.move):
        chance = chances.pop(_key(event.move), None)
        # The later moves of a typed chain land with the first, and say nothing about noticing.
        if chance and chance.is_timed and event.time_ms > chance.since_ms:
            yield Sighting(chance.pattern, event.time_ms - chance.since_ms)
        for other in chances.values():
            other.since_ms = event.time_ms
        return
    for other in chances.values():
        other.pauses += 1
    advised = (chances.get(_key(move)) for move in (finding.better.moves if finding else ()))
    if finding and (chance := next(filter(None, advised), None)) and not chance.missed:
        chance.missed = True
        yield Sighting(chance.pattern, event.time_ms - chance.since_ms, False, finding.points)


def _lost(chances: dict[_Key, _Chance], event: Event, pace_ms: int) -> Iterator[Sighting]:
    """Yields a race that a rival won, if it stood for longer than the player's pace.

    The player would have taken at least that long to see it.
    """
    chance = chances.get(_key(event.move)) if event.scored else None
    if chance and chance.pattern is Pattern.RACE and chance.is_timed:
        stood_ms = event.time_ms - chance.since_ms
        yield from [Sighting(Pattern.RACE, stood_ms)] * (stood_ms > pace_ms)


def _key(move: Move) -> _Key:
    return moved_card(move), place_of(move) == FOUNDATION
