"""Rounds for tests, from positions drawn as text or from a seed."""

from nerts_cli.engine.rules import STANDARD
from nerts_cli.match.game import Game, GameRecord, Pacing
from nerts_cli.match.levels import Level
from tests.tables import moves_of, view_of

PACE_MS = 1000
BY_TURNS = Pacing.solo(Level("test", "steady", PACE_MS), live=False)
LIVE = Pacing.solo(BY_TURNS.level, live=True)


def game_of(text, rules=STANDARD, seed=0, pacing=LIVE, max_rounds=None):
    view = view_of(text, rules)
    game = Game(GameRecord(view.rules, len(view.hands), seed, max_rounds))
    game.deal(pacing, view)
    return game


def dealt_game(seed=0, players=4, rules=STANDARD, pacing=LIVE, max_rounds=None):
    game = Game(GameRecord(rules, players, seed, max_rounds))
    game.deal(pacing)
    return game


def enter(round, line):
    """Lands the player's typed moves now, and returns them."""
    moves = moves_of(line, round.view(0))
    for move in moves:
        assert round.submit(0, move).landed
    return moves


def next_event(round):
    return round.advance_to(round.next_due_ms)[0]
