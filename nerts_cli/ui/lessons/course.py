"""Plays the lessons in order, and keeps the player's place."""

from functools import partial

from nerts_cli.engine.moves import TURN, moved_card
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import Refused, Request, describe_move, format_move
from nerts_cli.store.progress import Bookmark, bookmarks, save_bookmark
from nerts_cli.training.lessons import LESSONS, Lesson, Try, find_lesson
from nerts_cli.ui.board import Scene
from nerts_cli.ui.frame import Frame, Note
from nerts_cli.ui.game.moves import preview, said
from nerts_cli.ui.lessons.pages import contents, graduation
from nerts_cli.ui.page import Page
from nerts_cli.ui.puzzles.desk import Desk
from nerts_cli.ui.puzzles.practice import MOVE_KEYS, Practice, Words


class Course(Practice):
    attempt: Try
    about = "Do what the words under the table ask. A wrong move is explained, and costs nothing."
    commands = (
        ("Enter", "turn the stock"),
        ("nerts", "end the round, with no Nerts cards left"),
        ("?", "a hint: the card, then the move"),
        ("skip  lessons", "go on to the next step; list the lessons"),
    )

    def __init__(self, desk: Desk, name: str | None = None) -> None:
        super().__init__(desk.on_screen)
        self._store = desk.store
        self._marks = bookmarks(desk.store)
        self._graduated = False
        self._open(self._unfinished() or LESSONS[0] if name is None else find_lesson(name))
        self._listing = name is None

    def shown(self) -> Frame:
        if self._listing:
            start = ("Enter", "go on" if self._marks else "start")
            keys = (start, (f"1-{len(LESSONS)}", "pick a lesson"), ("quit", ""))
            finished = [name for name, mark in self._marks.items() if mark.finished]
            return Frame("learn", contents(finished, self.lesson), keys=keys)
        lesson, attempt = self.lesson, self.attempt
        title = f"lesson {LESSONS.index(lesson) + 1} of {len(LESSONS)}: {lesson.title}"
        corner = f"step {self._number + 1} of {len(lesson.exercises)}"
        scene = Scene(attempt.view, hinted=tuple(attempt.right_moves[:1] if self._hints else ()))
        if attempt.complete:
            praise = Note(attempt.exercise.praise, "good", "Yes.")
            onward = "next lesson" if self._at_end and lesson is not LESSONS[-1] else "go on"
            return Frame(title, scene, (praise,), (("Enter", onward), ("quit", "")), corner)
        ways = (("Enter", "turn"), *MOVE_KEYS, ("?", "hint"), ("help", ""), ("quit", ""))
        return Frame(title, scene, (Note(attempt.exercise.ask),), ways, corner)

    def words(self) -> Words:
        if self._listing:
            picks: Words = {"": partial(self._open, self.lesson)}
            for number, lesson in enumerate(LESSONS, 1):
                picks |= dict.fromkeys((str(number), lesson.name), partial(self._open, lesson))
            return picks
        words: Words = {"skip": self._go_on, "next": self._go_on, "lessons": self._list}
        return words | {"": self._go_on} if self.attempt.complete else words

    def instead_of_moves(self) -> str:
        if self._listing:
            return f"Press Enter, or type a number from 1 to {len(LESSONS)}."
        return "That step is done. Press Enter to go on." if self.attempt.complete else ""

    def play(self, requests: list[Request]) -> None:
        if instead := self.instead_of_moves():
            raise Refused(instead)
        for request in requests:
            before = self.attempt.view
            move = self.attempt.play(request)
            self._hints = 0
            told = Note(said(move, before, self.attempt.view), "muted")
            if self.on_screen:  # there is room for the last move, and the praise replaces it
                self.notes = [] if self.attempt.complete else [told]
            else:
                self.notes.append(told)
            if self.attempt.complete:
                return self._keep_place()
        return None

    def preview(self, typed: str) -> str:
        return "" if self._listing or self.attempt.complete else preview(typed, self.attempt.view)

    def hint(self) -> None:
        if instead := self.instead_of_moves():
            raise Refused(instead)
        self._hints += 1
        move, view = self.attempt.right_moves[0], self.attempt.view
        keys = "press Enter" if move == TURN else f"type {format_move(move, view.me)}"
        words = f"{describe_move(move, view)}: {keys}."
        if self._hints == 1 and moved_card(move):
            words = f"look at {show_card(moved_card(move))}. Ask again for the move."
        self.notes.append(Note(words, "coach", "Hint:"))

    def undo(self) -> None:
        if self._listing or not self.attempt.moves:
            super().undo()
        self.attempt.undo()
        self._hints = 0
        self.notes.append(Note("Taken back.", "muted"))

    def farewell(self) -> Page:
        if self._graduated:
            return graduation()
        if unfinished := self._unfinished():
            return Page(f"`nerts learn` picks up at lesson {LESSONS.index(unfinished) + 1}.")
        return Page("You have played every lesson. `nerts play` deals a game.")

    @property
    def _at_end(self) -> bool:
        return self._number + 1 == len(self.lesson.exercises)

    def _unfinished(self) -> Lesson | None:
        """The first that has moves left to play, starting from the one played last."""
        names = [lesson.name for lesson in LESSONS]
        last = next((names.index(name) for name in reversed(self._marks) if name in names), 0)
        for lesson in LESSONS[last:] + LESSONS[:last]:
            mark = self._marks.get(lesson.name, Bookmark())
            if mark.exercise or not mark.finished:
                return lesson
        return None

    def _list(self) -> None:
        self._listing = self.retell = True

    def _open(self, lesson: Lesson) -> None:
        self.lesson, self._listing = lesson, False
        self._set(self._marks.get(lesson.name, Bookmark()).exercise % len(lesson.exercises))

    def _set(self, number: int) -> None:
        self._number, self._hints, self.retell = number, 0, True
        self.attempt = Try(self.lesson.exercises[number])

    def _keep_place(self) -> None:
        before = self._marks.pop(self.lesson.name, Bookmark())
        finished = self._at_end or before.finished
        mark = Bookmark(0 if self._at_end else self._number + 1, finished)
        self._marks[self.lesson.name] = mark
        save_bookmark(self._store, self.lesson.name, mark)

    def _go_on(self) -> None:
        self._keep_place()
        if not self._at_end:
            self._set(self._number + 1)
        elif self.lesson is LESSONS[-1]:
            self.done = self._graduated = True
        else:
            self._open(LESSONS[LESSONS.index(self.lesson) + 1])
