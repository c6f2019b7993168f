"""Turns key presses into lines: edits the typing, handles shortcuts, and drops stray keys."""

import re
from collections import deque
from collections.abc import Callable, Iterable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from nerts_cli.notation.commands.grammar import LONGEST_LINE
from nerts_cli.ui.stack import Stack

# An Enter this soon after a key that needs none is habit.
_HABIT_MS = 300
# Presses of a key that come closer together than these are one hold, or one bout of tapping.
_HELD_MS = 100
_TAPPED_MS = 700
_ONWARD_KEYS = ("\n", " ", "p")  # these lead from one screen to the next
# By this time a key that was down when a screen appeared has begun to repeat.
_NEW_SCREEN_MS = 1000
# More keys than this in one read are a paste that the terminal did not mark as one.
_FLOOD_KEYS = 500
# What follows the Esc of a key or a report that has no name here, or of Alt and a letter.
_SEQUENCE = re.compile(r"\[[0-?]*[ -/]*[@-~]|O.|[\]P^_][^\a\x1b]*(\a|\x1b\\)|[^\x00-\x1f]$")

_EDITS: dict[str, Callable[[Buffer], object]] = {
    Keys.Backspace: Buffer.delete_before_cursor,
    Keys.Left: Buffer.cursor_left,
    Keys.Right: Buffer.cursor_right,
    Keys.Escape: Buffer.reset,
    **dict.fromkeys((Keys.Delete, Keys.ControlD), Buffer.delete),
    **dict.fromkeys((Keys.Home, Keys.ControlA), lambda line: line.cursor_left(len(line.text))),
    **dict.fromkeys((Keys.End, Keys.ControlE), lambda line: line.cursor_right(len(line.text))),
    Keys.ControlK: lambda line: line.delete(len(line.text)),
    Keys.ControlU: lambda line: line.delete_before_cursor(line.cursor_position),
    Keys.ControlW: lambda line: line.delete_before_cursor(
        -(line.document.find_start_of_previous_word(WORD=True) or 0)
    ),
}


class Keyboard:
    """The line that is being typed, and the keys that edit it or submit it to the stack."""

    def __init__(self, stack: Stack) -> None:
        self.typing = Buffer(multiline=False)
        self._stack = stack
        self._now_ms = 0
        self._pressed_ms: dict[str, int] = {}
        self._spilling = ""  # the key that is left over from the last screen
        self._acted = False
        self._habit_until_ms = self._flood_until_ms = 0

    def press(self, keys: Iterable[KeyPress], now_ms: int) -> bool:
        """Takes all the keys of one read, and returns whether the frame may have changed."""
        waiting, self._now_ms, self._acted = deque(keys), now_ms, False
        self.drop_stale()
        pasted = sum(len(key.data) for key in waiting)
        if len(waiting) > _FLOOD_KEYS or pasted > LONGEST_LINE or now_ms < self._flood_until_ms:
            self._flood_until_ms = now_ms + _HELD_MS
            self._stack.top.turn_away("That paste was too long, so it is ignored.")
            return True
        while waiting and not self._stack.done:
            key = waiting.popleft()
            if key.key == Keys.Escape and _drop_sequence(waiting):
                continue
            if line := self._stack.top.keys.get(key.key):
                self._submit_key(key.key, line)
            elif edit := _EDITS.get(key.key):
                edit(self.typing)
            elif not key.data.startswith("\x1b") or key.key == Keys.BracketedPaste:
                # Typed and pasted text take the same path, so a pasted line ends at its Enter.
                for char in key.data.replace("\r\n", "\n").replace("\t", " "):
                    self._type(char)
        self._stack.top.follow_typing(self.typing.text)
        return self._acted or self._stack.top.draws_typing

    def drop_stale(self) -> None:
        """Empties the typing, if the activity has asked for that."""
        if (top := self._stack.top).drops_typing:
            top.drops_typing, top.typing = False, ""
            self.typing.reset()

    def click(self, line: str, now_ms: int) -> None:
        """Submits a click's line. Like Enter, an empty one may be meant for the last screen."""
        self._now_ms = now_ms
        self._submit_key("\n", line, alone=not line)

    def _type(self, char: str) -> None:
        if char in "\r\n":
            self._enter()
        elif char.isprintable() and len(self.typing.text) <= LONGEST_LINE:
            self.typing.insert_text(char)
            typed = self.typing.text
            if not self._stack.done and (shortcut := self._stack.top.shortcut(typed)):
                line, self.typing.text = shortcut
                self.typing.cursor_position = len(self.typing.text)
                if line is not None:
                    self._submit_key(char, line, alone=len(typed) == 1)
                    self._habit_until_ms = self._now_ms + _HABIT_MS

    def _enter(self) -> None:
        line, habit = self.typing.text, self._now_ms < self._habit_until_ms
        self._habit_until_ms = 0
        self.typing.reset()
        if line or not habit:
            self._submit_key("\n", line, alone=not line.strip())

    def _submit_key(self, key: str, line: str, alone: bool = True) -> None:
        """Submits a line, unless its key is left over from the last screen.

        `alone` means that this one key makes the line, so that a held key would make it again.
        """
        spills = alone and key in _ONWARD_KEYS and self._spills(key)
        self._spilling, self._pressed_ms[key] = key if spills else "", self._now_ms
        if not spills and not self._stack.done:
            self._stack.top.follow_typing(self.typing.text)
            self._stack.submit(line)
            self._acted = True
            if self._stack.top.typing != self.typing.text:
                self.typing.document = Document(self._stack.top.typing)

    def _spills(self, key: str) -> bool:
        """Whether `key` was meant for the screen before, and has been held or tapped since."""
        shown_ms, now_ms = self._stack.top.shown_ms, self._now_ms
        if shown_ms is None or (key != self._spilling and now_ms - shown_ms >= _NEW_SCREEN_MS):
            return False
        last_ms = self._pressed_ms.get(key)
        if self._stack.top.enter_is_costly:
            return now_ms - max(last_ms or shown_ms, shown_ms) < _TAPPED_MS
        return last_ms is not None and now_ms - last_ms < _HELD_MS


def _drop_sequence(waiting: deque[KeyPress]) -> bool:
    """Takes the rest of an escape sequence off `waiting`, if that is what comes next."""
    sequence = _SEQUENCE.match("".join(key.data for key in waiting))
    left = sequence.end() if sequence else 0
    while left > 0:
        left -= len(waiting.popleft().data)
    return sequence is not None
