"""A cheap guess at what a line will cost, for choosing places before anything is routed."""

from collections.abc import Iterable

from technoir_tui.diagram.geometry import Slot

# Left, right, top and bottom of the extent, then the two ends.
Segment = tuple[int, int, int, int, int, int, int, int]


def length(dx: int, dy: int) -> float:
    """The cost of a line across so many slots. Neighbours are joined by a straight line."""
    steps = abs(dx) + abs(dy)
    if steps <= 1:
        return 1.0
    # A longer line in one row or column has to go round the slots between.
    return steps + (0.0 if dx and dy else 0.8)


def segment(one: Slot, other: Slot) -> Segment:
    (x, y), (to_x, to_y) = one, other
    left, right = (x, to_x) if x < to_x else (to_x, x)
    top, bottom = (y, to_y) if y < to_y else (to_y, y)
    return left, right, top, bottom, x, y, to_x, to_y


def crossed(line: Segment, others: Iterable[Segment]) -> float:
    """How many straight lines this one crosses. Running over the end of one counts in part."""
    left, right, top, bottom, x, y, to_x, to_y = line
    dx, dy = to_x - x, to_y - y
    count = 0.0
    for other in others:
        if other[0] > right or other[1] < left or other[2] > bottom or other[3] < top:
            continue
        _, _, _, _, ax, ay, bx, by = other
        theirs = (dx * (ay - y) - dy * (ax - x)) * (dx * (by - y) - dy * (bx - x))
        if theirs > 0:
            continue
        ex, ey = bx - ax, by - ay
        ours = (ex * (y - ay) - ey * (x - ax)) * (ex * (to_y - ay) - ey * (to_x - ax))
        if ours < 0 and theirs < 0:
            count += 1
        elif ours <= 0 and (ours or theirs):
            count += 0.4
    return count
