"""The `auto` level's next round, from the rounds that are stored."""

from nerts_cli.match.auto_level import AUTO, MEMORY, auto_level, pace_change
from nerts_cli.match.game import Pacing
from nerts_cli.store.database import Store
from nerts_cli.store.summaries import latest_summaries


def next_auto_pacing(store: Store, live: bool, my_pace_ms: int | None) -> tuple[Pacing, str]:
    """The pacing, and a sentence if the rivals' pace has changed. Save the last round first."""
    history = latest_summaries(store, MEMORY, live, level=AUTO.name, rivals=True)
    if not live:
        # Left to follow the rivals' pace, the player would feel no change in it.
        my_pace_ms = my_pace_ms or AUTO.pace_ms
    elif history:
        my_pace_ms = my_pace_ms or history[-1].player_pace_ms
    level = auto_level(history, my_pace_ms)
    before_ms = history[-1].pace_ms if history else None
    return Pacing(level, live, my_pace_ms), pace_change(before_ms or level.pace_ms, level.pace_ms)
