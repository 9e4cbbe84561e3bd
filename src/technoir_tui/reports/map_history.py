"""The plot map through time: after each change, and at the end of each session."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from technoir_tui.rules.model.plot_map import PlotMap
from technoir_tui.storage.campaign.map_past import steps_back
from technoir_tui.storage.campaign.state import Document
from technoir_tui.storage.faults import validate
from technoir_tui.storage.log.entries import Entry, Record
from technoir_tui.storage.log.reader import Log


@dataclass(frozen=True, eq=False)
class MapMoment:
    """The GM's map just after a change or, with no record, at the end of a session."""

    document: Document
    record: Record | None = None

    @cached_property
    def chart(self) -> PlotMap:
        return validate(PlotMap, self.document.get("map", {}), "The log")

    @property
    def drawings(self) -> Document:
        return dict(self.document.get("drawing", {}))

    @property
    def session(self) -> int:
        return int(self.document.get("session", 0))

    @property
    def entry(self) -> Entry | None:
        return self.record.entry if self.record else None


def moments(log: Log, saved: Document) -> Iterator[MapMoment]:
    """The newest first."""
    for record, before, after in steps_back(log, saved):
        if any(before.get(part) != after.get(part) for part in ("map", "drawing")):
            yield MapMoment(after, record)
        if record.kind != "start" and _playing(before) not in (None, _playing(after)):
            yield MapMoment(before)


def _playing(document: Document) -> int | None:
    """The session under way, if any. Session zero lasts until the first begins."""
    session: int = document.get("session", 0)
    return session if document.get("in_session") or not session else None


def session_ends(log: Log, saved: Document) -> Iterator[MapMoment]:
    """The newest first. A session that is still going on ends in the present."""
    if _playing(saved) is not None:
        yield MapMoment(saved)
    yield from (moment for moment in moments(log, saved) if not moment.record)


class Timeline:
    """Steps to and fro among the moments. It reads only as much of the log as it must.

    Wherever a moment is taken or given, None is the present.
    """

    def __init__(self, log: Log, saved: Document) -> None:
        self._unread = moments(log, saved)
        self._read: list[MapMoment] = []

    def earlier(self, now: MapMoment | None, *, by_session: bool) -> MapMoment | None:
        """The change before, or the session's end before. At the oldest, it stays there."""
        return next((each for each in self._before(now) if _is_stop(each, by_session)), now)

    def later(self, now: MapMoment | None, *, by_session: bool) -> MapMoment | None:
        newer = self._read[: self._read.index(now)] if now else []
        return next((each for each in reversed(newer) if _is_stop(each, by_session)), None)

    def session_before(self, now: MapMoment) -> PlotMap:
        """The map at the end of the session before this moment's, against which things are new."""
        ends = (each for each in self._before(now) if not each.record)
        return next((each.chart for each in ends if each.session < now.session), PlotMap())

    def _before(self, now: MapMoment | None) -> Iterator[MapMoment]:
        yield from self._read[self._read.index(now) + 1 if now else 0 :]
        for moment in self._unread:
            self._read.append(moment)
            yield moment


def _is_stop(moment: MapMoment, by_session: bool) -> bool:
    return (moment.record is None) == by_session
