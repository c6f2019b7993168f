"""A whole run of the miner. The seed alone decides what it finds, however many cores share it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from itertools import compress
from typing import TypeVar

from nerts_cli.engine.dice import subseed
from nerts_cli.match.cores import map_over_cores
from nerts_cli.training.mining.choosing import Originals, choose_combinations
from nerts_cli.training.mining.combinations import find_combinations
from nerts_cli.training.mining.confirming import confirm
from nerts_cli.training.mining.days import pin_days, repinned
from nerts_cli.training.mining.judgements import find_judgements
from nerts_cli.training.mining.mix import agrees_with_hint, mixed_in
from nerts_cli.training.puzzles import Catalogue, Combination, Judgement, Puzzle
from nerts_cli.training.puzzles.combinations.key_idea import key_idea_of
from nerts_cli.training.puzzles.lines import entry_of

T = TypeVar("T")
R = TypeVar("R")

# Combinations are cheap to find, so they are picked from more rounds than judgements are.
_COMBINATION_ROUNDS = 2.5
_COMBINATIONS_KEPT = 0.75  # for each round of the run


@dataclass(frozen=True)
class Miner:
    """Finds puzzles for a catalogue, or measures its judgements again, on `jobs` cores."""

    seed: int
    jobs: int | None = 1
    report: Callable[[str, int, int], None] = lambda stage, done, total: None

    def mine(self, catalogue: Catalogue, rounds: int) -> list[Puzzle]:
        """Adds what is new to `catalogue`, and returns it. Days are pinned only if none are."""
        old = [entry.load() for entry in catalogue.entries.values()]
        schedule, originals = catalogue.schedule, Originals(old)
        new: list[Puzzle] = [
            puzzle for puzzle in self.combinations(rounds) if originals.admit(puzzle)
        ]
        found = [puzzle for puzzle in self.judgements(rounds) if originals.admit(puzzle)]
        new += mixed_in(found, _judgements_in_use(old))
        schedule = schedule or pin_days(old + new)
        catalogue.save([*catalogue.entries.values(), *map(entry_of, new)], schedule)
        return new

    def combinations(self, rounds: int) -> list[Combination]:
        work = partial(find_combinations, subseed(self.seed, 0))
        by_round = self._map("combinations", work, range(round(_COMBINATION_ROUNDS * rounds)))
        found = [puzzle for finds in by_round for puzzle in finds]
        return [*map(_marked, choose_combinations(found, round(_COMBINATIONS_KEPT * rounds)))]

    def judgements(self, rounds: int) -> list[Judgement]:
        work = partial(find_judgements, subseed(self.seed, 1))
        found = [p for finds in self._map("judgements", work, range(rounds)) for p in finds]
        return self._as_hinted(found)

    def recheck(self, catalogue: Catalogue, today: date) -> list[Judgement]:
        """Measures the judgements again, corrects them, and returns those that it retired."""
        puzzles = [entry.load() for entry in catalogue.entries.values()]
        old = [puzzle for puzzle in puzzles if isinstance(puzzle, Judgement)]
        new = list(self._map("judgements", partial(_again, subseed(self.seed, 1)), old))
        kept = {puzzle.id for puzzle in self._as_hinted(_judgements_in_use(new))}
        new = [replace(puzzle, retired=puzzle.id not in kept) for puzzle in new]
        puzzles = [*new, *(_marked(each) for each in puzzles if isinstance(each, Combination))]
        schedule = catalogue.schedule and repinned(catalogue.schedule, puzzles, today)
        catalogue.save(map(entry_of, puzzles), schedule)
        return [now for was, now in zip(old, new, strict=True) if now.retired and not was.retired]

    def _as_hinted(self, judgements: list[Judgement]) -> list[Judgement]:
        return list(compress(judgements, list(self._map("hints", agrees_with_hint, judgements))))

    def _map(self, stage: str, work: Callable[[T], R], tasks: Sequence[T]) -> Iterator[R]:
        for done, result in enumerate(map_over_cores(work, tasks, self.jobs), 1):
            self.report(stage, done, len(tasks))
            yield result


def _again(seed: int, was: Judgement) -> Judgement:
    now = confirm(was.view, seed)
    return replace(now, id=was.id, retired=now.retired or was.retired)


def _judgements_in_use(puzzles: Sequence[Puzzle]) -> list[Judgement]:
    return [puzzle for puzzle in puzzles if isinstance(puzzle, Judgement) and not puzzle.retired]


def _marked(puzzle: Combination) -> Combination:
    """Sets `foresight` on a combination that pays only because of hidden cards."""
    return replace(puzzle, foresight=bool(key_idea_of(puzzle).coming))
