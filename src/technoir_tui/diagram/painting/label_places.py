"""Every place where a label could stand by its line, and how well it would read there."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

from rich.cells import cell_len

from technoir_tui.diagram.painting.picture import Rect
from technoir_tui.diagram.painting.sketching import Alignment, Course, Placard
from technoir_tui.diagram.painting.text_fitting import wrap

_WIDEST, _MOST_ROWS = 48, 5
# A longer word is taken for a script without spaces, which may break anywhere.
_LONGEST_WORD = 20

# What makes a place worse: each further row, each cell that it lies from the middle of the line,
# and standing to one side of the line and not in it.
_ROW, _OFF_CENTRE = 4.0, 0.12
_RIGHT, _LEFT, _ABOVE, _BELOW = 1.0, 1.05, 3.0, 4.0
# Places along a level stretch are tried this far apart, and no more than so many to a stretch.
_STRIDE, _MOST_PLACES = 2, 12


class Spot(NamedTuple):
    cost: float
    placard: Placard


# Cost, x, y, alignment, and the row that is in the line or else -1. There are thousands of these
# for each one that is looked at, so they are plain tuples.
_Place = tuple[float, int, int, Alignment, int]


class _Stretch(NamedTuple):
    """A straight piece of a line, with its corners and arrowheads, but not the boxes' borders."""

    first: int  # its least x or y
    last: int
    fixed: int  # the other coordinate
    middle: float  # where the middle of the whole line would be, if the line ran straight on


def spots(course: Course, label: str) -> Iterator[Spot]:
    """The best first. Nothing is known here of what else is in the picture."""
    level, upright = _stretches(course)
    waiting: list[tuple[_Place, list[str], int]] = []

    def up_to(most: float) -> Iterator[Spot]:
        while waiting and waiting[-1][0][0] <= most:
            (cost, x, y, align, inline), rows, width = waiting.pop()
            rect = Rect(x, y, width, len(rows))
            yield Spot(cost, Placard(rect, rows, align, inline if inline >= 0 else None))

    for rows, width in _shapes(label):
        # No place for so many rows can beat these, and most labels take one of them.
        yield from up_to(_ROW * len(rows))
        places: list[_Place] = []
        for stretch in level:
            places += _in_line(stretch, width, len(rows))
            places += _along(stretch, width, len(rows))
        for stretch in upright:
            places += _beside(stretch, width, len(rows))
        waiting += [(place, rows, width) for place in reversed(places)]
        waiting.sort(key=lambda each: each[0][0], reverse=True)
    yield from up_to(inf)


@lru_cache(maxsize=512)
def _shapes(label: str) -> list[tuple[list[str], int]]:
    """The label in one row, in two, and so on, each as narrow as it can be, with its width."""
    longest = max(map(cell_len, label.split()))
    least = longest if longest <= _LONGEST_WORD else _LONGEST_WORD // 2
    by_height: dict[int, list[str]] = {}
    width = min(cell_len(label), _WIDEST)
    while width >= least and len(rows := wrap(label, width)) <= _MOST_ROWS:
        by_height[len(rows)] = rows
        width = min(width, max(map(cell_len, rows))) - 1
    return [(rows, max(map(cell_len, rows))) for rows in by_height.values()]


def _stretches(course: Course) -> tuple[list[_Stretch], list[_Stretch]]:
    """The level ones, and the upright ones."""
    found: tuple[list[_Stretch], list[_Stretch]] = ([], [])
    to_middle = (len(course.cells) - 1) / 2
    for start, end in pairwise(course.corners):
        axis = 0 if start[1] == end[1] else 1
        step = 1 if end[axis] > start[axis] else -1
        one = start[axis] + step if start == course.corners[0] else start[axis]
        other = end[axis] - step if end == course.corners[-1] else end[axis]
        middle = start[axis] + step * to_middle
        found[axis].append(_Stretch(min(one, other), max(one, other), start[1 - axis], middle))
        to_middle -= abs(end[axis] - start[axis])
    return found


def _starts(first: int, last: int, stride: int) -> list[int]:
    """Both ends, the centre, and steps between; nothing if `last` comes before `first`."""
    if last < first:
        return []
    stride = max(stride, (last - first) // _MOST_PLACES)
    return sorted({*range(first, last, stride), (first + last) // 2, last})


def _cost(stretch: _Stretch, start: int, length: int, height: int) -> float:
    return _ROW * height + _OFF_CENTRE * abs(start + (length - 1) / 2 - stretch.middle)


def _in_line(stretch: _Stretch, width: int, height: int) -> Iterator[_Place]:
    """One of its rows breaks a level line, which keeps a stroke and a blank at each side."""
    for x in _starts(stretch.first + 2, stretch.last - 1 - width, _STRIDE):
        cost = _cost(stretch, x, width, height)
        for inline in range(height):
            lopsided = abs(inline - (height - 1) // 2)
            yield cost + lopsided, x, stretch.fixed - inline, "centre", inline


def _along(stretch: _Stretch, width: int, height: int) -> Iterator[_Place]:
    """Directly above or below a level line, which is at least half as long."""
    overhang = width - (stretch.last - stretch.first + 1)
    if 2 * overhang > width:
        return
    first, last = sorted((stretch.first, stretch.first - overhang))
    for x in _starts(first, last, _STRIDE):
        cost = _cost(stretch, x, width, height) + max(overhang, 0)
        yield cost + _ABOVE, x, stretch.fixed - height, "centre", -1
        yield cost + _BELOW, x, stretch.fixed + 1, "centre", -1


def _beside(stretch: _Stretch, width: int, height: int) -> Iterator[_Place]:
    """One blank from an upright line, with every row ranged against it."""
    for y in _starts(stretch.first, stretch.last + 1 - height, 1):
        cost = _cost(stretch, y, height, height)
        yield cost + _RIGHT, stretch.fixed + 2, y, "left", -1
        yield cost + _LEFT, stretch.fixed - 1 - width, y, "right", -1
