"""A score sheet as a page, and as JSON."""

from nerts_cli.engine.cards import KING, card_of
from nerts_cli.engine.standings import leader
from nerts_cli.notation.words import counted, listed, shortened, signed, spelled
from nerts_cli.people.names import ME, members
from nerts_cli.people.sheet import Sheet
from nerts_cli.ui.frame import Bar, Cell, Grid, Note, Page
from nerts_cli.ui.scene import SUITS

_ROUNDS, _ROWS, _NAME_WIDTH = 6, 10, 14  # the most that there is room for


def sheet_page(sheet: Sheet, last: int | None = None, *blocks: str | Note | None) -> Page:
    """Returns a sheet as a page that shows a few rounds, up to the one numbered `last`."""
    last = last or len(sheet.rounds)
    numbers = range(1, len(sheet.rounds) + 1)[max(0, last - _ROUNDS) :][:_ROUNDS]
    totals, first_out = sheet.totals(), sheet.rules.first_out
    shown = sorted(sheet.names, key=lambda name: name not in sheet.nerts_sizes)[:_ROWS]
    unlike = any(cards != sheet.rules.nerts_size for cards in sheet.nerts_sizes.values())
    race = "wins" if first_out else f"race to {sheet.rules.target}"
    most = max(1, *totals.values()) if first_out else sheet.rules.target

    def row(name: str) -> tuple[Cell, ...]:
        latest = sheet.rounds[-1].entries.get(name) if sheet.rounds else None
        return (
            Note(shortened(name, _NAME_WIDTH), "plain" if name in sheet.nerts_sizes else "muted"),
            *([str(sheet.nerts_sizes.get(name, ""))] if unlike else []),
            *(_cell(sheet, name, number, number == last) for number in numbers),
            Bar(totals[name], most, gained=latest.points if latest else 0),
            str(totals[name]),
        )

    grid = Grid(
        tuple(map(row, shown)),
        ("", *(["cards"] if unlike else []), *map(str, numbers), race, "total"),
        chosen=shown.index(sheet.mine) if sheet.mine in shown else None,
        sentences=(_said(sheet, last, totals),),
    )
    heading, outcome = headlines(sheet)
    cards = tuple(card_of(KING, suit) for suit in SUITS if sheet.winner and not first_out)
    return Page(heading, (grid, *filter(None, blocks)), cards, outcome)


def headlines(sheet: Sheet) -> tuple[str, str]:
    """Returns two sentences: what has just happened, and where that leaves the game."""
    rules, totals, rounds = sheet.rules, sheet.totals(), len(sheet.rounds)
    if not rounds:
        goal = "The first one out wins." if rules.first_out else f"It is to {rules.target}."
        return "A new game.", goal
    best, second = sorted(totals.values(), reverse=True)[:2]
    place = leader([*totals.values()])
    if rules.first_out:  # each round is a game, so the news is how the evening stands
        heading = f"{'You' if sheet.winner == ME else sheet.winner or 'Nobody'} went out."
        if place is None:
            return heading, f"The lead is tied, at {counted(best, 'win')}."
        return heading, f"{_does(sheet.names[place], 'lead')}, with {counted(best, 'win')}."
    if sheet.winner:
        return f"{_does(sheet.winner, 'win')} the game!", f"That was round {rounds}."
    heading = f"After {counted(rounds, 'round')}:"
    if place is not None:
        return heading, f"{_does(sheet.names[place], 'lead')} by {best - second}."
    return heading, f"The lead is tied{': one more round' if best >= rules.target else ''}."


def as_json(sheet: Sheet, ok: bool, message: str) -> dict[str, object]:
    return {
        "ok": ok,
        "message": message,
        "players": sheet.names,
        "totals": [*sheet.totals().values()],
        "rounds": len(sheet.rounds),
        "winner": sheet.winner,
        "playing": sheet.playing,
    }


def _does(name: str, verb: str) -> str:
    return f"You {verb}" if name == ME else f"{name} {verb}{'' if members(name)[1:] else 's'}"


def _cell(sheet: Sheet, name: str, number: int, lit: bool) -> Cell:
    if not (entry := sheet.rounds[number - 1].entries.get(name)):
        return ""
    tone = "gain" if entry.points > 0 else "loss" if entry.points else "plain"
    text = (
        ("out" if entry.points else "·") if sheet.rules.first_out else signed(entry.points) or "0"
    )
    return Note(text, tone if lit else "muted")


def _said(sheet: Sheet, number: int, totals: dict[str, int]) -> str:
    if not sheet.rounds:
        return f"Playing: {listed(sheet.playing)}."
    entries = sheet.rounds[number - 1].entries
    scores = ", ".join(f"{name} {spelled(entry.points)}" for name, entry in entries.items())
    so_far = ", ".join(f"{name} {spelled(total)}" for name, total in totals.items())
    if sheet.rules.first_out:
        out = next((name for name, entry in entries.items() if entry.points), "nobody")
        return f"Round {number}: {'you' if out == ME else out} went out. Wins: {so_far}."
    return f"Round {number}: {scores}. Totals, of {sheet.rules.target}: {so_far}."
