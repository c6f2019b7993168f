"""What comes before the table: the welcome to a new game, or the offer to resume one."""

from collections.abc import Sequence

from nerts_cli.activities.play.frames import level_and_pace
from nerts_cli.activities.play.solo import SoloGame
from nerts_cli.engine.cards import card_of
from nerts_cli.engine.rules import Rules
from nerts_cli.match.game import Game
from nerts_cli.match.record import REAL
from nerts_cli.match.seat_view import SeatView
from nerts_cli.match.seating import Seating
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.commands import Verb
from nerts_cli.notation.commands.vocabulary import WAYS_OUT, Key, enter_key, move_help, turn_key
from nerts_cli.notation.words import counted, listed
from nerts_cli.store.settings import Settings
from nerts_cli.ui.frame import Frame, Grid, Note, Page, clock
from nerts_cli.ui.words.ladder import LadderMatch

OFFERED = "Press Enter to resume that game, or type new."
REPLIES = {"y": True, "yes": True, "n": False, "no": False}  # to that offer
_RUN = tuple(card_of(rank, suit) for rank, suit in ((13, 0), (12, 2), (11, 1), (10, 3), (9, 0)))
_KEYS = (enter_key("to deal"), *WAYS_OUT)


def welcome(solo: SoloGame, settings: Settings, quick: bool, newcomer: bool) -> Frame:
    game, setup, (pacing, _) = solo.game, solo.setup, solo.pacing()
    real = pacing.people[solo.saved.seat].table == REAL
    if solo.ladder_match:
        return _to_rung(solo.ladder_match, settings.rules, pacing.live, real, quick, newcomer)
    rules, rivals, level = game.record.rules, game.record.players - 1, pacing.level
    goal = "The first one out wins." if rules.first_out else f"The game is to {rules.target}."
    if (most := game.record.max_rounds) and not rules.first_out:
        goal = f"The game is to {rules.target}, or for {most} rounds at most."
        goal = "It is one round, and the best score wins." if most == 1 else goal
    heading = f"Race {counted(rivals, 'rival')} to empty" if rivals else "Play alone, and empty"
    pile = rules.pile_in_full
    filler = "any card" if rules.spaces == "any" else f"only your {rules.pile_name} card"
    blocks: list[str | Grid] = [
        "Foundations are shared, and go up in suit from the Ace. Your work piles go down, red on "
        f"black on red, and a space takes {filler}. {goal}",
        Grid((*_first_keys(rules, quick), Verb.HINT.key("a hint, with its reason"))),
    ]
    if real:
        blocks.append("At this real table, a move that does not fit costs you a beat.")
    elif newcomer:
        blocks.append("New to Nerts? `nerts learn` teaches it in ten minutes.")
    pace_ms = setup.start.hands[-1].pace_ms if setup.start and setup.own_paces else level.pace_ms
    paces_ms = [seating.pace_ms or pace_ms for seating in game.seats[1:]]
    if game.record.seats:
        blocks.insert(0, whose_rules(rules, settings.rules) + _company(game, paces_ms))
    page = Page(f"{heading} your {pile}.", tuple(blocks), _RUN)
    corner = level_and_pace(level.name, paces_ms, game.record.has_stand_ins)
    return Frame(page, (f"{rules.name} rules",), corner, _KEYS)


def stand_ins_for(names: Sequence[str]) -> str:
    return f"{'stand-ins' if len(names) > 1 else 'a stand-in'} for {listed(names)}"


def whose_rules(rules: Rules, own: Rules) -> str:
    """A sentence and a space on where the rules came from, if not from the settings."""
    return "" if rules == own else f"The rules are {rules.name}, as on your last score sheet. "


def _to_rung(
    ladder_match: LadderMatch, own: Rules, live: bool, real: bool, quick: bool, newcomer: bool
) -> Frame:
    blocks: list[str | Grid] = [ladder_match.cast(), ladder_match.terms(own, live)]
    if newcomer:
        blocks.append(Grid(_first_keys(own, quick)))
    title = ("the ladder", f"{own.name} rules", *(["a real table"] if real else []))
    return Frame(
        Page(ladder_match.heading, tuple(blocks), _RUN), title, f"{ladder_match.won} won", _KEYS
    )


def offer(seen: SeatView, ladder_match: LadderMatch | None) -> Frame:
    rules, view = seen.rules, seen.view
    left = counted(len(view.me.nerts), f"{rules.pile_name} card")
    where = "is over" if seen.round_over else f"stopped at {clock(seen.clock_ms)}, with {left} left"
    rivals = counted(len(view.rivals), "rival") if view.rivals else "no rivals"
    about = f"Round {seen.round_number} {where}."
    if not ladder_match:
        about += f" It has {rivals} and {rules.name} rules."
    elif not seen.counts:
        about += " You had help, so it does not count."
    if (seen.round_over or seen.round_number > 1) and not rules.first_out:
        about += f" You have {seen.totals[VIEWER]} of {rules.target} points."
    if not seen.live:
        about += " The clock moves only when you act."
    if seen.real:
        about += " It is played at a real table."
    if ladder_match:
        return offer_of(
            f"You have an unfinished match. {ladder_match.heading}", ladder_match.cast(), about
        )
    return offer_of("You have an unfinished game.", about)


def offer_of(heading: str, *about: str | Note | Grid) -> Frame:
    choices = Grid((enter_key("resume it, paused"), Verb.NEW.key("start a new game instead")))
    keys = (enter_key("resume"), Verb.NEW.key("game"), Verb.QUIT.key())
    return Frame(Page(heading, (*about, choices), _RUN), keys=keys)


def _first_keys(rules: Rules, quick: bool) -> tuple[Key, ...]:
    return turn_key(Verb.TURN.does, quick), *move_help(rules, quick)[:3]


def _company(game: Game, paces_ms: list[int]) -> str:
    """Sentences on each player's own style, pace and pile size."""
    rules, (me, *rivals) = game.record.rules, game.seats
    pile = f"{rules.pile_name} card"
    said = [f"You have {counted(me.nerts_size(rules), pile)}."] if me.handicap else []
    for rival, pace_ms in zip(rivals, paces_ms, strict=True):
        size = counted(rival.nerts_size(rules), "card") if rival.handicap else ""
        parts = ", ".join(filter(None, (rival.style, f"{pace_ms / 1000:g} s", size)))
        if rival != Seating():
            said.append(f"{rival.name or 'A rival'}: {parts}.")
    return " ".join(said)
