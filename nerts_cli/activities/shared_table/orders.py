"""The host's orders: their help, and readers for their arguments. `HostScreen` sends them."""

import re
from collections.abc import Collection
from dataclasses import replace

from nerts_cli.activities.people.known import seat_rivals
from nerts_cli.activities.play.pacing import next_auto_pacing
from nerts_cli.match.levels import LEVELS
from nerts_cli.match.seating import Seating
from nerts_cli.notation.commands import Malformed
from nerts_cli.notation.commands.vocabulary import Key
from nerts_cli.people.names import key_of
from nerts_cli.ui.activity import Context

# The first word of each line is accepted as an order.
HELP: tuple[Key, ...] = (
    ("add Gran=easy", "a virtual rival, as for --against; add alone will do"),
    ("remove Sam", "take a person or a virtual rival off the table"),
    ("admit Sam", "let a newcomer in, once somebody has been removed"),
    ("release Sam", "let Sam take their seat from another phone"),
    ("pair Mum Sam", "two people on one seat; pair Sam parts them again"),
    ("handicap Mum +3", "more Nerts cards, or fewer"),
    ("fair", "the handicaps for a close game, where people are known"),
    ("marks", "mark everybody's playable cards, or nobody's"),
    ("phone", "the code that puts your own seat on a phone"),
    ("lobby", "the lobby and its code, or back to the score sheet"),
    ("address", "another link, if phones cannot open this one"),
    ("start", "deal to all who are here, ready or not"),
)
WORDS = {typed.split()[0] for typed, _ in HELP}


def two_names(text: str, known: Collection[str]) -> tuple[str, str]:
    """Splits text into two names, which may hold spaces. With one name, the second is empty."""
    keys = set(map(key_of, known))
    if not text:
        raise Malformed("Say whom, as in: pair Mum Sam")
    if key_of(text) in keys:
        return text, ""
    gaps = re.finditer(r"\s*[/,&+]\s*|\s+(?:(?:and|with)\s+)?", text)
    splits = [(text[: gap.start()], text[gap.end() :]) for gap in gaps]
    return max(splits, key=lambda two: len(keys & set(map(key_of, two))), default=(text, ""))


def name_and_number(text: str) -> tuple[str, str]:
    if not (found := re.fullmatch(r"(.+?)[\s=]*([+\-−]\s*\d+|(?<=[\s=])\d+)", text)):
        raise Malformed("Say whose, and how many cards more or fewer, as in: handicap Mum +3")
    return found[1], "".join(found[2].split())


def rival_for(text: str, context: Context) -> Seating:
    """The virtual rival that text names, as for `--against`. The settings fill in the rest."""
    rival, settings = seat_rivals(context.store, [text])[0], context.settings
    level = LEVELS.get(settings.level) or next_auto_pacing(context.store, True, None)[0].level
    return replace(rival, style=rival.style or level.style, pace_ms=rival.pace_ms or level.pace_ms)
