"""The `nerts` command: this file lists its commands, and the others define their flags.

Each command is a thin function that imports its work only when it runs, so that start-up is quick.
"""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Annotated

import typer

from nerts_cli import __version__
from nerts_cli.cli import data, hint, host, play, puzzle, score, settings, tools, train
from nerts_cli.cli.headings import Command, Commands
from nerts_cli.cli.streams import BY_SIGNAL, guarded_streams
from nerts_cli.errors import InputError

app = typer.Typer(
    cls=Commands,
    help="A trainer for the card game Nerts: race timed rivals, ask a coach, drill puzzles.",
    # Rich's help formatter takes longer to import than all the rest of the start-up.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _show_version(asked: bool) -> None:
    if asked:
        from nerts_cli.engine import COMPILED, how_to_compile

        engine = "compiled engine" if COMPILED else "interpreted engine: the coach is weaker"
        typer.echo(f"nerts {__version__} ({engine})")
        if not COMPILED:
            typer.echo(how_to_compile(), err=True)
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _options(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


for _command in (
    play.play,
    hint.hint,
    play.deck,
    train.train,
    train.learn,
    train.review,
    train.stats,
    score.score,
    host.host,
    host.join,
    settings.rules,
    data.history,
    data.export,
    data.restore,
    tools.solve,
    tools.arena,
):
    app.command(cls=Command)(_command)
app.command("import")(data.import_)
# A value such as -1 is for `config` to refuse, with the range that it allows.
app.command(context_settings={"ignore_unknown_options": True})(settings.config)
app.add_typer(score.people_app, name="people")
app.add_typer(puzzle.app, name="puzzle", cls=Commands)
# Searching every object for garbage on the way out would add a twelfth to a short command.
atexit.register(gc.freeze)
# Imports make many objects and no garbage, and searching every 700 would add a twentieth more.
gc.set_threshold(20_000)


def _run() -> None:
    """Runs the command. Bare `nerts` opens the home screen, without waiting for Typer."""
    if sys.argv[1:] or "_NERTS_COMPLETE" in os.environ:
        _only(sys.argv[1:2])(prog_name="nerts")
    from nerts_cli.terminal.launch import home

    while command := home():
        _only([command])([command], prog_name="nerts", standalone_mode=False)
    sys.exit(0)


def _only(names: list[str]) -> typer.Typer:
    """The app with only these commands, since Typer reads every flag of all before it runs one."""
    alone = copy(app)
    alone.registered_groups = []
    alone.registered_commands = [
        each
        for each in app.registered_commands
        if (each.name or getattr(each.callback, "__name__", "")) in names
    ]
    return alone if alone.registered_commands else app


def main() -> None:
    with guarded_streams(), _ending_in_order():
        try:
            _run()
        except (InputError, ChildProcessError) as error:
            printable = "".join(c if c.isprintable() or c == "\n" else "?" for c in str(error))
            typer.echo(f"nerts: {printable}", err=True)
            sys.exit(2 if isinstance(error, InputError) else 1)
        except KeyboardInterrupt:  # before Typer was ready for it
            sys.exit(BY_SIGNAL + signal.SIGINT)


@contextmanager
def _ending_in_order() -> Iterator[None]:
    """Makes SIGTERM and SIGHUP tidy up as Ctrl-C does: workers, drafts and the cursor."""
    endings = [
        number
        for number in signal.Signals
        # Under `nohup` a closed terminal is to be ignored.
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) is signal.SIG_DFL
    ]
    for number in endings:
        signal.signal(number, lambda number, _: sys.exit(BY_SIGNAL + number))
    try:
        yield
    finally:
        for number in endings:
            signal.signal(number, signal.SIG_DFL)
