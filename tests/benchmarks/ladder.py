"""How hard each rung is, and whether its rivals play as the welcome says that they do."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise
from math import exp, log
from statistics import fmean

from nerts_cli.engine.cards import builds_on
from nerts_cli.engine.moves import FOUNDATION, TURN, WAIT, moved_card, place_of
from nerts_cli.engine.rules import STANDARD
from nerts_cli.match.game import Game
from nerts_cli.match.ladder import RUNGS
from nerts_cli.match.ladder_match import match_on, pacing_on
from tests.benchmarks.simulated_player import SimulatedPlayer

_STEP = 0.06  # of the staircase, as a logarithm
_SETTLING = 15  # matches


def play(rung, style, pace_ms, live, seed, rules=STANDARD):
    game, player = Game(match_on(rung, rules, seed)), SimulatedPlayer(style, pace_ms, seed)
    while not game.over:
        game.deal(replace(pacing_on(rung, live), paces_ms={0: pace_ms}))
        player.finish(game.round)
    return game


def staircase(rung, live, matches):
    """The pace at which `steady` wins half: a win slows the next match, and a loss quickens it."""
    pace, paces, games = log(rung.pace_ms), [], []
    for number in range(_SETTLING + matches):
        games.append(play(rung, "steady", round(exp(pace)), live, 10_000 * rung.number + number))
        pace += _STEP if games[-1].winner == 0 else -_STEP
        paces.append(pace)
    return exp(fmean(paces[_SETTLING:])), games[_SETTLING:]


def win_share(rung, style, pace_ms, live, matches, rules=STANDARD):
    games = (play(rung, style, pace_ms, live, seed, rules) for seed in range(matches))
    return fmean(game.winner == 0 for game in games)


def deeds(games):
    """What each rival did, by name, counted from the records."""
    done = defaultdict(Counter)
    for played in (played for game in games for played in game.record.rounds):
        table = played.opening_table()
        for event in played.replay(table):
            _count(done, played.deal.hands, table, event)
        for seat, hand in enumerate(played.deal.hands):
            done[hand.name].update(rounds=1, outs=table.out == seat)
    return done


def _count(done, hands, table, event):
    layouts, card = [seat.layout for seat in table.seats], moved_card(event.move)
    layout, mine = layouts[event.seat], done[hands[event.seat].name]
    if not event.landed:
        return
    mine["waits"] += event.move == WAIT
    if layout.exposed() & table.foundations.wanted:
        mine.update(could_score=1, turned_instead=event.move == TURN)
    builds = place_of(event.move) != FOUNDATION and card & builds_on(layout.tops)
    mine["merges"] += bool(builds & layout.bases)
    if layout.waste & builds_on(layout.tops) and (event.move == TURN or builds & layout.waste):
        mine.update(could_build=1, built=event.move != TURN)
    showing = [seat for seat, each in enumerate(layouts) if card & each.exposed()]
    if event.scored and len(showing) > 1:
        mine["races_won"] += 1
        for seat in showing:
            done[hands[seat].name]["races"] += 1


def habits(done):
    def a_round(key):
        return done[key] / done["rounds"]

    return {
        "races won": done["races_won"] / done["races"],
        "turns past a point": done["turned_instead"] / done["could_score"],
        "builds if it fits": done["built"] / done["could_build"],
        **{key: a_round(key) for key in ("merges", "waits", "outs")},
    }


def measure(matches=250):
    figures, games, evens_ms, slacks = {}, [], [], []
    for rung in RUNGS:
        even_ms, live_games = staircase(rung, True, matches)
        slack = staircase(rung, False, matches)[0] / rung.turn_pace_ms
        games += live_games
        evens_ms.append(even_ms)
        slacks.append(slack)
        rounds = fmean(len(game.record.rounds) for game in live_games)
        minutes = fmean(sum(r.clock_ms for r in g.record.rounds) for g in live_games) / 60_000
        figures[f"{rung.number} {rung.name}"] = (
            f"even at {even_ms / 1000:.2f} s; {rounds:.1f} rounds, {minutes:.0f} min; "
            f"in turns, {slack - 1:+.0%} to spare"
        )
    for name, each in (("steps, live", evens_ms), ("steps, in turns", slacks)):
        figures[name] = " ".join(f"{below / above:.2f}" for below, above in pairwise(each))
    for rung, style in ((RUNGS[0], "careless"), (RUNGS[-1], "careless"), (RUNGS[-1], "guide")):
        share = win_share(rung, style, rung.turn_pace_ms, False, matches)
        figures[f"{style} in turns, {rung.level}"] = f"wins {share:.0%}"
    share = win_share(RUNGS[0], "careless", 7000, True, matches)
    figures["careless at 7 s, rung 1"] = f"wins {share:.0%}"
    for name, done in deeds(games).items():
        figures[name] = ", ".join(f"{what} {n:.2f}" for what, n in habits(done).items())
    return figures
