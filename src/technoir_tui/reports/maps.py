"""The plot map as a drawing with its legend, as sentences, and as Mermaid and DOT."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from technoir_tui.rules import plot
from technoir_tui.rules.campaign import Link, Node, PlotMap
from technoir_tui.rules.words import Kind, listed
from technoir_tui.storage.state import Document

if TYPE_CHECKING:
    from technoir_tui.diagram import Graph, Layout


# More links than a seed's triangle, with no drawing, are a map that came whole.
_GROWN = 3


def in_ascii(text: str) -> str:
    from anyascii import anyascii

    return anyascii(text.replace("↔", "<>").replace("→", ">"))


def graph_of(chart: PlotMap, *, ascii: bool = False) -> "Graph":
    from technoir_tui.diagram import Box, Graph, Line

    def spelt(text: str) -> str:
        return in_ascii(text) if ascii else text

    return Graph(
        tuple(
            Box(key, spelt(node.name) or "?", node.kind, node.resolved)
            for key, node in chart.nodes.items()
        ),
        tuple(
            Line(key, link.number, link.start, link.end, link.mutual, spelt(link.label))
            for key, link in chart.links.items()
        ),
    )


def layout_of(chart: PlotMap, drawing: Document) -> "Layout":
    """The saved layout, brought in step with the map. It routes only what is missing."""
    from technoir_tui.diagram import Layout, update

    layout, graph = Layout.from_data(drawing), graph_of(chart)
    if len(chart.links) > _GROWN and not any(map(layout.placed, chart.nodes)):
        return _afresh(graph)
    return update(layout, graph)


@lru_cache(maxsize=4)
def _afresh(graph: "Graph") -> "Layout":
    """Slow, so it is remembered: the table asks once before it takes the lock."""
    from technoir_tui.diagram import Layout, tidy

    return tidy(Layout(), graph)


def legend_line(chart: PlotMap, link: Link) -> str:
    return f"{link.number:>3}  {plot.sentence(chart, link)}"


def as_text(chart: PlotMap, drawing: Document, *, ascii: bool) -> str:
    from technoir_tui.diagram import draw

    if not chart.nodes:
        return "The map is empty."
    picture = draw(layout_of(chart, drawing), graph_of(chart, ascii=ascii), ascii=ascii)
    legend = [legend_line(chart, link) for link in chart.links.values()]
    floating = [node.name for key, node in chart.nodes.items() if not chart.links_of(key)]
    text = "\n".join(legend + ([f"Floating: {', '.join(floating)}"] if floating else []))
    return f"{picture.text()}\n\n{in_ascii(text) if ascii else text}"


def told(chart: PlotMap, link: Link) -> str:
    """A link as a sentence to say aloud."""
    start, end = chart.nodes[link.start].name, chart.nodes[link.end].name
    if not link.label:
        return f"{start} is linked to {end}; nobody has said why."
    return f"{start} and {end}: {link.label}." if link.mutual else f"{start} → {end}: {link.label}."


def chain_lines(chart: PlotMap, start: Node, end: Node) -> list[str]:
    links = plot.chain(chart, start, end)
    if links is None:
        return [f"No chain of links joins {start.name} and {end.name}, yet."]
    return [f"{link.number:>3}  {told(chart, link)}" for link in links] or ["That is one node."]


def loose_lines(chart: PlotMap, *, brief: bool = False) -> list[str]:
    loose = plot.loose_ends(chart)
    groups = {
        "Links owed": [node.name + f" ({node.owes})" * (node.owes > 1) for node in loose.owing],
        "Floating": [node.name for node in loose.floating],
        "Dead ends": [node.name for node in loose.dead_ends],
        "Unlabelled": [
            f"link {link.number}" if brief else f"{link.number} ({plot.sentence(chart, link)})"
            for link in loose.unlabelled
        ],
    }
    return [f"{title}: {listed(names)}." for title, names in groups.items() if names]


# Even in quotes, "- a" and "1. a" are lists, and "direction TB" is a statement.
_MERMAID_SYNTAX = r"[^\w ,.'?-]|_|^-|(?<=\d)\.(?= |$)|(?<=direction) "
_MERMAID_SHAPES: dict[Kind, tuple[str, str]] = {
    "connection": ("([", "])"),
    "event": (">", "]"),
    "faction": ("[[", "]]"),
    "location": ("[/", "\\]"),
    "object": ("[(", ")]"),
    "threat": ("{{", "}}"),
}
_DOT_SHAPES: dict[Kind, str] = {
    "connection": "ellipse",
    "event": "cds",
    "faction": "box3d",
    "location": "house",
    "object": "note",
    "threat": "hexagon",
}


def _handles(chart: PlotMap) -> dict[str, str]:
    """By position: a name could be a keyword, and an id could tell the players of secrets."""
    return {key: f"n{number}" for number, key in enumerate(chart.nodes, 1)}


def as_mermaid(chart: PlotMap) -> str:
    def text(words: str) -> str:
        return '"' + re.sub(_MERMAID_SYNTAX, lambda found: f"#{ord(found[0])};", words) + '"'

    handles, lines = _handles(chart), ["flowchart LR"]
    for key, node in chart.nodes.items():
        left, right = _MERMAID_SHAPES[node.kind]
        lines.append(f"    {handles[key]}{left}{text(node.name)}{right}")
    for link in chart.links.values():
        arrow = ("<-->" if link.mutual else "-->") + (f"|{text(link.label)}|" if link.label else "")
        lines.append(f"    {handles[link.start]} {arrow} {handles[link.end]}")
    return "\n".join(lines)


def as_dot(chart: PlotMap) -> str:
    def text(words: str) -> str:
        for plain, escaped in (("\\", "\\\\"), ('"', '\\"'), ("&", "&amp;"), ("\n", "\\n")):
            words = words.replace(plain, escaped)
        return f'"{words}"'

    handles, lines = _handles(chart), ["digraph plot {"]
    for key, node in chart.nodes.items():
        faded = ", style=dashed" * node.resolved
        shape = _DOT_SHAPES[node.kind]
        lines.append(f"    {handles[key]} [label={text(node.name)}, shape={shape}{faded}];")
    for link in chart.links.values():
        ends = f"{handles[link.start]} -> {handles[link.end]}"
        lines.append(f"    {ends} [label={text(link.label)}{', dir=both' * link.mutual}];")
    return "\n".join([*lines, "}"])
