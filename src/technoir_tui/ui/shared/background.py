"""Long work on a thread of its own and outside the campaign's lock, so that the keys still work."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from technoir_tui.reports.map.drawings import Progress

T = TypeVar("T")
SHOWN_STEP = 0.05  # of the whole; each step shown costs a repaint


class Background:
    def __init__(self, soon: Callable[[Callable[[], object]], None]) -> None:
        self._soon = soon
        self._doing = ""
        self._done = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._doing)

    @property
    def progress(self) -> str:
        return f"{self._doing} {self._done:.0%}" if self.busy else ""

    def start(
        self, doing: str, work: Callable[[Progress], T], finish: Callable[[T], object]
    ) -> None:
        """`finish` gets the result back on the interface's own thread."""
        self._doing, self._done = doing, 0.0

        def on_the_thread() -> None:
            try:
                last_step: Callable[[], object] = partial(finish, work(self._advance))
            except Exception as error:
                last_step = partial(_raise, error)
            self._soon(partial(self._end, last_step))

        threading.Thread(target=on_the_thread, daemon=True).start()

    def _advance(self, done: float) -> None:
        if done - self._done >= SHOWN_STEP:
            self._done = done
            self._soon(lambda: None)

    def _end(self, last_step: Callable[[], object]) -> None:
        self._doing = ""
        last_step()


def _raise(error: Exception) -> None:
    raise error
