"""Fits the weights of the `sharp` style by self-play: `python -m tests.benchmarks.fit_sharp`.

Each generation plays rounds with the current weights. At a sample of its decisions it plays
every sensible move out to the end, with the same cards and timing, and then fits weights that
would have chosen well. The result replaces the numbers in `engine/styles/weights.py`.
"""

import argparse
import re
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from nerts_cli.engine import styles
from nerts_cli.engine.dice import Dice, subseed
from nerts_cli.engine.moves import TURN
from nerts_cli.engine.playout import Playout
from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.engine.series import play_series
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.styles.sharp import Sharp, sensible_moves
from nerts_cli.engine.styles.weights import Weights
from nerts_cli.engine.table import Table
from nerts_cli.engine.trial import Candidate

SOURCE = Path(styles.__file__).with_name("weights.py")
WEIGHT_LINE = re.compile(r"^(    (\w+): i64 = )-?\d+", re.MULTILINE)
NAMES = [match[2] for match in WEIGHT_LINE.finditer(SOURCE.read_text())]
SCALE = 1000  # weights are in thousandths of a point

# The tables that it learns at: rules, the rivals' style, and how many of them.
AUTO = Rules(call="auto")
TABLES = [
    *[(AUTO, "steady", 3), (AUTO, "choosy", 3)] * 3,
    (AUTO, "steady", 3),
    (AUTO, "steady", 1),
    (AUTO, "steady", 5),
    (PRESETS["peanuts"], "steady", 3),
]
PACE_MS = 3000
JOBS = 2
HOPELESS = 2.5  # points behind the favourite, beyond which a move is not played out

# A move's value is linear in the weights, so weights of 1, 2**6, 2**12... spell out its features.
DIGIT_BITS, DIGITS = 6, 10
PROBES = [range(start, min(start + DIGITS, len(NAMES))) for start in range(0, len(NAMES), DIGITS)]

# Choices are made soft, at this many points, so that their worth has a gradient.
SOFTNESS = 0.15
STEPS, STEP_SIZE = 30, 0.06
GENERATIONS_KEPT = 3  # the weights change slowly, so older playouts still tell


def style_with(values):
    weights = Weights()
    for name, value in zip(NAMES, values, strict=True):
        setattr(weights, name, int(value))
    return Sharp(weights)


def probe(columns):
    values = [0] * len(NAMES)
    for digit, column in enumerate(columns):
        values[column] = 1 << DIGIT_BITS * digit
    return style_with(values)


def contenders(sharp, sight):
    """The sensible moves that the present weights do not rule out."""
    choices = sensible_moves(sight)
    if not choices.size or not sight.layout.nerts_left:
        return []
    values = {move: sharp.value(sight, move) for move in [TURN, *choices.listed()]}
    least = max(values.values()) - HOPELESS * SCALE
    return [move for move, value in values.items() if value > least]


def outcome(trial, table, move, luck):
    trial.table.copy_from(table)
    trial.start(luck)
    trial.follow(Candidate([move]).moves, 0, 0)
    return trial.table.margin(0)


def gather(values, seed, rounds):
    """For each move of each decision: its features, its outcome, and the decision's size."""
    sharp, probes = style_with(values), [probe(columns) for columns in PROBES]
    spelled, outcomes, sizes = [], [], []
    for number in range(rounds):
        rules, rival, rivals = TABLES[number % len(TABLES)]
        seating = [sharp] + [STYLES[rival]] * rivals, [PACE_MS] * (rivals + 1)
        game, trial = (Playout(Table(rules, rivals + 1), *seating) for _ in range(2))
        dice = Dice(subseed(seed, number))
        game.table.deal(dice)
        game.start(dice.state)
        sight = game.players[0].sight
        while not game.table.over:
            moves = contenders(sharp, sight) if game.next_seat() == 0 else []
            if len(moves) > 1:
                sizes.append(len(moves))
                luck = dice.below(1 << 30)
                for move in moves:
                    spelled += [each.value(sight, move) for each in probes]
                    outcomes.append(outcome(trial, game.table, move, luck))
            game.step()
    words = np.array(spelled).reshape(len(outcomes), len(PROBES))
    digits = [
        (words[:, word] >> DIGIT_BITS * digit & (1 << DIGIT_BITS) - 1).astype(np.int8)
        for word, columns in enumerate(PROBES)
        for digit in range(len(columns))
    ]
    return np.stack(digits, 1), np.array(outcomes, np.float32), np.array(sizes)


def fit(features, outcomes, sizes, start):
    """Least squares from nothing; from `start`, the weights whose choices gain the most."""
    firsts = np.cumsum(sizes) - sizes

    def total(rows):
        return np.repeat(np.add.reduceat(rows, firsts), sizes, axis=0)

    counts = np.repeat(sizes, sizes).astype(np.float32)
    features = features.astype(np.float32)
    features -= total(features) / counts[:, None]
    outcomes = outcomes - total(outcomes) / counts
    spread = (features.T @ features).astype(float) / len(features) + 1e-5 * np.eye(len(NAMES))
    if start is None:
        return np.linalg.solve(spread, features.T @ outcomes / len(features))

    # Natural gradient: each step is measured by how much it changes the values of real moves.
    weights = start.copy()
    for _ in range(STEPS):
        values = features @ (weights / SOFTNESS).astype(np.float32)
        odds = np.exp(values - np.repeat(np.maximum.reduceat(values, firsts), sizes))
        chances = odds / total(odds)
        gains = chances * (outcomes - total(chances * outcomes)) / SOFTNESS
        slope = np.linalg.solve(spread, features.T @ gains / len(features))
        weights += STEP_SIZE * slope
    return weights


def margin(values, rounds):
    seating = [style_with(values), *[STYLES["steady"]] * 3]
    return play_series(AUTO, seating, [PACE_MS] * 4, 0, range(rounds))[0].margins / rounds


def write(values):
    fitted = dict(zip(NAMES, values, strict=True))
    SOURCE.write_text(WEIGHT_LINE.sub(lambda m: f"{m[1]}{fitted[m[2]]}", SOURCE.read_text()))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--afresh", type=int, default=0, help="least-squares generations first")
    parser.add_argument("--generations", type=int, default=4)
    parser.add_argument("--rounds", type=int, default=20_000, help="in each generation")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    values = np.array([getattr(Weights(), name) for name in NAMES])
    kept = deque(maxlen=GENERATIONS_KEPT * JOBS)
    with ProcessPoolExecutor(JOBS) as pool:
        for generation in range(options.afresh + options.generations):
            seeds = [subseed(options.seed, generation * JOBS + job) for job in range(JOBS)]
            shares = pool.map(gather, [values] * JOBS, seeds, [options.rounds // JOBS] * JOBS)
            kept.extend(shares)
            data = [np.concatenate(column) for column in zip(*kept, strict=True)]
            start = None if generation < options.afresh else values / SCALE
            values = np.round(fit(*data, start) * SCALE).astype(int)
            print(f"{generation + 1}: {margin(values, 60_000):+.2f} against steady", flush=True)
    write(values)
    print(f"Wrote {SOURCE.name}. Rebuild the engine with `pip install -e .`.")


if __name__ == "__main__":
    main()
