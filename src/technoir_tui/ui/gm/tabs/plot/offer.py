"""Looking for a gentle tidy that is worth offering, on a thread of its own."""

import threading
from contextlib import suppress

from technoir_tui import diagram
from technoir_tui.diagram import Graph, Layout, Untangling
from technoir_tui.ui.gm.workspace import Workspace

# On a larger map the search takes many seconds, so it waits to be asked for.
MOST_LINKS = 150


class _MapChangedError(Exception):
    """The map has changed since the search began."""


class TidyOffer:
    def __init__(self, game: Workspace) -> None:
        self._game = game
        self._layout: Layout | None = None
        self._found: Untangling | None = None

    def for_map(self, layout: Layout, graph: Graph) -> Untangling | None:
        """None until the search for this layout has found something. It starts that search."""
        if layout != self._layout:
            self._layout, self._found = layout, None
            if len(graph.lines) <= MOST_LINKS:
                threading.Thread(target=self._search, args=(layout, graph), daemon=True).start()
        return self._found

    def _search(self, layout: Layout, graph: Graph) -> None:
        def go_on(_: float) -> None:
            if layout is not self._layout:
                raise _MapChangedError

        def show(found: Untangling) -> None:
            if layout is self._layout:
                self._found = found
                self._game.redraw()

        with suppress(_MapChangedError):
            if found := diagram.worth_untangling(layout, graph, go_on):
                self._game.host.soon(lambda: show(found))
