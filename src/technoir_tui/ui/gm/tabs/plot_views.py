"""The three ways to look at the plot map, and the selection that they share."""

from functools import partial

from rich.text import Text

from technoir_tui import diagram
from technoir_tui.diagram import Layout, Picture
from technoir_tui.reports import maps
from technoir_tui.rules.campaign import Link, Node, PlotMap
from technoir_tui.rules.world import city_of
from technoir_tui.ui.gm.tabs.tab import step
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.shared.viewport import Viewport
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.layout import Rows, Window, rule
from technoir_tui.ui.toolkit.marks import clickable


class PlotViews:
    def __init__(self, game: Workspace) -> None:
        self.game = game
        self.mode = "map"
        self.story = 0  # an earlier map's number
        self._kind = self._city = ""
        self._selected = self._link = ""
        self._size = 78, 14
        self._whole, self._closeup = Viewport(self._pick), Viewport(self._pick)
        self._list = Window()
        self._layout: tuple[object, Layout] | None = None
        self._picture: tuple[object, Picture] | None = None

    @property
    def chart(self) -> PlotMap:
        campaign = self.game.campaign
        return next((each for each in campaign.old_maps if each.story == self.story), campaign.map)

    def _shown(self) -> list[str]:
        return [
            key
            for key, node in self.chart.nodes.items()
            if self._kind in ("", node.kind) and self._city in ("", city_of(key))
        ]

    @property
    def selected(self) -> str:
        """At first, the node with the most links."""
        if self._selected not in (shown := self._shown()):
            self._selected = max(shown, key=lambda key: len(self.chart.links_of(key)), default="")
        return self._selected

    @property
    def node(self) -> Node | None:
        return self.chart.nodes.get(self.selected)

    @property
    def link(self) -> Link | None:
        link = self.chart.links.get(self._link)
        return link if link and self.selected in (link.start, link.end) else None

    def select(self, key: str) -> None:
        if key not in self._shown():
            self._kind = self._city = ""
        self._selected, self._link = key, ""
        self._closeup.recentre()

    def _pick(self, key: str) -> None:
        """A node or a link, by a click."""
        if key in self.chart.nodes:
            self.select(key)
        elif link := self.chart.links.get(key):
            if self.selected not in (link.start, link.end):
                self.select(link.start)
            self._link = key

    def show(self, mode: str) -> None:
        self.mode, self._link = mode, ""
        self._closeup.recentre()

    def narrow(self, kind: str, city: str, story: int) -> None:
        self._kind, self._city, self.story = kind, city, story
        self._whole.recentre()

    def next_link(self) -> None:
        keys = ["", *(link.id for link in self.chart.links_of(self.selected))]
        self._link = keys[(keys.index(self.link.id if self.link else "") + 1) % len(keys)]

    def move(self, dx: int, dy: int) -> None:
        if not self.node:
            return
        if self.mode == "list":
            self.select(step(self._listed(), self.selected, dy))
            return
        dy = max(min(dy, 1), -1)
        if self.mode == "map":
            self.select(diagram.nearest(self._drawn(), self.selected, dx, dy) or self.selected)
        elif to := diagram.nearest(self._drawn(), self._followed(), dx, dy):
            between = self.chart.between(self.selected, to)
            self._link = between[0].id if between else ""
        elif dy and not self.link:
            self.next_link()

    def _followed(self) -> str:
        return (
            self.link.other(self.selected) if self.link and self.mode == "focus" else self.selected
        )

    def laid_out(self) -> Layout:
        saved = self.chart, self.game.table.state.drawing.get(str(self.chart.story), {})
        if not self._layout or self._layout[0] != saved:
            self._layout = saved, maps.layout_of(*saved)
        return self._layout[1]

    def _drawn(self) -> Picture:
        ascii, (width, height) = self.game.host.config.ascii, self._size
        chosen = self.link.id if self.link else self.selected
        looks = (
            self.chart,
            self.laid_out(),
            self.mode,
            chosen,
            self.selected,
            self._kind,
            self._city,
            width,
        )
        if not self._picture or self._picture[0] != looks:
            graph = maps.graph_of(self.chart, ascii=ascii)
            if self.mode == "focus":
                lit = self.link.id if self.link else None
                picture = diagram.focus(
                    graph, self.selected, width, height, ascii=ascii, selected=lit
                )
            else:
                only = set(self._shown()) if self._kind or self._city else None
                picture = diagram.draw(
                    self.laid_out(), graph, ascii=ascii, width=width, only=only, selected=chosen
                )
            self._picture = looks, picture
        return self._picture[1]

    def render(self, width: int, height: int, *, focused: bool) -> Rows:
        if not (node := self.node):
            return [
                rule(width, self._title()),
                *layout.advice(["Nothing fits. `F` shows more."], width),
            ]
        if self.mode == "list":
            return self._as_list(node, width, height, focused=focused)
        # The strip keeps its height, so that the picture does not jump as the selection moves.
        strip = 0 if height < 9 else min(max(height // 7, 2), 5)
        if self.mode == "focus":
            self._size = width - 2, height - 1
            strip = min(strip, max(height - 1 - self._drawn().height, 0))
        self._size = width - 2, height - 1 - strip
        around = self.chart.links_of(node.id) if self.mode == "map" else []
        links = [self.link] if self.link else around
        viewport = self._closeup if self.mode == "focus" else self._whole
        lit = {node.id, self._followed(), *(link.id for link in links)}
        rows = viewport.render(self._drawn(), self.chart, *self._size, self._followed(), lit)
        heading = self._heading(self.chart.nodes[self._followed()])
        divider = rule(width, heading, f"{self._title()} {viewport.more}".strip())
        return [*(Text(" ").append(row) for row in rows), divider, *self._in_words(width, strip)]

    def _title(self) -> str:
        cities = (each.name for each in self.game.campaign.cities if each.id == self._city)
        parts = {
            f"Story {self.story}, to look at": self.story,
            f"{self._kind.title()}s": self._kind,
            **dict.fromkeys(cities, True),
            "Focus": self.mode == "focus",
        }
        return layout.signs(parts, " · ")

    def _heading(self, node: Node) -> Text:
        marks = {
            node.kind: True,
            "revealed": node.shown == "known",
            "resolved": node.resolved,
            "pinned": self.laid_out().pinned(node.id),
            f"owes {node.owes}": node.owes,
        }
        facts = ", ".join(mark for mark, holds in marks.items() if holds)
        return Text.assemble((node.name, "accent"), (f"  {facts}", "quiet"))

    def _spelled(self, node: Node, link: Link) -> Text:
        """A link as it reads from this node."""
        other, label = self.chart.nodes[link.other(node.id)].name, link.label or "(why?)"
        if link.mutual:
            said = Text.assemble("↔ ", other, (f": {label}", "quiet"))
        elif link.start == node.id:
            said = Text.assemble("→ ", (label, "quiet"), f" {other}")
        else:
            said = Text.assemble("← ", other, (f" {label}", "quiet"))
        number = Text(f"{link.number:>2}", "cursor" if link is self.link else "key")
        line = Text.assemble(layout.pointer(link is self.link), number, " ", said)
        return clickable(line, partial(self._pick, link.id))

    def _in_words(self, width: int, height: int) -> Rows:
        node = self.chart.nodes[self._followed()]
        links = self.chart.links_of(node.id)
        if self.mode == "focus" or not links:
            about = self.game.desk.description(node.id)
            return layout.cut(layout.wrap(about, width - 1, " ", "quiet"), height, width)
        at = links.index(self.link) if self.link else 0
        return layout.flow([self._spelled(node, link) for link in links], at, width, height, " ")

    def _listed(self) -> list[str]:
        nodes = self.chart.nodes
        return sorted(self._shown(), key=lambda key: (nodes[key].kind, nodes[key].name.casefold()))

    def _as_list(self, node: Node, width: int, height: int, *, focused: bool) -> Rows:
        left, keys = min(width // 2, 44), self._listed()
        rows = []
        for key in keys:
            each = self.chart.nodes[key]
            name = layout.selectable(
                Text(each.name, "undone" if each.resolved else ""), key == node.id, focused
            )
            count = f" {len(self.chart.links_of(key)):>2} "
            facts = Text.assemble((f" {each.kind}", f"kind.{each.kind}"), count)
            rows.append(clickable(layout.spread(name, facts, left), partial(self._pick, key)))
        shown = self._list.show(rows, height - 1, keys.index(node.id))
        room = width - left - 1
        about = self.game.desk.description(node.id)
        details = [
            row for said in (about, node.notes) if said for row in layout.wrap(said, room - 1, " ")
        ]
        for link in self.chart.links_of(node.id):
            line = self._spelled(node, link)
            details += layout.wrap(line[6:], room - 1, line[:6])
        right = [rule(room, self._heading(node)), *layout.cut(details, height - 1, room)]
        title = self._title() or f"{len(keys)} nodes"
        return layout.beside([rule(left, title, self._list.more), *shown], right, left)
