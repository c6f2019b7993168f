"""Where a sitting stands, from the welcome to the last score sheet, and the steps between."""

from dataclasses import replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from nerts_cli.notation.commands import Refused
from nerts_cli.ui.frame import Note
from nerts_cli.ui.game.sitting import Sitting

if TYPE_CHECKING:
    from nerts_cli.ui.game.playing import Playing


class Cover(Enum):
    """What lies over the table. On a screen it stays, with the clock stopped, until Enter."""

    OFFER = auto()
    PAUSE = auto()
    HELP = auto()


class Stage:
    """A step that does not belong where the sitting stands raises `Refused`."""

    playing: "Playing"  # once there is a round

    def __init__(self, sitting: Sitting, on_screen: bool) -> None:
        self.sitting, self.on_screen = sitting, on_screen
        settings = sitting.setup.settings
        self.settings = replace(settings, quick=on_screen and settings.quick)
        self.cover: Cover | None = None
        self.notes: list[Note] = []
        self.retell = False  # line by line, the whole table is to be said
        self.advising = False  # line by line, the coach's words are to be said
        self.quitting = False
        if sitting.resumed:
            self._take_round()
            if on_screen:
                self.cover = Cover.PAUSE if sitting.setup.resume else Cover.OFFER
        elif not on_screen or sitting.setup.assisted:
            self._deal()
            self.cover = Cover.PAUSE if sitting.live else None

    @property
    def in_round(self) -> bool:
        return self.sitting.dealt and not self.sitting.game.round.over

    @property
    def racing(self) -> bool:
        return self.in_round and not self.cover and not self.playing.coach.mistake

    @property
    def clock_runs(self) -> bool:
        return self.racing and self.sitting.live and not self.playing.coach.stops_clock

    def need_table(self) -> None:
        if self.cover is Cover.OFFER:
            raise Refused("Press Enter to resume that game, or type new.")
        if self.cover:
            raise Refused("Press Enter to go back to the table first.")
        if not self.sitting.dealt:
            raise Refused("Press Enter to deal first.")
        if self.sitting.game.over:
            raise Refused("The game is over. Type new for another, retry or quit.")
        if not self.in_round:
            raise Refused("The round is over. Press Enter for the next, or type retry.")

    def uncover(self) -> None:
        self.cover = Cover.PAUSE if self.cover is Cover.OFFER and self.in_round else None

    def help(self) -> None:
        if self.cover is Cover.OFFER:
            self.need_table()
        self.cover, self.retell = Cover.HELP, True

    def pause(self) -> None:
        if self.cover is Cover.PAUSE:
            self.uncover()
            return
        self.need_table()
        if self.on_screen:
            self.cover = Cover.PAUSE
        else:
            self.notes.append(Note("The clock moves only when you act."))

    def undo(self) -> None:
        if self.cover or not self.sitting.dealt:
            self.need_table()
        if not self.playing.undo():
            raise Refused("You have no move to take back in this round.")
        self.notes.append(Note("Taken back: the whole table is as it was before that move."))

    def next_round(self) -> None:
        if self.in_round:
            raise Refused("This round is not over yet.")
        if not self.sitting.game.over:
            self._deal()
        elif self.on_screen:
            self.new_game()
        else:
            self.need_table()

    def new_game(self) -> None:
        offered = self.cover is Cover.OFFER
        if self.sitting.dealt and not offered and not self.sitting.game.over:
            raise Refused("This game is not over yet. To leave it, type quit.")
        if self.sitting.dealt:
            self.sitting.new_game()
        self.cover = None
        if not offered:
            self._deal()

    def retry(self) -> None:
        if self.cover is Cover.OFFER or not self.sitting.dealt:
            self.need_table()
        self.sitting.game.retry()
        self._take_round()
        self.notes.append(Note("The same deal again."))

    def switch(self, **changes: bool) -> None:
        self.settings = replace(self.settings, **changes)  # type: ignore[arg-type]
        for name, on in changes.items():
            self.notes.append(Note(f"{name.title()}: {'on' if on else 'off'}."))

    def _deal(self) -> None:
        sentences = self.sitting.deal()
        self._take_round()
        dealt = f"Round {self.sitting.game.round_number} is dealt."
        self.notes.append(Note(" ".join([dealt, *sentences])))

    def _take_round(self) -> None:
        # Imported here, because the coach is not needed for the first frame.
        from nerts_cli.ui.game.playing import Playing

        sitting = self.sitting
        self.playing = Playing(sitting.game.round, self.settings, sitting.live, self.on_screen)
        self.cover, self.retell = None, True
