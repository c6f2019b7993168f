"""Finds the exceptions, where declining is right, and for each a look-alike where it is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

from nerts_cli.coach.plans import left_alone_ms
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import compare, ranked
from nerts_cli.engine.dice import Dice, subseed
from nerts_cli.engine.trial import Candidate, Trial
from nerts_cli.engine.view import View
from nerts_cli.training.mining.chances import Chance, Shape, chances
from nerts_cli.training.mining.confirming import LEAST_LEAD, confirm, seed_of
from nerts_cli.training.mining.rounds import id_of
from nerts_cli.training.puzzles import Choice, Judgement, Kind
from nerts_cli.training.puzzles.kinds import Stakes

MOST_CHOICES = 4
# Worlds played at each stage of screening, which drops a chance once it looks hopeless.
_STAGES = (30, 50, 120, 300, 700)
_HOPE_ERRORS = 1.2
_AIMED_LEAD = LEAST_LEAD + 0.2  # less than this would seldom be confirmed
_LOOK_ALIKE_WORLDS = 250
# Bridges are the commonest exceptions by far, so only one round in this many is searched for them.
_ROUNDS_A_BRIDGE = 2


@dataclass(frozen=True)
class Rarity:
    """A judgement where declining is right, and what a look-alike must copy."""

    puzzle: Judgement
    shape: tuple[Shape, ...]
    shown: tuple[int, ...]  # which of the chance's plans are its choices, in order


@dataclass(frozen=True)
class Finds:
    """What one round gave."""

    exceptions: list[Rarity]
    others: list[tuple[tuple[Shape, ...], bool, View]]  # each with whether it is a race


def find_exceptions(seed: int, number: int) -> Finds:
    finds = Finds([], [])
    for chance in chances(seed, number):
        ways = {plan.way for plan in chance.plans if plan.emptying}
        if ways == {Theme.BRIDGE} and number % _ROUNDS_A_BRIDGE:
            continue
        shown = _screen(chance, subseed(seed, number))
        puzzle = confirm(_draft(chance, shown), seed) if shown else None
        if puzzle and not puzzle.best.empties:
            finds.exceptions.append(Rarity(puzzle, chance.shape, shown))
        elif not shown:
            finds.others.append((chance.shape, chance.is_a_race, chance.view))
    return finds


def find_look_alike(seed: int, model: Rarity, views: Sequence[View]) -> Judgement | None:
    """The same choices in the same order, where emptying is right by about as much."""
    drafts = []
    for view in views:
        chance = Chance(view)
        candidates = [chance.plans[index].candidate(view) for index in model.shown]
        best, second, *_ = compare(view, candidates, seed, _LOOK_ALIKE_WORLDS)
        lead = second.loss_to(best)[0]
        if not best.left_alone and lead >= _AIMED_LEAD:
            drafts.append((abs(lead - model.puzzle.runner_up.loss), _draft(chance, model.shown)))
    for _, draft in sorted(drafts, key=lambda pair: pair[0]):
        puzzle = confirm(draft, seed)
        if puzzle and puzzle.best.empties:
            return puzzle
    return None


def _screen(chance: Chance, seed: int) -> tuple[int, ...]:
    """The plans to offer, shuffled, if declining seems to beat every way of emptying."""
    candidates = [plan.candidate(chance.view) for plan in chance.plans]
    trial = Trial(chance.view, seed)
    for worlds in _STAGES:
        trial.run(candidates, worlds)
        order = ranked(candidates)
        declining = next(candidate for candidate in order if candidate.left_alone)
        emptying = next(candidate for candidate in order if not candidate.left_alone)
        lead, error = emptying.loss_to(declining)
        if lead + _HOPE_ERRORS * error < _AIMED_LEAD:
            return ()
    worse = [c for c in order if c not in (declining, emptying) and _trails(c, declining)]
    shown = [candidates.index(c) for c in [declining, emptying, *worse][:MOST_CHOICES]]
    dice = Dice(seed_of(id_of(Kind.JUDGEMENT, chance.view)))
    return tuple(sorted(shown, key=lambda _: dice.below(1 << 30)))


def _trails(candidate: Candidate, best: Candidate) -> bool:
    loss, error = candidate.loss_to(best)
    return loss - error >= _AIMED_LEAD


def _draft(chance: Chance, shown: Sequence[int]) -> Judgement:
    """A judgement that has yet to be measured."""
    plans = [chance.plans[index] for index in shown]
    return Judgement(
        id=id_of(Kind.JUDGEMENT, chance.view),
        themes=(),
        rating=0,
        view=chance.view,
        choices=tuple(Choice(p.moves, 0, 0, bool(p.emptying), p.left_alone) for p in plans),
        left_alone_ms=left_alone_ms(chance.view),
        stakes=Stakes(),
    )
