"""Notes for one person at a shared table, such as who is ready and who is covered."""

from collections.abc import Iterator

from nerts_cli.notation.words import counted, listed
from nerts_cli.room import messages
from nerts_cli.ui.frame import Note

LOST = "The host cannot be reached. Your seat is here when they are back."
_MOST_NAMED = 3


def notes(state: messages.RoomState, name: str) -> Iterator[Note]:
    """Yields the notes that apply now to the member called `name`."""
    table = state.table
    if state.closed:
        yield Note(f"{host_of(state)} has closed the table. Thank you for playing.", "warning")
    elif not is_seated(state, name):
        yield Note("The table is full, so you are watching. The host can pair you with someone.")
    elif not table or table.round_over:
        yield from _before_deal(state, name)
    elif state.seat is None:
        yield Note("You are watching. You are in the next deal.")
    else:
        yield from _covers(table, state.seat)


def awaited(state: messages.RoomState) -> list[messages.SentGuest]:
    """Returns the members whom the next deal is waiting for."""
    return [guest for guest in _seated(state) if not (guest.present and guest.ready)]


def is_seated(state: messages.RoomState, name: str) -> bool:
    """Whether that member has a chair for the next deal."""
    return any(name in chair.people for chair in state.chairs)


def is_ready(state: messages.RoomState, name: str) -> bool:
    return any(guest.name == name and guest.ready for guest in state.guests)


def host_of(state: messages.RoomState) -> str:
    return state.guests[0].name if state.guests else "The host"


def some_of(names: list[str]) -> str:
    """Lists a few names in words, and counts the rest as others."""
    if len(names) <= _MOST_NAMED:
        return listed(names)
    return listed([*names[: _MOST_NAMED - 1], counted(len(names) - _MOST_NAMED + 1, "other")])


def pair_news(chair: messages.SentChair, name: str) -> str:
    """Returns the sentence that tells the member called `name` about a pair."""
    two = sorted(chair.people, key=lambda each: each != name)
    names = listed(["You" if each == name else each for each in two])
    return f"{names} are a pair, with one deck and one score."


def _seated(state: messages.RoomState) -> list[messages.SentGuest]:
    return [guest for guest in state.guests if is_seated(state, guest.name) and not guest.left]


def _before_deal(state: messages.RoomState, name: str) -> Iterator[Note]:
    ready = [guest.name for guest in _seated(state) if guest.present and guest.ready]
    if state.phase == "countdown":
        yield Note(f"Dealing in {state.banner}…", "gain")
    elif is_ready(state, name):
        names = [guest.name + " (away)" * (not guest.present) for guest in awaited(state)]
        yield Note(f"You are ready. Waiting for {some_of(names)}.", "good")
    elif ready:
        yield Note(f"{some_of(ready)} {'are' if ready[1:] else 'is'} waiting for you.", "warning")


def _covers(table: messages.SentTable, seat: int) -> Iterator[Note]:
    if table.players[seat].covered:
        yield Note("A virtual rival is playing for you. Any move takes over.", "warning")
    elif table.players[seat].cover_moved_last:
        yield Note("A virtual rival played for you while you were away.", "warning")
    if others := [p.name for at, p in enumerate(table.players) if p.covered and at != seat]:
        yield Note(f"A virtual rival is playing for {some_of(others)}.", "muted")
