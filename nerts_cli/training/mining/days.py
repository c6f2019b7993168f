"""Chooses which puzzles become dailies, and on which days."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from datetime import date

from nerts_cli.coach.plans import plan_of
from nerts_cli.training.mining.chances import is_forced
from nerts_cli.training.mining.choosing import groups, in_turn, sort_of
from nerts_cli.training.mining.combinations import steady_clears
from nerts_cli.training.mining.mix import table_of
from nerts_cli.training.puzzles import Combination, Day, Judgement, Puzzle
from nerts_cli.training.puzzles.combinations.against_guide import keeps_to_guide
from nerts_cli.training.puzzles.schedule import Schedule

FIRST_DAY = date(2026, 12, 1)
MOST_DAYS = 400
EASY = range(700, 1200)
HARD = range(1350, 1850)


def suits_a_daily(puzzle: Puzzle) -> bool:
    """Whether a puzzle can be a daily, which everyone gets whatever their rules.

    It must neither bar a split nor need one, and a judgement must offer a choice.
    """
    is_judgement = isinstance(puzzle, Judgement)
    line = puzzle.best if isinstance(puzzle, Judgement) else puzzle.solution
    splits = any(step.splits for step in plan_of(puzzle.view, line).steps)
    is_trivial = is_judgement and is_forced(puzzle.view)
    return puzzle.view.rules.stacks == "any" and not (puzzle.retired or splits or is_trivial)


def pin_days(puzzles: Sequence[Puzzle]) -> Schedule | None:
    """Makes a schedule of the most instructive puzzles, with their themes in turn.

    Half of each sort is left for drills.
    """
    all_easy, all_hard, judgements = _candidates(puzzles)
    easy, hard = _spread(_better_half(all_easy)), _spread(_better_half(all_hard))
    asked = dailies(judgements, [""] * min(MOST_DAYS, len(judgements) // 2))
    days = []
    for first, judgement in zip(easy, asked, strict=False):
        if hard:
            second = next((p for p in hard if p.themes[0] != first.themes[0]), hard[0])
            hard.remove(second)
            days.append(Day(first.id, second.id, judgement))
    return Schedule(FIRST_DAY, tuple(days)) if days else None


def repinned(schedule: Schedule, puzzles: Sequence[Puzzle], today: date) -> Schedule:
    """Replaces the dailies that no longer suit, where it can, from the day after tomorrow on."""
    begun = max(0, (today - schedule.first).days + 2)  # it is already tomorrow somewhere
    past, coming = schedule.days[:begun], schedule.days[begun:]
    used = {name for day in past for name in day}
    easy, hard, judgements = _candidates([puzzle for puzzle in puzzles if puzzle.id not in used])
    days = map(
        Day,
        _with_replacements(easy, [day.easy for day in coming]),
        _with_replacements(hard, [day.hard for day in coming]),
        dailies(judgements, [day.judgement for day in coming]),
    )
    return replace(schedule, days=(*past, *days))


def dailies(judgements: Sequence[Judgement], pinned: Sequence[str]) -> list[str]:
    """Chooses a judgement for each `pinned` day, so that the days have the mix of `judgements`.

    A day keeps its own where that fits the mix, or where there are too few to replace it.
    """
    sorts: dict[Hashable, list[str]] = {}
    for puzzle in sorted(judgements, key=lambda puzzle: (puzzle.id not in pinned, puzzle.id)):
        sorts.setdefault((puzzle.lesson, table_of(puzzle)), []).append(puzzle.id)
    places = {name: (n + 0.5) / len(sort) for sort in sorts.values() for n, name in enumerate(sort)}
    chosen = set(sorted(places, key=lambda name: places[name])[: len(pinned)])
    # Read from their ends, ids are as good as shuffled: yesterday must say nothing of today.
    spare = iter(sorted(chosen - set(pinned), key=lambda name: name[::-1]))
    return [name if name in chosen else next(spare, name) for name in pinned]


def _candidates(
    puzzles: Sequence[Puzzle],
) -> tuple[list[Combination], list[Combination], list[Judgement]]:
    """The puzzles that suit the easy daily, the hard one and the judgement."""
    suited = [puzzle for puzzle in puzzles if suits_a_daily(puzzle)]
    combinations = [puzzle for puzzle in suited if isinstance(puzzle, Combination)]
    return (
        [puzzle for puzzle in combinations if puzzle.rating in EASY and keeps_to_guide(puzzle)],
        [puzzle for puzzle in combinations if puzzle.rating in HARD],
        [puzzle for puzzle in suited if isinstance(puzzle, Judgement)],
    )


def _with_replacements(puzzles: Sequence[Combination], pinned: Sequence[str]) -> list[str]:
    """Replaces each pinned id that is not among `puzzles`.

    The replacement is the best one whose theme is not that of the day before or after.
    """
    themes = {puzzle.id: puzzle.themes[0] for puzzle in puzzles}
    names = list(pinned)
    spare = [p.id for p in in_turn(_by_merit(puzzles), sort_of) if p.id not in pinned]
    for number, name in enumerate(pinned):
        if name not in themes and spare:
            beside = [themes.get(each) for each in names[max(0, number - 1) : number + 2]]
            names[number] = next((each for each in spare if themes[each] not in beside), spare[0])
            spare.remove(names[number])
    return names


def _better_half(puzzles: Sequence[Combination]) -> list[Combination]:
    """The better half of each sort of puzzle, taking the sorts in turn and the best first."""
    halves = [group[: len(group) // 2] for group in groups(_by_merit(puzzles), sort_of)]
    return in_turn([puzzle for half in halves for puzzle in half], sort_of)


def _spread(puzzles: Sequence[Combination]) -> list[Combination]:
    """Orders a year's puzzles with each theme at even intervals, and none on two days running."""
    themes = groups(puzzles[:MOST_DAYS], _main_theme)
    placed = [((n + 0.5) / len(group), p) for group in themes for n, p in enumerate(group)]
    waiting = [puzzle for _, puzzle in sorted(placed, key=lambda pair: pair[0])]
    spread = waiting[:1]
    del waiting[:1]
    while waiting:
        spread.append(next((p for p in waiting if p.themes[0] != spread[-1].themes[0]), waiting[0]))
        waiting.remove(spread[-1])
    return spread


def _by_merit(puzzles: Sequence[Combination]) -> list[Combination]:
    return sorted(puzzles, key=lambda puzzle: (-_merit(puzzle), puzzle.id))


def _merit(puzzle: Combination) -> float:
    """How instructive a puzzle is. The best is a short line that gains much over steady play."""
    return min(puzzle.goal - steady_clears(puzzle.view), 2) - (puzzle.par - min(puzzle.goal, 3)) / 2


def _main_theme(puzzle: Puzzle) -> Hashable:
    return puzzle.themes[0]
