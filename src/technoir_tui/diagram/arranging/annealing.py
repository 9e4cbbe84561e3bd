"""Arrange boxes in slots by simulated annealing, judging each line as if it were straight."""

from collections.abc import Callable, Iterator
from math import log
from random import Random

from technoir_tui.diagram.arranging.estimate import crossed, length, segment
from technoir_tui.diagram.geometry import Slot, bounds

_CROSSING = 4.0
_STRETCH = 250  # moves between two reports of progress
_NEAR = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class Arrangement:
    """Boxes, by their index, in a frame of slots. Those in `fixed` never move."""

    def __init__(
        self,
        count: int,
        pairs: list[tuple[int, int]],
        frame: list[Slot],
        fixed: dict[int, Slot],
        seed: int,
    ) -> None:
        # Only random() is promised to give the same numbers in every version of Python.
        self._random = Random(seed).random
        self._pairs = pairs
        self._movable = [box for box in range(count) if box not in fixed]
        pinned = set(fixed.values())
        self._open = [slot for slot in frame if slot not in pinned]
        shuffled = iter(sorted(self._open, key=lambda _: self._random()))
        self.places = [fixed[box] if box in fixed else next(shuffled) for box in range(count)]
        self._owners: dict[Slot, int | None] = dict.fromkeys(self._open)
        self._owners.update((self.places[box], box) for box in self._movable)
        self._neighbours: list[list[int]] = [[] for _ in range(count)]
        self._edges: list[list[int]] = [[] for _ in range(count)]
        for edge, pair in enumerate(pairs):
            for box, other in (pair, pair[::-1]):
                self._neighbours[box].append(other)
                self._edges[box].append(edge)
        left, top, right, bottom = bounds([*frame, *pinned])
        # Negative offsets index from the end.
        across = [*range(right - left + 1), *range(left - right, 0)]
        down = [*range(bottom - top + 1), *range(top - bottom, 0)]
        self._lengths = [[length(dx, dy) for dy in down] for dx in across]

    def shorten(self, moves: int, tick: Callable[[int], None]) -> None:
        """Bring linked boxes together. These moves are cheap, and find the overall shape."""
        for box, slot, other, allowance in self._proposals(moves, 2.5, 0.3, tick):
            if self._lengthening(box, slot, other) < allowance:
                self._swap(box, slot, other)

    def untangle(self, moves: int, tick: Callable[[int], None]) -> None:
        """Go on, counting crossings too."""
        places, pairs = self.places, self._pairs
        segments = [segment(places[a], places[b]) for a, b in pairs]
        tangles: dict[int, float] = {}

        def tangle(edge: int) -> float:
            if edge not in tangles:
                tangles[edge] = crossed(segments[edge], segments)
            return tangles[edge]

        for box, slot, other, allowance in self._proposals(moves, 0.9, 0.15, tick):
            allowance -= self._lengthening(box, slot, other)
            if allowance < -2 * _CROSSING:
                continue
            edges = self._edges[box] + (self._edges[other] if other is not None else [])
            allowance += _CROSSING * sum(map(tangle, edges))
            if allowance <= 0:
                continue
            home, before = places[box], segments[:]
            self._swap(box, slot, other)
            for edge in edges:
                segments[edge] = segment(places[pairs[edge][0]], places[pairs[edge][1]])
            for edge in edges:
                allowance -= _CROSSING * crossed(segments[edge], segments)
                if allowance <= 0:
                    self._swap(box, home, other)
                    segments[:] = before
                    break
            else:
                tangles.clear()

    def _proposals(
        self, moves: int, hot: float, cold: float, tick: Callable[[int], None]
    ) -> Iterator[tuple[int, Slot, int | None, float]]:
        """A box, a slot for it, the box now there, and how much worse the move may make things."""
        random, movable, owners, places = self._random, self._movable, self._owners, self.places
        if not movable:
            return
        for made in range(0, moves, _STRETCH):
            heat = hot * (cold / hot) ** (made / moves)
            for _ in range(_STRETCH):
                box = movable[int(random() * len(movable))]
                neighbours = self._neighbours[box]
                pick = int(random() * (len(neighbours) + 1))
                x, y = places[neighbours[pick] if pick < len(neighbours) else box]
                dx, dy = _NEAR[int(random() * len(_NEAR))]
                slot = x + dx, y + dy
                if slot not in owners:
                    slot = self._open[int(random() * len(self._open))]
                if owners[slot] != box:
                    yield box, slot, owners[slot], -heat * log(1 - random())
            tick(_STRETCH)

    def _lengthening(self, box: int, slot: Slot, other: int | None) -> float:
        places, lengths = self.places, self._lengths
        (x, y), (to_x, to_y) = places[box], slot
        change = 0.0
        for neighbour in self._neighbours[box]:
            if neighbour != other:
                at_x, at_y = places[neighbour]
                change += lengths[to_x - at_x][to_y - at_y] - lengths[x - at_x][y - at_y]
        if other is not None:
            for neighbour in self._neighbours[other]:
                if neighbour != box:
                    at_x, at_y = places[neighbour]
                    change += lengths[x - at_x][y - at_y] - lengths[to_x - at_x][to_y - at_y]
        return change

    def _swap(self, box: int, slot: Slot, other: int | None) -> None:
        home = self.places[box]
        self.places[box], self._owners[slot], self._owners[home] = slot, box, other
        if other is not None:
            self.places[other] = home
