"""What a city or one of its nodes still lacks, in a few words."""

from technoir_tui.rules.model.city import PARAGRAPHS, SLOTS, City, CityNode, Connection, Threat
from technoir_tui.rules.model.vocabulary import KINDS
from technoir_tui.text import counted


def of_node(node: CityNode) -> list[str]:
    parts: dict[str, object] = {"text": node.description}
    if isinstance(node, Connection):
        empty = 2 * SLOTS - sum(map(bool, node.leads.unconnected + node.leads.connected))
        parts |= {"verbs": node.verbs, "adjectives": node.adjectives, "favors": node.favors}
        parts[counted(empty, "lead")] = not empty
    if isinstance(node, Threat):
        parts["members"] = node.members
    return [name for name, part in parts.items() if not part]


def of_city(city: City) -> list[str]:
    nodes = [node for _, node in city.nodes()]
    counts = {
        "paragraph": sum(not getattr(city, key) for key in PARAGRAPHS),
        "node": SLOTS * len(KINDS) - len(nodes),
    }
    lacks = [counted(number, what) for what, number in counts.items() if number]
    if unfinished := sum(bool(of_node(node)) for node in nodes):
        lacks.append(f"details of {unfinished}")
    return lacks
