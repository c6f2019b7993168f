"""Reviews and findings as they are stored."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, replace

from nerts_cli.coach.plans import Plan, plan_of
from nerts_cli.coach.review.findings import Finding, Skill
from nerts_cli.coach.review.rounds import Review
from nerts_cli.coach.review.speed import Speed
from nerts_cli.coach.steps import after, practice_table
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import Gap
from nerts_cli.engine.cards import each
from nerts_cli.engine.moves import moved_card, to_foundation
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.view import View
from nerts_cli.store.encoding import decode_move, encode_move
from nerts_cli.store.encoding.deals import decode_deal, encode_deal
from nerts_cli.store.encoding.training import decode_sightings
from nerts_cli.store.encoding.values import finite, from_json
from nerts_cli.training.mistakes import puzzle_id


def encode_review(review: Review) -> dict[str, object]:
    sightings = [each._asdict() for each in review.sightings]
    return {
        "themes": json.dumps({theme: asdict(skill) for theme, skill in review.skills.items()}),
        "spaces_made": review.spaces_made,
        "spaces_due": review.spaces_due,
        "speed": json.dumps(asdict(review.speed) | {"sightings": sightings}),
        "luck": review.luck,
    }


def decode_review(row: sqlite3.Row, rules: Rules, findings: Sequence[Finding] = ()) -> Review:
    themes, speed = json.loads(row["themes"]), json.loads(row["speed"])
    skills = {Theme(name): from_json(Skill, each) for name, each in themes.items()}
    luck = None if row["luck"] is None else finite(row["luck"])
    spaces = int(row["spaces_made"]), int(row["spaces_due"])
    sightings = decode_sightings(speed.get("sightings", ()))
    return Review(rules, tuple(findings), skills, *spaces, from_json(Speed, speed), luck, sightings)


def encode_finding(finding: Finding) -> dict[str, object]:
    return {
        "event": finding.event + 1,  # as the table of events counts
        "time_ms": finding.time_ms,
        "theme": finding.theme.value,
        "loss": finding.gap.loss,
        "error": finding.gap.error,
        "passed": finding.passed,
        "for_ms": finding.for_ms,
        "puzzle": puzzle_id(finding),
        "played": _encode_plan(finding.played),
        "better": _encode_plan(finding.better),
        "position": _encode_position(finding.view),
    }


def decode_finding(row: sqlite3.Row) -> Finding:
    view = _decode_position(row["position"])
    return Finding(
        event=int(row["event"]) - 1,
        time_ms=int(row["time_ms"]),
        view=view,
        played=_decode_plan(row["played"], view),
        better=_decode_plan(row["better"], view),
        theme=Theme(row["theme"]),
        gap=Gap(finite(row["loss"]), finite(row["error"])),
        passed=int(row["passed"]),
        for_ms=int(row["for_ms"]),
    )


def _encode_position(view: View) -> str:
    """Returns the table as JSON, with the game's scores, on which the hint can depend."""
    return json.dumps(json.loads(encode_deal(view)) | {"totals": view.totals})


def _decode_position(text: str) -> View:
    view, totals = decode_deal(text), json.loads(text).get("totals")
    if not totals:
        return view
    hands = (replace(hand, total=int(n)) for hand, n in zip(view.hands, totals, strict=True))
    return replace(view, hands=tuple(hands))


def _encode_plan(plan: Plan) -> str:
    cards = [encode_move(to_foundation(card)).removesuffix(">F") for card in each(plan.left_alone)]
    return json.dumps({"moves": [encode_move(move) for move in plan.moves], "left_alone": cards})


def _decode_plan(text: str, view: View) -> Plan:
    stored = json.loads(text)
    moves = [decode_move(move) for move in stored["moves"]]
    if not moves or after(practice_table(view), moves) is None:
        raise ValueError("an illegal plan")
    cards = {moved_card(decode_move(f"{card}>F")) for card in stored["left_alone"]}
    return plan_of(view, moves, sum(cards))
