"""`nerts puzzle spot`: name the play in a fresh position, as fast as you can."""

from nerts_cli.app.activity import Context, Verbs
from nerts_cli.app.frame import Frame, Grid, Note, Page
from nerts_cli.app.puzzles.timed import PAUSED, State, Timed
from nerts_cli.app.scene import Scene
from nerts_cli.engine.moves import TURN, WAIT, Move
from nerts_cli.notation.commands import (
    Illegal,
    Refused,
    Request,
    describe_move,
    format_move,
    resolve,
)
from nerts_cli.notation.commands.vocabulary import Verb, enter_key, move_keys
from nerts_cli.store.progress import save_reaction, spot_times
from nerts_cli.training.spot import Reaction, Times, fresh_spot, next_pattern, times_of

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
    meanings = {Verb.PAUSE: "pause; you then get a new position"}  # noqa: RUF012

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.reactions: list[Reaction] = []
        self._before = spot_times(context.store)

    def shown(self) -> Frame:
        if self.state is State.WELCOME:
            page = Page("See it at a glance.", (self.about, Grid(_ANSWERS)))
            return Frame(page, ("spot",), keys=(enter_key("start"), Verb.QUIT.key()))
        view, number = self.spot.view, len(self.reactions) + (self.state is not State.VERDICT)
        title, corner = ("spot", f"{number} of {POSITIONS}"), f"{self._right} right"
        if self.running:
            ways = (
                *move_keys(view.rules),
                enter_key("no play"),
                Verb.PAUSE.key("pause"),
                Verb.QUIT.key(),
            )
            timed = (*title, f"{self.elapsed_ms // 1000} s")
            return Frame(Scene(view, folded=True), timed, corner, ways, (_QUESTION,))
        keys = (enter_key("go on"), Verb.QUIT.key())
        if self.state is State.PAUSED:
            return Frame(
                Scene(view, folded=True, banner=PAUSED), title, corner, keys, (Note(PAUSED),)
            )
        scene = Scene(view, hinted=self.spot.answers, folded=True)
        return Frame(scene, title, corner, keys, (self._correction,))

    def verbs(self) -> Verbs:
        return super().verbs() | {Verb.NONE: lambda: self.play([Request(TURN)])}

    def enter(self) -> None:
        (super().enter if self.running else self._take_next)()

    @property
    def enter_is_costly(self) -> bool:
        return self.state in (State.RUNNING, State.VERDICT)

    @property
    def _right(self) -> int:
        return sum(each.right for each in self.reactions)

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
        right = self._right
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
        spot = self.spot
        self.reactions.append(Reaction(spot.pattern, self.elapsed_ms, right))
        save_reaction(self.store, self.context.now(), self.reactions[-1])
        if right:
            words = f"{spot.pattern.label}, in {self.elapsed_ms / 1000:.1f} s."
            self.notes.append(Note(words, "good", "Right:"))
            return self._take_next()
        view = spot.view
        plays = [f"{describe_move(m, view)}, typed {format_move(m, view.me)}" for m in spot.answers]
        answer = f"The play is {'; or '.join(plays)}." if plays else "There is no play."
        self._correction = Note(f"{fault} {answer}".strip(), "warning", "No.")
        return self.go(State.VERDICT)

    def _take_next(self) -> None:
        if len(self.reactions) == POSITIONS:
            self.done = True
            return
        random = self.context.random
        self.spot = fresh_spot(next_pattern(spot_times(self.store), random), random)
        self.elapsed_ms = 0
        self.go(State.RUNNING, retell=True)


def _time(times: Times | None) -> str:
    return f"{times.median_ms / 1000:.1f} s" if times and times.median_ms is not None else ""
