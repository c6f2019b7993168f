"""Moves in words: what to type, what a line would do, and what a move did."""

from collections.abc import Sequence
from contextlib import suppress

from nerts_cli.engine.moves import CALL, STUCK, TURN, Move, moved_card
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import (
    Malformed,
    Refused,
    Request,
    describe_move,
    format_plan,
    parse_line,
    resolve,
)

_LONGEST_PREVIEW = 80  # characters typed; reading more at every key would slow the echo


def said(move: Move, before: View, after: View) -> str:
    """What a move did."""
    if move == TURN:
        over = "" if before.me.stock else "Waste turned over. "
        return f"{over}Turned up {show_card(after.me.waste_top)}." if after.me.waste_top else over
    if moved_card(move):
        return f"{describe_move(move, before)}."
    return {CALL: "You called.", STUCK: "You said you are stuck."}.get(move, "You waited.")


def preview(typed: str, view: View) -> str:
    """What the line would do, as far as the cards that show can tell."""
    if len(typed) > _LONGEST_PREVIEW:
        return ""
    deeds: list[str] = []
    try:
        for command in parse_line(typed):
            if not isinstance(command, Request):
                break
            if deeds and not all((*view.me.nerts[:1], *view.me.waste[:1])):
                with suppress(Refused):  # it may be for a card that is still face down
                    deeds.append(describe_move(resolve(command, view), view))
                    continue
                deeds.append("…")
                break
            move = resolve(command, view)
            deeds.append(describe_move(move, view))
            table = Table.of(view)
            table.play(VIEWER, move)
            view = table.reveal()
    except Malformed:
        return ""  # probably half typed
    except Refused as refusal:
        return ", then: ".join([*deeds[-1:], str(refusal)])
    return ", then ".join(deeds if len(deeds) < 3 or deeds[-1] == "…" else ["…", deeds[-1]])


def to_type(moves: Sequence[Move], view: View, quick: bool = False) -> str:
    """The moves as they are typed. With `quick` keys, every move is two keys and has no comma."""
    commands = format_plan(moves, view)
    if quick:
        return " then ".join(each * 2 if len(each) == 1 else each for each in commands)
    return ", ".join(commands)
