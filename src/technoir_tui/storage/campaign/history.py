"""Undo and redo, which are entries of the log like any other.

Every entry holds two pointers: `undo`, the entry that the next undo takes back, and `redo`, the
undo that the next redo takes back. So neither has to search the log.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from technoir_tui.errors import MalformedError, StorageError
from technoir_tui.rules.model.events import Event
from technoir_tui.storage.campaign.folder import Folder
from technoir_tui.storage.campaign.state import State
from technoir_tui.storage.log import gaps
from technoir_tui.storage.log.entries import Entry, EntryKind, Record
from technoir_tui.storage.log.patches import MISFIT, Patch, patched
from technoir_tui.storage.log.reader import Log
from technoir_tui.text import counted


@dataclass(frozen=True)
class Step:
    entry: Entry  # the undo or redo, as it was saved
    target: Entry  # what it took back or put back


def rewind(folder: Folder, kind: Literal["undo", "redo"], count: int) -> list[Step]:
    """Undo or redo so many lines, each as an entry of its own; or none, if there are fewer."""
    if count > 1 and 0 < (there := _depth(folder.log, kind, count)) < count:
        raise MalformedError(f"You can {kind} no more than {counted(there, 'line')}.")
    step = undo if kind == "undo" else redo
    return [step(folder) for _ in range(count)]


def undo(folder: Folder) -> Step:
    if not folder.head or not folder.head.undo:
        raise MalformedError("There is nothing to undo.")
    target = _needed(folder.log, folder.head.undo)
    before = _needed(folder.log, target.seq - 1)
    state = _state_after(folder.log, folder.state, target.patch("back"), before)
    entry = _entry(folder, "undo", state, target, "Undid")
    # The next undo is the one that was due before the target was played.
    entry.undo, entry.redo = before.undo, entry.seq
    folder.save(entry, state)
    return Step(entry, target.entry)


def redo(folder: Folder) -> Step:
    if not folder.head or not folder.head.redo:
        raise MalformedError("There is nothing to redo.")
    undoing = _needed(folder.log, folder.head.redo)
    before = _needed(folder.log, undoing.seq - 1)
    target = _needed(folder.log, undoing.entry.target)
    state = _state_after(folder.log, folder.state, target.patch("change"), target)
    entry = _entry(folder, "redo", state, target, "Redid")
    # The next redo is the one that was due before that undo.
    entry.undo, entry.redo = target.seq, before.redo
    folder.save(entry, state)
    return Step(entry, target.entry)


def _depth(log: Log, kind: Literal["undo", "redo"], most: int) -> int:
    """How many times over there is something to undo or to redo, counting up to `most`."""
    record = log.head()
    for count in range(most):
        if not record or not (seq := getattr(record, kind)):
            return count
        record = _needed(log, seq - 1)
    return most


def _needed(log: Log, seq: int) -> Record:
    """An entry that a pointer leads to, and that must therefore be there."""
    if record := log.find(seq):
        return record
    raise gaps.explained(f"That needs entry {seq}.", log)


def _state_after(log: Log, state: State, patch: Patch, proof: Record) -> State:
    """Apply a patch, which must give the very state that followed the entry `proof`."""
    wanted = proof.entry.state
    with suppress(StorageError):
        result = State.read(patched(state.document, patch), "The log")
        if result.hash == wanted:
            return result
    raise gaps.explained(MISFIT, log)


def _entry(folder: Folder, kind: EntryKind, state: State, target: Record, verb: str) -> Entry:
    event = Event("change", f"{verb}: {target.entry.events[0].text}", topic="other")
    entry = folder.new_entry(kind, state.campaign, [event])
    entry.target = target.seq
    return entry
