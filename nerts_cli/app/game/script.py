"""`nerts play --json`: the object that answers each line."""

from nerts_cli.app.activity import Context
from nerts_cli.app.frame import Page, read_page
from nerts_cli.app.game.activity import GameActivity
from nerts_cli.app.game.setup import Setup
from nerts_cli.app.stack import Stack
from nerts_cli.notation.positions import format_position


def start(context: Context, setup: Setup) -> GameActivity:
    return GameActivity(context, setup, reviewer=None)


def answer(stack: Stack, accepted: bool) -> dict[str, object]:
    screen, frame = stack.first, stack.frame()
    assert isinstance(screen, GameActivity)
    seen = screen.match.seen_by(screen.seat, recall=True)
    page = read_page(frame.body) if isinstance(frame.body, Page) else []
    alerts = () if screen.only_looked else frame.alerts
    sentences = [*map(str, frame.notes), *page, *map(str, alerts)]
    state = {
        "ok": accepted,
        "message": " ".join(" ".join(sentences).split()),
        "position": format_position(seen.view, screen.context.settings.recall),
        "scores": seen.scores,
        "round_over": seen.round_over,
        "game_over": seen.game_over,
    }
    if advice := screen.coach.take_answer():
        from nerts_cli.app.hint import as_json

        state["hint"] = as_json(advice)
    return state
