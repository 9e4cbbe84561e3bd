"""What every page of the players' screens can do, and the kind that is simply rows to scroll."""

from technoir_tui.text import fold
from technoir_tui.ui.players.feed import Feed
from technoir_tui.ui.toolkit.layout import Rows, signs

STEP = 3  # rows, for an arrow or a notch of the wheel


def with_finds_marked(rows: Rows, sought: str) -> Rows:
    if words := sought.split():
        for row in rows:
            row.highlight_words(words, "cursor", case_sensitive=False)
    return rows


class Pane:
    title = ""
    searchable = True

    def __init__(self, feed: Feed) -> None:
        self.feed = feed

    def render(self, width: int, height: int) -> Rows:
        raise NotImplementedError

    @property
    def more(self) -> str:
        """Which way there is more to see."""
        return ""

    def move(self, dx: int, dy: int) -> None:
        pass

    def page(self, step: int) -> None:
        """-1 is a screenful up, and 1 a screenful down."""

    def search(self, text: str) -> bool:
        """Whether anything fits. An empty text ends the search."""
        return False


class Scroll(Pane):
    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        self._top, self._height = 0, 1
        self._rows: Rows = []
        self._sought = ""

    def rows(self, width: int) -> Rows:
        raise NotImplementedError

    def render(self, width: int, height: int) -> Rows:
        self._rows, self._height = self.rows(width), height
        self._top = max(min(self._top, len(self._rows) - height), 0)
        return with_finds_marked(self._rows[self._top : self._top + height], self._sought)

    @property
    def more(self) -> str:
        return signs({"▴": self._top > 0, "▾": self._top + self._height < len(self._rows)})

    def move(self, dx: int, dy: int) -> None:
        self._top += STEP * dy

    def page(self, step: int) -> None:
        self._top += step * max(self._height - 1, 1)

    def search(self, text: str) -> bool:
        """A heading comes first, so that a name finds its own sheet."""
        self._sought, wanted = text.strip(), fold(text)
        found = [n for n, row in enumerate(self._rows) if wanted and wanted in fold(row.plain)]
        if found:
            self._top = min(found, key=lambda n: not self._rows[n].plain.startswith("─"))
        return bool(found)
