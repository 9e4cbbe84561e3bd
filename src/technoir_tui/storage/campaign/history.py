"""Finding what an undo takes back, and taking back or putting back the entry that is on top.

Every entry holds two pointers: `undo`, the newest entry that stands, and `redo`, the undo that
the next redo takes back. What lies under later entries is left to `commands.amending`.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Literal

from technoir_tui.errors import StorageError
from technoir_tui.rules.model.events import Event
from technoir_tui.storage.campaign.folder import Folder
from technoir_tui.storage.campaign.past import EarlierLog
from technoir_tui.storage.campaign.state import State
from technoir_tui.storage.log import entries, gaps, standing
from technoir_tui.storage.log.entries import Entry, EntryKind, Record
from technoir_tui.storage.log.patches import MISFIT, Patch, difference, patched
from technoir_tui.storage.log.reader import Log

Direction = Literal["undo", "redo"]
SEAT_LOOK_BACK = 1000  # entries


@dataclass(frozen=True)
class _Unsaved:
    entry: Entry
    path: Path
    before: State
    after: State

    @cached_property
    def raw(self) -> bytes:
        was, now = self.before.document, self.after.document
        return Record.of(self.path, self.entry, difference(was, now), difference(now, was)).raw


class _DraftLog(EarlierLog):
    def __init__(self, log: Log, last: int) -> None:
        super().__init__(log, last, {})
        self.unsaved: list[_Unsaved] = []

    def raw_backward(self, start: int | None = None) -> Iterator[tuple[Path, bytes]]:
        for each in reversed(self.unsaved):
            if start is None or each.entry.seq <= start:
                yield each.path, each.raw
        yield from super().raw_backward(start)


class Draft:
    """Entries that are worked out and not yet saved, with the state and log that they leave."""

    def __init__(self, folder: Folder) -> None:
        self._folder, self._seq = folder, folder.seq
        self.state = folder.state
        self.log = _DraftLog(folder.log, folder.seq)

    @property
    def entries(self) -> list[Entry]:
        return [each.entry for each in self.log.unsaved]

    def new_entry(self, kind: EntryKind, state: State, event: Event) -> Entry:
        entry = self._folder.new_entry(kind, state.campaign, [event])
        return replace(entry, seq=self._seq + 1, undo=self._seq + 1, state=state.hash)

    def new_rewind(self, direction: Direction, state: State, target: Record) -> Entry:
        verb = "Undid" if direction == "undo" else "Redid"
        deed = min(target.entry.events, key=lambda each: each.topic == "assumed")
        event = Event("change", f"{verb}: {deed.text}", topic="other")
        return replace(self.new_entry(direction, state, event), target=target.seq)

    def add(self, entry: Entry, state: State) -> None:
        self.log.unsaved.append(_Unsaved(entry, self.log.file_for(entry), self.state, state))
        self.state, self._seq = state, entry.seq

    def save(self) -> None:
        for each in self.log.unsaved:
            self._folder.save(each.entry, each.after)


def last_line(log: Log, *, anyone: bool) -> Record | None:
    """The GM's newest line that is in force; a hand edit and a mend are lines too."""

    def counts(record: Record) -> bool:
        entry = record.entry
        is_a_line = record.kind in ("line", "edit") and bool(entry.events)
        return is_a_line and (anyone or not entry.author)

    if not (head := log.head()) or not head.undo:
        return None
    if counts(top := needed(log, head.undo)):
        return top
    # A mend that was undone or redone from under later lines has its pointers as they were.
    in_force: dict[int, bool] = {}
    for record, stands, *_ in standing.unbroken(log, bool):
        if stands and record.kind in ("undo", "redo"):
            in_force.setdefault(record.entry.target, record.kind == "redo")
        holds = in_force.get(record.seq, stands) if record.is_mend else stands
        if holds and counts(record):
            return record
    return None


def last_line_of(seat: str, log: Log) -> Record | None:
    """A seat's newest line that stands, if it is of this session."""
    theirs, heading = entries.with_value("author", seat), entries.with_event("kind", ["session"])
    walk = standing.Walk(log, lambda raw: theirs(raw) or heading(raw))
    for record, stands, _, fits, _ in filter(None, islice(walk, SEAT_LOOK_BACK)):
        if record.kind == "start":
            break
        if not (stands and fits) or record.is_mend or not record.entry.events:
            continue
        if record.entry.author == seat:
            return record
        if any(each.kind == "session" for each in record.entry.events):
            break
    return None


def without_top(draft: Draft, top: Record) -> tuple[Entry, State]:
    """An undo of the newest entry that stands."""
    before = needed(draft.log, top.seq - 1)
    state = _state_after(draft, top.patch("back"), before)
    # The next undo is the one that was due before the target was played.
    return replace(draft.new_rewind("undo", state, top), undo=before.undo), state


def with_top(draft: Draft, top: Record) -> tuple[Entry, State]:
    """A redo of an entry that was on top, where nothing has come to stand since."""
    state = _state_after(draft, top.patch("change"), top)
    return replace(draft.new_rewind("redo", state, top), undo=top.seq), state


def needed(log: Log, seq: int) -> Record:
    """An entry that a pointer leads to, and that must therefore be there."""
    if record := log.find(seq):
        return record
    raise gaps.explained(f"That needs entry {seq}.", log)


def _state_after(draft: Draft, patch: Patch, proof: Record) -> State:
    """Apply a patch, which must give the very state that followed the entry `proof`."""
    wanted = proof.entry.state
    with suppress(StorageError):
        result = State.read(patched(draft.state.document, patch), "The log")
        if result.hash == wanted:
            return result
    raise gaps.explained(MISFIT, draft.log)
