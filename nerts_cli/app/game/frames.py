"""The frame for each state of a game."""

from dataclasses import replace

from nerts_cli.app.frame import Frame, Grid, Note, Page, clock
from nerts_cli.app.game.ladder import Climb
from nerts_cli.app.game.setup import Setup
from nerts_cli.app.game.sheet import score_sheet
from nerts_cli.app.scene import Scene
from nerts_cli.engine.cards import card_of
from nerts_cli.engine.moves import Move
from nerts_cli.engine.rules import Rules
from nerts_cli.match.climbing import counts
from nerts_cli.match.game import Game, Pacing
from nerts_cli.match.record import REAL, RoundRecord
from nerts_cli.match.seating import Seating
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.commands import Verb
from nerts_cli.notation.commands.vocabulary import (
    WAYS_OUT,
    Key,
    enter_key,
    move_help,
    move_keys,
    turn_key,
)
from nerts_cli.notation.words import counted
from nerts_cli.store.settings import Settings

_RUN = tuple(card_of(rank, suit) for rank, suit in ((13, 0), (12, 2), (11, 1), (10, 3), (9, 0)))
_LIT_MS = 1500
_PLAY_ON = enter_key("play on")


def welcome(game: Game, pacing: Pacing, setup: Setup, quick: bool, newcomer: bool) -> Frame:
    rules, rivals, level = game.record.rules, game.record.players - 1, pacing.level
    goal = "The first one out wins." if rules.first_out else f"The game is to {rules.target}."
    if (most := game.record.max_rounds) and not rules.first_out:
        goal = f"The game is to {rules.target}, or for {counted(most, 'round')} at most."
    heading = f"Race {counted(rivals, 'rival')} to empty" if rivals else "Play alone, and empty"
    pile = rules.pile_name if rules.pile_name.endswith("pile") else f"{rules.pile_name} pile"
    filler = "any card" if rules.spaces == "any" else f"only your {rules.pile_name} card"
    blocks: list[str | Grid] = [
        "Foundations are shared, and go up in suit from the Ace. Your work piles go down, red on "
        f"black on red, and a space takes {filler}. {goal}",
        Grid((*_first_keys(rules, quick), Verb.HINT.key("a hint, with its reason"))),
    ]
    if pacing.people[0].table == REAL:
        blocks.append("At this real table, a move that does not fit costs you a beat.")
    elif newcomer:
        blocks.append("New to Nerts? `nerts learn` teaches it in ten minutes.")
    pace_ms = setup.start.hands[-1].pace_ms if setup.start and setup.own_paces else level.pace_ms
    paces_ms = [seating.pace_ms or pace_ms for seating in game.seats[1:]]
    if game.record.seats:
        blocks.insert(0, _company(game, paces_ms))
    page = Page(f"{heading} your {pile}.", tuple(blocks), _RUN)
    keys = (enter_key("to deal"), *WAYS_OUT)
    return Frame(page, (f"{rules.name} rules",), _rivals(level.name, paces_ms), keys)


def rung_welcome(climb: Climb, own: Rules, pacing: Pacing, quick: bool, newcomer: bool) -> Frame:
    blocks: list[str | Grid] = [climb.cast(), climb.terms(own, pacing.live)]
    if newcomer:
        blocks.append(Grid(_first_keys(own, quick)))
    title = (
        "the ladder",
        f"{own.name} rules",
        *["a real table"] * (pacing.people[0].table == REAL),
    )
    keys = (enter_key("to deal"), *WAYS_OUT)
    return Frame(Page(climb.heading, tuple(blocks), _RUN), title, f"{climb.won} won", keys)


def offer(game: Game, climb: Climb | None) -> Frame:
    record, round = game.record, game.round
    left = counted(len(round.view(0).me.nerts), f"{record.rules.pile_name} card")
    where = (
        "is over" if round.over else f"stopped at {clock(round.record.clock_ms)}, with {left} left"
    )
    rivals = counted(record.players - 1, "rival") if record.players > 1 else "no rivals"
    about = f"Round {game.round_number} {where}."
    if not climb:
        about += f" It has {rivals} and {record.rules.name} rules."
    elif not counts(record):
        about += " You had help, so it does not count."
    if game.score_sheet() and not record.rules.first_out:
        about += f" You have {game.totals()[VIEWER]} of {record.rules.target} points."
    if not round.record.live:
        about += " The clock moves only when you act."
    if round.record.people[0].table == REAL:
        about += " It is played at a real table."
    choices = Grid((enter_key("resume it, paused"), Verb.NEW.key("start a new game instead")))
    keys = (enter_key("resume"), Verb.NEW.key("game"), Verb.QUIT.key())
    if climb:
        heading = f"You have an unfinished match. {climb.heading}"
        return Frame(Page(heading, (climb.cast(), about, choices), _RUN), keys=keys)
    return Frame(Page("You have an unfinished game.", (about, choices), _RUN), keys=keys)


def table(game: Game, settings: Settings, quick: bool, hinted: tuple[Move, ...]) -> Frame:
    moves = move_keys(game.record.rules, quick)
    hint = () if counts(game.record) else (Verb.HINT.key("hint"),)
    keys = (turn_key("turn", quick), *moves, *hint, *WAYS_OUT)
    return Frame(replace(_scene(game, settings), hinted=hinted), _title(game), _corner(game), keys)


def explaining(table: Frame) -> Frame:
    return replace(table, keys=(_PLAY_ON, ("or", "any move")))


def stopped(table: Frame, correction: Scene | None) -> Frame:
    keys = (Verb.UNDO.key("take it back"), Verb.HINT.key("explain"), _PLAY_ON)
    return replace(table, body=correction or table.body, keys=keys)


def paused(game: Game, settings: Settings) -> Frame:
    scene = replace(_scene(game, settings), banner="Paused. Press Enter to play on.")
    return Frame(scene, _title(game), _corner(game), (_PLAY_ON, *WAYS_OUT))


def sheet(
    game: Game, climb: Climb | None, lesson: Note | None, reviewable: bool, on_screen: bool
) -> Frame:
    onward = enter_key("next round")
    if game.over:
        onward = (enter_key if on_screen else Verb.NEW.key)(
            climb.onward(game) if climb else "another game"
        )
    review = (Verb.REVIEW.key("review"),) if reviewable else ()
    # On the ladder a retry is help, so nobody is invited to it while their match could count.
    retry = () if counts(game.record) else (Verb.RETRY.key("the same deal again"),)
    keys = (onward, *review, *retry, Verb.QUIT.key())
    return Frame(score_sheet(game, lesson, climb), _title(game), _corner(game), keys)


def _first_keys(rules: Rules, quick: bool) -> tuple[Key, ...]:
    return turn_key(Verb.TURN.does, quick), *move_help(rules, quick)[:3]


def _scene(game: Game, settings: Settings) -> Scene:
    round = game.round
    scores = () if game.record.rules.first_out else tuple(round.scores())
    plays = tuple(event for event in round.record.events if event.scored)
    scene = Scene(round.view(0), settings.marks, scores=scores, plays=plays, folded=settings.fold)
    return _lit(replace(scene, real=round.record.people[0].table == REAL), round.record)


def _lit(scene: Scene, record: RoundRecord) -> Scene:
    """With what has just happened: in the last moments live, and otherwise since the last move."""
    mine = next((event for event in reversed(record.events) if event.seat == VIEWER), None)
    since_ms = record.clock_ms - _LIT_MS if record.live else mine.time_ms if mine else 0
    winner = None
    if mine and mine.lost_race and mine.time_ms >= since_ms:
        winner = next((play for play in reversed(scene.plays) if play.move == mine.move), None)
    lit = sum(play.time_ms >= since_ms for play in scene.plays)
    if winner:
        lit = max(lit, len(scene.plays) - scene.plays.index(winner))
    return replace(scene, lit=lit, beaten_by=winner)


def _title(game: Game) -> tuple[str, ...]:
    rules = game.record.rules
    of = f" of {game.record.max_rounds}" if game.record.max_rounds and not rules.first_out else ""
    goal = (
        "first out wins" if rules.first_out else f"total {game.totals()[VIEWER]} of {rules.target}"
    )
    return f"round {game.round_number}{of}", clock(game.round.record.clock_ms), goal


def _corner(game: Game) -> str:
    played = game.round.record
    paces_ms = played.rivals_paces_ms(0)
    assisted = not counts(game.record) if game.record.rung else played.people[0].assisted
    if assisted and len(set(paces_ms)) > 1:  # a range of paces would run into the title
        return f"assisted · {played.level}"
    return "assisted · " * assisted + _rivals(played.level, paces_ms)


def _rivals(level: str, paces_ms: list[int]) -> str:
    if not paces_ms:
        return "solitaire"
    paces = " to ".join(f"{ms / 1000:g}" for ms in sorted({min(paces_ms), max(paces_ms)}))
    return f"{level}, {paces} s a move"


def _company(game: Game, paces_ms: list[int]) -> str:
    """What each player has of their own."""
    rules, (me, *rivals) = game.record.rules, game.seats
    pile = f"{rules.pile_name} card"
    said = [f"You have {counted(me.nerts_size(rules), pile)}."] * bool(me.handicap)
    for rival, pace_ms in zip(rivals, paces_ms, strict=True):
        size = counted(rival.nerts_size(rules), "card") * bool(rival.handicap)
        parts = ", ".join(filter(None, (rival.style, f"{pace_ms / 1000:g} s", size)))
        said += [f"{rival.name or 'A rival'}: {parts}."] * (rival != Seating())
    return " ".join(said)
