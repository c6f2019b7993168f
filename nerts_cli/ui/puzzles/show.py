"""`nerts puzzle show`: one puzzle, by its id."""

from nerts_cli.training.puzzles import Puzzle, coming, daily, shipped
from nerts_cli.ui.frame import Frame, Note
from nerts_cli.ui.page import Page
from nerts_cli.ui.puzzles.desk import Desk
from nerts_cli.ui.puzzles.series import Series

_SPOILER = "This is one of the daily puzzles still to come."


class Show(Series):
    def __init__(self, desk: Desk, name: str, can_ask: bool) -> None:
        """A person is asked before a coming daily is shown. A script is only told."""
        puzzle, today = shipped().find(name), desk.now().date()
        super().__init__(desk, "show", [puzzle])
        spoils = puzzle.id in coming(today) and puzzle.id not in daily(today)
        self._asking = spoils and can_ask
        if spoils and not can_ask:
            self.notes.append(Note(_SPOILER))

    def title(self, puzzle: Puzzle) -> str:
        return f"{puzzle.kind}, rated {puzzle.rating}"

    def onward(self, puzzle: Puzzle) -> str:
        return "leave"

    def frame(self) -> Frame:
        if not self._asking:
            return super().frame()
        page = Page(_SPOILER, ("Seeing it now would spoil that day. Show it anyway?",))
        return Frame(self.solving.puzzle.id, page, keys=(("y", "show it"), ("Enter", "leave it")))

    def submit(self, line: str) -> bool:
        if not self._asking:
            return super().submit(line)
        self._asking = self.done = line.strip().lower() not in ("y", "yes")
        return True

    def preview(self, typed: str) -> str:
        return "" if self._asking else super().preview(typed)
