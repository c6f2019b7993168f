"""The drivers, which run a `Stack` of activities: they pass it input and show its frames.

- `live`: on the full screen
- `lines`: line by line, in words or as JSON
- `keyboard`, `pointer`: turn the full screen's keys and clicks into lines
- `canvas`: shows Rich's text inside prompt_toolkit
"""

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
