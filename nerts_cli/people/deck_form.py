"""How well the player plays with real cards. Nothing times their moves, so results must tell."""

from collections.abc import Iterable
from datetime import datetime
from statistics import fmean

from nerts_cli.engine.rules import STANDARD
from nerts_cli.people.form import Form, RoundEvidence, SeatSetup
from nerts_cli.people.names import ME
from nerts_cli.people.sheet import Sheet, SheetKind, SheetRound
from nerts_cli.people.strength import STAND_IN_STYLE, pace_of, strength_of
from nerts_cli.training.lookback import WINDOW_DECK_ROUNDS

FIRST_PACE_MS = 5000
ENOUGH_FOR_PACE, ENOUGH_FOR_CHANCE = 5, 10  # rounds


class DeckForm(Form):
    """The player's form with real cards. Its pace is that of an equally good `steady` rival."""

    is_typed = False
    _first_rounds = ENOUGH_FOR_CHANCE

    @staticmethod
    def of(sheets: Iterable[Sheet]) -> "DeckForm":
        rounds = (played for s in sheets if s.kind is SheetKind.DECK for played in s.rounds)
        return DeckForm([*filter(None, map(_evidence_of, rounds))])

    @property
    def strengths(self) -> list[float]:
        """The strength shown in each round, the oldest first."""
        return [each.strength for each in self._evidence]

    @property
    def earlier(self) -> list[float]:
        """The strengths in the rounds just before those that count now."""
        return self.strengths[-WINDOW_DECK_ROUNDS : -len(self._judged(None))]

    def pace_ms(self, when: datetime | None = None) -> int:
        return pace_of(self.strength(when))

    def strength(self, when: datetime | None = None) -> float:
        figures = [each.strength for each in self._judged(when)]
        # One round is mostly luck, and would swing the rivals' pace too far.
        assumed = [strength_of(STAND_IN_STYLE, FIRST_PACE_MS)] * (len(figures) < ENOUGH_FOR_PACE)
        return fmean(figures + assumed)

    def _judged(self, when: datetime | None) -> list[RoundEvidence]:
        """Returns the later half of the recent rounds, or more if that is too few to judge by."""
        rounds = self._latest(WINDOW_DECK_ROUNDS, when)
        return rounds[-max(ENOUGH_FOR_CHANCE, len(rounds) // 2) :]


def _evidence_of(played: SheetRound) -> RoundEvidence | None:
    """Returns what a round showed of the player, or None if they did nothing in it."""
    me = played.entries.get(ME)
    rivals = [entry for entry in played.entries.values() if entry.pace_ms]
    if not (me and rivals and (me.up or me.left != me.dealt)):
        return None
    mine, *theirs = ((e.up or 0) - STANDARD.penalty * (e.left or 0) for e in (me, *rivals))
    seats = [SeatSetup(e.style or STAND_IN_STYLE, e.pace_ms or 0, e.dealt) for e in (me, *rivals)]
    return RoundEvidence.of(played.played, 0, mine - fmean(theirs), seats)
