"""Give each label a place on or beside its own line, where it cannot be taken for another's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from heapq import heappop, heappush

from technoir_tui.diagram.geometry import Cell
from technoir_tui.diagram.graph import Graph
from technoir_tui.diagram.layout import Layout
from technoir_tui.diagram.painting.grid import Spacing
from technoir_tui.diagram.painting.label_places import spots
from technoir_tui.diagram.painting.picture import Rect
from technoir_tui.diagram.painting.sketching import Course, Placard, Sketch, around, sketch
from technoir_tui.diagram.painting.text_fitting import clean

Room = tuple[int, int]  # columns, rows

# From the tightest that holds a short label to the widest. Three columns of boxes fill 78 cells
# at the first, and five fill 198 at the last.
_ACROSS, _DOWN = (12, 17, 22, 27), (3, 4, 5, 7)
SPACINGS = (Spacing(12, 3), Spacing(17, 3), Spacing(17, 5), Spacing(22, 5), Spacing(27, 7))
_SCROLLING = Spacing(22, 5)
# With no window given, labels may widen a picture to the next of these, or past them by a margin.
_WIDTHS, _MARGINS = (78, 118, 198), 24

# The blanks that part a label from another label and, where there is room, from other lines.
_APART = 3
# What a place's surroundings add to its cost. A further row of text costs 4.
_AGAINST_A_BOX, _OUTSIDE, _CRAMPED = 5, 10, 12
# A label of digits would pass for a number, and one with strokes in it for a line.
_MISLEADING = re.compile(r"^[0-9 ]+$|[─-╿►◄▲▼○]")


def spacing_for(layout: Layout, graph: Graph, room: Room, *, ascii: bool = False) -> Spacing | None:
    """The widest gaps at which the whole map fits the room, if even the tightest do."""
    across, down = _gaps_that_fit(layout, graph, room, ascii)
    return Spacing(across, down) if across and down else None


def scrolling_spacing(layout: Layout, graph: Graph, room: Room, *, ascii: bool = False) -> Spacing:
    """The same, but in a direction where the map cannot fit, gaps that hold most labels."""
    across, down = _gaps_that_fit(layout, graph, room, ascii)
    return Spacing(across or _SCROLLING.across, down or _SCROLLING.down)


def _gaps_that_fit(layout: Layout, graph: Graph, room: Room, ascii: bool) -> tuple[int, int]:
    """Across and down; 0 where none does."""

    def extent(across: int, down: int) -> Rect:
        return sketch(layout, graph, Spacing(across, down), ascii=ascii, width=room[0]).extent

    across = next((gap for gap in _ACROSS[::-1] if extent(gap, _DOWN[-1]).width <= room[0]), 0)
    used = across or _SCROLLING.across
    return across, next((gap for gap in _DOWN[::-1] if extent(used, gap).height <= room[1]), 0)


def labelled(
    layout: Layout,
    graph: Graph,
    spacing: Spacing,
    *,
    ascii: bool = False,
    room: Room = (78, 16),
    only: Set[str] | None = None,
) -> Sketch:
    """The map with its labels. They reach beyond the drawing only as far as the room allows."""
    bare = sketch(layout, graph, spacing, ascii=ascii, width=room[0], only=only)
    spare = max(room[0] - bare.extent.width, 0)
    plan = replace(bare, placards=_Signwriter(bare, _frame(bare, room, spare)).write())
    if plan.extent.width <= bare.extent.width + spare:
        return plan
    # Labels at both sides want the spare columns, so each side gets half.
    return replace(bare, placards=_Signwriter(bare, _frame(bare, room, spare // 2)).write())


def snugly_labelled(
    layout: Layout, graph: Graph, spacings: Iterable[Spacing] = SPACINGS, *, ascii: bool = False
) -> Sketch:
    """At the first of these spacings that holds every label, or else the most."""
    tried = []
    for spacing in spacings:
        width = sketch(layout, graph, spacing, ascii=ascii).drawn.width
        columns = next((usual for usual in _WIDTHS if usual >= width), width + _MARGINS)
        tried.append(labelled(layout, graph, spacing, ascii=ascii, room=(columns, 16)))
        if not any(line.label for line in tried[-1].numbered):
            break
    return max(tried, key=lambda each: len(each.placards))


class _Ink:
    """A set of cells, kept as a number for each row so that a rectangle is quick to test."""

    def __init__(self, left: int) -> None:
        self._left = left
        self._rows: dict[int, int] = defaultdict(int)

    def add(self, rect: Rect) -> None:
        bits = ((1 << rect.width) - 1) << (rect.x - self._left)
        for y in range(rect.y, rect.y + rect.height):
            self._rows[y] |= bits

    def add_cells(self, cells: Iterable[Cell]) -> None:
        for x, y in cells:
            self._rows[y] |= 1 << (x - self._left)

    def without(self, cells: Iterable[Cell]) -> "_Ink":
        rest = _Ink(self._left)
        rest._rows.update(self._rows)
        for x, y in cells:
            rest._rows[y] &= ~(1 << (x - self._left))
        return rest

    def touches(self, rect: Rect, across: int = 0, down: int = 0) -> bool:
        """Whether any cell is in the rectangle, or within so many cells of it."""
        bits = ((1 << (rect.width + 2 * across)) - 1) << (rect.x - across - self._left)
        rows = self._rows
        return any(rows[y] & bits for y in range(rect.y - down, rect.y + rect.height + down))


class _Signwriter:
    def __init__(self, bare: Sketch, frame: Rect) -> None:
        self._bare = bare
        self._frame = frame
        left = self._frame.x - _APART
        self._boxes, self._lines = _Ink(left), _Ink(left)
        for _, rect in bare.boxes:
            self._boxes.add(rect)
        seen: set[Cell] = set()
        self._crossings: set[Cell] = set()
        for course in bare.courses:
            cells = _outside_boxes(course)
            self._lines.add_cells(cells)
            self._crossings.update(seen.intersection(cells))
            seen.update(cells)

    def write(self) -> dict[str, Placard]:
        """Short lines choose first, having the fewest places."""
        courses = sorted(self._bare.courses, key=lambda course: len(course.cells))
        choices = {course.line.id: _Lazy(self._clear_places(course)) for course in courses}
        numbered = {key for key, places in choices.items() if not any(places)}
        while True:
            plates = [
                around(Rect(x, y, 1, 1) for x, y in course.plate)
                for course in courses
                if course.line.id in numbered
            ]
            wanted = {key: places for key, places in choices.items() if key not in numbered}
            placed = _share_out(wanted, plates)
            if len(placed) == len(wanted):
                return placed
            # The room for those numbers may be under other labels, so all choose again.
            numbered |= wanted.keys() - placed.keys()

    def _clear_places(self, course: Course) -> Iterator[Placard]:
        """The places that no box or line spoils, the best first."""
        label = clean(course.line.label, self._bare.ascii)
        if not label or course.far is None or _MISLEADING.search(label):
            return
        others = self._lines.without(set(_outside_boxes(course)) - self._crossings)
        waiting: list[tuple[float, int, Placard]] = []
        for order, (cost, placard) in enumerate(spots(course, label)):
            # Surroundings only add to a cost, so nothing still to come can beat these.
            while waiting and waiting[0][0] <= cost:
                yield heappop(waiting)[2]
            if _within(placard.rect, self._frame) and self._is_clear(placard, others):
                heappush(waiting, (cost + self._discomfort(placard, others), order, placard))
        yield from (placard for *_, placard in sorted(waiting))

    def _discomfort(self, placard: Placard, others: _Ink) -> int:
        rect, cost = placard.rect, 0
        if not _within(rect, self._bare.drawn):
            cost += _OUTSIDE
        if self._boxes.touches(rect, down=1):
            cost += _AGAINST_A_BOX
        if placard.inline is None and others.touches(rect, across=_APART):
            cost += _CRAMPED
        return cost

    def _is_clear(self, placard: Placard, others: _Ink) -> bool:
        """It covers nothing, and every other line is further from it than its own."""
        rect = placard.rect
        if self._boxes.touches(rect, across=1):
            return False
        if placard.inline is None:
            # Only one row of a stack touches a level line, so the others need more air.
            stacked = placard.align == "centre" and rect.height > 1
            air = _APART if stacked else 2
            near = others.touches(rect, across=air) or others.touches(rect, across=1, down=1)
            return not (near or self._lines.touches(rect, across=1))
        if others.touches(rect._replace(y=rect.y + placard.inline, height=1), across=2):
            return False
        above = rect._replace(height=placard.inline)
        below = rect._replace(y=rect.y + placard.inline + 1, height=rect.height - above.height - 1)
        return not any(
            self._lines.touches(part, across=1) or others.touches(part, across=2, down=1)
            for part in (above, below)
            if part.height
        )


class _Lazy:
    """Places that are found only as they are asked for, since most labels take their first."""

    def __init__(self, source: Iterator[Placard]) -> None:
        self._source = source
        self._found: list[Placard] = []

    def __iter__(self) -> Iterator[Placard]:
        yield from self._found
        for placard in self._source:
            self._found.append(placard)
            yield placard


def _share_out(choices: dict[str, _Lazy], plates: list[Rect]) -> dict[str, Placard]:
    """Each label takes its best free place. One with none left may ask a single other to move."""
    placed: dict[str, Placard] = {}

    def free_place(key: str, taken: list[Rect]) -> Placard | None:
        free = (each for each in choices[key] if not any(_crowd(each.rect, r) for r in taken))
        return next(free, None)

    def displace(key: str) -> None:
        for placard in choices[key]:
            rivals = [other for other in placed if _crowd(placard.rect, placed[other].rect)]
            if len(rivals) != 1 or any(_crowd(placard.rect, plate) for plate in plates):
                continue
            staying = [each.rect for other, each in placed.items() if other != rivals[0]]
            if moved := free_place(rivals[0], [placard.rect, *plates, *staying]):
                placed[rivals[0]], placed[key] = moved, placard
                return

    for key in choices:
        if placard := free_place(key, [*plates, *(each.rect for each in placed.values())]):
            placed[key] = placard
        else:
            displace(key)
    return placed


def _frame(bare: Sketch, room: Room, aside: int) -> Rect:
    """Where labels may stand: in the drawing, so far to each side, and in the spare rows."""
    whole, drawn = bare.extent, bare.drawn
    spare = max(room[1] - whole.height, 0)
    above = spare if bare.tray or bare.listed else spare // 2
    return Rect(drawn.x - aside, drawn.y - above, whole.width + 2 * aside, drawn.height + spare)


def _outside_boxes(course: Course) -> list[Cell]:
    return course.cells[1:-1] if course.far else course.cells[1:]


def _within(rect: Rect, frame: Rect) -> bool:
    return (
        frame.x <= rect.x <= frame.x + frame.width - rect.width
        and frame.y <= rect.y <= frame.y + frame.height - rect.height
    )


def _crowd(one: Rect, other: Rect) -> bool:
    """Whether two texts are so close that they could be read as one."""
    return (
        one.y <= other.y + other.height
        and other.y <= one.y + one.height
        and one.x < other.x + other.width + _APART
        and other.x < one.x + one.width + _APART
    )
