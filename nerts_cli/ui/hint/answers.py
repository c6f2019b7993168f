"""The coach's answer to a position: drawn for a person, or as JSON for a script."""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from nerts_cli.coach.advice import Advice, advise
from nerts_cli.coach.words.hints import explain
from nerts_cli.errors import InputError
from nerts_cli.notation.commands import format_plan
from nerts_cli.notation.positions import MAX_BYTES, Position, check_size
from nerts_cli.store.settings import Settings
from nerts_cli.text import decode
from nerts_cli.ui.hint.sources import Reader

_DIGITS = 4


@dataclass(frozen=True)
class Budget:
    playouts: int
    seed: int

    def advise(self, position: Position) -> Advice:
        return advise(position.view, self.playouts, self.seed)


def show(position: Position, budget: Budget, settings: Settings, why: bool) -> None:
    from nerts_cli.ui.board import Scene, describe, draw_board, spoken
    from nerts_cli.ui.frame import Note, draw_notes
    from nerts_cli.ui.hints import alternative_notes, hint_note
    from nerts_cli.ui.look import Look

    view, advice = position.view, budget.advise(position)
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
        board = draw_board(scene, look)
        while not board[-1].plain.strip():
            board.pop()
        lines = [*board, look.paint(""), *draw_notes(assumed + notes, look)]
    look.console().print(*lines, sep="\n", soft_wrap=True)


def print_json(position: Position, budget: Budget) -> None:
    advice = budget.advise(position)
    options = [
        {
            "plan": format_plan(option.plan.moves, position.view),
            "loss": round(option.loss, _DIGITS),
            "error": round(option.error, _DIGITS),
        }
        for option in advice.options
    ]
    plan = format_plan(advice.best.plan.moves, position.view)
    answer = {
        "move": plan[0],
        "plan": plan,
        "reason": explain(advice),
        "theme": advice.best.theme,
        "unit": advice.unit,
        "playouts": advice.playouts,
        "options": options,
        "assumptions": position.assumptions,
    }
    print(json.dumps(answer), flush=True)


def stream(reader: Reader, budget: Budget) -> None:
    for data in _positions(sys.stdin.buffer) if sys.stdin else ():
        try:
            check_size(len(data))
            print_json(reader.parse(decode(data)), budget)
        except InputError as error:
            print(json.dumps({"error": str(error)}), flush=True)


def _positions(source: BinaryIO) -> Iterator[bytes]:
    """What lies before each line `---`. Of one that is too large, just enough is kept to say so."""
    data = b""
    while line := source.readline(MAX_BYTES + 1):
        if line.strip() == b"---":
            yield data
            data = b""
        elif len(data) <= MAX_BYTES:
            data += line
    if data.strip():
        yield data
