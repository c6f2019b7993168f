"""A game's reviews: fetched where they are stored, and otherwise worked out while a bar fills."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.review.focus import Account, add_up
from nerts_cli.coach.review.rounds import PLAYOUTS, Review
from nerts_cli.coach.weighing import SLICE_PLAYOUTS, finish
from nerts_cli.engine.rules import Rules
from nerts_cli.notation.words import counted
from nerts_cli.store.database import Store
from nerts_cli.store.reviews.games import Subject, reviewed, stored_review
from nerts_cli.training.advising import Practice, account_of, practice_for
from nerts_cli.training.mistakes import puzzle_id


class Reviewed(NamedTuple):
    subject: Subject
    review: Review

    @property
    def name(self) -> str:
        """ "round 2", or "round 2, first try"."""
        return f"round {self.subject.number}{', first try' * self.subject.played.retried}"


class Found(NamedTuple):
    round: Reviewed
    finding: Finding


@dataclass(frozen=True)
class GameReview:
    id: int
    rules: Rules
    rounds: Sequence[Reviewed]

    @cached_property
    def findings(self) -> list[Found]:
        """The costliest first."""
        found = (Found(each, finding) for each in self.rounds for finding in each.review.findings)
        return sorted(found, key=lambda each: -each.finding.gap.loss)

    @cached_property
    def account(self) -> Account:
        return add_up(account_of(each.review, each.subject.played) for each in self.rounds)

    @cached_property
    def clear_mistakes(self) -> int:
        return len({puzzle_id(each.finding) for each in self.findings} - {None})

    @cached_property
    def exercise(self) -> Practice | None:
        return practice_for(self.account, self.clear_mistakes > 0)


def review_all(store: Store, subjects: Sequence[Subject], drawn: bool) -> list[Reviewed]:
    """Progress goes to standard error: as a bar if `drawn` and there is a terminal, else a line."""
    missing = [subject for subject in subjects if not stored_review(store, subject)]
    fresh: dict[str, Review] = {}
    if missing and drawn and sys.stderr.isatty():
        fresh = _with_bar(store, missing)
    else:
        for done, subject in enumerate(missing, start=1):
            which = f"{done} of {len(missing)} rounds" if missing[1:] else "1 round"
            print(f"Reviewing {which}...", file=sys.stderr)
            fresh[subject.digest] = finish(reviewed(store, subject))
    return [Reviewed(s, fresh.get(s.digest) or finish(reviewed(store, s))) for s in subjects]


def _with_bar(store: Store, subjects: Sequence[Subject]) -> dict[str, Review]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    reviews, slices = {}, PLAYOUTS // SLICE_PLAYOUTS
    columns = ("{task.description}", BarColumn(), TaskProgressColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(
            f"Reviewing {counted(len(subjects), 'round')}", total=len(subjects)
        )
        for done, subject in enumerate(subjects):
            thinking, spent = reviewed(store, subject), 0
            try:
                while True:
                    progress.update(task, completed=done + min(spent / slices, 1))
                    next(thinking)
                    spent += 1
            except StopIteration as finished:
                reviews[subject.digest] = finished.value
    return reviews
