"""The log: a TOML file for each session, which only grows and is read from its end."""

import json
import os
import re
import time
import tomllib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from itertools import starmap
from pathlib import Path
from typing import Any, BinaryIO, Literal

from technoir_tui.errors import StorageError
from technoir_tui.rules.events import Event
from technoir_tui.text import clean_text

EntryKind = Literal["start", "line", "edit", "undo", "redo"]
Amendment = Literal["", "correct", "remove", "annotate"]
Patch = list[dict[str, Any]]

_HEADER, _END = b"\n[[entry]]", b"\nend = true"
# An editor may drop the blank line that a file starts with, or put a byte-order mark there.
_FIRST_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\[\[entry\]\]")
_NAME = re.compile(r"session-\d+\.toml")
_POINTERS = re.compile(rb"\s+seq = (\d+)\s+undo = (\d+)\s+redo = (\d+)\s+kind = \"(\w+)\"")
_PATCHES = re.compile(rb"^(change|back) = '(.*)'\r?$", re.MULTILINE)
_BLOCK = 32 * 1024
# In nanoseconds. A folder can change twice within this and keep its time stamp.
_COARSEST_CLOCK = 2 * 10**9


@dataclass
class Entry:
    seq: int
    undo: int  # the entry that the next undo takes back, or 0
    redo: int  # the undo that the next redo takes back, or 0
    kind: EntryKind
    time: datetime
    session: int = 0
    scene: str = ""
    line: str = ""  # as typed, with the faces that were rolled
    ruling: bool = False
    target: int = 0  # the entry that this one undoes, redoes or amends
    amends: Amendment = ""
    text: str = ""  # of an amendment
    events: list[Event] = field(default_factory=list)
    state: str = ""  # the hash of the state after it


def quoted(item: object) -> str:
    """A value as the log holds it. A query looks for this in an entry's bytes."""
    return json.dumps(item, ensure_ascii=False).replace("\x7f", "\\u007f")


def _encode(entry: Entry, change: Patch, back: Patch) -> bytes:
    def value(item: object) -> str:
        if isinstance(item, datetime):
            return item.isoformat(timespec="seconds")
        # JSON's strings are TOML's too, and stay on one line, so no text can pass for a header.
        return quoted(item)

    def table(event: Event) -> str:
        pairs = (f"{key} = {value(item)}" for key, item in vars(event).items() if item)
        return f"  {{ {', '.join(pairs)} }},"

    lines = ["", "[[entry]]"]
    for key, item in vars(entry).items():
        if key == "events":
            lines += ["events = [", *map(table, entry.events), "]"]
        elif item or key in ("undo", "redo"):
            lines.append(f"{key} = {value(item)}")
    for key, patch in (("change", change), ("back", back)):
        if patch:
            text = json.dumps(patch, separators=(",", ":")).replace("'", "\\u0027")
            lines.append(f"{key} = '{text}'")
    return "\n".join([*lines, "end = true", ""]).encode()


@lru_cache(maxsize=256)  # the screen shows the same last entries again after every line
def _decode(raw: bytes) -> Entry:
    table = tomllib.loads(_PATCHES.sub(b"", raw.partition(_END)[0] + b"\n").decode())
    table["events"] = [
        Event(
            each["kind"],
            clean_text(each.get("text", "")),
            clean_text(each.get("public", "")),
            tuple(each.get("about", ())),
        )
        for each in table["events"]
    ]
    for key in ("line", "text"):
        table[key] = clean_text(table.get(key, ""))
    table["time"] = table["time"].astimezone()
    table["session"] = int(table.get("session", 0))
    return Entry(**table)


class Record:
    """An entry as it lies in its file. Only its pointers are read until more is asked for."""

    def __init__(self, path: Path, raw: bytes) -> None:
        self.path, self.raw = path, raw
        if not (found := _POINTERS.match(raw)):
            raise self._damaged()
        self.seq, self.undo, self.redo = int(found[1]), int(found[2]), int(found[3])
        self.kind = found[4].decode()

    def _damaged(self) -> StorageError:
        start = clean_text(self.raw[:40].decode(errors="replace")).replace("\n", " ")
        return StorageError(
            f"{self.path}: the entry that starts `{start}` is damaged. "
            "Put the file back as it was, or remove that entry."
        )

    @property
    def amends(self) -> bool:
        return self.raw.find(b"\namends = ", 0, self.raw.find(b"\nevents = [")) >= 0

    @property
    def entry(self) -> Entry:
        try:
            return _decode(self.raw)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self._damaged() from None

    def patch(self, key: Literal["change", "back"]) -> Patch:
        try:
            found: Patch = json.loads(dict(_PATCHES.findall(self.raw)).get(key.encode(), "[]"))
        except (ValueError, RecursionError):
            raise self._damaged() from None
        return found


class Log:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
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

    def last_file(self) -> Path | None:
        names = self._names()
        return self.folder / names[-1] if names else None

    def head(self) -> Record | None:
        return next(self.backward(), None)

    def backward(self, start: int | None = None) -> Iterator[Record]:
        """From the newest entry, or from the one numbered `start`, to the oldest."""
        records = starmap(Record, self.raw_backward(start))
        return (record for record in records if start is None or record.seq <= start)

    def raw_backward(self, start: int | None = None) -> Iterator[tuple[Path, bytes]]:
        try:
            for name in reversed(self._names()):
                with open(path := self.folder / name, "rb") as file:
                    end = file.seek(0, os.SEEK_END)
                    if start is not None:
                        end = _offset_after(file, end, start)
                    for raw in _pieces(file, end):
                        if raw.rfind(_END) >= 0:
                            yield path, raw
        except OSError as error:
            raise StorageError(f"{self.folder} cannot be read: {error.strerror}.") from None

    def find(self, seq: int) -> Record | None:
        record = next(self.backward(seq), None)
        return record if record and record.seq == seq else None

    def trim(self) -> None:
        """Cut off an entry that a crash left unfinished. Only under the lock."""
        if not (path := self.last_file()):
            return
        with open(path, "r+b") as file:
            end = file.seek(0, os.SEEK_END)
            last = next(_pieces(file, end), None)
            if last is not None and _END not in last:
                end = max(end - len(_HEADER + last), 0)
                file.truncate(end if end > len(BOM_UTF8) else 0)
                last = next(_pieces(file, end), None)
            if last is None:
                file.seek(0)
            rest = file.read() if last is None else last.partition(_END)[2]
            # What is left of a header; after a power cut, perhaps zeros.
            scrap = rest.lstrip(b"\r\n")
            if scrap and (b"\0" in scrap or _HEADER[1:].startswith(scrap)):
                file.truncate(end - len(scrap))

    def append(self, entry: Entry, change: Patch, back: Patch) -> tuple[Record, int]:
        """Write and sync an entry. Gives it and its file's earlier size, for `take_back`."""
        data = _encode(entry, change, back)
        # An undone `session` must not send later entries to an earlier file.
        last = self.last_file()
        number = max(entry.session, int(last.stem.partition("-")[2]) if last else 0)
        path = self.folder / f"session-{number:03}.toml"
        self.folder.mkdir(exist_ok=True)
        size = path.stat().st_size if path.exists() else 0
        try:
            with open(path, "ab") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if not size:
                sync_folder(self.folder)
        except OSError:
            self.take_back(path, size)
            raise
        return Record(path, data.removeprefix(_HEADER)), size

    @staticmethod
    def take_back(path: Path, size: int) -> None:
        with suppress(OSError):
            os.truncate(path, size)


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _pieces(file: BinaryIO, end: int) -> Iterator[bytes]:
    """What follows each header, from the last before `end` to the first."""
    carried = b""
    while end > 0:
        size = min(end, max(_BLOCK, len(carried)))
        end -= size
        file.seek(end)
        carried, *pieces = (file.read(size) + carried).split(_HEADER)
        yield from reversed(pieces)
    if first := _FIRST_HEADER.match(carried):
        yield carried[first.end() :]


def _offset_after(file: BinaryIO, size: int, seq: int) -> int:
    """Where the first entry above `seq` starts, found by bisection."""
    first = _next_header(file, 0, size)[1]
    low, high = 0, size if first and first <= seq else 0
    while low < high:
        middle = (low + high) // 2
        start, found = _next_header(file, middle, size)
        if found is None or found > seq:
            high = middle
        else:
            low = start + 1
    return _next_header(file, low, size)[0]


def _next_header(file: BinaryIO, offset: int, size: int) -> tuple[int, int | None]:
    pattern = re.compile(re.escape(_HEADER) + rb"\s+seq = (\d+)\s")
    step, overlap = 4096, 64
    for start in range(offset, size, step):
        file.seek(start)
        if found := pattern.search(file.read(step + overlap)):
            return start + found.start(), int(found[1])
    return size, None
