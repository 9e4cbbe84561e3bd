"""What the GM's map can have marked on it: who knows what, and what is new."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from technoir_tui.diagram import Box, Graph, MapLine
from technoir_tui.diagram.graph import Stroke
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.plot_map import Link, PlotMap

MapMark = Literal["known", "misled", "hidden", "new"]
Marks = Mapping[str, MapMark]  # by the id of a node or a link

_SIGNS: dict[MapMark, str] = {"known": "✓", "misled": "≠", "hidden": "×", "new": "★"}
_ASCII_SIGNS: dict[MapMark, str] = {"known": "+", "misled": "!", "hidden": "x", "new": "*"}
_STROKES: dict[MapMark, Stroke] = {"misled": "double", "hidden": "dashed", "new": "double"}


def sides(chart: PlotMap) -> Marks:
    """What the players know, what they were told in other words, and what is still hidden."""
    marks: dict[str, MapMark] = {
        key: "known" if node.shown == "known" else "hidden" for key, node in chart.nodes.items()
    }
    return marks | {key: side_of(chart, link) for key, link in chart.links.items()}


def side_of(chart: PlotMap, link: Link) -> MapMark:
    if not secrecy.is_public_link(chart, link):
        return "hidden"
    return "known" if link.as_heard.words == link.label else "misled"


def what_they_heard(link: Link) -> str:
    words = link.as_heard.words
    return f"they heard “{words}”" if words else "they heard no label"


def news(chart: PlotMap, earlier: PlotMap) -> Marks:
    """The nodes and links that an earlier map lacks. A link that says something else is new."""

    def says(link: Link | None) -> object:
        return link and (link.start, link.end, link.mutual, link.label)

    nodes = [key for key in chart.nodes if key not in earlier.nodes]
    links = [key for key, link in chart.links.items() if says(link) != says(earlier.links.get(key))]
    return dict.fromkeys([*nodes, *links], "new")


def sign(mark: MapMark, *, ascii: bool) -> str:
    return (_ASCII_SIGNS if ascii else _SIGNS)[mark]


def marked(graph: Graph, marks: Marks, *, ascii: bool) -> Graph:
    """Boxes take signs and lines take strokes, so that no label has to move."""

    def box(each: Box) -> Box:
        return replace(each, sign=sign(marks[each.id], ascii=ascii)) if each.id in marks else each

    def line(each: MapLine) -> MapLine:
        return replace(each, stroke=_STROKES.get(marks.get(each.id, "known"), "plain"))

    return Graph(tuple(map(box, graph.boxes)), tuple(map(line, graph.lines)))
