"""Who would see the line that is being typed: the sign in the prompt's row, and its hints."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from technoir_tui.table import Table
from technoir_tui.ui.toolkit.page import Host

if TYPE_CHECKING:
    from technoir_tui.seats.foresight import Foresight

_ONLY_YOU, _PLAYERS_SEE = Text(" only you ", "quiet"), Text(" players see ", "warning")


class Sign:
    """A line is rehearsed on a thread once the keys pause, so that none waits for its end."""

    def __init__(self, table: Table, host: Host, changed: Callable[[], None]) -> None:
        self._table, self._host, self._changed = table, host, changed
        self._asked: tuple[str, int] = ("", 0)  # the line, and the log's length then
        self._found: Foresight | None = None
        # A mend's rehearsal outlasts the gap between slow keys, and several would starve the next.
        self._one_at_a_time = threading.Lock()

    @property
    def text(self) -> Text:
        if not self._found:
            return Text()
        return _PLAYERS_SEE if self._found.seen else _ONLY_YOU

    @property
    def hints(self) -> list[str]:
        return list(self._found.hints) if self._found else []

    def follow(self, source: str) -> None:
        """`source` is the line in the prompt or in the open form, or nothing."""
        asked = (source.strip(), self._table.seq)
        if asked == self._asked:
            return
        last, self._asked = self._asked, asked
        if not asked[0]:
            self._found = None
            return
        from technoir_tui.seats import foresight

        if found := foresight.at_a_glance(source):
            self._found = found
            return
        if not _is_typed_on(last, asked):
            self._found = foresight.UNFINISHED
        self._host.when_idle(partial(self._work, asked))

    def _work(self, asked: tuple[str, int]) -> None:
        from technoir_tui.seats import foresight

        with self._one_at_a_time:
            if asked == self._asked:
                found = foresight.foresee(self._table, asked[0])
                self._host.soon(partial(self._finish, asked, found))

    def _finish(self, asked: tuple[str, int], found: "Foresight") -> None:
        if asked == self._asked and found != self._found:
            self._found = found
            self._changed()


def _is_typed_on(last: tuple[str, int], asked: tuple[str, int]) -> bool:
    """The last answer stands meanwhile, or the sign would flicker at each key of the same line."""
    return last[1] == asked[1] and " " in last[0] and asked[0].startswith(last[0][:-1])
