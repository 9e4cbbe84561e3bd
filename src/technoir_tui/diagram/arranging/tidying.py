"""Lay a map out afresh: anneal a few arrangements, route each, and keep the best."""

from collections.abc import Callable
from math import ceil, sqrt

from technoir_tui.diagram.arranging.annealing import Arrangement
from technoir_tui.diagram.arranging.layout_draft import LayoutDraft
from technoir_tui.diagram.arranging.router import CROSSING, crossings, price
from technoir_tui.diagram.geometry import Slot, bounds
from technoir_tui.diagram.graph import Graph
from technoir_tui.diagram.layout import Layout

# Most boxes, then columns and rows of slots: 78x16 cells, a taller form of it, and 118x32.
_SCREENS = ((9, 3, 3), (12, 3, 5), (21, 5, 5))
_SLOTS_PER_BOX = 1.8
# Small maps are cheap, so they get several attempts: about this many boxes' worth.
_BOX_BUDGET = 120
_MOST_ATTEMPTS = 6
_SHORTEN_MOVES, _UNTANGLE_MOVES = 14, 150  # for each pair of boxes, and for each box
_MOST_MOVES = 300_000
_ROUTE_WORK = 300  # routing a line takes about as long as this many moves


def tidy(layout: Layout, graph: Graph, progress: Callable[[float], None] | None = None) -> Layout:
    """A new layout that keeps only the pins. `progress` may raise to cancel."""
    touching = graph.lines_by_box()
    ids = [box.id for box in graph.boxes if touching[box.id] or layout.pinned(box.id)]
    index = {box_id: number for number, box_id in enumerate(ids)}
    pairs = [(index[line.start], index[line.end]) for line in graph.lines]
    owners = {layout.places[box_id]: box_id for box_id in ids[::-1] if layout.pinned(box_id)}
    fixed = {index[box_id]: slot for slot, box_id in owners.items()}
    frame = _frame(len(ids), list(owners))

    attempts = max(1, min(_MOST_ATTEMPTS, _BOX_BUDGET // max(1, len(ids))))
    shorten = min(_SHORTEN_MOVES * len(ids) ** 2, _MOST_MOVES)
    untangle = _UNTANGLE_MOVES * len(ids)
    total = attempts * (shorten + untangle + 2 * _ROUTE_WORK * len(pairs))
    spent = 0

    def tick(work: int) -> None:
        nonlocal spent
        spent += work
        if progress:
            progress(min(spent / total, 1.0))

    drafts = []
    for seed in range(attempts):
        arrangement = Arrangement(len(ids), pairs, frame, fixed, seed)
        arrangement.shorten(shorten, tick)
        arrangement.untangle(untangle, tick)
        places = dict(zip(ids, arrangement.places, strict=True))
        drafts.append(_route(graph, places, tick))
    best = min(drafts, key=_score)
    if progress:
        progress(1.0)
    return best.layout(frozenset(owners.values()))


def _frame(count: int, pinned: list[Slot]) -> list[Slot]:
    """The slots to fill: a block about the origin, shifted as far as the pins need."""
    columns = ceil(sqrt(count * _SLOTS_PER_BOX * 0.75))
    rows = ceil(count * _SLOTS_PER_BOX / max(1, columns))
    columns, rows = next((size for most, *size in _SCREENS if count <= most), (columns, rows))
    left, top = -(columns // 2), -(rows // 2)
    if pinned:
        pin_left, pin_top, pin_right, pin_bottom = bounds(pinned)
        left = min(max(left, pin_right - columns + 1), pin_left)
        top = min(max(top, pin_bottom - rows + 1), pin_top)
    return [(left + column, top + row) for row in range(rows) for column in range(columns)]


def _route(graph: Graph, places: dict[str, Slot], tick: Callable[[int], None]) -> LayoutDraft:
    _, top, _, bottom = bounds(places.values())
    fills_screen = any(bottom - top + 1 == rows for _, _, rows in _SCREENS)
    draft = LayoutDraft(graph, places, flush=fills_screen)
    lines = draft.waiting()
    for line in lines:
        draft.connect([line])
        tick(_ROUTE_WORK)
    for line in lines:
        draft.improve(line)
        tick(_ROUTE_WORK)
    return draft


def _score(draft: LayoutDraft) -> int:
    """Among whole pictures a crossing weighs more than it does in one line's route."""
    return sum(
        price(draft.board, line.id) + CROSSING * len(crossings(draft.board, line.id)) // 2
        for line in draft.graph.lines
    )
