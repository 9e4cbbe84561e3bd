"""Asking the log for entries, and learning of each whether it stands and how it was amended."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from technoir_tui.rules.model.events import Event, Topic
from technoir_tui.storage.log import gaps
from technoir_tui.storage.log.entries import Entry, Record, events_in, has_target, quoted
from technoir_tui.storage.log.phrases import Phrase
from technoir_tui.storage.log.reader import Log, session_of
from technoir_tui.storage.log.standing import Fates

_Test = Callable[[bytes], object]
_TOPIC = re.compile(rb' topic = "([^"]*)"')
RECEIPTS_KEPT = 1000  # entries


@dataclass(frozen=True)
class Query:
    """What to look for. Every part that is given must fit."""

    text: str = ""  # anywhere in a sentence, whatever its case and accents
    about: str = ""  # an id
    name: str = ""  # its name: a sentence that has it as whole words counts as about it too
    scene: str = ""  # an id
    kinds: tuple[str, ...] = ()  # any of these kinds of event
    topics: tuple[Topic, ...] = ()  # any of these; entries of format 1 have none
    # An entry with only these topics, in which nobody is met, is passed over unread.
    skipped: frozenset[Topic] = frozenset()
    rulings: bool = False
    public: bool = False  # only what the players were told
    newest: int | None = None  # the number of the last entry to look at


EVERYTHING = Query()


@dataclass(frozen=True)
class Found:
    entry: Entry
    undone: bool
    amendments: list[Entry]  # those that stand, the oldest first
    reached: int  # the highest session so far, which `recover` and undo do not take back


def search(log: Log, query: Query = EVERYTHING) -> Iterator[Found | None]:
    """One item for each entry, the newest first: None if the entry cannot fit the query.

    A caller can therefore stop, or pause, after looking at so many entries. Entries are sifted
    by their bytes, since parsing is the cost, so a few that are found may not fit after all.
    Undos, redos and amendments are never found: they show in the entries that they bear on.
    An entry that a mend played again is found as it was then played.
    """
    may_fit, fates = _sieve(query), Fates(log, wary=query.public)
    counts_entries = query.public or query == EVERYTHING
    newer: Record | None = None
    for path, written in log.raw_backward():
        raw = fates.as_mended(path, written)
        fits = may_fit(raw)
        if not (fits or counts_entries or fates.amendments or has_target(raw)):
            yield None
            continue
        record = Record(path, raw)
        if counts_entries and not query.public and newer and record.seq != newer.seq - 1:
            yield _gap_notice(record, newer)
        newer = record
        stands, amendments = fates.follow(record)
        too_new = query.newest is not None and record.seq > query.newest
        if too_new or not (fits or amendments) or not _tells(record):
            yield None
        else:
            yield Found(record.entry, not stands, amendments, session_of(path))


def _tells(record: Record) -> bool:
    """Whether an entry has sentences of its own in the story. A struck one has none."""
    return record.kind not in ("undo", "redo") and not record.amends and bool(record.entry.events)


def _gap_notice(older: Record, newer: Record) -> Found:
    """Stands in the GM's story where the entries are missing."""
    event = Event("change", gaps.describe(older, newer), topic="other")
    entry = Entry(newer.seq - 1, 0, 0, "edit", older.entry.time, session=older.entry.session)
    entry.events = [event]
    return Found(entry, undone=False, amendments=[], reached=session_of(newer.path))


def numbers(log: Log, query: Query) -> Iterator[int]:
    """The entries that may fit, undone ones too, the newest first. This parses none of them."""
    may_fit, fates = _sieve(query), Fates(log)
    for path, written in log.raw_backward():
        raw = fates.as_mended(path, written)
        if not (may_fit(raw) or has_target(raw)):
            continue
        record = Record(path, raw)
        fates.follow(record)
        too_new = query.newest is not None and record.seq > query.newest
        if not too_new and not record.amends and may_fit(raw):
            yield record.seq


def with_receipt(log: Log, receipt: str) -> Entry | None:
    """The recent entry with this receipt, even if it has been undone or struck since."""
    mark = f"\nreceipt = {quoted(receipt)}".encode()
    for path, raw in islice(log.raw_backward(), RECEIPTS_KEPT):
        if mark in raw:
            return Record(path, raw).entry
    return None


def _sieve(query: Query) -> _Test:
    """A quick test of an entry's bytes, which passes every entry that fits."""
    tests: list[_Test] = []
    if query.scene:
        tests.append(_has_any([f"\nscene = {quoted(query.scene)}"]))
    if query.rulings:
        tests.append(_has_any(["\nruling = true"]))
    if query.public:
        tests.append(_has_any([" public = "]))
    if query.kinds:
        tests.append(_has_any(f"kind = {quoted(kind)}" for kind in query.kinds))
    if query.topics:
        tests.append(_has_any(f"topic = {quoted(topic)}" for topic in query.topics))
    if query.skipped:
        tests.append(_has_more_than(query.skipped))
    if query.about or query.name:
        tests.append(_mentions(query.about, query.name))
    if query.text:
        tests.append(_says(query.text))
    if len(tests) == 1:
        return tests[0]
    return lambda raw: all(test(raw) for test in tests)


def _has_any(marks: Iterable[str]) -> _Test:
    return re.compile("|".join(map(re.escape, marks)).encode()).search


def _has_more_than(topics: frozenset[Topic]) -> _Test:
    skipped = {each.encode() for each in topics}

    def test(raw: bytes) -> bool:
        events = events_in(raw)
        found = _TOPIC.findall(events)  # none, in format 1
        return not found or not skipped.issuperset(found) or b" met = " in events

    return test


def _says(text: str, or_id: str = "") -> _Test:
    """Whether the events hold this text, or else that id."""
    phrase = Phrase(text)
    needle = quoted(phrase.plain)[1:-1].encode(errors="replace")
    mark = quoted(or_id).encode()

    def test(raw: bytes) -> bool:
        events = events_in(raw)
        if or_id and events.find(mark) >= 0:  # `in` is much the slower on bytes
            return True
        return phrase.fold_bytes(events).find(needle) >= 0

    return test


def _mentions(key: str, name: str) -> _Test:
    if name:
        return _says(name, or_id=key)
    mark = quoted(key).encode()
    return lambda raw: mark in events_in(raw)
