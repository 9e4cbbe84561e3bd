"""Work on the campaign, kept off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from technoir_tui.seats.door import Seats

T = TypeVar("T")


class Worker:
    """One thread with a door of its own, since a door takes one thread at a time."""

    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        self._seats: Seats | None = None
        self._thread = ThreadPoolExecutor(1)

    def signature(self) -> object:
        """Changes whenever the campaign's files do. Until they have been read, it always does."""
        return self._seats.signature() if self._seats else object()

    async def do(self, work: Callable[[Seats], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._do, work)

    def _do(self, work: Callable[[Seats], T]) -> T:
        self._seats = self._seats or Seats.open(self._campaign)
        self._seats.refresh()
        return work(self._seats)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
