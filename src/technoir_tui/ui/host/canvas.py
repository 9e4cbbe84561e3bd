"""The one widget: it holds a page's rows, and asks Textual to repaint only what changed."""

from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from rich.theme import Theme
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from technoir_tui.ui.toolkit.config import Config
from technoir_tui.ui.toolkit.layout import Rows
from technoir_tui.ui.toolkit.marks import caret_of
from technoir_tui.ui.toolkit.theme import to_ascii

_PLAIN = Style()


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, config: Config) -> None:
        super().__init__()
        self._ascii = config.ascii
        self._styler = Console(theme=Theme(config.styles, inherit=False), color_system="standard")
        self._width = 0
        self.rows: Rows = []
        self.strips: list[Strip] = []

    def render_line(self, y: int) -> Strip:
        strip = self.strips[y] if y < len(self.strips) else Strip([])
        return strip.adjust_cell_length(self.size.width, _PLAIN)

    def show(self, rows: Rows, width: int) -> None:
        changed = self.take(rows, width)
        caret = Offset(*caret_of(rows))
        if caret != self.app.cursor_position:
            self.app.cursor_position = caret
            # Textual moves the terminal's cursor only after painting something.
            changed = changed or [Region(0, caret.y, 1, 1)]
        if changed:
            self.refresh(*changed)

    def take(self, rows: Rows, width: int) -> list[Region]:
        """Hold these rows, and give the regions in which they differ from the last."""
        if (width, len(rows)) != (self._width, len(self.rows)):
            self._width, self.rows = width, rows
            self.strips = [self._strip(row) for row in rows]
            return [Region(0, 0, width, len(rows))]
        changed = []
        for y, (old, new) in enumerate(zip(self.rows, rows, strict=True)):
            strip = self.strips[y] if new is old else self._strip(new)
            if reach := _reach(self.strips[y], strip):
                changed.append(Region(0, y, reach, 1))
                self.strips[y] = strip
        self.rows = rows
        return changed

    def _strip(self, row: Text) -> Strip:
        # Text.render leaves out a row's own style when it has no spans.
        whole = Text().append_text(row) if row.style else row
        segments = [
            Segment(to_ascii(text) if self._ascii else text, style or _PLAIN)
            for text, style, _ in whole.render(self._styler)
        ]
        return Strip(segments).adjust_cell_length(self._width, _PLAIN).simplify()


def _reach(old: Strip, new: Strip) -> int:
    """How much of a row to paint again. Textual always paints from its left end."""
    if old == new:
        return 0
    if any(cell_len(char) != 1 for char in set(old.text + new.text)):
        # Terminals disagree on the width of such characters, so no column past one is sure.
        return new.cell_length
    pairs = enumerate(zip_longest(_cells(old), _cells(new)), 1)
    return max((column for column, (was, now) in pairs if was != now), default=0)


def _cells(strip: Strip) -> list[tuple[str, Style | None]]:
    return [(char, style) for text, style, _ in strip for char in text]
