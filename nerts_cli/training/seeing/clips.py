"""What a drill shows. A clip is a few beats on one table, which the engine plays beforehand.

The dealer sees the hidden cards, and may arrange them. A beat holds only the player's view.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple, TypeAlias

from nerts_cli.coach.patterns import Pattern, plays_in
from nerts_cli.engine.cards import ACE, Card, builds_on, card_of, suit_of
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.moves import TURN, Move, moved_card, to_foundation, to_pile
from nerts_cli.engine.playout import Playout
from nerts_cli.engine.rules import STANDARD
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.styles.style import Sight
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import DEFAULT_PACE_MS, NEARLY_OUT, View
from nerts_cli.match.dealing import NAMES
from nerts_cli.match.record import Event
from nerts_cli.match.viewer import VIEWER

PLAYERS = 4
_STYLE = STYLES["steady"]
_FEWEST_FOUNDATIONS = 5  # until then they are too bare to need reading
_FEWEST_NERTS = 5  # for anyone, so that there is a while to play before somebody is nearly out
_LONGEST_SEARCH = 24  # of a rival's moves, for one that scores


class Beat(NamedTuple):
    """One picture of the table, and the moves that are right on it."""

    view: View
    plays: tuple[Event, ...]  # to the foundations, oldest first
    fresh: bool  # the last of those has only just landed
    answers: tuple[Move, ...] = ()  # none while the player has only to watch
    pattern: Pattern | None = None  # none for a turn, and for a move that only follows another

    @property
    def card_moves(self) -> tuple[Move, ...]:
        return tuple(filter(moved_card, self.answers))

    @property
    def follows(self) -> bool:
        """Whether it only finishes a bridge or fills a space, which takes no seeing."""
        return bool(self.card_moves) and not self.pattern

    @property
    def racers(self) -> tuple[tuple[int, Card], ...]:
        """In a race, each rival's seat with the card that they show too."""
        card = moved_card(self.answers[0]) if self.pattern is Pattern.RACE else 0
        return tuple((at, card) for at, h in enumerate(self.view.rivals, 1) if h.exposed & card)


Clip: TypeAlias = list[Beat]


class PatternMix(NamedTuple):
    """The patterns that a drill asks for. At every moment, at least half have been the focus."""

    patterns: list[Pattern]  # all that may come
    focus: Pattern


def tables(random: Random) -> Iterator[Table]:
    """Plays rounds, and yields tables on which the player has no space. Copy one to keep it."""
    table = Table(STANDARD, PLAYERS)
    playout = Playout(table, [_STYLE] * PLAYERS, [DEFAULT_PACE_MS] * PLAYERS)
    while True:
        table.deal(Dice(random.getrandbits(48)))
        playout.start(random.getrandbits(48))
        # Some are passed over, or a round's first fit moment would always be the one.
        for _ in range(random.randrange(40, 160)):
            if not table.over:
                playout.step()
        while not table.over and min(s.layout.nerts_left for s in table.seats) >= _FEWEST_NERTS:
            if playout.step() == TURN and random.random() < 0.5:
                continue
            is_full = len(table.foundations.tops()) >= _FEWEST_FOUNDATIONS
            if is_full and not table.seats[VIEWER].layout.spaces:
                yield table


class Dealer:
    """Plays on from a table, and notes each beat. No beat holds two plays, or one not `allowed`."""

    def __init__(self, table: Table, random: Random, mix: PatternMix, spare: int = 0) -> None:
        """Other patterns may outnumber the focus by `spare`."""
        self.table, self.random, self._mix, self._spare = _copy(table), random, mix, spare
        self.clip: Clip = []
        # A real table lays the foundations in the order of their Aces.
        aces = [card_of(ACE, suit_of(top)) for top in table.foundations.tops()]
        random.shuffle(aces)
        self._plays = tuple(Event(0, VIEWER, to_foundation(ace)) for ace in aces)
        self._fresh = False

    @property
    def allowed(self) -> list[Pattern]:
        patterns, focus = self._mix
        lead = sum(1 if beat.pattern is focus else -1 for beat in self.clip if beat.pattern)
        return patterns if self._spare + lead > 0 else [focus]

    def note(self, answers: Collection[Move] = (), pattern: Pattern | None = None) -> None:
        view = self.table.view(VIEWER)
        hands = tuple(replace(hand, name=NAMES[seat]) for seat, hand in enumerate(view.hands))
        view = replace(view, hands=hands)
        self.clip.append(Beat(view, self._plays, self._fresh, tuple(answers), pattern))

    def play(self, move: Move, pattern: Pattern | None = None) -> None:
        """Notes a beat that asks the player for `move`, and makes it."""
        self.note([move], pattern)
        self._landed(Event.happen(self.table, 0, VIEWER, move, landed=True))

    def play_out(self) -> bool:
        """Has the player make each play that is open. Says whether the clip can go on."""
        me, bridge = self.table.seats[VIEWER].layout, 0
        while me.nerts_left > NEARLY_OUT:
            plays = plays_in(self.table)
            if me.spaces and not plays and not me.nerts & builds_on(me.tops):
                self.play(to_pile(me.nerts, me.first_space()))
                continue
            if me.spaces or len(plays) != 1:
                return not me.spaces and not plays
            ((move, pattern),) = plays.items()
            follows = bool(moved_card(move) & builds_on(bridge))
            if pattern not in self.allowed and not follows:
                return False
            self.play(move, None if follows else pattern)
            bridge = moved_card(move) * (pattern is Pattern.BRIDGE)
        return False

    def rival_points(self) -> Iterator[tuple[Table, Event]]:
        """For each rival who would soon score: the table then, and that play."""
        for seat in self.random.sample(range(1, PLAYERS), PLAYERS - 1):
            table = _copy(self.table)
            sight = Sight(table, seat, Dice(0))
            for _ in range(_LONGEST_SEARCH):
                event = Event.happen(table, 0, seat, _STYLE.choose(sight), landed=True)
                if sight.layout.nerts_left <= NEARLY_OUT:  # the alarm would draw the eye
                    break
                if event.scored:
                    yield table, event
                    break

    def watch(self, table: Table, event: Event) -> None:
        """Notes a beat with nothing to do, and then lands one of `rival_points`."""
        self.note()
        self.table = table
        self._landed(event)

    def finish(self) -> Clip:
        """Returns the clip, which ends with the player's last play and a look at what that left."""
        self.note()
        made = [at for at, beat in enumerate(self.clip) if beat.card_moves]
        if not made:
            return []
        rest = self.clip[made[-1] + 1]._replace(answers=(), pattern=None)
        return [*self.clip[: made[-1] + 1], rest]

    def _landed(self, event: Event) -> None:
        self._plays += (event,) * event.scored
        self._fresh = event.scored


def _copy(table: Table) -> Table:
    copy = table.copy()
    copy.seats[VIEWER].is_person = True  # who is never stuck, so that no stock is rearranged
    return copy
