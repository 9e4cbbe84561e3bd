"""The plot map: the whole picture, one node in focus, or a list; all edited from the selection."""

from collections.abc import Callable

from technoir_tui.commands.language.parser import compose
from technoir_tui.commands.language.registry import COMMANDS
from technoir_tui.reports import dossier
from technoir_tui.rules import plot
from technoir_tui.rules.vocabulary import KINDS
from technoir_tui.rules.world import Thing
from technoir_tui.table import Result
from technoir_tui.ui.gm.tabs.plot_views import PlotViews
from technoir_tui.ui.gm.tabs.tab import Tab, first_fit
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.shared.chooser import Chooser
from technoir_tui.ui.shared.forms.owner import Preset
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, rule
from technoir_tui.ui.toolkit.panel import Panel


def _editable(tab: "PlotTab") -> bool:
    return bool(tab.views.node and not tab.views.story)


def _on_a_link(tab: "PlotTab") -> bool:
    return bool(tab.views.link and not tab.views.story)


def _in(*modes: str) -> "Callable[[PlotTab], bool]":
    return lambda tab: bool(tab.views.node) and tab.views.mode in modes


class PlotTab(Tab):
    tail = 1
    families = ("plot", "cities", "people")
    signs = (
        "► the way a link runs, ┼ two links crossing, ○ a link that goes on at the other stub "
        "with its number, ┄ a resolved thread. ◂▴▾▸ say where there is more."
    )

    def __init__(self, game: Workspace) -> None:
        super().__init__(game)
        self.views = PlotViews(game)

    def is_ruled_off(self) -> bool:
        # At 24 rows, the row that this saves makes room for a third rank of boxes.
        return self.views.mode == "list" or not self.views.node

    def render(self, width: int, height: int, *, focused: bool) -> Rows:
        if not self.views.chart.nodes:
            return [rule(width), *layout.advice(_EMPTY, width)]
        return self.views.render(width, height, focused=focused)

    def move(self, dx: int, dy: int) -> None:
        self.views.move(dx, dy)

    def search(self, query: str) -> bool:
        found = first_fit(query, ((node.name, key) for key, node in self.views.chart.nodes.items()))
        if found:
            self.views.select(found)
        return bool(found)

    def selection(self) -> Preset:
        node, link = self.views.node, self.views.link
        label = self.game.label_of(node.id) if node else ""
        chosen: Preset = dict.fromkeys(("node", "start", "who", "what", "about"), label)
        return chosen | dict.fromkeys(("link", "links"), str(link.number) if link else "")

    def after(self, result: Result) -> None:
        nodes = self.campaign.map.nodes
        about = [key for event in result.events for key in event.about if key in nodes]
        if about and self.views.selected not in about:
            self.views.story = 0
            self.views.select(about[-1])

    @key("plot.walk", "enter", label="walk there", when=lambda tab: tab.views.link)
    def walk(self) -> None:
        """Go to the other end of the selected link."""
        if self.views.link:
            self.views.select(self.views.link.other(self.views.selected))

    @key("plot.focus", "enter", "f", label="focus", when=_in("map", "list"))
    def focus(self) -> None:
        """Put the node in the middle, with its neighbours and the labels on the lines."""
        self.views.show("focus")

    @key(
        "plot.whole",
        "f",
        "escape",
        label="whole map",
        when=lambda tab: _in("focus", "list")(tab) and not tab.game.panel,
    )
    def whole(self) -> None:
        """Go back to the whole map."""
        self.views.show("map")

    @key("plot.next_link", "tab", label="links", when=lambda tab: tab.views.node)
    def next_link(self) -> None:
        """Select each of the node's links in turn."""
        self.views.next_link()

    @key("plot.edit_link", "e", label="label", when=_on_a_link)
    def edit_link(self) -> None:
        """Label the selected link, reverse it, or make it mutual."""
        self.form("edit link", "link")

    @key("plot.unlink", "x", "delete", label="remove", when=_on_a_link)
    def unlink(self) -> None:
        """Remove the selected link."""
        self.form("remove link", "link")

    @key("plot.reveal_link", "r", when=_on_a_link)
    def reveal_link(self) -> None:
        """Reveal the selected link to the players, or hide it again."""
        link = self.views.link
        self.form("hide link" if link and link.revealed else "reveal link", "links")

    @key("plot.add", "N", label="node")
    def add(self) -> None:
        """Add a node."""
        self.form("node")

    @key("plot.link", "c", label="link", when=_editable)
    def link(self) -> None:
        """Link the selected node to another."""
        self.form("link", "start")

    @key("plot.lead", "L", label="lead", when=lambda tab: tab.campaign.pcs)
    def lead(self) -> None:
        """Have a PC ask a connection about the selected node."""
        self.form("lead", "about")

    @key("plot.edit", "e", label="edit", when=_editable)
    def edit(self) -> None:
        """Edit the node's kind, description and notes."""
        self.form("edit node", "node")

    @key("plot.about", "i", label="about", when=lambda tab: tab.views.node)
    def about(self) -> None:
        """Show the node's notes, the PCs tied to it, its links and its history."""
        if node := self.views.node:
            chart, table = self.views.chart, self.game.table
            facts = dossier.entry(table.scratch(), Thing(node.id, node.name, node.kind))
            links = [
                (f"Link {each.number}", plot.sentence(chart, each))
                for each in chart.links_of(node.id)
            ]
            self.game.show(Panel(node.name, [*facts, *links, *dossier.history(table.log, node.id)]))

    @key("plot.list", "v", label="list", when=lambda tab: tab.views.node)
    def as_list(self) -> None:
        """Switch between the picture and a list."""
        self.views.show("map" if self.views.mode == "list" else "list")

    @key("plot.legend", "g", when=lambda tab: tab.views.node)
    def legend(self) -> None:
        """Show the legend: every link in words."""
        chart = self.views.chart
        rows = [(str(link.number), plot.sentence(chart, link)) for link in chart.links.values()]
        self.game.show(Panel("Legend", rows or [("", "There are no links yet.")], share=0.6))

    @key("plot.loose", "o")
    def loose(self) -> None:
        """Show the loose ends."""
        self.game.run("loose")

    @key("plot.chain", "C", when=_editable)
    def chain(self) -> None:
        """Tell the shortest chain from this node to another."""
        self.form("chain", "start")

    @key("plot.filter", "F", when=lambda tab: tab.views.chart.nodes)
    def narrow(self) -> None:
        """Show one kind or one city, or look at an earlier story's map."""
        views, campaign = self.views, self.campaign
        options = {"everything": ("", "", 0)}
        options |= {f"{kind}s": (kind, "", views.story) for kind in KINDS}
        options |= {each.name: ("", each.id, views.story) for each in campaign.cities}
        options |= {f"story {each.story}": ("", "", each.story) for each in campaign.old_maps}
        self.game.open(Chooser(self.game, "Show", options, lambda chosen: views.narrow(*chosen)))

    @key("plot.reveal", "r", when=_editable)
    def reveal(self) -> None:
        """Reveal the node to the players, or hide it again."""
        node = self.views.node
        self.form("hide" if node and node.shown == "known" else "reveal", "what")

    @key("plot.resolve", "R", when=_editable)
    def resolve(self) -> None:
        """Mark the thread resolved, or open it again."""
        self.form("resolve", "node")

    @key("plot.remove", "x", "delete", when=_editable)
    def remove(self) -> None:
        """Remove the node."""
        self.form("remove node", "node")

    @key("plot.tidy", "t", when=_editable)
    def tidy(self) -> None:
        """Lay the map out afresh."""
        self.form("tidy")

    @key("plot.pin", "p", when=_editable)
    def pin(self) -> None:
        """Pin the node, or free it."""
        self.form("pin", "node")

    def _shift(self, way: str) -> None:
        self.game.run(
            compose(
                COMMANDS["move"], {"node": [self.game.label_of(self.views.selected)], "way": [way]}
            )
        )

    @key("plot.move_left", "shift+left", when=_editable)
    def shift_left(self) -> None:
        """Move the node left."""
        self._shift("left")

    @key("plot.move_right", "shift+right", when=_editable)
    def shift_right(self) -> None:
        """Move the node right."""
        self._shift("right")

    @key("plot.move_up", "shift+up", when=_editable)
    def shift_up(self) -> None:
        """Move the node up."""
        self._shift("up")

    @key("plot.move_down", "shift+down", when=_editable)
    def shift_down(self) -> None:
        """Move the node down."""
        self._shift("down")


_EMPTY = (
    "The map is empty. In this tab, `N` adds a node; in the City tab, `S` rolls the seed.",
    "",
    'Or type it:  `seed`, or `node faction "Tidewall Mutual"`',
)
TAB = PlotTab
