"""Drawing a plot map for a window, with each slow step done again only when its inputs change."""

import sys
from collections.abc import Set
from dataclasses import dataclass, field, replace
from functools import partial

from technoir_tui import diagram
from technoir_tui.diagram import Graph, Layout, Picture, Room, Sketch, Spacing
from technoir_tui.reports.map import drawings, map_marks, maps
from technoir_tui.reports.map.map_marks import Marks
from technoir_tui.rules.model.plot_map import PlotMap
from technoir_tui.storage.campaign.state import Document
from technoir_tui.ui.shared.background import Background
from technoir_tui.ui.toolkit.memo import Memo


@dataclass(frozen=True)
class Framing:
    """How a map is to be drawn."""

    room: Room
    spacing: Spacing | None = None  # with none, the lines carry numbers
    only: Set[str] | None = None
    marks: Marks = field(default_factory=dict)


class MapPainter:
    def __init__(self, *, ascii: bool) -> None:
        self._ascii = ascii
        self._graph: Memo[Graph] = Memo()
        self._layout: Memo[Layout] = Memo()
        self._spacing: Memo[Spacing] = Memo()
        self._width: Memo[int] = Memo()
        self._sketch: Memo[Sketch] = Memo()
        self._picture: Memo[Picture] = Memo()
        self.chart = PlotMap()
        self._drawing: Document = {}

    def take(self, chart: PlotMap, drawing: Document) -> "MapPainter":
        self.chart, self._drawing = chart, drawing
        return self

    def has(self, chart: PlotMap, drawing: Document) -> bool:
        return (chart, drawing) == (self.chart, self._drawing)

    @property
    def graph(self) -> Graph:
        return self._graph.get((self.chart,), lambda: maps.graph_of(self.chart, ascii=self._ascii))

    @property
    def layout(self) -> Layout:
        inputs = self.graph, self._drawing
        return self._layout.get(inputs, lambda: maps.layout_of(self.chart, self._drawing))

    @property
    def is_ready(self) -> bool:
        """False while a map that was written by hand waits for its long layout."""
        if not drawings.is_long(self.chart, self._drawing):
            return True
        return self._layout.holds((self.graph, self._drawing))

    def prepare(self, background: Background) -> None:
        if self.is_ready or background.busy:
            return
        inputs = self.graph, self._drawing
        work = partial(maps.layout_of, self.chart, self._drawing)
        background.start("drawing", work, lambda made: self._layout.get(inputs, lambda: made))

    def has_room_for_labels(self, room: Room) -> bool:
        return bool(diagram.spacing_for(self.layout, self.graph, room, ascii=self._ascii))

    def spacing(self, room: Room) -> Spacing:
        inputs = self.layout, self.graph, room
        return self._spacing.get(
            inputs, lambda: diagram.scrolling_spacing(*inputs, ascii=self._ascii)
        )

    def widest_within(self, columns: int) -> int:
        """The width of the labelled drawing in so many columns or, if none fits, of the other."""
        layout, graph = self.layout, self.graph

        def measure() -> int:
            room = columns, sys.maxsize
            spacing = diagram.spacing_for(layout, graph, room, ascii=self._ascii)
            return diagram.sketch(layout, graph, spacing or diagram.NARROWEST).drawn.width

        return self._width.get((layout, graph, columns), measure)

    def sketch(self, framing: Framing) -> Sketch:
        inputs = self.layout, self.graph, replace(framing, marks={})
        return self._sketch.get(inputs, lambda: self._sketched(framing))

    def picture(self, framing: Framing, selected: str | None = None) -> Picture:
        plan = self.sketch(framing)

        def paint() -> Picture:
            marked = map_marks.marked(self.graph, framing.marks, ascii=self._ascii)
            return diagram.paint(plan.restyled(marked), selected)

        return self._picture.get((plan, framing.marks, selected), paint)

    def _sketched(self, framing: Framing) -> Sketch:
        layout, graph, room, only = self.layout, self.graph, framing.room, framing.only
        if not framing.spacing:
            return diagram.sketch(layout, graph, ascii=self._ascii, width=room[0], only=only)
        return diagram.labelled(
            layout, graph, framing.spacing, ascii=self._ascii, room=room, only=only
        )
