"""The Textual app: it hands each key to the page in the order it came, and paints the result."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress

from rich.text import Text
from textual import events
from textual.widget import Widget

from technoir_tui.errors import TechnoirError
from technoir_tui.storage.bugs import report_bug
from technoir_tui.ui.host import hangup
from technoir_tui.ui.host.canvas import Canvas
from technoir_tui.ui.host.driver import TerminalApp
from technoir_tui.ui.toolkit.config import Config
from technoir_tui.ui.toolkit.layout import pad, wrap
from technoir_tui.ui.toolkit.page import Host, Page

POLL_SECONDS = 0.2
WARM_UP_SECONDS = 0.05  # long enough for the first frame to be on its way
REDRAW = "ctrl+l"


class TechnoirApp(TerminalApp, inherit_bindings=False):
    TITLE = "Technoir"
    CSS = "Screen { overflow: hidden; }"

    def __init__(self, first_page: Callable[[Host], Page], config: Config) -> None:
        super().__init__()
        self.config = config
        self.canvas = Canvas(config)
        self._events: asyncio.AbstractEventLoop | None = None
        self._paint_due = False
        self._over = threading.Event()
        self.page = first_page(self)

    def compose(self) -> Iterator[Widget]:
        yield self.canvas

    def on_mount(self) -> None:
        self._events = asyncio.get_running_loop()
        threading.Thread(target=self._poll, daemon=True).start()

    def on_unmount(self) -> None:
        self._over.set()

    def on_resize(self) -> None:
        """Sent at the start too, and on coming back from the editor."""
        self.canvas.forget()
        self._do(lambda: None)

    async def on_event(self, event: events.Event) -> None:
        # Stock Textual passes a key down to a widget and back, and later keys overtake it.
        if isinstance(event, events.Key):
            name = event.character if event.is_printable and event.character else event.key
            if name == REDRAW:
                self.canvas.forget()
            self._do(lambda: self.page.press(name))
        elif isinstance(event, events.Paste):
            self._do(lambda: self.page.paste(event.text))
        elif not isinstance(event, events.AppFocus | events.AppBlur):
            await super().on_event(event)

    def turn_to(self, page: Page) -> None:
        self.page = page
        self.soon(page.warm_up)

    def soon(self, work: Callable[[], object]) -> None:
        if self._events and not self._over.is_set():
            with suppress(RuntimeError):  # the loop has just closed
                self._events.call_soon_threadsafe(self.call_later, self._do, work)

    def leave(self) -> None:
        self.exit()

    def _do(self, work: Callable[[], object]) -> None:
        try:
            with hangup.busy:
                work()
        except TechnoirError as error:
            self.page.complain(f"{error.label} {error}")
        except Exception as error:
            self.page.complain(report_bug(error, "in the interface"))
        # One paint serves all the keys that came together.
        if not self._paint_due:
            self._paint_due = True
            self.call_later(self._paint)

    def _paint(self) -> None:
        self._paint_due = False
        width, height = self.size
        try:
            rows = self.page.frame(width, height)
        except Exception as error:
            known = isinstance(error, TechnoirError)
            message = str(error) if known else report_bug(error, "drawing the screen")
            ways = "F1 to F6 go to another tab, Ctrl+Z undoes, and Ctrl+Q quits."
            rows = [*wrap(message, width, " ", "error"), Text(), *wrap(ways, width, " ")]
        if codes := self.canvas.changes(pad(rows, height), width):
            self.send(codes)
            if self.is_headless:
                self.canvas.refresh()

    def _poll(self) -> None:
        """A thread, since a timer would wake Textual and cost CPU while nothing happens."""
        seen = None
        if not self._over.wait(WARM_UP_SECONDS):
            self.soon(self.page.warm_up)
        while not self._over.wait(POLL_SECONDS):
            if (now := self.page.signature()) != seen:
                seen = now
                self.soon(self.page.follow)
