"""What the players could ask next, going by their own map alone."""

from collections.abc import Collection

from technoir_tui.rules.campaign import Node, PlotMap
from technoir_tui.rules.vocabulary import NodeKind

MOST = 5
WELL_LINKED = 3  # a node with so many links has been asked about enough

# None of them takes for granted what the players have not been told.
_LOOSE: dict[NodeKind, str] = {
    "connection": "What else does {} know?",
    "event": "Who gains by {}?",
    "faction": "What is {} really after?",
    "location": "What is going on at {}?",
    "object": "Who else wants {}, and why?",
    "threat": "Who is behind {}?",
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
    questions = [_question(node, links[node.id]) for node in sorted(loose, key=urgency)]
    return [*unexplained[-2:], *questions][:MOST]


def _question(node: Node, links: int) -> str:
    return _LOOSE[node.kind].format(node.name) if links else f"Where does {node.name} fit in?"
