"""The frame for each stage of a game."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from nerts_cli.engine.rules import Rules
from nerts_cli.match.game import Game
from nerts_cli.match.record import PLAYER
from nerts_cli.store.settings import Settings
from nerts_cli.ui.frame import Frame
from nerts_cli.ui.game import pages
from nerts_cli.ui.game.sheet import score_sheet
from nerts_cli.ui.game.sitting import Sitting

if TYPE_CHECKING:
    from nerts_cli.ui.game.playing import Playing

_WAYS_OUT = (("help", ""), ("quit", ""))


def welcome_frame(sitting: Sitting, quick: bool, newcomer: bool) -> Frame:
    game = sitting.game
    level = sitting.next_pacing()[0].level
    start = sitting.setup.start
    pace_ms = start.hands[-1].pace_ms if start and sitting.setup.own_paces else level.pace_ms
    return Frame(
        f"{game.record.rules.name} rules",
        pages.welcome(game, quick, newcomer),
        keys=(("Enter", "to deal"), *_WAYS_OUT),
        corner=_rivals(game, level.name, pace_ms),
    )


def offer_frame(game: Game) -> Frame:
    return Frame("", pages.offer(game), keys=(("Enter", "resume"), ("new", "game"), ("quit", "")))


def help_frame(rules: Rules, quick: bool, on_screen: bool) -> Frame:
    keys = (("Enter", "go back"),) if on_screen else ()
    return Frame("help", pages.help_page(rules, quick), keys=keys)


def sheet_frame(game: Game, review: Sequence[str], on_screen: bool) -> Frame:
    onward = ("Enter", "next round")
    if game.over:
        onward = ("Enter" if on_screen else "new", "another game")
    keys = (onward, ("retry", "the same deal again"), ("quit", ""))
    return Frame(_title(game), score_sheet(game, review), keys=keys, corner=_corner(game))


def table_frame(sitting: Sitting, playing: "Playing", settings: Settings, paused: bool) -> Frame:
    game, coach = sitting.game, playing.coach
    if paused:
        scene = playing.scene(settings, "Paused. Press Enter to play on.")
        keys = (("Enter", "play on"), *_WAYS_OUT)
        return Frame(_title(game), scene, keys=keys, corner=_corner(game))
    return Frame(
        _title(game),
        playing.scene(settings),
        tuple(coach.notes(settings.quick)),
        _keys(playing, settings),
        "clock stopped" if coach.stops_clock and sitting.live else _corner(game),
        playing.alerts(settings.quick),
    )


def _keys(playing: "Playing", settings: Settings) -> pages.Keys:
    if playing.coach.mistake:
        return (("u", "take it back"), ("?", "explain"), ("Enter", "play on"))
    if playing.coach.awaits_enter:
        return (("Enter", "play on"), ("or", "any move"))
    return pages.playing_keys(playing.round.record.deal.rules, settings.quick)


def _title(game: Game) -> str:
    rules = game.record.rules
    of = f" of {game.record.max_rounds}" if game.record.max_rounds and not rules.first_out else ""
    goal = (
        "first out wins" if rules.first_out else f"total {game.totals()[PLAYER]} of {rules.target}"
    )
    return f"round {game.round_number}{of}   {pages.clock(game.round.record.clock_ms)}   {goal}"


def _corner(game: Game) -> str:
    played = game.round.record
    rivals = _rivals(game, played.level, played.deal.hands[-1].pace_ms)
    return f"assisted · {rivals}" if played.assisted else rivals


def _rivals(game: Game, level: str, pace_ms: int) -> str:
    return f"{level}, {pace_ms / 1000:g} s a move" if game.record.players > 1 else "solitaire"
