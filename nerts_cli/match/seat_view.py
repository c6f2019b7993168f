"""All that one seat may know of a game, as plain data. It holds no face-down card."""

from collections.abc import Sequence
from dataclasses import dataclass

from nerts_cli.engine.moves import Move
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.view import View
from nerts_cli.match.game import Game
from nerts_cli.match.ladder_match import counts
from nerts_cli.match.record import HOSTED, REAL, Event
from nerts_cli.match.viewer import VIEWER, turned, turned_events, turned_seat

# A move that a rival spoiled this recently was probably already being typed.
RACE_WINDOW_MS = 3000


@dataclass(frozen=True)
class SeatView:
    """A game as one seat sees it. Seats are numbered as in `view`, so its own is `VIEWER`."""

    # The round.
    view: View
    events: tuple[Event, ...]
    clock_ms: int
    live: bool
    level: str
    paces_ms: tuple[int, ...]  # as they were set
    nerts_sizes: tuple[int, ...]  # of a fresh deal
    scores: tuple[int, ...]
    round_over: bool
    out: int | None
    # This seat.
    real: bool  # its table is `REAL`, which leaves all the seeing to the player
    assisted: bool  # in this round
    seems_stuck: bool  # it has been through its stock with no play, and has not said `stuck`
    stands_stuck: bool  # it has said `stuck`, and nothing has changed since
    is_waited_for: bool  # every other seat is stuck
    # The game.
    round_number: int
    max_rounds: int | None
    totals: tuple[int, ...]  # over the finished rounds
    game_over: bool
    winner: int | None
    on_ladder: bool
    counts: bool  # winning the game would win a rung
    seed: int | None  # a hosted game has none
    watching: bool = False  # the seat is somebody else's
    stand_ins: bool = False  # the rivals are named after the player's people

    @staticmethod
    def of(game: Game, seat: int, recall: bool = False) -> "SeatView":
        record, round, played = game.record, game.round, game.round.record
        players, person = record.players, played.people[seat]
        return SeatView(
            view=round.view(seat, recall),
            events=turned_events(played.events, seat, players),
            clock_ms=played.clock_ms,
            live=played.live,
            level=played.level,
            paces_ms=turned([hand.pace_ms for hand in played.deal.hands], seat),
            nerts_sizes=turned([each.nerts_size(record.rules) for each in game.seats], seat),
            scores=turned(round.scores(), seat),
            round_over=round.over,
            out=turned_seat(round.out, seat, players),
            real=person.table == REAL,
            assisted=person.assisted,
            seems_stuck=round.seems_stuck(seat),
            stands_stuck=round.stands_stuck(seat),
            is_waited_for=round.waits_for(seat),
            round_number=game.round_number,
            max_rounds=record.max_rounds,
            totals=turned(game.totals(), seat),
            game_over=game.over,
            winner=turned_seat(game.winner, seat, players),
            on_ladder=record.rung is not None,
            counts=counts(record),
            seed=None if played.level == HOSTED else record.seed,
            stand_ins=played.level != HOSTED and record.has_stand_ins,
        )

    @property
    def rules(self) -> Rules:
        return self.view.rules

    @property
    def has_climbed(self) -> bool:
        """Whether this seat has won the game, and a rung with it."""
        return self.counts and self.winner == VIEWER


def beaten_to(move: Move, seat: int, events: Sequence[Event], clock_ms: int) -> Event | None:
    """The play by another seat that has just taken the place which `move` was going for."""
    for event in reversed(events):
        if clock_ms - event.time_ms > RACE_WINDOW_MS:
            break
        if event.scored and event.seat != seat and event.move == move:
            return event
    return None
