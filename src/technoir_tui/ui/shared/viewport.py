"""A window on a map's picture, which follows the selection and otherwise keeps still."""

from collections.abc import Callable, Collection
from functools import partial

from rich.cells import cell_len
from rich.segment import Segment
from rich.text import Text

from technoir_tui.diagram import Picture, Rect, Run
from technoir_tui.rules.campaign import PlotMap
from technoir_tui.ui.toolkit.layout import Rows
from technoir_tui.ui.toolkit.marks import clickable

MARGIN_X, MARGIN_Y = 25, 6  # one slot, so that the next node shows on every side


class Viewport:
    def __init__(self, select: Callable[[str], object]) -> None:
        """`select` is given the id of a node or a link that is clicked."""
        self._select = select
        # From the layout's own origin, so that the view stays put when the picture grows.
        self._corner: tuple[int, int] | None = None
        self.more = ""

    def recentre(self) -> None:
        self._corner = None

    def render(
        self,
        picture: Picture,
        chart: PlotMap,
        width: int,
        height: int,
        follow: str = "",
        lit: Collection[str] = (),
    ) -> Rows:
        box = picture.boxes.get(follow, Rect(0, 0, 0, 0))
        if self._corner:
            x, y = self._corner[0] + picture.origin[0], self._corner[1] + picture.origin[1]
        else:
            x, y = box.x - (width - box.width) // 2, box.y - (height - box.height) // 2
        x = _follow(x, width, picture.width, box.x, box.width, MARGIN_X, fresh=not self._corner)
        y = _follow(y, height, picture.height, box.y, box.height, MARGIN_Y, fresh=not self._corner)
        self._corner = x - picture.origin[0], y - picture.origin[1]
        beyond = (x > 0, y > 0, y + height < picture.height, x + width < picture.width)
        self.more = "".join(sign for sign, there in zip("◂▴▾▸", beyond, strict=True) if there)
        return [
            self._row(picture.row(row), chart, lit, x, width)
            if 0 <= row < picture.height
            else Text()
            for row in range(y, y + height)
        ]

    def _row(
        self, runs: list[Run], chart: PlotMap, lit: Collection[str], x: int, width: int
    ) -> Text:
        row, at = Text(" " * max(-x, 0)), 0
        for run in runs:
            size = cell_len(run.text)
            start, end = max(x - at, 0), min(x + width - at, size)
            at += size
            if start < end:
                # Splitting a segment keeps its width where the edge cuts a wide character.
                text = (
                    run.text
                    if end - start == size
                    else Segment(run.text).split_cells(end)[0].split_cells(start)[1].text
                )
                piece = Text(text, _style(run, chart, lit))
                if run.owners:
                    piece = clickable(piece, partial(self._select, run.owners[0]))
                row.append(piece)
        return row


def _follow(
    at: int, room: int, size: int, start: int, length: int, margin: int, *, fresh: bool
) -> int:
    if size <= room:
        return -((room - size) // 2) if fresh else min(max(at, size - room), 0)
    margin = max(min(margin, (room - length) // 2), 0)
    at = min(max(at, start + length + margin - room), start - margin)
    return min(max(at, 0), size - room)


def _style(run: Run, chart: PlotMap, lit: Collection[str]) -> str:
    node = chart.nodes.get(run.owners[0]) if run.owners else None
    if any(owner in lit for owner in run.owners):
        return "accent" if run.part in ("name", "number") else "lit"
    if node and run.part == "tag":
        return f"kind.{node.kind}"
    plain = run.part in ("blank", "number", "label") or (
        run.part == "name" and not (node and node.resolved)
    )
    return "" if plain else "rule"
