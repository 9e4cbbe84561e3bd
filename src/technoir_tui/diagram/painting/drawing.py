"""Draw a sketch of the whole map in characters. Nothing is placed here but the numbers."""

from collections.abc import Set

from rich.cells import cell_len

from technoir_tui.diagram.geometry import BOX_WIDTH, Cell, heading
from technoir_tui.diagram.graph import Graph
from technoir_tui.diagram.layout import Layout
from technoir_tui.diagram.painting.boxes import attach, draw_box
from technoir_tui.diagram.painting.numbers import Trace, write_numbers
from technoir_tui.diagram.painting.pens import Heading, pen_for
from technoir_tui.diagram.painting.picture import Paper, Picture, Run
from technoir_tui.diagram.painting.sketching import Course, Placard, Sketch, sketch
from technoir_tui.diagram.painting.text_fitting import clean, shorten

_HEAVY_STROKES = "━┃"


def draw(
    layout: Layout,
    graph: Graph,
    *,
    ascii: bool = False,
    width: int = 78,
    only: Set[str] | None = None,
    selected: str | None = None,
) -> Picture:
    """The map at its smallest, with numbers for labels."""
    return paint(sketch(layout, graph, ascii=ascii, width=width, only=only), selected)


def paint(plan: Sketch, selected: str | None = None) -> Picture:
    """`selected` is a box or line to draw in heavy strokes."""
    paper = Paper()
    for box, rect in plan.boxes:
        draw_box(paper, box, rect, plan.ascii, box.id == selected)
    traces = [_draw_course(paper, course, plan.ascii, selected) for course in plan.courses]
    for line_id, placard in plan.placards.items():
        _write_label(paper, line_id, placard)
    numbered = [trace for trace in traces if trace.line.id not in plan.placards]
    if numbered:
        write_numbers(paper, numbered, _near_labels(plan))
    for trace in traces:
        _restroke(paper, trace)
    if plan.tray:
        paper.write(plan.tray.x, plan.tray.y, "Floating", (), "caption")
    if plan.listed:
        _list_lines(paper, plan)
    return Picture(paper, paper.extent())


def _draw_course(paper: Paper, course: Course, ascii: bool, selected: str | None) -> Trace:
    line, cells = course.line, course.cells
    heavy = selected in (line.id, line.start, line.end)
    pen, owners = pen_for(ascii, heavy), (line.id,)
    headings = list(map(heading, cells, cells[1:]))
    for cell, arriving, leaving in zip(cells[1:], headings, headings[1:], strict=False):
        if under := paper.cells.get(cell):
            glyph = "+" if ascii else _crossing(arriving, heavy, under.text in _HEAVY_STROKES)
            paper.cells[cell] = Run(glyph, under.owners + owners, "line")
        else:
            paper.cells[cell] = Run(pen.stroke(arriving, leaving), owners, "line")

    ends = [(course.near, cells[0], cells[1])]
    if course.far is None:
        paper.cells[cells[-1]] = Run(pen.stub, owners, "line")
    else:
        ends.append((course.far, cells[-1], cells[-2]))
    for box_id, border, port in ends:
        if line.points_at(box_id):
            paper.cells[port] = Run(pen.arrow(heading(port, border)), owners, "line")
        else:
            attach(paper, border, heading(border, port), ascii, box_id == selected)
    return Trace(line, cells[1:-1], course.plate, pen)


def _crossing(way: Heading, heavy: bool, over_heavy: bool) -> str:
    if heavy == over_heavy:
        return "╋" if heavy else "┼"
    level_is_heavy = heavy if way[0] else over_heavy
    return "┿" if level_is_heavy else "╂"


def _restroke(paper: Paper, trace: Trace) -> None:
    """Last of all, so that crossings and numbers have only plain strokes to look for."""
    if trace.line.stroke == "plain":
        return
    pen = trace.pen
    changed = dict(zip(pen.strokes("plain"), pen.strokes(trace.line.stroke), strict=True))
    for cell in trace.cells:
        run = paper.cells[cell]
        if run.part == "line" and run.text in changed:
            paper.cells[cell] = run._replace(text=changed[run.text])


def _write_label(paper: Paper, line_id: str, placard: Placard) -> None:
    rect = placard.rect
    for index, text in enumerate(placard.rows):
        spare = rect.width - cell_len(text)
        x = rect.x + {"left": 0, "centre": spare // 2, "right": spare}[placard.align]
        if index == placard.inline:
            x, text = x - 1, f" {text} "
        paper.write(x, rect.y + index, text, (line_id,), "label")


def _near_labels(plan: Sketch) -> set[Cell]:
    """Where a number would seem to be part of a label."""
    return {
        (x, y)
        for (left, top, width, height), *_ in plan.placards.values()
        for x in range(left - 2, left + width + 2)
        for y in range(top - 1, top + height + 1)
    }


def _list_lines(paper: Paper, plan: Sketch) -> None:
    """Spell out the lines that have no room even for stubs."""
    extent, names = plan.extent, {box.id: box.name for box, _ in plan.boxes}
    x, top = plan.drawn.x, extent.y + extent.height + 1
    paper.write(x, top, "No room to draw", (), "caption")
    pen, room = pen_for(plan.ascii), max(BOX_WIDTH, (plan.width - 11) // 2)
    for y, line in enumerate(plan.listed, top + 1):
        start, end = (
            shorten(clean(names[box_id], plan.ascii), room, pen.ellipsis)
            for box_id in (line.start, line.end)
        )
        tail = pen.arrows[1] if line.mutual else pen.level
        text = f"{start} {tail} {line.number} {pen.arrows[0]} {end}"
        paper.write(x, y, text, (line.id,), "label")
