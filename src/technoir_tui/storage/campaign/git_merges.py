"""Parting two copies of a campaign that were both played, and then merged by git.

Both logs go on from one entry, so the numbers after it come twice: between conflict marks where
both copies wrote to one file, and unmarked where one of them had begun a new session.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from technoir_tui.errors import StorageError
from technoir_tui.storage.campaign.backups import campaign_files
from technoir_tui.storage.campaign.folder import Folder
from technoir_tui.storage.campaign.rebuilding import rebuilt
from technoir_tui.storage.campaign.state import Document, encode
from technoir_tui.storage.disk import put
from technoir_tui.storage.log import entries
from technoir_tui.storage.log.entries import Record
from technoir_tui.storage.log.patches import digest, patched
from technoir_tui.storage.log.reader import session_of
from technoir_tui.storage.log.version import NewerFormatError
from technoir_tui.storage.places import STATE_FILE

# With git's diff3 style, what both sides started from comes between them.
_CONFLICT = re.compile(
    rb"(?ms)^<{7} [^\n]*\n(?P<ours>.*?)(?:^\|{7} .*?)?^={7}\r?\n(?P<theirs>.*?)^>{7} [^\n]*\n?"
)
_MARK = re.compile(rb"(?m)^(?:[<|>]{7} [^\n]*|={7}\r?)$\n?")


@dataclass(frozen=True)
class _GitBranch:
    """One copy's history."""

    records: list[Record]  # the oldest first
    document: Document  # the state after the last of them


def part(folder: Folder) -> str:
    """If the log holds two copies, leave it with this one's. Says what was done, if anything."""
    logs = {path: path.read_bytes() for path in folder.log.files()}
    ours, theirs = _records(logs, "ours"), _records(logs, "theirs")
    fork = _fork([*ours, *theirs])
    if fork is None and not any(map(_MARK.search, logs.values())):
        return ""
    if fork is None:
        return _set_aside(folder, _log_files(ours), other=None)
    shared = _shared([each for each in ours if each.seq < fork])
    mine = _grown(shared, ours)
    taken = {each.identity for each in mine.records}
    rest = [each for each in (*theirs, *ours) if each.identity not in taken]
    last = max(each.seq for each in rest)
    other = _grown(shared, [each for each in (*rest, *theirs) if each.seq <= last])
    # A rebase swaps git's two sides. The copy of the last save is not in git, and knows better.
    if folder.copy_of_last_save() == other.document != mine.document:
        mine, other = other, mine
    return _set_aside(folder, _log_files(mine.records), other)


def _one_side(data: bytes, side: str) -> bytes:
    return _MARK.sub(b"", _CONFLICT.sub(lambda found: found[side], data))


def _records(logs: dict[Path, bytes], side: str) -> list[Record]:
    return [
        record
        for path, data in logs.items()
        for record in entries.records_in(path, _one_side(data, side))
    ]


def _fork(records: list[Record]) -> int | None:
    """The first number that two different entries share."""
    first: dict[int, bytes] = {}
    for record in sorted(records, key=lambda each: each.seq):
        if first.setdefault(record.seq, record.identity) != record.identity:
            return record.seq
    return None


def _shared(records: list[Record]) -> _GitBranch:
    document = rebuilt(reversed(records))
    if records and digest(document) != records[-1].entry.state:
        raise StorageError(
            "The log holds two copies of the campaign, and lacks entries from before they parted, "
            "so they cannot be told apart. Take the merge back with: git merge --abort"
        )
    return _GitBranch(records, document)


def _grown(shared: _GitBranch, candidates: list[Record]) -> _GitBranch:
    """Go on for as long as an entry with the next number fits, taking the first that does."""
    numbered: dict[int, list[Record]] = {}
    for record in candidates:
        numbered.setdefault(record.seq, []).append(record)
    branch = shared
    while True:
        seq = branch.records[-1].seq + 1 if branch.records else 1
        longer = (_extended(branch, each) for each in numbered.get(seq, []))
        if not (found := next(filter(None, longer), None)):
            return branch
        branch = found


def _extended(branch: _GitBranch, record: Record) -> _GitBranch | None:
    if branch.records and session_of(record.path) < session_of(branch.records[-1].path):
        return None
    try:
        document = patched(
            {} if record.kind == "start" else branch.document, record.patch("change")
        )
        fits = digest(document) == record.entry.state
    except NewerFormatError:
        raise
    except StorageError:
        return None
    return _GitBranch([*branch.records, record], document) if fits else None


def _log_files(records: Iterable[Record]) -> dict[Path, bytes]:
    """By their paths within the campaign."""
    parts: dict[Path, list[Record]] = {}
    for record in records:
        parts.setdefault(Path("log", record.path.name), []).append(record)
    return {path: entries.file_of(held) for path, held in parts.items()}


def _set_aside(folder: Folder, logs: dict[Path, bytes], other: _GitBranch | None) -> str:
    """Keep the copies first, so that a crash loses nothing, and then write this side's log."""
    files = campaign_files(folder.path)
    seq = other.records[-1].seq if other and other.records else 0
    said = (
        f"The files as git left them are in {folder.backups.keep_campaign('merged', seq, files)}."
    )
    if other:
        theirs = {path: data for path, data in files.items() if path.parent.name != "log"}
        theirs |= _log_files(other.records) | {Path(STATE_FILE): encode(other.document, seq)}
        kept = folder.backups.keep_campaign("other-copy", seq, theirs)
        said = f"The other copy's play is in {kept}, which opens as a campaign. {said}"
    for file in folder.log.files():
        path = file.relative_to(folder.path)
        if path not in logs:
            file.unlink()
        elif logs[path] != files[path]:
            put(file, logs[path])
    for backup in map(folder.backups.session_start, folder.backups.sessions()):
        if _MARK.search(data := backup.read_bytes()):
            put(backup, _one_side(data, "ours"))
    return f"Undid a merge of two copies. {said}"
