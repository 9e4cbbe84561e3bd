"""Setting out the GM's page above the prompt: bars, the tab, what lies over it, and the log."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, tee

from technoir_tui.reports import chronicle, rolls
from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.views import View
from technoir_tui.table import Table
from technoir_tui.ui.gm.tabs import TABS
from technoir_tui.ui.gm.tabs.tab import Tab
from technoir_tui.ui.shared import bars
from technoir_tui.ui.toolkit.dialog import Dialog
from technoir_tui.ui.toolkit.layout import Rows, cut, fit, pad, rule, trimmed, wrap
from technoir_tui.ui.toolkit.marks import Action, clickable, inert
from technoir_tui.ui.toolkit.panel import Panel

LEAST_TAB = 4  # rows; with less room, only the top of a tab shows
USUAL = 21  # rows above the prompt, at 80x24
ROWS_A_LOG_ROW = 8  # past the usual height, the log gains one row in so many
TALL = 40  # rows; past this, the log keeps its share under a form too
LAST_ENTRY = 4  # rows that a line's result may take, just after it has run
LOOK_BACK = 200  # entries; past so many undone ones, the tail is left empty

Entries = Iterator[list[Passage]]


@dataclass(frozen=True)
class Parts:
    """What there is to show."""

    table: Table
    tab: Tab
    current: str
    in_tab: bool
    dialog: Dialog | None
    panel: Panel | None
    coaching: Rows
    problem: str
    just_ran: bool
    go_to: Callable[[str], object]
    enter_tab: Action

    @property
    def covered(self) -> bool:
        return bool(self.dialog or self.panel)


def rows(parts: Parts, width: int, height: int) -> Rows:
    view = parts.table.view()
    titles = {name: tab.title for name, tab in TABS.items()}
    head = [
        bars.top_line(view, width),
        bars.tab_bar(titles, parts.current, width, parts.go_to, focused=parts.in_tab),
    ]
    return pad([*head, *_under_the_bars(parts, view, width, height)], height)


def _under_the_bars(parts: Parts, view: View, width: int, height: int) -> Rows:
    entries, again = tee(islice(chronicle.backward(parts.table.log, undone=False), LOOK_BACK))
    parts.tab.suit(width, _usual_room(parts.tab, height))
    error = _error(parts, width, height)
    ruled = parts.covered or error or parts.coaching or parts.tab.is_ruled_off() or height > USUAL
    divider = [rule(width)] if ruled else []
    log = [] if error else _log(parts, entries, width, height)
    room = height - 2 - len(parts.coaching) - len(divider) - len(log) - len(error)
    over = _over_the_tab(parts, view, width, room)
    body = _tab(parts, width, room - len(over))
    if spare := _spare_rows(parts, body, height):
        body = body[:-spare]
        log = bars.log_tail(again, width, len(log) + spare, len(log) + spare)
    return [*body, *over, *parts.coaching, *divider, *log, *error]


def _usual_room(tab: Tab, height: int) -> int:
    divider = 1 if height > USUAL else 0
    return height - 2 - divider - _usual_log(tab.tail, height)


def _usual_log(least: int, height: int) -> int:
    return least + max(height - USUAL, 0) // ROWS_A_LOG_ROW


def _error(parts: Parts, width: int, height: int) -> Rows:
    if not parts.problem:
        return []
    return cut(wrap(parts.problem, width - 1, " ", "error"), height // 3, width)


def _log(parts: Parts, entries: Entries, width: int, height: int) -> Rows:
    """The last of the log, in as few rows as will do."""
    least = 1 if parts.covered else parts.tab.tail
    if not least:
        return []
    usual = _usual_log(least, height)
    shown_whole = parts.just_ran and not (parts.covered or parts.coaching)
    return bars.log_tail(entries, width, usual, max(usual, LAST_ENTRY) if shown_whole else usual)


def _over_the_tab(parts: Parts, view: View, width: int, room: int) -> Rows:
    waiting = _waiting(parts, view, width)
    if parts.dialog:
        return waiting + parts.dialog.render(width, room - len(waiting))
    if parts.panel:
        return parts.panel.render(width, room - len(waiting)) + waiting
    return waiting


def _waiting(parts: Parts, view: View, width: int) -> Rows:
    if not (lines := rolls.waiting(view.world)):
        return []
    if parts.dialog:
        lines = lines[:1]  # the forms of a waiting action say the rest themselves
    return [rule(width), *(row for line in lines for row in cut(wrap(line, width, " "), 2, width))]


def _tab(parts: Parts, width: int, room: int) -> Rows:
    body = pad(parts.tab.render(width, max(room, LEAST_TAB), focused=parts.in_tab), room)
    if parts.dialog:
        return [inert(row) for row in body]
    return [clickable(fit(row, width), parts.enter_tab) for row in body]


def _spare_rows(parts: Parts, body: Rows, height: int) -> int:
    """Those that the tab has no use for, and the log can have."""
    if not parts.tab.least or parts.panel or (parts.dialog and height <= TALL):
        return 0
    return max(len(body) - max(len(trimmed(body)), parts.tab.least), 0)
