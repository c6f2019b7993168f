"""`nerts host --json` and `nerts join --json`: the object that answers each line."""

from nerts_cli.activities.play.json_output import answer_of
from nerts_cli.activities.shared_table.guest_screen import GuestScreen
from nerts_cli.activities.shared_table.host_screen import HostScreen
from nerts_cli.match.viewer import turned
from nerts_cli.ui.stack import Stack


def answer(stack: Stack, accepted: bool) -> dict[str, object]:
    screen = stack.first
    assert isinstance(screen, GuestScreen)
    room, seen = screen.room, screen.seen if screen.is_dealt else None
    if room.table:
        players = turned([each.name for each in room.table.players], room.seat or 0)
    else:
        own = (at for at, chair in enumerate(room.chairs) if screen.name in chair.people)
        players = turned([chair.name for chair in room.chairs], next(own, 0))
    state = answer_of(stack, accepted, seen) | {"players": players}
    if not seen:
        state["scores"] = [0] * len(players)
    if room.is_face_down:
        state["position"] = None
    if isinstance(screen, HostScreen):
        state["link"] = screen.links.guests
    return state
