"""`nerts learn`: plays the lessons in order, and keeps the player's place."""

from enum import Enum, auto
from functools import partial
from textwrap import wrap

from nerts_cli.engine.moves import TURN, moved_card
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import Refused, Request, describe_move, format_move
from nerts_cli.notation.commands.vocabulary import WAYS_OUT, Verb, enter_key, move_keys
from nerts_cli.store.progress import Bookmark, bookmarks, save_bookmark, save_day
from nerts_cli.training.lessons import CARD, LESSONS, ExerciseInPlay, Lesson, find_lesson
from nerts_cli.training.lessons.card import card_for
from nerts_cli.ui.activity import Activity, Context, Verbs
from nerts_cli.ui.frame import Frame, Grid, Note, Page
from nerts_cli.ui.scene import Scene
from nerts_cli.ui.words.moves import said

_STEP_WIDTH = 72


class LearnState(Enum):
    CONTENTS = auto()
    ASKING = auto()
    PRAISE = auto()
    GRADUATED = auto()


class LearnActivity(Activity):
    """The lessons on screen: the list of them, and then each exercise in turn."""

    state: LearnState
    attempt: ExerciseInPlay
    about = "Do what the words under the table ask. A wrong move is explained, and costs nothing."
    actions = (Verb.TURN, Verb.WAIT, Verb.CALL)
    meanings = {Verb.HINT: "a hint: the card, then the move"}  # noqa: RUF012

    def __init__(self, context: Context, name: str | None = None, alone: bool = False) -> None:
        """Opens the lesson `name`, or else the list. If `alone`, it ends with that lesson."""
        super().__init__(context)
        self._alone = alone
        self._marks = bookmarks(self.store)
        self._open(self._unfinished() or LESSONS[0] if name is None else find_lesson(name))
        if name is None:
            self.go(LearnState.CONTENTS)

    def shown(self) -> Frame:
        if self.state is LearnState.CONTENTS:
            start = enter_key("go on" if self._marks else "start")
            keys = (start, (f"1-{len(LESSONS)}", "pick a lesson"), Verb.QUIT.key())
            return Frame(self._contents(), ("learn",), keys=keys)
        lesson, attempt = self.lesson, self.attempt
        title = (f"lesson {LESSONS.index(lesson) + 1} of {len(LESSONS)}: {lesson.title}",)
        corner = f"step {self._number + 1} of {len(lesson.exercises)}"
        scene = Scene(attempt.view, hinted=tuple(attempt.right_moves[:1] if self._hints else ()))
        if self.state is LearnState.ASKING:
            ways = (enter_key("turn"), *move_keys(self.rules), Verb.HINT.key("hint"), *WAYS_OUT)
            return Frame(scene, title, corner, ways, (Note(attempt.exercise.ask),))
        praise = Note(attempt.exercise.praise, "good", "Yes.")
        onward = "next lesson" if self._at_end and not self._is_last else "go on"
        return Frame(scene, title, corner, (enter_key(onward), Verb.QUIT.key()), (praise,))

    def verbs(self) -> Verbs:
        return {
            Verb.HINT: self._hint,
            Verb.UNDO: self._undo,
            Verb.SKIP: self._go_on,
            Verb.LESSONS: partial(self.go, LearnState.CONTENTS, retell=True),
        }

    def enter(self) -> None:
        if self.state is LearnState.CONTENTS:
            self._open(self.lesson)
        else:
            (super().enter if self.state is LearnState.ASKING else self._go_on)()

    def handle_word(self, word: str) -> bool:
        named = (each for n, each in enumerate(LESSONS, 1) if word in (str(n), each.name))
        if lesson := next(named, None) if self.state is LearnState.CONTENTS else None:
            self._open(lesson)
        return lesson is not None

    def wanted(self) -> str:
        if self.state is LearnState.CONTENTS:
            return f"Press Enter, or type a number from 1 to {len(LESSONS)}."
        return "" if self.state is LearnState.ASKING else "That step is done. Press Enter to go on."

    def play(self, requests: list[Request]) -> None:
        self._need(LearnState.ASKING)
        for request in requests:
            before = self.attempt.view
            move = self.attempt.play(request)
            self._hints = 0
            if self.on_screen:  # there is room for the last move, and the praise replaces it
                self.notes = []
            if not (self.on_screen and self.attempt.complete):
                self.say(said(move, before, self.attempt.view), "muted")
            if self.attempt.complete:
                self._keep_place()
                return self.go(LearnState.PRAISE)
        return None

    def view(self) -> View | None:
        return self.attempt.view if self.state is LearnState.ASKING else None

    @property
    def enter_is_costly(self) -> bool:
        return self.state is LearnState.PRAISE

    @property
    def finished(self) -> bool:
        return self.state is LearnState.GRADUATED

    def farewell(self) -> Page | None:
        if self._alone:
            return None
        if self.finished:
            return _graduation(self.context.settings.rules)
        if unfinished := self._unfinished():
            return Page(f"`nerts learn` picks up at lesson {LESSONS.index(unfinished) + 1}.")
        return Page("You have played every lesson. `nerts play` deals a game.")

    @property
    def _at_end(self) -> bool:
        return self._number + 1 == len(self.lesson.exercises)

    @property
    def _is_last(self) -> bool:
        return self._alone or self.lesson is LESSONS[-1]

    def _unfinished(self) -> Lesson | None:
        """The first lesson with exercises left, starting from the one played last."""
        names = [lesson.name for lesson in LESSONS]
        last = next((names.index(name) for name in reversed(self._marks) if name in names), 0)
        for lesson in LESSONS[last:] + LESSONS[:last]:
            mark = self._marks.get(lesson.name, Bookmark())
            if mark.exercise or not mark.finished:
                return lesson
        return None

    def _contents(self) -> Page:
        done = [name for name, mark in self._marks.items() if mark.finished]
        rows = tuple(
            (str(n), each.title, "up next" if each is self.lesson else "done" * (each.name in done))
            for n, each in enumerate(LESSONS, 1)
        )
        about = (
            "You play each lesson on the game's own table. There is no clock, and no way to lose."
        )
        return Page("Learn Nerts in ten minutes.", (about, Grid(rows)))

    def _need(self, *states: LearnState) -> None:
        if self.state not in states:
            raise Refused(self.wanted())

    def _hint(self) -> None:
        self._need(LearnState.ASKING)
        self._hints += 1
        move, view = self.attempt.right_moves[0], self.attempt.view
        keys = "press Enter" if move == TURN else f"type {format_move(move, view.me)}"
        words = f"{describe_move(move, view)}: {keys}."
        if self._hints == 1 and moved_card(move):
            words = f"look at {show_card(moved_card(move))}. Ask again for the move."
        self.say(words, "coach", "Hint:")

    def _undo(self) -> None:
        if self.state is LearnState.CONTENTS or not self.attempt.moves:
            raise Refused("There is no move to take back.")
        self.attempt.undo()
        self._hints = 0
        self.say("Taken back.", "muted")
        self.go(LearnState.ASKING)

    def _open(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._set(self._marks.get(lesson.name, Bookmark()).exercise % len(lesson.exercises))

    def _set(self, number: int) -> None:
        self._number, self._hints = number, 0
        self.attempt = ExerciseInPlay(self.lesson.exercises[number])
        self.go(LearnState.ASKING, retell=True)

    def _keep_place(self) -> None:
        before = self._marks.pop(self.lesson.name, Bookmark())
        finished = self._at_end or before.finished
        mark = Bookmark(0 if self._at_end else self._number + 1, finished)
        self._marks[self.lesson.name] = mark
        save_bookmark(self.store, self.lesson.name, mark)
        # To play one lesson again is not to finish the lessons.
        is_last = self._at_end and (not before.finished or self.lesson is LESSONS[-1])
        if is_last and all(self._marks.get(each.name, Bookmark()).finished for each in LESSONS):
            save_day(self.store, self.context.now())

    def _go_on(self) -> None:
        self._need(LearnState.ASKING, LearnState.PRAISE)
        self._keep_place()
        if not self._at_end:
            self._set(self._number + 1)
        elif self._is_last:
            self.go(LearnState.GRADUATED)
            self.quit()
        else:
            self._open(LESSONS[LESSONS.index(self.lesson) + 1])


def card_page(rules: Rules) -> Page:
    """The strategy guide on one page, for `nerts learn card`."""
    card = card_for(rules)
    rows = tuple(
        ("" if row else str(number), line)
        for number, step in enumerate(card.steps, 1)
        for row, line in enumerate(wrap(step, _STEP_WIDTH))
    )
    steps = Grid(rows, sentences=tuple(f"{n}: {step}" for n, step in enumerate(card.steps, 1)))
    return Page(card.test, (card.lead, steps, card.end))


def _graduation(rules: Rules) -> Page:
    card = card_page(rules)
    onward = f"`nerts play` deals a game, and `nerts learn {CARD}` shows this again."
    return Page("You can play Nerts. These habits win it.", (card.heading, *card.blocks, onward))
