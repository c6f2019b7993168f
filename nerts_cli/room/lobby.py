"""The lobby: the page that lists who is at the table before the first deal."""

from nerts_cli.engine.rules import Rules
from nerts_cli.notation.words import counted, shortened
from nerts_cli.room import messages
from nerts_cli.room.notes import host_of, is_seated, pair_news, some_of
from nerts_cli.ui.frame import Cell, Grid, Note, Page

_NAME_WIDTH = 15
_NOTICEABLE_LAG_MS = 50


def lobby(state: messages.RoomState, rules: Rules, name: str) -> Page:
    """Returns the lobby as the member called `name` sees it."""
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
    if watchers := [g.name for g in state.guests if not (is_seated(state, g.name) or g.left)]:
        blocks.append(Note(f"Watching: {some_of(watchers)}.", "muted"))
    if own is not None and state.chairs[own].people[1:]:
        blocks.append(Note(pair_news(state.chairs[own], name), "gain"))
    host = host_of(state)
    heading = "This is your table." if host == name else f"You are at {host}'s table."
    return Page(heading, tuple(blocks))


def _status(people: list[messages.SentGuest]) -> Note:
    staying = [each for each in people if not each.left]
    if not staying:
        return Note("left" if people else "virtual", "muted")
    if not all(each.present for each in staying):
        return Note("away", "warning")
    return Note("ready", "good") if all(each.ready for each in staying) else Note("here")
