"""Find one line's way across the board, by A* over points and the axis of travel."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from technoir_tui.diagram.arranging.pegboard import (
    FULL,
    LEVEL,
    UPRIGHT,
    Claim,
    Pegboard,
    axes_along,
)
from technoir_tui.diagram.geometry import BOX_HEIGHT, BOX_TRACKS, SLOT_HEIGHT, Slot

STEP = 3
BEND = 10
CROSSING = 60
STUBS = 900
LISTED = 4000

# Ports on the right clear the words in a border, and the last has free room for a number.
_TRACK_COSTS = (4, 4, 3, 3, 0)
_ROW_COSTS = (16, 0, 16)
# A slight overestimate of the way left makes the search several times shorter.
_ESTIMATE = 4
_PATIENCE = 5000
_ATTEMPTS = 3
_LONGEST_STUB = 5
_STATE_BITS = 24
_STATE_MASK = (1 << _STATE_BITS) - 1
_UNREACHED = 1 << 30


class Port(NamedTuple):
    lead: tuple[int, ...]  # from inside the box to the first node where a line may turn
    axis: int
    cost: int


def connect(board: Pegboard, line_id: str, one: Slot, other: Slot) -> None:
    """Lay a line: whole if there is a way, else as two stubs, else as nothing."""
    if claim := _whole(board, one, other):
        board.lay(line_id, [claim])
        return
    for slot, towards in ((one, other), (other, one)):
        if not (claim := _stub(board, slot, towards)):
            board.lift(line_id)
            board.lay(line_id, [])
            return
        board.lay(line_id, [claim])


def obstacles(board: Pegboard, one: Slot, other: Slot) -> list[str]:
    """The lines that stand in the best way between two boxes."""
    soft = board.pushable()
    nodes = _search(soft, list(_ports(soft, one)), list(_ports(soft, other)), other)
    if nodes is None:
        return []
    needs = axes_along(nodes)
    needs |= {port: FULL for port in (nodes[1], nodes[-2]) if needs[port] == UPRIGHT}
    return board.holders(node for node, need in needs.items() if board.held[node] & need)


def crossings(board: Pegboard, line_id: str) -> list[int]:
    """The nodes where a laid line crosses another."""
    return [
        node
        for claim in board.claims[line_id]
        for node, axes in claim.axes.items()
        if axes != FULL and board.held[node] == FULL
    ]


def price(board: Pegboard, line_id: str) -> int:
    """How much a laid line harms the picture."""
    claims = board.claims[line_id]
    if not claims:
        return LISTED
    whole = len(claims) == 1
    total = CROSSING * len(crossings(board, line_id)) + (0 if whole else STUBS)
    for claim in claims:
        corners = claim.path.corners
        total += BEND * (len(corners) - 2)
        for (_, y), (_, next_y) in (corners[:2], corners[:-3:-1]):
            if whole and y == next_y:
                total += _ROW_COSTS[y % SLOT_HEIGHT]
        total += sum(STEP + board.toll[node] for node in claim.nodes)
    return total


def _ports(board: Pegboard, slot: Slot) -> Iterator[Port]:
    corner, width, held = board.corner(slot), board.width, board.held
    for row, cost in enumerate(_ROW_COSTS):
        for track, step in ((BOX_TRACKS - 1, 1), (0, -1)):
            inside = corner + row * width + track
            if not held[inside + step] & LEVEL:
                yield Port((inside, inside + step), LEVEL, cost)
    for track, cost in enumerate(_TRACK_COSTS):
        for row, step in ((BOX_HEIGHT - 1, width), (0, -width)):
            inside = corner + row * width + track
            if not held[inside + step] and not held[inside + 2 * step] & UPRIGHT:
                yield Port((inside, inside + step, inside + 2 * step), UPRIGHT, cost + STEP)


def _whole(board: Pegboard, one: Slot, other: Slot) -> Claim | None:
    starts, goals = list(_ports(board, one)), list(_ports(board, other))
    # From the more crowded box, a search that is walled in ends at once.
    if len(goals) < len(starts):
        starts, goals, other = goals, starts, one
    for _ in range(_ATTEMPTS):
        nodes = _search(board, starts, goals, other)
        if nodes is None:
            return None
        if claim := board.claim(nodes):
            return claim
        starts = [port for port in starts if port.lead[1] != nodes[1]]
    return None


def _stub(board: Pegboard, slot: Slot, towards: Slot) -> Claim | None:
    aim_x, aim_y = board.point(board.corner(towards))

    def remoteness(port: Port) -> int:
        x, y = board.point(port.lead[-1])
        return abs(x - aim_x) + abs(y - aim_y)

    # Shortest first: a stub needs only enough length to carry its number.
    runs = [list(port.lead) for port in sorted(_ports(board, slot), key=remoteness)]
    for _ in range(_LONGEST_STUB):
        for nodes in runs:
            if claim := board.claim(nodes, stub=True):
                return claim
        runs = [
            [*nodes, nodes[-1] + step]
            for nodes in runs
            for step, axis in (
                (1, LEVEL),
                (-1, LEVEL),
                (board.width, UPRIGHT),
                (-board.width, UPRIGHT),
            )
            if not board.held[nodes[-1] + step] & axis and nodes[-1] + step not in nodes
        ]
    return None


def _search(board: Pegboard, starts: list[Port], goals: list[Port], slot: Slot) -> list[int] | None:
    """The cheapest run of nodes from any start to any goal, which are the ports of `slot`."""
    begins = {port.lead[-1]: port for port in starts}
    ends = {port.lead[-1]: port for port in goals}
    came_from: dict[int, int] = {}
    best, best_cost = None, _UNREACHED
    for state, cost, outlook in islice(_explore(board, begins, slot, came_from), _PATIENCE):
        if outlook >= best_cost:
            break
        node, upright = state >> 1, state & 1
        if node not in ends:
            continue
        turns = (ends[node].axis == UPRIGHT) != upright
        if turns and board.held[node]:
            continue  # a line cannot turn where it crosses another
        cost += ends[node].cost + (BEND if turns else 0)
        if cost < best_cost:
            best, best_cost = state, cost
    if best is None:
        return None

    backwards = [*ends[best >> 1].lead]
    while best in came_from:
        best = came_from[best]
        backwards.append(best >> 1)
    return [*begins[best >> 1].lead[:-1], *reversed(backwards)]


def _explore(
    board: Pegboard, begins: dict[int, Port], slot: Slot, came_from: dict[int, int]
) -> Iterator[tuple[int, int, int]]:
    """Each state in reach, the most promising first, with its cost so far and its likely total.

    A state is node * 2 + upright. The queue packs the likely total and the state into one number,
    since numbers compare faster than tuples.
    """
    held, toll, width = board.held, board.toll, board.width
    across, down = _way_left(board, slot)
    moves = ((1, LEVEL, 0), (-1, LEVEL, 0), (width, UPRIGHT, 1), (-width, UPRIGHT, 1))
    costs: dict[int, int] = {}
    done: set[int] = set()
    queue: list[int] = []
    for node, port in begins.items():
        state = node * 2 + 1 if port.axis == UPRIGHT else node * 2
        cost = costs[state] = port.cost + toll[node] + (CROSSING if held[node] else 0)
        heappush(queue, (cost + across[node % width] + down[node // width]) << _STATE_BITS | state)

    while queue:
        entry = heappop(queue)
        state = entry & _STATE_MASK
        if state in done:
            continue
        done.add(state)
        node, upright, so_far = state >> 1, state & 1, costs[state]
        yield state, so_far, entry >> _STATE_BITS
        for step, axis, now_upright in moves:
            ahead, turns = node + step, now_upright != upright
            if held[ahead] & axis or (turns and held[node]):
                continue
            cost = so_far + STEP + toll[ahead]
            if turns:
                cost += BEND
            if held[ahead]:
                cost += CROSSING
            reached = ahead * 2 + now_upright
            if cost < costs.get(reached, _UNREACHED) and reached not in done:
                costs[reached] = cost
                came_from[reached] = state
                cost += across[ahead % width] + down[ahead // width]
                heappush(queue, cost << _STATE_BITS | reached)


def _way_left(board: Pegboard, slot: Slot) -> tuple[list[int], list[int]]:
    """The likely cost of reaching a slot's box from each track, and from each row."""
    top, left = divmod(board.corner(slot), board.width)
    across = [_ESTIMATE * max(left - 1 - x, x - left - BOX_TRACKS, 0) for x in range(board.width)]
    down = [_ESTIMATE * max(top - 2 - y, y - top - BOX_HEIGHT - 1, 0) for y in range(board.height)]
    return across, down
