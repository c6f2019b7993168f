"""Whether the review names a planted habit, ranks the styles, and keeps to its time."""

import time
from collections.abc import Callable
from statistics import mean, stdev

from nerts_cli.coach.review.focus import SPEED, Losses, total_losses
from nerts_cli.coach.review.rounds import PLAYOUTS, Review, review_round
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import finish
from nerts_cli.engine.cards import builds_on
from nerts_cli.engine.moves import TURN, WAIT, Move
from nerts_cli.engine.rules import STANDARD
from nerts_cli.engine.styles.habits import build
from nerts_cli.engine.table import Table
from nerts_cli.match.game import Game, GameRecord, Pacing
from nerts_cli.match.levels import LEVELS
from nerts_cli.match.record import RoundRecord
from nerts_cli.match.round import Round
from tests.benchmarks.simulated_player import SimulatedPlayer

ROUNDS_A_GAME = 5
RIVALS = LEVELS["medium"]
SLOW_PACE_MS = 4000
# A mean over many rounds needs far fewer playouts than one finding does.
_RANKING_PLAYOUTS = PLAYOUTS // 8
# In the arena's order, from the weakest.
STYLES = ("waste-filler", "careless", "no-merge", "casual", "steady", "choosy", "sharp")


class Builder(SimulatedPlayer):
    """Plays as its style does, but never passes over a waste card that fits a work pile."""

    def choose(self, round: Round) -> Move:
        move, layout = super().choose(round), Table.of(round.view(0)).seats[0].layout
        fits = layout.waste & builds_on(layout.tops)
        return build(layout, layout.waste) if move in (TURN, WAIT) and fits else move


class Erratic(SimulatedPlayer):
    """Plays as its style does, but one move in four is a turn, and one in ten is any legal move."""

    def choose(self, round: Round) -> Move:
        table, roll = Table.of(round.view(0)), self._dice.below(20)
        legal = table.seats[0].layout.card_moves(table.foundations)
        if roll < 2 and legal:
            return legal[self._dice.below(len(legal))]
        return TURN if roll < 7 and table.allows(0, TURN) else super().choose(round)


def _styled(style: str, pace_ms: int = RIVALS.pace_ms) -> Callable[[int], SimulatedPlayer]:
    return lambda seed: SimulatedPlayer(style, pace_ms, seed)


PLAYERS = {style: _styled(style) for style in STYLES} | {
    "builder": lambda seed: Builder("sharp", RIVALS.pace_ms, seed),
    "slow": _styled("sharp", SLOW_PACE_MS),
}
HABITS = {
    "no-merge": Theme.MERGE,
    "waste-filler": Theme.SAVE_SPACE,
    "builder": Theme.TURN,
    "steady": Theme.TURN,  # it builds every waste card too, among other flaws
    "slow": SPEED,
}


def play(player: str, seed: int, rounds: int = ROUNDS_A_GAME) -> list[RoundRecord]:
    """Live rounds against three rivals. Each stands alone, so that no target cuts a game short."""
    records = []
    for number in range(seed * rounds, (seed + 1) * rounds):
        game = Game(GameRecord(STANDARD, 4, number))
        game.deal(Pacing.solo(RIVALS, live=True))
        PLAYERS[player](number).finish(game.round)
        records.append(game.round.record)
    return records


def _reviews(player: str, games: int, playouts: int) -> tuple[list[Review], list[float]]:
    """Every round's review, and the CPU seconds that it took."""
    reviews, seconds = [], []
    for played in (played for seed in range(games) for played in play(player, seed)):
        start = time.process_time()
        reviews.append(finish(review_round(played, 0, playouts=playouts)))
        seconds.append(time.process_time() - start)
    return reviews, seconds


def naming(player: str, games: int) -> dict[str, float]:
    reviews, seconds = _reviews(player, games, PLAYOUTS)
    accounts = [Losses.of(review) for review in reviews]
    foci = [
        total_losses(accounts[start : start + ROUNDS_A_GAME]).focus()
        for start in range(0, len(accounts), ROUNDS_A_GAME)
    ]
    return {
        "named_first": foci.count(HABITS[player]) / games,
        "judgement_points": round(mean(each.judgement.points for each in accounts), 2),
        "speed_points": round(mean(each.speed_points for each in accounts), 2),
        "mean_cpu_s": round(mean(seconds), 2),
        "most_cpu_s": round(max(seconds), 2),
    }


def ranking(style: str, games: int) -> dict[str, float]:
    reviews, _ = _reviews(style, games, _RANKING_PLAYOUTS)
    losses = [review.loss_per_decision for review in reviews]
    return {
        "loss_per_decision": round(mean(losses), 3),
        "error": round(stdev(losses) / len(losses) ** 0.5, 3),
        "judgement_points": round(mean(review.judgement.points for review in reviews), 2),
    }


def measure(games: int = 20) -> dict[str, object]:
    """Five-round games, on the same deals for every player. Twenty take a quarter of an hour."""
    habits = {player: naming(player, games) for player in HABITS}
    styles = {style: ranking(style, games) for style in STYLES}
    ranked = sorted(STYLES, key=lambda style: -styles[style]["loss_per_decision"])
    return {"habits": habits, "styles": styles, "in_true_order": ranked == list(STYLES)}
