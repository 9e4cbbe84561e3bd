"""The one way to walk the log: from its end, learning of each entry what has become of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from technoir_tui.errors import StorageError
from technoir_tui.storage.log import gaps
from technoir_tui.storage.log.entries import Entry, Record, Sieve, has_target, may_be_start
from technoir_tui.storage.log.reader import Log


class Visit(NamedTuple):
    """An entry as a walk finds it."""

    record: Record  # as mended
    stands: bool  # it has not been undone
    amendments: Sequence[Entry]  # its corrections and remarks that stand, the oldest first
    fits: bool  # it passed the sieve
    original: Record | None  # as it was first written, if a mend has played it again


class Walk:
    """Follows the undo pointers from the log's end. An entry stands if they lead to it.

    So does one of which a standing mend has a copy: thus a redo puts it back under later lines.

    It gives one item for each entry, the newest first: None for one that the sieve let it pass
    over unread. A caller can therefore stop, or pause, after so many entries.
    """

    def __init__(
        self, log: Log, sieve: Sieve | None = None, *, wary: bool = False, amended: bool = False
    ) -> None:
        """If `wary`, whatever a missing entry may have undone counts as undone.

        With `amended`, no entry that has a correction or a remark is passed over.
        """
        self._log, self._sieve, self._reads_amended = log, sieve, amended
        self._doubts = gaps.Doubts(log) if wary else None
        self._next_standing: int | None = None
        self._newer: Record | None = None
        # Both by the number of an entry that is yet to come.
        self._amendments: dict[int, list[Entry]] = {}
        self.revised = dict(log.revised)

    def __iter__(self) -> Iterator[Visit | None]:
        sieve, reads_next = self._sieve, True  # the newest entry holds the first pointer
        for path, written in self._log.raw_backward():
            copy = self.revised.pop(Record(path, written).seq, None) if self.revised else None
            raw = copy.raw if copy else written
            fits = not sieve or sieve(raw)
            if not (fits or copy or reads_next or has_target(raw)):
                yield None
                continue
            original = Record(path, written) if copy else None
            yield self._visit(Record(path, raw), original, fits=bool(fits))
            reads_next = bool(self._doubts or (self._reads_amended and self._amendments))

    def _visit(self, record: Record, original: Record | None, *, fits: bool) -> Visit:
        if self._doubts and self._newer:
            self._doubts.allow_for_losses(record, self._newer, self._next_standing)
        self._newer = record
        # The entry that the pointers led to may have been passed over.
        if self._next_standing is None or self._next_standing > record.seq:
            self._next_standing = record.undo
        stands = record.seq == self._next_standing or record.kind == "start"
        amendments = self._amendments.pop(record.seq, ())
        if stands:
            self._next_standing = None
        stands = stands or bool(original)
        if stands and record.is_amendment:
            self._note(record, amendments)
        if stands and self._doubts and self._doubts.fall_on(record):
            stands = False
        return Visit(record, stands, amendments, fits, original)

    def _note(self, record: Record, corrections: Sequence[Entry]) -> None:
        entry = record.entry
        if entry.amends == "mend":
            # A later mend played these again, so its copies come first.
            self.revised = {each.seq: each for each in record.revisions()} | self.revised
            return
        for correction in corrections:  # of a remark
            if correction.amends == "remove":
                return
            entry = replace(entry, text=correction.text)
        self._amendments.setdefault(entry.target, []).insert(0, entry)

    def story(self) -> Iterator[Record]:
        """The entries that fit and stand, back to the log's last start.

        Their `back` patches lead from the present state through every earlier one. A struck entry
        is among them, with no events. Mends are not, as their changes are in what they revise.
        """
        for visit in filter(None, self):
            if visit.stands and visit.fits and not visit.record.is_mend:
                yield visit.record
            if visit.record.kind == "start":
                return


def standing(log: Log) -> Iterator[Record]:
    """The story as mended, the newest entry first."""
    return Walk(log).story()


def unbroken(log: Log, sieve: Sieve) -> Iterator[Visit]:
    """The entries that fit, undone ones too, and last of all the start. A gap is an error."""
    newest = 0
    for count, visit in enumerate(Walk(log, lambda raw: sieve(raw) or may_be_start(raw))):
        if not visit:
            continue
        newest = newest or visit.record.seq
        if visit.record.seq != newest - count:
            raise StorageError(" ".join(gaps.faults(log)))
        if visit.fits:
            yield visit
        if visit.record.kind == "start":
            return
