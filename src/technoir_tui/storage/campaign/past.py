"""The campaign as it was before some entry, and the entries that stand since."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from technoir_tui.errors import MalformedError, StorageError, TechnoirError
from technoir_tui.storage.campaign.state import Document, State
from technoir_tui.storage.log import gaps
from technoir_tui.storage.log.entries import Record
from technoir_tui.storage.log.patches import MISFIT, patched
from technoir_tui.storage.log.reader import Log
from technoir_tui.storage.log.standing import Walk, standing


@dataclass(frozen=True)
class Past:
    state: State  # just before the first of the records
    records: list[Record]  # as earlier mends left them, the oldest first
    documents: list[Document]  # the state before each record, and then the present one
    revised: dict[int, Record]  # what stands in place of these entries, and of older ones


def before(log: Log, present: State, seq: int) -> Past:
    """Go back through the patches. The state reached must be the one that the log recorded."""
    walk = Walk(log)
    records, proof = [], None
    for record in walk.story():
        if record.seq < seq or record.kind == "start":
            proof = record
            break
        records.append(record)
    records.reverse()
    revised = walk.revised | {each.seq: each for each in (proof, *records) if each}
    with suppress(StorageError):
        documents = [present.document]
        for record in reversed(records):
            documents.insert(0, patched(documents[0], record.patch("back")))
        state = State.read(documents[0], "The log")
        if proof and state.hash == proof.entry.state:
            return Past(state, records, documents, revised)
    raise gaps.explained(MISFIT, log)


def as_it_was(log: Log, present: State, last: int) -> tuple[Log, State]:
    """The log when it ended at this entry, and the state then."""
    document = present.document
    with suppress(StorageError):
        for record in _after(log, last):
            document = patched(document, record.patch("back"))
        return EarlierLog(log, last, {}), State.read(document, "The log")
    raise gaps.explained(MISFIT, log)


def first_affected(log: Log, last: int) -> int:
    """The oldest entry that an undo, a redo or a mend since `last` may have changed."""
    first = last + 1
    indirect: set[int] = set()  # such an entry may itself be a mend
    for record in log.backward():
        if record.seq < first:
            break
        counts = record.seq > last or record.seq in indirect
        if counts and (record.is_mend or record.kind in ("undo", "redo")):
            indirect.add(record.entry.target)
            first = min(first, *record.targets)
    return first


def undone_by_seats(log: Log, last: int) -> set[int]:
    """The lines that their own seats have taken back since that entry."""
    undos = (each.entry for each in _after(log, last) if each.kind == "undo")
    return {each.target for each in undos if each.author}


def _after(log: Log, last: int) -> Iterator[Record]:
    return takewhile(lambda each: each.seq > last, log.backward())


def mendable(log: Log, session: int, seq: int) -> list[Record]:
    """The standing entries from the one numbered `seq` on, if that one can be mended."""
    records = []
    for record in standing(log):
        if record.seq < seq or record.kind == "start":
            break
        if record.entry.session < session:
            raise _of_another_session(log, seq)
        records.append(record)
        if record.seq == seq:
            return records[::-1]
    raise _out_of_reach(log, seq)


def _of_another_session(log: Log, seq: int) -> TechnoirError:
    if not log.find(seq):
        return _out_of_reach(log, seq)
    return MalformedError(
        f"Entry {seq} is of an earlier session, and only this one can be mended. "
        "Correct the sheet or the map as it is now, or `annotate` the entry."
    )


def _out_of_reach(log: Log, seq: int) -> TechnoirError:
    if not (record := log.find(seq)):
        return MalformedError(f"There is no entry {seq}. The Log tab shows each entry's number.")
    entry = record.entry
    if entry.kind in ("undo", "redo"):
        why = f"only took back or put back entry {entry.target}"
    elif entry.amends == "mend":
        why = f"mended entry {entry.target}. Amend that one again, or undo"
    elif any(each.kind == "start" and each.seq >= seq for each in log.backward()):
        why = "cannot be mended: the log starts there, or starts again after it"
    else:
        why = "was undone"
    return MalformedError(f"Entry {seq} {why}.")


class EarlierLog(Log):
    """The log as a line that is played again finds it: mended so far, and with nothing later."""

    def __init__(self, log: Log, last: int, revised: Mapping[int, Record]) -> None:
        super().__init__(log.folder)
        self.revised, self.lost_targets = revised, log.lost_targets
        self._log, self._last = log, last

    def raw_backward(self, start: int | None = None) -> Iterator[tuple[Path, bytes]]:
        return self._log.raw_backward(self._last if start is None else min(start, self._last))
