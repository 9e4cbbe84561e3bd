"""A window on a map's picture, which follows the selection and otherwise keeps still."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial

from rich.cells import cell_len
from rich.segment import Segment
from rich.text import Span, Text

from technoir_tui.diagram import Picture, Rect, Run
from technoir_tui.reports.map.map_marks import MapMark, Marks
from technoir_tui.rules.model.plot_map import PlotMap
from technoir_tui.ui.toolkit.layout import Rows
from technoir_tui.ui.toolkit.marks import click_style
from technoir_tui.ui.toolkit.memo import Memo

MARGIN_X, MARGIN_Y = 25, 6  # one slot, so that the next node shows on every side
MARK_STYLES: dict[MapMark, str] = {
    "known": "good",
    "misled": "warning",
    "hidden": "quiet",
    "new": "warning",
}


@dataclass(frozen=True)
class Lighting:
    """What decides the style of each part of a picture."""

    chart: PlotMap
    lit: Collection[str] = ()  # the ids of the selection
    marks: Marks = field(default_factory=dict)

    def style(self, run: Run) -> str:
        if any(owner in self.lit for owner in run.owners):
            return "accent" if run.part in ("name", "number") else "lit"
        owner = run.owners[0] if run.owners else ""
        if mark := self.marks.get(owner):
            return MARK_STYLES[mark]
        node = self.chart.nodes.get(owner)
        if node and run.part == "tag":
            return f"kind.{node.kind}"
        if node and run.part == "name":
            return "rule" if node.resolved else ""
        return "" if run.part in ("blank", "number", "label") else "rule"


class Viewport:
    def __init__(self, select: Callable[[str], object]) -> None:
        """`select` is given the id of a node or a link that is clicked."""
        self._select = select
        # From the layout's own origin, so that the view stays put when the picture grows.
        self._corner: tuple[int, int] | None = None
        self._rows: Memo[Rows] = Memo()
        self.more = ""

    def recentre(self) -> None:
        self._corner = None

    def render(
        self, picture: Picture, lighting: Lighting, width: int, height: int, follow: str = ""
    ) -> Rows:
        """Each row starts with a blank, which is not part of `width`."""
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

        def rows() -> Rows:
            return [self._row(picture, lighting, x, row, width) for row in range(y, y + height)]

        return self._rows.get((picture, lighting, x, y, width, height), rows)

    def _row(self, picture: Picture, lighting: Lighting, x: int, y: int, width: int) -> Text:
        if not 0 <= y < picture.height:
            return Text()
        row, at = " " * (1 + max(-x, 0)), 0
        spans = []
        for run in picture.row(y):
            size = cell_len(run.text)
            start, end = max(x - at, 0), min(x + width - at, size)
            at += size
            if start >= end:
                continue
            text = run.text
            if end - start < size:
                # Splitting a segment keeps its width where the edge cuts a wide character.
                text = Segment(text).split_cells(end)[0].split_cells(start)[1].text
            first, row = len(row), row + text
            if style := lighting.style(run):
                spans.append(Span(first, len(row), style))
            if run.owners:
                click = click_style(partial(self._select, run.owners[0]))
                spans.append(Span(first, len(row), click))
        return Text(row, spans=spans)


def _follow(
    at: int, room: int, size: int, start: int, length: int, margin: int, *, fresh: bool
) -> int:
    if size <= room:
        return -((room - size) // 2) if fresh else min(max(at, size - room), 0)
    margin = max(min(margin, (room - length) // 2), 0)
    at = min(max(at, start + length + margin - room), start - margin)
    return min(max(at, 0), size - room)
