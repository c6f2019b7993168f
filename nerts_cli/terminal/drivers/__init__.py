"""Ways to run a `Stack`: `live` on the full screen, or in `lines` of words or of JSON."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_ENDINGS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


@contextmanager
def on_ending(handle: Callable[[], object]) -> Iterator[None]:
    """Calls `handle` for Ctrl-C, a closed terminal or a polite kill."""
    before = {number: signal.signal(number, lambda *_: handle()) for number in _ENDINGS}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
