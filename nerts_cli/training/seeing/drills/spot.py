"""`nerts puzzle spot`: one table after another, each to be read at a glance."""

from collections.abc import Collection, Iterator
from itertools import count
from random import Random

from nerts_cli.coach.patterns import Pattern, plays_in
from nerts_cli.engine.moves import TURN, moved_card
from nerts_cli.training.seeing.clips import Clip, Dealer, PatternMix, tables
from nerts_cli.training.seeing.drills.drill import SeeingDrill, Spare

_OTHER_POINTS = (Pattern.WASTE_UP, Pattern.PILE_UP)
_OTHER_SHARE = 0.6  # of the tables that need not be of the focus
_EMPTY_SHARE = 0.35  # of those others


class Spot(SeeingDrill):
    name = "spot"
    heading = "See it at a glance."
    about = (
        "Table after table. Type the play that you see, or {turn} if there is none. "
        "The first second of each is free, for taking it in."
    )
    aims = suits = tuple(Pattern)
    is_still = True
    turn_does = "no play"
    glance_ms = 1000

    def question(self, patterns: Collection[Pattern]) -> str:
        race = " Of two, take the one that a rival shows too." * (Pattern.RACE in patterns)
        return f"What plays, if anything?{race}"

    def clips(self, mix: PatternMix, random: Random, spare: Spare) -> Iterator[Clip]:
        others = [each for each in mix.patterns if each is not mix.focus]
        turns = (each for _ in count() for each in random.sample(others, len(others)))
        while True:
            if spare() > 0 and random.random() < _OTHER_SHARE:
                yield deal(None if random.random() < _EMPTY_SHARE else next(turns), mix, random)
            else:
                yield deal(mix.focus, mix, random)


def deal(wanted: Pattern | None, mix: PatternMix, random: Random) -> Clip:
    """Finds a table with only that pattern, or no play. Beside a race is a card that can wait."""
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
            dealer = Dealer(table, random, mix)
            dealer.note(answers or [TURN], wanted)
            return dealer.clip
    raise AssertionError("there is always another table")
