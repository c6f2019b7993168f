"""Which puzzle to practise next."""

from collections.abc import Mapping, Sequence
from math import exp
from random import Random

from nerts_cli.coach.themes import Theme
from nerts_cli.errors import InputError
from nerts_cli.notation.words import did_you_mean, listed, quote
from nerts_cli.training.puzzles import Entry
from nerts_cli.training.rating import Skill

_SPREAD = 150  # rating points from the nearest puzzle, at which one is a third as likely
_POINTS_TO_DOUBLE = 75  # a theme this far under the rating is served twice as often
_MOST_DOUBLINGS = 3


def choose(
    entries: Sequence[Entry],
    rating: int,
    skills: Mapping[Theme, Skill],
    random: Random,
    extra: Mapping[Theme, float] | None = None,
) -> Entry:
    """One near `rating`, leaning to weak themes. `extra` multiplies a theme's odds."""
    lean = {
        theme: _lean(rating, skills.get(theme)) * (extra or {}).get(theme, 1) for theme in Theme
    }
    nearest = min(abs(entry.rating - rating) for entry in entries)
    weights = [
        exp(-(((abs(entry.rating - rating) - nearest) / _SPREAD) ** 2))
        * max((lean[theme] for theme in entry.themes), default=1)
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


def _lean(rating: int, skill: Skill | None) -> float:
    doublings = (rating - skill.rating) / _POINTS_TO_DOUBLE if skill else 0
    return 2 ** max(-1, min(doublings, _MOST_DOUBLINGS))
