"""The campaign as it was before some entry of this session, and the entries that stand since."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from technoir_tui.errors import MalformedError, StorageError, TechnoirError
from technoir_tui.storage.campaign.state import Document, State
from technoir_tui.storage.log import gaps
from technoir_tui.storage.log.entries import Record
from technoir_tui.storage.log.patches import MISFIT, patched
from technoir_tui.storage.log.reader import Log
from technoir_tui.storage.log.standing import Walk


@dataclass(frozen=True)
class Past:
    state: State  # just before the first of the records
    records: list[Record]  # as earlier mends left them, the oldest first
    documents: list[Document]  # the state before each record, and then the present one
    revised: dict[int, Record]  # what stands in place of these entries, and of older ones


def before(log: Log, present: State, seq: int) -> Past:
    """Go back through the patches. The state reached must be the one that the log recorded."""
    walk = Walk(log)
    older = walk.story()
    records = since(older, log, present.campaign.session, seq)
    revised = walk.revised | {each.seq: each for each in records}
    proof = next(older, None)
    with suppress(StorageError):
        documents = [present.document]
        for record in reversed(records):
            documents.insert(0, patched(documents[0], record.patch("back")))
        state = State.read(documents[0], "The log")
        if proof and state.hash == proof.entry.state:
            return Past(state, records, documents, revised)
    raise gaps.explained(MISFIT, log)


def since(newest_first: Iterator[Record], log: Log, session: int, seq: int) -> list[Record]:
    """The standing entries from the one numbered `seq` on, if that one can be mended."""
    records = []
    for record in newest_first:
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
    if entry.amends == "mend":
        why = f"mended entry {entry.target}. Amend that one again, or undo"
    elif entry.kind in ("undo", "redo"):
        why = f"only took back or put back entry {entry.target}"
    elif any(each.kind == "start" and each.seq >= seq for each in log.backward()):
        why = "cannot be mended: the log starts there, or starts again after it"
    else:
        why = "was undone"
    return MalformedError(f"Entry {seq} {why}.")


class EarlierLog(Log):
    """The log as a line that is played again finds it: mended so far, and with nothing later."""

    def __init__(self, log: Log, last: int, revised: Mapping[int, Record]) -> None:
        super().__init__(log.folder)
        self.revised, self._last = revised, last

    def raw_backward(self, start: int | None = None) -> Iterator[tuple[Path, bytes]]:
        return super().raw_backward(self._last if start is None else min(start, self._last))
