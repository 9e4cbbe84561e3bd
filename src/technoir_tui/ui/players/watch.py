"""The table's own screen. It only reads, and all that it shows comes from the players' view."""

from rich.text import Text

from technoir_tui.seats.door import Seats
from technoir_tui.ui.players.browser import Browser, public_panes
from technoir_tui.ui.players.feed import Feed
from technoir_tui.ui.players.panes.pane import Pane
from technoir_tui.ui.shared.background import Background
from technoir_tui.ui.toolkit import keys
from technoir_tui.ui.toolkit.dialog import Dialog, Search
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, spread
from technoir_tui.ui.toolkit.page import Host, Page


class Watch(Page):
    def __init__(self, host: Host, seats: Seats) -> None:
        super().__init__(host)
        self._feed = Feed(seats)
        panes = public_panes(self._feed, Background(host.soon), ascii=host.config.ascii)
        self._browser = Browser(self._feed, panes, self._start_search)
        self._search: Search | None = None

    def _start_search(self, pane: Pane) -> None:
        self._search = Search(self, pane.search)

    def close_dialog(self, dialog: Dialog) -> None:
        self._search = None

    def signature(self) -> object:
        return self._feed.seats.signature()

    def follow(self) -> None:
        self._feed.follow()

    def press(self, key: str) -> None:
        if self._search and key != "ctrl+q":
            if not keys.dispatch([self._search], self.host.config, key):
                self._search.press(key)
        elif not keys.dispatch([self._browser, self], self.host.config, key):
            self._browser.turn_by(key)

    def paste(self, text: str) -> None:
        if self._search:
            self._search.paste(text)

    def scroll(self, step: int) -> None:
        self._browser.pane.move(0, step)

    def frame(self, width: int, height: int) -> Rows:
        return [*self._browser.render(width, height - 1, focused=True), self._foot(width)]

    def _foot(self, width: int) -> Text:
        if self._search:
            hint = self._search.hint() or "Enter keeps it; Esc ends it."
            return spread(self._search.line(width), Text(f" {hint} ", "quiet"), width)
        return keys.footer([self._browser, self], self.host.config, width, self.press)

    @key("watch.quit", "q", "ctrl+q", "ctrl+c", label="quit")
    def quit(self) -> None:
        """Quit."""
        self.host.leave()
