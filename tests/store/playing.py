"""Games for the store's tests, played by a simulated person."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from nerts_cli.engine.rules import Rules
from nerts_cli.match.game import Game, GameRecord, Pacing
from nerts_cli.match.levels import LEVELS
from nerts_cli.store.database import open_store
from nerts_cli.store.games import load_game
from nerts_cli.store.history import latest_games
from nerts_cli.store.saving import start_game, unfinished_game
from nerts_cli.store.summaries import latest_summaries
from nerts_cli.ui.words.notices import take_warnings
from tests.benchmarks.simulated_player import SimulatedPlayer

SHORT = Rules(nerts_size=3)
MEDIUM = Pacing.solo(LEVELS["medium"], live=True)


def begin(store, seed=1, rules=SHORT, players=3, max_rounds=None, pacing=MEDIUM, start=None):
    saved = start_game(store, GameRecord(rules, players, seed, max_rounds))
    game = Game(saved.record)
    game.deal(pacing, start)
    saved.save(game)
    return saved, game


def play(saved, game, moves=None, pace_ms=3000):
    """So many moves or else the rest of the round, saving after each."""
    player = SimulatedPlayer(pace_ms=pace_ms)
    while not game.round.over and moves != 0:
        player.act(game.round)
        saved.save(game)
        moves = moves and moves - 1


def stored_game(moves=None, **how):
    """Plays in a copy that then quits, and returns the game."""
    with open_store() as store:
        saved, game = begin(store, **how)
        play(saved, game, moves)
        saved.close()
    return game


def resume_and_play(moves=None, pace_ms=3000):
    with open_store() as store:
        saved = unfinished_game(store)
        game = Game(saved.record)
        if game.round.over:
            game.deal(MEDIUM)
        play(saved, game, moves, pace_ms)
        saved.close()
    return game


def plays_on():
    """The warnings of a copy that looks at everything, plays, and has saved its own game."""
    with open_store() as store:
        unfinished_game(store)
        latest_games(store, 5)
        latest_summaries(store, 5)
        saved, game = begin(store, seed=99)
        play(saved, game, moves=3)
        assert load_game(store) == game.record
    return take_warnings(store)


def run_sql(home, script):
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / "nerts.db")) as db:
        db.executescript(script)


def another_copy(code):
    """A process that runs `code` with this module's names, talking through pipes."""
    modules = ("tests.store.playing", "nerts_cli.store.saving", "nerts_cli.ui.words.notices")
    names = "".join(f"from {module} import *\n" for module in modules)
    return subprocess.Popen(
        [sys.executable, "-u", "-c", names + code],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
