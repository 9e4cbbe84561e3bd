"""Passages that lie anywhere in the log, kept up to date without reading it all at each line."""

from itertools import chain

from technoir_tui.reports import chronicle
from technoir_tui.reports.chronicle import Passage
from technoir_tui.storage.log.entries import Record
from technoir_tui.storage.log.queries import Query
from technoir_tui.storage.log.reader import Log


class KeptPassages:
    def __init__(self, log: Log, query: Query) -> None:
        self._log, self._query = log, query
        self._head: Record | None = None
        # The newest first, each with its entry's place in the log, as counted back from the head.
        self._placed: list[tuple[int, Passage]] = []
        self._found: tuple[Passage, ...] = ()

    def passages(self) -> tuple[Passage, ...]:
        """Those that fit and stand, the newest first."""
        while head := self._log.head():
            if head == self._head or self._read_from(head):
                return self._found
        return ()

    def _read_from(self, head: Record) -> bool:
        """False if a line came in just then, which would put every place out by one."""
        oldest = self._oldest_affected()
        entries = chronicle.backward(self._log, self._query, undone=False)
        first = next(entries, [])
        if self._log.head() != head:
            return False
        places = range(head.seq, oldest - 1, -1)
        read = zip(places, chain([first], entries), strict=False)
        fresh = [(place, each) for place, entry in read for each in reversed(entry)]
        self._placed = fresh + [(place, each) for place, each in self._placed if place < oldest]
        self._head, self._found = head, tuple(each for _, each in self._placed)
        return True

    def _oldest_affected(self) -> int:
        """New entries bear on their targets, and those on theirs. 0 if all must be read again."""
        if not (old := self._head):
            return 0
        oldest, newer = old.seq, None
        for record in self._log.backward():
            is_rewritten = record.seq == old.seq and record != old
            follows = newer.seq == record.seq + 1 if newer else record.seq >= old.seq
            if is_rewritten or not follows or record.kind == "start":
                return 0
            targets = (each.entry.target for each in (record, *record.revisions()))
            oldest, newer = min(oldest, *(each or oldest for each in targets)), record
            if record.seq <= oldest:
                return oldest
        return 0
