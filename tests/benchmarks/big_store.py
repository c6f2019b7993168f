"""Whether whole commands stay as quick with 10,000 stored rounds as with 100."""

import os
import sqlite3
import subprocess
import sys
import time
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from nerts_cli.activities.review.rounds import rounds_to_review
from nerts_cli.coach.review.rounds import review_round
from nerts_cli.coach.weighing import finish
from nerts_cli.engine.rules import STANDARD
from nerts_cli.match.auto_level import AUTO
from nerts_cli.match.game import Game, GameRecord, Pacing
from nerts_cli.store.database import Store
from nerts_cli.store.reviews.games import save_review
from nerts_cli.store.saving import start_game
from nerts_cli.store.schema import columns_of
from nerts_cli.ui.words.notices import take_warnings
from tests.benchmarks.screen import home_ms
from tests.benchmarks.simulated_player import SimulatedPlayer

SMALL, LARGE = 100, 10_000
ROUNDS_A_GAME = 5
_PLAYOUTS = 2000
# With nothing on its input, `play` deals, prints the first position and quits.
COMMANDS = ([], ["history"], ["stats"], ["play", "--json"])


def fill(home: Path, rounds: int) -> None:
    """Plays and reviews 100 rounds, and copies all their rows back through earlier days."""
    played = SMALL // ROUNDS_A_GAME
    with Store(home / "nerts.db") as store:
        for seed in range(played):
            saved = start_game(store, GameRecord(STANDARD, 4, seed, ROUNDS_A_GAME))
            game = Game(saved.record)
            for _ in range(ROUNDS_A_GAME):
                game.deal(Pacing.solo(AUTO, live=seed % 4 > 0))
                SimulatedPlayer("casual", AUTO.pace_ms, seed).finish(game.round)
                saved.save(game)
            saved.close()
            for subject in rounds_to_review(saved.record, saved.id, 0):
                review = finish(review_round(subject.played, 0, subject.totals, _PLAYOUTS))
                save_review(store, subject, review)
        for copy in range(1, rounds // SMALL):
            store.write(lambda db, copy=copy: copy_games(db, played, copy))
        if warnings := take_warnings(store):
            raise RuntimeError(warnings)


def copy_games(db: sqlite3.Connection, games: int, copy: int) -> None:
    day = (datetime.now(UTC) - timedelta(days=copy)).date()
    for table in ("games", "rounds", "events", "reviews", "findings"):
        key = "id" if table == "games" else "game"
        changed = {key: f"{key} + {copy * games}", "sequence": f"sequence + {copy * 10**5}"}
        changed |= {
            time: f"'{day}' || substr({time}, 11)" for time in ("started", "played", "ended")
        }
        columns = ", ".join(changed.get(column, column) for column in columns_of(db, table))
        db.execute(f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE {key} <= {games}")


def _seconds(command: Sequence[str], home: Path) -> float:
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "nerts_cli", *command],
        env={**os.environ, "NERTS_HOME": str(home)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return time.perf_counter() - start


def measure(
    commands: Sequence[Sequence[str]] = COMMANDS, repeats: int = 9
) -> dict[str, dict[str, float]]:
    """Each command's median wall time with either store, by turns. A game ends with a backup."""
    results = {}
    with TemporaryDirectory() as folder:
        small, large = Path(folder, "small"), Path(folder, "large")
        fill(small, SMALL)
        fill(large, LARGE)
        for rounds, home in ((SMALL, small), (LARGE, large)):
            baseline_ms, first_ms = home_ms(home)
            results[f"home screen, {rounds} rounds"] = {
                "first_frame_ms": round(first_ms),
                "times_the_bare_imports": round(first_ms / baseline_ms, 2),
            }
        for command in commands:
            pairs = [(_seconds(command, small), _seconds(command, large)) for _ in range(repeats)]
            few, many = map(median, zip(*pairs, strict=True))
            results[" ".join(["nerts", *command])] = {
                "100_rounds_s": round(few, 3),
                "10000_rounds_s": round(many, 3),
                "ratio": round(many / few, 2),
                "10000_rounds_mb": round((large / "nerts.db").stat().st_size / 1e6),
            }
    return results
