"""`nerts puzzle watch`: the rivals build, until one of their cards opens the player's place."""

from collections.abc import Collection, Iterator
from itertools import islice
from random import Random

from nerts_cli.coach.patterns import Pattern, plays_in
from nerts_cli.training.seeing.clips import Clip, Dealer, PatternMix, tables
from nerts_cli.training.seeing.drills.drill import NEW_TABLE_MS, SeeingDrill, Spare

_LONGEST_WAIT = 4  # rivals' cards before a place opens
_OPENING_SHARE = 0.45  # of the cards that could open a place, at random
_TRIES = 80  # tables; a rare pattern is not waited for any longer
_GAP_MS = (800, 2000)  # the spread keeps a lull from giving a play away at once
_RACE_TARGETS, _OTHER_TARGETS = 2, 3  # after so many times its target, a play is missed


class Watch(SeeingDrill):
    name = "watch"
    heading = "Be ready when your place opens."
    about = (
        "Your rivals build, and your stock rests. "
        "The moment that one of your cards has a place, play it."
    )
    suits = (Pattern.PILE_UP, Pattern.RACE)
    aims = (*suits, Pattern.NERTS_UP, Pattern.WASTE_UP)

    def question(self, patterns: Collection[Pattern]) -> str:
        return "Play when a place opens."

    def clips(self, mix: PatternMix, random: Random, spare: Spare) -> Iterator[Clip]:
        while True:
            yield _deal(mix, spare(), random)

    def gap_ms(self, random: Random, is_new_table: bool) -> int:
        return random.randint(*_GAP_MS) + NEW_TABLE_MS * is_new_table

    def limit_ms(self, pattern: Pattern, target_ms: int) -> int:
        return target_ms * (_RACE_TARGETS if pattern is Pattern.RACE else _OTHER_TARGETS)


def _deal(mix: PatternMix, spare: int, random: Random) -> Clip:
    """Deals a clip in which the focus comes up twice, or else the nearest of some tries."""

    def merit(clip: Clip) -> tuple[int, int]:
        patterns = [beat.pattern for beat in clip if beat.pattern]
        return patterns.count(mix.focus), len(patterns)

    quiet = (table for table in tables(random) if not plays_in(table))
    best: Clip = []
    while not best:
        for table in islice(quiet, _TRIES):
            best = max(best, _build(Dealer(table, random, mix, spare), mix.focus), key=merit)
            if merit(best)[0] > 1:
                break
    return best


def _build(dealer: Dealer, wanted: Pattern) -> Clip:
    waited = 0
    while waited < _LONGEST_WAIT:
        points = [(point, [*plays_in(point[0]).values()]) for point in dealer.rival_points()]
        quiet = [point for point, opened in points if not opened]
        opening = [
            point
            for point, opened in sorted(points, key=lambda each: each[1] != [wanted])
            if len(opened) == 1 and opened[0] in dealer.allowed
        ]
        waited += 1
        if opening and (waited == _LONGEST_WAIT or dealer.random.random() < _OPENING_SHARE):
            dealer.watch(*opening[0])
            waited = 0
        elif quiet:
            dealer.watch(*quiet[0])
        else:
            break
        if not dealer.play_out():
            break
    return dealer.finish()
