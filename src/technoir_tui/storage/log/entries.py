"""One entry of the log: what it holds, and how it is written and read."""

import json
import re
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, get_args

import tomli

from technoir_tui.errors import StorageError
from technoir_tui.rules.model.events import Event, Facts, with_format_1_topic
from technoir_tui.storage.log.patches import Patch
from technoir_tui.storage.log.version import NewerFormatError, refuse_newer
from technoir_tui.text import clean_text

EntryKind = Literal["start", "line", "edit", "undo", "redo"]
Amendment = Literal["", "correct", "remove", "annotate", "mend"]

HEADER, END = b"\n[[entry]]", b"\nend = true"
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
    target: int = 0  # the entry that this one undoes, redoes or amends
    amends: Amendment = ""
    text: str = ""  # of an amendment
    struck: bool = False  # in a revised copy: the entry is out of the story
    # On the first entry of a file: the targets in the file before, in case that one is lost.
    earlier_targets: tuple[int, ...] | None = None
    lost_targets: tuple[int, ...] = ()  # those of entries that were lost just before this one
    events: list[Event] = field(default_factory=list)
    state: str = ""  # the hash of the state after it
    resolved: dict[str, Any] = field(default_factory=dict)  # what its words meant, as JSON
    # Of a mend: the entries as it played them again. Only `Record.revisions` reads them back.
    revised: tuple["Record", ...] = ()


def quoted(item: object) -> str:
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
    return b"\n%s%s%s\n" % ("\n".join(lines).encode(), _block(entry.revised), END)


def _block(copies: tuple["Record", ...]) -> bytes:
    if not copies:
        return b""
    text = b"".join(HEADER + each.raw.rstrip(b"\n") for each in copies)
    # Three quotes can only be part of a user's text, where an escape means the same.
    text = text.replace(_QUOTES, rb"\u0027" * 3).replace(b"\n", _INDENT)
    return b"%s%s\n%s" % (_REVISED, text, _QUOTES)


def _toml(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    if is_dataclass(value):
        pairs = (f"{key} = {_toml(item)}" for key, item in _given(value).items())
        return f"{{ {', '.join(pairs)} }}"
    return quoted(value)


def _given(record: Any) -> dict[str, Any]:
    defaults = _defaults(record.__class__)
    return {key: value for key, value in vars(record).items() if value != defaults[key]}


@cache
def _defaults(shape: type) -> dict[str, Any]:
    return {each.name: each.default for each in fields(shape)}


class _UnknownError(Exception):
    """A key or a kind that this release has never heard of."""


@lru_cache(maxsize=256)  # the screen shows the same last entries again after every line
def _decode(raw: bytes) -> Entry:
    raw = raw.partition(END)[0].partition(_REVISED)[0] + b"\n"
    table = tomli.loads(_JSON.sub(b"", raw).decode())
    for key, words in _WORDS.items():
        if table.get(key, "") not in words:
            raise _UnknownError(f"{key} = {quoted(table[key])}")
    events = [_event(each) for each in table.pop("events")]
    entry = Entry(**_checked(Entry, table), events=events)
    entry.time = entry.time.astimezone()
    entry.resolved = dict(_json(raw, "resolved") or {})
    return entry


def _event(table: dict[str, Any]) -> Event:
    facts, public = table.pop("facts", None), table.pop("public_facts", None)
    values = _checked(Event, {"text": ""} | table)
    values["facts"] = _facts(facts)
    values["public_facts"] = values["facts"] if public == facts else _facts(public)
    return with_format_1_topic(Event(**values))


def _facts(table: dict[str, Any] | None) -> Facts | None:
    return None if table is None else Facts(**_checked(Facts, table))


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
    def amends(self) -> bool:
        return self.raw.find(b"\namends = ", 0, self.raw.find(_EVENTS)) >= 0

    @property
    def mends(self) -> bool:
        return self.amends and self.entry.amends == "mend"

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
            raise not_utf8(self.path) from None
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
        copies = block.replace(_INDENT, b"\n").split(HEADER)[1:]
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


def has_target(raw: bytes) -> bool:
    """Only an entry with a target bears on others. A user's text never starts a line."""
    return raw.find(b"\ntarget = ", 0, raw.find(_EVENTS)) >= 0


def events_in(raw: bytes) -> bytes:
    start = raw.find(_EVENTS) + len(_EVENTS)
    return raw[start : raw.find(b"\n]", start)]


def not_utf8(path: Path) -> StorageError:
    return StorageError(
        f"{path} is not UTF-8 text with ordinary line ends. "
        "Save the file again as plain text, with the encoding UTF-8."
    )
