"""From a typed request to a move on the table, or to a preview of one."""

from contextlib import suppress
from dataclasses import replace

from nerts_cli.engine.cards import each, previous_in_suit
from nerts_cli.engine.moves import CALL, STUCK, TURN, Move, moved_card, to_foundation
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View
from nerts_cli.match.record import PLAYER
from nerts_cli.match.round import Round
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import (
    Illegal,
    Malformed,
    Refused,
    Request,
    describe_move,
    parse_line,
    resolve,
)

_LONGEST_PREVIEW = 80  # characters typed; reading more at every key would slow the echo


class LostRace(Illegal):
    """A rival's card took the place while the move was being typed."""


def play(request: Request, round: Round, live: bool) -> Move:
    """Lands the move, or raises `Refused`. Only a lost race leaves a trace in the record."""
    view = round.view()
    try:
        move = resolve(request, view)
    except Illegal:
        if live:
            _record_lost_race(request, view, round)
        raise
    round.submit(PLAYER, move)
    return move


def said(move: Move, before: View, after: View) -> str:
    """What a move did."""
    if move == TURN:
        over = "" if before.me.stock else "Waste turned over. "
        return f"{over}Turned up {show_card(after.me.waste_top)}." if after.me.waste else over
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
            table.play(PLAYER, move)
            view = table.reveal()
    except Malformed:
        return ""  # probably half typed
    except Refused as refusal:
        return ", then: ".join([*deeds[-1:], str(refusal)])
    return ", then ".join(deeds if len(deeds) < 3 or deeds[-1] == "…" else ["…", deeds[-1]])


def _record_lost_race(request: Request, view: View, round: Round) -> None:
    for card in each(view.me.exposed):
        if not (winner := round.beaten_to(to_foundation(card))):
            continue
        earlier = replace(view, foundations=(*view.foundations, previous_in_suit(card)))
        try:
            meant = resolve(request, earlier)
        except Refused:
            continue
        if meant == winner.move:
            round.submit(PLAYER, meant)
            name = view.hands[winner.seat].name
            raise LostRace(f"Too late: {name} played {show_card(card)} first.")
