"""Runs the real program in a pseudo-terminal, and reads its screen as a person would.

    with Terminal("play", "--seed", "3") as terminal:
        terminal.wait_for("Enter to deal")
        terminal.enter()

Every wait is for something on the screen, so a slow machine is only slow.
"""

import os
import sys
import time

import pexpect
import pyte

NERTS = (sys.executable, "-m", "nerts_cli")
PATIENCE_S = 30
_UNINHERITED = ("NO_COLOR", "COLUMNS", "LINES", "PYTHONIOENCODING", "PYTHONDONTWRITEBYTECODE")


class Terminal:
    def __init__(self, *arguments, size=(80, 24), env=None, program=NERTS):
        """`size` is columns and rows. `env` adds to the environment, `NERTS_HOME` included."""
        inherited = {name: text for name, text in os.environ.items() if name not in _UNINHERITED}
        environment = inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | (env or {})
        assert environment.get("NERTS_HOME"), "never run on real data"
        self.screen = pyte.Screen(*size)
        self.output = b""  # every byte so far
        self._stream = pyte.ByteStream(self.screen)
        self.started_at = self.arrived_at = time.perf_counter()
        command, *rest = *program, *arguments
        self.process = pexpect.spawn(command, rest, dimensions=size[::-1], env=environment)
        self.process.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.isalive():
            self.process.kill(9)
        self.process.ptyproc.delayafterclose = 0
        self.process.wait()
        self.process.close()

    @property
    def lines(self):
        rows, columns = self.screen.buffer, range(self.screen.columns)
        return [
            "".join(rows[y][x].data for x in columns).rstrip() for y in range(self.screen.lines)
        ]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def typing(self):
        """The line with the cursor, up to the cursor, without its prompt."""
        cursor = self.screen.cursor
        row = self.screen.buffer[cursor.y]
        return "".join(row[x].data for x in range(cursor.x)).lstrip().removeprefix("> ")

    @property
    def restored(self):
        """Whether the shell's screen, the cursor and echo are back."""
        left = self.output.rfind(b"\x1b[?1049l") > self.output.rfind(b"\x1b[?1049h")
        return left and not self.screen.cursor.hidden and self.process.getecho()

    def cell(self, text):
        """The first character of the last `text` on the screen, with its colours."""
        y, line = [(y, line) for y, line in enumerate(self.lines) if text in line][-1]
        return self.screen.buffer[y][line.rindex(text)]

    def press(self, keys):
        self.process.send(keys)

    def enter(self, line=""):
        self.press(line + "\r")

    def go_on(self, text):
        """Presses Enter until `text` shows: one that comes too soon is taken as left over."""
        for _ in range(PATIENCE_S):
            self.enter()
            deadline = time.monotonic() + 1
            while text not in self.text and self.read(deadline - time.monotonic()):
                pass
            if text in self.text:
                break
        self.wait_for(text)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.process.setwinsize(rows, columns)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text, repr(text))

    def wait_until(self, condition, what="the condition"):
        """Returns once `condition()` holds of a screen that is not halfway through a redraw."""
        deadline = time.monotonic() + PATIENCE_S
        while self.screen.cursor.hidden or not condition():
            if not self.read(deadline - time.monotonic()):
                raise AssertionError(f"never saw {what}; the screen is:\n{self.text}")

    def wait_for_exit(self):
        """Returns the exit status, which is None after a fatal signal."""
        deadline = time.monotonic() + PATIENCE_S
        while self.read(deadline - time.monotonic()):
            pass
        assert time.monotonic() < deadline, f"still running; the screen is:\n{self.text}"
        return self.process.wait()

    def read(self, timeout_s):
        """Takes in the next output, and says whether there was any."""
        try:
            data = self.process.read_nonblocking(65536, max(0, timeout_s))
        except (pexpect.TIMEOUT, pexpect.EOF):
            return False
        self.arrived_at = time.perf_counter()
        self.output += data
        self._stream.feed(data)
        return True
