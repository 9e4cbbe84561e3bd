"""Who holds which point. Every rule that keeps a picture unambiguous is enforced here.

Points are numbered row by row; such a number is a node. A straight piece of line holds one
axis of its node, so another line may cross it at a right angle. A corner, an arrowhead and the
room for a number hold both.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from operator import add
from typing import NamedTuple

from technoir_tui.diagram.geometry import (
    BOX_HEIGHT,
    BOX_TRACKS,
    BOX_WIDTH,
    HOME_REACH,
    SLOT_HEIGHT,
    SLOT_WIDTH,
    TRACKS,
    Cell,
    Point,
    Slot,
    bounds,
    plate_columns,
    track_x,
    walk,
)
from technoir_tui.diagram.layout import Path, Route

LEVEL, UPRIGHT, FULL, SOLID = 1, 2, 3, 7

# Tolls steer lines without forbidding anything.
_HUGGING = 6  # a line along a box's edge takes away its ports
_OUTSIDE = 1  # for each track or row beyond the outermost boxes
_OFF_SCREEN = 60

# Tables for bytes.translate, by what is held.
_PUSH_TOLLS = bytes([0, 12, 12, 40]).ljust(256, bytes(1))
_BOXES_ONLY = bytes(SOLID if held == SOLID else 0 for held in range(256))


class Claim(NamedTuple):
    """What one path holds."""

    path: Path
    nodes: list[int]
    axes: dict[int, int]
    plate: list[Cell]


def axes_along(nodes: list[int]) -> dict[int, int]:
    """The axes that a run of nodes uses at each but its first and last."""
    axes = {}
    for before, node, after in zip(nodes, nodes[1:], nodes[2:], strict=False):
        if node - before != after - node:
            axes[node] = FULL
        else:
            axes[node] = LEVEL if abs(node - before) == 1 else UPRIGHT
    return axes


class Pegboard:
    def __init__(self, slots: Iterable[Slot], *, margin: int = 2, flush: bool = False) -> None:
        """An empty board around these slots. `flush` keeps lines within their rows."""
        left, top, right, bottom = bounds(slots)
        self._track, self._y = (left - margin) * TRACKS, (top - margin) * SLOT_HEIGHT
        self.width = (right - left + 1 + 2 * margin) * TRACKS
        self.height = (bottom - top + 1 + 2 * margin) * SLOT_HEIGHT
        edge, inside = bytes([SOLID]), bytes(self.width - 2)
        self.held = bytearray(
            edge * self.width + (edge + inside + edge) * (self.height - 2) + edge * self.width
        )
        self.toll = self._tolls(left, top, right, bottom, flush)
        self.claims: dict[str, list[Claim]] = {}
        self._plates: set[Cell] = set()

    def _tolls(self, left: int, top: int, right: int, bottom: int, flush: bool) -> bytearray:
        at_home = left >= -HOME_REACH and right <= HOME_REACH
        across = []
        for track in range(self._track, self._track + self.width):
            beyond = max(left * TRACKS - track, track - right * TRACKS - BOX_TRACKS + 1, 0)
            home = -HOME_REACH * TRACKS <= track < HOME_REACH * TRACKS + BOX_TRACKS
            across.append(_OFF_SCREEN if at_home and not home else _OUTSIDE * beyond)
        rows: dict[int, bytes] = {}
        tolls = bytearray()
        for y in range(self._y, self._y + self.height):
            beyond = max(top * SLOT_HEIGHT - y, y - bottom * SLOT_HEIGHT - BOX_HEIGHT + 1, 0)
            toll = _OFF_SCREEN if flush and beyond else _OUTSIDE * (beyond // 2)
            if toll not in rows:
                rows[toll] = bytes(toll + more for more in across)
            tolls += rows[toll]
        return tolls

    def node(self, point: Point) -> int:
        return (point[1] - self._y) * self.width + point[0] - self._track

    def point(self, node: int) -> Point:
        y, track = divmod(node, self.width)
        return track + self._track, y + self._y

    def corner(self, slot: Slot) -> int:
        """The top left node of a slot's box."""
        return self.node((slot[0] * TRACKS, slot[1] * SLOT_HEIGHT))

    def box_nodes(self, slot: Slot, rows: Iterable[int] = range(BOX_HEIGHT)) -> list[int]:
        corner = self.corner(slot)
        return [corner + row * self.width + track for row in rows for track in range(BOX_TRACKS)]

    def doorstep(self, slot: Slot) -> list[int]:
        """The nodes that a line needs in order to leave this slot's box."""
        rows = [self.corner(slot) + row * self.width for row in range(BOX_HEIGHT)]
        sides = [start + track for start in rows for track in (-1, BOX_TRACKS)]
        return sides + self.box_nodes(slot, (-2, -1, BOX_HEIGHT, BOX_HEIGHT + 1))

    def add_box(self, slot: Slot) -> None:
        self._set_box(slot, SOLID, _HUGGING)

    def remove_box(self, slot: Slot) -> None:
        self._set_box(slot, 0, -_HUGGING)

    def _set_box(self, slot: Slot, held: int, toll: int) -> None:
        for node in self.box_nodes(slot):
            self.held[node] = held
        for node in self.box_nodes(slot, (-1, BOX_HEIGHT)):
            self.toll[node] += toll

    def holders(self, nodes: Iterable[int]) -> list[str]:
        """The lines that hold any of these nodes."""
        wanted = {node for node in nodes if self.held[node]}
        return [
            line_id
            for line_id, claims in self.claims.items()
            if wanted and any(not claim.axes.keys().isdisjoint(wanted) for claim in claims)
        ]

    def pushable(self) -> "Pegboard":
        """A copy to search on, where other lines give way at a toll."""
        soft = copy(self)
        soft.held = self.held.translate(_BOXES_ONLY)
        soft.toll = bytearray(map(add, self.toll, self.held.translate(_PUSH_TOLLS)))
        return soft

    def route(self, line_id: str) -> Route:
        return tuple(claim.path for claim in self.claims[line_id])

    def lay(self, line_id: str, claims: Iterable[Claim]) -> None:
        laid = self.claims.setdefault(line_id, [])
        for claim in claims:
            laid.append(claim)
            self._plates.update(claim.plate)
            for node, axes in claim.axes.items():
                self.held[node] |= axes

    def lift(self, line_id: str) -> list[Claim]:
        claims = self.claims.pop(line_id, [])
        for claim in claims:
            self._plates.difference_update(claim.plate)
            for node, axes in claim.axes.items():
                self.held[node] &= ~axes
        return claims

    def restore(self, line_id: str, route: Route) -> bool:
        """Lay a stored route, if it breaks no rule."""
        self.lay(line_id, [])
        for path in route:
            claim = self._stored_claim(path, stub=len(route) == 2)
            if claim is None:
                self.lift(line_id)
                return False
            self.lay(line_id, [claim])
        return True

    def _stored_claim(self, path: Path, stub: bool) -> Claim | None:
        for track, y in (*path.corners, path.plate):
            if not (0 < track - self._track < self.width - 1 and 0 < y - self._y < self.height - 1):
                return None
        nodes = [self.node(point) for point in walk(path.corners)]
        axes = self._axes(nodes, stub)
        plate = axes and self._plate(nodes, axes, self.node(path.plate), path.side)
        if not (axes and plate):
            return None
        return Claim(path, nodes, axes | dict.fromkeys(plate[0], FULL), plate[1])

    def claim(self, nodes: list[int], *, stub: bool = False) -> Claim | None:
        """What a new path would hold, with its number where it is least in the way."""
        axes = self._axes(nodes, stub)
        if not axes:
            return None
        best = min(self._plates_along(nodes, axes), default=None)
        if best is None:
            return None
        _, node, side, taken, cells = best
        turns = [node for node, used in axes_along(nodes).items() if used == FULL]
        corners = tuple(map(self.point, [nodes[0], *turns, nodes[-1]]))
        path = Path(corners, self.point(node), side)
        return Claim(path, nodes, axes | dict.fromkeys(taken, FULL), cells)

    def _axes(self, nodes: list[int], stub: bool) -> dict[int, int] | None:
        """The axes that a path needs at each node outside its boxes, if all are free."""
        if len(nodes) < 3 or len(set(nodes)) < len(nodes):
            return None
        axes = axes_along(nodes)
        # Either end may come to carry an arrowhead. Beside a box it falls between two tracks.
        ends = [nodes[:2]] if stub else [nodes[:2], nodes[:-3:-1]]
        for inside, port in ends:
            if abs(port - inside) != 1:
                if axes[port] == FULL:
                    return None
                axes[port] = FULL
        if stub:
            axes[nodes[-1]] = FULL
        held = self.held
        return None if any(held[node] & need for node, need in axes.items()) else axes

    def _plates_along(
        self, nodes: list[int], axes: dict[int, int]
    ) -> Iterator[tuple[int, int, int, list[int], list[Cell]]]:
        for node in nodes[1:-1]:
            for side in (1, -1):
                if plate := self._plate(nodes, axes, node, side):
                    taken, cells = plate
                    # Closing a free node costs more than closing a line to crossings.
                    harm = sum(
                        (axes[at] != FULL) if at in axes else 3 + self.toll[at] for at in taken
                    )
                    yield harm, node, side, taken, cells

    def _plate(
        self, nodes: list[int], axes: dict[int, int], node: int, side: int
    ) -> tuple[list[int], list[Cell]] | None:
        """The nodes and cells that a number would take at this node, if it fits."""
        if self.held[node] or node not in axes or node == nodes[-1]:
            return None
        index = nodes.index(node)
        step = node - nodes[index - 1]
        if step != nodes[index + 1] - node:
            return None
        upright = abs(step) != 1
        track, y = self.point(node)
        columns = plate_columns(track, side, upright)
        if y % SLOT_HEIGHT < BOX_HEIGHT and any(
            x % SLOT_WIDTH in (BOX_WIDTH, SLOT_WIDTH - 1) for x in columns
        ):
            return None  # the cells beside a box are for arrowheads
        taken = [node]
        while track_x(track + side * len(taken)) in columns:
            taken.append(node + side * len(taken))
        if any(self.held[at] or axes.get(at) != (None if upright else LEVEL) for at in taken[1:]):
            return None
        beyond = side * len(taken)
        turns = axes.get(node + beyond) == FULL and node + beyond != nodes[-1]
        if turns and not upright and track_x(track + beyond) == columns.stop:
            return None  # an ASCII corner between two blanks would not show which way it turns
        cells = [(x, y) for x in columns]
        return (taken, cells) if self._plates.isdisjoint(cells) else None
