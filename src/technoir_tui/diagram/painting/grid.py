"""Turn slots and points into cells, at any width of the gaps between boxes.

Routes are found once, for the narrowest gaps. Widening a gap only moves its tracks and rows
apart, so the same routes serve every spacing, and still cross and touch nothing new.
"""

from dataclasses import dataclass
from typing import NamedTuple

from technoir_tui.diagram.geometry import (
    BOX_HEIGHT,
    BOX_TRACKS,
    BOX_WIDTH,
    SLOT_HEIGHT,
    SLOT_WIDTH,
    TRACK_OFFSETS,
    TRACKS,
    Cell,
    Point,
    Slot,
)
from technoir_tui.diagram.painting.picture import Rect


class Spacing(NamedTuple):
    """The gaps between boxes, in cells."""

    across: int
    down: int


NARROWEST = Spacing(SLOT_WIDTH - BOX_WIDTH, SLOT_HEIGHT - BOX_HEIGHT)
# In a gap of this many rows, lines keep a row clear of the boxes.
_ROOMY = 7


@dataclass(frozen=True)
class Grid:
    spacing: Spacing
    # The outermost slots with boxes: left, top, right, bottom. Gaps outside them stay narrow.
    inside: tuple[int, int, int, int]
    # The rows of slots that hold a two-row name. All their boxes are a row taller.
    tall: frozenset[int]

    def box(self, slot: Slot) -> Rect:
        column, rank = slot
        return Rect(self._left(column), self._top(rank), BOX_WIDTH, self._height(rank))

    def cell(self, point: Point) -> Cell:
        return self._x(point[0]), self._y(point[1])

    def _left(self, column: int) -> int:
        first, _, last, _ = self.inside
        widened = min(max(column, first), last)
        return column * SLOT_WIDTH + widened * (self.spacing.across - NARROWEST.across)

    def _top(self, rank: int) -> int:
        _, first, _, last = self.inside
        widened = min(max(rank, first), last)
        taller = sum(0 <= tall < rank for tall in self.tall)
        taller -= sum(rank <= tall < 0 for tall in self.tall)
        return rank * SLOT_HEIGHT + widened * (self.spacing.down - NARROWEST.down) + taller

    def _height(self, rank: int) -> int:
        return BOX_HEIGHT + 1 if rank in self.tall else BOX_HEIGHT

    def _x(self, track: int) -> int:
        column, index = divmod(track, TRACKS)
        if index < BOX_TRACKS:
            return self._left(column) + TRACK_OFFSETS[index]
        first, last = self._left(column) + BOX_WIDTH + 1, self._left(column + 1) - 2
        return (first, (first + last) // 2, last)[index - BOX_TRACKS]

    def _y(self, row: int) -> int:
        rank, index = divmod(row, SLOT_HEIGHT)
        top, height = self._top(rank), self._height(rank)
        if index < BOX_HEIGHT:
            return (top, top + 1, top + height - 1)[index]
        first, last = top + height, self._top(rank + 1) - 1
        if last - first + 1 >= _ROOMY:
            first, last = first + 1, last - 1
        return (first, (first + last) // 2, last)[index - BOX_HEIGHT]
