"""What puzzles, drills and lessons all do with a typed line."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

from nerts_cli.notation.commands import Malformed, Refused, Request, Verb, parse_line
from nerts_cli.notation.words import did_you_mean, quote
from nerts_cli.ui.activity import Activity
from nerts_cli.ui.frame import Frame, Note
from nerts_cli.ui.page import Grid, Page

Words = dict[str, Callable[[], None]]
Keys = tuple[tuple[str, str], ...]

MOVE_KEYS = (("n w 1-4", "to foundation"), ("n2 31", "to pile"))
_MOVES = (
    ("n  w  3", "the Nerts card, waste card or pile 3's top to a foundation"),
    ("n2  w4", "the Nerts card to pile 2; the waste card to pile 4"),
    ("31", "pile 3, or the part of it that fits, onto pile 1"),
    ("7h  7h2", "a card by name, to a foundation or to pile 2"),
)


class Practice(Activity):
    """A subclass writes `shown`, and whichever of the methods after it apply. Any may refuse."""

    about = ""  # the first paragraph of the help
    commands: Keys = ()  # what the help lists after the moves

    def __init__(self, on_screen: bool) -> None:
        self.on_screen = on_screen
        self.notes: list[Note] = []  # in answer to the last line
        self.retell = True
        self.helping = False

    def shown(self) -> Frame:
        """Its notes are those that stand until the stage changes, such as the question."""
        raise NotImplementedError

    def words(self) -> Words:
        """Commands of its own. The empty word is Enter."""
        return {}

    def instead_of_moves(self) -> str:
        """What to type while no move is asked for, so that a typo is not told how to move."""
        return ""

    def play(self, requests: list[Request]) -> None:
        raise NotImplementedError

    def hint(self) -> None:
        raise Refused("There is no hint now.")

    def undo(self) -> None:
        raise Refused("There is no move to take back.")

    def pause(self) -> None:
        self.notes.append(Note("No clock is running: take your time."))

    def farewell(self) -> Page | None:
        """What stays in the terminal afterwards."""
        return None

    def frame(self) -> Frame:
        if self.helping:
            rows = (*_MOVES, *self.commands, ("look  quit", "show the whole table again; leave"))
            keys = (("Enter", "go back"),) if self.on_screen else ()
            return Frame(
                "help", Page("What to type", (self.about, Grid(rows))), (), keys, retell=True
            )
        shown = replace(self.shown(), retell=self.retell)
        if self.on_screen or isinstance(shown.body, Page):
            return replace(shown, notes=(*shown.notes, *self.notes))
        # Line by line, what stands is said once, and so are the keys.
        keys_note = Note(
            ", ".join(f"{key}: {does}" if does else key for key, does in shown.keys) + "."
        )
        return replace(shown, notes=tuple(self.notes), alerts=(*shown.notes, keys_note))

    def submit(self, line: str) -> bool:
        word = "".join(line.lower().split())
        was_helping, self.helping, self.retell, self.notes = self.helping, False, False, []
        if was_helping and self.on_screen and not word:
            return True
        try:
            if action := self.words().get(word):
                action()
            else:
                self._obey(line)
        except Refused as refusal:
            self.notes.append(Note(str(refusal), "warning"))
            return False
        return True

    def _obey(self, line: str) -> None:
        try:
            commands = parse_line(line)
        except Malformed as error:
            guess = did_you_mean(line, [word for word in self.words() if len(word) > 2])
            if guess and len(line.strip()) > 2 and "Did you mean" not in str(error):
                raise Malformed(f"{quote(line)} is not a command.{guess}") from None
            if instead := self.instead_of_moves():
                raise Malformed(f"{quote(line)} is not a command here. {instead}") from None
            raise
        for kind, group in groupby(commands, key=type):
            if kind is Request:
                self.play([each for each in group if isinstance(each, Request)])
            else:
                for verb in group:
                    self._do(verb)

    def _do(self, verb: object) -> None:
        if verb is Verb.QUIT:
            self.done = True
        elif verb is Verb.HELP:
            self.helping = True
        elif verb is Verb.LOOK:
            self.retell = True
        elif verb is Verb.UNDO:
            self.undo()
        elif verb is Verb.PAUSE:
            self.pause()
        else:
            self.hint()
