"""The log: a TOML file for each session, which only grows and is read from its end."""

import os
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import starmap
from pathlib import Path

from technoir_tui.errors import StorageError
from technoir_tui.storage.disk import sync, sync_folder
from technoir_tui.storage.log import entries
from technoir_tui.storage.log.entries import Entry, Record
from technoir_tui.storage.log.patches import Patch

_NAME = re.compile(r"session-\d+\.toml")
# In nanoseconds. A folder can change twice within this and keep its time stamp.
_COARSEST_CLOCK = 2 * 10**9


def session_of(file: Path) -> int:
    """The session that a file is named for: the highest that the campaign had reached by then."""
    return int(file.stem.partition("-")[2])


class Log:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # What stands in place of older entries by a mend that the files do not show.
        self.revised: Mapping[int, Record] = {}
        self.lost_targets: tuple[int, ...] = ()  # those of the entries that its end has lost
        self._listing: tuple[int, list[str]] | None = None

    def _names(self) -> list[str]:
        """The oldest first. Remembered, since a long campaign has hundreds."""
        try:
            changed = os.stat(self.folder).st_mtime_ns
            if self._listing and self._listing[0] == changed:
                return self._listing[1]
            settled = time.time_ns() - changed > _COARSEST_CLOCK
            names = sorted(sorted(filter(_NAME.fullmatch, os.listdir(self.folder))), key=len)
        except FileNotFoundError:
            return []
        self._listing = (changed, names) if settled else None
        return names

    def files(self) -> list[Path]:
        return [self.folder / name for name in self._names()]

    def last_file(self) -> Path | None:
        names = self._names()
        return self.folder / names[-1] if names else None

    @property
    def last_session(self) -> int:
        last = self.last_file()
        return session_of(last) if last else 0

    def head(self) -> Record | None:
        return next(self.backward(), None)

    def backward(self, start: int | None = None) -> Iterator[Record]:
        """From the newest entry, or from the one numbered `start`, to the oldest."""
        records = starmap(Record, self.raw_backward(start))
        return (record for record in records if start is None or record.seq <= start)

    def raw_backward(self, start: int | None = None) -> Iterator[tuple[Path, bytes]]:
        """Not yet read, for `standing.Walk` to sift."""
        try:
            for name in reversed(self._names()):
                path = self.folder / name
                for raw in entries.pieces_backward(path, start):
                    yield path, raw
        except OSError as error:
            raise StorageError(f"{error.filename} cannot be read: {error.strerror}.") from None

    def find(self, seq: int) -> Record | None:
        record = next(self.backward(seq), None)
        return record if record and record.seq == seq else None

    def append(self, entry: Entry, change: Patch, back: Patch) -> tuple[Record, int]:
        """Write and sync an entry. Gives it and its file's earlier size, for `take_back`."""
        path = self.file_for(entry)
        record = Record.of(path, entry, change, back)
        self.folder.mkdir(exist_ok=True)
        size = path.stat().st_size if path.exists() else 0
        try:
            with open(path, "ab") as file:
                file.write(entries.file_of([record]))
                file.flush()
                sync(file.fileno())
            if not size:
                sync_folder(self.folder)
        except OSError:
            self.take_back(path, size)
            raise
        return record, size

    def file_for(self, entry: Entry) -> Path:
        """An undone `session` must not send later entries to an earlier file."""
        last = self.last_file()
        if last and session_of(last) >= entry.session:
            return last
        return self.folder / f"session-{entry.session:03}.toml"

    @staticmethod
    def take_back(path: Path, size: int) -> None:
        with suppress(OSError):
            os.truncate(path, size)


class EmptyLog(Log):
    """For a desk that must learn nothing from the log."""

    def __init__(self) -> None:
        super().__init__(Path())

    def _names(self) -> list[str]:
        return []
