"""When a missed puzzle comes back. `fsrs` does the arithmetic."""

from datetime import UTC, datetime
from typing import NamedTuple

from nerts_cli.training.attempts import Grade


class Memory(NamedTuple):
    """How well one puzzle is known, in the terms of FSRS."""

    stability: float  # in days
    difficulty: float
    reviewed: datetime
    due: datetime


def reviewed(memory: Memory | None, grade: Grade, now: datetime) -> Memory:
    from fsrs import Card, Rating, Scheduler, State  # too slow to import before the first frame

    now = now.astimezone(UTC)
    card = Card(card_id=0, due=now)
    if memory:
        # After a clock has been set back, no time has passed.
        last = min(memory.reviewed.astimezone(UTC), now)
        card = Card(0, State.Review, None, memory.stability, memory.difficulty, now, last)
    # No steps of minutes: that soon, a player recalls the moves and not the idea.
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card, _ = scheduler.review_card(
        card, Rating.Good if grade is Grade.SOLVED else Rating.Again, now
    )
    assert card.stability is not None and card.difficulty is not None
    return Memory(card.stability, card.difficulty, now, card.due)
