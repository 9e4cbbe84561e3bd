"""Draw the whole map from its layout. Nothing is placed or routed here but the numbers."""

from collections.abc import Set
from functools import lru_cache
from typing import NamedTuple

from .boxes import attach, draw_box
from .geometry import (
    BOX_HEIGHT,
    BOX_WIDTH,
    SLOT_HEIGHT,
    SLOT_WIDTH,
    TRACKS,
    Cell,
    Point,
    heading,
    plate_columns,
    slot_of,
    track_x,
    walk,
)
from .graph import Box, Graph, MapLine
from .layout import Layout, Path, joins
from .numbers import Trace, write_numbers
from .pens import Heading, pen_for
from .picture import Paper, Picture, Rect, Run
from .text_fitting import clean, shorten

_TRAY_PITCH = BOX_WIDTH + 2


class _Course(NamedTuple):
    """A path in cells, from border to border, with the heading of each step."""

    cells: list[Cell]
    headings: list[Heading]
    plate: list[Cell]


def draw(
    layout: Layout,
    graph: Graph,
    *,
    ascii: bool = False,
    width: int = 78,
    only: Set[str] | None = None,
    selected: str | None = None,
) -> Picture:
    """The map above its tray. `selected` is a box or line to draw in heavy strokes."""
    paper = Paper()
    boxes = {box.id: box for box in graph.boxes if only is None or box.id in only}
    for box in boxes.values():
        if slot := layout.places.get(box.id):
            rect = Rect(slot[0] * SLOT_WIDTH, slot[1] * SLOT_HEIGHT, BOX_WIDTH, BOX_HEIGHT)
            draw_box(paper, box, rect, ascii, box.id == selected)

    traces, listed = [], []
    for line in graph.lines:
        if line.start not in boxes or line.end not in boxes:
            continue
        route = layout.routes.get(line.id)
        start = layout.places.get(line.start)
        if not route or not joins(route, start, layout.places.get(line.end)):
            listed.append(line)
            continue
        for path in route:
            near = line.start if slot_of(path.corners[0]) == start else line.end
            far = line.other(near) if len(route) == 1 else None
            traces.append(_draw_path(paper, line, path, near, far, ascii, selected))
    write_numbers(paper, traces)

    area = paper.extent()
    area = area._replace(width=max(area.width, width))
    tray = [box for box in boxes.values() if not layout.placed(box.id)]
    y = _draw_tray(paper, tray, area, ascii, selected)
    _list_lines(paper, listed, boxes, Rect(area.x, y, area.width, 0), ascii)
    return Picture(paper, paper.extent())


@lru_cache(maxsize=2048)
def _course(path: Path, stub: bool) -> _Course:
    corners = [(track_x(track), y) for track, y in path.corners]
    corners[0] = _on_border(path.corners[0], path.corners[1])
    if not stub:
        corners[-1] = _on_border(path.corners[-1], path.corners[-2])
    cells = walk(corners)
    track, y = path.plate
    upright = (track_x(track) + 1, y) not in cells
    plate = [(x, y) for x in plate_columns(track, path.side, upright)]
    return _Course(cells, list(map(heading, cells, cells[1:])), plate)


def _on_border(inside: Point, towards: Point) -> Cell:
    track, y = inside
    if towards[0] == track:
        return track_x(track), y
    return track // TRACKS * SLOT_WIDTH + (BOX_WIDTH - 1 if towards[0] > track else 0), y


def _draw_path(
    paper: Paper,
    line: MapLine,
    path: Path,
    near: str,
    far: str | None,
    ascii: bool,
    selected: str | None,
) -> Trace:
    """Draw from box `near` to box `far`, or to a stub's open end."""
    heavy = selected in (line.id, line.start, line.end)
    pen, owners = pen_for(ascii, heavy), (line.id,)
    cells, headings, plate = _course(path, far is None)
    for cell, arriving, leaving in zip(cells[1:], headings, headings[1:], strict=False):
        if under := paper.cells.get(cell):
            over = pen_for(ascii, heavy or under.text not in "─│")
            both = heavy and under.text in "━┃"
            glyph = "╋" if both else over.crossings[bool(arriving[0]) == heavy]
            paper.cells[cell] = Run(glyph, under.owners + owners, "line")
        else:
            paper.cells[cell] = Run(pen.stroke(arriving, leaving), owners, "line")

    ends = [(near, cells[0], cells[1])]
    if far is None:
        paper.cells[cells[-1]] = Run(pen.stub, owners, "line")
    else:
        ends.append((far, cells[-1], cells[-2]))
    for box_id, border, port in ends:
        if line.points_at(box_id):
            paper.cells[port] = Run(pen.arrow(heading(port, border)), owners, "line")
        else:
            attach(paper, border, heading(border, port), ascii, box_id == selected)
    return Trace(line, cells[1:-1], plate, pen)


def _caption(paper: Paper, text: str, x: int, y: int) -> None:
    paper.write(x, y, text, (), "caption")


def _draw_tray(paper: Paper, tray: list[Box], area: Rect, ascii: bool, selected: str | None) -> int:
    """Wrap the floating boxes below `area`; the first free row after them."""
    y = area.y + area.height + (area.height > 0)
    if not tray:
        return y
    _caption(paper, "Floating", area.x, y)
    across = max(1, (area.width - BOX_WIDTH) // _TRAY_PITCH + 1)
    for index, box in enumerate(tray):
        row, column = divmod(index, across)
        x, top = area.x + column * _TRAY_PITCH, y + 1 + row * BOX_HEIGHT
        draw_box(paper, box, Rect(x, top, BOX_WIDTH, BOX_HEIGHT), ascii, box.id == selected)
    return top + BOX_HEIGHT + 1


def _list_lines(
    paper: Paper, lines: list[MapLine], boxes: dict[str, Box], area: Rect, ascii: bool
) -> None:
    """Spell out the lines that have no room even for stubs."""
    if lines:
        _caption(paper, "No room to draw", area.x, area.y)
    pen, room = pen_for(ascii), max(BOX_WIDTH, (area.width - 11) // 2)
    for y, line in enumerate(lines, area.y + 1):
        start, end = (
            shorten(clean(boxes[box_id].name, ascii), room, pen.ellipsis)
            for box_id in (line.start, line.end)
        )
        tail = pen.arrows[1] if line.mutual else pen.level
        text = f"{start} {tail} {line.number} {pen.arrows[0]} {end}"
        paper.write(area.x, y, text, (line.id,), "label")
