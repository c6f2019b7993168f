"""Flip: the stock, turned while the rivals build. It is stacked, so that more of it plays."""

from dataclasses import replace
from random import Random

from nerts_cli.coach.patterns import Pattern, plays_in
from nerts_cli.engine.cards import Card, builds_on, holders_of
from nerts_cli.engine.moves import TURN
from nerts_cli.engine.table import Table
from nerts_cli.match.viewer import VIEWER
from nerts_cli.training.seeing.clips import Clip, Dealer, Menu, tables

_TURNS = 24  # on one table, at most
_PLAYING_SHARE = 0.5  # of the turns, at random, so that counting them is no help
_RIVALS_SHARE = 0.4  # of the turns have a rival's card before them
_FEWEST_CARDS = 9  # in the stock and the waste


def deal(menu: Menu, spare: int, random: Random) -> Clip:
    """It has the focus at least twice."""
    needs_gap = menu.focus is Pattern.BRIDGE
    for table in tables(random):
        if not plays_in(table):
            clip = _go_through(Dealer(table, random, menu, spare), needs_gap)
            if sum(beat.pattern is menu.focus for beat in clip) > 1:
                return clip
    raise AssertionError("there is always another table")


def _go_through(dealer: Dealer, needs_gap: bool) -> Clip:
    """With `needs_gap`, only for as long as some card could be a bridge."""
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
