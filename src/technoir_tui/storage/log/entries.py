"""An entry of the log, and its bytes: writing, reading, sifting, and finding it in its file.

No other module knows how an entry is laid out.
"""

import json
import os
import re
import shlex
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from datetime import datetime
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, Literal, get_args

import tomli

from technoir_tui.errors import StorageError
from technoir_tui.rules.model.events import Event, LoggedFacts
from technoir_tui.storage.files import ConflictError
from technoir_tui.storage.log import old_entries
from technoir_tui.storage.log.patches import Patch
from technoir_tui.storage.log.phrases import Phrase
from technoir_tui.storage.log.version import NewerFormatError, refuse_newer
from technoir_tui.text import clean_text

EntryKind = Literal["start", "line", "edit", "undo", "redo"]
Amendment = Literal["", "correct", "remove", "annotate", "mend"]
# A quick test of an entry's bytes, since parsing is the cost. It may pass a few that do not fit.
Sieve = Callable[[bytes], object]

_HEADER, _END = b"\n[[entry]]", b"\nend = true"
_BREAK = rb"\s++(?:#.*+\s++)*+"  # between two keys
_POINTERS = re.compile(
    _BREAK.join([b"", rb"seq = (\d+)", rb"undo = (\d+)", rb"redo = (\d+)", rb'kind = "(\w+)"'])
)
_WORDS = {"kind": get_args(EntryKind), "amends": get_args(Amendment)}
_EVENTS = b"\nevents = ["
_VERSION = re.compile(rb"\nformat = (\d{1,9})")
# These are JSON in TOML's plain quotes. They are most of the file, and are parsed only if needed.
_JSON = re.compile(rb"\n(change|back|resolved) = '(.*)'\r?")
# Copies of entries lie indented in one TOML text, where no line can pass for a header or an end.
_REVISED, _QUOTES, _INDENT = b"\nrevised = '''", b"'''", b"\n  "
_TARGETS = re.compile(rb"\n(?:target|  seq) = (\d+)")  # an indented entry is a revised copy
_TOPIC = re.compile(rb' topic = "([^"]*)"')
_POINTERS_END = 80  # an entry's number, pointers and kind lie within so many bytes
# An editor may drop the blank line that a file starts with, or put a byte-order mark there.
_FIRST_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\[\[entry\]\]")
_NUMBERED_HEADER = re.compile(re.escape(_HEADER) + rb"\s+seq = (\d+)\s")
_LAST_LINE = _END + b"\n"
_BLOCK = 32 * 1024


@dataclass
class Entry:
    """Its fields are written in this order, but for those at their default."""

    seq: int
    undo: int  # the entry that the next undo takes back, or 0
    redo: int  # the undo that the next redo takes back, or 0
    kind: EntryKind
    time: datetime
    format: int = 1
    session: int = 0
    scene: str = ""
    author: str = ""  # the id of the PC whose seat typed it; empty for the GM
    signed: str = ""  # that PC's name at the time
    receipt: str = ""  # by which the same line from that seat is known if it is sent again
    line: str = ""  # as typed, with the faces that were rolled
    ruling: bool = False
    house: str = ""  # the mark of the house.toml that it was played under, if there was one
    target: int = 0  # the entry that this one undoes, redoes or amends
    amends: Amendment = ""
    text: str = ""  # of an amendment
    struck: bool = False  # in a revised copy: the entry is out of the story
    undone: bool = False  # with `struck`: by an undo, so the GM's log shows it as it was written
    # On the first entry of a file: the targets in the file before, in case that one is lost.
    earlier_targets: tuple[int, ...] | None = None
    lost_targets: tuple[int, ...] = ()  # those of entries that were lost just before this one
    events: list[Event] = field(default_factory=list)
    state: str = ""  # the hash of the state after it
    resolved: dict[str, Any] = field(default_factory=dict)  # what its words meant, as JSON
    # Of a mend: the entries as it played them again. Only `Record.revisions` reads them back.
    revised: tuple["Record", ...] = ()

    @property
    def targets(self) -> tuple[int, ...]:
        """As `Record.targets` will find them, once it is written."""
        return tuple(sorted({self.target, *(each.seq for each in self.revised)} - {0}))


# Writing.


def _quoted(item: object) -> str:
    """JSON's values are TOML's too, and stay on one line, so no text can pass for a header."""
    return json.dumps(item, ensure_ascii=False).replace("\x7f", "\\u007f")


def _encode(entry: Entry, change: Patch, back: Patch) -> bytes:
    """All that follows the header."""
    lines = []
    for key, value in _given(entry).items():
        if key == "events":
            lines += ["events = [", *(f"  {_toml(event)}," for event in value), "]"]
        elif key not in ("resolved", "revised"):
            lines.append(f"{key} = {_toml(value)}")
    for key, data in (("resolved", entry.resolved), ("change", change), ("back", back)):
        if data:
            text = json.dumps(data, separators=(",", ":")).replace("'", "\\u0027")
            lines.append(f"{key} = '{text}'")
    return b"\n%s%s%s\n" % ("\n".join(lines).encode(), _block(entry.revised), _END)


def _block(copies: tuple["Record", ...]) -> bytes:
    if not copies:
        return b""
    text = b"".join(_HEADER + each.raw.rstrip(b"\n") for each in copies)
    # Three quotes can only be part of a user's text, where an escape means the same.
    text = text.replace(_QUOTES, rb"\u0027" * 3).replace(b"\n", _INDENT)
    return b"%s%s\n%s" % (_REVISED, text, _QUOTES)


def _toml(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    if is_dataclass(value):
        pairs = (f"{key} = {_toml(item)}" for key, item in _given(value).items())
        return f"{{ {', '.join(pairs)} }}"
    return _quoted(value)


def _given(record: Any) -> dict[str, Any]:
    defaults = _defaults(record.__class__)
    return {key: value for key in defaults if (value := getattr(record, key)) != defaults[key]}


@cache
def _defaults(shape: type) -> dict[str, Any]:
    return {each.name: each.default for each in fields(shape)}


# Reading.


class _UnknownError(Exception):
    """A key or a kind that this release has never heard of."""


@lru_cache(maxsize=256)  # the screen shows the same last entries again after every line
def _decode(raw: bytes) -> Entry:
    raw = raw.partition(_END)[0].partition(_REVISED)[0] + b"\n"
    table = tomli.loads(_JSON.sub(b"", raw).decode())
    for key, words in _WORDS.items():
        if table.get(key, "") not in words:
            raise _UnknownError(f"{key} = {_quoted(table[key])}")
    version, line = table.get("format", 1), str(table.get("line", ""))
    events = [old_entries.up_to_date(_event(each), version, line) for each in table.pop("events")]
    entry = Entry(**_checked(Entry, table), events=events)
    entry.time = entry.time.astimezone()
    entry.resolved = dict(_json(raw, "resolved") or {})
    return entry


def _event(table: dict[str, Any]) -> Event:
    facts, public = table.pop("facts", None), table.pop("public_facts", None)
    values = _checked(Event, {"text": ""} | table)
    values["facts"] = _facts(facts)
    values["public_facts"] = values["facts"] if public == facts else _facts(public)
    return Event(**values)


def _facts(table: dict[str, Any] | None) -> LoggedFacts | None:
    return None if table is None else LoggedFacts(**_checked(LoggedFacts, table))


def _checked(shape: type, table: dict[str, Any]) -> dict[str, Any]:
    """The table's values, each of the same type as its field's default."""
    types, values = _types(shape), {}
    for key, written in table.items():
        if key not in types:
            raise _UnknownError(key)
        values[key] = value = _cleaned(written)
        if types[key] not in (None, type(value)):
            raise TypeError(key)
    return values


@cache
def _types(shape: type) -> dict[str, type | None]:
    defaults = _defaults(shape).items()
    return {key: None if value in (MISSING, None) else type(value) for key, value in defaults}


def _cleaned(value: object) -> object:
    if isinstance(value, str):
        return clean_text(value)
    if isinstance(value, list):
        return tuple(map(_cleaned, value))
    return value


def _json(raw: bytes, key: str) -> Any:
    start = raw.find(f"\n{key} = '".encode())
    found = _JSON.match(raw, start) if start >= 0 else None
    return json.loads(found[2]) if found else None


class Record:
    """An entry as it lies in its file. Only its pointers are read until more is asked for."""

    def __init__(self, path: Path, raw: bytes) -> None:
        self.path, self.raw = path, raw
        if not (found := _POINTERS.match(raw)):
            self._refuse_newer()
            raise self._damaged()
        self.seq, self.undo, self.redo = int(found[1]), int(found[2]), int(found[3])
        self.kind = found[4].decode()

    @classmethod
    def of(cls, path: Path, entry: Entry, change: Patch, back: Patch) -> "Record":
        return cls(path, _encode(entry, change, back))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self.raw == other.raw

    @property
    def identity(self) -> bytes:
        """Equal for two copies of an entry, whatever a merge or a person has put after it."""
        return self.raw.partition(_END)[0]

    @property
    def targets(self) -> tuple[int, ...]:
        return targets_in(self.raw)

    @property
    def is_amendment(self) -> bool:
        return self.raw.find(b"\namends = ", 0, self.raw.find(_EVENTS)) >= 0

    @property
    def is_mend(self) -> bool:
        return self.is_amendment and self.entry.amends == "mend"

    @property
    def entry(self) -> Entry:
        self._refuse_newer()
        try:
            return _decode(self.raw)
        except _UnknownError as unknown:
            raise NewerFormatError(
                f"{self.path}: entry {self.seq} has `{clean_text(str(unknown))[:40]}`, "
                "which must come from a newer release. Upgrade technoir-tui."
            ) from None
        except UnicodeDecodeError:
            raise _not_utf8(self.path) from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self._damaged() from None

    def patch(self, key: Literal["change", "back"]) -> Patch:
        try:
            return list(_json(self.raw, key) or [])
        except (ValueError, TypeError, RecursionError):
            raise self._damaged() from None

    def revisions(self) -> list["Record"]:
        """Of a mend: what stands in place of the older entries that have the same numbers."""
        block = self.raw.partition(_REVISED)[2].partition(b"\n" + _QUOTES)[0]
        copies = block.replace(_INDENT, b"\n").split(_HEADER)[1:]
        return [Record(self.path, each + b"\n") for each in copies]

    def _damaged(self) -> StorageError:
        start = clean_text(self.raw[:40].decode(errors="replace")).replace("\n", " ")
        return StorageError(
            f"{self.path}: the entry that starts `{start}` is damaged. "
            "Put the file back as it was, or remove that entry."
        )

    def _refuse_newer(self) -> None:
        if found := _VERSION.search(self.raw):
            refuse_newer(int(found[1]), f"An entry in {self.path}")


def _not_utf8(path: Path) -> StorageError:
    return StorageError(
        f"{path} is not UTF-8 text with ordinary line ends. "
        "Save the file again as plain text, with the encoding UTF-8."
    )


# Sifting. A user's text never starts a line, so a key at the start of one is ours.


def has_target(raw: bytes) -> bool:
    """Only an entry with a target bears on others."""
    return raw.find(b"\ntarget = ", 0, raw.find(_EVENTS)) >= 0


def may_be_start(raw: bytes) -> bool:
    return raw.find(b'"start"', 0, _POINTERS_END) >= 0


def with_value(key: str, value: object) -> Sieve:
    """Of one of `Entry`'s fields."""
    return _with_any([f"\n{key} = {_quoted(value)}"])


def with_event(key: Literal["kind", "topic"], values: Iterable[str]) -> Sieve:
    return _with_any(f"{key} = {_quoted(each)}" for each in values)


def with_public_event() -> Sieve:
    return _with_any([" public = "])


def with_more_than(topics: Iterable[str]) -> Sieve:
    """Whether an event has some other topic, or someone is met in it."""
    skipped = {each.encode() for each in topics}

    def test(raw: bytes) -> bool:
        events = _events_in(raw)
        found = _TOPIC.findall(events)  # none, in format 1
        return not found or not skipped.issuperset(found) or b" met = " in events

    return test


def saying(text: str, or_id: str = "") -> Sieve:
    """Whether the events hold this text, or else that id."""
    phrase = Phrase(text)
    needle = _quoted(phrase.plain)[1:-1].encode(errors="replace")
    mark = _quoted(or_id).encode()

    def test(raw: bytes) -> bool:
        events = _events_in(raw)
        if or_id and events.find(mark) >= 0:  # `in` is much the slower on bytes
            return True
        return bool(text) and phrase.fold_bytes(events).find(needle) >= 0

    return test


def changing(parts: Iterable[str]) -> Sieve:
    """Whether a patch touches one of these top-level keys of the state."""
    return re.compile(rf'"path":"/(?:{"|".join(parts)})\b'.encode()).search


def _with_any(marks: Iterable[str]) -> Sieve:
    return re.compile("|".join(map(re.escape, marks)).encode()).search


def _events_in(raw: bytes) -> bytes:
    start = raw.find(_EVENTS) + len(_EVENTS)
    return raw[start : raw.find(b"\n]", start)]


# Finding the entries in a file, without reading the rest of it.


def pieces_backward(path: Path, start: int | None = None) -> Iterator[bytes]:
    """The finished entries, from the last, or from about the one numbered `start`, to the first."""
    with open(path, "rb") as file:
        end = file.seek(0, os.SEEK_END)
        if start is not None:
            end = _offset_after(file, end, start)
        for raw in _pieces(path, file, end):
            if raw.endswith(_LAST_LINE) or _END in raw:
                yield raw


def records_in(path: Path, data: bytes) -> list[Record]:
    """The finished entries in one version of a file, in order."""
    pieces = _pieces(path, BytesIO(data), len(data))
    return [Record(path, raw) for raw in pieces if _END in raw][::-1]


def file_of(records: Iterable[Record]) -> bytes:
    """What a file holds for these entries."""
    return b"".join(_HEADER + each.raw for each in records)


def targets_in(data: bytes) -> tuple[int, ...]:
    """The numbers of all that the entries in these bytes undo, redo, amend or revise."""
    return tuple(sorted({int(each) for each in _TARGETS.findall(data)}))


def conflict(problem: str, campaign: Path) -> ConflictError:
    return ConflictError(
        f"{problem}\nTwo copies of the campaign were both played, and cannot be joined. To go on "
        "with this one, and keep the other in backups, run: "
        f"technoir recover {shlex.quote(str(campaign))}"
    )


def unfinished_end(path: Path) -> bytes:
    """What a crash left of the last entry, which must go before another is added."""
    with open(path, "rb") as file:
        size = file.seek(0, os.SEEK_END)
        last = next(_pieces(path, file, size), None)
        if last is not None and _END not in last:
            start = size - len(_HEADER + last)
            file.seek(start if start > len(BOM_UTF8) else 0)
            return file.read()
        file.seek(0)
        rest = file.read() if last is None else last.partition(_END)[2]
    scrap = rest.lstrip(b"\r\n")
    # A piece of a header or, after a power cut, zeros. Anything else is a person's.
    return scrap if b"\0" in scrap or _HEADER[1:].startswith(scrap) else b""


def _pieces(path: Path, file: BinaryIO, end: int) -> Iterator[bytes]:
    """What follows each header, from the last before `end` to the first."""
    carried, last = b"", end
    while end > 0:
        size = min(end, max(_BLOCK, len(carried)))
        end -= size
        file.seek(end)
        block = file.read(size) + carried
        # Both copies only added to the file, so a conflict is at its end.
        if end + size == last and b"\n>>>>>>> " in block:
            raise conflict(f"{path}: git left a merge conflict here.", path.parent.parent)
        carried, *pieces = block.split(_HEADER)
        yield from reversed(pieces)
    if first := _FIRST_HEADER.match(carried):
        yield carried[first.end() :]
    elif _holds_entries(carried):
        raise _not_utf8(path)


def _holds_entries(preamble: bytes) -> bool:
    """Whether what lies before a file's first header is really entries, as in UTF-16."""
    letters = preamble.replace(b"\0", b"")
    return _HEADER.strip() in letters and _END.strip() in letters


def _offset_after(file: BinaryIO, size: int, seq: int) -> int:
    """Where the first entry above `seq` starts, found by bisection."""
    first = _next_header(file, 0, size)[1]
    low, high = 0, size
    if not first or first > seq:
        high = 0
    while low < high:
        middle = (low + high) // 2
        start, found = _next_header(file, middle, size)
        if found is None or found > seq:
            high = middle
        else:
            low = start + 1
    return _next_header(file, low, size)[0]


def _next_header(file: BinaryIO, offset: int, size: int) -> tuple[int, int | None]:
    """Where the next entry starts, and its number; or the file's end."""
    step, overlap = 4096, 64
    for start in range(offset, size, step):
        file.seek(start)
        if found := _NUMBERED_HEADER.search(file.read(step + overlap)):
            return start + found.start(), int(found[1])
    return size, None
