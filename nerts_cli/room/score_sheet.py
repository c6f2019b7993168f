"""The score sheet at a shared table: the usual one, plus who sat out and what changes next."""

from collections.abc import Iterator
from dataclasses import replace

from nerts_cli.engine.cards import KING, card_of
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.standings import leader
from nerts_cli.match.seat_view import SeatView
from nerts_cli.notation.words import spelled
from nerts_cli.room import messages
from nerts_cli.room.next_deal import changes
from nerts_cli.room.notes import some_of
from nerts_cli.ui.frame import Bar, Cell, Grid, Note, Page
from nerts_cli.ui.scene import SUITS
from nerts_cli.ui.words.score_sheet import score_sheet, short_name


def sheet(seen: SeatView, state: messages.RoomState, name: str, lesson: str = "") -> Page:
    """Returns the score sheet after a round, as the member called `name` sees it."""
    table = state.table
    assert table
    page = score_sheet(seen, lesson)
    grid, *rest = page.blocks
    assert isinstance(grid, Grid)
    missing = [guest for guest in state.guests if guest.seat is None and _has_row(guest)]
    grid = _with_rows_for(missing, grid, seen, name)
    about = " ".join(_about_round(state, table, name, missing))
    ahead = "" if state.closed else " ".join(changes(state, table, seen.rules, name))
    blocks = (Note(about), Note(ahead, "gain"), *rest)
    heading, outcome, cards = page.heading, page.outcome, page.cards
    if table.out is not None and table.players[table.out].covered:
        whom = "you" if table.out == state.seat else table.players[table.out].name
        heading, cards = f"A virtual rival went out for {whom}.", ()
    if table.game_over:
        heading, outcome, cards = outcome, heading, tuple(card_of(KING, suit) for suit in SUITS)
    elif missing and not seen.rules.first_out and max(seen.totals) < seen.rules.target:
        outcome = _lead(state, table, missing, name)
    return Page(heading, (grid, *filter(str, blocks)), cards, outcome)


def _has_row(guest: messages.SentGuest) -> bool:
    return guest.total is not None or not (guest.present or guest.left)


def _with_rows_for(
    missing: list[messages.SentGuest], grid: Grid, seen: SeatView, name: str
) -> Grid:
    """Adds a row for each who missed the round: in order of total, until the game is over."""
    rows = [*grid.rows, *(_row_of(guest, grid, name, seen.rules) for guest in missing)]
    said = [*grid.sentences, *(_said_of(guest, seen.rules) for guest in missing)]
    totals = [*sorted(seen.totals, reverse=True), *(guest.total or 0 for guest in missing)]
    is_race = not (seen.game_over or seen.rules.first_out)
    order = sorted(range(len(rows)), key=lambda at: -totals[at] * is_race)
    return replace(
        grid,
        rows=tuple(rows[at] for at in order),
        sentences=tuple(said[at] for at in order),
        chosen=None if grid.chosen is None else order.index(grid.chosen),
    )


def _lead(
    state: messages.RoomState,
    table: messages.SentTable,
    missing: list[messages.SentGuest],
    name: str,
) -> str:
    """Says who leads, counting those who missed the round, as the usual sentence does not."""
    players = enumerate(table.players)
    totals = [(p.name, at == state.seat, p.total + p.score) for at, p in players]
    totals += [(g.name, g.name == name, g.total or 0) for g in missing]
    if (ahead := leader([total for *_, total in totals])) is None:
        return "The lead is shared."
    who, is_own, _ = totals[ahead]
    return "You lead." if is_own else f"{who} leads."


def _row_of(guest: messages.SentGuest, grid: Grid, name: str, rules: Rules) -> tuple[Cell, ...]:
    """Returns the row of somebody who was not in the round."""
    total = guest.total or 0
    why = "left" if guest.left else "sat out" if guest.present else "away"
    rest = (
        Bar(total, cell.most) if isinstance(cell, Bar) else str(total) * (heading == "total")
        for heading, cell in zip(grid.headings[2:], grid.rows[0][2:], strict=True)
    )
    who = "You" if guest.name == name else short_name(guest.name, rules)
    return who, Note(why, "muted"), *rest


def _said_of(guest: messages.SentGuest, rules: Rules) -> str:
    total = "" if rules.first_out else f" Total: {spelled(guest.total or 0)}."
    return f"{guest.name} sat this round out.{total}"


def _about_round(
    state: messages.RoomState,
    table: messages.SentTable,
    name: str,
    missing: list[messages.SentGuest],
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
