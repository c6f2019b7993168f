"""The coach: its strength at several tables, the time for a hint, and the truth of its errors."""

import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from math import hypot, sqrt
from statistics import fmean, stdev

from nerts_cli.coach import facts
from nerts_cli.coach.advice import DEFAULT_PLAYOUTS, advise, deliberate
from nerts_cli.coach.plans import habit_move
from nerts_cli.coach.weighing import finish
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.playout import Playout
from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.table import Table
from nerts_cli.engine.trial import Candidate, Trial
from nerts_cli.match.dealing import seated
from tests.benchmarks.speed import first_seat_margin

AUTO = Rules(call="auto")
# Rules, the rivals' style, and everybody's pace, the coach's first.
TABLES = {
    "3 steady": (AUTO, "steady", [3000] * 4),
    "3 choosy": (AUTO, "choosy", [3000] * 4),
    "1 steady": (AUTO, "steady", [3000] * 2),
    "5 steady": (AUTO, "steady", [3000] * 6),
    "unequal paces": (AUTO, "steady", [3000, 2000, 3000, 4000]),
    "peanuts": (PRESETS["peanuts"], "steady", [3000] * 4),
}
EXCEPTIONS = {
    facts.HelpsRival: "keep back",
    facts.Covers: "send it up first",
    facts.TakesLink: "keep down",
}
FRESH_WORLDS = 300
ARENA_ROUNDS = 100_000


def coached_round(table_name, seed, priced=True):
    """Plays a round by the coach's hints, yielding each view, its advice, and the seconds taken."""
    rules, rivals, paces = TABLES[table_name]
    table = Table(rules, len(paces))
    table.deal(Dice(seed))
    playout = Playout(table, [STYLES[rivals]] * len(paces), paces)
    playout.start(seed)
    while not table.over:
        if playout.next_seat():
            playout.step()
            continue
        view = seated(table.view(0, recall=True), table.view(0), paces, people=[0])
        view = replace(view, hands=(view.me, *(replace(h, style=rivals) for h in view.rivals)))
        started = time.process_time()
        advice = finish(deliberate(view, priced=priced))
        yield view, advice, time.process_time() - started
        playout.play(0, advice.best.plan.moves[0])


def gains_in_a_round(table_name, seed):
    """The worth, on fresh worlds, of the coach's moves: over `sharp`, and over `guide` by reason.

    Over a round each adds up, on average, to the coach's margin less that style's, with far less
    noise than the round's score.
    """

    def gain_over(style, view, advice):
        hint, usual = Candidate(advice.best.plan.moves[:1]), Candidate([habit_move(view, style)])
        if hint.moves[0] == usual.moves[0]:
            return 0.0
        Trial(view, seed + 1, style).run([hint, usual], FRESH_WORLDS)
        return usual.loss_to(hint)[0]

    gain, exceptions = 0.0, []
    for view, advice, _ in coached_round(table_name, seed, priced=False):
        gain += gain_over("sharp", view, advice)
        if worth := gain_over("guide", view, advice):
            reason = next((type(fact) for fact in advice.reason), None)
            exceptions.append((EXCEPTIONS.get(reason, "other"), worth))
    return gain, exceptions


def arena_margin(table_name, style):
    rules, rivals, paces = TABLES[table_name]
    styles = [STYLES[style]] + [STYLES[rivals]] * (len(paces) - 1)
    return first_seat_margin(rules, styles, paces, ARENA_ROUNDS)


def measure_strength(rounds=80, tables=TABLES):
    figures = {}
    with ProcessPoolExecutor() as pool:
        for name in tables:
            styles = pool.map(partial(arena_margin, name), ("steady", "guide", "sharp"))
            gains, made = zip(
                *pool.map(partial(gains_in_a_round, name), range(rounds)), strict=True
            )
            (steady, _), (guide, _), (sharp, interval) = styles
            interval = hypot(interval, 1.96 * stdev(gains) / sqrt(rounds))
            figures[name] = (
                f"steady {steady:+.2f}  guide {guide:+.2f}  sharp {sharp:+.2f}  "
                f"coach {sharp + fmean(gains):+.2f} ± {interval:.2f}"
            )
            for kind in (*EXCEPTIONS.values(), "other"):
                worths = [[worth for k, worth in each if k == kind] for each in made]
                sums = list(map(sum, worths))
                figures[f"{name}: {kind}"] = (
                    f"{fmean(map(len, worths)):.2f} times a round, "
                    f"{fmean(sums):+.2f} ± {1.96 * stdev(sums) / sqrt(rounds):.2f}"
                )
    return figures


def mean_hint_s(rounds=8):
    return fmean(s for seed in range(rounds) for _, _, s in coached_round("3 steady", seed))


def share_within_two_errors(rounds=12):
    with ProcessPoolExecutor() as pool:
        checks = [check for some in pool.map(_recheck_losses, range(rounds)) for check in some]
    return fmean(checks), len(checks)


def _recheck_losses(seed):
    checks = []
    for view, advice, _ in coached_round("3 steady", seed):
        if advice.playouts:
            again = advise(view, 10 * DEFAULT_PLAYOUTS, seed + 1)
            losses = {option.plan: option.loss for option in again.options}
            checks += [
                abs(losses[option.plan] - option.loss) <= 2 * option.error
                for option in advice.options[1:]
            ]
    return checks
