"""The players' log, read back only as far as it is shown."""

from collections.abc import Iterator
from itertools import islice

from rich.text import Text

from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.formats import log_text
from technoir_tui.ui.players.feed import Feed
from technoir_tui.ui.players.panes.pane import STEP, Pane, with_finds_marked
from technoir_tui.ui.toolkit.layout import Rows, rule, signs, wrap

NEWS = 100  # passages that may arrive at once and leave a reader's place as it was


def rows_of(passage: Passage, width: int) -> Rows:
    margin = Text(f" {log_text.stamp(passage)} ", "quiet")
    return wrap(log_text.styled(passage), width - 1, margin)


def tail(feed: Feed, width: int, height: int) -> Rows:
    """The end of the log under a rule, if there is room."""
    if height < 2:
        return []
    passages = reversed(feed.seats.log(count=height))
    rows = [row for each in passages for row in rows_of(each, width)]
    return [rule(width), *rows[1 - height :]]


class Story(Pane):
    title = "Log"

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        self._sought = ""
        self._back, self._height = 0, 1  # rows
        self._read_for: tuple[object, int, str] = (None, 0, "")
        self._unread: Iterator[Passage] = iter(())
        self._rows: Rows = []  # the last row first
        self._newest: list[Passage] = []

    def render(self, width: int, height: int) -> Rows:
        self._height = max(height - 1, 1)
        view, *shape = self._read_for
        if view is not self.feed.view or shape != [width, self._sought]:
            self._start_again(width)
        while len(self._rows) <= self._back + self._height and (older := next(self._unread, None)):
            self._rows += reversed(with_finds_marked(rows_of(older, width), self._sought))
        self._back = max(min(self._back, len(self._rows) - self._height), 0)
        shown = self._rows[self._back : self._back + self._height]
        return [rule(width, f"With “{self._sought}”" if self._sought else ""), *reversed(shown)]

    def _start_again(self, width: int) -> None:
        """Someone who has scrolled back keeps their place when more is added."""
        if self._back and self._newest:
            latest = self.feed.seats.log(self._sought, count=NEWS)
            if self._newest[0] in latest:
                added = latest[: latest.index(self._newest[0])]
                self._back += sum(len(rows_of(each, width)) for each in added)
        self._read_for = (self.feed.view, width, self._sought)
        self._newest = self.feed.seats.log(self._sought, count=1)
        self._rows = []
        self._unread = self.feed.seats.passages(self._sought) if self._newest else iter(())

    @property
    def more(self) -> str:
        return signs({"▴": self._back + self._height < len(self._rows), "▾": self._back})

    def move(self, dx: int, dy: int) -> None:
        self._back = max(self._back - STEP * dy, 0)

    def page(self, step: int) -> None:
        self._back = max(self._back - step * max(self._height - 1, 1), 0)

    def search(self, text: str) -> bool:
        self._sought, self._back = text.strip(), 0
        return any(islice(self.feed.seats.passages(self._sought), 1))
