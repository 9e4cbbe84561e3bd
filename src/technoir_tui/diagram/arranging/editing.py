"""Follow edits to the graph, and the user's own moves, disturbing as little as possible."""

from collections.abc import Callable, Mapping

from technoir_tui.diagram.arranging.layout_draft import LayoutDraft
from technoir_tui.diagram.arranging.placing import place
from technoir_tui.diagram.arranging.router import price
from technoir_tui.diagram.geometry import Slot, bounds, heading, in_reach
from technoir_tui.diagram.graph import Graph, MapLine
from technoir_tui.diagram.layout import Layout, Route, joins

# Second attempts are dear, so one edit makes only this many.
_REPAIRS = 3


def update(layout: Layout, graph: Graph, progress: Callable[[float], None] | None = None) -> Layout:
    """Bring a layout in step with its graph. No box that has a place is moved."""
    if layout.sound and _matches(layout, graph):
        return layout
    owners: dict[Slot, str] = {}
    for box in sorted(graph.boxes, key=lambda box: not layout.pinned(box.id)):
        if box.id in layout.places:
            owners.setdefault(layout.places[box.id], box.id)
    places = {box_id: slot for slot, box_id in owners.items()}
    draft = _complete(graph, places, layout.routes, progress)
    return draft.layout(layout.pins.intersection(places))


def move(layout: Layout, graph: Graph, box_id: str, dx: int, dy: int) -> Layout:
    """Move a box by whole slots. It hops on over any that are taken, so no other box moves."""
    layout = update(layout, graph)
    if not layout.placed(box_id):
        raise ValueError("A floating node has no place on the map until it is linked.")
    if not (dx or dy):
        return layout
    taken = set(layout.places.values())
    home = layout.places[box_id]
    target = home[0] + dx, home[1] + dy
    hop_x, hop_y = heading(home, target)
    while target in taken:
        target = target[0] + hop_x, target[1] + hop_y
    if not in_reach(target):
        raise ValueError("That is beyond the edge of the map.")
    return _complete(graph, {**layout.places, box_id: target}, layout.routes).layout(layout.pins)


def _matches(layout: Layout, graph: Graph) -> bool:
    places, routes = layout.places, layout.routes
    return (
        len(routes) == len(graph.lines)
        and len(places) == sum(box.id in places for box in graph.boxes)
        and all(
            line.id in routes
            and joins(routes[line.id], places.get(line.start), places.get(line.end))
            for line in graph.lines
        )
    )


def _complete(
    graph: Graph,
    places: Mapping[str, Slot],
    routes: Mapping[str, Route],
    progress: Callable[[float], None] | None = None,
) -> LayoutDraft:
    """Keep the routes that hold, then place and route whatever is missing."""
    draft = LayoutDraft.keeping(graph, places, routes)
    kept = draft.routes()
    touching = graph.lines_by_box()
    for line in graph.lines:
        # The end with a neighbour on the map goes first, so that the other can follow it.
        for box_id in sorted(
            (line.start, line.end),
            key=lambda end: not any(link.other(end) in draft.places for link in touching[end]),
        ):
            if box_id not in draft.places:
                draft = _with_box(draft, box_id, touching[box_id])
                _route_waiting(draft, progress)
    _route_waiting(draft, progress)

    now = draft.routes()
    fresh = [line for line in graph.lines if now[line.id] != kept.get(line.id)]
    for line in sorted(fresh, key=lambda line: -price(draft.board, line.id))[:_REPAIRS]:
        draft.improve(line)
    if len(kept) < len(routes):
        # A line has gone, which may have opened a way for one that had none.
        for line in [line for line in graph.lines if draft.broken(line)][:_REPAIRS]:
            draft.reroute([line])
    return draft


def _with_box(draft: LayoutDraft, box_id: str, lines: list[MapLine]) -> LayoutDraft:
    """The draft with this box placed; on a larger board, if the map has grown outward."""
    extent = bounds(draft.places.values())
    place(draft, box_id, lines)
    if bounds(draft.places.values()) == extent:
        return draft
    return LayoutDraft.keeping(draft.graph, draft.places, draft.routes())


def _route_waiting(draft: LayoutDraft, progress: Callable[[float], None] | None) -> None:
    for line in draft.waiting():
        draft.connect([line])
        if progress:
            progress(len(draft.board.claims) / len(draft.graph.lines))
