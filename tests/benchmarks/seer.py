"""A stand-in for the person in the seeing drills and in live rounds, with a weakness to plant."""

from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from unittest.mock import patch

from nerts_cli.activities.review.rounds import subjects_of
from nerts_cli.activities.seeing.activity import SeeingActivity, seeing_drill
from nerts_cli.coach.patterns import Pattern, plays_in
from nerts_cli.coach.review.rounds import Review, review_round
from nerts_cli.coach.weighing import finish
from nerts_cli.engine.moves import TURN, duration_ms
from nerts_cli.engine.rules import STANDARD
from nerts_cli.engine.table import Table
from nerts_cli.match.game import Game, GameRecord, Pacing
from nerts_cli.match.levels import Level
from nerts_cli.notation.commands import format_move
from nerts_cli.store import schema
from nerts_cli.store.database import Store
from nerts_cli.store.reviews.games import save_review
from nerts_cli.store.saving import start_game
from nerts_cli.ui.activity import Context
from tests.benchmarks.simulated_player import SimulatedPlayer

_SPREAD = 0.3  # of the logarithm of a time
_GLANCE_MS = 1000


@dataclass
class Seer:
    """Takes about `time_ms` to see a play, and `slowness` times as long for the `weak` one."""

    random: Random = field(default_factory=Random)
    weak: Pattern | None = None
    time_ms: int = 2500
    slowness: float = 3.0
    slips: float = 0.04  # the share of plays that are missed
    blindness: float = 0.0  # the same for the weak one, if that is more

    def drill(self, context: Context, name: str, focus: Pattern | None = None) -> SeeingActivity:
        drill = seeing_drill(context, name, focus)
        self.sit(drill)
        return drill

    def sit(self, drill: SeeingActivity) -> None:
        """Types its way through a drill, from the welcome to the end."""
        drill.tick(drill.now_ms or 0)
        while not drill.done:
            if not drill.running:
                drill.submit("")
                continue
            beat = drill.beat
            misses = not beat.answers or (beat.pattern and self.misses(beat.pattern))
            if misses and (drill.drill.name == "watch" or not beat.answers):
                self._wait(drill, 60_000)
            elif self._wait(drill, self._time_ms(beat.pattern) + self._glance_ms(drill)):
                drill.submit(format_move(TURN if misses else beat.answers[0], beat.view.me))

    def round(self, store: Store, ended: datetime, playouts: int = 3000) -> Review:
        """Plays a live round against `steady` rivals of its own pace, and stores its review."""
        game = Game(GameRecord(STANDARD, 4, self.random.getrandbits(32), 1))
        game.deal(Pacing.solo(Level("medium", "steady", self.time_ms), live=True))
        self.play(game)
        with patch("nerts_cli.store.saving.now", lambda: schema.stamp(ended)):
            saved = start_game(store, game.record)
            saved.close()
        (subject,) = subjects_of(game.record, saved.id, 0)
        review = finish(review_round(subject.played, 0, subject.totals, playouts))
        save_review(store, subject, review)
        return review

    def play(self, game: Game) -> None:
        round, player = game.round, SimulatedPlayer(seed=self.random.getrandbits(32))
        while not round.over:
            move = player.choose(round)
            pattern = plays_in(Table.of(round.view(0))).get(move)
            if pattern and self.misses(pattern):
                move, pattern = TURN, None
            spent_ms = self._time_ms(pattern) if pattern else self._spread(move)
            round.advance_to(round.record.clock_ms + spent_ms)
            if not round.over:
                round.submit(0, move)

    def misses(self, pattern: Pattern) -> bool:
        return self.random.random() < max(self.slips, self.blindness * (pattern is self.weak))

    def _time_ms(self, pattern: Pattern | None) -> int:
        if not pattern:
            return self._spread(TURN)
        slowness = self.slowness if pattern is self.weak else 1
        return round(self.time_ms * slowness * self.random.lognormvariate(0, _SPREAD))

    def _spread(self, move: int) -> int:
        return round(duration_ms(move, self.time_ms) * self.random.lognormvariate(0, _SPREAD))

    @staticmethod
    def _glance_ms(drill: SeeingActivity) -> int:
        return _GLANCE_MS * (drill.drill.name == "spot")

    @staticmethod
    def _wait(drill: SeeingActivity, time_ms: int) -> bool:
        """Says whether the same beat is still on show after that time."""
        beat, until_ms = drill.beat, drill.now_ms + time_ms
        while drill.running and drill.beat is beat and drill.now_ms < until_ms:
            drill.tick(min(until_ms, drill.now_ms + drill.wake_ms()))
        return drill.running and drill.beat is beat
