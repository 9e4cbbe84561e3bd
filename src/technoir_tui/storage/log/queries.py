"""Asking the log for entries, and learning of each whether it stands and how it was amended."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from technoir_tui.rules.model.events import Event, Topic
from technoir_tui.storage.log import entries, gaps
from technoir_tui.storage.log.entries import Entry, Record, Sieve
from technoir_tui.storage.log.reader import Log, session_of
from technoir_tui.storage.log.standing import Visit, Walk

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
    author: str = ""  # the id of the PC whose seat typed it
    withdrawn: bool = False  # also what was undone, removed or mended away, marked as undone
    public: bool = False  # only what the players were told
    newest: int | None = None  # the number of the last entry to look at
    last_session: int | None = None  # to look at, as `Found.reached` counts them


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
    newer: Record | None = None
    shows_gaps, sieve = query == EVERYTHING, _sieve(query)
    for visit in Walk(log, sieve, wary=query.public, amended=True):
        if not visit:
            yield None
            continue
        if shows_gaps and newer and visit.record.seq != newer.seq - 1:
            yield _gap_notice(visit.record, newer)
        newer = visit.record
        yield _found(visit, query, sieve) if _is_old_enough(visit.record, query) else None


def _found(visit: Visit, query: Query, sieve: Sieve | None) -> Found | None:
    record, stands, amendments, fits, original = visit
    if original and (record.entry.undone or (query.withdrawn and not fits)):
        record, stands, fits = original, False, not sieve or bool(sieve(original.raw))
    if (fits or amendments) and _tells(record):
        return Found(record.entry, not stands, [*amendments], session_of(record.path))
    return None


def _is_old_enough(record: Record, query: Query) -> bool:
    if query.last_session is not None and session_of(record.path) > query.last_session:
        return False
    return query.newest is None or record.seq <= query.newest


def _tells(record: Record) -> bool:
    """Whether an entry has sentences of its own in the story. A struck one has none."""
    return (
        record.kind not in ("undo", "redo")
        and not record.is_amendment
        and bool(record.entry.events)
    )


def _gap_notice(older: Record, newer: Record) -> Found:
    """Stands in the GM's story where the entries are missing."""
    event = Event("change", gaps.describe(older, newer), topic="other")
    entry = Entry(newer.seq - 1, 0, 0, "edit", older.entry.time, session=older.entry.session)
    entry.events = [event]
    return Found(entry, undone=False, amendments=[], reached=session_of(newer.path))


def numbers(log: Log, query: Query) -> Iterator[int]:
    """The entries that may fit, undone ones too, the newest first. This parses none of them."""
    for record, _, _, fits, _ in filter(None, Walk(log, _sieve(query))):
        if fits and _is_old_enough(record, query) and not record.is_amendment:
            yield record.seq


def with_receipt(log: Log, receipt: str) -> Visit | None:
    """The recent entry with this receipt, even if it has been undone or struck since."""
    recent = islice(Walk(log, entries.with_value("receipt", receipt)), RECEIPTS_KEPT)
    return next((each for each in recent if each and each.fits), None)


def _sieve(query: Query) -> Sieve | None:
    """It passes every entry that fits."""
    fields = {"scene": query.scene, "ruling": query.rulings, "author": query.author}
    tests = [entries.with_value(key, value) for key, value in fields.items() if value]
    if query.public:
        tests.append(entries.with_public_event())
    if query.kinds:
        tests.append(entries.with_event("kind", query.kinds))
    if query.topics:
        tests.append(entries.with_event("topic", query.topics))
    if query.skipped:
        tests.append(entries.with_more_than(query.skipped))
    if query.about or query.name:
        tests.append(entries.saying(query.name, or_id=query.about))
    if query.text:
        tests.append(entries.saying(query.text))
    if len(tests) <= 1:
        return next(iter(tests), None)
    return lambda raw: all(test(raw) for test in tests)
