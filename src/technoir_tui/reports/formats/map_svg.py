"""The plot map as an SVG picture, arranged as the terminal's labelled drawing is.

It has no script, style or id, so any number of them can stand inline in a page under a strict
content security policy.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from jinja2 import Template
from rich.cells import cell_len

from technoir_tui import diagram
from technoir_tui.diagram import Course, Placard, Rect, Sketch, Spacing
from technoir_tui.diagram.painting.text_fitting import clean, shorten, wrap, wrap_evenly
from technoir_tui.reports.formats import svg_shapes
from technoir_tui.reports.formats.svg_shapes import LOOKS, NodeLook, Outline, Pixel
from technoir_tui.reports.formats.templating import templates_of
from technoir_tui.reports.map import maps
from technoir_tui.rules.model.plot_map import Node, PlotMap
from technoir_tui.rules.mystery import plot
from technoir_tui.storage.campaign.state import Document
from technoir_tui.text import counted

# All in pixels. A cell of the terminal's drawing is this wide and high.
_CELL_X, _CELL_Y = 8, 18
_MARGIN = 16
_INSET = 2  # of a shape from the top and bottom of its cells, to keep clear of labels
_LEAST_WIDTH = 480  # or a page would blow a map of two nodes up to its own width
_LABEL_SIZE, _NAME_SIZE, _LONG_NAME_SIZE = 14, 14, 10
_NAME_ROOM = 122
_BOLDER = 1.15  # how much wider bold type runs
_CLOSE_UP_NODES = (10, 8, 6, 5, 4, 3, 2, 1)  # how many to try, until they fit
# In cells: a row of a name, and a row of a name that needs the smaller type.
_NAME_ROW, _LONG_NAME_ROW = 16, 24
# A picture has no window to fit, so its gaps may be wider than the terminal's.
_SPACINGS = (*diagram.SPACINGS, Spacing(42, 9))
_ANCHORS = {"left": ("start", 0.0), "centre": ("middle", 0.5), "right": ("end", 1.0)}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _SvgRow(NamedTuple):
    text: str
    x: float
    y: float  # of the baseline
    size: int
    room: float
    anchor: str = "middle"
    in_line: bool = False  # it breaks a line, and so needs paper behind it
    bold: bool = False

    @property
    def width(self) -> int:
        """A guess, since the reader's font is unknown. A row that would overflow is squeezed."""
        ems = sum(map(_ems, self.text)) * (_BOLDER if self.bold else 1)
        return round(min(self.size * ems, self.room))

    @property
    def squeezed(self) -> bool:
        return self.width >= self.room


class _NodeFigure(NamedTuple):
    node: Node
    look: NodeLook
    outline: Outline
    kind_at: Pixel | None
    rows: list[_SvgRow]
    href: str


class _LinkFigure(NamedTuple):
    path: str
    heads: list[Outline]
    open_end: Pixel | None  # of a stub


class _Picture(NamedTuple):
    frame: tuple[float, float, float, float]  # left, top, width and height
    nodes: list[_NodeFigure]
    links: list[_LinkFigure]
    labels: list[_SvgRow]
    notes: list[_SvgRow]


def as_svg(
    chart: PlotMap,
    drawing: Document,
    *,
    title: str = "The plot map",
    hrefs: Mapping[str, str] | None = None,
) -> str:
    """One `<svg>` element, which is also a whole file. `hrefs` has links, by the nodes' ids."""
    return _written(chart, _picture(chart, drawing, hrefs or {}), title)


def close_up(chart: PlotMap, drawing: Document, centre: str, room: Pixel, *, title: str) -> str:
    """As much of the map around one node as fits the room, with all its text of one size."""
    for part, drawn in _ever_nearer(chart, drawing, centre):
        beyond = len(chart.nodes) - len(part.nodes)
        remark = f"Beyond these: {counted(beyond, 'more node')}." if beyond else ""
        picture = _picture(part, drawn, {}, remark, large=True)
        *_, width, height = picture.frame
        if width <= room[0] and height <= room[1]:
            break
    return _written(part, picture, title, centre=centre)


def _ever_nearer(
    chart: PlotMap, drawing: Document, centre: str
) -> Iterator[tuple[PlotMap, Document]]:
    """The whole map as it is drawn, and then ever smaller parts, each to be laid out afresh."""
    if len(chart.nodes) <= 2 * _CLOSE_UP_NODES[0]:
        yield chart, drawing
    nearest = maps.outward_from(chart, centre)
    for count in dict.fromkeys(min(each, len(nearest)) for each in _CLOSE_UP_NODES):
        yield maps.part_of(chart, nearest[:count]), {}


def _picture(
    chart: PlotMap,
    drawing: Document,
    hrefs: Mapping[str, str],
    remark: str = "",
    *,
    large: bool = False,
) -> _Picture:
    plan = diagram.snugly_labelled(maps.layout_of(chart, drawing), maps.graph_of(chart), _SPACINGS)
    draw = _large_node if large else _node
    nodes = {
        box.id: draw(chart.nodes[box.id], rect, hrefs.get(box.id, "")) for box, rect in plan.boxes
    }
    extent = plan.extent
    width = max(extent.width * _CELL_X, _LEAST_WIDTH)
    left = (extent.x + extent.width / 2) * _CELL_X - width / 2
    notes = list(_notes(chart, plan, left, width, remark))
    note_rows = len(notes) + 1 if notes else 0
    height = (extent.height + note_rows) * _CELL_Y
    labels = [row for placard in plan.placards.values() for row in _label(placard)]

    def sized(*rows: _SvgRow) -> list[_SvgRow]:
        return [row._replace(size=_LABEL_SIZE) if large else row for row in rows]

    top = extent.y * _CELL_Y
    return _Picture(
        frame=(left - _MARGIN, top - _MARGIN, width + 2 * _MARGIN, height + 2 * _MARGIN),
        nodes=list(nodes.values()),
        links=[_link(course, nodes) for course in plan.courses],
        labels=sized(*labels, *_numbers(plan)),
        notes=sized(*_tray_caption(plan), *notes),
    )


def _written(chart: PlotMap, picture: _Picture, title: str, centre: str = "") -> str:
    svg = _template().render(
        picture._asdict(),
        title=title,
        description=_description(chart),
        has_links=any(figure.href for figure in picture.nodes),
        centre=centre,
    )
    return _NOT_XML.sub("", svg)


@cache
def _template() -> Template:
    return templates_of(__package__, points=svg_shapes.points).get_template("map.svg")


def _description(chart: PlotMap) -> str:
    """All that the picture says, for a screen reader."""
    size = f"{counted(len(chart.nodes), 'node')} and {counted(len(chart.links), 'link')}."
    sentences = [maps.told(chart, link) for link in chart.links.values()]
    if floating := maps.floating(chart):
        sentences.append(f"Floating: {', '.join(node.name for node in floating)}.")
    return " ".join([size, *sentences])


def _ems(letter: str) -> float:
    """About how wide a letter is in a sans-serif font."""
    if cell_len(letter) != 1:
        return cell_len(letter) / 2
    if letter in "ijlft.,:;'! ":
        return 0.3
    if letter in "mwMW":
        return 0.88
    return 0.7 if letter.isupper() else 0.54


def _centre(cell: tuple[int, int]) -> Pixel:
    return (cell[0] + 0.5) * _CELL_X, (cell[1] + 0.5) * _CELL_Y


def _baseline(row: int) -> float:
    return (row + 0.75) * _CELL_Y


def _node(node: Node, rect: Rect, href: str) -> _NodeFigure:
    look = LOOKS[node.kind]
    left, top = rect.x * _CELL_X, rect.y * _CELL_Y + _INSET
    width, height = rect.width * _CELL_X, rect.height * _CELL_Y - 2 * _INSET
    outline = [(left + x, top + y) for x, y in look.outline(width, height)]
    rows, size = _name_rows(node.name)
    middle, pitch = left + width / 2, size + 2
    # The kind and the name are centred together.
    kind_y = top + (height - len(rows) * pitch) / 2 + 2
    name = [
        _SvgRow(text, middle, kind_y + number * pitch, size, _NAME_ROOM, bold=True)
        for number, text in enumerate(rows, 1)
    ]
    return _NodeFigure(node, look, outline, (middle, kind_y), name, href)


def _large_node(node: Node, rect: Rect, href: str) -> _NodeFigure:
    """With no small type, its shape alone tells its kind."""
    rows = _three_rows(clean(node.name, ascii=False), _NAME_ROW - 1)
    middle = (rect.x + rect.width / 2) * _CELL_X
    first = (rect.y + rect.height / 2) * _CELL_Y - (len(rows) - 1.7) * _NAME_SIZE / 2
    name = [
        _SvgRow(text, middle, first + number * _NAME_SIZE, _NAME_SIZE, _NAME_ROOM, bold=True)
        for number, text in enumerate(rows)
    ]
    return _node(node, rect, href)._replace(kind_at=None, rows=name)


def _name_rows(name: str) -> tuple[list[str], int]:
    """A name that the terminal would trim is set smaller, in three rows."""
    name = clean(name, ascii=False)
    if len(rows := wrap_evenly(name, _NAME_ROW)) <= 2 and " ".join(rows) == name:
        return rows, _NAME_SIZE
    return _three_rows(name, _LONG_NAME_ROW), _LONG_NAME_SIZE


def _three_rows(name: str, width: int) -> list[str]:
    rows = wrap_evenly(name, width)
    if len(rows) > 3:
        rows[2:] = [shorten(" ".join(rows[2:]), width, "…")]
    return rows


def _link(course: Course, nodes: dict[str, _NodeFigure]) -> _LinkFigure:
    corners = [_centre(cell) for cell in course.corners]
    heads = []
    for box_id, end, neighbour in ((course.near, 0, 1), (course.far, -1, -2)):
        if box_id is None:
            continue
        tip = svg_shapes.on_outline(nodes[box_id].outline, corners[end], corners[neighbour])
        corners[end] = tip
        if course.line.points_at(box_id):
            head, corners[end] = svg_shapes.arrowhead(tip, corners[neighbour])
            heads.append(head)
    open_end = corners[-1] if course.far is None else None
    return _LinkFigure(svg_shapes.path_data(corners), heads, open_end)


def _label(placard: Placard) -> Iterator[_SvgRow]:
    rect = placard.rect
    anchor, share = _ANCHORS[placard.align]
    # Type is narrower than cells, so a label beside a line comes closer to it.
    x = (rect.x + rect.width * share + share - 0.5) * _CELL_X
    room = (rect.width + 1) * _CELL_X
    for index, text in enumerate(placard.rows):
        y = _baseline(rect.y + index)
        yield _SvgRow(text, x, y, _LABEL_SIZE, room, anchor, index == placard.inline)


def _numbers(plan: Sketch) -> Iterator[_SvgRow]:
    """For a label that had no room, and for stubs, which only a number pairs up."""
    for course in plan.courses:
        line = course.line
        if line.id in plan.placards or not (line.label or course.far is None):
            continue
        first, second = course.plate[:2]
        number, y = str(line.number), _baseline(first[1])
        if first in course.cells:
            yield _SvgRow(number, _centre(second)[0], y, 12, 24, in_line=True)
        elif second > first:
            yield _SvgRow(number, first[0] * _CELL_X, y, 12, 24, "start")
        else:
            yield _SvgRow(number, (first[0] + 1) * _CELL_X, y, 12, 24, "end")


def _tray_caption(plan: Sketch) -> Iterator[_SvgRow]:
    if plan.tray:
        x, y = plan.tray.x * _CELL_X, _baseline(plan.tray.y) - 3
        yield _SvgRow("Floating", x, y, 12, _LEAST_WIDTH, "start")


def _notes(
    chart: PlotMap, plan: Sketch, left: float, width: float, remark: str
) -> Iterator[_SvgRow]:
    """Under the picture: the links whose words are not in it."""
    unsaid = [line for line in plan.numbered if line.label or line in plan.listed]
    texts = [f"{line.number}. {plot.sentence(chart, chart.links[line.id])}" for line in unsaid]
    if not chart.nodes:
        texts.append("The map is empty.")
    if remark:
        texts.append(remark)
    rows = [row for text in texts for row in wrap(text, int(width // _CELL_X))]
    for y, text in enumerate(rows, plan.extent.y + plan.extent.height + 1):
        yield _SvgRow(text, left, _baseline(y), 13, width, "start")
