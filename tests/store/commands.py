"""Running `nerts` in this process, with a standard output that takes only ASCII."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from nerts_cli.cli import main


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def words(self):
        """The output without its line breaks and padding."""
        return " ".join(self.out.split())


def nerts(*arguments):
    out, err = io.TextIOWrapper(io.BytesIO(), "ascii", newline=""), io.StringIO()
    with (
        patch.object(sys, "argv", ["nerts", *map(str, arguments)]),
        patch.dict("os.environ", COLUMNS="80"),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as stop:
            out.flush()
            return Result(stop.code or 0, out.buffer.getvalue().decode(), err.getvalue())
