"""The slow reads: a search of the log, and the picture of the map."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from technoir_tui.reports.chronicle import Passage
from technoir_tui.seats.door import Seats
from technoir_tui.seats.outlook import Outlook
from technoir_tui.web import limits

PAGE = 50  # passages


@dataclass(frozen=True)
class LogQuery:
    among: str  # "journal", "told", or else the whole log
    sought: str
    skip: int

    @classmethod
    def read(cls, query: Mapping[str, str]) -> Self:
        skip = query.get("skip", "")
        return cls(
            among=query["in"] if query.get("in") in ("journal", "told") else "log",
            sought=query.get("q", "").strip()[: limits.SEARCH_TEXT],
            skip=int(skip[:7]) if skip.isdecimal() else 0,
        )


@dataclass(frozen=True)
class LogPage:
    search: LogQuery
    passages: Sequence[Passage]  # the newest first
    newer: int | None  # how many to skip for the page before, if there is one
    older: int | None


def page_of(seats: Seats, outlook: Outlook, search: LogQuery) -> LogPage:
    skip = search.skip
    found: Sequence[Passage]
    if search.among == "log":
        found = seats.log(search.sought, skip, PAGE + 1)
    else:
        found = (outlook.journal if search.among == "journal" else outlook.told)[skip:]
    newer = max(skip - PAGE, 0) if skip else None
    older = skip + PAGE if len(found) > PAGE else None
    return LogPage(search, found[:PAGE], newer, older)


class Easel:
    """Every browser asks for the map at the same moment, so it is drawn once for them all."""

    def __init__(self) -> None:
        self._subject: object = None
        self._svg = ""

    def picture(self, seats: Seats) -> str:
        from technoir_tui.reports.formats.map_svg import as_svg

        view = seats.view()
        if (subject := (view.campaign.map, view.drawing)) != self._subject:
            self._svg, self._subject = as_svg(*subject, title="The case so far"), subject
        return self._svg
