"""The game that is asked for: the settings with the flags laid over them, and where to start."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from nerts_cli.engine.cards import DECK_SIZE
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.view import UNKNOWN, Hand, View
from nerts_cli.errors import InputError
from nerts_cli.match.game import GameRecord
from nerts_cli.match.ladder import Rung
from nerts_cli.match.ladder_match import match_on
from nerts_cli.match.seating import Seating, named_person, parse_seating
from nerts_cli.notation.words import counted
from nerts_cli.store.settings import Settings, parse_setting
from nerts_cli.ui.activity import Context

if TYPE_CHECKING:
    from nerts_cli.notation.positions import Position


@dataclass(frozen=True)
class Setup:
    """What a command asks of a game, beyond the settings."""

    seed: int | None = None
    rounds: int | None = None
    start: View | None = None  # the first round's position
    players: int | None = None  # otherwise as `start` or the settings say
    rivals: tuple[Seating, ...] = ()  # in place of those of the settings
    rules: Rules | None = None  # likewise
    rival: str = ""  # the goal is to finish ahead of this one
    names_seed: bool = True  # on the score sheet, so that the deal can be had again
    own_paces: bool = False  # those of `start`, not the level's
    assumptions: tuple[str, ...] = ()  # made in reading `start`
    assisted: bool = False  # the player has seen how `start` goes on
    ladder: bool = False  # it sets aside what the settings say of rivals
    rung: Rung | None = None  # of the ladder, if not the one that it suggests
    resume: bool = False
    game: int | None = None  # the id of the one to resume, if not the latest
    new: bool = False  # the flags describe a new game, so no other is offered
    scripted: bool = False  # a program plays, and counts on `stuck` taking one beat

    def record(self, context: Context, rung: Rung | None = None) -> GameRecord:
        settings = context.settings
        seed = context.random.randrange(10**9) if self.seed is None else self.seed
        if rung:
            return match_on(rung, settings.rules, seed)
        rivals, rules = list(self.rivals), self.rules or settings.rules
        if settings.against and not rivals:
            from nerts_cli.activities.people import known  # most games need none of it

            rivals = known.seat_rivals(context.store, settings.against)
            if any(map(named_person, settings.against)) and not self.start:
                rules = known.load_people(context.store).rules(settings)
        asked = 1 + (len(rivals) or settings.opponents)
        players = len(self.start.hands) if self.start else self.players or asked
        seats = (Seating(handicap=settings.handicap), *rivals, *[Seating()] * players)[:players]
        for seating in seats:
            seating.nerts_size(rules)  # refuses a bad one now, and not at the deal
        unlike = any(seating != Seating() for seating in seats)
        return GameRecord(rules, players, seed, self.rounds, seats=seats if unlike else ())

    def for_another_game(self, ladder: bool) -> "Setup":
        """The setup of the next game: the same rivals, without the seed or the position."""
        players = len(self.start.hands) if self.start else self.players
        return Setup(rounds=self.rounds, players=players, ladder=ladder, scripted=self.scripted)


def with_flags(settings: Settings, flags: Mapping[str, object]) -> Settings:
    """The settings with the command's flags, by key, laid over them. None means not given."""
    given: dict[str, Any] = {
        key.replace("-", "_"): parse_setting(key, value)
        for key, value in flags.items()
        if value is not None
    }
    if "level" in given:  # it sets both dials, whatever the settings say of them
        settings = replace(settings, pace=None, style=None)
    if given.keys() & {"opponents", "level", "pace", "style"}:
        settings = with_no_seats(settings)
    settings = replace(settings, **given)
    if "opponents" in given and settings.against and settings.opponents != len(settings.against):
        seated = counted(len(settings.against), "rival")
        raise InputError(f"--opponents is {settings.opponents}, but --against seats {seated}.")
    return replace(settings, opponents=len(settings.against) or settings.opponents)


def with_no_seats(settings: Settings) -> Settings:
    """The settings without their named rivals and handicap, for a game that has others."""
    return replace(settings, against=(), handicap=0)


def read_start(path: str, settings: Settings) -> "Position":
    """Reads the position to start from.

    Rivals that it leaves out are dealt afresh, unless the foundations hold their cards.
    """
    from nerts_cli.notation.positions import parse_position, read_text

    text = read_text(path)
    position = parse_position(text, rules=settings.rules, unseen_rivals=settings.opponents)
    if all(len(hand.cards) == DECK_SIZE for hand in position.view.rivals):
        position = parse_position(text, rules=settings.rules, unseen_rivals=0)
    if any(position.view.totals):
        afresh = "This is a new game, so every total starts at 0."
        return replace(position, assumed=(*position.assumed, afresh))
    return position


def with_rivals(position: View, number: int, against: Sequence[str] = ()) -> View:
    """`position` with rivals added, their cards undealt, or with its last ones taken away."""
    rules, leaving = position.rules, position.rivals[number:]
    if any(len(hand.cards) < DECK_SIZE for hand in leaving):
        raise InputError(
            f"{'--against' if against else f'--opponents {number}'} does not fit the position: "
            f"its foundations hold cards "
            f"from {counted(len(position.rivals), 'rival')}."
        )
    hands = list(position.hands[: 1 + number])
    for rival in range(len(position.rivals), number):
        typed = against[rival] if against[rival:] else "auto"
        size = (named_person(typed) or parse_seating(typed)).nerts_size(rules)
        piles = ((UNKNOWN,),) * rules.work_piles
        stock = (UNKNOWN,) * (DECK_SIZE - size - rules.work_piles)
        hands.append(
            Hand((UNKNOWN,) * size, piles, stock=stock, pace_ms=position.hands[-1].pace_ms)
        )
    return replace(position, hands=tuple(hands))
