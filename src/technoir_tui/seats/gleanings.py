"""Passages that lie anywhere in the log, kept up to date without reading it all at each line."""

from itertools import takewhile

from technoir_tui.reports import chronicle
from technoir_tui.reports.chronicle import Passage
from technoir_tui.storage.campaign.entries import Record
from technoir_tui.storage.campaign.log import Log
from technoir_tui.storage.campaign.queries import Query


class Gleaning:
    def __init__(self, log: Log, query: Query) -> None:
        self._log, self._query = log, query
        self._head: Record | None = None
        self._found: tuple[Passage, ...] = ()

    def passages(self) -> tuple[Passage, ...]:
        """Those that fit and stand, the newest first."""
        head = self._log.head()
        if self._head and head and head.raw == self._head.raw:
            return self._found
        entries = chronicle.backward(self._log, self._query, undone=False)
        if added := self._only_added():
            entries = (entry for _, entry in zip(range(added), entries, strict=False))
        found = tuple(each for entry in entries for each in reversed(entry))
        # If a line came in meanwhile, it is not known what was read, so all is read next time.
        newest = self._log.head()
        if added and head and newest and newest.raw != head.raw:
            self._head = None
            return self.passages()
        self._found = found + self._found if added else found
        self._head = head if head and newest and newest.raw == head.raw else None
        return self._found

    def _only_added(self) -> int:
        """How many entries are new, if none of them bears on an older one. Otherwise 0."""
        if not (old := self._head):
            return 0
        new = list(takewhile(lambda record: record.seq >= old.seq, self._log.backward()))
        if not new or new.pop().raw != old.raw:
            return 0
        return len(new) if all(each.kind == "line" and not each.amends for each in new) else 0
