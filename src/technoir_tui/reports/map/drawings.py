"""Keeping the saved drawings in step: the GM's, and the players' own, made from their view."""

import json
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import NamedTuple

from technoir_tui.reports.map import maps
from technoir_tui.reports.views import PLAYERS, View
from technoir_tui.rules.knowledge.secrecy import known_map
from technoir_tui.rules.model.plot_map import PlotMap
from technoir_tui.storage.campaign.state import Document, State

Progress = Callable[[float], None]  # is told how much is done, from 0 to 1
QUICK_LINKS = 3  # so many are routed without a noticeable wait


class LongWorkError(Exception):
    """A line needs a long layout or replay. Run `work`, on any thread, and try the line again."""

    def __init__(self, work: Callable[[Progress | None], None]) -> None:
        super().__init__("There is long work to do first.")
        self.work = work


class _Redrawing(NamedTuple):
    key: str  # among the drawings
    drawing: Document
    # The maps to draw in turn. One that was edited by hand comes first, as the screen showed it.
    charts: list[PlotMap]


class Drawings:
    """Makes the drawings that are saved with a change. It remembers those that took long."""

    def __init__(self) -> None:
        self._made: dict[Hashable, Document] = {}

    def updated(self, after: State, before: State, *, quick: bool) -> Document:
        """With `quick`, a long layout that has not been made yet is a `LongWorkError`."""
        drawings = dict(after.drawing)
        redrawings = list(_redrawings(after, before))
        for each in redrawings:
            drawing = each.drawing
            for chart in each.charts:
                long = is_long(chart, drawing)
                if long and (made := self._made.get(_key(chart, drawing))):
                    drawing = made
                elif long and quick:
                    raise LongWorkError(partial(self._prepare, redrawings))
                else:
                    drawing = maps.layout_of(chart, drawing).to_data()
            drawings[each.key] = drawing
        return drawings

    def _prepare(self, redrawings: list[_Redrawing], progress: Progress | None) -> None:
        made = {}
        for each in redrawings:
            drawing = each.drawing
            for chart in each.charts:
                key = _key(chart, drawing)
                drawing = made[key] = maps.layout_of(chart, drawing, progress).to_data()
        self._made = made


def is_long(chart: PlotMap, drawing: Document) -> bool:
    """Whether it would take a while to bring this drawing in step with its map."""
    return len(chart.links.keys() - drawing.get("routes", {}).keys()) > QUICK_LINKS


def _key(chart: PlotMap, drawing: Document) -> Hashable:
    return maps.graph_of(chart), json.dumps(drawing, sort_keys=True)


def _redrawings(after: State, before: State) -> Iterator[_Redrawing]:
    """Each drawing is touched only if its own graph changed, so a secret never shifts a line."""
    if after.document.get("map") == before.document.get("map") and after.drawing == before.drawing:
        return
    old, new = before.campaign.map, after.campaign.map
    sides = {str(new.story): (old, new), PLAYERS: (known_map(old), known_map(new))}
    for key, (was, now) in sides.items():
        drawing = after.drawing.get(key, {})
        if old.story != new.story or drawing != before.drawing.get(key, {}):
            yield _Redrawing(key, drawing, [now])
        elif maps.graph_of(was) != maps.graph_of(now):
            lags = was.links.keys() != drawing.get("routes", {}).keys()
            yield _Redrawing(key, drawing, [was, now] if lags else [now])


def tidied(view: View, progress: Progress | None, *, gently: bool = False) -> Document:
    from technoir_tui.diagram import Layout, tidy, untangle

    chart = view.campaign.map
    graph = maps.graph_of(chart)
    if gently:
        layout = untangle(maps.layout_of(chart, view.drawing), graph, progress).layout
    else:
        layout = tidy(Layout.from_data(view.drawing), graph, progress)
    return {PLAYERS if view.players else str(chart.story): layout.to_data()}
