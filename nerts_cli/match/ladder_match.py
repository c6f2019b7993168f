"""A match on the ladder: its rules, its seats and its paces, and whether it counts."""

from dataclasses import replace

from nerts_cli.engine.rules import STANDARD, Rules, field_of
from nerts_cli.match.game import GameRecord, Pacing
from nerts_cli.match.ladder import Rung
from nerts_cli.match.levels import Level
from nerts_cli.match.record import SORTED
from nerts_cli.match.seating import Seating

# The player's own rules apply, except these, which would make a rung longer, easier or a lottery.
FIXED_SWITCHES = ("scoring", "penalty", "call-bonus", "king-bonus", "target", "nerts-size")


def ladder_rules(own: Rules, rung: Rung) -> Rules:
    fixed = {field: getattr(STANDARD, field) for field in map(field_of, FIXED_SWITCHES)}
    return replace(replace(own, **fixed), target=rung.target)


def match_on(rung: Rung, rules: Rules, seed: int) -> GameRecord:
    """The record of a new match on `rung`."""
    rivals = (Seating(r.name, r.style, rung.pace_of(r), r.handicap) for r in rung.rivals)
    seats = (Seating(), *rivals)
    return GameRecord(ladder_rules(rules, rung), len(seats), seed, seats=seats, rung=rung)


def pacing_on(rung: Rung, live: bool, table: str = SORTED) -> Pacing:
    level = Level(rung.level, rung.rivals[0].style, rung.pace_ms)
    return Pacing.solo(level, live, None if live else rung.turn_pace_ms, table)


def counts(record: GameRecord) -> bool:
    """Whether winning this game would win a rung. `store.ladder` asks the same of stored games."""
    people = (person for played in record.rounds for person in played.people.values())
    return record.rung is not None and not any(person.assisted for person in people)
