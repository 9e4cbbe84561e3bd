"""The slow reads: the log and its search, and the pictures of the map."""

import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from itertools import islice, takewhile
from typing import Self
from urllib.parse import urlencode

from technoir_tui.reports.chronicle import Passage
from technoir_tui.seats.door import Seats
from technoir_tui.seats.outlook import Outlook
from technoir_tui.seats.searching import having
from technoir_tui.web import limits

PAGE = 50  # passages
Paging = dict[str, str | int]  # what an address needs in order to lead to another page
_LISTS = ("journal", "whispers", "told")  # those of an outlook, which are paged as the log is
_TITLE = "The case so far"
# In the picture's own pixels. tv.css gives it half as much again, so its text is 20 px or more.
_TV_ROOM = (960, 570)


@dataclass(frozen=True)
class LogQuery:
    among: str  # one of `_LISTS`, or "log"
    sought: str
    skip: int
    place: str  # of a passage to open at

    @classmethod
    def read(cls, query: Mapping[str, str]) -> Self:
        skip = query.get("skip", "")
        return cls(
            among=query["in"] if query.get("in") in _LISTS else "log",
            sought=query.get("q", "").strip()[: limits.SEARCH_TEXT],
            skip=int(skip[:7]) if skip.isdecimal() else 0,
            place=query.get("at", ""),
        )


@dataclass(frozen=True)
class LogPage:
    search: LogQuery
    passages: Sequence[Passage]  # the newest first
    newer: Paging | None = None
    older: Paging | None = None
    # What a search of the log finds in the seat's own lists too.
    private: Mapping[str, Sequence[Passage]] = field(default_factory=dict)


def minute_of(time: datetime) -> str:
    """As a browser reads it, which shows it in its own time zone."""
    return f"{time.astimezone(UTC):%Y-%m-%dT%H:%MZ}"


def place_of(passage: Passage) -> str:
    """An entry's number would count the secrets, so a passage is known by its time and words."""
    words = zlib.crc32(passage.text.encode(errors="replace"))
    return f"{passage.reached}_{minute_of(passage.time)}{words:x}"


def _in_the_log(seats: Seats, outlook: Outlook, sought: str) -> Iterable[Passage]:
    """Someone's name also finds what they said and did under an earlier one."""
    case = outlook.case
    former = [old for old, new in case.former_names.items() if new == sought]
    if names := [old for old in former if old not in case.subjects]:
        return seats.passages_naming([sought, *names])
    return seats.passages(sought)


def page_of(seats: Seats, outlook: Outlook, search: LogQuery) -> LogPage:
    if search.among in _LISTS:
        kept = {**outlook.private, "told": outlook.told}[search.among]
        if search.place:
            return _page_around(search, kept, kept)
        return _page_from(search, having(search.sought, kept))
    if search.place:
        return _page_around(search, _near(search.place, seats), outlook.recent)
    page = _page_from(search, _in_the_log(seats, outlook, search.sought))
    if search.skip or not search.sought:
        return page
    hits = {name: list(having(search.sought, kept)) for name, kept in outlook.private.items()}
    return replace(page, private={name: found for name, found in hits.items() if found})


def _page_from(search: LogQuery, found: Iterable[Passage]) -> LogPage:
    skip = search.skip
    shown = list(islice(found, skip, skip + PAGE + 1))
    return LogPage(
        search,
        passages=shown[:PAGE],
        newer={"skip": max(skip - PAGE, 0)} if skip else None,
        older={"skip": skip + PAGE} if len(shown) > PAGE else None,
    )


def _near(place: str, seats: Seats) -> Iterator[Passage]:
    """The place's session and those beside it, since reading a long log takes seconds."""
    number = place.partition("_")[0]
    session = int(number[:7]) if number.isdecimal() else 0
    passages = seats.passages(last_session=session + 1)
    return takewhile(lambda each: each.reached >= session - 1, passages)


def _page_around(
    search: LogQuery, passages: Iterable[Passage], newest: Sequence[Passage]
) -> LogPage:
    """The place is in its middle, and the next pages are those around its two ends."""
    unread, newer = iter(passages), deque[Passage](maxlen=PAGE // 2)
    for passage in unread:
        newer.append(passage)
        if place_of(passage) == search.place:
            break
    else:
        return LogPage(search, ())
    older = list(islice(unread, PAGE // 2))
    return LogPage(
        search,
        passages=[*newer, *older],
        newer={"at": place_of(newer[0])} if newer[0] not in newest[:1] else None,
        older={"at": place_of(older[-1])} if older else None,
    )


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
