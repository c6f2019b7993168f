"""Virtual rivals for a shared table."""

from dataclasses import replace

from nerts_cli.app.activity import Context
from nerts_cli.app.game.pacing import next_auto_pacing
from nerts_cli.app.people.known import seat_rivals
from nerts_cli.match.levels import LEVELS
from nerts_cli.match.seating import Seating


def rival_for(text: str, context: Context) -> Seating:
    """As `--against` has it. What that leaves out is as in the host's own games."""
    rival, settings = seat_rivals(context.store, [text])[0], context.settings
    level = LEVELS.get(settings.level) or next_auto_pacing(context.store, True, None)[0].level
    return replace(rival, style=rival.style or level.style, pace_ms=rival.pace_ms or level.pace_ms)
