"""The lobby: who is here, who is ready, and for the host, how to let others in."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from nerts_cli.app.frame import Grid, Note, Page
from nerts_cli.app.room import messages
from nerts_cli.engine.rules import Rules
from nerts_cli.notation.words import counted, listed, shortened

_NAME_WIDTH = 15
_MOST_NAMED = 3
_REACHES = {
    "network": "Traffic is not encrypted, so play on a network that you trust.",
    "machine": "Only this machine can reach it. Traffic is not encrypted.",
    "tunnel": "Traffic is encrypted as far as your tunnel.",
}


@dataclass(frozen=True)
class Invitation:
    link: str
    own_link: str  # it seats a phone as the host
    listening: str  # where, in words
    reach: Literal["network", "machine", "tunnel"]
    others: tuple[str, ...]  # addresses that this machine also has
    is_kept: Callable[[], bool]  # whether `--resume` would find the table as it is


def lobby(heading: str, state: messages.State, rules: Rules) -> Page:
    guests = {guest.name: guest for guest in state.guests}
    uneven = any(chair.nerts_size != rules.nerts_size for chair in state.chairs)
    rows, sentences = [], []
    for chair in state.chairs:
        people = [guests[name] for name in chair.people if name in guests]
        size = counted(chair.nerts_size, "card") if uneven else ""
        credit = f"{max(each.credit_ms for each in people)} ms" if people else ""
        rows.append((shortened(chair.name, _NAME_WIDTH), _status(people), size, credit))
        sentences.append(f"{chair.name}: {', '.join(filter(None, (str(_status(people)), size)))}.")
    seated = {name for chair in state.chairs for name in chair.people}
    watchers = [name for name in guests if name not in seated]
    blocks: list[Grid | Note] = [Grid(tuple(rows), ("", "", "", "lag"), sentences=tuple(sentences))]
    if watchers:
        blocks.append(Note(f"Watching: {some_of(watchers)}.", "muted"))
    return Page(heading, tuple(blocks))


def unready(state: messages.State) -> list[str]:
    """Those whom the deal waits for."""
    seated = {name for chair in state.chairs for name in chair.people}
    return [each.name for each in state.guests if each.name in seated and _holds_up(each)]


def some_of(names: list[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return listed(names)
    return listed([*names[: _MOST_NAMED - 1], counted(len(names) - _MOST_NAMED + 1, "other")])


def host_notes(invitation: Invitation, nobody_comes: bool) -> Iterator[Note]:
    if nobody_comes and invitation.reach == "tunnel":
        yield Note("Nobody yet? Check that the tunnel runs, and leads to this port.", "warning")
    elif nobody_comes:
        others = listed(invitation.others[:_MOST_NAMED], "or")
        again = f" Or host again with --bind {others}." if others else ""
        advice = "Nobody yet? Check that the phones are on this Wi-Fi, and that your firewall"
        yield Note(f"{advice} lets the port through.{again}", "warning")
    yield Note(f"Listening on {invitation.listening}. {_REACHES[invitation.reach]}", "muted")


def _status(people: list[messages.Guest]) -> Note:
    if not people:
        return Note("virtual", "muted")
    if not any(each.present for each in people):
        return Note("away", "warning")
    return Note("here") if any(map(_holds_up, people)) else Note("ready", "good")


def _holds_up(guest: messages.Guest) -> bool:
    return guest.present and not guest.ready
