"""What became of each entry: whether it stands, how it was mended, and what was said of it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from technoir_tui.errors import StorageError
from technoir_tui.storage.log import gaps
from technoir_tui.storage.log.entries import Entry, Record, has_target
from technoir_tui.storage.log.reader import Log

_POINTERS_END = 80  # an entry's number, pointers and kind lie within so many bytes


class Fates:
    """Follows the undo pointers from the log's end. An entry stands if they lead to it."""

    def __init__(self, log: Log, *, wary: bool = False) -> None:
        """If `wary`, whatever a missing entry may have undone counts as undone.

        Every entry must then be followed, with none passed over.
        """
        self._next_standing: int | None = None
        self._doubts = gaps.Doubts(log) if wary else None
        self._newer: Record | None = None
        # Both by the number of an entry that is yet to come.
        self.amendments: dict[int, list[Entry]] = {}
        self.revised = dict(log.revised)

    def as_mended(self, path: Path, raw: bytes) -> bytes:
        """The next older entry, or the copy that stands in its place."""
        if self.revised and (copy := self.revised.pop(Record(path, raw).seq, None)):
            return copy.raw
        return raw

    def follow(self, record: Record) -> tuple[bool, list[Entry]]:
        """Whether the next older entry stands, and its corrections and remarks."""
        if self._doubts and self._newer:
            self._doubts.allow_for_losses(record, self._newer, self._next_standing)
        self._newer = record
        # The entry that they led to may have been passed over.
        if self._next_standing is None or self._next_standing > record.seq:
            self._next_standing = record.undo
        stands = record.seq == self._next_standing or record.kind == "start"
        amendments = self.amendments.pop(record.seq, [])
        if stands:
            self._next_standing = None
        if stands and record.amends:
            self._note(record, amendments)
        if stands and self._doubts and self._doubts.fall_on(record):
            stands = False
        return stands, amendments

    def _note(self, record: Record, corrections: list[Entry]) -> None:
        entry = record.entry
        if entry.amends == "mend":
            # A later mend played these again, so its copies come first.
            self.revised = {each.seq: each for each in record.revisions()} | self.revised
            return
        for correction in corrections:  # of a remark
            if correction.amends == "remove":
                return
            entry = replace(entry, text=correction.text)
        self.amendments.setdefault(entry.target, []).insert(0, entry)


def standing(log: Log, fates: Fates | None = None) -> Iterator[Record]:
    """The story as mended, the newest entry first, back to the log's last start.

    Their `back` patches lead from the present state through every earlier one. A struck entry is
    among them, with no events. Mends are not, as their changes are in the entries that they revise.
    """
    fates = fates or Fates(log)
    for path, written in log.raw_backward():
        record = Record(path, fates.as_mended(path, written))
        stands, _ = fates.follow(record)
        if stands and not record.mends:
            yield record
        if record.kind == "start":
            return


def standing_among(log: Log, may_fit: Callable[[bytes], object]) -> Iterator[Record]:
    """Those of `standing` whose bytes pass a test, and the start. It is far quicker than sifting.

    Their patches are no use across a gap in the log, so a gap is an error.
    """
    fates, newest = Fates(log), 0
    for count, (path, written) in enumerate(log.raw_backward()):
        raw = fates.as_mended(path, written)
        fits = may_fit(raw)
        may_be_start = raw.find(b'"start"', 0, _POINTERS_END) >= 0
        if count and not (fits or may_be_start or has_target(raw)):
            continue
        record = Record(path, raw)
        newest = newest or record.seq
        if record.seq != newest - count:
            raise StorageError(" ".join(gaps.faults(log)))
        stands, _ = fates.follow(record)
        if record.kind == "start":
            yield record
            return
        if stands and fits and not record.mends:
            yield record
