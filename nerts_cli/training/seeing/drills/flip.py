"""`nerts puzzle flip`: the player turns the stock, which is stacked so that more of it plays."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from nerts_cli.coach.patterns import Pattern, plays_in
from nerts_cli.engine.cards import Card, builds_on, holders_of
from nerts_cli.engine.moves import TURN
from nerts_cli.engine.table import Table
from nerts_cli.match.viewer import VIEWER
from nerts_cli.training.seeing.clips import Clip, Dealer, PatternMix, tables
from nerts_cli.training.seeing.drills.drill import SeeingDrill, Spare

_TURNS = 24  # on one table, at most
_PLAYING_SHARE = 0.5  # of the turns, at random, so that counting them is no help
_RIVALS_SHARE = 0.4  # of the turns have a rival's card before them
_FEWEST_CARDS = 9  # in the stock and the waste
_GAP_MS = (300, 900)


class Flip(SeeingDrill):
    name = "flip"
    heading = "Never turn past a play."
    about = (
        "{turn} turns the stock, while your rivals build. Go as fast as you dare, "
        "but stop on each card that plays, and play it."
    )
    aims = suits = (Pattern.WASTE_UP, Pattern.BRIDGE)
    turn_does = "turn"

    def question(self, patterns: Collection[Pattern]) -> str:
        return "Turn, or play?"

    def clips(self, mix: PatternMix, random: Random, spare: Spare) -> Iterator[Clip]:
        while True:
            yield _deal(mix, spare(), random)

    def gap_ms(self, random: Random, is_new_table: bool) -> int:
        return random.randint(*_GAP_MS)


def _deal(mix: PatternMix, spare: int, random: Random) -> Clip:
    """Deals a clip in which the focus comes up at least twice."""
    needs_gap = mix.focus is Pattern.BRIDGE
    for table in tables(random):
        if not plays_in(table):
            clip = _go_through(Dealer(table, random, mix, spare), needs_gap)
            if sum(beat.pattern is mix.focus for beat in clip) > 1:
                return clip
    raise AssertionError("there is always another table")


def _go_through(dealer: Dealer, needs_gap: bool) -> Clip:
    """Turns through the stock; with `needs_gap`, only while some card could be a bridge."""
    random = dealer.random
    for _ in range(_TURNS):
        if needs_gap and not _bridges(dealer.table):
            break
        if random.random() < _RIVALS_SHARE:
            quiet = (each for each in dealer.rival_points() if not plays_in(each[0]))
            if point := next(quiet, None):
                dealer.watch(*point)
        if dealer.table.seats[VIEWER].layout.talon_size < _FEWEST_CARDS:
            break
        dealer.play(TURN)
        _stack(dealer, plays=random.random() < _PLAYING_SHARE)
        if not dealer.play_out():
            break
    return dealer.finish()


def _stack(dealer: Dealer, plays: bool) -> None:
    """Changes the card that has just been turned up for one that `plays`, or one that does not."""
    table, seat = dealer.table, dealer.table.seats[VIEWER]
    hand = seat.hand()
    cards = [*hand.waste, *hand.stock]
    dealer.random.shuffle(cards)
    bridges = _bridges(table)
    cards.sort(key=lambda card: not (plays and card & bridges))  # they are the rarer
    duds: list[Card] = []
    for card in cards:
        seat.layout.waste = card
        patterns = list(plays_in(table).values())
        if plays and len(patterns) == 1 and patterns[0] in dealer.allowed:
            break
        duds += [card] * (not patterns)
    else:
        card = next(iter(duds), hand.waste_top)
    rest = [each for each in cards if each != card]
    dealer.random.shuffle(rest)
    under = len(hand.waste) - 1
    seat.load(replace(hand, waste=(card, *rest[:under]), stock=tuple(rest[under:])))


def _bridges(table: Table) -> int:
    """The cards that would be a bridge, wherever they are."""
    me = table.seats[VIEWER].layout
    return builds_on(me.tops) & holders_of(me.nerts | me.bases)
