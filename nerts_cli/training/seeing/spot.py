"""Spot: one table to read at a glance."""

from random import Random

from nerts_cli.coach.patterns import Pattern, plays_in
from nerts_cli.engine.moves import TURN, moved_card
from nerts_cli.training.seeing.clips import Clip, Dealer, Menu, tables

_OTHER_POINTS = (Pattern.WASTE_UP, Pattern.PILE_UP)


def deal(wanted: Pattern | None, menu: Menu, random: Random) -> Clip:
    """It holds that pattern alone, or no play. A race has a point beside it, which can wait."""
    for table in tables(random):
        plays = plays_in(table)
        answers = [move for move in plays if plays[move] is wanted]
        others = [plays[move] for move in plays if move not in answers]
        if wanted is Pattern.RACE:
            cards = {moved_card(move) for move in plays}
            fits = len(answers) == 1 and len(cards) == 2 and set(others) <= {*_OTHER_POINTS}
        else:
            fits = not others and bool(answers or not wanted)
        if fits:
            dealer = Dealer(table, random, menu)
            dealer.note(answers or [TURN], wanted)
            return dealer.clip
    raise AssertionError("there is always another table")
