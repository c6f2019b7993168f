"""What is missed comes back on a later day, and once more if it is missed again. Then it rests."""

from collections.abc import Iterable
from datetime import date

from nerts_cli.training.attempts import Grade

OWN_PREFIX = "mine-"  # begins the id of a mistake from the player's own round
LAST_CHANCE = 2  # misses, after which a puzzle comes back for the last time
_DAYS_KEPT = 5  # so that nothing piles up while the player is away


def misses_to_mend(name: str, goes: Iterable[tuple[date, Grade]], today: date) -> int:
    """How often a puzzle that comes back today has been missed, or 0 if it does not come.

    `goes` are its attempts, in order. A hint counts as a miss, and so does the round of a mistake.
    """
    missed: dict[date, bool] = {}
    for day, grade in goes:
        missed[day] = missed.pop(day, False) or grade is not Grade.SOLVED
    misses = len(missed) + name.startswith(OWN_PREFIX)
    # A date yet to come is the work of a wrong clock, and hides nothing.
    is_due = missed[day] and day != today and (today - day).days <= _DAYS_KEPT
    return misses if is_due and misses <= LAST_CHANCE else 0
