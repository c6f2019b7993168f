"""When a missed puzzle comes back. `fsrs` does the arithmetic."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from nerts_cli.training.attempts import Grade


class Memory(NamedTuple):
    """How well one puzzle is known, in the terms of FSRS."""

    stability: float  # in days
    difficulty: float
    reviewed: datetime
    due: datetime

    def next_time(self, now: datetime) -> datetime:
        """At once if it was practised on a date yet to come: a wrong clock must not hide it."""
        return now if self.reviewed.astimezone(now.tzinfo).date() > now.date() else self.due


def reviewed(memory: Memory | None, grade: Grade, now: datetime) -> Memory:
    """`now` is in the player's time zone, whose calendar counts the days."""
    from fsrs import Card, Rating, Scheduler, State  # too slow to import before the first frame

    zone, today, now = now.tzinfo, now.date(), now.astimezone(UTC)
    card = Card(card_id=0, due=now)
    if memory:
        # Puzzles come due by the calendar, while `fsrs` takes 23 hours for the same day.
        days = (today - memory.reviewed.astimezone(zone).date()).days
        last = now - timedelta(max(days, 0))  # after a clock has been set back, none have passed
        card = Card(0, State.Review, None, memory.stability, memory.difficulty, now, last)
    # No steps of minutes: that soon, a player recalls the moves and not the idea.
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card, _ = scheduler.review_card(
        card, Rating.Good if grade is Grade.SOLVED else Rating.Again, now
    )
    assert card.stability is not None and card.difficulty is not None
    return Memory(card.stability, card.difficulty, now, card.due)
