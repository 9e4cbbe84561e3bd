"""The plot map, as far as the players know it."""

from technoir_tui import diagram
from technoir_tui.commands.language.names import Choice, fitting
from technoir_tui.rules.mystery import plot
from technoir_tui.seats.case import Subject
from technoir_tui.ui.players.feed import Feed
from technoir_tui.ui.players.panes.pane import Pane, Scroll
from technoir_tui.ui.shared.background import Background
from technoir_tui.ui.shared.map_painter import Framing, MapPainter
from technoir_tui.ui.shared.viewport import Lighting, Viewport
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.layout import Rows, rule


class _NodePage(Scroll):
    """One node in words."""

    def __init__(self, feed: Feed, name: str) -> None:
        super().__init__(feed)
        self._name = name

    def rows(self, width: int) -> Rows:
        subject = self.feed.seats.outlook("").case.subject(self._name) or Subject(self._name, "")
        parts = {
            "Links": [way.sentence for way in subject.ways],
            "Heard": [each.text for each in subject.heard],
            "Notes": [each.text for each in subject.notes]
            or ["None yet. A player adds one with jot."],
        }
        rows = [rule(width, subject.name, "Space: the picture")]
        for title, texts in parts.items():
            for index, text in enumerate(texts):
                rows += layout.labelled("" if index else title, text, width - 1)
        return rows


class KnownMap(Pane):
    title = "Map"

    def __init__(self, feed: Feed, background: Background, *, ascii: bool) -> None:
        super().__init__(feed)
        self._node = ""
        self._viewport = Viewport(self._select)
        self._background = background
        self._painter = MapPainter(ascii=ascii)
        self._picture: diagram.Picture | None = None
        self._opened: _NodePage | None = None

    def _select(self, key: str) -> None:
        if key in self.feed.campaign.map.nodes:
            self._node = key

    def render(self, width: int, height: int) -> Rows:
        chart = self.feed.view.campaign.map
        if not chart.nodes:
            return [rule(width), *layout.advice(["You know of nothing yet."], width)]
        if self._node not in chart.nodes:
            self._node, self._opened = next(iter(chart.nodes)), None
        if self._opened:
            return self._opened.render(width, height)
        painter, room = self._painter.take(chart, self.feed.view.drawing), (width - 2, height - 2)
        painter.prepare(self._background)
        if not painter.is_ready:
            said = f"One moment: {self._background.progress}"
            return [rule(width), *layout.advice([said], width)]
        spacing = painter.spacing(room) if painter.has_room_for_labels(room) else None
        framing = Framing(room, spacing)
        self._picture = picture = painter.picture(framing)
        legend = self._legend(framing, width)[: max(height - picture.height - 2, height // 4)]
        lighting = Lighting(chart, {self._node, *(link.id for link in chart.links_of(self._node))})
        rows = self._viewport.render(picture, lighting, room[0], room[1] - len(legend), self._node)
        return [
            rule(width, note=self._viewport.more),
            *rows,
            rule(width, chart.nodes[self._node].name, "Space: what you know of it"),
            *legend,
        ]

    def _legend(self, framing: Framing, width: int) -> Rows:
        """The links that are drawn with only a number, the selected node's first."""
        chart = self._painter.chart
        near = chart.links_of(self._node)
        unsaid = [chart.links[line.id] for line in self._painter.sketch(framing).numbered]
        rows: Rows = []
        for link in sorted(unsaid, key=lambda link: link not in near):
            rows += layout.wrap(plot.sentence(chart, link), width - 1, f"{link.number:>3}  ")
        return rows

    @property
    def more(self) -> str:
        return self._opened.more if self._opened else ""

    def move(self, dx: int, dy: int) -> None:
        if self._opened:
            self._opened.move(dx, dy)
        elif self._picture:
            self._node = diagram.nearest(self._picture, self._node, dx, dy) or self._node

    def page(self, step: int) -> None:
        node = self.feed.campaign.map.nodes.get(self._node)
        self._opened = _NodePage(self.feed, node.name) if node and not self._opened else None

    def search(self, text: str) -> bool:
        nodes = [Choice(node.name, key) for key, node in self.feed.campaign.map.nodes.items()]
        found = fitting(text, nodes) if text.strip() else []
        self._opened = None
        if found:
            self._node = found[0].value
        return bool(found)
