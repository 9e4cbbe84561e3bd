"""A layout being worked on: boxes and lines on a board, and the ways to improve them."""

from collections.abc import Iterable, Mapping

from technoir_tui.diagram.arranging.pegboard import Pegboard
from technoir_tui.diagram.arranging.router import connect, crossings, obstacles, price
from technoir_tui.diagram.geometry import Slot
from technoir_tui.diagram.graph import Graph, MapLine
from technoir_tui.diagram.layout import Layout, Route, joins

# A line that costs more than this for each slot that it spans is probably being held up.
_FAIR_PRICE = 30


class LayoutDraft:
    def __init__(self, graph: Graph, places: Mapping[str, Slot], *, flush: bool = False) -> None:
        self.graph = graph
        self.places = dict(places)
        self.board = Pegboard(places.values(), flush=flush)
        for slot in places.values():
            self.board.add_box(slot)

    @classmethod
    def keeping(
        cls, graph: Graph, places: Mapping[str, Slot], routes: Mapping[str, Route]
    ) -> "LayoutDraft":
        """With those of these routes that still hold."""
        draft = cls(graph, places)
        for line in graph.lines:
            route = routes.get(line.id)
            if route is not None and joins(route, places.get(line.start), places.get(line.end)):
                draft.board.restore(line.id, route)
        return draft

    def routes(self) -> dict[str, Route]:
        board = self.board
        return {line.id: board.route(line.id) for line in self.lines(board.claims)}

    def layout(self, pins: frozenset[str]) -> Layout:
        places = {box.id: self.places[box.id] for box in self.graph.boxes if box.id in self.places}
        return Layout(places, pins.intersection(places), self.routes(), sound=True)

    def lines(self, ids: Iterable[str]) -> list[MapLine]:
        """These lines in the graph's order, whatever order they were found in."""
        wanted = set(ids)
        return [line for line in self.graph.lines if line.id in wanted]

    def span(self, line: MapLine) -> int:
        (x, y), (to_x, to_y) = self.places[line.start], self.places[line.end]
        return abs(x - to_x) + abs(y - to_y)

    def waiting(self) -> list[MapLine]:
        """The lines with both boxes placed and no route, shortest first."""
        lines = [
            line
            for line in self.graph.lines
            if line.id not in self.board.claims
            and line.start in self.places
            and line.end in self.places
        ]
        return sorted(lines, key=self.span)

    def broken(self, line: MapLine) -> bool:
        return len(self.board.claims[line.id]) != 1

    def connect(self, lines: Iterable[MapLine]) -> int:
        """Route lines in this order; the price of them all."""
        total = 0
        for line in lines:
            connect(self.board, line.id, self.places[line.start], self.places[line.end])
            total += price(self.board, line.id)
        return total

    def reroute(self, lines: list[MapLine]) -> bool:
        """Route these lines again in this order, and keep the result if it is better."""
        before, old = 0, {}
        for line in lines:
            before += price(self.board, line.id)
            old[line.id] = self.board.lift(line.id)
        after = 0
        for line in lines:
            after += self.connect([line])
            if after >= before:
                break
        else:
            return True
        for line_id in old:
            self.board.lift(line_id)
        for line_id, claims in old.items():
            self.board.lay(line_id, claims)
        return False

    def improve(self, line: MapLine) -> None:
        """Let a line go before others that break it, send it far round, or cross it."""
        board = self.board
        if price(board, line.id) > _FAIR_PRICE * (self.span(line) + 2):
            claims = board.lift(line.id)
            in_the_way = obstacles(board, self.places[line.start], self.places[line.end])
            board.lay(line.id, claims)
            if self._go_first(line, in_the_way):
                return
        if self.broken(line):
            here, there = (
                board.holders(board.doorstep(self.places[end])) for end in (line.start, line.end)
            )
            for crowd in (here, there, here + there):
                if self._go_first(line, crowd):
                    return
        elif crossed := crossings(board, line.id):
            self._go_first(line, board.holders(crossed))

    def _go_first(self, line: MapLine, ids: list[str]) -> bool:
        others = [other for other in self.lines(ids) if other is not line]
        return self.reroute([line, *sorted(others, key=self.span)])
