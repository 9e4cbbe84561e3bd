"""The slow reads: the log and its search, and the pictures of the map."""

import zlib
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from typing import Self
from urllib.parse import urlencode

from technoir_tui.reports.chronicle import Passage
from technoir_tui.seats.door import Seats
from technoir_tui.seats.outlook import Outlook
from technoir_tui.seats.searching import having
from technoir_tui.web import limits

PAGE = 50  # passages
_TITLE = "The case so far"
# In the picture's own pixels. tv.css gives it half as much again, so its text is 20 px or more.
_TV_ROOM = (960, 570)


@dataclass(frozen=True)
class LogQuery:
    among: str  # "journal", "told", or else the whole log
    sought: str
    skip: int
    place: str  # of a passage to open at

    @classmethod
    def read(cls, query: Mapping[str, str]) -> Self:
        skip = query.get("skip", "")
        return cls(
            among=query["in"] if query.get("in") in ("journal", "told") else "log",
            sought=query.get("q", "").strip()[: limits.SEARCH_TEXT],
            skip=int(skip[:7]) if skip.isdecimal() else 0,
            place=query.get("at", ""),
        )


@dataclass(frozen=True)
class LogPage:
    search: LogQuery
    passages: Sequence[Passage]  # the newest first
    in_journal: Sequence[Passage]  # what a search of the log finds there too
    newer: int | None  # how many to skip for the page before, if there is one
    older: int | None


def minute_of(time: datetime) -> str:
    """As a browser reads it, which shows it in its own time zone."""
    return f"{time.astimezone(UTC):%Y-%m-%dT%H:%MZ}"


def place_of(passage: Passage) -> str:
    """An entry's number would count the secrets, so a passage is known by its time and words."""
    return f"{minute_of(passage.time)}{zlib.crc32(passage.text.encode(errors='replace')):x}"


def page_of(seats: Seats, outlook: Outlook, search: LogQuery) -> LogPage:
    found: Iterable[Passage]
    if search.among == "log":
        found = seats.passages(search.sought)
    else:
        found = having(
            search.sought, outlook.journal if search.among == "journal" else outlook.told
        )
    skip, shown = _around(search.place, found) if search.place else _from(search.skip, found)
    is_new_search = search.sought and search.among == "log" and not skip
    return LogPage(
        search,
        passages=shown[:PAGE],
        in_journal=list(having(search.sought, outlook.journal)) if is_new_search else (),
        newer=max(skip - PAGE, 0) if skip else None,
        older=skip + PAGE if len(shown) > PAGE else None,
    )


def _from(skip: int, passages: Iterable[Passage]) -> tuple[int, list[Passage]]:
    """One more than a page, if there are older ones."""
    return skip, list(islice(passages, skip, skip + PAGE + 1))


def _around(place: str, passages: Iterable[Passage]) -> tuple[int, list[Passage]]:
    """The page that has this passage in its middle. Nothing, if it has been changed since."""
    unread, newer = iter(passages), deque[Passage](maxlen=PAGE // 2)
    for count, passage in enumerate(unread, 1):
        newer.append(passage)
        if place_of(passage) == place:
            return count - len(newer), [*newer, *islice(unread, PAGE + 1 - len(newer))]
    return 0, []


class Easel:
    """Every browser asks for the map at the same moment, so it is drawn once for them all."""

    def __init__(self) -> None:
        self._drawn: dict[str, tuple[object, str]] = {}  # what each picture shows, and its SVG

    def whole(self, seats: Seats) -> str:
        """Each node leads to its part of the case."""
        from technoir_tui.reports.formats.map_svg import as_svg

        view = seats.view()
        chart = view.campaign.map
        hrefs = {
            key: f"case?{urlencode({'about': each.name})}" for key, each in chart.nodes.items()
        }
        draw = partial(as_svg, title=_TITLE, hrefs=hrefs)
        return self._kept("whole", draw, chart, view.drawing)

    def for_a_tv(self, seats: Seats, newest: str) -> str:
        from technoir_tui.reports.formats.map_svg import close_up

        view = seats.view()
        chart = view.campaign.map
        if not (centres := [key for key, node in chart.nodes.items() if node.name == newest]):
            return self.whole(seats)
        draw = partial(close_up, title=_TITLE)
        return self._kept("tv", draw, chart, view.drawing, centres[0], _TV_ROOM)

    def _kept(self, name: str, draw: Callable[..., str], *subject: object) -> str:
        if name not in self._drawn or self._drawn[name][0] != subject:
            self._drawn[name] = subject, draw(*subject)
        return self._drawn[name][1]
