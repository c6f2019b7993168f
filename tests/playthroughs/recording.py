"""Playthroughs as text: `$` starts a command, `>` is a typed line, and the rest is the answer.

After a deliberate change of words or play, `python -m tests.playthroughs.recording` writes the
answers again. Read the difference before you keep it.
"""

import io
import os
import shlex
import sys
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from unittest.mock import patch

from nerts_cli.cli import main

FOLDER = Path(__file__).parent
RECORDINGS = sorted(FOLDER.glob("*.log"))


class _Typist(io.RawIOBase):
    """Hands over one line at a time, and notes it among the answers."""

    def __init__(self, lines):
        self._lines = iter(lines)

    def readable(self):
        return True

    def readinto(self, buffer):
        line = next(self._lines, None)
        if line is None:
            return 0
        print(line)
        data = f"{line[2:]}\n".encode()
        buffer[: len(data)] = data
        return len(data)


def play_again(recording: str) -> str:
    """The same commands and typing, with the answers of today. Empty lines are left out."""
    said = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    for command in f"\n{recording}".split("\n$ ")[1:]:
        arguments, *lines = command.splitlines()
        typist = _Typist(line for line in lines if line.startswith(">"))
        with (
            chdir(FOLDER),
            patch.object(sys, "argv", shlex.split(arguments)),
            patch.object(sys, "stdin", io.TextIOWrapper(io.BufferedReader(typist), "utf-8")),
            redirect_stdout(said),
            redirect_stderr(said),
            suppress(SystemExit),
        ):
            print(f"$ {arguments}")
            main()
    lines = said.buffer.getvalue().decode().splitlines()
    return "".join(f"{line.rstrip()}\n" for line in lines if line.strip())


if __name__ == "__main__":
    for path in RECORDINGS:
        with tempfile.TemporaryDirectory() as home:
            os.environ["NERTS_HOME"] = home
            path.write_text(play_again(path.read_text("utf-8")), "utf-8")
