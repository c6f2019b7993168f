"""How long a drill lasts, and each beat of it."""

from random import Random

from nerts_cli.coach.patterns import Pattern
from nerts_cli.training.seeing.clips import Clip
from nerts_cli.training.seeing.targets import Drill

DRILL_MS = 60_000
PLAIN_TABLES = 20  # line by line, where reading a table out takes much of a minute
GUESS_MS = 120  # nobody sees a card land and answers it as soon as this
_REST_MS = 700
_NEW_TABLE_MS = 1500  # added to its first beat
_FLIP_GAP_MS = (300, 900)
# A rival's card in watch stays the last for a share of the target, so that there is time to check
# it, but for no longer than is lively. The spread keeps a pause from giving a play away.
_WATCH_TARGET_MS = (1400, 1900)
_WATCH_SHARES = (0.5, 1.1)
_RACE_TARGETS, _OTHER_TARGETS = 2, 3  # after so many, a play in watch is missed


def lasts_ms(drill: Drill, rest: Clip, is_new: bool, target_ms: int, random: Random) -> int | None:
    """Of the first beat of `rest`. None where it waits for the player, however long."""
    beat = rest[0]
    if beat.answers:
        targets = _RACE_TARGETS if beat.pattern is Pattern.RACE else _OTHER_TARGETS
        return targets * target_ms if drill is Drill.WATCH and beat.pattern else None
    if not rest[1:]:
        return _REST_MS
    if drill is Drill.FLIP:
        return random.randint(*_FLIP_GAP_MS)
    least_ms, most_ms = _WATCH_TARGET_MS
    gap_ms = min(max(target_ms, least_ms), most_ms) * random.uniform(*_WATCH_SHARES)
    return round(gap_ms) + _NEW_TABLE_MS * is_new


def stray_ms(drill: Drill) -> int:
    """For so long on a new table, a move that does not fit was meant for the last one."""
    return 0 if drill is Drill.SPOT else _NEW_TABLE_MS
