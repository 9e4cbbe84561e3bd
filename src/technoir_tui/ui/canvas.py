"""The one widget: it shows a page's rows, and sends only the cells that changed."""

from collections.abc import Iterable
from itertools import repeat, takewhile
from operator import eq

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from rich.theme import Theme
from textual.strip import Strip
from textual.widget import Widget

from technoir_tui.ui import terminal
from technoir_tui.ui.config import Config
from technoir_tui.ui.theme import to_ascii

_PLAIN = Style()


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, config: Config) -> None:
        super().__init__()
        self._ascii = config.ascii
        self._styler = Console(theme=Theme(config.styles, inherit=False), color_system="standard")
        self._width = 0
        self.rows: list[Text] = []
        self._strips: list[Strip] = []

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width, _PLAIN)

    def show(self, rows: list[Text], width: int) -> None:
        same_size = (width, len(rows)) == (self._width, len(self.rows))
        old_rows, old_strips = (self.rows, self._strips) if same_size else ([], [])
        self._width, self.rows = width, rows
        self._strips = [
            old_strips[y] if old_rows and row is old_rows[y] else self._strip(row)
            for y, row in enumerate(rows)
        ]
        if not same_size or self.app.is_headless:
            self.refresh()
        elif codes := "".join(map(self._difference, range(len(rows)), old_strips, self._strips)):
            terminal.write_through(self.app, self, codes)

    def _strip(self, row: Text) -> Strip:
        segments = [
            Segment(to_ascii(text) if self._ascii else text, style or _PLAIN)
            for text, style, _ in _with_base_style(row).render(self._styler)
        ]
        return Strip(segments).adjust_cell_length(self._width, _PLAIN)

    def _difference(self, y: int, old: Strip, new: Strip) -> str:
        if old is new or old == new:
            return ""
        before, after = _cells(old), _cells(new)
        start, end = 0, self._width
        # Terminals disagree on the width of some characters, so such a row is sent whole.
        if len(before) == len(after) == cell_len(new.text) == self._width:
            start = _alike(before, after)
            end -= _alike(reversed(before[start:]), reversed(after[start:]))
        if start == end:
            return ""
        blank = _alike(reversed(after), repeat((" ", _PLAIN)))
        inked = max(self._width - blank, start)
        cells = new.crop(start, min(end, inked)).simplify().render(self.app.console)
        return f"\x1b[{y + 1};{start + 1}H{cells}" + "\x1b[K" * (end > inked)


def _with_base_style(row: Text) -> Text:
    # Text.render leaves out a row's own style when it has no spans.
    return Text().append_text(row) if row.style else row


def _alike(one: Iterable[object], other: Iterable[object]) -> int:
    """How many items are the same, from the start."""
    return sum(takewhile(bool, map(eq, one, other)))


def _cells(strip: Strip) -> list[tuple[str, Style | None]]:
    return [(char, style) for text, style, _ in strip for char in text]
