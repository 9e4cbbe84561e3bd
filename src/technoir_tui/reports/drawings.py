"""Keeping the saved drawings in step: the GM's, and the players' own, made from their view."""

from collections.abc import Callable

from technoir_tui.reports import maps
from technoir_tui.reports.views import PLAYERS, View, known_map
from technoir_tui.rules.campaign import PlotMap
from technoir_tui.storage.campaign.state import Document, State


def updated(chart: PlotMap, drawings: Document, before: State | None) -> Document:
    """Each drawing is touched only if its own graph changed, so a secret never shifts a line."""
    drawings = dict(drawings)
    sides: dict[str, Callable[[PlotMap], PlotMap]] = {
        str(chart.story): lambda whole: whole,
        PLAYERS: known_map,
    }
    for key, side in sides.items():
        drawing, seen = drawings.get(key, {}), side(chart)
        if (
            not before
            or before.drawing.get(key, {}) != drawing
            or before.campaign.map.story != chart.story
            or maps.graph_of(side(before.campaign.map)) != maps.graph_of(seen)
        ):
            drawings[key] = maps.layout_of(seen, drawing).to_data()
    return drawings


def tidied(view: View, progress: Callable[[float], None] | None) -> Document:
    from technoir_tui.diagram import Layout, tidy

    layout = tidy(Layout.from_data(view.drawing), maps.graph_of(view.campaign.map), progress)
    return {PLAYERS if view.players else str(view.campaign.map.story): layout.to_data()}
