"""Breaks in the numbering of the log's entries, and what they leave in doubt."""

from collections.abc import Iterator

from technoir_tui.errors import StorageError
from technoir_tui.storage.log import targets
from technoir_tui.storage.log.entries import Record
from technoir_tui.storage.log.reader import Log, session_of


def faults(log: Log) -> Iterator[str]:
    """Every gap and repeat, the newest first, with what to do about it. It reads the whole log."""
    newer = None
    for record in log.backward():
        if newer and record.seq != newer.seq - 1:
            yield f"{describe(record, newer)} {_advice(record, newer)}"
        newer = record
    if newer and newer.seq > 1:
        yield f"{describe(None, newer)} {_advice(None, newer)}"


def explained(problem: str, log: Log) -> StorageError:
    """An error that also names the gaps, since one of them is the likely cause."""
    return StorageError(" ".join([problem, *faults(log)]))


def describe(older: Record | None, newer: Record) -> str:
    """Two neighbours in the files whose numbers do not follow on."""
    if older and older.seq >= newer.seq:
        return (
            f"The log repeats its numbers: in {newer.path.name}, "
            f"entry {newer.seq} comes after entry {older.seq}."
        )
    first, last = older.seq + 1 if older else 1, newer.seq - 1
    which = f"Entry {first} is" if first == last else f"Entries {first} to {last} are"
    if not older:
        where = f"before {newer.path.name}"
    elif older.path == newer.path:
        where = f"in {newer.path.name}"
    else:
        where = f"after the last whole entry of {older.path.name}"
    return f"{which} missing from the log, {where}."


def _advice(older: Record | None, newer: Record) -> str:
    if older and older.seq >= newer.seq:
        return "Two copies of the campaign were merged: `technoir recover` parts them."
    return "Put the file back from git or a backup. Until then, undo stops there."


class Doubts:
    """Which entries a missing one may have undone or amended. The players are not shown those."""

    def __init__(self, log: Log) -> None:
        self._campaign = log.folder.parent
        self._named = set(log.lost_targets)
        self._next = 0  # so many of the entries that seem to stand

    def allow_for_losses(self, older: Record, newer: Record, next_standing: int | None) -> None:
        """Note what any entries that are missing between these two may have taken back."""
        if newer.kind in ("edit", "start"):
            self._named.update(newer.entry.lost_targets)
        if not (missing := range(older.seq + 1, newer.seq)):
            return
        self._named.update(targets.noted(self._campaign, missing))
        listed = newer.entry.earlier_targets
        # The list covers one file, which is enough if no more than that is gone.
        if listed is not None and session_of(newer.path) - session_of(older.path) <= 2:
            self._named.update(listed)
            return
        # Each could be an undo, but for one that the pointers lead to.
        self._next += len(missing)
        if (next_standing or 0) in missing:
            self._next -= 1

    def fall_on(self, record: Record) -> bool:
        """Whether a lost entry may have taken this one back.

        Ask once for each entry that seems to stand, the newest first."""
        in_doubt = bool(self._next) or record.seq in self._named
        self._next = max(self._next - 1, 0)
        if in_doubt and record.is_amendment:  # so it is not known which wording stands
            self._named.update(record.targets)
        return in_doubt
