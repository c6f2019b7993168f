"""The real clocks, for the drivers and the server. Other code takes the time as an argument."""

import time


def now_ms() -> int:
    """Reads a clock that starts anywhere and never goes back."""
    return time.monotonic_ns() // 1_000_000


def wall_ms() -> int:
    """Reads a clock that may be set back, but unlike `now_ms` runs on while the machine sleeps."""
    return time.time_ns() // 1_000_000
