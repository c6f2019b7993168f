"""The two pages between rounds, as one person at the table sees them: the lobby and the sheet."""

from collections.abc import Iterator
from dataclasses import replace

from nerts_cli.app.frame import Bar, Cell, Grid, Note, Page
from nerts_cli.app.game.sheet import score_sheet, short_name
from nerts_cli.app.room import messages
from nerts_cli.app.room.notes import some_of
from nerts_cli.app.scene import SUITS
from nerts_cli.engine.cards import KING, card_of
from nerts_cli.engine.rules import Rules
from nerts_cli.match.seat_view import SeatView
from nerts_cli.notation.words import capitalised, counted, listed, shortened, spelled

_NAME_WIDTH = 15
_NOTICEABLE_LAG_MS = 50


def lobby(state: messages.State, rules: Rules, name: str) -> Page:
    guests = {guest.name: guest for guest in state.guests}
    uneven = any(chair.nerts_size != rules.nerts_size for chair in state.chairs)
    rows: list[tuple[Cell, ...]] = []
    sentences, own = [], None
    for chair in state.chairs:
        people = [guests[each] for each in chair.people if each in guests]
        size = counted(chair.nerts_size, "card") if uneven else ""
        lag_ms = max((each.credit_ms for each in people), default=0)
        lag = f"{lag_ms} ms" if lag_ms >= _NOTICEABLE_LAG_MS else ""
        own = len(rows) if name in chair.people else own
        rows.append((shortened(chair.name, _NAME_WIDTH), _status(people), size, lag))
        sentences.append(f"{chair.name}: {', '.join(filter(None, (str(_status(people)), size)))}.")
    headings = ("", "", "", "lag" * any(row[-1] for row in rows))
    blocks: list[Grid | Note] = [Grid(tuple(rows), headings, own, tuple(sentences))]
    seated = {each for chair in state.chairs for each in chair.people}
    if watchers := [each.name for each in state.guests if not (each.name in seated or each.left)]:
        blocks.append(Note(f"Watching: {some_of(watchers)}.", "muted"))
    if own is not None and state.chairs[own].people[1:]:
        blocks.append(Note(_pair(state.chairs[own], name), "gain"))
    host = state.guests[0].name if state.guests else name
    return Page(
        "This is your table." if host == name else f"You are at {host}'s table.", (*blocks,)
    )


def sheet(seen: SeatView, state: messages.State, name: str, lesson: str = "") -> Page:
    """The usual score sheet, with what only a shared table has."""
    table = state.table
    assert table
    page = score_sheet(seen, lesson)
    grid, *rest = page.blocks
    assert isinstance(grid, Grid)
    missing = [guest for guest in state.guests if guest.seat is None and _has_row(guest)]
    grid = replace(
        grid,
        rows=(*grid.rows, *(_row_of(guest, grid, name, seen.rules) for guest in missing)),
        sentences=(*grid.sentences, *(_said_of(guest, seen.rules) for guest in missing)),
    )
    about = " ".join(_about_round(state, table, name, missing))
    changes = " ".join(_changes(state, table, seen.rules, name))
    blocks = (Note(about), Note(changes, "gain"), *rest)
    heading, outcome, cards = page.heading, page.outcome, page.cards
    if table.out is not None and table.players[table.out].covered:
        whom = "you" if table.out == state.seat else table.players[table.out].name
        heading, cards = f"A virtual rival went out for {whom}.", ()
    if table.game_over:
        heading, outcome, cards = outcome, heading, tuple(card_of(KING, suit) for suit in SUITS)
    return Page(heading, (grid, *filter(str, blocks)), cards, outcome)


def _status(people: list[messages.Guest]) -> Note:
    staying = [each for each in people if not each.left]
    if not staying:
        return Note("left" if people else "virtual", "muted")
    if not all(each.present for each in staying):
        return Note("away", "warning")
    return Note("ready", "good") if all(each.ready for each in staying) else Note("here")


def _has_row(guest: messages.Guest) -> bool:
    return guest.total is not None or not (guest.present or guest.left)


def _row_of(guest: messages.Guest, grid: Grid, name: str, rules: Rules) -> tuple[Cell, ...]:
    """Of somebody who was not in the round."""
    total = guest.total or 0
    why = "left" if guest.left else "sat out" if guest.present else "away"
    rest = (
        Bar(total, cell.most) if isinstance(cell, Bar) else str(total) * (heading == "total")
        for heading, cell in zip(grid.headings[2:], grid.rows[0][2:], strict=True)
    )
    who = "You" if guest.name == name else short_name(guest.name, rules)
    return who, Note(why, "muted"), *rest


def _said_of(guest: messages.Guest, rules: Rules) -> str:
    total = "" if rules.first_out else f" Total: {spelled(guest.total or 0)}."
    return f"{guest.name} sat this round out.{total}"


def _about_round(
    state: messages.State, table: messages.Table, name: str, missing: list[messages.Guest]
) -> Iterator[str]:
    players = sorted(enumerate(table.players), key=lambda each: each[0] != state.seat)
    if covered := ["you" if at == state.seat else p.name for at, p in players if p.was_covered]:
        yield f"A virtual rival made some of the moves for {some_of(covered)}."
    if not table.game_over:
        return
    best = max(each.total + each.score for each in table.players)
    if any(guest.total is not None and guest.total > best for guest in missing):
        yield "Only somebody who plays the last round can win."
    if wins := sorted(state.wins.items(), key=lambda each: -each[1]):
        counts = (f"{'you' if who == name else who} {games}" for who, games in wins)
        yield f"Games won so far: {', '.join(counts)}."


def _changes(
    state: messages.State, table: messages.Table, rules: Rules, name: str
) -> Iterator[str]:
    """How the next deal will differ from the last."""
    guests = {guest.name: guest for guest in state.guests}
    joining, sizes = list[str](), list[str]()
    for chair in state.chairs:
        if chair.people and not any(
            guests[each].present for each in chair.people if each in guests
        ):
            continue
        who = "you" if name in chair.people else chair.name
        was = table.players[chair.last_seat].dealt if chair.last_seat is not None else None
        if was is None and chair.people[1:]:
            has_totals = not (rules.first_out or table.game_over)
            yield _pair(chair, name) + " The higher of the two totals goes on." * has_totals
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
    if gone := [each.name for at, each in enumerate(table.players) if at not in staying]:
        yield f"The host has taken {some_of(gone)} off the table."


def _pair(chair: messages.Chair, name: str) -> str:
    two = sorted(chair.people, key=lambda each: each != name)
    names = listed(["You" if each == name else each for each in two])
    return f"{names} are a pair, with one deck and one score."
