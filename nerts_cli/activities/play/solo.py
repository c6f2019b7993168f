"""The user's own game against virtual rivals: found or begun, dealt at its pace, and saved."""

from dataclasses import replace
from functools import partial

from nerts_cli.activities.play.pacing import next_pacing
from nerts_cli.activities.play.setup import Setup
from nerts_cli.errors import InputError
from nerts_cli.match.game import Game, Pacing
from nerts_cli.match.ladder_match import counts
from nerts_cli.match.match import Match
from nerts_cli.store.games import game_with_seed
from nerts_cli.store.ladder import last_rung, next_rung, rungs_won
from nerts_cli.store.saving import SavedGame, start_game, unfinished_game
from nerts_cli.ui.activity import Context
from nerts_cli.ui.words.ladder import LadderMatch


class GameInUse(InputError):
    """The game that was asked for is being played in another window."""


class SoloGame:
    """A game with one person in it, together with its place in the store."""

    def __init__(self, context: Context, setup: Setup, saved: SavedGame, won: int = 0) -> None:
        """`won` is the number of rungs known to be won, even if the store cannot be written."""
        self._context, self.setup, self.saved = context, setup, saved
        self.game, rung = Game(saved.record), saved.record.rung
        live = context.on_screen and not context.settings.turns
        self.match = Match(self.game, live, runs_on=not setup.scripted)
        store = context.store
        self.ladder_match = (
            LadderMatch(rung, max(won, rungs_won(store)), next_rung(store)) if rung else None
        )
        self.seen_before = False  # it is on the ladder, and its seed's deals are known

    @staticmethod
    def begin(context: Context, setup: Setup, won: int = 0) -> "SoloGame":
        store = context.store
        rung = (setup.rung or next_rung(store)) if setup.ladder else None
        record = setup.record(context, rung)
        solo = SoloGame(context, setup, start_game(store, record), won)
        if setup.ladder and setup.seed is not None:
            solo.seen_before = game_with_seed(store, setup.seed) is not None
        return solo

    @staticmethod
    def unfinished(context: Context, setup: Setup) -> "SoloGame | None":
        level = (setup.rung or last_rung(context.store)).level if setup.ladder else ""
        latest = partial(unfinished_game, context.store, level=level, only=setup.game)
        found = None if setup.new and not setup.resume else latest(moved=True)
        if setup.resume and not (found := found or latest()):
            if setup.game is not None:
                raise GameInUse("that game is being played in another window.")
            raise InputError(f"there is no {'ladder match' if setup.ladder else 'game'} to resume.")
        return SoloGame(context, setup, found) if found else None

    @property
    def counts(self) -> bool:
        """Whether winning it would win a rung."""
        return counts(self.game.record) and not self.seen_before

    def pacing(self) -> tuple[Pacing, str]:
        """The next round's pacing, with a sentence if the rivals' pace has changed."""
        context = self._context
        return next_pacing(context.store, self.game, context.settings, self.setup, self.match.live)

    def deal(self) -> str:
        """Deals the next round, and returns what to say of it."""
        setup, first = self.setup, not self.game.record.rounds
        pacing, change = self.pacing()
        self.match.deal(pacing, setup.start if first else None, first and setup.own_paces)
        if first and (setup.assisted or self.seen_before):
            self.match.assist(self.saved.seat)
        assumed = setup.assumptions if first else ()
        return " ".join([f"Round {self.game.round_number} is dealt.", *assumed, change]).strip()

    def save(self) -> None:
        """Saves the game, and learns of any hint that was asked for in another terminal."""
        self.saved.save(self.game)

    def close(self) -> None:
        self.save()
        self.saved.close()

    def another(self, offered: bool) -> "SoloGame":
        """Closes this game, and begins the next: if it was only `offered`, the one asked for."""
        self.close()
        setup, ladder_match, seen = (
            self.setup,
            self.ladder_match,
            self.match.seen_by(self.saved.seat),
        )
        rung = ladder_match.coming(seen) if ladder_match and not offered else setup.rung
        setup = replace(
            setup.for_another_game(setup.ladder if offered else bool(ladder_match)), rung=rung
        )
        return SoloGame.begin(
            self._context, setup, ladder_match.won_after(seen) if ladder_match else 0
        )
