"""Measures the lines of a chance by playouts: what each loses, and how often a card goes up."""

from collections.abc import Sequence

from nerts_cli.coach.weighing import Gap, point
from nerts_cli.engine.cards import Card, each
from nerts_cli.engine.trial import Candidate, Trial
from nerts_cli.engine.view import View
from nerts_cli.training.mining.chances import Chance
from nerts_cli.training.puzzles.wrong_moves import Line

MOST_LINES = 40
_STAGES = (150, 250, 400, 600, 1000)  # worlds
# A line drops out once it is surely this many points behind, or its loss is known this closely.
_LOST_POINTS = 1.0
_LOST_ERRORS = 3
_FINE_POINTS = 0.07
_ODDS_WORLDS = 400


def measure_lines(chance: Chance, seed: int) -> dict[Line, Gap]:
    """How many points each line loses to the best of them."""
    lines = list(dict.fromkeys([*chance.ways, *chance.lines]))[:MOST_LINES]
    candidates = [chance.candidate(line) for line in lines]
    trial, running = Trial(chance.view, seed), candidates
    for worlds in _STAGES:
        trial.run(running, worlds)
        best = _leader(running)
        gaps = [_gap(chance.view, candidate, best) for candidate in running]
        running = [c for c, gap in zip(running, gaps, strict=True) if c is best or _is_open(gap)]
        if len(running) == 1:
            break
    return {line: _gap(chance.view, c, best) for line, c in zip(lines, candidates, strict=True)}


def measure_against(
    view: View, best: Candidate, others: Sequence[Candidate], seed: int, worlds: int, style: str
) -> list[Gap]:
    """How many points each of `others` loses to `best`."""
    Trial(view, seed, style).run([best, *others], worlds)
    return [_gap(view, other, best) for other in others]


def odds_of_going_up(chance: Chance, line: Line, seed: int) -> dict[Card, float]:
    """How often each of the player's face-up cards goes up by the round's end, after `line`."""
    trial, candidates = Trial(chance.view, seed), [chance.candidate(line)]
    layout = trial.playout.table.seats[0].layout
    homes = []
    for _ in range(_ODDS_WORLDS):
        trial.run(candidates, 1)
        homes.append(layout.home)
    face_up = each(sum(chance.view.me.cards))
    return {card: sum(bool(card & home) for home in homes) / len(homes) for card in face_up}


def _leader(candidates: Sequence[Candidate]) -> Candidate:
    return min(candidates, key=lambda candidate: candidate.loss_to(candidates[0])[0])


def _gap(view: View, candidate: Candidate, best: Candidate) -> Gap:
    loss, error = candidate.loss_to(best)
    return Gap(loss / point(view.rules), error / point(view.rules))


def _is_open(gap: Gap) -> bool:
    return gap.loss - _LOST_ERRORS * gap.error < _LOST_POINTS and gap.error > _FINE_POINTS
