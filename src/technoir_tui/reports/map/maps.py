"""What is told of the plot map: its graph and layout, its chains and its loose ends."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from technoir_tui.reports.replies import Reply
from technoir_tui.rules.model.plot_map import Link, Node, PlotMap
from technoir_tui.rules.mystery import plot
from technoir_tui.storage.campaign.state import Document
from technoir_tui.text import closed, listed

if TYPE_CHECKING:
    from technoir_tui.diagram import Graph, Layout


# More links than a seed's triangle, with no drawing, are a map that came whole.
_GROWN = 3


def in_ascii(text: str) -> str:
    from anyascii import anyascii

    return anyascii(text.replace("↔", "<>").replace("→", ">"))


def graph_of(chart: PlotMap, *, ascii: bool = False) -> "Graph":
    from technoir_tui.diagram import Box, Graph, MapLine

    def spelt(text: str) -> str:
        return in_ascii(text) if ascii else text

    return Graph(
        tuple(
            Box(key, spelt(node.name) or "?", node.kind, node.resolved)
            for key, node in chart.nodes.items()
        ),
        tuple(
            MapLine(key, link.number, link.start, link.end, link.mutual, spelt(link.label))
            for key, link in chart.links.items()
        ),
    )


def layout_of(
    chart: PlotMap, drawing: Document, progress: Callable[[float], None] | None = None
) -> "Layout":
    """The saved layout, brought in step with the map. It routes only what is missing."""
    from technoir_tui.diagram import Layout, tidy, update

    layout, graph = Layout.from_data(drawing), graph_of(chart)
    if len(chart.links) <= _GROWN or any(map(layout.placed, chart.nodes)):
        return update(layout, graph, progress)
    remembered = _afresh(graph)
    if not remembered:
        remembered.append(tidy(Layout(), graph, progress))
    return remembered[0]


@lru_cache(maxsize=4)
def _afresh(graph: "Graph") -> list["Layout"]:
    """A place to keep this graph's slow first layout: the table asks before it takes the lock."""
    return []


def moved(chart: PlotMap, before: Document, after: Document) -> list[Node]:
    """The nodes that had a place in one drawing, and have another in the next."""
    old, new = before.get("places", {}), after.get("places", {})
    return [node for key, node in chart.nodes.items() if key in old and old[key] != new.get(key)]


def floating(chart: PlotMap) -> list[Node]:
    linked = {end for link in chart.links.values() for end in (link.start, link.end)}
    return [node for key, node in chart.nodes.items() if key not in linked]


def outward_from(chart: PlotMap, centre: str) -> list[str]:
    """Every node's id, by its distance from this one. Those that no chain reaches come last."""
    found: list[str] = []
    for start in (centre, *reversed(chart.nodes)):
        if start in found:
            continue
        reached = [start]
        for key in reached:
            near = dict.fromkeys(link.other(key) for link in reversed(chart.links_of(key)))
            reached += [each for each in near if each not in reached]
        found += reached
    return found


def part_of(chart: PlotMap, keys: list[str]) -> PlotMap:
    links = {key: link for key, link in chart.links.items() if {link.start, link.end} <= {*keys}}
    return PlotMap(nodes={key: chart.nodes[key] for key in keys}, links=links)


def told(chart: PlotMap, link: Link) -> str:
    """A link as a sentence to say aloud."""
    start, end = chart.nodes[link.start].name, chart.nodes[link.end].name
    if not link.label:
        return f"{start} is linked to {end}; nobody has said why."
    ends = f"{start} and {end}" if link.mutual else f"{start} → {end}"
    return f"{ends}: {closed(link.label)}"


def chain_lines(chart: PlotMap, start: Node, end: Node) -> list[Reply]:
    links = plot.chain(chart, start, end)
    if links is None:
        return [Reply(f"No chain of links joins {start.name} and {end.name}, yet.")]
    steps = [Reply(told(chart, link), f"{link.number:>3}", column=5) for link in links]
    return steps or [Reply("That is one node.")]


def _with_links_owed(node: Node) -> str:
    return f"{node.name} ({node.owes})" if node.owes > 1 else node.name


def loose_lines(chart: PlotMap, *, brief: bool = False) -> list[Reply]:
    loose = plot.loose_ends(chart)
    groups = {
        "Links owed": [_with_links_owed(node) for node in loose.owing],
        "Floating": [node.name for node in loose.floating],
        "Dead ends": [node.name for node in loose.dead_ends],
        "Unlabelled": [
            plot.sentence(chart, link) if brief else f"{link.number} ({plot.sentence(chart, link)})"
            for link in loose.unlabelled
        ],
    }
    return [Reply(f"{listed(names)}.", title) for title, names in groups.items() if names]
