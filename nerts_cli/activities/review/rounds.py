"""A game's reviews: fetched where they are stored, and otherwise worked out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from nerts_cli.activities.stats.loading import load_recent_losses
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.review.focus import Losses, total_losses
from nerts_cli.coach.review.rounds import PLAYOUTS, Review, review_round
from nerts_cli.coach.weighing import SLICE_PLAYOUTS, Thinking, finish
from nerts_cli.engine.rules import Rules
from nerts_cli.errors import InputError
from nerts_cli.match.game import GameRecord
from nerts_cli.store.database import Store
from nerts_cli.store.games import load_game, load_whole, own_seat
from nerts_cli.store.reviews.games import (
    RoundToReview,
    latest_games_played,
    save_review,
    stored_review,
)
from nerts_cli.training.mistakes import puzzle_id
from nerts_cli.training.next_practice import NextPractice, avoidable_losses, practice_for
from nerts_cli.ui.activity import Context, Progress

_GAMES_TO_SEARCH = 5
_ROUNDS_TO_REVIEW = 5


class ReviewedRound(NamedTuple):
    subject: RoundToReview
    review: Review

    @property
    def name(self) -> str:
        """ "round 2", or "round 2, first try"."""
        return f"round {self.subject.number}{', first try' if self.subject.played.retried else ''}"


class RoundFinding(NamedTuple):
    round: ReviewedRound
    finding: Finding


@dataclass(frozen=True)
class GameReview:
    id: int
    rules: Rules
    rounds: Sequence[ReviewedRound]
    recent: Losses = field(default_factory=Losses)  # as `nerts stats` has it

    @cached_property
    def findings(self) -> list[RoundFinding]:
        """The costliest first."""
        found = (
            RoundFinding(each, finding) for each in self.rounds for finding in each.review.findings
        )
        return sorted(found, key=lambda each: -each.finding.gap.loss)

    @cached_property
    def account(self) -> Losses:
        return total_losses(
            avoidable_losses(each.review, each.subject.played) for each in self.rounds
        )

    @cached_property
    def losses_to_learn_from(self) -> Losses:
        """What the advice rests on: a game may be too short to show a habit that others share."""
        return self.recent if self.recent.focus() and not self.account.focus() else self.account

    @cached_property
    def clear_mistakes(self) -> int:
        return len({puzzle_id(each.finding) for each in self.findings} - {None})

    @cached_property
    def practice(self) -> NextPractice | None:
        return practice_for(self.losses_to_learn_from, self.clear_mistakes > 0)


def subjects_of(record: GameRecord, game: int | None, seat: int) -> list[RoundToReview]:
    """Every round that is over or that the player has moved in, as it stands now."""
    subjects, number, totals = [], record.first_round, record.opening_totals
    for row, played in enumerate(record.rounds, start=1):
        table = played.latest_table()
        if table.over or played.has_moved(seat):
            frozen = replace(played, events=list(played.events))
            subjects.append(RoundToReview(game, row, number, frozen, seat, totals))
        if table.over and not played.retried:
            number += 1
            totals = tuple(a + b for a, b in zip(totals, table.scores(), strict=True))
    return subjects


def reviewed(store: Store, subject: RoundToReview) -> Thinking[Review]:
    """The stored review, or else a new one, which is stored."""
    if review := stored_review(store, subject):
        return review
    fresh = yield from review_round(subject.played, subject.seat, subject.totals)
    save_review(store, subject, fresh)
    return fresh


def review_all(
    store: Store, subjects: Sequence[RoundToReview], report: Progress
) -> Thinking[list[ReviewedRound]]:
    reviews = [stored_review(store, subject) for subject in subjects]
    missing = [index for index, review in enumerate(reviews) if not review]

    def work_out(index: int) -> Thinking[None]:
        reviews[index] = yield from reviewed(store, subjects[index])

    slices = PLAYOUTS // SLICE_PLAYOUTS
    for number, index in enumerate(missing, start=1):
        which = f"{number} of {len(missing)} rounds" if missing[1:] else "1 round"
        for done, _ in enumerate(work_out(index)):
            report(f"Reviewing {which}", min(done, slices), slices)
            yield
    return [ReviewedRound(s, review) for s, review in zip(subjects, reviews, strict=True) if review]


def review_game(store: Store, game_id: int | None, report: Progress) -> Thinking[GameReview]:
    """None is the last game in which the player moved."""
    if game_id is None:
        game_id = next(iter(latest_games_played(store)), None)
    if game_id is None:
        raise InputError("there is no game to review yet: play one with `nerts play`")
    whole, subjects = load_whole(store, game_id), []
    for part in whole.parts:
        record = load_game(store, part)
        for each in subjects_of(record, part, own_seat(store, part)):
            if number := whole.numbers.get((part, each.row)) if whole.numbers else each.number:
                subjects.append(replace(each, number=number))
    rounds = yield from review_all(store, subjects, report)
    return GameReview(whole.id, record.rules, rounds, load_recent_losses(store))


def review_latest(context: Context) -> None:
    finish(catch_up(context))


def catch_up(context: Context) -> Thinking[None]:
    """Reviews a few recent rounds that have no review."""
    store = context.store
    missing = [
        subject
        for game in latest_games_played(store)[:_GAMES_TO_SEARCH]
        for subject in reversed(subjects_of(load_game(store, game), game, own_seat(store, game)))
        if not stored_review(store, subject)
    ]
    yield from review_all(store, missing[:_ROUNDS_TO_REVIEW], context.progress)
