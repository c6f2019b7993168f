"""What is worth knowing about one person's finished round without replaying it."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from nerts_cli.engine.rules import STANDARD
from nerts_cli.engine.table import NOBODY, Table
from nerts_cli.match.record import SORTED, RoundRecord
from nerts_cli.match.viewer import turned, turned_seat

_SCORING_SWITCHES = ("scoring", "penalty", "call_bonus", "king_bonus")


@dataclass(frozen=True)
class RoundSummary:
    """The settings and result of one finished round, from one person's seat."""

    game: int  # its id; 0 for a game that could not be stored
    round: int  # its place in `GameRecord.rounds`, from 1, so a first try has a number of its own
    ended: datetime
    level: str
    style: str  # the rivals'
    live: bool
    assisted: bool
    retried: bool
    scoring: str
    players: int
    pace_ms: int | None  # the rivals' mean, if there are any
    player_pace_ms: int  # measured in live play, otherwise as set
    duration_ms: int
    scores: tuple[int, ...]  # the player first
    margin: float  # as `Table.margin`: under first-out, 1 for going out and otherwise 0
    card_margin: float  # the margin that standard scoring would give, whatever the rules
    went_out: int | None  # a place in `scores`
    table: str = SORTED
    company: tuple[str, ...] = field(default=(), compare=False)  # the game's named rivals

    @property
    def won(self) -> bool:
        """Whether the player beat every rival's score."""
        return self.players > 1 and self.scores[0] > max(self.scores[1:])


def summarise(
    played: RoundRecord, seat: int, game: int, number: int, ended: datetime
) -> RoundSummary | None:
    """Sums up a round for one seat. Returns None for a round that is not over."""
    table = played.latest_table()
    if not table.over:
        return None
    paces_ms = played.rivals_paces_ms(seat)
    scoring = {switch: getattr(STANDARD, switch) for switch in _SCORING_SWITCHES}
    standard = Table(replace(table.rules, **scoring), len(table.seats))
    standard.copy_from(table)
    return RoundSummary(
        game=game,
        round=number,
        ended=ended,
        level=played.level,
        style=played.style,
        live=played.live,
        assisted=played.people[seat].assisted,
        retried=played.retried,
        scoring=played.deal.rules.scoring,
        players=len(played.deal.hands),
        pace_ms=sum(paces_ms) // len(paces_ms) if paces_ms else None,
        player_pace_ms=played.pace_ms(seat),
        duration_ms=played.clock_ms,
        scores=turned(table.scores(), seat),
        margin=table.margin(seat),
        card_margin=standard.margin(seat),
        went_out=turned_seat(None if table.out == NOBODY else table.out, seat, len(table.seats)),
        table=played.people[seat].table,
    )
