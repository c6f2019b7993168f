"""Whether the review names a planted habit, ranks the styles, and keeps to its time."""

import json
import sys
import time
from collections.abc import Callable
from statistics import mean, stdev

from benchmarks.simulated_player import SimulatedPlayer
from nerts_cli.coach.review.focus import SPEED, Account, add_up
from nerts_cli.coach.review.rounds import PLAYOUTS, Review, review_round
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import finish
from nerts_cli.engine.cards import builds_on
from nerts_cli.engine.moves import TURN, Move
from nerts_cli.engine.rules import STANDARD
from nerts_cli.engine.styles.habits import build
from nerts_cli.engine.table import Table
from nerts_cli.match.game import Game, GameRecord, Pacing
from nerts_cli.match.levels import LEVELS
from nerts_cli.match.record import PLAYER, RoundRecord
from nerts_cli.match.round import Round

ROUNDS_A_GAME = 5
RIVALS = LEVELS["medium"]
SLOW_PACE_MS = 4000
# In the arena's order, from the weakest.
STYLES = ("waste-filler", "careless", "no-merge", "casual", "steady", "choosy", "sharp")


class Builder(SimulatedPlayer):
    """Plays as its style does, but never turns past a waste card that fits a work pile."""

    def choose(self, round: Round) -> Move:
        move, layout = super().choose(round), Table.of(round.view()).seats[PLAYER].layout
        fits = layout.waste & builds_on(layout.tops)
        return build(layout, layout.waste) if move == TURN and fits else move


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
        game.deal(Pacing(RIVALS, live=True))
        PLAYERS[player](number).finish(game.round)
        records.append(game.round.record)
    return records


def _examine(player: str, games: int, playouts: int) -> dict[str, float]:
    reviews: list[Review] = []
    seconds, named = [], 0
    for seed in range(games):
        for played in play(player, seed):
            start = time.process_time()
            reviews.append(finish(review_round(played, playouts=playouts)))
            seconds.append(time.process_time() - start)
        named += add_up(map(Account.of, reviews[-ROUNDS_A_GAME:])).focus() == HABITS.get(player)
    losses = [review.loss_per_decision for review in reviews]
    figures = {
        "loss_per_decision": mean(losses),
        "error": stdev(losses) / len(losses) ** 0.5,
        "judgement_points_a_round": mean(review.judgement.points for review in reviews),
        "speed_points_a_round": mean(review.speed.cost.loss for review in reviews),
        "findings_a_round": mean(len(review.findings) for review in reviews),
        "mean_cpu_s": mean(seconds),
        "most_cpu_s": max(seconds),
        **({"habit_named_first": named / games} if player in HABITS else {}),
    }
    print(player, json.dumps(figures), file=sys.stderr, flush=True)
    return {name: round(figure, 3) for name, figure in figures.items()}


def measure(games: int = 20, playouts: int = PLAYOUTS) -> dict[str, object]:
    """Five-round games for each player, on the same deals. A round takes about a second."""
    players = {player: _examine(player, games, playouts) for player in PLAYERS}
    ranked = sorted(STYLES, key=lambda style: -players[style]["loss_per_decision"])
    return {"games": games, "players": players, "styles_in_true_order": ranked == list(STYLES)}


if __name__ == "__main__":
    # python -m benchmarks.review [GAMES [PLAYOUTS]]
    print(json.dumps(measure(*map(int, sys.argv[1:])), indent=2))
