"""A drawing: characters, and what each belongs to."""

from collections import defaultdict
from itertools import groupby
from operator import attrgetter
from typing import Literal, NamedTuple

from rich.cells import cell_len

from technoir_tui.diagram.geometry import Cell

Part = Literal["blank", "border", "tag", "name", "line", "number", "label", "caption"]


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Run(NamedTuple):
    text: str
    owners: tuple[str, ...]
    part: Part


_BLANK = Run(" ", (), "blank")
_TEXT, _OWNERS_AND_PART = attrgetter("text"), attrgetter("owners", "part")


class Paper:
    """An unbounded sheet. A text sits in its first cell, and the rest of its cells are empty."""

    def __init__(self) -> None:
        self.cells: dict[Cell, Run] = {}
        self.boxes: dict[str, Rect] = {}

    def write(self, x: int, y: int, text: str, owners: tuple[str, ...], part: Part) -> None:
        rest = Run("", owners, part)
        for offset in range(cell_len(text)):
            self.cells[x + offset, y] = rest if offset else Run(text, owners, part)

    def extent(self) -> Rect:
        if not self.cells:
            return Rect(0, 0, 0, 0)
        xs, ys = zip(*self.cells, strict=True)
        left, top = min(xs), min(ys)
        return Rect(left, top, max(xs) - left + 1, max(ys) - top + 1)


class Picture:
    """A finished paper, with its top left corner at 0,0."""

    def __init__(self, paper: Paper, frame: Rect, *, in_columns: bool = False) -> None:
        self._by_row: dict[int, list[tuple[int, Run]]] = defaultdict(list)
        for (x, y), run in paper.cells.items():
            self._by_row[y].append((x, run))
        self._rows: dict[int, list[Run]] = {}
        self.width, self.height = frame.width, frame.height
        self.origin = -frame.x, -frame.y
        self.boxes = {
            box_id: Rect(x - frame.x, y - frame.y, width, height)
            for box_id, (x, y, width, height) in paper.boxes.items()
        }
        # Boxes line up in rows on the map and in columns in the focus view.
        self.in_columns = in_columns

    def row(self, y: int) -> list[Run]:
        """One row as runs that together are exactly `width` cells wide."""
        if y not in self._rows:
            cells = [_BLANK] * self.width
            for x, run in self._by_row.get(y - self.origin[1], ()):
                cells[x + self.origin[0]] = run
            self._rows[y] = [
                Run("".join(map(_TEXT, runs)), owners, part)
                for (owners, part), runs in groupby(cells, _OWNERS_AND_PART)
            ]
        return self._rows[y]

    def text(self) -> str:
        rows = ("".join(run.text for run in self.row(y)) for y in range(self.height))
        return "\n".join(row.rstrip(" ") for row in rows)
