"""Real time, for the drivers and the server. All that they run takes time as an argument."""

import time


def now_ms() -> int:
    """It starts anywhere, and never goes back."""
    return time.monotonic_ns() // 1_000_000


def wall_ms() -> int:
    """It may be set back, but unlike `now_ms` it runs on while the machine sleeps."""
    return time.time_ns() // 1_000_000
