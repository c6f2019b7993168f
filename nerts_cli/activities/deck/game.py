"""A game with the player's own deck: its rivals, their pace, and its score sheet."""

from dataclasses import replace

from nerts_cli.activities.people.known import load_people
from nerts_cli.activities.play.pacing import custom_level
from nerts_cli.activities.play.setup import Setup
from nerts_cli.errors import InputError
from nerts_cli.match.auto_level import AUTO
from nerts_cli.match.deck import DeckGame
from nerts_cli.match.game import Pacing
from nerts_cli.match.levels import LEVELS, Level
from nerts_cli.match.match import Match
from nerts_cli.match.seat_view import SeatView
from nerts_cli.match.seating import named_person
from nerts_cli.match.viewer import VIEWER
from nerts_cli.people.deck_form import DeckForm
from nerts_cli.people.entries import check_entry, entry_of
from nerts_cli.people.names import ME, is_rival, someone
from nerts_cli.people.sheet import Sheet, SheetKind, next_start
from nerts_cli.people.strength import STAND_IN_STYLE
from nerts_cli.store.sheets import load_sheets, save_or_queue_sheet
from nerts_cli.ui.activity import Context


def seated(context: Context, setup: Setup, is_bare: bool = True) -> Setup:
    """Returns `setup` with its rivals, any stand-ins among them at the pace of real cards.

    If no flag chose the rivals (`is_bare`) and no setting does, they are the people last played.
    """
    people, against = load_people(context.store, with_deck=True), context.settings.against
    rivals = [*map(people.seating, against)] or (people.company() if is_bare else [])
    has_people = any(map(named_person, against)) if against else bool(rivals)
    rules = people.rules(context.settings) if has_people else setup.rules
    return replace(setup, rivals=tuple(rivals), rules=rules)


class SavedDeckGame:
    """A game with a real deck, whose rounds are saved on a score sheet."""

    def __init__(self, context: Context, setup: Setup) -> None:
        self._context, record, sheets = context, setup.record(context), load_sheets(context.store)
        if record.players < 2:
            raise InputError("`nerts deck` needs a rival: alone, half of all deals end stuck.")
        self.game = DeckGame(record)
        self.match = Match(self.game, live=True)
        started = next_start(context.now(), sheets)
        self._earlier, self.sheet = sheets, Sheet(started, record.rules, kind=SheetKind.DECK)

    @property
    def seen(self) -> SeatView:
        return self.match.seen_by(VIEWER)

    def deal(self) -> None:
        settings, pace_ms = self._context.settings, self.form.pace_ms()
        level = LEVELS.get(settings.level) or Level(AUTO.name, STAND_IN_STYLE, pace_ms)
        if settings.pace or settings.style or any(seat.pace_ms for seat in self.game.seats):
            level = custom_level(level, settings)
        self.match.deal(Pacing.solo(level, live=True))

    @property
    def form(self) -> DeckForm:
        """How well the player plays with real cards, counting this game's rounds."""
        return DeckForm.of([*self._earlier, self.sheet])

    def score(self, left: int) -> None:
        """Scores and saves the round, in which the player had `left` Nerts cards left."""
        seen, entries = self.seen, {}
        for seat, hand in enumerate(seen.view.hands):
            entry = entry_of(hand, seen.nerts_sizes[seat], seen.scores[seat], seen.out == seat)
            if seat == VIEWER:
                check_entry("You", replace(entry, left=left), seen.rules)
                self.game.round.leave(left)
                entries[ME] = replace(entry, left=left, points=self.game.round.scores()[seat])
            else:
                name = hand.name if is_rival(hand.name) else someone(seat)
                entries[name] = replace(entry, pace_ms=hand.pace_ms, style=hand.style)
        sheet = replace(self.sheet, names=(*entries,))
        self._keep(sheet.with_round(entries, self._context.now(), seen.clock_ms))

    def unscore(self) -> None:
        """Takes the last round off the score sheet."""
        self._keep(self.sheet.without_round(len(self.sheet.rounds) - 1))

    def _keep(self, sheet: Sheet) -> None:
        save_or_queue_sheet(self._context.store, sheet, before=self.sheet)
        self.sheet = sheet
