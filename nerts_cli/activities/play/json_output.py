"""`nerts play --json`: the object that answers each line."""

from nerts_cli.activities.play.activity import GameActivity
from nerts_cli.activities.play.setup import Setup
from nerts_cli.match.seat_view import SeatView
from nerts_cli.notation.positions import format_position
from nerts_cli.ui.activity import Context
from nerts_cli.ui.frame import Page, read_page
from nerts_cli.ui.stack import Stack


def start(context: Context, setup: Setup) -> GameActivity:
    return GameActivity(context, setup, reviewer=None)


def message_of(stack: Stack) -> str:
    """All that the screen says in answer to the last line, as one text."""
    frame = stack.frame()
    page = read_page(frame.body) if isinstance(frame.body, Page) else []
    alerts = () if stack.first.only_looked else frame.alerts
    return " ".join(" ".join([*map(str, frame.notes), *page, *map(str, alerts)]).split())


def answer_of(stack: Stack, accepted: bool, seen: SeatView | None) -> dict[str, object]:
    """The JSON keys that `play`, `host` and `join` share. `seen` is None before the deal."""
    return {
        "ok": accepted,
        "message": message_of(stack),
        "position": seen and format_position(seen.view, stack.first.context.settings.recall),
        "scores": seen.scores if seen else (),
        "round_over": bool(seen and seen.round_over),
        "game_over": bool(seen and seen.game_over),
    }


def answer(stack: Stack, accepted: bool) -> dict[str, object]:
    screen = stack.first
    assert isinstance(screen, GameActivity)
    state = answer_of(stack, accepted, screen.match.seen_by(screen.seat, recall=True))
    if advice := screen.coach.take_answer():
        from nerts_cli.activities.hint.answer import as_json

        state["hint"] = as_json(advice)
    return state
