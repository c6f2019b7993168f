"""The frame for each state of a seat's screen."""

from collections.abc import Sequence
from dataclasses import replace

from nerts_cli.engine.moves import Move
from nerts_cli.match.seat_view import SeatView
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.commands import Verb
from nerts_cli.notation.commands.vocabulary import WAYS_OUT, Key, enter_key, move_keys, turn_key
from nerts_cli.notation.words import shortened
from nerts_cli.store.settings import Settings
from nerts_cli.ui.frame import Frame, clock
from nerts_cli.ui.scene import Scene
from nerts_cli.ui.words.ladder import LadderMatch
from nerts_cli.ui.words.score_sheet import round_and_goal, score_sheet

_LIT_MS = 1500
_PLAY_ON = enter_key("play on")


def table(seen: SeatView, settings: Settings, quick: bool, hinted: tuple[Move, ...]) -> Frame:
    hint = () if seen.counts else (Verb.HINT.key("hint"),)
    keys = (*playing_keys(seen, quick), *hint, *WAYS_OUT)
    return Frame(replace(_scene(seen, settings), hinted=hinted), title(seen), corner(seen), keys)


def playing_keys(seen: SeatView, quick: bool) -> tuple[Key, ...]:
    return turn_key("turn", quick), *move_keys(seen.rules, quick)


def explaining(table: Frame) -> Frame:
    return replace(table, keys=(_PLAY_ON, ("or", "any move")))


def stopped(table: Frame, correction: Scene | None) -> Frame:
    keys = (Verb.UNDO.key("take it back"), Verb.HINT.key("explain"), _PLAY_ON)
    return replace(table, body=correction or table.body, keys=keys)


def paused(
    seen: SeatView, settings: Settings, banner: str = "Paused. Press Enter to play on."
) -> Frame:
    scene = replace(_scene(seen, settings), banner=banner)
    return Frame(scene, title(seen), corner(seen), (_PLAY_ON, *WAYS_OUT))


def sheet(
    seen: SeatView,
    keys: Sequence[Key] = (),
    lesson: str = "",
    ladder_match: LadderMatch | None = None,
    rival: str = "",
) -> Frame:
    page = score_sheet(seen, lesson, ladder_match, rival)
    return Frame(page, title(seen, rival), corner(seen), (*keys, Verb.QUIT.key()))


def level_and_pace(level: str, paces_ms: Sequence[int], stand_ins: bool) -> str:
    if not paces_ms or stand_ins:
        return "stand-ins" if paces_ms else "solitaire"
    paces = " to ".join(f"{ms / 1000:g}" for ms in sorted({min(paces_ms), max(paces_ms)}))
    return f"{level}, {paces} s a move"


def _scene(seen: SeatView, settings: Settings) -> Scene:
    scores = () if seen.rules.first_out else seen.scores
    plays = tuple(event for event in seen.events if event.scored)
    scene = Scene(seen.view, settings.marks, scores=scores, plays=plays, folded=settings.fold)
    return lit(replace(scene, real=seen.real), seen)


def lit(scene: Scene, seen: SeatView) -> Scene:
    """Lights the latest plays: those of the last moments, or in turns those since the last move."""
    mine = next((event for event in reversed(seen.events) if event.seat == VIEWER), None)
    since_ms = seen.clock_ms - _LIT_MS if seen.live else mine.time_ms if mine else 0
    winner = None
    if mine and mine.lost_race and mine.time_ms >= since_ms:
        winner = next((play for play in reversed(scene.plays) if play.move == mine.move), None)
    fresh = sum(play.time_ms >= since_ms for play in scene.plays)
    if winner:
        fresh = max(fresh, len(scene.plays) - scene.plays.index(winner))
    return replace(scene, lit=fresh, beaten_by=winner)


def title(seen: SeatView, rival: str = "") -> tuple[str, ...]:
    if rival:
        return "one round", clock(seen.clock_ms), f"finish ahead of {shortened(rival, 12)}"
    which, goal = round_and_goal(
        seen.rules, seen.round_number, seen.max_rounds, seen.totals[VIEWER]
    )
    return (which, clock(seen.clock_ms), goal)[: 2 if seen.watching else 3]  # it has their total


def corner(seen: SeatView) -> str:
    paces_ms = seen.paces_ms[1:]
    rivals = level_and_pace(seen.level, paces_ms, seen.stand_ins)
    if seen.counts or not (seen.assisted or seen.on_ladder):
        return rivals
    # A range of paces would run into the title.
    return f"assisted · {seen.level if len(set(paces_ms)) > 1 and not seen.stand_ins else rivals}"
