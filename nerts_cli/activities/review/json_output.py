"""A game's review as JSON, for `nerts review --json`."""

from nerts_cli.activities.review.rounds import GameReview, ReviewedRound
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.review.speed import Speed
from nerts_cli.coach.words import reviews as words
from nerts_cli.engine.cards import each
from nerts_cli.notation.cards import format_card
from nerts_cli.notation.commands import format_plan
from nerts_cli.notation.positions import format_position


def as_json(game: GameReview) -> dict[str, object]:
    return {
        "game": game.id,
        "unit": "chance" if game.rules.first_out else "points",
        "work_on": game.losses_to_learn_from.focus(),
        "rounds": [_round(each) for each in game.rounds],
    }


def _round(reviewed: ReviewedRound) -> dict[str, object]:
    review = reviewed.review
    return {
        "round": reviewed.subject.number,
        "decisions": review.judgement.decisions,
        "loss_per_decision": _figure(review.loss_per_decision),
        "speed": _speed(review.speed),
        "luck": None if review.luck is None else _figure(review.luck),
        "findings": [_finding(finding) for finding in review.findings],
        "table": reviewed.subject.person.table,
        "overlooked": {
            "loss": _figure(review.overlooked_loss),
            "plays": [each.pattern.value for each in review.overlooked],
        },
    }


def _speed(speed: Speed) -> dict[str, object]:
    return {
        "pace": speed.pace_ms / 1000,
        "loss": _figure(speed.cost.loss),
        "races_lost": speed.races_lost,
        "nerts_seconds": [ms / 1000 for ms in speed.nerts_ms],
        "space_seconds": [ms / 1000 for ms in speed.space_ms],
    }


def _finding(finding: Finding) -> dict[str, object]:
    view = finding.view
    return {
        "theme": finding.theme.value,
        "loss": _figure(finding.gap.loss),
        "error": _figure(finding.gap.error),
        "position": format_position(view),
        "played": format_plan(finding.played.moves, view),
        "better": format_plan(finding.better.moves, view),
        "left_alone": [format_card(card) for card in each(finding.better.left_alone)],
        "passed": finding.passed,
        "reason": words.why(finding),
    }


def _figure(value: float) -> float:
    return round(value, 4)
