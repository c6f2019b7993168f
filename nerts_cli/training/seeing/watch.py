"""Watch: the rivals build, and sooner or later one of their cards opens a place for the player."""

from itertools import islice
from random import Random

from nerts_cli.coach.patterns import Pattern, plays_in
from nerts_cli.training.seeing.clips import Clip, Dealer, Menu, tables

_LONGEST_WAIT = 4  # rivals' cards before a place opens
_OPENING_SHARE = 0.45  # of the cards that could open a place, at random
_TRIES = 80  # tables; a rare pattern is not waited for any longer


def deal(menu: Menu, spare: int, random: Random) -> Clip:
    """The first of some tries that has the focus twice; or else the nearest to that."""

    def merit(clip: Clip) -> tuple[int, int]:
        patterns = [beat.pattern for beat in clip if beat.pattern]
        return patterns.count(menu.focus), len(patterns)

    quiet = (table for table in tables(random) if not plays_in(table))
    best: Clip = []
    while not best:
        for table in islice(quiet, _TRIES):
            best = max(best, _build(Dealer(table, random, menu, spare), menu.focus), key=merit)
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
