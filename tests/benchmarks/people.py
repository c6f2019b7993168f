"""Simulated people are hidden behind their score sheets: how much does the fit find?"""

import os
import resource
import subprocess
import tempfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from math import exp, sqrt
from random import Random
from statistics import fmean, median, pstdev
from unittest.mock import patch

from nerts_cli.activities.people.known import People
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.playout import Playout
from nerts_cli.engine.rules import PRESETS, STANDARD
from nerts_cli.engine.series import play_series
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.table import Table
from nerts_cli.match.auto_level import auto_level
from nerts_cli.match.game import Game, GameRecord, Pacing
from nerts_cli.match.seating import Seating
from nerts_cli.match.summary import summarise
from nerts_cli.people.entries import Entry
from nerts_cli.people.form import Form, RoundEvidence, SeatSetup
from nerts_cli.people.names import ME
from nerts_cli.people.sheet import Sheet
from nerts_cli.people.strength import pace_of, strength_of, worth
from nerts_cli.store.database import open_store
from nerts_cli.store.sheets import save_sheet
from tests.benchmarks.simulated_player import SimulatedPlayer
from tests.benchmarks.speed import NERTS

FAMILY = PRESETS["family"]
NAMES = (ME, "Mum", "Dad", "Sam", "Gran", "Jo", "Kit", "Lee")
EVENING = datetime(2027, 1, 1, 20, tzinfo=UTC)
_STYLES = ("careless", "no-merge", "casual", "steady", "choosy", "guide")
_UNLIKE = 0.3  # the standard deviation of the logarithm of a person's pace
_TRUE_ROUNDS = 1500
_BANDS = (0.1, 0.3, 0.5, 0.7, 0.9, 1.01)


def company(random, players):
    paces_ms = (round(3000 * exp(random.gauss(0, _UNLIKE))) for _ in range(players))
    return [Seating(n, random.choice(_STYLES), ms) for n, ms in zip(NAMES, paces_ms, strict=False)]


def rounds_at(seats, rules, seed):
    """Each round's entries, without end."""
    table, dice = Table(rules, len(seats)), Dice(seed)
    for index, seat in enumerate(seats):
        table.nerts_sizes[index] = seat.nerts_size(rules)
    playout = Playout(table, [STYLES[s.style] for s in seats], [s.pace_ms for s in seats])
    while True:
        table.deal(dice)
        playout.start(dice.state)
        playout.run()
        yield {s.name: Entry(s.nerts_size(rules), table.score(i)) for i, s in enumerate(seats)}


def sheet_of(seats, rules, rounds, seed, when=EVENING):
    piles = {seat.name: seat.nerts_size(rules) for seat in seats}
    sheet, played = Sheet(when, rules, (*piles,), piles), rounds_at(seats, rules, seed)
    for _ in range(rounds):
        sheet = sheet.with_round(next(played), when)
    return sheet


def margins(seats, rules, seed, rounds=_TRUE_ROUNDS):
    """Under first-out, shares of the rounds."""
    styles, paces_ms = [STYLES[s.style] for s in seats], [s.pace_ms for s in seats]
    sizes = [seat.nerts_size(rules) for seat in seats]
    return [
        t.margins / rounds for t in play_series(rules, styles, paces_ms, seed, range(rounds), sizes)
    ]


def true_form(me):
    """As if nerts had measured the player without luck."""
    even_ms = pace_of(strength_of(me.style, me.pace_ms))
    return Form([RoundEvidence(EVENING, even_ms, strength_of("steady", even_ms), luck=0)])


def shares_ahead(seats, rules, seed, games=40):
    """Of whole games that part the player from each rival, the share with the player ahead."""
    played, ahead = rounds_at(seats, rules, seed), {seat.name: [] for seat in seats[1:]}
    for _ in range(games * (10 if rules.first_out else 1)):
        sheet = Sheet(EVENING, rules, tuple(seat.name for seat in seats))
        while not sheet.winner:
            sheet = sheet.with_round(next(played), EVENING)
        totals = sheet.totals()
        for name, results in ahead.items():
            results += [totals[ME] > totals[name]] if totals[ME] != totals[name] else []
    return {name: fmean(results) for name, results in ahead.items() if results}


def calibration(pairs):
    """For bands of stated chance: what was said, and what came true."""
    bands = {}
    for said, true in sorted(pairs):
        bands.setdefault(next(top for top in _BANDS if said < top), []).append((said, true))
    means = ([fmean(side) for side in zip(*band, strict=True)] for band in bands.values())
    return ", ".join(f"{said:.0%} → {true:.0%}" for said, true in means)


def root_mean_square(errors):
    return sqrt(fmean(error**2 for error in errors))


def hidden(rules, players, lengths, tables, seed):
    """For each length of sheet."""
    random, found = Random(seed), {rounds: ([], [], []) for rounds in lengths}
    spreads, unit = [], ".1%" if rules.first_out else ".1f"
    for _ in range(tables):
        seats, dice = company(random, players), random.randrange(10**9)
        true, ahead = margins(seats, rules, dice), shares_ahead(seats, rules, dice + 1)
        spreads.append(pstdev(true))
        for rounds, (errors, evened, chances) in found.items():
            people = People([sheet_of(seats, rules, rounds, dice + 2)], true_form(seats[0]))
            fitted = margins([seats[0], *people.company()], rules, dice + 3)
            errors += [mine - theirs for mine, theirs in zip(fitted, true, strict=True)]
            piles = people.fair_piles([seat.name for seat in seats], rules)
            fair = [replace(s, handicap=piles[s.name] - rules.nerts_size) for s in seats]
            evened.append(pstdev(margins(fair, rules, dice + 4)))
            chances += [(people.find(name).versus.chance, true) for name, true in ahead.items()]
    spread = root_mean_square(spreads)
    return {
        f"{rules.name}, {players} seats, {rounds} rounds": (
            f"error {root_mean_square(errors):{unit}}; spread {spread:{unit}} to "
            f"{root_mean_square(evened):{unit}}; {calibration(chances)}"
        )
        for rounds, (errors, evened, chances) in found.items()
    }


def _played(player, seats, pacing, seed):
    game = Game(GameRecord(STANDARD, 4, seed, seats=seats))
    game.deal(pacing)
    player.finish(game.round)
    return summarise(game.round.record, 0, 0, 1, EVENING + timedelta(seconds=seed % 100)), game


def tied(careers, seed):
    """With the form as nerts would measure it: from 20 live rounds at the `auto` level."""
    random, errors = Random(seed), []
    for _ in range(careers):
        seats, dice = company(random, 4), 100 * random.randrange(10**7)
        player, history, showings = SimulatedPlayer(seats[0].style, seats[0].pace_ms, dice), [], []
        for number in range(20):
            summary, game = _played(
                player, (), Pacing.solo(auto_level(history), True), dice + number
            )
            hands = [
                SeatSetup(summary.style, hand.pace_ms, 13) for hand in game.round.record.deal.hands
            ]
            history.append(summary)
            showings.append(
                RoundEvidence.of(summary.ended, summary.player_pace_ms, summary.margin, hands)
            )
        sheet = sheet_of(seats, STANDARD, 10, dice, EVENING + timedelta(1))
        fitted = margins([seats[0], *People([sheet], Form(showings)).company()], STANDARD, dice + 1)
        errors.append(
            [a - b for a, b in zip(fitted, margins(seats, STANDARD, dice + 2), strict=True)]
        )
    every, mine = [each for table in errors for each in table], [table[0] for table in errors]
    return {
        "tied by 20 rounds in nerts": f"error {root_mean_square(every):.1f}; the player's own "
        f"{root_mean_square(mine):.1f}, with a mean of {fmean(mine):+.1f}"
    }


def constants():
    """What the arena gives for one player among `steady` ones, beside what `worth` says."""
    found = {}
    for rules in (STANDARD, PRESETS["racing-demon"], FAMILY):
        for players in (2, 4, 8):
            each, others = worth(rules, players), [Seating("", "steady", 3000)] * (players - 1)
            changes = (
                Seating("", "steady", round(3000 * exp(-0.4))),
                Seating("", "steady", 3000, -2),
            )
            quick, short = (margins([one, *others], rules, 1, 4000) for one in changes)
            if rules.first_out:
                quick, short = ([shares[0] - fmean(shares[1:])] for shares in (quick, short))
            found[f"{rules.name}, {players} players"] = (
                f"strength {quick[0] / 0.4:.3g} ({each.strength:.3g}), "
                f"card {short[0] / 2:.2g} ({each.card:.2g})"
            )
    return found


def answer_s():
    """The processor time of `nerts people` for eight people and 1,000 rounds."""
    seats, times = company(Random(1), 8), []
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, NERTS_HOME=home):
        with open_store() as store:
            for day in range(100):
                save_sheet(store, sheet_of(seats, STANDARD, 10, day, EVENING + timedelta(day)))
        for _ in range(5):
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            subprocess.run([*NERTS, "people"], check=True, capture_output=True)
            times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return {"nerts people, 1,000 rounds": f"{median(times):.2f} s"}


def measure(seed=2027):
    yield constants()
    yield hidden(STANDARD, 4, (3, 10, 40), 200, seed)
    yield hidden(STANDARD, 2, (10,), 100, seed + 1)
    yield hidden(STANDARD, 8, (10,), 40, seed + 2)
    yield hidden(PRESETS["racing-demon"], 4, (10,), 60, seed + 3)
    yield hidden(FAMILY, 4, (10, 20, 40), 100, seed + 4)
    yield tied(60, seed + 5)
    yield answer_s()
