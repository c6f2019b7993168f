"""Which puzzle comes next, in a drill, a workout or a rush."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from math import log
from random import Random

from nerts_cli.coach.steps import is_open
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.rules import Rules
from nerts_cli.errors import InputError
from nerts_cli.notation.words import did_you_mean, hyphenated, listed, quote
from nerts_cli.training.puzzles import CatalogueEntry, Combination, Puzzle
from nerts_cli.training.rating import ThemeRating

_SPREAD = 150  # rating points from the player's, at which a puzzle is a third as likely
_FAR = 300
_EASIEST = 600  # of the puzzles' ratings
_POINTS_TO_DOUBLE = 75  # a theme this far under the rating is served twice as often
_MOST_DOUBLINGS = 3
_FORESIGHT_ODDS = 0.2  # what needs hidden cards does not carry to a real table
RUSH_MS = 180_000
_RISE = 50  # rating points from one rung to the next


def draw(
    entries: Sequence[CatalogueEntry],
    rating: int,
    by_theme: Mapping[Theme, ThemeRating],
    random: Random,
    extra: Mapping[Theme, float] | None = None,
) -> list[CatalogueEntry]:
    """Shuffles `entries`, so that those near `rating` and in weak themes tend to come first.

    `extra` multiplies a theme's odds.
    """
    lean = {
        theme: _lean(rating, by_theme.get(theme)) * (extra or {}).get(theme, 1) for theme in Theme
    }

    def place(entry: CatalogueEntry) -> float:
        odds = max((lean[theme] for theme in entry.themes), default=1)
        wait = random.expovariate(odds * (_FORESIGHT_ODDS if entry.foresight else 1))
        return log(wait) + ((entry.rating - rating) / _SPREAD) ** 2

    return sorted(entries, key=place)


def is_far_above(puzzle: Puzzle | CatalogueEntry, rating: int) -> bool:
    """Whether a player of that rating would solve about one such puzzle in seven, or fewer."""
    return puzzle.rating > max(rating, _EASIEST) + _FAR


def under_rules(rules: Rules, puzzle: Puzzle) -> Puzzle | None:
    """Returns the puzzle as played under `rules`, or None if they might change its answer."""
    view = puzzle.view
    if view.rules.stacks != rules.stacks:
        return None
    if not isinstance(puzzle, Combination):
        is_same = (view.rules.spaces, view.rules.scoring) == (rules.spaces, rules.scoring)
        return puzzle if is_same else None
    view = replace(view, rules=replace(view.rules, spaces=rules.spaces))
    return replace(puzzle, view=view) if is_open(view, puzzle.solution) else None


def find_theme(name: str, themes: Sequence[Theme]) -> Theme:
    wanted = hyphenated(name)
    if wanted not in themes:
        raise InputError(
            f"No puzzle has the theme {quote(name)}.{did_you_mean(wanted, map(str, themes))}\n"
            f"The themes are {listed(themes)}."
        )
    return Theme(wanted)


def _lean(rating: int, theme: ThemeRating | None) -> float:
    """Multiplies the odds of a theme: more if the player is weak in it, and less if strong."""
    doublings = (rating - theme.rating) / _POINTS_TO_DOUBLE if theme else 0
    return 2 ** max(-1, min(doublings, _MOST_DOUBLINGS))


def rush_puzzles(
    entries: Sequence[CatalogueEntry], seen: Container[str], random: Random
) -> Iterator[CatalogueEntry]:
    """Yields the puzzles of a rush, one from each band of ratings and unseen if possible.

    So every rush gets harder at about the same rate.
    """
    rungs: dict[int, list[CatalogueEntry]] = {}
    for entry in entries:
        rungs.setdefault(entry.rating // _RISE, []).append(entry)
    for _, rung in sorted(rungs.items()):
        yield random.choice([entry for entry in rung if entry.id not in seen] or rung)
