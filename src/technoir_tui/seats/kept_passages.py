"""Passages that lie anywhere in the log, kept up to date without reading it all at each line."""

from itertools import chain, islice, takewhile

from technoir_tui.reports import chronicle
from technoir_tui.reports.chronicle import Passage
from technoir_tui.storage.log.entries import Record
from technoir_tui.storage.log.queries import Query
from technoir_tui.storage.log.reader import Log


class KeptPassages:
    def __init__(self, log: Log, query: Query, after: int = 0) -> None:
        """The entries up to the one numbered `after` are never read."""
        self._log, self._query, self._after = log, query, after
        self._head: Record | None = None
        self._entries: dict[int, list[Passage]] = {}  # by their numbers, the oldest first
        self._found: tuple[Passage, ...] = ()

    def passages(self) -> tuple[Passage, ...]:
        """Those that fit and stand, the newest first."""
        return self._found if self.by_entry() else ()

    def by_entry(self) -> dict[int, list[Passage]]:
        """The same in the order of play, under their entries' numbers."""
        while head := self._log.head():
            if head == self._head or self._read_from(head):
                return self._entries
        return {}

    def _read_from(self, head: Record) -> bool:
        """False if a line came in just then, which would put every number out by one."""
        oldest = max(self._oldest_affected(), self._after + 1)
        entries = chronicle.backward(self._log, self._query, undone=False)
        read = zip(self._log.backward(), entries, strict=False)
        first = list(islice(read, 1))
        if self._log.head() != head:
            return False
        affected = takewhile(lambda each: each[0].seq >= oldest, chain(first, read))
        fresh = [(record.seq, passages) for record, passages in affected if passages]
        kept = {number: each for number, each in self._entries.items() if number < oldest}
        self._head, self._entries = head, kept | dict(reversed(fresh))
        self._found = tuple(chain.from_iterable(self._entries.values()))[::-1]
        return True

    def _oldest_affected(self) -> int:
        """The number of the oldest entry that may now read differently, or 0 to read them all.

        A new entry may undo or correct an old one, which may itself have undone or corrected an
        older one, so each such target is followed back."""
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
