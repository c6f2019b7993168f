"""The limits on a connection. One that goes past any of them is closed, and the game goes on."""

import time
from collections import deque

LARGEST_REQUEST = 1000  # bytes
MOST_REQUESTS = 50  # in a second
MOST_BYTES = 64_000  # in a second, pings and headers included
MOST_STRANGERS = 64  # connections that have not been let in; one more closes the oldest
HELLO_S = 5.0  # for the handshake, and as long again for the hello
PING_S = 1.0
SILENCE_S = 5.0  # without an answer to a ping, or without a state from the host
LARGEST_STATE = 8_000_000  # bytes from the host


class Rate:
    """A limit on how much may happen in any one second."""

    def __init__(self, most: int) -> None:
        self._left = most
        self._spent: deque[tuple[float, int]] = deque()

    def allows(self, amount: int = 1) -> bool:
        """Counts `amount`, and returns whether the last second's total is within the limit."""
        now = time.monotonic()
        while self._spent and now - self._spent[0][0] >= 1:
            self._left += self._spent.popleft()[1]
        self._spent.append((now, amount))
        self._left -= amount
        return self._left >= 0
