"""How fast and how well the rivals play the next round."""

from dataclasses import replace
from functools import partial

from nerts_cli.activities.play.setup import Setup
from nerts_cli.match.auto_level import AUTO, MEMORY, auto_level, pace_change
from nerts_cli.match.game import Game, Pacing
from nerts_cli.match.ladder_match import pacing_on
from nerts_cli.match.levels import CUSTOM, LEVELS, Level
from nerts_cli.match.record import SORTED
from nerts_cli.match.seating import Seating
from nerts_cli.store.database import Store
from nerts_cli.store.settings import Settings
from nerts_cli.store.summaries import latest_summaries


def next_pacing(
    store: Store, game: Game, settings: Settings, setup: Setup, live: bool
) -> tuple[Pacing, str]:
    """The next round's pacing, and a sentence on any change. A game keeps its level and table."""
    my_pace_ms = _ms(settings.my_pace)
    table = settings.table
    if game.record.rounds:
        (person,) = game.round.record.people.values()
        table = person.table
    if rung := game.record.rung:
        return pacing_on(rung, live, table), ""
    if game.record.rounds:
        last = game.round.record
        seats = zip(last.deal.hands, game.seats, strict=True)
        paces_ms = [hand.pace_ms for hand, seating in seats if not seating.pace_ms]
        level = Level(last.level, last.style, paces_ms[-1])
        my_pace_ms = my_pace_ms or (None if last.live else last.deal.me.pace_ms)
    else:
        level = LEVELS.get(settings.level, AUTO)
        # A chosen position says nothing about the pace that suits the player.
        if settings.pace or settings.style or setup.own_paces or (setup.start and level is AUTO):
            level = custom_level(level, settings)
        elif any(seating != Seating(seating.name) for seating in game.seats):
            # Nor do unlike players, but `auto` still knows a pace for those who have none.
            known = next_auto_pacing(store, live, my_pace_ms, table)[0].level
            level = replace(known if level is AUTO else level, name=CUSTOM)
        if not my_pace_ms and any(seating.matched for seating in game.seats):
            from nerts_cli.store.form import load_form  # most games need none of it

            my_pace_ms = load_form(store).pace_ms()
    if level.name == AUTO.name and game.record.players > 1:
        return next_auto_pacing(store, live, my_pace_ms, table)
    return Pacing.solo(level, live, my_pace_ms, table), ""


def custom_level(level: Level, settings: Settings) -> Level:
    """The level, with any pace and style of the settings in place of its own."""
    return Level(CUSTOM, settings.style or level.style, _ms(settings.pace) or level.pace_ms)


def next_auto_pacing(
    store: Store, live: bool, my_pace_ms: int | None, table: str = SORTED
) -> tuple[Pacing, str]:
    """The pacing of level `auto`, from the stored rounds, so save the last one first.

    The sorted table and the real one each have a pace, which starts from that of the other.
    """
    latest = partial(latest_summaries, store, MEMORY, live, level=AUTO.name, rivals=True)
    history = latest(table=table) or latest()
    if not live:
        # Left to follow the rivals' pace, the player would feel no change in it.
        my_pace_ms = my_pace_ms or AUTO.pace_ms
    elif history:
        my_pace_ms = my_pace_ms or history[-1].player_pace_ms
    level = auto_level(history, my_pace_ms)
    before_ms = history[-1].pace_ms if history else None
    change = pace_change(before_ms or level.pace_ms, level.pace_ms)
    return Pacing.solo(level, live, my_pace_ms, table), change


def _ms(seconds: float | None) -> int | None:
    return round(1000 * seconds) if seconds else None
