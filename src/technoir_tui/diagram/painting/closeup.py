"""The focus view: one box in the middle, and a straight, labelled line to each neighbour.

The middle box is as tall as its lines need, so none of them bends or crosses. Lines that
point at it come from the left and the rest leave to the right, so each reads as a sentence.
"""

from typing import NamedTuple

from rich.cells import cell_len

from technoir_tui.diagram.geometry import BOX_HEIGHT, BOX_WIDTH
from technoir_tui.diagram.graph import Box, Graph, MapLine
from technoir_tui.diagram.painting.boxes import attach, box_height, draw_box, name_rows
from technoir_tui.diagram.painting.pens import LEFT, RIGHT, pen_for
from technoir_tui.diagram.painting.picture import Paper, Picture, Rect
from technoir_tui.diagram.painting.text_fitting import clean, wrap, wrap_evenly

_NARROW_BOX = 14
_LEAST_GAP = 9  # a number, its blanks and two arrowheads
_TWO_SIDES = 3 * BOX_WIDTH + 2 * 11
_LEAST_BOX = 6
_SHORT_LINE = 16


class _Spoke(NamedTuple):
    """A neighbour, with each line to it and the rows of label above that line."""

    box: Box
    height: int  # that its name needs
    lines: list[tuple[MapLine, list[str]]]

    @property
    def overhang(self) -> int:
        """The rows that its name adds to the box. A second line makes that room anyway."""
        return self.height - BOX_HEIGHT if len(self.lines) == 1 else 0


def focus(
    graph: Graph,
    box_id: str,
    width: int,
    height: int,
    *,
    ascii: bool = False,
    selected: str | None = None,
) -> Picture:
    """Never wider than `width`; taller than `height` only if the lines need it."""
    boxes = {box.id: box for box in graph.boxes}
    lines = graph.lines_by_box()[box_id]
    labels = {line.id: clean(line.label, ascii) for line in lines}
    needed = max((cell_len(f"{line.number} {labels[line.id]}") + 6 for line in lines), default=0)
    around = [boxes[line.other(box_id)] for line in lines]
    outer, gap, middle = _widths(width, needed, boxes[box_id], around, ascii)
    two_sides = width >= _TWO_SIDES

    spokes: dict[str, _Spoke] = {}
    for line in lines:
        other = line.other(box_id)
        above = wrap_evenly(labels[line.id], gap - 2) if needed > gap else []
        spoke = _Spoke(boxes[other], box_height(boxes[other], outer, ascii), [])
        spokes.setdefault(other, spoke).lines.append((line, above))
    sides = _share([*spokes.values()], box_id, height) if two_sides else ([], [*spokes.values()])
    spacing = int(max(_stack(side, 1)[1] for side in sides) <= height)
    stacks = [_stack(side, spacing) for side in sides]
    tallest = max(rows for _, rows in stacks)
    levels = [[[y + (tallest - rows) // 2 for y in ys] for ys in stack] for stack, rows in stacks]

    paper = Paper()
    used = [y for side in levels for ys in side for y in ys] or [0]
    top, bottom = min(used) - 1, max(used) + 1
    while bottom - top - 1 < max(3, len(name_rows(boxes[box_id], middle, ascii))):
        top, bottom = top - 1, bottom + 1
    centre = Rect((width - middle) // 2 if two_sides else 0, top, middle, bottom - top + 1)
    draw_box(paper, boxes[box_id], centre, ascii, selected == box_id)
    for side, side_levels, on_left in zip(sides, levels, (True, False), strict=True):
        start = centre.x - gap if on_left else centre.x + middle
        for spoke, ys in zip(side, side_levels, strict=True):
            x = start - outer if on_left else start + gap
            rect = Rect(x, ys[0] - 1, outer, ys[-1] - ys[0] + BOX_HEIGHT + spoke.overhang)
            draw_box(paper, spoke.box, rect, ascii, selected == spoke.box.id)
            ends = (spoke.box.id, box_id) if on_left else (box_id, spoke.box.id)
            for (line, above), y in zip(spoke.lines, ys, strict=True):
                inline = "" if above else labels[line.id]
                _draw_line(paper, line, inline, ends, Rect(start, y, gap, 1), ascii, selected)
                for at, text in enumerate(above, y - len(above)):
                    paper.write(start + (gap - cell_len(text)) // 2, at, text, (line.id,), "label")
    extent = paper.extent()
    if extent.width > width:
        return Picture(Paper(), Rect(0, 0, 0, 0))
    return Picture(paper, extent._replace(x=0, width=width), in_columns=True)


def _widths(
    width: int, needed: int, centre: Box, around: list[Box], ascii: bool
) -> tuple[int, int, int]:
    """Of a neighbour, a line and the middle box. Boxes give up spare room to long labels."""
    if width < _TWO_SIDES:
        box = max(_LEAST_BOX, min(BOX_WIDTH, (width - _LEAST_GAP - 4) // 2))
        return box, max(_LEAST_GAP, width - 2 * box), box
    outer = middle = BOX_WIDTH
    longest = max(map(cell_len, clean(centre.name, ascii).split()), default=0)
    # First the room that no name needs goes, then the blanks beside the longest names.
    for edges, wanted in ((4, needed), (2, min(needed, _SHORT_LINE))):
        if (width - middle) // 2 - outer < wanted:
            middle = max(_NARROW_BOX, min(BOX_WIDTH, longest + edges))
            outer = max((_snug_width(box, edges, ascii) for box in around), default=outer)
    return outer, min((width - middle) // 2 - outer, max(needed + 2, _SHORT_LINE)), middle


def _snug_width(box: Box, edges: int, ascii: bool) -> int:
    """The narrowest box that shows this name as well as a full one would."""
    name = clean(box.name, ascii)
    for width in range(_NARROW_BOX, BOX_WIDTH):
        rows = wrap(name, width - edges)
        if len(rows) <= 2 and " ".join(rows) == name:
            return width
    return BOX_WIDTH


def _share(spokes: list[_Spoke], box_id: str, height: int) -> tuple[list[_Spoke], list[_Spoke]]:
    """Left and right. Mutual lines even the sides out; others change side only to save a scroll."""
    left: list[_Spoke] = []
    right: list[_Spoke] = []
    either: list[_Spoke] = []
    for spoke in spokes:
        inward = {line.end == box_id for line, _ in spoke.lines if not line.mutual}
        if inward == {True}:
            left.append(spoke)
        elif inward == {False}:
            right.append(spoke)
        else:
            either.append(spoke)

    def rows(side: list[_Spoke]) -> int:
        return _stack(side, 0)[1]

    for spoke in either:
        min(right, left, key=rows).append(spoke)
    short, tall = sorted((left, right), key=rows)
    while rows(tall) > max(height, rows(short + tall[-1:])):
        short.append(tall.pop())
    return left, right


def _stack(side: list[_Spoke], spacing: int) -> tuple[list[list[int]], int]:
    """The row of each line of each neighbour, and the rows they take in all."""
    levels: list[list[int]] = []
    y, overhang = -1, 0
    for spoke in side:
        least = BOX_HEIGHT + overhang + spacing if levels else 2
        levels.append([])
        for _, above in spoke.lines:
            y += max(least, len(above) + 1 + (spacing if y >= 0 else 0))
            levels[-1].append(y)
            least = 1
        overhang = spoke.overhang
    return levels, y + overhang + 2 if levels else 0


def _draw_line(
    paper: Paper,
    line: MapLine,
    label: str,
    ends: tuple[str, str],
    rect: Rect,
    ascii: bool,
    selected: str | None,
) -> None:
    pen, owners = pen_for(ascii, selected in (line.id, *ends)), (line.id,)
    x, y, width, _ = rect
    for at in range(x, x + width):
        paper.write(at, y, pen.strokes(line.stroke)[0], owners, "line")
    for box_id, port, facing in ((ends[0], x, LEFT), (ends[1], x + width - 1, RIGHT)):
        if line.points_at(box_id):
            paper.write(port, y, pen.arrow(facing), owners, "line")
        else:
            attach(paper, (port + facing[0], y), (-facing[0], 0), ascii, selected == box_id)
    number, label = f" {line.number} ", label and f"{label} "
    start = x + (width - cell_len(number + label)) // 2
    paper.write(start, y, number, owners, "number")
    paper.write(start + len(number), y, label, owners, "label")
