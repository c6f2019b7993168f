"""Sentences that say how the next deal will differ from the last."""

from collections.abc import Iterator

from nerts_cli.engine.rules import Rules
from nerts_cli.notation.words import capitalised, counted, listed
from nerts_cli.room import messages
from nerts_cli.room.notes import pair_news, some_of


def changes(
    state: messages.RoomState, table: messages.SentTable, rules: Rules, name: str
) -> Iterator[str]:
    """Tells the member called `name` who joins, pairs up or goes, and whose pile changes size."""
    guests = {guest.name: guest for guest in state.guests}
    has_totals = not (rules.first_out or table.game_over)
    joining, sizes = list[str](), list[str]()
    for chair in state.chairs:
        if chair.people and not any(
            guests[each].present for each in chair.people if each in guests
        ):
            continue
        who = "you" if name in chair.people else chair.name
        was = table.players[chair.last_seat].dealt if chair.last_seat is not None else None
        if was is None and chair.people[1:]:
            yield pair_news(chair, name) + " The higher of the two totals goes on." * has_totals
        elif was is None and (parted := guests.get(chair.name)) and parted.seat is not None:
            plays = "You play" if who == "you" else f"{who} plays"
            total = f", with a total of {parted.total or 0}" * has_totals
            yield f"{plays} alone from the next deal{total}."
        elif was is None:
            joining.append(who if chair.people else f"{who} (a virtual rival)")
        if chair.nerts_size != (was or rules.nerts_size):
            cards = counted(chair.nerts_size, f"{rules.pile_name} card")
            has = "have" if who == "you" or chair.people[1:] else "has"
            sizes.append(f"{who} {chair.nerts_size}" if sizes else f"{who} {has} {cards}")
    if joining:
        are = "are" if joining[1:] or joining == ["you"] else "is"
        yield capitalised(f"{listed(joining)} {are} in the next deal.")
    if sizes:
        yield f"From the next deal, {listed(sizes)}."
    staying = {each.last_seat for each in state.chairs} | {each.seat for each in state.guests}
    removed = [each.name for at, each in enumerate(table.players) if at not in staying]
    seated = {chair.name for chair in state.chairs}
    if gone := [each for each in removed if each not in seated]:
        yield f"The host has taken {some_of(gone)} off the table."
    if has_totals and (back := [each for each in removed if each in seated]):
        yield f"{some_of(back)} {'start' if back[1:] else 'starts'} again with no points."
