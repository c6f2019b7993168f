"""A sitting of `nerts play`, as a driver sees it: lines and time go in, and frames come out."""

from dataclasses import replace

from nerts_cli.notation.commands import Refused
from nerts_cli.store.games import has_played
from nerts_cli.ui.activity import Activity
from nerts_cli.ui.frame import Frame, Note
from nerts_cli.ui.game import frames
from nerts_cli.ui.game.lines import obey
from nerts_cli.ui.game.moves import preview
from nerts_cli.ui.game.quick import quick_line
from nerts_cli.ui.game.sheet import Remarks, Reviewer
from nerts_cli.ui.game.sitting import Sitting
from nerts_cli.ui.game.stage import Cover, Stage

# A running clock ticks every second, so a longer silence means that the process was frozen.
_FROZEN_MS = 5000
# Enter also turns the stock: one meant for that must not dismiss what has only just appeared.
_SURPRISE_MS = 700


class GameActivity(Activity):
    def __init__(self, sitting: Sitting, on_screen: bool, reviewer: Reviewer | None = None) -> None:
        """`reviewer` adds a few lines to each score sheet, once it has worked them out."""
        self.sitting = sitting
        self.warnings: list[Note] = []
        self._newcomer = not has_played(sitting.store)
        self._stage = Stage(sitting, on_screen)
        self._remarks = Remarks(reviewer)
        self._now_ms: int | None = None
        self._deaf_until_ms = 0
        self._settle()

    def frame(self) -> Frame:
        sitting, stage, quick = self.sitting, self._stage, self._stage.settings.quick
        if stage.cover is Cover.HELP:
            shown = frames.help_frame(sitting.game.record.rules, quick, stage.on_screen)
        elif stage.cover is Cover.OFFER:
            shown = frames.offer_frame(sitting.game)
        elif not sitting.dealt:
            shown = frames.welcome_frame(sitting, quick, self._newcomer)
        elif not stage.in_round:
            shown = frames.sheet_frame(sitting.game, self._remarks.lines, stage.on_screen)
        else:
            paused = stage.cover is Cover.PAUSE
            shown = frames.table_frame(sitting, stage.playing, stage.settings, paused)
        # A hint stays on a screen, but is not said again after every line.
        advice = shown.notes if stage.on_screen or stage.advising else ()
        return replace(shown, notes=(*stage.notes, *advice, *self.warnings), retell=stage.retell)

    def submit(self, line: str) -> bool:
        if not line.strip() and (self._now_ms or 0) < self._deaf_until_ms:
            return False
        stage = self._stage
        stage.notes, self.warnings = [], []
        stage.retell = stage.advising = False
        if not stage.on_screen:
            stage.cover = None
        try:
            return obey(stage, line)
        except Refused as refusal:
            stage.notes.append(Note(str(refusal), "warning"))
            return False
        finally:
            self.done |= stage.quitting
            self._settle()

    def preview(self, typed: str) -> str:
        stage = self._stage
        if not stage.in_round or stage.cover:
            return ""
        return preview(typed, stage.playing.round.view())

    def shortcut(self, typed: str) -> tuple[str, str] | None:
        stage = self._stage
        if stage.settings.quick and stage.racing:
            if line := quick_line(typed, stage.playing.round.view()):
                return line, ""
        elif stage.settings.quick and (typed == " " or (stage.in_round and typed in ("p", "u"))):
            return typed.strip(), ""
        return super().shortcut(typed)

    def tick(self, now_ms: int) -> None:
        stage = self._stage
        elapsed_ms = 0 if self._now_ms is None else now_ms - self._now_ms
        self._now_ms = now_ms
        if elapsed_ms > _FROZEN_MS:
            self.suspend()
        if not stage.clock_runs:
            return
        stage.notes = [*stage.notes, *stage.playing.run_clock(elapsed_ms)][-2:]
        if not stage.in_round:
            stage.notes = []
            self._surprise()
        self._settle()

    def wake_ms(self) -> int | None:
        return self._stage.playing.wake_ms() if self._stage.clock_runs else None

    @property
    def thinking(self) -> bool:
        if self._stage.in_round:
            return not self._stage.cover and self._stage.playing.coach.thinking
        return self._remarks.thinking

    def think(self) -> bool:
        if not self._stage.in_round:
            return self._remarks.think()
        coach = self._stage.playing.coach
        if not coach.think():
            return False
        if coach.mistake:
            self._surprise()
        self._settle()
        return True

    def suspend(self) -> None:
        if self._stage.clock_runs:
            self._stage.cover, self._stage.notes = Cover.PAUSE, []

    def close(self) -> None:
        self.sitting.close()

    def _surprise(self) -> None:
        if self._now_ms is not None and self.sitting.live:
            self._deaf_until_ms = self._now_ms + _SURPRISE_MS

    def _settle(self) -> None:
        """After every change, and so before it is shown."""
        self.warnings += [Note(warning, "warning") for warning in self.sitting.save()]
        ended = self.sitting.dealt and not self._stage.in_round
        self._remarks.follow(self.sitting.game.round.record if ended else None)
