"""A game on its clock, for any number of people. Moves come in, and each seat's view goes out."""

from collections.abc import Sequence

from nerts_cli.engine.moves import Move
from nerts_cli.engine.view import View
from nerts_cli.match.game import Game, Pacing
from nerts_cli.match.seat_view import SeatView
from nerts_cli.notation.commands import Refused


class Match:
    """A game as people take part in it: it takes their moves and runs the clock.

    Whatever moves or stops everybody's clock is only for a table with one person.
    """

    def __init__(self, game: Game, live: bool, runs_on: bool = True) -> None:
        """Unless it is `live`, time passes only as the person acts. A game begun in turns stays so.

        With `runs_on`, one who has said `stuck` need not sit through the rivals' turning.
        """
        self.game, self._runs_on = game, runs_on
        self.live = live and all(played.live for played in game.record.rounds[-1:])
        if game.record.rounds and not self.live:
            self._need_one_person("play in turns")

    @property
    def has_one_person(self) -> bool:
        return self.game.round.record.has_one_person

    def _need_one_person(self, deed: str) -> None:
        if not self.has_one_person:
            raise _refused_with_others(deed)

    def deal(self, pacing: Pacing, start: View | None = None, own_paces: bool = False) -> None:
        if len(pacing.people) > 1 and not (self.live and pacing.live):
            raise _refused_with_others("play in turns")
        self.game.deal(pacing, start, own_paces)

    def seen_by(self, seat: int, recall: bool = False) -> SeatView:
        return SeatView.of(self.game, seat, recall)

    def submit(self, seat: int, move: Move) -> None:
        """Lands a person's move now. If the table does not allow it, the attempt is recorded."""
        self._need_able_to_move(seat)
        self.game.round.submit(seat, move)

    def end_chain(self, seat: int, chain: Sequence[Move]) -> int:
        """Ends a chain of moves that were typed as one. In turns, their time passes now.

        Returns the further time that was skipped because the person is stuck.
        """
        if not self.live:
            self._leave_the_clock(seat)
            self.game.round.spend(seat, chain)
        return self._run_on()

    def fumble(self, seat: int) -> int:
        """Costs a person time for a card that did not fit, at a `REAL` table. Returns that time."""
        self._need_one_person("play at a real table")
        self._need_able_to_move(seat)
        if not self.live:
            self._leave_the_clock(seat)
        round = self.game.round
        beat_ms = round.fumble(seat)
        round.pass_time(seat, beat_ms)
        return beat_ms

    def tick(self, elapsed_ms: int) -> int:
        """Lets `elapsed_ms` pass. Returns the further time skipped because the person is stuck."""
        round = self.game.round
        round.advance_to(round.record.clock_ms + elapsed_ms)
        return self._run_on()

    def wake_ms(self) -> int | None:
        """The time until a rival's move lands or the clock shows another second, in live play."""
        round = self.game.round
        if round.over or not self.live:
            return None
        now_ms, due_ms = round.record.clock_ms, round.next_due_ms
        second_ms = 1000 - now_ms % 1000
        return second_ms if due_ms is None else min(second_ms, due_ms - now_ms)

    def assist(self, seat: int) -> None:
        """Marks that this person has had help in the round."""
        self.game.round.record.assist(seat)

    def undo(self, seat: int) -> bool:
        """Takes back the person's last move, and says whether there was one."""
        self._need_one_person("take a move back")
        return self.game.round.undo(seat) is not None

    def retry(self) -> None:
        self._need_one_person("play a deal again")
        self.game.retry()

    def _need_able_to_move(self, seat: int) -> None:
        round = self.game.round
        if seat not in round.record.people:
            raise Refused("That is not a person's seat.")
        if round.over:
            raise Refused("The round is over.")

    def _leave_the_clock(self, seat: int) -> None:
        """Marks a live round as assisted when it goes on in turns, which is not a fair race."""
        if self.game.round.record.live:
            self.assist(seat)

    def _run_on(self) -> int:
        if not (self._runs_on and self.has_one_person):
            return 0
        (seat,) = self.game.round.record.people
        return self.game.round.run_on(seat, past_builds=not self.live)


def _refused_with_others(deed: str) -> Refused:
    return Refused(f"With other people at the table, nobody can {deed}.")
