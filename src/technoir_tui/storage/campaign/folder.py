"""A campaign's folder: loading it, and saving one change so that no crash loses it."""

import json
import os
import shlex
import shutil
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from pathlib import Path

from technoir_tui.errors import StorageError
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.events import Event
from technoir_tui.storage.campaign import lock
from technoir_tui.storage.campaign.backups import Backups, campaign_files
from technoir_tui.storage.campaign.state import Document, Reading, State, encode
from technoir_tui.storage.disk import put, stamp, sync_folder, write_synced
from technoir_tui.storage.files import MAX_BYTES, ConflictError
from technoir_tui.storage.log import entries, targets
from technoir_tui.storage.log.entries import Entry, EntryKind, Record
from technoir_tui.storage.log.patches import difference, patched
from technoir_tui.storage.log.reader import Log
from technoir_tui.storage.log.version import FORMAT, NewerFormatError
from technoir_tui.storage.places import HOUSE_FILE, STATE_FILE

_IGNORED = """\
# Working files; the campaign is whole without them.
/.holder
/.last-save.json
/.lock
/.next*
/.targets
"""


class Folder:
    state: State

    def __init__(self, path: Path) -> None:
        self.path = path
        self.file = path / STATE_FILE
        self.log = Log(path / "log")
        self.backups = Backups(path)
        self.head: Record | None = None
        self.reading: Reading | None = None  # campaign.toml as we found it, until we write it
        self.notices: list[str] = []  # what a save did besides, for the GM to be told
        self._last_save = path / ".last-save.json"
        self._seen: tuple[object, ...] = ()
        self._taken_back = targets.Recent()
        self._behind = False  # a crash came between the log and the file

    # Reading takes no lock: the file is replaced whole, and an unfinished entry is passed over.

    @property
    def seq(self) -> int:
        return self.head.seq if self.head else 0

    def signature(self) -> tuple[object, ...]:
        """Changes whenever a file does: campaign.toml, the log, the house rules."""
        log = None
        with suppress(OSError):
            log = self.log.last_file()
        return stamp(self.file), stamp(log), stamp(self.path / HOUSE_FILE)

    @property
    def changed(self) -> bool:
        return self.signature() != self._seen

    @property
    def hand_edited(self) -> bool:
        return not self.head or self.head.entry.state != self.state.hash or bool(self.lost)

    @property
    def lost(self) -> range:
        """The entries that campaign.toml has seen, and that the log's end no longer has."""
        if not (self.head and self.reading):
            return range(0)
        return range(self.seq + 1, self.reading.seq + 1)

    def load(self) -> None:
        seen = self.signature()
        reading, state = self._read()
        head = self.log.head()
        behind = self._lags(state, reading.seq, head)
        if head and behind:
            state = State.read(patched(state.document, head.patch("change")), str(self.file))
        self.state, self.head, self._behind = state, head, behind
        self._seen, self.reading = seen, reading
        self._taken_back, self.log.lost_targets = reading.taken_back, ()
        if self.lost:
            self.log.lost_targets = targets.of_lost_end(self.log, self.lost, reading.taken_back)

    def load_log_alone(self) -> None:
        """For when campaign.toml is about to be replaced, whatever it holds."""
        self._seen, self.head, self.reading = self.signature(), self.log.head(), None

    def _read(self) -> tuple[Reading, State]:
        try:
            reading = Reading.of(self.file)
            return reading, State.read(reading.document, str(self.file))
        except NewerFormatError:
            raise
        except ConflictError as error:
            raise entries.conflict(str(error), self.path) from None
        except StorageError as error:
            way_back = f"technoir recover {shlex.quote(str(self.path))}"
            raise StorageError(
                f"{error}\nMend the file, or go back to the last save with: {way_back}\n"
                "Add --session N to go back to the start of a session."
            ) from None

    def _lags(self, state: State, seq: int, head: Record | None) -> bool:
        """Whether the file is just one entry short of the log."""
        if not head or seq >= head.seq or state.hash == head.entry.state:
            return False
        before = self.log.find(head.seq - 1)
        return before is not None and before.entry.state == state.hash

    def copy_of_last_save(self) -> Document:
        """Empty if there is none, as in a fresh clone. It may be out of date."""
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads(self._last_save.read_text()))
        return {}

    def locked(self) -> AbstractContextManager[None]:
        return lock.locked(self.path)

    # The rest is for the holder of the lock.

    def catch_up(self) -> None:
        """Take in what other programs and editors have done, and finish a save that crashed."""
        if self.changed:
            self.load()
        if self._behind:
            self._upgrade()
            self._taken_back = targets.Recent.of(self.log)
            self._publish(self._stage(self.state, self.seq), self.state)
            self._copy_last_save()

    def new_entry(self, kind: EntryKind, campaign: Campaign, events: list[Event]) -> Entry:
        seq = self.seq + 1
        return Entry(
            seq=seq,
            undo=0 if kind == "start" else seq,
            redo=0,
            kind=kind,
            time=datetime.now().astimezone(),
            format=FORMAT,
            session=campaign.session,
            scene=campaign.scene,
            events=events,
        )

    def start(self, state: State, event: Event) -> None:
        """Begin the history with a whole state, which no undo goes behind."""
        with suppress(FileExistsError), open(self.path / ".gitignore", "x") as file:
            file.write(_IGNORED)
        self._seen = self._seen or self.signature()
        self.save(self.new_entry("start", state.campaign, [event]), state, {})

    def save(self, entry: Entry, state: State, before: Document | None = None) -> None:
        """The log first and the file second; `load` finishes what a crash leaves between them.

        `before` is the state after the last entry, if campaign.toml holds something else.
        """
        self._upgrade()
        self._cut_unfinished_entry()
        old = self.state.document if before is None else before
        change = difference(old, state.document)
        back = difference(state.document, old) if old else []
        entry.state, entry.lost_targets = state.hash, self.log.lost_targets
        if (last := self.log.last_file()) and last != self.log.file_for(entry):
            entry.earlier_targets = targets.in_file(last)
        # Even with no change, the file takes the number of an undo, so that its loss would show.
        rewrites = change or entry.target or before is not None
        if before is not None:  # the file may be an older copy, or none of ours
            self._taken_back = targets.Recent.of(self.log)
        taken_back = self._taken_back.and_then(entry.seq, entry.targets)
        staged = self._stage(state, entry.seq, taken_back) if rewrites else None
        if entry.kind == "line" and entry.session > old.get("session", 0):
            put(self.backups.session_start(entry.session), encode(state.document, entry.seq))
        record, size = self.log.append(entry, change, back)
        if staged:
            try:
                self._publish(staged, state)
            except (OSError, StorageError):
                self.log.take_back(record.path, size)
                raise
            self._copy_last_save()
        if entry.target:
            targets.note(self.path, record)
        self._taken_back, self.log.lost_targets = taken_back, ()
        # An editor takes no lock, so only what we wrote ourselves counts as seen.
        self.head, self._seen = record, (self._seen[0], stamp(record.path), self._seen[2])

    def _upgrade(self) -> None:
        """campaign.toml goes first, so that an older release never meets an entry of ours."""
        if self.reading and self.reading.version < FORMAT:
            self.back_up_format(self.reading.version)
            self._taken_back = targets.Recent.of(self.log)
            seq = self.seq if self._behind else self.reading.seq
            self._publish(self._stage(self.state, seq), self.state)

    def back_up_format(self, version: int) -> None:
        """Keep the campaign as the release that wrote it can still open it."""
        self.backups.keep_campaign(f"format-{version}", self.seq, campaign_files(self.path))

    def _cut_unfinished_entry(self) -> None:
        file = self.log.last_file()
        if not file or not (scrap := entries.unfinished_end(file)):
            return
        kept = self.backups.keep("unfinished", self.seq, scrap)
        os.truncate(file, file.stat().st_size - len(scrap))
        self.notices.append(f"{file.name} ended in an unfinished entry, which is now in {kept}.")

    def _stage(self, state: State, seq: int, taken_back: targets.Recent | None = None) -> Path:
        data = encode(state.document, seq, taken_back=taken_back or self._taken_back)
        if len(data) > MAX_BYTES:
            raise StorageError("That would take campaign.toml past its limit of 5 MB.")
        # Saving drops comments, so keep what a person wrote.
        if self.reading and (self.hand_edited or self.reading.has_comments):
            self.backups.keep("edited", self.seq, self.reading.text.encode())
        staged = write_synced(self.path / ".next.toml", data)
        with suppress(OSError):
            shutil.copymode(self.file, staged)
        return staged

    def _publish(self, staged: Path, state: State) -> None:
        if stamp(self.file) != self._seen[0]:
            raise StorageError("Not saved: campaign.toml was edited this instant. Try again.")
        os.replace(staged, self.file)
        self.state, self.reading, self._behind = state, None, False
        self._seen = stamp(self.file), *self._seen[1:]
        # The change is safe in the log by now, so nothing that fails here may refuse it.
        with suppress(OSError):
            sync_folder(self.path)

    def _copy_last_save(self) -> None:
        with suppress(OSError):
            self._last_save.write_text(json.dumps(self.state.document))
