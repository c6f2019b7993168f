"""How fast the `auto` level finds a fair pace for simulated players of several speeds."""

from datetime import UTC, datetime
from statistics import geometric_mean, mean, median

from nerts_cli.engine.rules import STANDARD, Rules
from nerts_cli.match.auto_level import AUTO, auto_level
from nerts_cli.match.game import Game, GameRecord, Pacing
from nerts_cli.match.summary import RoundSummary, summarise
from tests.benchmarks.simulated_player import SimulatedPlayer

ROUNDS = 20
SETTLED_BY = 10
NEAR = 1.15  # a pace within this ratio of the final one has settled
# Style, milliseconds a move, and whether live.
PLAYERS = [
    ("steady", 1000, True),
    ("steady", 2000, True),
    ("steady", 4000, True),
    ("careless", 7000, True),
    ("steady", 15000, True),
    ("careless", 15000, True),
    ("steady", AUTO.pace_ms, False),
]


def career(
    style: str, pace_ms: int, live: bool, seed: int, seats: int = 4, rules: Rules = STANDARD
) -> list[RoundSummary]:
    """One newcomer's first rounds."""
    player = SimulatedPlayer(style, pace_ms, seed)
    history: list[RoundSummary] = []
    for number in range(ROUNDS):
        game = Game(GameRecord(rules, seats, seed * ROUNDS + number))
        game.deal(Pacing.solo(auto_level(history), live, None if live else pace_ms))
        player.finish(game.round)
        summary = summarise(game.round.record, 0, number, 1, datetime.now(UTC))
        assert summary
        history.append(summary)
    return history


def settling(careers: list[list[RoundSummary]]) -> dict[str, float]:
    paces = [[career[number].pace_ms or 0 for career in careers] for number in range(ROUNDS)]
    final = geometric_mean(pace for row in paces[SETTLED_BY:] for pace in row)
    unsettled = [n for n, row in enumerate(paces, 1) if not 1 / NEAR < median(row) / final < NEAR]
    later = [played for career in careers for played in career[SETTLED_BY:]]
    return {
        "final_pace_s": round(final / 1000, 2),
        "median_settled_from_round": max(unsettled, default=0) + 1,
        "within_quarter_at_round_10": round(
            mean(1 / 1.25 < pace / final < 1.25 for pace in paces[SETTLED_BY - 1]), 2
        ),
        "win_share_after_round_10": round(mean(played.won for played in later), 3),
        "margin_after_round_10": round(mean(played.margin for played in later), 2),
    }


def measure(careers: int = 20) -> dict[str, dict[str, float]]:
    """For each kind of player, against three rivals, where a fair share of wins is 0.25."""
    return {
        f"{style}, {f'{pace_ms / 1000:g} s' if live else 'by turns'}": settling(
            [career(style, pace_ms, live, kind * careers + seed) for seed in range(careers)]
        )
        for kind, (style, pace_ms, live) in enumerate(PLAYERS)
    }
