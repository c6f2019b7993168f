"""Which puzzle comes next, in a drill or a rush."""

from collections.abc import Container, Iterator, Mapping, Sequence
from math import exp
from random import Random

from nerts_cli.coach.themes import Theme
from nerts_cli.errors import InputError
from nerts_cli.notation.words import did_you_mean, listed, quote
from nerts_cli.training.puzzles import Entry
from nerts_cli.training.rating import ThemeRating

_SPREAD = 150  # rating points from the nearest puzzle, at which one is a third as likely
_POINTS_TO_DOUBLE = 75  # a theme this far under the rating is served twice as often
_MOST_DOUBLINGS = 3
_FORESIGHT_ODDS = 0.2  # what needs hidden cards does not carry to a real table
RUSH_MS = 180_000
_RISE = 50  # rating points from one rung to the next


def choose(
    entries: Sequence[Entry],
    rating: int,
    by_theme: Mapping[Theme, ThemeRating],
    random: Random,
    extra: Mapping[Theme, float] | None = None,
) -> Entry:
    """One near `rating`, leaning to weak themes. `extra` multiplies a theme's odds."""
    lean = {
        theme: _lean(rating, by_theme.get(theme)) * (extra or {}).get(theme, 1) for theme in Theme
    }
    nearest = min(abs(entry.rating - rating) for entry in entries)
    weights = [
        exp(-(((abs(entry.rating - rating) - nearest) / _SPREAD) ** 2))
        * max((lean[theme] for theme in entry.themes), default=1)
        * (_FORESIGHT_ODDS if entry.foresight else 1)
        for entry in entries
    ]
    return random.choices(entries, weights)[0]


def find_theme(name: str, themes: Sequence[Theme]) -> Theme:
    wanted = "-".join(name.lower().replace("_", " ").split())
    if wanted not in themes:
        raise InputError(
            f"No puzzle has the theme {quote(name)}.{did_you_mean(wanted, map(str, themes))}\n"
            f"The themes are {listed(themes)}."
        )
    return Theme(wanted)


def _lean(rating: int, theme: ThemeRating | None) -> float:
    doublings = (rating - theme.rating) / _POINTS_TO_DOUBLE if theme else 0
    return 2 ** max(-1, min(doublings, _MOST_DOUBLINGS))


def ladder(entries: Sequence[Entry], seen: Container[str], random: Random) -> Iterator[Entry]:
    """For a rush: one from each rung, new where there is any. So every rush is about as steep."""
    rungs: dict[int, list[Entry]] = {}
    for entry in entries:
        rungs.setdefault(entry.rating // _RISE, []).append(entry)
    for _, rung in sorted(rungs.items()):
        yield random.choice([entry for entry in rung if entry.id not in seen] or rung)
