"""What the players could ask next, going by their own map alone."""

from collections.abc import Collection
from itertools import cycle

from technoir_tui.rules.model.campaign import Node, PlotMap
from technoir_tui.rules.model.vocabulary import NodeKind

MOST = 5
WELL_LINKED = 3  # a node with so many links has been asked about enough

# None of them takes for granted what the players have not been told, or that a faction's or
# a threat's name is singular.
_LOOSE: dict[NodeKind, tuple[str, ...]] = {
    "connection": ("What else does {} know?", "Whose side is {} on?"),
    "event": ("Who gains by {}?", "What is the real story of {}?"),
    "faction": ("What is the real aim of {}?", "Who has crossed {}?"),
    "location": ("What is going on at {}?", "Who comes and goes at {}?"),
    "object": ("Who else wants {}, and why?", "Where has {} been?"),
    "threat": ("Who is behind {}?", "What would stop {}?"),
}


def ask(chart: PlotMap, fresh: Collection[str], closed: Collection[str]) -> list[str]:
    """Names that are `fresh` come first. Those that are `closed` are not asked about."""
    nodes = chart.nodes
    unexplained = [
        f"What ties {nodes[link.start].name} to {nodes[link.end].name}?"
        for link in chart.links.values()
        if not link.label
    ]
    links = {key: len(chart.links_of(key)) for key in nodes}

    def urgency(node: Node) -> tuple[bool, bool, int, int]:
        return node.name not in fresh, node.kind == "connection", links[node.id], -node.order

    loose = (n for key, n in nodes.items() if links[key] < WELL_LINKED and n.name not in closed)
    wordings = {kind: cycle(each) for kind, each in _LOOSE.items()}
    questions = [
        (next(wordings[node.kind]) if links[node.id] else "Where does {} fit in?").format(node.name)
        for node in sorted(loose, key=urgency)
    ]
    return [*unexplained[-2:], *questions][:MOST]
