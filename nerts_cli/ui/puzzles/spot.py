"""`nerts puzzle spot`: name the play in a fresh position, as fast as you can."""

from nerts_cli.engine.moves import TURN, WAIT, Move
from nerts_cli.notation.commands import (
    Illegal,
    Refused,
    Request,
    describe_move,
    format_move,
    resolve,
)
from nerts_cli.store.progress import save_reaction, spot_times
from nerts_cli.training.spot import Reaction, Times, fresh_spot, next_pattern, times_of
from nerts_cli.ui.board import Scene
from nerts_cli.ui.frame import Frame, Note
from nerts_cli.ui.page import Grid, Page
from nerts_cli.ui.puzzles.desk import Desk
from nerts_cli.ui.puzzles.practice import MOVE_KEYS, Words
from nerts_cli.ui.puzzles.timed import PAUSED, Timed

POSITIONS = 20
_ANSWERS = (
    ("n  n2", "a Nerts play: the Nerts card has a place"),
    ("31", "a merge: a whole work pile fits on another"),
    ("w  3", "a foundation card: the waste card or a pile's top can score"),
    ("Enter", "none of these, so you would turn the stock"),
)
_QUESTION = Note("A Nerts play, a merge, a foundation card, or none?", "strong", "Your play:")


class Spotting(Timed):
    about = f"You get {POSITIONS} positions from fresh rounds. In each, type the play that you see."
    commands = (("Enter  none", "there is no play"), ("p", "pause; you then get a new position"))

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.reactions: list[Reaction] = []
        self._before = spot_times(desk.store)
        self._begun = False
        self._correction: Note | None = None

    def shown(self) -> Frame:
        if not self._begun:
            page = Page("See it at a glance.", (self.about, Grid(_ANSWERS)))
            return Frame("spot", page, keys=(("Enter", "start"), ("quit", "")))
        number = len(self.reactions) + (self._correction is None)
        title = f"spot   {number} of {POSITIONS}"
        corner = f"{sum(each.right for each in self.reactions)} right"
        if self.running:
            keys = (*MOVE_KEYS, ("Enter", "no play"), ("p", "pause"), ("quit", ""))
            title += f"   {self.elapsed_ms // 1000} s"
            return Frame(title, Scene(self.spot.view, folded=True), (_QUESTION,), keys, corner)
        scene = Scene(self.spot.view, hinted=self.spot.answers, folded=True)
        notes = (self._correction or Note(PAUSED),)
        if not self._correction:
            scene = Scene(self.spot.view, folded=True, banner=PAUSED)
        return Frame(title, scene, notes, (("Enter", "go on"), ("quit", "")), corner)

    def words(self) -> Words:
        if self.running:
            return dict.fromkeys(("none", "no", "nothing"), lambda: self._answer(TURN))
        return {"": self._take_next}

    def play(self, requests: list[Request]) -> None:
        """Of a chain, the first move is the answer."""
        if not self.running:
            raise Refused("Press Enter for a position first.")
        try:
            move = resolve(requests[0], self.spot.view)
        except Illegal as error:  # or else trying every move would cost nothing
            return self._judge(False, str(error))
        return self._answer(move)

    def farewell(self) -> Page | None:
        if not self.reactions:
            return None
        right = sum(each.right for each in self.reactions)
        rows = tuple(
            (pattern.label, f"{t.right} of {t.tried}", _time(t), _time(self._before.get(pattern)))
            for pattern, t in times_of(self.reactions).items()
        )
        times = ("usual time" if right else "", "before" if self._before else "")
        blocks = (
            Grid(rows, ("pattern", "right", *times)),
            "The patterns that take you longest come up more often.",
        )
        return Page(f"You spotted {right} of {len(self.reactions)}.", blocks)

    def _answer(self, move: Move) -> None:
        if move in (TURN, WAIT):
            self._judge(not self.spot.answers, "")
        else:
            self._judge(move in self.spot.answers, "That is legal, but is none of the three.")

    def _judge(self, right: bool, fault: str) -> None:
        spot, self.running = self.spot, False
        self.reactions.append(Reaction(spot.pattern, self.elapsed_ms, right))
        save_reaction(self.desk.store, self.desk.now(), self.reactions[-1])
        if right:
            words = f"{spot.pattern.label}, in {self.elapsed_ms / 1000:.1f} s."
            self.notes.append(Note(words, "good", "Right:"))
            return self._take_next()
        view = spot.view
        plays = [f"{describe_move(m, view)}, typed {format_move(m, view.me)}" for m in spot.answers]
        answer = f"The play is {'; or '.join(plays)}." if plays else "There is no play."
        self._correction = Note(f"{fault} {answer}".strip(), "warning", "No.")
        return None

    def _take_next(self) -> None:
        if len(self.reactions) == POSITIONS:
            self.done = True
            return
        random = self.desk.random
        self.spot = fresh_spot(next_pattern(spot_times(self.desk.store), random), random)
        self._correction, self.elapsed_ms = None, 0
        self._begun = self.running = self.retell = True


def _time(times: Times | None) -> str:
    return f"{times.median_ms / 1000:.1f} s" if times and times.median_ms is not None else ""
