"""Undo and redo, which are entries of the log like any other.

Every entry holds two pointers: `undo`, the entry that the next undo takes back, and `redo`, the
undo that the next redo takes back. So neither has to search the log.
"""

from contextlib import suppress
from dataclasses import dataclass

from technoir_tui.errors import MalformedError, StorageError
from technoir_tui.rules.events import Event
from technoir_tui.storage.campaign import gaps
from technoir_tui.storage.campaign.entries import Entry, EntryKind, Record
from technoir_tui.storage.campaign.folder import Folder
from technoir_tui.storage.campaign.log import Log
from technoir_tui.storage.campaign.patches import MISFIT, Patch, patched
from technoir_tui.storage.campaign.state import State


@dataclass(frozen=True)
class Step:
    entry: Entry  # the undo or redo, as it was saved
    target: Entry  # what it took back or put back


def undo(folder: Folder) -> Step:
    if not folder.head or not folder.head.undo:
        raise MalformedError("There is nothing to undo.")
    target = needed(folder.log, folder.head.undo)
    before = needed(folder.log, target.seq - 1)
    state = state_after(folder.log, folder.state, target.patch("back"), before)
    entry = _entry(folder, "undo", state, target, "Undid")
    # The next undo is the one that was due before the target was played.
    entry.undo, entry.redo = before.undo, entry.seq
    folder.save(entry, state)
    return Step(entry, target.entry)


def redo(folder: Folder) -> Step:
    if not folder.head or not folder.head.redo:
        raise MalformedError("There is nothing to redo.")
    undoing = needed(folder.log, folder.head.redo)
    before = needed(folder.log, undoing.seq - 1)
    target = needed(folder.log, undoing.entry.target)
    state = state_after(folder.log, folder.state, target.patch("change"), target)
    entry = _entry(folder, "redo", state, target, "Redid")
    # The next redo is the one that was due before that undo.
    entry.undo, entry.redo = target.seq, before.redo
    folder.save(entry, state)
    return Step(entry, target.entry)


def needed(log: Log, seq: int) -> Record:
    """An entry that a pointer leads to, and that must therefore be there."""
    if record := log.find(seq):
        return record
    raise StorageError(" ".join([f"That needs entry {seq}.", *gaps.faults(log)]))


def state_after(log: Log, state: State, patch: Patch, proof: Record) -> State:
    """Apply a patch, which must give the very state that followed the entry `proof`."""
    wanted = proof.entry.state
    with suppress(StorageError):
        result = State.read(patched(state.document, patch), "The log")
        if result.hash == wanted:
            return result
    raise StorageError(" ".join([MISFIT, *gaps.faults(log)]))


def _entry(folder: Folder, kind: EntryKind, state: State, target: Record, verb: str) -> Entry:
    event = Event("change", f"{verb}: {target.entry.events[0].text}")
    entry = folder.new_entry(kind, state.campaign, [event])
    entry.target = target.seq
    return entry
