"""The players' log, read back only as far as it is shown, and what a search finds in it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from rich.text import Text

from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.formats import log_text
from technoir_tui.seats.searching import having
from technoir_tui.ui.players.feed import Feed
from technoir_tui.ui.players.panes.pane import STEP, Pane, with_finds_marked
from technoir_tui.ui.toolkit.layout import Rows, rule, signs, wrap

NEWS = 100  # passages that may arrive at once and leave a reader's place as it was

Source = Callable[[], Iterator[Passage]]  # the newest first
Private = Callable[[], Iterable[Sequence[Passage]]]  # the lists that one seat alone has


def rows_of(passage: Passage, width: int, *, marked: bool = False) -> Rows:
    margin = Text.assemble(">" if marked else " ", (f"{log_text.stamp(passage)} ", "quiet"))
    return wrap(log_text.styled(passage), width - 1, margin)


def tail(feed: Feed, width: int, height: int) -> Rows:
    """The end of the log under a rule, if there is room."""
    if height < 2:
        return []
    passages = reversed(feed.seats.log(count=height))
    rows = [row for each in passages for row in rows_of(each, width)]
    return [rule(width), *rows[1 - height :]]


class _Reading:
    """Passages as rows, made only as far back as the reader has gone."""

    def __init__(self, feed: Feed, source: Source, marked: Passage | None = None) -> None:
        self._feed, self._source = feed, source
        self.marked = marked
        self._seeks_mark = marked is not None
        self._back, self._height, self._width = 0, 1, 0  # rows, and cells
        self._view: object = None
        self._unread: Iterator[Passage] = iter(())
        self._newest: Passage | None = None
        self._rows: Rows = []  # the last row first

    def render(self, width: int, height: int) -> Rows:
        self._height = height
        if self._view is not self._feed.view or width != self._width:
            self._start_again(width)
        if self._seeks_mark:
            self._seek_mark()
        while len(self._rows) <= self._back + height and self._read_one():
            pass
        self._back = max(min(self._back, len(self._rows) - height), 0)
        return self._rows[self._back : self._back + height][::-1]

    def _start_again(self, width: int) -> None:
        """Someone who has scrolled back keeps their place when more is added."""
        if self._back and self._newest:
            latest = list(islice(self._source(), NEWS))
            if self._newest in latest:
                added = latest[: latest.index(self._newest)]
                self._back += sum(len(rows_of(each, width)) for each in added)
        self._view, self._width = self._feed.view, width
        self._newest, self._rows, self._unread = None, [], self._source()

    def _read_one(self) -> Passage | None:
        if older := next(self._unread, None):
            self._newest = self._newest or older
            self._rows += reversed(rows_of(older, self._width, marked=older == self.marked))
        return older

    def _seek_mark(self) -> None:
        while self._read_one() not in (None, self.marked):
            pass
        self._back, self._seeks_mark = max(len(self._rows) - self._height // 2, 0), False

    @property
    def more(self) -> str:
        return signs({"▴": self._back + self._height < len(self._rows), "▾": self._back})

    def scroll(self, rows: int) -> None:
        self._back = max(self._back - rows, 0)


class _Hits:
    """What a search has found, of which one is selected."""

    def __init__(self, feed: Feed, source: Source) -> None:
        self._feed, self._source = feed, source
        self._view: object = None
        self._unread: Iterator[Passage] = iter(())
        self._found: list[Passage] = []
        self._at = 0  # counted from the newest
        self.more = ""

    def _first(self, count: int) -> list[Passage]:
        if self._view is not self._feed.view:
            self._view, self._unread, self._found = self._feed.view, self._source(), []
        self._found += islice(self._unread, max(count - len(self._found), 0))
        return self._found[:count]

    @property
    def selected(self) -> Passage | None:
        return next(reversed(self._first(self._at + 1)), None)

    def render(self, width: int, height: int) -> Rows:
        self.select(0)  # the one that was may have been taken back
        found = self._first(self._at + height + 1)
        hits = [rows_of(each, width, marked=n == self._at) for n, each in enumerate(found)]
        rows = [row for each in hits for row in reversed(each)]
        back = max(sum(map(len, hits[: self._at + 1])) - height, 0)
        self.more = signs({"▴": back + height < len(rows), "▾": back})
        return rows[back : back + height][::-1]

    def select(self, newer: int) -> None:
        wanted = max(self._at - newer, 0)
        self._at = max(len(self._first(wanted + 1)) - 1, 0)


class Story(Pane):
    title = "Log"

    def __init__(self, feed: Feed, private: Private = tuple) -> None:
        super().__init__(feed)
        self._private = private
        self._sought, self._height = "", 1
        self._log = _Reading(feed, feed.seats.passages)
        self._hits: _Hits | None = None

    @property
    def _listed(self) -> _Hits | None:
        """The hits, unless one of them is open."""
        return None if self._log.marked else self._hits

    def render(self, width: int, height: int) -> Rows:
        self._height = max(height - 1, 1)
        if hits := self._listed:
            rows = with_finds_marked(hits.render(width, self._height), self._sought)
            note = "→ opens it in its place" if rows else ""
            return [rule(width, f"With “{self._sought}”", note), *rows]
        note = "← back to the search" if self._hits else ""
        return [rule(width, note=note), *self._log.render(width, self._height)]

    @property
    def more(self) -> str:
        return (self._listed or self._log).more

    def move(self, dx: int, dy: int) -> None:
        if dx < 0 and self._hits:
            self._open(None)
        elif not (hits := self._listed):
            self._log.scroll(STEP * dy)
        elif dx:
            self._open(hits.selected)
        else:
            hits.select(dy)

    def page(self, step: int) -> None:
        rows = step * max(self._height - 1, 1)
        if hits := self._listed:
            hits.select(rows)
        else:
            self._log.scroll(rows)

    def _open(self, hit: Passage | None) -> None:
        def source() -> Iterator[Passage]:
            own = (kept for kept in self._private() if hit and kept and kept[0].topic == hit.topic)
            return iter(next(own, None) or self.feed.seats.passages())

        self._log = _Reading(self.feed, source, hit)

    def _found(self) -> Iterator[Passage]:
        private = having(self._sought, chain.from_iterable(self._private()))
        return chain(private, self.feed.seats.passages(self._sought))

    def search(self, text: str) -> bool:
        self._sought = text.strip()
        self._hits = _Hits(self.feed, self._found) if self._sought else None
        self._open(None)
        return bool(self._hits and self._hits.selected)
