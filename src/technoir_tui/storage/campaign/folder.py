"""A campaign's folder: loading it, locking it, and saving one change so that no crash loses it."""

import hashlib
import json
import os
import shlex
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from technoir_tui.errors import StorageError
from technoir_tui.rules.campaign import Campaign
from technoir_tui.rules.events import Event
from technoir_tui.storage.campaign.log import Entry, EntryKind, Log, Record, sync_folder
from technoir_tui.storage.campaign.state import (
    Document,
    NewerFormatError,
    State,
    difference,
    digest,
    encode,
    patched,
    unwrap,
)
from technoir_tui.storage.files import MAX_BYTES, parse_toml, read_text, read_toml
from technoir_tui.storage.places import STATE_FILE
from technoir_tui.text import listed

LOCK_SECONDS = 3.0
HOUSE_FILE = "house.toml"
_IGNORED = """\
# Working files; the campaign is whole without them.
/.holder
/.last-save.json
/.lock
/.next*
"""


class Folder:
    state: State

    def __init__(self, path: Path) -> None:
        self.path = path
        self.file = path / STATE_FILE
        self.log = Log(path / "log")
        self.head: Record | None = None
        self._last_save = path / ".last-save.json"
        self._seen: tuple[object, ...] = ()
        self._read: tuple[str, int] | None = None  # the file's text and seq, until we write it
        self._behind = False  # a crash came between the log and the file

    # Reading takes no lock: the file is replaced whole, and an unfinished entry is passed over.

    def signature(self) -> tuple[object, ...]:
        """Changes whenever a file does: campaign.toml, the log, the house rules."""
        log = None
        with suppress(OSError):
            log = self.log.last_file()
        return _mark(self.file), _mark(log), _mark(self.path / HOUSE_FILE)

    @property
    def changed(self) -> bool:
        return self.signature() != self._seen

    def load(self) -> None:
        seen, source = self.signature(), str(self.file)
        try:
            text = read_text(self.file)
            document, seq = unwrap(parse_toml(text, source), source)
            state = State.read(document, source)
        except NewerFormatError:
            raise
        except StorageError as error:
            way_back = f"technoir recover {shlex.quote(str(self.path))}"
            raise StorageError(
                f"{error}\nMend the file, or go back to the last save with: {way_back}\n"
                "Add --session N to go back to the start of a session."
            ) from None
        head = self.log.head()
        behind = False
        if head and seq < head.seq and state.hash != head.entry.state:
            before = self.log.find(head.seq - 1)
            if behind := bool(before and before.entry.state == state.hash):
                state = State.read(patched(document, head.patch("change")), source)
        self.state, self.head, self._behind = state, head, behind
        self._seen, self._read = seen, (text, seq)

    @property
    def hand_edited(self) -> bool:
        return not self.head or self.head.entry.state != self.state.hash

    @property
    def outdated(self) -> bool:
        """Whether the file was read from a copy that is older than the last save."""
        for record in self.log.backward():
            if not self._read or not 0 < self._read[1] < record.seq:
                break
            if record.patch("change"):
                return True
        return False

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Held for one command, never while waiting on a terminal."""
        from filelock import FileLock, Timeout

        holder = self.path / ".holder"
        try:
            if not self.path.is_dir():
                raise StorageError(f"{self.path} is gone. Put it back, and try again.")
            with FileLock(self.path / ".lock").acquire(LOCK_SECONDS, poll_interval=0.004):
                with suppress(OSError):
                    holder.write_text(str(os.getpid()))
                yield
        except Timeout:
            process = "another process"
            with suppress(OSError, ValueError):
                process = f"process {int(holder.read_text())}"
            raise StorageError(
                f"The campaign is held by {process}, which seems stopped. "
                "Resume it or end it, and try again."
            ) from None
        except OSError as error:
            raise StorageError(
                f"Not saved: {error.strerror or error} in {self.path}. "
                "Free some space or allow writing there, and try again."
            ) from None

    # The rest is for the holder of the lock.

    def catch_up(self) -> None:
        """Take in what other programs, crashes and editors have done."""
        self.log.trim()
        if self.changed:
            self.load()
        if self._behind and self.head:
            self._publish(self._stage(self.state, self.head.seq), self.state)

    def new_entry(self, kind: EntryKind, campaign: Campaign, events: list[Event]) -> Entry:
        seq = self.head.seq + 1 if self.head else 1
        return Entry(
            seq=seq,
            undo=0 if kind == "start" else seq,
            redo=0,
            kind=kind,
            time=datetime.now().astimezone(),
            session=campaign.session,
            scene=campaign.scene,
            events=events,
        )

    def save(self, entry: Entry, state: State, before: Document | None = None) -> None:
        """The log first and the file second; `load` finishes what a crash leaves between them."""
        old = self.state.document if before is None else before
        change, back = difference(old, state.document), difference(state.document, old)
        entry.state = state.hash
        staged = self._stage(state, entry.seq) if change or before is not None else None
        if entry.kind == "line" and entry.session > old.get("session", 0):
            self._back_up(f"session-{entry.session:03}", encode(state.document, entry.seq))
        record, size = self.log.append(entry, change, back if old else [])
        if staged:
            try:
                self._publish(staged, state)
            except (OSError, StorageError):
                self.log.take_back(record.path, size)
                raise
        # An editor takes no lock, so only what we wrote ourselves counts as seen.
        self.head, self._seen = record, (self._seen[0], _mark(record.path), self._seen[2])

    def _stage(self, state: State, seq: int) -> Path:
        data = encode(state.document, seq)
        if len(data) > MAX_BYTES:
            raise StorageError("That would take campaign.toml past its limit of 5 MB.")
        if self._read:
            text, read_seq = self._read
            # Saving drops comments, so keep what a person wrote.
            if self.hand_edited or (
                "#" in text and text.encode() != encode(self.state.document, read_seq)
            ):
                self._keep("edited", text.encode())
        staged = write_synced(self.path / ".next.toml", data)
        with suppress(OSError):
            shutil.copymode(self.file, staged)
        return staged

    def _publish(self, staged: Path, state: State) -> None:
        if _mark(self.file) != self._seen[0]:
            raise StorageError("Not saved: campaign.toml was edited this instant. Try again.")
        os.replace(staged, self.file)
        self.state, self._read, self._behind = state, None, False
        self._seen = _mark(self.file), *self._seen[1:]
        # The change is safe in the log by now, so nothing that fails here may refuse it.
        with suppress(OSError):
            sync_folder(self.path)
            self._last_save.write_text(json.dumps(state.document))

    def _back_up(self, name: str, data: bytes) -> Path:
        return put(self.path / "backups" / f"{name}.toml", data)

    def _keep(self, why: str, data: bytes) -> Path:
        """Named by its contents too, since entries are numbered afresh if the log is lost."""
        seq = self.head.seq if self.head else 0
        return self._back_up(f"{why}-{seq:06}-{hashlib.sha256(data).hexdigest()[:6]}", data)

    def _copy(self) -> Document:
        with suppress(OSError, ValueError):
            document: Document = json.loads(self._last_save.read_text())
            return document
        return {}

    def last_saved(self) -> Document | None:
        """The state after the log's last entry: from its copy, or else from the log itself."""
        if not self.head:
            return None
        if digest(document := self._copy()) == self.head.entry.state:
            return document
        with suppress(StorageError):
            patches = []
            for record in self.log.backward():
                patches.append(record.patch("change"))
                if record.kind == "start":
                    break
            document = {}
            for patch in filter(None, reversed(patches)):
                patched(document, patch, in_place=True)
            if digest(document) == self.head.entry.state:
                return document
        return None

    def start(self, state: State, text: str) -> None:
        """Begin the history with a whole state, which no undo goes behind."""
        with suppress(FileExistsError), open(self.path / ".gitignore", "x") as file:
            file.write(_IGNORED)
        self._seen = self._seen or self.signature()
        self.save(self.new_entry("start", state.campaign, [Event("change", text)]), state, {})

    def recover(self, session: int | None) -> str:
        """Go back to the last save, or to the start of a session. What was there is kept."""
        try:
            self.load()
        except NewerFormatError:
            raise
        except StorageError:
            self.head, self._seen = self.log.head(), self.signature()
        else:
            if session is None and not self.hand_edited:
                return "campaign.toml is as it was last saved, so there is nothing to recover."
        self.log.trim()
        self._read, saved = None, self.last_saved()
        backups = self.path / "backups"
        what = "the last save" if session is None else f"the start of session {session}"
        if session is None:
            document = saved or self._copy()
        elif (backup := backups / f"session-{session:03}.toml").exists():
            document, _ = unwrap(read_toml(backup), str(backup))
        else:
            document = {}
        if not document:
            numbers = [each.stem[8:].lstrip("0") for each in sorted(backups.glob("session-*.toml"))]
            advice = f" Try --session with {listed(numbers, 'or')}." if numbers else ""
            raise StorageError(f"There is no copy of {what}.{advice}")
        state = State.read(document, "the backup")
        text = f"Went back to {what}."
        if self.file.exists():
            kept = self._keep("replaced", self.file.read_bytes())
            text += f" The file that was there is now {kept.relative_to(self.path)}."
        if saved:
            self.save(self.new_entry("edit", state.campaign, [Event("change", text)]), state, saved)
        else:
            self.start(state, text)
        return text


def _mark(path: Path | None) -> object:
    try:
        status = path.stat() if path else None
    except OSError:
        return None
    return status and (path, status.st_ino, status.st_mtime_ns, status.st_size)


def put(path: Path, data: bytes) -> Path:
    """Write a file into one of a campaign's subfolders, whole or not at all."""
    path.parent.mkdir(exist_ok=True)
    os.replace(write_synced(path.parent.parent / ".next-copy.toml", data), path)
    sync_folder(path.parent)
    return path


def write_synced(path: Path, data: bytes) -> Path:
    with open(path, "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    return path
