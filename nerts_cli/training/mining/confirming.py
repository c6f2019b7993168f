"""Measures a judgement's choices in fresh worlds, and passes only an answer that is clear."""

from dataclasses import replace

from nerts_cli.coach.advice import advise
from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import is_open
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import Gap, compare
from nerts_cli.engine.cards import Cards, each
from nerts_cli.engine.dice import subseed
from nerts_cli.engine.moves import WAIT
from nerts_cli.engine.trial import Candidate, Trial
from nerts_cli.training.puzzles import Choice, Judgement
from nerts_cli.training.puzzles.kinds import Stakes

LEAST_LEAD = 0.75  # points
LEAST_ERRORS = 4
WORLDS = 3000
_SECOND_OPINION_WORLDS = 800
_STAKES_WORLDS = 600
_COACH_PLAYOUTS = 4000

_BASE_RATING = 1100
_FOR_A_NARROW_LEAD = 600  # in full at the least lead, and half at twice that
_FOR_EACH_EXTRA_CHOICE = 100
_FOR_EACH_EXTRA_MOVE = 80


def confirm(puzzle: Judgement, seed: int) -> Judgement | None:
    """`puzzle` with its values, themes and rating measured anew, if it has a clear answer."""
    seed = subseed(seed, seed_of(puzzle.id))
    puzzle = measure(puzzle, seed, WORLDS)
    for choice in puzzle.choices:
        # One error is kept in hand, so that another measurement would agree.
        gap = Gap(choice.loss, choice.error)
        if choice is not puzzle.best and not gap.is_clear(LEAST_LEAD + gap.error, LEAST_ERRORS):
            return None
    # The answer must not hang on playing better afterwards than most people do.
    steady = measure(puzzle, seed + 1, _SECOND_OPINION_WORLDS, "steady")
    if steady.best.plan != puzzle.best.plan:
        return None
    if _only_puts_it_off(puzzle, seed + 2) or _coach_objects(puzzle, seed + 3):
        return None
    stakes = _stakes(puzzle, seed + 4)
    return replace(puzzle, themes=_themes(puzzle, seed + 5), rating=_rating(puzzle), stakes=stakes)


def measure(puzzle: Judgement, seed: int, worlds: int, style: str = "sharp") -> Judgement:
    candidates = [_candidate(puzzle, choice) for choice in puzzle.choices]
    best = compare(puzzle.view, candidates, seed, worlds, style)[0]
    choices = []
    for choice, candidate in zip(puzzle.choices, candidates, strict=True):
        loss, error = candidate.loss_to(best)
        choices.append(replace(choice, loss=round(loss, 2), error=round(error, 3)))
    return replace(puzzle, choices=tuple(choices))


def seed_of(name: str) -> int:
    return int(name, 36)


def _candidate(puzzle: Judgement, choice: Choice) -> Candidate:
    return Candidate(choice.plan, choice.left_alone, puzzle.left_alone_ms)


def _only_puts_it_off(puzzle: Judgement, seed: int) -> bool:
    """Whether a declining answer owes its lead to timing alone.

    So it does unless it also beats emptying straight afterwards, and beginning to empty now
    while staying free to break off.
    """
    best = puzzle.best
    if best.empties:
        return False
    plans = [choice.plan for choice in puzzle.choices if choice.empties]
    lines = [best.plan + plan for plan in plans] + [plan[:1] for plan in plans]
    others = [Candidate(line) for line in lines if is_open(puzzle.view, line)]
    declining = _candidate(puzzle, best)
    compare(puzzle.view, [declining, *others], seed, _SECOND_OPINION_WORLDS)
    return not all(Gap.of(other, declining).is_clear() for other in others)


def _coach_objects(puzzle: Judgement, seed: int) -> bool:
    """Whether `nerts hint` would take the other side, or find the answer clearly worse."""
    advice = advise(puzzle.view, _COACH_PLAYOUTS, seed)
    if advice.best.plan.emptying and not puzzle.best.empties:
        return True
    answer = advice.option_for(puzzle.best.plan[0])
    return answer is None or answer.gap.is_clear(LEAST_LEAD / 3)


def _stakes(puzzle: Judgement, seed: int) -> Stakes:
    left, homes = _endings(puzzle, puzzle.best_that(empties=True), seed)
    left_declined, homes_declined = _endings(puzzle, puzzle.best_that(empties=False), seed)

    def percent(card: int, endings: list[Cards]) -> int:
        return round(100 * sum(bool(card & home) for home in endings) / len(endings))

    face_up = each(sum(puzzle.view.me.cards))
    card = max(face_up, key=lambda card: percent(card, homes_declined) - percent(card, homes))
    gained = round(left_declined - left, 1)
    return Stakes(gained, card, percent(card, homes), percent(card, homes_declined))


def _endings(puzzle: Judgement, choice: Choice, seed: int) -> tuple[float, list[Cards]]:
    """The mean Nerts cards left after `choice`, and the cards sent home in each world."""
    trial, candidates = Trial(puzzle.view, seed), [_candidate(puzzle, choice)]
    layout = trial.playout.table.seats[0].layout
    left, homes = 0, []
    for _ in range(_STAKES_WORLDS):
        trial.run(candidates, 1)
        left += layout.nerts_left
        homes.append(layout.home)
    return left / _STAKES_WORLDS, homes


def _themes(puzzle: Judgement, seed: int) -> tuple[Theme, ...]:
    """The question and the way of emptying, which do not give the answer away; and any race."""
    choices = sorted(puzzle.choices, key=lambda choice: choice.loss)
    plans = [plan_of(puzzle.view, choice.plan) for choice in choices]
    themes = [Theme.KEEP_PILES, next(plan.way for plan in plans if plan.way and plan.emptying)]
    first = plans[0].steps[:1]
    if first and Situation(puzzle.view).race(first[0]):
        # It is a race only if the same plan, begun a moment later, is clearly worse.
        late = replace(puzzle.best, plan=(WAIT, *puzzle.best.plan))
        candidates = [_candidate(puzzle, late), _candidate(puzzle, puzzle.best)]
        compare(puzzle.view, candidates, seed, _SECOND_OPINION_WORLDS)
        if Gap.of(*candidates).is_clear(LEAST_LEAD):
            themes.append(Theme.RACE)
    return tuple(themes)


def _rating(puzzle: Judgement) -> int:
    longest = max(len(choice.plan) for choice in puzzle.choices)
    rating = (
        _BASE_RATING
        + _FOR_A_NARROW_LEAD * LEAST_LEAD / puzzle.runner_up.loss
        + _FOR_EACH_EXTRA_CHOICE * (len(puzzle.choices) - 2)
        + _FOR_EACH_EXTRA_MOVE * (longest - 2)
    )
    return round(rating / 10) * 10
