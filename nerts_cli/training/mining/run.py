"""A whole run of the miner. The seed alone decides what it finds, however many cores share it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import TypeVar

from nerts_cli.engine.dice import subseed
from nerts_cli.engine.view import View
from nerts_cli.match.cores import spread
from nerts_cli.training.mining.chances import Shape
from nerts_cli.training.mining.choosing import Seen, choose_combinations, even_out, pin_days
from nerts_cli.training.mining.combinations import find_combinations
from nerts_cli.training.mining.confirming import confirm
from nerts_cli.training.mining.judgements import Rarity, find_exceptions, find_look_alike
from nerts_cli.training.puzzles import Catalogue, Combination, Judgement, Kind, Puzzle
from nerts_cli.training.puzzles.lines import entry_of
from nerts_cli.training.puzzles.schedule import Schedule

T = TypeVar("T")
R = TypeVar("R")

# Combinations are cheap to find, so they are picked from more rounds than judgements are.
_COMBINATION_ROUNDS = 2.5
_COMBINATIONS_KEPT = 0.75  # for each round of the run
_LOOK_ALIKES_TRIED = 8
# Many exceptions win a race by declining, so one look-alike in this many is a race if it can be.
_LOOK_ALIKES_A_RACE = 3


@dataclass(frozen=True)
class Miner:
    seed: int
    jobs: int | None = 1
    report: Callable[[str, int, int], None] = lambda stage, done, total: None

    def mine(self, catalogue: Catalogue, rounds: int) -> list[Puzzle]:
        """Adds what is new to `catalogue`, and returns it. Days are pinned only if none are."""
        old = [entry.load() for entry in catalogue.entries.values()]
        schedule, seen = catalogue.schedule, Seen(old)
        new: list[Puzzle] = [puzzle for puzzle in self.combinations(rounds) if seen.admit(puzzle)]
        pairs = [pair for pair in self.judgements(rounds) if seen.admit(*pair)]
        new += even_out([puzzle for pair in pairs for puzzle in pair])
        schedule = schedule or pin_days([puzzle for puzzle in old + new if not puzzle.retired])
        catalogue.save([*catalogue.entries.values(), *map(entry_of, new)], schedule)
        return new

    def combinations(self, rounds: int) -> list[Combination]:
        work = partial(find_combinations, subseed(self.seed, 0))
        by_round = self._map("combinations", work, range(round(_COMBINATION_ROUNDS * rounds)))
        found = [puzzle for finds in by_round for puzzle in finds]
        return choose_combinations(found, round(_COMBINATIONS_KEPT * rounds))

    def judgements(self, rounds: int) -> list[tuple[Judgement, Judgement]]:
        """Pairs that look alike and have opposite answers, so no look can predict the answer."""
        seed = subseed(self.seed, 1)
        rarities: list[Rarity] = []
        others: dict[tuple[Shape, ...], list[tuple[bool, View]]] = {}
        for finds in self._map("exceptions", partial(find_exceptions, seed), range(rounds)):
            rarities += finds.exceptions
            for shape, is_a_race, view in finds.others:
                others.setdefault(shape, []).append((is_a_race, view))
        # Each exception gets its own share of the positions that have its shape.
        tasks = []
        for number, rarity in enumerate(rarities):
            alike = [other for other in rarities if other.shape == rarity.shape]
            share = others.get(rarity.shape, [])[alike.index(rarity) :: len(alike)]
            if number % _LOOK_ALIKES_A_RACE == 0:
                share.sort(key=lambda other: not other[0])
            tasks.append((rarity, [view for _, view in share[:_LOOK_ALIKES_TRIED]]))
        twins = self._map("look-alikes", partial(_look_alike, seed), tasks)
        return [(r.puzzle, twin) for r, twin in zip(rarities, twins, strict=True) if twin]

    def recheck(self, catalogue: Catalogue, today: date) -> list[Judgement]:
        """Measures the judgements again, corrects them, and returns those that it retired."""
        puzzles = [entry.load() for entry in catalogue.select(Kind.JUDGEMENT)]
        old = [puzzle for puzzle in puzzles if isinstance(puzzle, Judgement)]
        results = self._map("judgements", partial(confirm, seed=subseed(self.seed, 1)), old)
        new = [now or replace(was, retired=True) for was, now in zip(old, results, strict=True)]
        schedule = catalogue.schedule and _without_retired(catalogue.schedule, new, today)
        catalogue.save((catalogue.entries | {p.id: entry_of(p) for p in new}).values(), schedule)
        return [puzzle for puzzle in new if puzzle.retired]

    def _map(self, stage: str, work: Callable[[T], R], tasks: Sequence[T]) -> Iterator[R]:
        for done, result in enumerate(spread(work, tasks, self.jobs), 1):
            self.report(stage, done, len(tasks))
            yield result


def _look_alike(seed: int, task: tuple[Rarity, list[View]]) -> Judgement | None:
    return find_look_alike(seed, *task)


def _without_retired(schedule: Schedule, judgements: list[Judgement], today: date) -> Schedule:
    """Gives each day after tomorrow a stand-in for a retired judgement, while any are spare."""
    pinned = {day.judgement for day in schedule.days}
    retired = {puzzle.id for puzzle in judgements if puzzle.retired}
    spare = [puzzle.id for puzzle in judgements if puzzle.id not in pinned | retired]
    begun = (today - schedule.first).days + 1  # it is already tomorrow somewhere
    days = list(schedule.days)
    for number, day in enumerate(days):
        if number > begun and day.judgement in retired and spare:
            days[number] = day._replace(judgement=spare.pop())
    return replace(schedule, days=tuple(days))
