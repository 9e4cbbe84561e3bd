"""Write each line's number: in the line where there is room, else in the place kept for it."""

from typing import NamedTuple

from technoir_tui.diagram.geometry import Cell
from technoir_tui.diagram.graph import MapLine
from technoir_tui.diagram.painting.pens import Pen
from technoir_tui.diagram.painting.picture import Paper, Run

# A line of more cells than this is numbered near both ends, since one may be off the screen.
_LONG = 60


class Trace(NamedTuple):
    """A path as drawn."""

    line: MapLine
    cells: list[Cell]
    plate: list[Cell]
    pen: Pen


def write_numbers(paper: Paper, traces: list[Trace], avoid: set[Cell]) -> None:
    kept = avoid.union(*(trace.plate for trace in traces))
    for trace in traces:
        kept.difference_update(trace.plate)
        if not _write_in_line(paper, trace, kept):
            _write_on_plate(paper, trace)


def _write_in_line(paper: Paper, trace: Trace, kept: set[Cell]) -> bool:
    def write_once(cells: list[Cell]) -> bool:
        return any(_write_at(paper, trace, cell, kept) for cell in cells)

    inner = trace.cells[1:-1]
    if len(inner) <= _LONG:
        order = sorted(range(len(inner)), key=lambda at: abs(2 * at + 1 - len(inner)))
        return write_once([inner[at] for at in order])
    near_start = write_once(inner[1 : _LONG // 3])
    near_end = write_once(inner[-2 : -_LONG // 3 : -1])
    return near_start or near_end or write_once(inner)


def _write_at(paper: Paper, trace: Trace, cell: Cell, kept: set[Cell]) -> bool:
    """Break the line at this cell for a number with a blank on each side, if that is clear."""
    text, owners = f" {trace.line.number} ", (trace.line.id,)
    (x, y), glyph = cell, paper.cells[cell].text
    left = x - len(text) // 2
    span = [(at, y) for at in range(left, left + len(text))]
    if not kept.isdisjoint(span):
        return False
    if glyph == trace.pen.level:
        stroke = Run(glyph, owners, "line")
        ends = [paper.cells.get((at, y)) for at in (left - 1, left + len(text))]
        clear = all(paper.cells.get(at) == stroke for at in span) and all(
            end and end.part == "line" and end.text in glyph + trace.pen.arrows[:2] for end in ends
        )
    else:
        clear = (
            glyph == trace.pen.upright
            and all((x, y + dy) in trace.cells for dy in (-1, 1))
            and all(paper.cells[x, y + dy].part == "line" for dy in (-1, 1))
            and not any(at in paper.cells for at in span if at != cell)
        )
    if clear:
        paper.write(left, y, text, owners, "number")
    return clear


def _write_on_plate(paper: Paper, trace: Trace) -> None:
    """Here the number touches its own line, and has its blank on the far side."""
    (x, y), digits = trace.plate[0], str(trace.line.number)
    if trace.plate[1][0] > x:
        paper.write(x, y, f"{digits} ", (trace.line.id,), "number")
    else:
        paper.write(x - len(digits), y, f" {digits}", (trace.line.id,), "number")
