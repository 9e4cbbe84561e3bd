"""The one widget: it holds a page's rows, and works out which cells to send."""

from functools import cache, lru_cache
from itertools import groupby

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from rich.theme import Theme
from textual.strip import Strip
from textual.widget import Widget

from technoir_tui.ui.toolkit.config import Config
from technoir_tui.ui.toolkit.theme import to_ascii

Cell = tuple[str, str]  # a character, and the code that sets its style

CLEAR = "\x1b[m\x1b[H\x1b[2J"
_PLAIN, _NO_STYLE = Style(), "\x1b[m"
_BLANK = (" ", _NO_STYLE)
_JUMP = 8  # moving the cursor costs about as much as sending this many cells


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, config: Config) -> None:
        super().__init__()
        self._ascii = config.ascii
        self._styler = Console(theme=Theme(config.styles, inherit=False), color_system="standard")
        self._width = 0
        self.rows: list[Text] = []
        self._sent: list[list[Cell]] = []

    def render_line(self, y: int) -> Strip:
        """For Textual's screenshots; a terminal gets what `changes` gives."""
        shown = self.app.is_headless and y < len(self.rows)
        return Strip(self._segments(self.rows[y]) if shown else []).adjust_cell_length(
            self.size.width, _PLAIN
        )

    def forget(self) -> None:
        """What the terminal shows is no longer known."""
        self._sent = []

    def changes(self, rows: list[Text], width: int) -> str:
        """Take these rows, and give the codes that bring the terminal up to them."""
        codes = []
        if not self._sent or (width, len(rows)) != (self._width, len(self.rows)):
            self.rows, self._sent = [Text()] * len(rows), [[]] * len(rows)
            self._width = width
            codes.append(CLEAR)
        for y, row in enumerate(rows):
            if row is not self.rows[y] and (cells := self._cells(row)) != self._sent[y]:
                codes.append(_mend(y, self._sent[y], cells))
                self._sent[y] = cells
        self.rows = rows
        return "".join(codes)

    def _segments(self, row: Text) -> list[Segment]:
        # Text.render leaves out a row's own style when it has no spans.
        whole = Text().append_text(row) if row.style else row
        segments = [
            Segment(to_ascii(text) if self._ascii else text, style or _PLAIN)
            for text, style, _ in whole.render(self._styler)
        ]
        return Segment.adjust_line_length(segments, self._width, pad=False)

    def _cells(self, row: Text) -> list[Cell]:
        cells: list[Cell] = []
        for text, style, _ in self._segments(row):
            code = _code(style)
            cells += [(char, code) for char in text]
        while cells and cells[-1] == _BLANK:
            cells.pop()
        return cells


@cache
def _code(style: Style) -> str:
    start = style.render(" ", color_system=ColorSystem.STANDARD).partition(" ")[0]
    return start.replace("[", "[0;") or _NO_STYLE


@lru_cache(maxsize=1024)
def _narrow(char: str) -> bool:
    return cell_len(char) == 1


def _mend(y: int, old: list[Cell], new: list[Cell]) -> str:
    """Turn one row into another. The pen is plain before and after."""
    if not all(_narrow(char) for char, _ in {*old, *new}):
        # Terminals disagree on the width of such characters, so no column past one is sure.
        return f"\x1b[{y + 1}H\x1b[K{_ink(new)}"
    spans: list[list[int]] = []
    for x, cell in enumerate(new):
        if cell != (old[x] if x < len(old) else _BLANK):
            if spans and x - spans[-1][1] <= _JUMP:
                spans[-1][1] = x + 1
            else:
                spans.append([x, x + 1])
    codes = [f"\x1b[{y + 1};{start + 1}H{_ink(new[start:end])}" for start, end in spans]
    if len(old) > len(new):
        there = spans and spans[-1][1] == len(new)
        codes.append("\x1b[K" if there else f"\x1b[{y + 1};{len(new) + 1}H\x1b[K")
    return "".join(codes)


def _ink(cells: list[Cell]) -> str:
    pen, codes = _NO_STYLE, []
    for code, run in groupby(cells, key=lambda cell: cell[1]):
        codes += [code * (code != pen), *(char for char, _ in run)]
        pen = code
    return "".join(codes) + _NO_STYLE * (pen != _NO_STYLE)
