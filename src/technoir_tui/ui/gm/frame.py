"""Setting out the GM's page above the prompt: bars, the tab, what lies over it, and the log."""

from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import islice, tee
from typing import NamedTuple, Protocol

from rich.text import Text

from technoir_tui.errors import StorageError
from technoir_tui.reports import at_names, chronicle
from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.table import rolls
from technoir_tui.reports.views import View
from technoir_tui.rules.model.world import World
from technoir_tui.storage.log.reader import Log
from technoir_tui.table import Table
from technoir_tui.ui.gm import reminders, sidebar
from technoir_tui.ui.gm.tabs import TABS
from technoir_tui.ui.gm.tabs.tab import Tab
from technoir_tui.ui.shared import bars, dice
from technoir_tui.ui.toolkit.dialog import Dialog
from technoir_tui.ui.toolkit.layout import Rows, beside, cut, fit, pad, rule, trimmed, wrap
from technoir_tui.ui.toolkit.marks import Action, clickable, inert

LEAST_TAB = 4  # rows; with less room, only the top of a tab shows
LEAST_FORM = 9  # rows; a form scrolls within so many, to leave a tab what it needs
USUAL = 21  # rows above the prompt, at 80x24
ROWS_A_LOG_ROW = 8  # past the usual height, the log gains one row in so many
TALL = 40  # rows; past this, the log keeps its share under a form too
LAST_ENTRY = 4  # rows that a line's result may take, just after it has run
LOOK_BACK = 200  # entries; past so many undone ones, the tail is left empty

Entries = Iterator[list[Passage]]


class Overlay(Protocol):
    """An answer or a preview, which lies over the foot of the tab."""

    def render(self, width: int, height: int) -> Rows: ...


class Parts(NamedTuple):
    """What there is to show."""

    table: Table
    tab: Tab
    current: str
    in_tab: bool
    dialog: Dialog | None
    panel: Overlay | None
    coaching: Rows
    problem: str
    just_ran: bool
    connected: Text  # the seats that are
    news: Text  # from them, of the waiting action or of a request
    go_to: Callable[[str], object]
    enter_tab: Action

    @property
    def covered(self) -> bool:
        return bool(self.dialog or self.panel)


def rows(parts: Parts, width: int, height: int) -> Rows:
    view = parts.table.view()
    titles = {name: tab.title for name, tab in TABS.items()}
    head = [
        bars.top_line(view, width, parts.connected),
        bars.tab_bar(titles, parts.current, width, parts.go_to, focused=parts.in_tab),
    ]
    if width < sidebar.WIDE:
        return pad([*head, *_under_the_bars(parts, view, width, height)], height)
    return pad([*head, *_with_the_crew(parts, view, width, height)], height)


def _with_the_crew(parts: Parts, view: View, width: int, height: int) -> Rows:
    """In a column at the side, or in a strip on top where only that leaves the tab its width."""
    side = sidebar.width_in(width)
    left = width - side - 1
    if left < parts.tab.needs_width(width) <= width:
        strip = sidebar.strip(view.campaign, width)
        return strip + _under_the_bars(parts, view, width, height - len(strip))
    main = pad(_under_the_bars(parts, view, left, height), height - 2)
    return beside(main, sidebar.column(view.campaign, side, height - 2), left)


def _under_the_bars(parts: Parts, view: View, width: int, height: int) -> Rows:
    entries, again, lately = tee(_last_entries(view.world, parts.table.log), 3)
    parts.tab.suit(width, _usual_room(parts.tab, height))
    error, waiting = _error(parts, width, height), _waiting(parts, view, width)
    due = [] if parts.covered else reminders.rows(view.world, lately, width)
    free = height - 2 - len(parts.coaching) - len(due) - len(error)
    # What the tab cannot do without comes before the divider, and all but a row of the log.
    spare = free if parts.covered else free - len(waiting) - parts.tab.needs_rows()
    log = [] if error else _log(parts, entries, width, height, max(spare, 1))
    ruled = parts.covered or error or parts.coaching or parts.tab.is_ruled_off() or height > USUAL
    divider = [rule(width)] if ruled and spare > len(log) else []
    room = free - len(divider) - len(log)
    over = _over_the_tab(parts, waiting, width, room)
    body = _tab(parts, width, room - len(over))
    if unused := _unused_rows(parts, body, height):
        body = body[:-unused]
        log = bars.log_tail(again, width, len(log) + unused, len(log) + unused)
    return [*body, *over, *parts.coaching, *divider, *log, *due, *error]


def _last_entries(world: World, log: Log) -> Entries:
    """A file that cannot be read says so in the place of its entries, and play goes on."""
    try:
        for entry in islice(chronicle.backward(log, undone=False), LOOK_BACK):
            yield [at_names.named(world, each) for each in entry]
    except StorageError as error:
        yield [Passage("change", f"{error.label} {error}", datetime.now(), 0)]


def _usual_room(tab: Tab, height: int) -> int:
    divider = 1 if height > USUAL else 0
    return height - 2 - divider - _usual_log(tab.tail, height)


def _usual_log(least: int, height: int) -> int:
    return least + max(height - USUAL, 0) // ROWS_A_LOG_ROW


def _error(parts: Parts, width: int, height: int) -> Rows:
    if not parts.problem:
        return []
    return cut(wrap(parts.problem, width - 1, " ", "error"), height // 3, width)


def _log(parts: Parts, entries: Entries, width: int, height: int, most: int) -> Rows:
    """The last of the log, in as few rows as will do."""
    least = 1 if parts.covered else parts.tab.tail
    if not least:
        return []
    usual = _usual_log(least, height)
    shown_whole = parts.just_ran and not (parts.covered or parts.coaching)
    last_entry = max(usual, LAST_ENTRY) if shown_whole else usual
    return bars.log_tail(entries, width, min(usual, most), min(last_entry, most))


def _over_the_tab(parts: Parts, waiting: Rows, width: int, room: int) -> Rows:
    if parts.dialog:
        height = room - len(waiting)
        kept = parts.tab.rows_under_a_form()
        if height - kept >= LEAST_FORM:
            height -= kept
        return waiting + parts.dialog.render(width, height)
    if parts.panel:
        return parts.panel.render(width, room - len(waiting)) + waiting
    return waiting


def _waiting(parts: Parts, view: View, width: int) -> Rows:
    if not view.campaign.action:
        asked = parts.news and not parts.dialog
        return cut(wrap(parts.news, width - 1, " "), 2, width) if asked else []
    roll = dice.waiting_roll(view.campaign, width)
    if parts.dialog:
        return roll  # the forms of a waiting action say the rest themselves
    news = cut(wrap(parts.news, width, " "), 2, width) if parts.news else []
    return roll + cut(wrap(rolls.ways_on(view.world), width, " "), 2, width) + news


def _tab(parts: Parts, width: int, room: int) -> Rows:
    body = pad(parts.tab.render(width, max(room, LEAST_TAB), focused=parts.in_tab), room)
    if parts.dialog:
        return [inert(row) for row in body]
    return [clickable(fit(row, width), parts.enter_tab) for row in body]


def _unused_rows(parts: Parts, body: Rows, height: int) -> int:
    """Those that the tab has no use for, and the log can have."""
    if not parts.tab.least or parts.panel or (parts.dialog and height <= TALL):
        return 0
    return max(len(body) - max(len(trimmed(body)), parts.tab.least), 0)
