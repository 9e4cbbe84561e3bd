"""The three grids: slots hold boxes, points carry lines, and cells are characters.

A slot is eight tracks wide and six rows high. Its box covers the first five tracks and three
rows. Tracks are never adjacent columns, so parallel lines always have a blank between them.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

Slot = tuple[int, int]  # column, row
Point = tuple[int, int]  # track, y
Cell = tuple[int, int]  # x, y

BOX_WIDTH, BOX_HEIGHT = 18, 3
SLOT_WIDTH, SLOT_HEIGHT = 25, 6
TRACK_OFFSETS = (2, 5, 8, 11, 14, 19, 21, 23)
TRACKS = len(TRACK_OFFSETS)
BOX_TRACKS = 5

# Five columns of slots are 118 cells wide. A map keeps to columns -2..2 while it can.
HOME_REACH = 2
# No slot is further from the origin, so a mistyped place cannot ask for a vast picture.
MAX_REACH = 50
# Three digits and a blank.
PLATE_WIDTH = 4


def track_x(track: int) -> int:
    return track // TRACKS * SLOT_WIDTH + TRACK_OFFSETS[track % TRACKS]


def slot_of(point: Point) -> Slot | None:
    """The slot whose box would cover this point."""
    track, y = point
    if track % TRACKS < BOX_TRACKS and y % SLOT_HEIGHT < BOX_HEIGHT:
        return track // TRACKS, y // SLOT_HEIGHT
    return None


def in_reach(slot: Slot, margin: int = 0) -> bool:
    return max(abs(slot[0]), abs(slot[1])) <= MAX_REACH + margin


def bounds(slots: Iterable[Slot]) -> tuple[int, int, int, int]:
    """Left, top, right and bottom, inclusive; the origin if there are no slots."""
    columns, rows = zip(*(list(slots) or [(0, 0)]), strict=True)
    return min(columns), min(rows), max(columns), max(rows)


def heading(start: Point, end: Point) -> tuple[int, int]:
    return _sign(end[0] - start[0]), _sign(end[1] - start[1])


def _sign(number: int) -> int:
    return number // abs(number) if number else 0


def walk(corners: Sequence[Point]) -> list[Point]:
    """Every step of a path that is given by its corners."""
    steps = [corners[0]]
    for (x, y), (to_x, to_y) in pairwise(corners):
        dx, dy = heading((x, y), (to_x, to_y))
        length = abs(to_x - x) + abs(to_y - y)
        steps += [(x + dx * step, y + dy * step) for step in range(1, length + 1)]
    return steps


def plate_columns(track: int, side: int, upright: bool) -> range:
    """The cells kept for a number, blank last: in a level line, or beside an upright one."""
    first = track_x(track) + (side if upright else 0)
    return range(first, first + side * PLATE_WIDTH, side)
