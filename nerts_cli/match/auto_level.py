"""The `auto` level: rivals at the pace where the player wins about a fair share of rounds.

The margin falls about linearly with the logarithm of the rivals' speed, so each round is a
noisy guess at the pace that would have made it even. The level is a weighted mean of those guesses.
"""

import math
from collections.abc import Sequence

from nerts_cli.match.levels import LEVELS, Level
from nerts_cli.match.summary import RoundSummary
from nerts_cli.notation.paces import FASTEST_PACE_MS, SLOWEST_PACE_MS

AUTO = Level("auto", LEVELS["beginner"].style, LEVELS["beginner"].pace_ms)
MEMORY = 20  # rounds

# The margin gained when the rivals take e times as long, measured near an even match of four.
_POINTS_PER_LOG = 26.0
# A round's weight falls by this with each later one, so that the level follows improvement.
_FADE = 0.88
# A round played this far (as a logarithm) from the fair pace was lopsided, and counts half.
_FAR = 0.35
_LONGEST_STEP = 2.0  # as a ratio of paces
_SHORTEST_STEP = 1.05  # a smaller change is not worth a sentence


def auto_level(history: Sequence[RoundSummary], my_pace_ms: int | None = None) -> Level:
    """The level after `history`: rounds of one kind, live or turn-based, oldest first.

    `my_pace_ms` is the player's pace in the turn-based round to come, if that may have changed.
    A round with help can slow the rivals down, but only the player's own play speeds them up.
    """
    rounds = [
        past
        for past in history
        if past.pace_ms and (past.level, past.style) == (AUTO.name, AUTO.style)
    ][-MEMORY:]
    if not rounds:
        return AUTO
    paces_ms = [_even_pace_ms(rounds, my_pace_ms)]
    if unaided := [past for past in rounds if not past.assisted]:
        paces_ms.append(_even_pace_ms(unaided, my_pace_ms))
    if rounds[-1].assisted:
        paces_ms.append(_rescaled_ms(rounds[-1], my_pace_ms))
    pace_ms = round(float(f"{max(paces_ms):.2g}"))  # two figures, to be said aloud
    return Level(AUTO.name, AUTO.style, max(FASTEST_PACE_MS, min(pace_ms, SLOWEST_PACE_MS)))


def _even_pace_ms(rounds: Sequence[RoundSummary], my_pace_ms: int | None) -> float:
    """The rivals' pace that would make an even match, or as near to it as one step may go."""
    played = [(math.log(_rescaled_ms(past, my_pace_ms)), past.card_margin) for past in rounds]
    last = played[-1][0]
    fair = last
    for _ in range(3):  # the weights depend on the answer
        weights = [
            _FADE ** (len(played) - order) / (1 + ((pace - fair) / _FAR) ** 2)
            for order, (pace, _) in enumerate(played)
        ]
        guesses = [pace - margin / _POINTS_PER_LOG for pace, margin in played]
        fair = sum(w * guess for w, guess in zip(weights, guesses, strict=True)) / sum(weights)
    step = max(1 / _LONGEST_STEP, min(math.exp(fair - last), _LONGEST_STEP))
    if 1 / _SHORTEST_STEP < step < _SHORTEST_STEP:
        step = 1
    return math.exp(last) * step


def fair_pace_ms(past: RoundSummary) -> float:
    """One round's own guess at the rivals' pace that would have made it even."""
    return (past.pace_ms or AUTO.pace_ms) * math.exp(-past.card_margin / _POINTS_PER_LOG)


def pace_change(before_ms: int, after_ms: int) -> str:
    """A sentence that tells the player of the rivals' new pace, or nothing if the pace stays."""
    if after_ms == before_ms:
        return ""
    change = "speed up" if after_ms < before_ms else "slow down"
    return (
        f"To keep it close, rivals {change}: "
        f"{after_ms / 1000:g} s a move, from {before_ms / 1000:g} s."
    )


def _rescaled_ms(past: RoundSummary, my_pace_ms: int | None) -> float:
    """The rivals' pace in a past round, scaled to `my_pace_ms` if that round was in turns.

    There the player's pace is a setting, so only its ratio to the rivals' says anything.
    """
    scale = my_pace_ms / past.player_pace_ms if my_pace_ms and not past.live else 1
    return (past.pace_ms or AUTO.pace_ms) * scale
