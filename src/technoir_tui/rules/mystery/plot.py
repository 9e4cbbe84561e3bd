"""The plot map: nodes, links, and what is still loose."""

import re
from collections import deque
from dataclasses import dataclass
from typing import Literal

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.mystery import LinkChange, NodeChange, StoryTurn
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.plot_map import Link, Node, PlotMap
from technoir_tui.rules.model.vocabulary import KINDS, MAX_NODES, NodeKind
from technoir_tui.rules.model.world import Thing, World
from technoir_tui.rules.people import roster

MAX_LINKS = 999


def place(play: Play, thing: Thing, *, quietly: bool = False) -> Node:
    """A thing's node, put on the map if it is not there yet."""
    plot = play.campaign.map
    if thing.id not in plot.nodes:
        if len(plot.nodes) >= MAX_NODES:
            raise MalformedError(f"A map holds {MAX_NODES} nodes at most. Start a new `story`.")
        order = play.campaign.new_order()
        node = plot.nodes[thing.id] = Node(
            id=thing.id, name=thing.name, kind=thing.kind, order=order
        )
        node.notes = play.campaign.prep.jottings.pop(thing.id, "")
        if not quietly:
            play.record(NodeChange("placed", node, node.kind))
    return plot.nodes[thing.id]


def place_described(play: Play, thing: Thing, description: str) -> None:
    if thing.id in play.campaign.map.nodes:
        raise MalformedError(f"{thing.name} is already on the map.")
    place(play, thing).description = description


def add_node(play: Play, kind: NodeKind, name: str, description: str) -> None:
    """A new node. The name of a character or of a city's node means that very thing."""
    same = roster.named(play, name)
    if same and same.id not in play.campaign.map.nodes and (same.kind == kind or not same.city):
        node = place(play, Thing(same.id, same.name, kind))
    else:
        roster.check_free(play, name)
        node = place(play, Thing(play.campaign.new_id("n"), name, kind))
    node.description = description


@dataclass(frozen=True)
class NodeEdit:
    """None leaves a part as it is."""

    kind: NodeKind | None = None
    owes: int | None = None
    notes: str | None = None
    description: str | None = None


def edit_node(play: Play, node: Node, edit: NodeEdit) -> None:
    for part, value in vars(edit).items():
        if value is not None:
            setattr(node, part, value)
    play.record(NodeChange("revised", node, node.kind, node.description))


def resolve(play: Play, node: Node, *, resolved: bool) -> None:
    node.resolved = resolved
    play.record(NodeChange("resolved" if resolved else "reopened", node, node.kind))


def remove_node(play: Play, node: Node) -> None:
    plot = play.campaign.map
    for link in plot.links_of(node.id):
        unlink(play, link)
    del plot.nodes[node.id]
    plot.seeded = [key for key in plot.seeded if key != node.id]
    play.record(NodeChange("removed", node, node.kind))


def sentence(plot: PlotMap, link: Link) -> str:
    start, end = plot.nodes[link.start].name, plot.nodes[link.end].name
    return arrow(start, end, link.label, mutual=link.mutual)


def arrow(start: str, end: str, label: str, *, mutual: bool) -> str:
    ends = f"{start} {'↔' if mutual else '→'} {end}"
    return f"{ends}: {label}" if label else ends


def _record_link(play: Play, link: Link, how: Literal["drawn", "followed", "removed"]) -> None:
    ends = tuple(play.campaign.map.nodes[key] for key in (link.start, link.end))
    play.record(LinkChange(how, link.number, ends, link.label, link.mutual))


def link(play: Play, start: Node, end: Node, label: str = "", *, mutual: bool = False) -> Link:
    """Draw a link, or fill in the pair's unlabelled one. A new one pays a link that is owed."""
    plot = play.campaign.map
    if start is end:
        raise MalformedError(f"A link joins two nodes, and both of these are {start.name}.")
    drawn = next((each for each in plot.between(start.id, end.id) if not each.label), None)
    if not drawn:
        numbers = {each.number for each in plot.links.values()}
        if len(numbers) >= MAX_LINKS:
            raise MalformedError(f"A map holds {MAX_LINKS} links at most. Start a new `story`.")
        number = min(set(range(1, len(numbers) + 2)) - numbers)
        drawn = Link(id=play.campaign.new_id("l"), number=number, start=start.id, end=end.id)
        plot.links[drawn.id] = drawn
        for node in (start, end):
            node.owes = max(node.owes - 1, 0)
    drawn.start, drawn.end, drawn.label, drawn.mutual = start.id, end.id, label, mutual
    _record_link(play, drawn, "drawn")
    return drawn


@dataclass(frozen=True)
class LinkEdit:
    """None leaves a part as it is."""

    label: str | None = None
    told: str | None = None
    mutual: bool | None = None


def edit_link(play: Play, link: Link, edit: LinkEdit, *, reverse: bool) -> None:
    if reverse:
        link.start, link.end = link.end, link.start
    for part, value in vars(edit).items():
        if value is not None:
            setattr(link, part, value)
    _record_link(play, link, "drawn")


def recall_link(play: Play, link: Link) -> None:
    _record_link(play, link, "followed")


def unlink(play: Play, link: Link) -> None:
    _record_link(play, link, "removed")
    del play.campaign.map.links[link.id]


def owe(play: Play, node: Node) -> None:
    node.owes += 1
    play.record(NodeChange("owes", node, node.kind))


def questions(world: World, one: Thing | Node, other: Thing | Node) -> list[str]:
    """Why are they linked?"""
    first, second = sorted((one, other), key=lambda thing: KINDS.index(thing.kind))
    asked = world.handbook.questions.get(f"{first.kind}-{second.kind}", [])
    names = {"{a}": first.name, "{b}": second.name}
    return [re.sub(r"\{[ab]\}", lambda found: names[found[0]], each) for each in asked]


@dataclass(frozen=True)
class LooseEnds:
    floating: list[Node]
    dead_ends: list[Node]
    unlabelled: list[Link]
    owing: list[Node]


def loose_ends(plot: PlotMap) -> LooseEnds:
    live = {key: node for key, node in plot.nodes.items() if not node.resolved}
    neighbours = _neighbours(plot)
    return LooseEnds(
        floating=[node for key, node in live.items() if not neighbours[key]],
        dead_ends=[node for key, node in live.items() if len(neighbours[key]) == 1],
        unlabelled=[
            link
            for link in plot.links.values()
            if not link.label and live.keys() >= {link.start, link.end}
        ],
        owing=[node for node in plot.nodes.values() if node.owes],
    )


def _neighbours(plot: PlotMap) -> dict[str, dict[str, Link]]:
    found: dict[str, dict[str, Link]] = {key: {} for key in plot.nodes}
    for link in plot.links.values():
        found[link.start].setdefault(link.end, link)
        found[link.end].setdefault(link.start, link)
    return found


def chain(plot: PlotMap, start: Node, end: Node) -> list[Link] | None:
    """The shortest chain of links between two nodes, whichever way they point."""
    neighbours = _neighbours(plot)
    paths: dict[str, list[Link]] = {start.id: []}
    queue = deque([start.id])
    while queue:
        here = queue.popleft()
        for there, link in neighbours[here].items():
            if there not in paths:
                paths[there] = [*paths[here], link]
                queue.append(there)
    return paths.get(end.id)


def triangle(play: Play, corners: list[Node]) -> None:
    play.campaign.map.seeded = [node.id for node in corners]
    for index, node in enumerate(corners):
        link(play, node, corners[(index + 1) % len(corners)], mutual=True)


def remove_story(play: Play, old: PlotMap) -> None:
    campaign = play.campaign
    campaign.old_maps = [chart for chart in campaign.old_maps if chart is not old]
    play.record(StoryTurn("removed", old.story))


def next_story(play: Play, ends: list[Node]) -> None:
    """Three loose ends become the triangle of a fresh map. The old one is kept to look at."""
    campaign = play.campaign
    if len({node.id for node in ends}) != 3:
        raise MalformedError("A fresh map starts from three different nodes of this one.")
    campaign.old_maps.append(campaign.map)
    kept = {node.id: node.model_copy(update={"owes": 0, "resolved": False}) for node in ends}
    campaign.map = PlotMap(story=campaign.map.story + 1, nodes=kept)
    play.record(StoryTurn("starts", campaign.map.story, tuple(ends)))
    triangle(play, [campaign.map.nodes[node.id] for node in ends])
