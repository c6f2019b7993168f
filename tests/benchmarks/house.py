"""How the worth of each habit changes with the rules: the figures behind `nerts rules`."""

from dataclasses import replace

from nerts_cli.engine.rules import PRESETS, STANDARD
from nerts_cli.engine.styles import STYLES, guide
from tests.benchmarks.speed import first_seat_margin

PACE_MS = 3000
TABLES = {
    "standard": STANDARD,
    "spaces nerts": replace(STANDARD, spaces="nerts"),
    "flip 1": replace(STANDARD, flip="1"),
    "stacks whole": replace(STANDARD, stacks="whole"),
    **{f"stuck {each}": replace(STANDARD, stuck=each) for each in ("shuffle", "single", "score")},
    "call auto": replace(STANDARD, call="auto"),
    "penalty 1": replace(STANDARD, penalty=1),
    "nerts-size 7": replace(STANDARD, nerts_size=7),
    "nerts-size 18": replace(STANDARD, nerts_size=18),
    "work-piles 6": replace(STANDARD, work_piles=6),
    "racing-demon": PRESETS["racing-demon"],
    "family": PRESETS["family"],
}
DEPARTURES = (
    *("IGNORES_RACES", "NEVER_MERGES", "NEVER_SPLITS", "NEVER_WAITS"),
    *("BUILDS_EVERYTHING", "NEVER_BUILDS"),
)


def measure(rounds=40_000):
    """What each departure loses, and speed gains. Under `family`, in per cent of rounds."""

    def margin(rules, departure="NOTHING", pace_ms=PACE_MS):
        styles = [guide.Guide(getattr(guide, departure))] + [STYLES["steady"]] * 3
        found, _ = first_seat_margin(rules, styles, [pace_ms] + [PACE_MS] * 3, rounds)
        return found * (100 if rules.first_out else 1)

    figures = {"": " ".join(("guide", *map(str.lower, DEPARTURES), "10% faster"))}
    for name, rules in TABLES.items():
        whole = margin(rules)
        lost = [whole - margin(rules, departure) for departure in DEPARTURES]
        faster = margin(rules, pace_ms=round(PACE_MS / 1.1)) - whole
        figures[name] = " ".join(f"{figure:+6.1f}" for figure in (whole, *lost, faster))
    return figures
