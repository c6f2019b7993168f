"""A sitting of `nerts play`: what each line does, from the welcome to the last score sheet."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import groupby
from typing import TYPE_CHECKING

from nerts_cli.engine.moves import TURN
from nerts_cli.notation.commands import Command, Malformed, Refused, Request, Verb, parse_line
from nerts_cli.notation.words import did_you_mean, quote
from nerts_cli.store.games import has_played
from nerts_cli.ui.activity import Activity
from nerts_cli.ui.frame import Frame, Note
from nerts_cli.ui.game import frames
from nerts_cli.ui.game.moves import preview
from nerts_cli.ui.game.quick import quick_line
from nerts_cli.ui.game.sheet import Reviewer
from nerts_cli.ui.game.sitting import Sitting

if TYPE_CHECKING:
    from nerts_cli.ui.game.playing import Playing

# A running clock ticks every second, so a longer silence means that the process was frozen.
_FROZEN_MS = 5000
# Enter also turns the stock: one meant for that must not dismiss what has only just appeared.
_SURPRISE_MS = 700


class Cover(Enum):
    """What lies over the table. On a screen it stays, with the clock stopped, until Enter."""

    OFFER = auto()
    PAUSE = auto()
    HELP = auto()


class GameActivity(Activity):
    _playing: "Playing"  # once there is a round

    def __init__(self, sitting: Sitting, on_screen: bool, reviewer: Reviewer | None = None) -> None:
        """`reviewer` adds a few lines to each score sheet, once it has worked them out."""
        self.sitting = sitting
        self._on_screen, self._reviewer = on_screen, reviewer
        self._settings = sitting.setup.settings
        self._quick = on_screen and self._settings.quick
        self._newcomer = not has_played(sitting.store)
        self._cover: Cover | None = None
        self._notes: list[Note] = []
        self.warnings: list[Note] = []
        self._retell = self._advising = False
        self._now_ms: int | None = None
        self._deaf_until_ms = 0
        self._reviewing: Generator[None, None, Sequence[str]] | None = None
        self._review: Sequence[str] | None = None
        if sitting.resumed:
            self._take_round()
            if on_screen:
                self._cover = Cover.PAUSE if sitting.setup.resume else Cover.OFFER
        elif not on_screen or sitting.setup.assisted:
            self._deal()
            self._cover = Cover.PAUSE if sitting.live else None
        self._settle()

    def frame(self) -> Frame:
        sitting, rules = self.sitting, self.sitting.game.record.rules
        if self._cover is Cover.HELP:
            shown = frames.help_frame(rules, self._quick, self._on_screen)
        elif self._cover is Cover.OFFER:
            shown = frames.offer_frame(sitting.game)
        elif not sitting.dealt:
            shown = frames.welcome_frame(sitting, self._quick, self._newcomer)
        elif not self._in_round:
            shown = frames.sheet_frame(sitting.game, self._review or (), self._on_screen)
        else:
            paused = self._cover is Cover.PAUSE
            settings = replace(self._settings, quick=self._quick)
            shown = frames.table_frame(sitting, self._playing, settings, paused)
        # A hint stays on a screen, but is not said again after every line.
        advice = shown.notes if self._on_screen or self._advising else ()
        notes = (*self._notes, *advice, *self.warnings)
        return replace(shown, notes=notes, retell=self._retell)

    def submit(self, line: str) -> bool:
        if not line.strip() and (self._now_ms or 0) < self._deaf_until_ms:
            return False
        self._notes, self.warnings = [], []
        self._retell = self._advising = False
        if not self._on_screen:
            self._cover = None
        try:
            return self._obey(line)
        except Refused as refusal:
            self._notes.append(Note(str(refusal), "warning"))
            return False
        finally:
            self._settle()

    def preview(self, typed: str) -> str:
        if not self._in_round or self._cover:
            return ""
        return preview(typed, self._playing.round.view())

    def shortcut(self, typed: str) -> tuple[str, str] | None:
        if self._quick and typed == " " and not self._racing:
            return "", ""
        if self._quick and self._racing:
            line = quick_line(typed, self._playing.round.view())
            return (line, "") if line else super().shortcut(typed)
        if self._quick and self._in_round and typed in ("p", "u"):
            return typed, ""
        return super().shortcut(typed)

    def tick(self, now_ms: int) -> None:
        elapsed_ms = 0 if self._now_ms is None else now_ms - self._now_ms
        self._now_ms = now_ms
        if not self._clock_runs:
            return None
        if elapsed_ms > _FROZEN_MS:
            return self.suspend()
        self._notes = [*self._notes, *self._playing.run_clock(elapsed_ms)][-2:]
        if not self._in_round:
            self._notes = []
            self._surprise()
        return self._settle()

    def wake_ms(self) -> int | None:
        return self._playing.wake_ms() if self._clock_runs else None

    @property
    def thinking(self) -> bool:
        if self._in_round:
            return not self._cover and self._playing.coach.thinking
        return self._reviewing is not None

    def think(self) -> bool:
        if self._reviewing:
            try:
                next(self._reviewing)
            except StopIteration as finished:
                self._reviewing, self._review = None, finished.value
            return self._reviewing is None
        if not self._playing.coach.think():
            return False
        if self._playing.coach.mistake:
            self._surprise()
        self._settle()
        return True

    def suspend(self) -> None:
        if self._clock_runs:
            self._cover, self._notes = Cover.PAUSE, []

    def close(self) -> None:
        self.sitting.close()

    @property
    def _in_round(self) -> bool:
        return self.sitting.dealt and not self.sitting.game.round.over

    @property
    def _racing(self) -> bool:
        return self._in_round and not self._cover and not self._playing.coach.mistake

    @property
    def _clock_runs(self) -> bool:
        return self._racing and self.sitting.live and not self._playing.coach.stops_clock

    def _obey(self, line: str) -> bool:
        words: dict[str, Callable[[], None]] = {
            "next": self._next,
            "new": self._new,
            "resume": self._uncover,
            "retry": self._retry,
            "marks": lambda: self._switch(marks=not self._settings.marks),
            "fold": lambda: self._switch(fold=not self._settings.fold),
        }
        word = "".join(line.lower().split())
        if self._cover is Cover.OFFER:
            word = {"y": "resume", "yes": "resume", "n": "new", "no": "new"}.get(word, word)
        if word in words:
            words[word]()
            return True
        try:
            commands = parse_line(line)
        except Malformed as error:
            guess = did_you_mean(word, words) if 2 < len(word) < 8 else ""
            if guess and "Did you mean" not in str(error):
                raise Malformed(f"{quote(line)} is not a command.{guess}") from None
            raise
        if commands == [Request(TURN)] and self._go_on(bare=not word):
            return True
        return all(self._carry_out(list(group)) for _, group in groupby(commands, key=type))

    def _go_on(self, bare: bool) -> bool:
        """What Enter does where it does not turn the stock. Says whether this was such a place."""
        if self._cover:
            self._uncover()
        elif not self._in_round:
            self._next()
        elif self._on_screen and bare and self._playing.coach.awaits_enter:
            self._playing.coach.play_on()
        else:
            return False
        return True

    def _carry_out(self, commands: list[Command]) -> bool:
        """A chain of moves, or a row of verbs."""
        if requests := [command for command in commands if isinstance(command, Request)]:
            self._need_table()
            events = len(self._playing.round.record.events)
            accepted, notes = self._playing.play(requests)
            self._advising = len(self._playing.round.record.events) > events
            self._notes += notes
            return accepted
        for verb in commands:
            if verb is Verb.QUIT:
                self.done = True
            elif verb is Verb.HELP and self._cover is not Cover.OFFER:
                self._cover, self._retell = Cover.HELP, True
            elif verb is Verb.LOOK:
                self._retell = True
            elif verb is Verb.UNDO:
                self._undo()
            elif verb is Verb.PAUSE:
                self._pause()
            else:
                self._need_table()
                self._playing.coach.ask(why=verb is Verb.WHY)
                self._advising = True
        return True

    def _need_table(self) -> None:
        if self._cover is Cover.OFFER:
            raise Refused("Press Enter to resume that game, or type new.")
        if self._cover:
            raise Refused("Press Enter to go back to the table first.")
        if not self.sitting.dealt:
            raise Refused("Press Enter to deal first.")
        if self.sitting.game.over:
            raise Refused("The game is over. Type new for another, retry or quit.")
        if not self._in_round:
            raise Refused("The round is over. Press Enter for the next, or type retry.")

    def _uncover(self) -> None:
        self._cover = Cover.PAUSE if self._cover is Cover.OFFER and self._in_round else None

    def _pause(self) -> None:
        if self._cover is Cover.PAUSE:
            return self._uncover()
        self._need_table()
        if self._on_screen:
            self._cover = Cover.PAUSE
        else:
            self._notes.append(Note("The clock moves only when you act."))
        return None

    def _undo(self) -> None:
        if self._cover or not self.sitting.dealt:
            self._need_table()
        if not self._playing.undo():
            raise Refused("You have no move to take back in this round.")
        self._reviewing = self._review = None
        self._notes.append(Note("Taken back: the whole table is as it was before that move."))

    def _next(self) -> None:
        if self._in_round:
            raise Refused("This round is not over yet.")
        if not self.sitting.game.over:
            self._deal()
        elif self._on_screen:
            self._new()
        else:
            self._need_table()

    def _new(self) -> None:
        offered = self._cover is Cover.OFFER
        if self.sitting.dealt and not offered and not self.sitting.game.over:
            raise Refused("This game is not over yet. To leave it, type quit.")
        if self.sitting.dealt:
            self.sitting.new_game()
        self._cover = self._reviewing = None
        if not offered:
            self._deal()

    def _retry(self) -> None:
        if self._cover is Cover.OFFER or not self.sitting.dealt:
            self._need_table()
        self.sitting.game.retry()
        self._take_round()
        self._notes.append(Note("The same deal again."))

    def _deal(self) -> None:
        sentences = self.sitting.deal()
        self._take_round()
        self._notes.append(
            Note(" ".join([f"Round {self.sitting.game.round_number} is dealt.", *sentences]))
        )

    def _take_round(self) -> None:
        # Imported here, because the coach is not needed for the first frame.
        from nerts_cli.ui.game.playing import Playing

        sitting = self.sitting
        self._playing = Playing(sitting.game.round, self._settings, sitting.live, self._on_screen)
        self._cover = self._reviewing = self._review = None
        self._retell = True

    def _switch(self, **changes: bool) -> None:
        self._settings = replace(self._settings, **changes)  # type: ignore[arg-type]
        for name, on in changes.items():
            self._notes.append(Note(f"{name.title()}: {'on' if on else 'off'}."))

    def _surprise(self) -> None:
        if self._now_ms is not None and self.sitting.live:
            self._deaf_until_ms = self._now_ms + _SURPRISE_MS

    def _settle(self) -> None:
        """After every change, and so before it is shown."""
        self.warnings += [Note(warning, "warning") for warning in self.sitting.save()]
        ended = self.sitting.dealt and not self._in_round
        if ended and self._reviewer and self._review is None and not self._reviewing:
            self._reviewing = self._reviewer(self.sitting.game.round.record)
