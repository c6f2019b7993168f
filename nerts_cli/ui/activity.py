"""The base class of all activities, and the `Context` that each is given."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import Enum
from functools import partial
from itertools import groupby
from random import Random
from typing import TypeAlias, TypeVar

from nerts_cli.engine.moves import TURN
from nerts_cli.engine.rules import STANDARD, Rules
from nerts_cli.engine.view import View
from nerts_cli.notation.commands import Malformed, Misspelt, Refused, Request, Verb, parse_line
from nerts_cli.notation.commands.vocabulary import Key, enter_key, move_help, verb_help
from nerts_cli.notation.words import plain, quote
from nerts_cli.store.database import Store
from nerts_cli.store.settings import Settings
from nerts_cli.ui.frame import Frame, Grid, Note, Page
from nerts_cli.ui.scene import Scene
from nerts_cli.ui.words import table
from nerts_cli.ui.words.moves import preview

Verbs: TypeAlias = dict[Verb, Callable[[], None]]
Progress: TypeAlias = Callable[[str, int, int], None]  # its name, how much is done, and its size
Jobs: TypeAlias = deque[Iterator[None]]  # background work, each pausing every few milliseconds
A = TypeVar("A", bound="Activity")

_PARTS = {
    Verb.LOOK_FOUNDATIONS: table.foundations,
    Verb.LOOK_RIVALS: table.rivals,
    Verb.LOOK_PILES: table.piles,
}


@dataclass(frozen=True)
class Context:
    """What an activity is given of the world outside: the store, settings, date and luck."""

    store: Store
    settings: Settings
    on_screen: bool  # otherwise line by line
    now: Callable[[], datetime] = lambda: datetime.now().astimezone()
    random: Random = field(default_factory=Random)
    progress: Progress = lambda name, done, total: None  # of long work before the first frame


class Activity:
    """One thing that a person does, such as a game or a puzzle: it takes lines and gives frames.

    The `Stack` and its driver call the first group of methods. A subclass writes those of the
    second group that apply, and calls the third.

    A subclass with several states has an enum of them, and changes `state` only through `go`.
    """

    state: Enum
    about = ""  # the first paragraph of its help
    actions: tuple[Verb, ...] = ()  # the moves without a card that it takes
    meanings: Mapping[Verb, str] = {}  # for its help, where the usual one would mislead
    keys: Mapping[str, str] = {}  # such as `left`: on the screen, each submits its line
    rules: Rules = STANDARD
    quick = False  # a move is two keys, with no Enter
    draws_typing = False  # its frame changes with `typing`
    has_parts = True  # its table has parts that `look` can say
    takes_clicks = False  # whatever the setting says
    is_shared = False  # with other people, so that it goes on whatever this player does

    def __init__(self, context: Context) -> None:
        self.context, self.store, self.on_screen = context, context.store, context.on_screen
        self.done = False  # set it, and whatever opened this one takes over
        self.left = False  # it is done because the player typed quit
        self.helping = False  # the help lies over whatever the state shows
        self.typing = ""  # not yet submitted; a line may change it, and the keyboard follows
        self.notes: list[Note] = []
        self.rings = False  # the driver sounds the bell, and clears this
        self.drops_typing = False  # the keyboard empties its line, and clears this
        self.child: Activity | None = None  # it lies over this one until it is done
        self.now_ms: int | None = None
        self.shown_ms: int | None = None  # when the screen last gave way to another
        self.only_looked = False  # the last line asked for a part of the table, and for no more
        # Set by a driver that can redraw unasked. Any thread may call it, and a `tick` follows.
        self.wake: Callable[[], None] = lambda: None
        self._retell = True
        self._then: Callable[[], None] = lambda: None

    # For the stack and its driver.

    def frame(self) -> Frame:
        shown = self._help() if self.helping else self.shown()
        return replace(shown, notes=(*self.notes, *shown.notes), retell=self._retell)

    def submit(self, line: str) -> bool:
        """Carries out a line up to its first refusal. Returns whether all of it was accepted."""
        self.forget_answer()
        try:
            self._carry_out(line)
        except Refused as refusal:
            self.say(str(refusal), "warning")
            return False
        finally:
            self.changed()
        return True

    def forget_answer(self) -> None:
        """Clears the answer to the last line, so that it is not shown again."""
        self.notes, self._retell, self.only_looked = [], False, False

    def follow_typing(self, typed: str) -> None:
        """Notes the text that has been typed so far, and not yet submitted."""
        self.typing = typed

    def turn_away(self, why: str) -> None:
        """Shows why input was dropped before it became a line."""
        self.notes = [Note(why, "warning")]

    def preview(self, typed: str) -> str:
        """What Enter would do, to show beside the text so far. It changes nothing."""
        view = None if self.helping else self.view()
        return preview(typed, view) if view else ""

    def tick(self, now_ms: int) -> None:
        """Lets time pass. `now_ms` starts anywhere, and never goes back."""
        elapsed_ms, self.now_ms = 0 if self.now_ms is None else now_ms - self.now_ms, now_ms
        if self.wake_ms() is not None:
            self.run_clock(elapsed_ms)

    @property
    def thinking(self) -> bool:
        return bool(self.jobs())

    def think(self) -> bool:
        """Does a slice of background work, if there is any, and says whether that finished it."""
        jobs = self.jobs()
        if not jobs or next(jobs[0], True) is None:
            return False
        jobs.popleft()
        self.changed()
        return True

    def close_child(self) -> None:
        """Closes the activity that lies over this one, and shows this one again."""
        assert self.child
        child, self.child = self.child, None
        child.close()
        self.notes, self.now_ms = [], child.now_ms
        self.appear(retell=True)
        self._then()

    # For subclasses. Whatever is typed may raise `Refused`.

    def shown(self) -> Frame:
        """The frame for the present state, without the help or the answer to the last line."""
        raise NotImplementedError

    def verbs(self) -> Verbs:
        """What each of its own commands does."""
        return {}

    def play(self, requests: list[Request]) -> None:
        """Makes a chain of typed moves."""
        raise Refused(self.wanted())

    def enter(self) -> None:
        """Answers an empty line, which by default turns the stock."""
        self.play([Request(TURN)])

    def handle_line(self, line: str) -> bool:
        """Gets the first look at a line, for names and the like. Returns whether it took it."""
        return False

    def handle_word(self, word: str) -> bool:
        """Gets the next look, for a word on show, such as a lesson. Returns whether it took it."""
        return False

    def wanted(self) -> str:
        """A sentence on what to type now, where that is no move. It follows any refusal."""
        return ""

    def view(self) -> View | None:
        """The table on which a move would now be made."""
        return None

    def shortcut(self, typed: str) -> tuple[str | None, str] | None:
        """For a key that acts without Enter: the line to submit, and the typing that stays."""
        return ("?", typed[:-1]) if typed.endswith("?") else None

    @property
    def enter_is_costly(self) -> bool:
        """Whether a stray Enter would give an answer, or pass over something to be read."""
        return False

    def wake_ms(self) -> int | None:
        """While a clock runs, how long after the last `tick` the next is needed."""
        return None

    def run_clock(self, elapsed_ms: int) -> None:
        """Lets time pass for the activity. It is called only while `wake_ms` is not None."""

    def listen(self) -> None:
        """Takes in news from the network. The bottom activity is asked at every tick."""

    def suspend(self) -> None:
        """Called when the player cannot see the screen: it is too small, or Ctrl-Z was typed."""

    def jobs(self) -> Jobs:
        """The background work to get on with now. `think` removes what is finished."""
        return deque()

    def changed(self) -> None:
        """Called after each line and each finished job, and so before they are shown."""

    def help_lines(self) -> tuple[Key, ...]:
        """The lines of the help that come before the list of commands."""
        return move_help(self.rules, self.quick)

    def close(self) -> None:
        """Called when the activity is done, or the driver has stopped for any reason."""

    def farewell(self) -> Page | None:
        """The page that stays in the terminal after the program ends."""
        return None

    # For subclasses to call.

    def open(self, child: A, then: Callable[[A], None] = lambda child: None) -> None:
        """Lays `child` over this activity. `then` is given it once it is closed.

        If the whole program is ending, this activity is `done` by then.
        """
        self.child, self._then = child, partial(then, child)
        child.now_ms = self.now_ms
        child.appear(retell=True)

    def go(self, state: Enum, retell: bool = False) -> None:
        """Changes the state, and so the screen."""
        self.state = state
        self.appear(retell)

    def appear(self, retell: bool = False) -> None:
        """Notes that the screen has changed. With `retell`, line mode reads out all of it."""
        self.shown_ms = self.now_ms
        self._retell |= retell

    def say(self, text: str, tone: str = "plain", lead: str = "") -> None:
        self.notes.append(Note(text, tone, lead))

    def look(self) -> None:
        self._retell = True

    def help(self) -> None:
        self.helping = self._retell = True

    def quit(self) -> None:
        self.done = True

    def leave(self) -> None:
        self.left = True
        self.quit()

    def _all_verbs(self) -> Verbs:
        parts: Verbs = {verb: partial(self._look_at, part) for verb, part in _PARTS.items()}
        always = {Verb.LOOK: self.look, Verb.HELP: self.help, Verb.QUIT: self.leave}
        return (parts if self.has_parts else {}) | always | self.verbs()

    def _look_at(self, part: Callable[[Scene, bool], list[str]]) -> None:
        scene = self.shown().body
        if not isinstance(scene, Scene) or scene.banner:
            raise Refused(f"No cards are on show. {self.wanted()}".strip())
        sentences = part(scene, self.on_screen) or ["You have no rivals here."]
        self.notes += map(Note, [" ".join(sentences)] if self.on_screen else sentences)

    def _carry_out(self, line: str) -> None:
        word = "".join(plain(line).lower().split())
        covered, self.helping = self.helping and self.on_screen, False
        if not word:
            return self.appear() if covered else self.enter()
        if self.handle_line(line) or (not covered and self.handle_word(word)):
            return None
        try:
            commands = parse_line(line, self._all_verbs())
        except Malformed as error:
            self.helping = covered
            if self.wanted() and not isinstance(error, Misspelt):
                raise Malformed(f"{quote(line)} is not a command here. {self.wanted()}") from None
            raise
        if covered and isinstance(commands[0], Request):
            self.helping = True
            raise Refused("Press Enter to go back to the table first.")
        self.only_looked = all(command in _PARTS for command in commands)
        for _, group in groupby(commands, key=type):
            chain = list(group)
            if self.done or self.child:
                break
            if requests := [each for each in chain if isinstance(each, Request)]:
                self.play(requests)
            for verb in chain:
                if isinstance(verb, Verb) and not (self.done or self.child):
                    self._do(verb)
        return None

    def _do(self, verb: Verb) -> None:
        verbs = self._all_verbs()
        if action := verbs.get(verb) or (verb is Verb.WHY and verbs.get(Verb.HINT)):
            return action()
        if verb is Verb.PAUSE:
            return self.say("No clock is running: take your time.")
        raise Refused(f"There is no {'undo' if verb is Verb.UNDO else 'hint'} here.")

    def _help(self) -> Frame:
        verbs = verb_help(
            [*self.actions, *self._all_verbs()], self.meanings, self.rules, self.quick
        )
        grid = Grid((*self.help_lines(), *verbs))
        keys = (enter_key("go back"),) if self.on_screen else ()
        return Frame(
            Page("What to type", (self.about, grid) if self.about else (grid,)),
            ("help",),
            keys=keys,
        )
