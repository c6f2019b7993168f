"""What each rule of the strategy guide is worth: the guide's margin, less its margin without it."""

from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import hypot, sqrt
from statistics import fmean, stdev

from nerts_cli.coach.facts import showing
from nerts_cli.coach.plans import habit_move, left_alone_ms, list_plans
from nerts_cli.engine.cards import builds_on
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.moves import TURN
from nerts_cli.engine.playout import Playout
from nerts_cli.engine.rules import PRESETS, STANDARD
from nerts_cli.engine.styles import STYLES, guide
from nerts_cli.engine.styles.ways import in_sight, nearly_up
from nerts_cli.engine.table import Table
from nerts_cli.engine.trial import Candidate, Trial
from tests.benchmarks.speed import first_seat_margin

PACE_MS = 3000
FAMILY = PRESETS["family"]
TABLES = {
    "four": (STANDARD, 4),
    "two": (STANDARD, 2),
    "six": (STANDARD, 6),
    "family, %": (FAMILY, 4),
}
DEPARTURES = (
    *("MERGES_ANYWAY", "BRIDGES_ANYWAY", "NERTS_ANYWAY"),
    *("IGNORES_RACES", "NERTS_LAST", "SPENDS_SPACE", "FILLS_FROM_WASTE", "SAVES_SPACE"),
    *("KEEPS_LAST_CARD", "NEVER_MERGES", "POINT_BEFORE_BRIDGE", "NEVER_BUILDS", "HOLDS_BACK"),
    *("SENDS_EVERYTHING", "NEVER_SPLITS", "NEVER_WAITS", "BUILDS_EVERYTHING", "BUILDS_ON_LONE"),
    *("CALLS_AT_ONCE", "PLAYS_ON"),
)
WORLDS = 1500
COVERING_WORLDS = 60
FRESH_SEED = 310_000


def margin(departure, table, pace_ms, rounds):
    rules, players = TABLES[table]
    styles = [guide.Guide(getattr(guide, departure))] + [STYLES["steady"]] * (players - 1)
    found = first_seat_margin(rules, styles, [pace_ms] + [PACE_MS] * (players - 1), rounds)
    return [figure * (100 if rules.first_out else 1) for figure in found]


def covering_gains(table_name, seed):
    """What each place gains that covers a nearly-up card. Common sorts take one round in eight."""
    rules, players = TABLES[table_name]
    table = Table(rules, players)
    table.deal(Dice(seed))
    styles = [STYLES["guide"]] + [STYLES["steady"]] * (players - 1)
    playout = Playout(table, styles, [PACE_MS] * players)
    playout.start(seed)
    layout, met = table.seats[0].layout, {}
    while not table.over:
        wanted = table.foundations.wanted
        near = layout.tops & nearly_up(wanted) & ~wanted
        fits = builds_on(near) & (layout.nerts | layout.bases | layout.waste)
        if not playout.next_seat() and fits and layout.nerts_left > 1 and not layout.spaces:
            view = table.view(0)
            for plan in (plan for plan in list_plans(view) if plan.steps):
                step = plan.steps[0]
                if step.onto & near and step.gains_on(layout):
                    way, sort = _sort_of(view, step, wanted)
                    is_sampled = sort == "seen" or (seed % 8 == 0 and way != "Nerts card")
                    if is_sampled and (way, sort, step.onto) not in met:
                        met[way, sort, step.onto] = _gain(view, plan, seed)
        playout.step()
    unit = 100 if rules.first_out else 1
    return [(f"{way}, {sort}", gain * unit) for (way, sort, _), gain in met.items()]


def _sort_of(view, step, wanted):
    way = "merge" if step.merges else "bridge" if step.builds_waste else "Nerts card"
    if (step.onto,) not in view.me.piles:
        return way, "longer pile"
    return way, "seen" if step.onto & in_sight(wanted, showing(view)) else "unseen"


def _gain(view, plan, seed):
    """Over leaving the card for six moves. A Nerts card must be free to take the space, though."""
    card, covering = plan.steps[0].card, Candidate(plan.moves)
    instead, style = Candidate([TURN], card, left_alone_ms(view)), "sharp"
    if card == view.me.nerts_top:
        instead, style = Candidate([habit_move(view, "guide")]), "guide"
    Trial(view, seed, style).run([covering, instead], COVERING_WORLDS)
    return instead.loss_to(covering)[0]


def measure_the_test(rounds=8000):
    figures, seeds = {}, range(FRESH_SEED, FRESH_SEED + rounds)
    with ProcessPoolExecutor() as pool:
        for name in TABLES:
            sorts = defaultdict(list)
            for found in pool.map(partial(covering_gains, name), seeds, chunksize=100):
                for sort, gain in found:
                    sorts[sort].append(gain)
            for sort, gains in sorted(sorts.items()):
                mean, interval = fmean(gains), 1.96 * stdev(gains) / sqrt(len(gains))
                figures[f"{name}: {sort}"] = f"{mean:+.2f} ± {interval:.2f} ({len(gains)})"
    return figures


def emptying_gains(seed):
    """At a round's first chance to empty a pile for the Nerts card: its gain, and the error."""
    table = Table(STANDARD, 4)
    table.deal(Dice(seed))
    playout = Playout(table, [STYLES["guide"]] + [STYLES["steady"]] * 3, [PACE_MS] * 4)
    playout.start(seed)
    playout.run_until(Dice(seed).below(40 * PACE_MS))  # so that late chances are sampled too
    while not table.over:
        if playout.next_seat() == 0:
            view = table.view(0)
            plans = list_plans(view)
            making = [plan for plan in plans if plan.makes_space_for_nerts]
            declining = [plan for plan in plans if plan.left_alone]
            if making and declining:
                pair = [making[0].candidate(view), declining[0].candidate(view)]
                Trial(view, seed).run(pair, WORLDS)
                return pair[1].loss_to(pair[0])
        playout.step()
    return None


def measure(rounds=150_000, chances=1000):
    with ProcessPoolExecutor() as pool:
        runs = {
            (name, players): pool.submit(margin, name, players, PACE_MS, rounds)
            for name in ("NOTHING", *DEPARTURES)
            for players in TABLES
        }
        faster = {
            n: pool.submit(margin, "NOTHING", n, round(PACE_MS / 1.1), rounds) for n in TABLES
        }
        gains = [gain for gain in pool.map(emptying_gains, range(chances), chunksize=20) if gain]

    def gaps(first, second):
        pairs = ((first[n].result(), second[n].result()) for n in TABLES)
        return "   ".join(f"{a[0] - b[0]:+6.2f} ± {hypot(a[1], b[1]):.2f}" for a, b in pairs)

    def runs_of(name):
        return {players: runs[name, players] for players in TABLES}

    whole = runs_of("NOTHING")
    wrong = sum(gain < -0.5 and gain < -2 * error for gain, error in gains)
    return {
        "table": "   ".join(f"{players:>13}" for players in TABLES),
        "the guide's margin": "   ".join(
            "{:+6.2f} ± {:.2f}".format(*whole[n].result()) for n in TABLES
        ),
        **{f"lost if it {name.lower()}": gaps(whole, runs_of(name)) for name in DEPARTURES},
        "gained if 10% faster": gaps(faster, whole),
        "chances to empty a pile": len(gains),
        "  mean gain over leaving it": fmean(gain for gain, _ in gains),
        "  share where it gains": sum(gain > 0 for gain, _ in gains) / len(gains),
        "  share where it loses 0.5+": wrong / len(gains),
    }
