"""Choose a slot for a box that has just been linked. It stays there, so the choice matters."""

from math import sqrt

from technoir_tui.diagram.arranging.estimate import crossed, length, segment
from technoir_tui.diagram.arranging.layout_draft import LayoutDraft
from technoir_tui.diagram.arranging.router import price
from technoir_tui.diagram.geometry import HOME_REACH, Slot, bounds, in_reach
from technoir_tui.diagram.graph import MapLine

_SHORTLIST = 12
_TRIALS = 4
# The router's price for one slot of distance, to add guesses and routes together.
_SLOT_PRICE = 24
_YOUNG, _SCREENFUL = 9, 21
_CROWDING = 0.5
_AROUND = ((1, 0), (-1, 0), (0, 1), (0, -1))


def place(draft: LayoutDraft, box_id: str, lines: list[MapLine]) -> None:
    """Put a box near those of its neighbours that have places, moving lines out of its way."""
    lines = [line for line in lines if line.other(box_id) in draft.places]
    anchors = [draft.places[line.other(box_id)] for line in lines]
    awkward = _free_slots(draft, anchors)
    distance = {
        slot: sum(length(slot[0] - x, slot[1] - y) for x, y in anchors) + cost
        for slot, cost in awkward.items()
    }
    laid = [
        segment(draft.places[line.start], draft.places[line.end])
        for line in draft.lines(draft.board.claims)
    ]

    def guess(slot: Slot) -> float:
        crossings = sum(crossed(segment(slot, anchor), laid) for anchor in anchors)
        in_the_way = draft.board.holders(draft.board.box_nodes(slot))
        return distance[slot] + 2 * crossings + len(in_the_way)

    shortlist = sorted(distance, key=distance.__getitem__)[:_SHORTLIST]
    best = min(
        sorted(shortlist, key=guess)[:_TRIALS],
        key=lambda slot: _trial(draft, box_id, slot, lines) + _SLOT_PRICE * awkward[slot],
    )
    for line_id in draft.board.holders(draft.board.box_nodes(best)):
        draft.board.lift(line_id)
    draft.board.add_box(best)
    draft.places[box_id] = best


def _free_slots(draft: LayoutDraft, anchors: list[Slot]) -> dict[Slot, float]:
    """The free slots in and around the map, each with what it would do to the map's shape."""
    taken = set(draft.places.values())
    if not taken:
        return {(0, 0): 0.0}
    left, top, right, bottom = bounds(taken)
    reach = max(HOME_REACH, int(sqrt(len(taken)) * 0.58), *(abs(x) for x, _ in anchors))
    widening = _widening(right - left + 1, len(taken))
    costs = {}
    for row in range(top - 1, bottom + 2):
        for column in range(left - 1, right + 2):
            slot = column, row
            if slot in taken or not in_reach(slot):
                continue
            cost = 0.1 * (abs(column) + abs(row)) + (100 if abs(column) > reach else 0)
            if not left <= column <= right:
                cost += widening
            if not top <= row <= bottom:
                cost += 0.8 if bottom - top >= 2 else 0.1
            if not anchors:
                # The first box of a new cluster needs room for the second.
                cost += sum((column + dx, row + dy) in taken for dx, dy in _AROUND)
            if len(taken) > _SCREENFUL:
                # Past one screen, room for lines is worth more than a compact picture.
                cost += _CROWDING * sum((column + dx, row + dy) in taken for dx, dy in _AROUND)
            costs[slot] = cost
    return costs


def _widening(columns: int, boxes: int) -> float:
    """Three columns fit the smallest screen, so a young map is slow to take a fourth."""
    if columns < 3:
        return 0.0
    return 3.0 if boxes < _YOUNG else 0.8


def _trial(draft: LayoutDraft, box_id: str, slot: Slot, lines: list[MapLine]) -> int:
    """What the routes would cost with the box in this slot. The draft is left as it was."""
    board = draft.board
    displaced = draft.lines(board.holders(board.box_nodes(slot)))
    cost, old = 0, {}
    for line in displaced:
        cost -= price(board, line.id)
        old[line.id] = board.lift(line.id)
    board.add_box(slot)
    draft.places[box_id] = slot
    cost += draft.connect([*lines, *displaced])
    for line in (*lines, *displaced):
        board.lift(line.id)
    del draft.places[box_id]
    board.remove_box(slot)
    for line_id, claims in old.items():
        board.lay(line_id, claims)
    return cost
