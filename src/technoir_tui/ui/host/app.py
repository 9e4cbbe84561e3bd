"""The Textual app: it hands each key to the page in the order it came, and shows the result."""

import asyncio
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from rich.text import Text
from textual import events
from textual.app import App
from textual.filter import LineFilter
from textual.geometry import Size
from textual.widget import Widget
from typing_extensions import override

from technoir_tui.errors import TechnoirError
from technoir_tui.storage.bugs import report_bug
from technoir_tui.ui.host import hangup
from technoir_tui.ui.host.canvas import Canvas
from technoir_tui.ui.host.driver import Driver
from technoir_tui.ui.toolkit.config import Config
from technoir_tui.ui.toolkit.layout import Rows, pad, wrap
from technoir_tui.ui.toolkit.marks import actions_at
from technoir_tui.ui.toolkit.page import Host, Page

POLL_SECONDS = 0.2
WARM_UP_SECONDS = 0.05  # long enough for the first frame to be on its way
REDRAW = "ctrl+l"
IDLE_SECONDS = 0.2  # longer than the gap between two keys of a word


class BugError(TechnoirError):
    label = ""


class TechnoirApp(App[None], inherit_bindings=False):
    TITLE = "Technoir"
    CSS = "Screen { overflow: hidden; }"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, first_page: Callable[[Host], Page], config: Config) -> None:
        super().__init__(driver_class=Driver, ansi_color=True)
        self.config = config
        self.canvas = Canvas(config)
        self._events: asyncio.AbstractEventLoop | None = None
        self._room = Size(80, 24)
        self._paint_due = False
        self._over = threading.Event()
        self._idle: asyncio.TimerHandle | None = None
        self.page = first_page(self)

    @override
    def compose(self) -> Iterator[Widget]:
        yield self.canvas

    def on_mount(self) -> None:
        self._events = asyncio.get_running_loop()

    def on_ready(self) -> None:
        """The first frame is drawn, so warming up cannot get ahead of it."""
        threading.Thread(target=self._poll, daemon=True).start()

    def on_unmount(self) -> None:
        self._over.set()

    @override
    def get_line_filters(self) -> Sequence[LineFilter]:
        """None: the theme has dealt with NO_COLOR, and Textual's filter would add to every span."""
        return ()

    def on_resize(self, event: events.Resize) -> None:
        """Sent at the start too, and whenever the program gets the terminal back."""
        self._room = event.size  # `self.size` is still the old one
        self._paint()
        self.refresh()

    @override
    async def on_event(self, event: events.Event) -> None:
        # Stock Textual passes a key down to a widget and back, and later keys overtake it.
        if isinstance(event, events.Key):
            self._press(event.character if event.is_printable and event.character else event.key)
        elif isinstance(event, events.Paste):
            self._do(partial(self.page.paste, event.text))
        elif isinstance(event, events.MouseEvent):
            self._point(event)
        elif not isinstance(event, events.AppFocus | events.AppBlur):
            await super().on_event(event)

    def turn_to(self, page: Page) -> None:
        self.page = page
        self.soon(page.warm_up)

    def soon(self, work: Callable[[], object]) -> None:
        if self._events and not self._over.is_set():
            with suppress(RuntimeError):  # the loop has just closed
                self._events.call_soon_threadsafe(self.call_later, self._do, work)

    def when_idle(self, work: Callable[[], object]) -> None:
        if self._idle:
            self._idle.cancel()
        if self._events:
            thread = threading.Thread(target=self._do_aside, args=[work], daemon=True)
            self._idle = self._events.call_later(IDLE_SECONDS, thread.start)

    def _do_aside(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Exception as error:  # a bug, which is reported as it is for a key
            self.soon(partial(_raise, error))

    def leave(self) -> None:
        self.exit()

    def _press(self, key: str) -> None:
        if key == REDRAW:
            self.refresh()
            return
        for each in self.page.keys_meant_by(key):
            self._do(partial(self.page.press, each))

    def _point(self, event: events.MouseEvent) -> None:
        if isinstance(event, events.MouseScrollUp):
            self._do(partial(self.page.scroll, -1))
        elif isinstance(event, events.MouseScrollDown):
            self._do(partial(self.page.scroll, 1))
        elif isinstance(event, events.MouseDown):
            self._do(partial(self.page.click, actions_at(self.canvas.rows, event.x, event.y)))

    def _do(self, work: Callable[[], object]) -> None:
        try:
            with hangup.busy:
                work()
        except TechnoirError as error:
            self.page.complain(error)
        except Exception as error:
            self.page.complain(BugError(report_bug(error, "in the interface")))
        # One paint serves all the keys that came together.
        if not self._paint_due:
            self._paint_due = True
            self.call_later(self._paint)

    def _paint(self) -> None:
        self._paint_due = False
        width, height = self._room
        try:
            self.canvas.show(pad(self._frame(width, height), height), width)
        except Exception as error:
            # Textual's own report would print every local variable, on the players' screen too.
            self.exit(return_code=1, message=Text(report_bug(error, "running the interface")))

    def _frame(self, width: int, height: int) -> Rows:
        try:
            return self.page.frame(width, height)
        except TechnoirError as error:
            message = str(error)
        except Exception as error:
            message = report_bug(error, "drawing the screen")
        ways = "The F keys go to another tab, Ctrl+Z undoes, and Ctrl+Q quits."
        return [*wrap(message, width, " ", "error"), Text(), *wrap(ways, width, " ")]

    def _poll(self) -> None:
        """A thread, since a timer would wake Textual and cost CPU while nothing happens."""
        seen = None
        if not self._over.wait(WARM_UP_SECONDS):
            self.soon(self.page.warm_up)
        while not self._over.wait(POLL_SECONDS):
            if (now := self.page.signature()) != seen:
                seen = now
                self.soon(self.page.follow)


def _raise(error: Exception) -> None:
    raise error
