"""The game being played, and its place in the store."""

import os
from dataclasses import replace

from nerts_cli.errors import InputError
from nerts_cli.match.auto_level import AUTO
from nerts_cli.match.game import Game, GameRecord, Pacing
from nerts_cli.match.levels import LEVELS, Level
from nerts_cli.match.record import PLAYER
from nerts_cli.store.database import Store
from nerts_cli.store.games import SavedGame, start_game, unfinished_game
from nerts_cli.store.pacing import next_auto_pacing
from nerts_cli.ui.game.setup import Setup

CUSTOM = "custom"  # a level with a dial set by hand


class Sitting:
    """Holds a new game that is not dealt yet, or, with `resumed`, one that was left unfinished."""

    game: Game

    def __init__(self, store: Store, setup: Setup, on_screen: bool) -> None:
        self.store = store
        self.setup = setup
        self.warned: list[str] = []
        self._may_be_live = on_screen and not setup.settings.turns
        self._saved: SavedGame | None = None
        found = None if setup.new and not setup.resume else self._unfinished()
        if setup.resume and not found:
            raise InputError("\n".join(["there is no game to resume.", *store.take_warnings()]))
        self.could_resume = found is not None
        self.resumed = self.could_resume and (setup.resume or on_screen)
        if found and self.resumed:
            self._saved, self.game = found, Game(found.record)
            return
        if found:
            found.close()
        self.new_game()

    @property
    def game_id(self) -> int | None:
        """None until the game has been written."""
        return self._saved.id if self._saved else None

    @property
    def dealt(self) -> bool:
        return bool(self.game.record.rounds)

    @property
    def live(self) -> bool:
        """Whether the clock runs by itself. A game begun in turns stays so."""
        return self._may_be_live and (not self.dealt or self.game.round.record.live)

    def new_game(self) -> None:
        if self._saved and not self.resumed:  # the seed and the position were for the first game
            self.setup = replace(
                self.setup,
                settings=replace(self.setup.settings, opponents=self.game.record.players - 1),
                seed=None,
                start=None,
                own_paces=False,
                assumptions=(),
                assisted=False,
            )
        self.close()
        setup, self.resumed = self.setup, False
        seed = int.from_bytes(os.urandom(4)) % 10**9 if setup.seed is None else setup.seed
        players = len(setup.start.hands) if setup.start else 1 + setup.settings.opponents
        self.game = Game(GameRecord(setup.settings.rules, players, seed, setup.rounds))
        self._saved = start_game(self.store, self.game.record)

    def deal(self) -> list[str]:
        """Begins the next round, and returns what there is to say about it."""
        setup, first = self.setup, not self.dealt
        pacing, change = self.next_pacing()
        self.game.deal(pacing, setup.start if first else None, first and setup.own_paces)
        self.game.round.record.assisted = first and setup.assisted
        said = [*(setup.assumptions if first else ()), change]
        return [sentence for sentence in said if sentence]

    def next_pacing(self) -> tuple[Pacing, str]:
        """A game keeps the level that it began with."""
        settings = self.setup.settings
        my_pace_ms = _ms(settings.my_pace)
        if self.dealt:
            last = self.game.round.record
            level = Level(last.level, last.style, last.deal.hands[-1].pace_ms)
            my_pace_ms = my_pace_ms or (None if last.live else last.deal.me.pace_ms)
        else:
            level = LEVELS.get(settings.level, AUTO)
            # A chosen position says nothing about the pace that suits the player.
            if (
                settings.pace
                or settings.style
                or self.setup.own_paces
                or (self.setup.start and level is AUTO)
            ):
                level = Level(
                    CUSTOM, settings.style or level.style, _ms(settings.pace) or level.pace_ms
                )
        if level.name == AUTO.name and self.game.record.players > 1:
            return next_auto_pacing(self.store, self.live, my_pace_ms)
        return Pacing(level, self.live, my_pace_ms), ""

    def save(self) -> list[str]:
        """Returns any new warnings about the store."""
        if self._saved:
            self._saved.save(self.game)
        warnings = self.store.take_warnings()
        self.warned += warnings
        return warnings

    def close(self) -> None:
        if self._saved:
            self._saved.save(self.game)
            self._saved.close()

    def _unfinished(self) -> SavedGame | None:
        """The latest that the player has moved in; failing that, `--resume` takes any."""
        found = unfinished_game(self.store, moved=True)
        return found or (unfinished_game(self.store) if self.setup.resume else None)


def has_moved(record: GameRecord) -> bool:
    return any(event.seat == PLAYER for played in record.rounds for event in played.events)


def _ms(seconds: float | None) -> int | None:
    return round(1000 * seconds) if seconds else None
