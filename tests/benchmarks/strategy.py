"""What each rule of the strategy guide is worth: the guide's margin, less its margin without it."""

from concurrent.futures import ProcessPoolExecutor
from math import hypot
from statistics import fmean

from nerts_cli.coach.plans import list_plans
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.playout import Playout
from nerts_cli.engine.rules import STANDARD
from nerts_cli.engine.styles import STYLES, guide
from nerts_cli.engine.table import Table
from nerts_cli.engine.trial import Trial
from tests.benchmarks.speed import first_seat_margin

PACE_MS = 3000
TABLES = (4, 2, 6)
DEPARTURES = (
    *("IGNORES_RACES", "NERTS_LAST", "SPENDS_SPACE", "FILLS_FROM_WASTE", "SAVES_SPACE"),
    *("KEEPS_LAST_CARD", "NEVER_MERGES", "POINT_BEFORE_BRIDGE", "NEVER_HOLDS_BACK"),
    *("ALWAYS_HOLDS_BACK", "NEVER_SPLITS", "NEVER_WAITS", "BUILDS_EVERYTHING", "NEVER_BUILDS"),
    *("BURIES", "CALLS_AT_ONCE", "PLAYS_ON"),
)
WORLDS = 1500


def margin(departure, players, pace_ms, rounds):
    styles = [guide.Guide(getattr(guide, departure))] + [STYLES["steady"]] * (players - 1)
    return first_seat_margin(STANDARD, styles, [pace_ms] + [PACE_MS] * (players - 1), rounds)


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
        "players": "   ".join(f"{players:13}" for players in TABLES),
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
