"""Work out the cells of every box and line. Both the characters and the SVG start from this."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from technoir_tui.diagram.geometry import (
    BOX_HEIGHT,
    BOX_WIDTH,
    PLATE_WIDTH,
    Cell,
    Point,
    bounds,
    heading,
    slot_of,
    walk,
)
from technoir_tui.diagram.graph import Box, Graph, MapLine
from technoir_tui.diagram.layout import Layout, Path, joins
from technoir_tui.diagram.painting.boxes import box_height
from technoir_tui.diagram.painting.grid import NARROWEST, Grid, Spacing
from technoir_tui.diagram.painting.picture import Rect

Alignment = Literal["left", "centre", "right"]
_TRAY_PITCH = BOX_WIDTH + 2


class Course(NamedTuple):
    """A path in cells, from the border of box `near` to that of `far`, or to a stub's open end."""

    line: MapLine
    near: str
    far: str | None
    corners: list[Cell]
    cells: list[Cell]
    plate: list[Cell]  # kept for its number, with the blank last


class Placard(NamedTuple):
    """A label in its place."""

    rect: Rect
    rows: list[str]
    align: Alignment
    inline: int | None = None  # the row that stands in the line itself


@dataclass(frozen=True)
class Sketch:
    boxes: list[tuple[Box, Rect]]
    courses: list[Course]
    listed: list[MapLine]  # these have no room even for stubs
    drawn: Rect  # around the placed boxes and their lines
    tray: Rect | None  # around the floating boxes and the row for their caption
    width: int  # that the tray and the list may fill
    ascii: bool
    placards: Mapping[str, Placard] = field(default_factory=dict)  # by line

    @property
    def extent(self) -> Rect:
        """Around all but the listed lines."""
        parts = [self.drawn, self.tray, *(placard.rect for placard in self.placards.values())]
        return around(part for part in parts if part and part.width)

    @property
    def numbered(self) -> list[MapLine]:
        """The lines whose labels are not in the picture."""
        lines = {course.line.id: course.line for course in self.courses}
        numbered = [line for line in lines.values() if line.id not in self.placards]
        return sorted([*numbered, *self.listed], key=lambda line: line.number)

    def restyled(self, graph: Graph) -> "Sketch":
        """With the signs and strokes of another form of the same graph. Nothing moves."""
        boxes, lines = {box.id: box for box in graph.boxes}, {line.id: line for line in graph.lines}
        return replace(
            self,
            boxes=[(boxes[box.id], rect) for box, rect in self.boxes],
            courses=[course._replace(line=lines[course.line.id]) for course in self.courses],
        )


def sketch(
    layout: Layout,
    graph: Graph,
    spacing: Spacing = NARROWEST,
    *,
    ascii: bool = False,
    width: int = 78,
    only: Set[str] | None = None,
) -> Sketch:
    """The map above its tray, with no labels. With `only`, the other boxes leave their gaps."""
    grid = grid_for(layout, graph, spacing, ascii)
    shown = {box.id: box for box in graph.boxes if only is None or box.id in only}
    placed = [
        (box, grid.box(layout.places[key])) for key, box in shown.items() if layout.placed(key)
    ]
    courses, listed = [], []
    for line in graph.lines:
        if line.start in shown and line.end in shown:
            found = _courses(grid, layout, line)
            courses += found
            if not found:
                listed.append(line)

    corners = (Rect(x, y, 1, 1) for course in courses for x, y in course.corners)
    drawn = around([*(rect for _, rect in placed), *corners])
    width = max(drawn.width, width)
    floating = [box for box in shown.values() if not layout.placed(box.id)]
    top = drawn.y + drawn.height + 1 if placed else 0
    in_tray = _fill_tray(floating, Rect(drawn.x, top + 1, width, 0), ascii)
    tray = around([Rect(drawn.x, top, 1, 1), *(rect for _, rect in in_tray)]) if in_tray else None
    return Sketch(placed + in_tray, courses, listed, drawn, tray, width, ascii)


def grid_for(layout: Layout, graph: Graph, spacing: Spacing, ascii: bool) -> Grid:
    tall = frozenset(
        layout.places[box.id][1]
        for box in graph.boxes
        if layout.placed(box.id) and box_height(box, BOX_WIDTH, ascii) > BOX_HEIGHT
    )
    return Grid(spacing, bounds(layout.places.values()), tall)


def around(rects: Iterable[Rect]) -> Rect:
    edges = [(x, y, x + width, y + height) for x, y, width, height in rects]
    if not edges:
        return Rect(0, 0, 0, 0)
    lefts, tops, rights, bottoms = zip(*edges, strict=True)
    left, top = min(lefts), min(tops)
    return Rect(left, top, max(rights) - left, max(bottoms) - top)


def _courses(grid: Grid, layout: Layout, line: MapLine) -> list[Course]:
    """One for a whole line, two for a pair of stubs, and none if it has no route."""
    route, start = layout.routes.get(line.id), layout.places.get(line.start)
    if not route or not joins(route, start, layout.places.get(line.end)):
        return []
    whole, courses = len(route) == 1, []
    for path in route:
        near = line.start if slot_of(path.corners[0]) == start else line.end
        far = line.other(near) if whole else None
        courses.append(Course(line, near, far, *_in_cells(grid, path, whole)))
    return courses


@lru_cache(maxsize=1024)
def _in_cells(grid: Grid, path: Path, whole: bool) -> tuple[list[Cell], list[Cell], list[Cell]]:
    """A path's corners, all its cells, and its plate."""
    corners = [grid.cell(point) for point in path.corners]
    corners[0] = _on_border(grid, path.corners[0], path.corners[1])
    if whole:
        corners[-1] = _on_border(grid, path.corners[-1], path.corners[-2])
    cells = walk(corners)
    x, y = grid.cell(path.plate)
    if (x + 1, y) not in cells:
        x += path.side  # beside an upright line, and not in it
    return corners, cells, [(x + path.side * step, y) for step in range(PLATE_WIDTH)]


def _on_border(grid: Grid, inside: Point, towards: Point) -> Cell:
    x, y = grid.cell(inside)
    sideways, _ = heading(inside, towards)
    slot = slot_of(inside)
    if not (sideways and slot):
        return x, y
    box = grid.box(slot)
    return (box.x + box.width - 1 if sideways > 0 else box.x), y


def _fill_tray(boxes: list[Box], area: Rect, ascii: bool) -> list[tuple[Box, Rect]]:
    across = max(1, (area.width - BOX_WIDTH) // _TRAY_PITCH + 1)
    filled, y = [], area.y
    for first in range(0, len(boxes), across):
        row = boxes[first : first + across]
        height = max(box_height(box, BOX_WIDTH, ascii) for box in row)
        for column, box in enumerate(row):
            filled.append((box, Rect(area.x + column * _TRAY_PITCH, y, BOX_WIDTH, height)))
        y += height
    return filled
