"""A game: rounds until somebody wins."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from nerts_cli.engine.dice import subseed
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.standings import leader, winner
from nerts_cli.engine.view import View
from nerts_cli.errors import InputError
from nerts_cli.match.dealing import completed_deal, fresh_deal, seated
from nerts_cli.match.ladder import Rung
from nerts_cli.match.levels import Level
from nerts_cli.match.record import SORTED, HumanSeat, RoundRecord
from nerts_cli.match.round import Round
from nerts_cli.match.seating import Seating

MAX_SEED = 2**62 - 1
MOST_ROUNDS = 100_000


def check_seed(seed: int) -> int:
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"seed must be a whole number from 0 to {MAX_SEED}.")
    return seed


def check_rounds(rounds: int | None) -> None:
    if rounds is not None and not 1 <= rounds <= MOST_ROUNDS:
        raise InputError(f"rounds must be a whole number from 1 to {MOST_ROUNDS}.")


@dataclass
class GameRecord:
    """All that is kept of a game: how it was set up, and the record of each round."""

    rules: Rules
    players: int
    seed: int  # from 0 to `MAX_SEED`; it decides every deal, but only names a hosted game
    max_rounds: int | None = None
    rounds: list[RoundRecord] = field(default_factory=list)
    seats: tuple[Seating, ...] = ()  # one for each player, unless all are alike
    rung: Rung | None = None  # of a match on the ladder
    carried: tuple[int, ...] = ()  # points from before the players at a hosted table changed
    first_round: int = 1  # the number of the round at which they changed

    @property
    def has_stand_ins(self) -> bool:
        """Whether any rival was given a name, as a stand-in for a real person is."""
        return not self.rung and any(seating.name for seating in self.seats)

    @property
    def opening_totals(self) -> tuple[int, ...]:
        return self.carried or (0,) * self.players


@dataclass(frozen=True)
class Pacing:
    """How the next round is timed, and which of its seats are people."""

    level: Level
    live: bool
    people: Mapping[int, HumanSeat]
    paces_ms: Mapping[int, int] = field(default_factory=dict)  # of people; otherwise the rivals'

    @staticmethod
    def solo(level: Level, live: bool, pace_ms: int | None = None, table: str = SORTED) -> "Pacing":
        """The pacing for a table with one person, who has the first seat."""
        return Pacing(level, live, {0: HumanSeat(table)}, {0: pace_ms} if pace_ms else {})


class Game:
    """A game in play, which picks up wherever `record` stops.

    A new record needs a `deal` before there is a `round`.
    """

    round: Round

    def __init__(self, record: GameRecord) -> None:
        self.record = record
        tables = (played.latest_table() for played in record.rounds[:-1] if not played.retried)
        self._earlier = [table.scores() for table in tables if table.over]
        if record.rounds:
            self.round = Round(record.rounds[-1], self._sum(self._earlier))

    @property
    def seats(self) -> tuple[Seating, ...]:
        return self.record.seats or (Seating(),) * self.record.players

    @property
    def round_number(self) -> int:
        return len(self._earlier) + 1

    def score_sheet(self) -> list[list[int]]:
        """A row of scores for each finished round."""
        finished = bool(self.record.rounds) and self.round.over
        return [*self._earlier, self.round.scores()] if finished else list(self._earlier)

    def totals(self) -> list[int]:
        """Each seat's points over the finished rounds."""
        return self._sum(self.score_sheet())

    @property
    def over(self) -> bool:
        rules, limit = self.record.rules, self.record.max_rounds
        if winner(rules, self.totals()) is not None:
            return True
        # Under first-out, a round that nobody finishes is dealt again and does not count.
        return not rules.first_out and limit is not None and len(self.score_sheet()) >= limit

    @property
    def winner(self) -> int | None:
        return leader(self.totals()) if self.over else None

    def deal(self, pacing: Pacing, start: View | None = None, own_paces: bool = False) -> None:
        """Begins the next round, afresh or at `start`; `own_paces` keeps the paces in `start`."""
        record, level, people = self.record, pacing.level, pacing.people
        self._earlier = self.score_sheet()
        seed = subseed(record.seed, self.round_number)
        cards = (
            completed_deal(start, seed)
            if start
            else fresh_deal(record.rules, record.players, seed, record.seats)
        )
        paces_ms = [hand.pace_ms if own_paces else level.pace_ms for hand in cards.hands]
        for seat, seating in enumerate(record.seats):
            paces_ms[seat] = seating.pace_ms or paces_ms[seat]
        rivals_ms = [pace_ms for seat, pace_ms in enumerate(paces_ms) if seat not in people]
        for seat in people:
            if rivals_ms and not own_paces:
                paces_ms[seat] = sum(rivals_ms) // len(rivals_ms)
            paces_ms[seat] = pacing.paces_ms.get(seat, paces_ms[seat])
        deal = seated(cards, self._players(cards), paces_ms, people)
        self._begin(
            RoundRecord(deal, subseed(seed, 1), level.name, level.style, pacing.live, people)
        )

    def retry(self) -> None:
        """Plays this round's deal again in its place. The first try stays in the record."""
        first_try = self.round.record
        again = replace(first_try, events=[], clock_ms=0)
        for seat in again.people:
            again.assist(seat)
        first_try.retried = True
        self._begin(again)

    def _players(self, cards: View) -> View:
        """A deal with everybody's name and style: those of the first round stay."""
        if self.record.rounds:
            return self.record.rounds[0].deal
        hands = (
            replace(hand, name=seating.name or hand.name, style=seating.style or hand.style)
            for hand, seating in zip(cards.hands, self.seats, strict=True)
        )
        return replace(cards, hands=tuple(hands))

    def _begin(self, played: RoundRecord) -> None:
        self.record.rounds.append(played)
        self.round = Round(played, self._sum(self._earlier))

    def _sum(self, rows: list[list[int]]) -> list[int]:
        return [sum(column) for column in zip(self.record.opening_totals, *rows, strict=True)]
