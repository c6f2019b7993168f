"""Who sits at a table, as it is stored: the columns `games.seats` and `rounds.others`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from nerts_cli.engine.rules import Rules
from nerts_cli.match.record import HumanSeat
from nerts_cli.match.seating import Seating
from nerts_cli.store.encoding.values import from_json


def encode_seats(
    seats: Sequence[Seating], carried: Sequence[int] = (), first_round: int = 1
) -> str | None:
    """Returns the seats as JSON, with the points and round from which a hosted game goes on."""
    stored = [asdict(seating) for seating in seats]
    for seat, points in enumerate(carried):
        stored[seat]["carried"] = points
    if first_round > 1:
        stored[0]["first_round"] = first_round
    return json.dumps(stored) if seats else None


def decode_carried(text: str | None) -> tuple[int, ...]:
    """Reads the points that each seat began with. It is empty if they all had none."""
    carried = tuple(int(seat.get("carried", 0)) for seat in json.loads(text or "[]"))
    return carried if any(carried) else ()


def decode_first_round(text: str | None) -> int:
    return max([1, *(int(seat.get("first_round", 1)) for seat in json.loads(text or "[]"))])


def decode_seats(text: str | None, rules: Rules) -> tuple[Seating, ...]:
    seats = tuple(from_json(Seating, each, ["matched"]) for each in json.loads(text or "[]"))
    for seating in seats:
        seating.nerts_size(rules)
        if (seating.pace_ms or 1) < 0:
            raise ValueError("an impossible pace")
    return seats


def encode_people(people: Mapping[int, HumanSeat]) -> str | None:
    return json.dumps([{"seat": s, **asdict(p)} for s, p in people.items()]) if people else None


def decode_people(text: str | None) -> dict[int, HumanSeat]:
    stored = json.loads(text or "[]")
    return {int(each["seat"]): from_json(HumanSeat, each, ["handovers"]) for each in stored}


def decode_company(seats: str | None, own_seat: int) -> tuple[str, ...]:
    """Reads the names that a game's rivals were given."""
    names = (
        each["name"] for seat, each in enumerate(json.loads(seats or "[]")) if seat != own_seat
    )
    return tuple(str(name) for name in names if name)
