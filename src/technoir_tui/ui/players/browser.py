"""The pages of a players' screen under their bars, and the keys that move through them."""

from collections.abc import Callable, Sequence

from rich.text import Text

from technoir_tui.errors import StorageError, TechnoirError
from technoir_tui.ui.players.feed import Feed
from technoir_tui.ui.players.panes.log import Private, Story
from technoir_tui.ui.players.panes.map import KnownMap
from technoir_tui.ui.players.panes.pane import Pane
from technoir_tui.ui.players.panes.sheets import AllSheets
from technoir_tui.ui.players.panes.table import AtTheTable
from technoir_tui.ui.shared import bars
from technoir_tui.ui.shared.background import Background
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.keys import DOWN, LEFT, RIGHT, UP, key
from technoir_tui.ui.toolkit.layout import Rows, rule, spread


def public_panes(
    feed: Feed, background: Background, private: Private = tuple, *, ascii: bool
) -> list[Pane]:
    """The same four have the same numbers on every players' screen."""
    chart = KnownMap(feed, background, ascii=ascii)
    return [AtTheTable(feed), AllSheets(feed), chart, Story(feed, private)]


class Browser:
    def __init__(self, feed: Feed, panes: Sequence[Pane], search: Callable[[Pane], object]) -> None:
        self._feed, self._search = feed, search
        self.panes = list(panes)
        self.pane = self.panes[0]

    def go_to(self, title: str) -> None:
        self.pane = next(each for each in self.panes if each.title == title)

    def turn_by(self, pressed: str) -> bool:
        """Whether it is a page's number or F key."""
        for number, pane in enumerate(self.panes, 1):
            if pressed in (str(number), f"f{number}"):
                self.pane = pane
                return True
        return False

    def render(self, width: int, height: int, *, focused: bool, scene: str | None = None) -> Rows:
        """`scene` is a seat's own, in place of the one that is being played."""
        body = layout.pad(self._body(width, max(height - 2, 1)), height - 2)
        titles = {each.title: each.title for each in self.panes}
        tabs = bars.tab_bar(titles, self.pane.title, width, self.go_to, focused=focused)
        more = Text(f"{self.pane.more} ", "quiet")
        return [
            bars.top_line(self._feed.view, width, scene=scene),
            spread(tabs, more, width),
            *body,
        ]

    def _body(self, width: int, height: int) -> Rows:
        try:
            return self.pane.render(width, height)
        except StorageError:
            said = "The GM's files cannot be read just now."
        except TechnoirError as error:
            said = str(error)
        return [rule(width), *layout.advice([said], width)]

    @key("watch.next", "tab", label="or a number: page")
    def next_page(self) -> None:
        """Go to the next page."""
        self.pane = self.panes[(self.panes.index(self.pane) + 1) % len(self.panes)]

    @key("watch.up", *UP)
    def up(self) -> None:
        """Scroll up, or move on the map."""
        self.pane.move(0, -1)

    @key("watch.down", *DOWN, label="scroll")
    def down(self) -> None:
        """Scroll down, or move on the map."""
        self.pane.move(0, 1)

    @key("watch.left", *LEFT)
    def left(self) -> None:
        """Move on the map, or go back to a search's hits."""
        self.pane.move(-1, 0)

    @key("watch.right", *RIGHT)
    def right(self) -> None:
        """Move on the map, or open the log at a search's hit."""
        self.pane.move(1, 0)

    @key("watch.page_up", "pageup")
    def page_up(self) -> None:
        """Go up by a screenful."""
        self.pane.page(-1)

    @key("watch.page_down", "pagedown", " ")
    def page_down(self) -> None:
        """Go down by a screenful. On the map, open or close the node's page."""
        self.pane.page(1)

    @key("watch.search", "/", label="search")
    def search(self) -> None:
        """Search this page. On the Table page, search the log."""
        if not self.pane.searchable:
            self.go_to(Story.title)
        self._search(self.pane)

    @key("watch.end_search", "escape")
    def end_search(self) -> None:
        """End a search, and go to the end of the log."""
        self.pane.search("")
