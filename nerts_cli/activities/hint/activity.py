"""The form that `nerts hint` opens when it has no position: a table to fill in, with advice."""

import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from nerts_cli.activities.hint import words
from nerts_cli.activities.hint.answer import Budget, alternative_notes, hint_note
from nerts_cli.activities.hint.places import FOUNDATIONS, NERTS, WASTE, across, along
from nerts_cli.activities.hint.rivals import KnownRivals, known_rivals
from nerts_cli.activities.hint.typed_table import CardTaken, TypedTable
from nerts_cli.coach.advice import Advice
from nerts_cli.coach.weighing import Thinking
from nerts_cli.engine.rules import MAX_PLAYERS, Rules
from nerts_cli.errors import InputError
from nerts_cli.notation.commands import Ambiguous, Illegal, Malformed, Refused, Verb
from nerts_cli.notation.commands.vocabulary import WAYS_OUT, Key, enter_key
from nerts_cli.notation.rules import parse_number
from nerts_cli.notation.words import did_you_mean, plain, quote
from nerts_cli.ui.activity import Activity, Context, Jobs, Verbs
from nerts_cli.ui.frame import Frame, Grid, Note, Page
from nerts_cli.ui.scene import Area, Scene

_KEYS = {"c-i": "right", "s-tab": "left"} | {key: key for key in ("right", "left", "up", "down")}
_RIVALS = re.compile(r"(?:rival|opponent)s\W*(\d*)|(\d+|no)(?:rival|opponent)s?")
_ALTERNATIVES = 2
_PAGE_LINES = 18
_HALF_TYPED = 20  # the most characters that the preview cuts off to find whole cards


class FormState(Enum):
    FILLING = auto()
    EXPLAINING = auto()  # the same, with the alternatives
    PRINTED = auto()


class TableForm(Activity):
    """A table that the player fills in place by place. The advice follows each change."""

    about = "Type the cards of each place, and Enter. The arrow keys move too."
    meanings = {  # noqa: RUF012 - never changed
        Verb.UNDO: "take the last change back",
        Verb.NEW: "clear the whole table",
        Verb.WHY: "show the other moves, or hide them",
    }
    keys = _KEYS
    draws_typing = True

    def __init__(
        self, context: Context, budget: Budget, rivals: int | None = None, why: bool = False
    ) -> None:
        super().__init__(context)
        self.rules = context.settings.rules
        self.state = FormState.EXPLAINING if why else FormState.FILLING
        known = known_rivals(self.store, context.settings) if rivals is None else KnownRivals()
        self.table, self.area = TypedTable(self.rules, rivals, known_rivals=known), NERTS
        self.advice: Advice | None = None
        self._budget = budget
        self._line = ""
        self._earlier: list[tuple[TypedTable, Area]] = []
        self._unfinished: dict[Area, str] = {}  # typing that was left behind, and made no cards
        self._jobs: Jobs = deque()

    def submit(self, line: str) -> bool:
        """Takes a line. Cards that are refused stay in the typing, to be corrected."""
        self._line = line
        if self._is_command(line):
            self.helping = False
        elif line.strip() and self._covered:
            self.typing, line = line, ""  # go back first, to see where they would go
        taken = super().submit(line)
        if not taken and not self._is_command(line):
            self.typing = self.typing or line
        return taken

    def handle_word(self, word: str) -> bool:
        if rivals := _RIVALS.fullmatch(word):
            self._seat((rivals[1] or rivals[2] or "").replace("no", "0"))
        elif self._is_command(word):
            return False
        else:
            self._enter_cards(self._line)
        return True

    def enter(self) -> None:
        if self.state is FormState.PRINTED:
            return self.go(FormState.FILLING)
        if self.area in self.table.given or self.area.seat:
            return self._move_cursor(along, 1)
        if self.area == NERTS:
            raise Refused("Type the card first. Tab leaves it for later.")
        return self._enter_cards("-")

    def verbs(self) -> Verbs:
        return {
            Verb.RIGHT: partial(self._move_cursor, along, 1),
            Verb.LEFT: partial(self._move_cursor, along, -1),
            Verb.UP: partial(self._move_cursor, across, 1),
            Verb.DOWN: partial(self._move_cursor, across, -1),
            Verb.CLEAR: lambda: self._change(self.table.without(self.area)),
            Verb.NEW: self._start_again,
            Verb.UNDO: self._undo,
            Verb.WHY: self._explain,
            Verb.PRINT: lambda: self.go(FormState.PRINTED),
        }

    def help_lines(self) -> tuple[Key, ...]:
        return words.HELP

    def jobs(self) -> Jobs:
        return self._jobs

    def preview(self, typed: str) -> str:
        if self._covered or self._is_command(typed):
            return ""
        try:
            return words.meaning(
                self.area, self.table.with_typed(self.area, typed).given[self.area]
            )
        except Malformed:  # it may only be half typed
            return ""
        except Refused as refusal:
            return "" if self.notes and self.notes[0].text == str(refusal) else str(refusal)

    def shown(self) -> Frame:
        title, corner = ("copy your real table",), f"{self.rules.name} rules"
        if self.state is FormState.PRINTED:
            lines = self.table.lines()
            if len(lines) > _PAGE_LINES:
                lines[_PAGE_LINES - 1 :] = [f"…and {len(lines) - _PAGE_LINES + 1} more lines"]
            kept = Note("All of this stays in the terminal when you leave.", "muted")
            keys = (enter_key("go back"), *WAYS_OUT)
            return Frame(_page("Your table", lines), title, corner, keys, alerts=(kept,))
        question = words.question(self.area, self.table)
        notes = () if self.notes else self._lasting_notes()  # a refusal needs the room
        return Frame(self._scene(), title, corner, self._keys(), (question,), notes)

    def farewell(self) -> Page | None:
        if not self.table.given:
            return None
        return _page(str(self._advice()[0]) if self.advice else "Your table", self.table.lines())

    # Changes.

    def _enter_cards(self, typed: str) -> None:
        try:
            self._change(self.table.with_typed(self.area, typed))
        except Ambiguous:
            self.typing = f"{typed.rstrip()} "
            raise
        except Malformed:
            word = typed.strip()
            if len(word) > 2 and word.isalpha() and (guess := did_you_mean(word, self._commands())):
                raise Malformed(f"That is neither a card nor a command.{guess}") from None
            raise
        self._move_cursor(along, 1)

    def _seat(self, typed: str) -> None:
        try:
            rivals = parse_number("The number of rivals", typed, 0, MAX_PLAYERS - 1)
        except InputError:
            raise Refused(f"Say how many, from 0 to {MAX_PLAYERS - 1}, as in rivals 2.") from None
        self._change(self.table.with_rivals(rivals))

    def _start_again(self) -> None:
        self._change(replace(self.table, given={}))
        self._unfinished.clear()
        self._arrive(NERTS)

    def _change(self, table: TypedTable) -> None:
        if table != self.table:
            self._earlier.append((self.table, self.area))
            self._set_table(table)

    def _undo(self) -> None:
        if not self._earlier:
            raise Refused("There is nothing to take back.")
        table, area = self._earlier.pop()
        self._set_table(table)
        self._arrive(area)

    def _set_table(self, table: TypedTable) -> None:
        stale = self.table.missing or table.missing or table.view != self.table.view
        self.table, seats = table, len(table.view.hands)
        self._unfinished = {at: typed for at, typed in self._unfinished.items() if at.seat < seats}
        if self.area.seat >= seats:
            self._arrive(NERTS)
        if stale:
            self.advice, self._jobs = None, deque([] if table.missing else [self._advise()])

    def _advise(self) -> Thinking[None]:
        self.advice = yield from self._budget.deliberate(self.table.view)

    def _explain(self) -> None:
        if self.table.missing:
            raise Refused(words.awaited(self.table))
        self.go(FormState.FILLING if self.state is FormState.EXPLAINING else FormState.EXPLAINING)

    # The cursor.

    def _move_cursor(self, way: Callable[[Area, int, Rules, int], Area], steps: int) -> None:
        """Goes to another place. Any typing stays at the old one, as cards or to be finished."""
        if self.state is FormState.PRINTED:
            return self.go(FormState.FILLING)
        typed, self.typing = self.typing, ""
        if self._is_command(typed):
            self.typing = typed
        elif typed.strip():
            try:
                self._change(self.table.with_typed(self.area, typed))
            except Refused as refusal:
                self._unfinished[self.area] = typed
                self.say(str(refusal), "warning", words.lead(self.area, self.rules))
        return self._arrive(way(self.area, steps, self.rules, len(self.table.view.rivals)))

    def _arrive(self, area: Area) -> None:
        self.area = area
        self.typing = self._unfinished.pop(area, self.typing)

    def _commands(self) -> list[str]:
        verbs = (*self._all_verbs(), Verb.HINT)
        return ["rivals", *(word for verb in verbs for word in verb.words)]

    def _is_command(self, line: str) -> bool:
        word = "".join(plain(line).lower().split())
        return word in self._commands() or bool(_RIVALS.fullmatch(word))

    # Showing.

    @property
    def _covered(self) -> bool:
        """Whether the help or the printed position is hiding the table."""
        return self.helping or self.state is FormState.PRINTED

    def _scene(self) -> Scene:
        """Returns the table with the cards being typed, or else with the advised move marked."""
        typed = "" if self._is_command(self.typing) else self.typing.strip()
        counted = self.table.with_cards(NERTS, self.table.view.me.nerts)  # the count may be to come
        for end in range(len(typed), 0, -1)[:_HALF_TYPED]:
            if typed[:end] == "-" != typed:
                break
            try:
                with suppress(Malformed, Ambiguous):
                    return Scene(counted.with_typed(self.area, typed[:end]).drawn, chosen=self.area)
            except CardTaken as taken:
                pointed = ((self.area.seat, taken.card),)
                return Scene(self.table.drawn, pointed=pointed, chosen=self.area)
            except Illegal:
                break
        hinted = self.advice.best.plan.moves if self.advice else ()
        return Scene(self.table.drawn, hinted=hinted, chosen=self.area)

    def _lasting_notes(self) -> tuple[Note, ...]:
        """Returns the advice, with a note on what it leaves out or assumes."""
        if self._unfinished:
            area, typed = next(iter(self._unfinished.items()))
            left = f"{quote(typed)} is not on the table yet."
            return (*self._advice(), Note(left, "warning", words.lead(area, self.rules)))
        if self.table.missing or self.state is FormState.EXPLAINING:
            return (*self._advice(),)
        return (*self._advice(), *words.assumed(self.table))

    def _advice(self) -> list[Note]:
        """Returns the advice as notes, led by a label, since nobody types a move here."""
        if not self.advice:
            return [Note("Thinking…", "muted")] if self._jobs else []
        view = self.table.view
        lead = "Advice:" if {WASTE, FOUNDATIONS} <= self.table.given.keys() else "So far:"
        notes = [hint_note(self.advice, view, playing=False)._replace(lead=lead)]
        if self.state is FormState.EXPLAINING:
            others = alternative_notes(self.advice, view, _ALTERNATIVES)
            notes += [note._replace(lead=note.lead and "Or:") for note in others]
        return notes

    def _keys(self) -> tuple[Key, ...]:
        moving = (enter_key("next"), ("arrows", "move"))
        if self.typing.strip():
            return (*moving, ("Esc", "clear the line"))
        advised = () if self.table.missing else (Verb.WHY.key(), Verb.PRINT.key())
        return (*moving, Verb.UNDO.key("undo"), *advised, Verb.NEW.key(), *WAYS_OUT)


def _page(heading: str, lines: list[str]) -> Page:
    return Page(heading, (Grid(tuple((line,) for line in lines)),))
