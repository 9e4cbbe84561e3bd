"""Keeping the saved drawings in step: the GM's, and the players' own, made from their view."""

from collections.abc import Callable

from technoir_tui.reports import maps
from technoir_tui.reports.players import PLAYERS, View
from technoir_tui.storage.state import Document


def _key(view: View) -> str:
    return PLAYERS if view.players else str(view.campaign.map.story)


def updated(*views: View) -> Document:
    return {_key(view): maps.layout_of(view.campaign.map, view.drawing).to_data() for view in views}


def tidied(gm: View, players: View, progress: Callable[[float], None] | None) -> Document:
    from technoir_tui.diagram import Layout, tidy

    sizes = [len(view.campaign.map.links) for view in (gm, players)]
    share = sizes[0] / (sum(sizes) or 1)

    def lay_out(view: View, start: float, part: float) -> Document:
        def report(done: float) -> None:
            if progress:
                progress(start + part * done)

        return tidy(
            Layout.from_data(view.drawing), maps.graph_of(view.campaign.map), report
        ).to_data()

    return {_key(gm): lay_out(gm, 0, share), _key(players): lay_out(players, share, 1 - share)}
