"""What the server takes from the players, and no more. docs/seats.md states these."""

import time
from collections import defaultdict, deque
from collections.abc import Callable

BODY_BYTES = 32 * 1024
BODY_SECONDS = 10
HEAD_BYTES = 16 * 1024
HEAD_SECONDS = 10.0
TEXT = 2000  # characters in a box; encoded, they fit in a body whatever their script
SEARCH_TEXT = 100
CONNECTIONS = 200
STREAMS = 60
# For each link.
STREAMS_A_LINK = 10
LINES_A_MINUTE = 60
SEARCHES_A_MINUTE = 30
REQUESTS_A_MINUTE = 600


class Allowance:
    """So many turns for each link in any minute. A refused turn is not counted."""

    def __init__(self, most: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._turns: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=most))

    def take(self, link: str) -> bool:
        turns, now = self._turns[link], self._clock()
        if len(turns) == turns.maxlen and now - turns[0] < 60:
            return False
        turns.append(now)
        return True
