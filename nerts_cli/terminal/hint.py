"""Runs `nerts hint`: finds the position, and prints the advice for a person or as JSON."""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

from nerts_cli.activities.hint.answer import NO_POSITION, Budget, PositionReader
from nerts_cli.errors import InputError
from nerts_cli.files import decode
from nerts_cli.notation.positions import MAX_BYTES, Position, check_size, read_text
from nerts_cli.store.settings import Settings


def show(position: Position, budget: Budget, settings: Settings, why: bool) -> None:
    """Prints the table with its hint, and with the alternatives if `why`."""
    # Imported here, because a script's answer needs no Rich.
    from nerts_cli.activities.hint.answer import alternative_notes, hint_note
    from nerts_cli.terminal.board import draw_board
    from nerts_cli.terminal.look import Look
    from nerts_cli.terminal.narration import describe, spoken
    from nerts_cli.terminal.screen import draw_notes
    from nerts_cli.ui.frame import Note
    from nerts_cli.ui.scene import Scene

    view, advice = position.view, budget.advise(position, priced=why)
    notes = [
        hint_note(advice, view, playing=False),
        *(alternative_notes(advice, view) if why else ()),
    ]
    assumed = [Note(" ".join(position.assumptions), "muted")] if position.assumptions else []
    look = Look.detect(settings.ascii, settings.four_colour)
    scene = Scene(view, hinted=advice.best.plan.moves)
    if settings.plain:
        words = [*describe(scene), *(spoken(str(note)) for note in assumed + notes)]
        lines = [look.paint(each) for each in words]
    else:
        lines = [*draw_board(scene, look), look.paint(""), *draw_notes(assumed + notes, look)]
    look.console().print(*lines, sep="\n", soft_wrap=True)


def at_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def find_position(reader: PositionReader, file: str | None) -> Position | None:
    """Reads a position from a file or a pipe, or else takes it from the current game."""
    if file is not None:
        return reader.parse(read_text(file))
    if not at_keyboard() and (piped := read_text("-")).strip():
        return reader.parse(piped)
    from nerts_cli.terminal.store import opened_store

    with opened_store() as store:
        return reader.from_store(store)


def fill_in(reader: PositionReader, budget: Budget, why: bool, offer: bool) -> None:
    """Has the player type a table in, on a form or else by questions, and gives the advice.

    With `offer`, the questions begin by asking whether the player wants to.
    """
    from nerts_cli.activities.hint.activity import TableForm
    from nerts_cli.activities.hint.rivals import KnownRivals, known_rivals
    from nerts_cli.terminal.interview import interview
    from nerts_cli.terminal.launch import has_screen, run
    from nerts_cli.terminal.store import opened_store

    if has_screen() and not reader.settings.plain:
        settings = replace(reader.settings, mouse=False)  # a click is a move, and none is made here
        run(lambda context: TableForm(context, budget, reader.opponents, why), settings)
        return
    with opened_store() as store:
        known = known_rivals(store, reader.settings) if reader.opponents is None else KnownRivals()
    if not (position := interview(reader, offer, known)):
        raise InputError(NO_POSITION if offer else "The input ended before the table was given.")
    show(position, budget, reader.settings, why)


def print_json(position: Position, budget: Budget) -> None:
    print(json.dumps(budget.as_json(position)), flush=True)


def stream(reader: PositionReader, budget: Budget) -> None:
    """Answers each position on standard input with one line of JSON, as it arrives."""
    for data in _positions(sys.stdin.buffer) if sys.stdin else ():
        try:
            check_size(len(data))
            print_json(reader.parse(decode(data)), budget)
        except InputError as error:
            print(json.dumps({"error": str(error)}), flush=True)


def _positions(source: BinaryIO) -> Iterator[bytes]:
    """Splits the input at lines of `---`, keeping of an oversize part only enough to refuse it."""
    data = b""
    while line := source.readline(MAX_BYTES + 1):
        if line.strip() == b"---":
            yield data
            data = b""
        elif len(data) <= MAX_BYTES:
            data += line
    if data.strip():
        yield data
