"""The plot map: the whole picture, one node in focus, or a story; all edited from the selection."""

from collections.abc import Callable

from rich.text import Text

from technoir_tui.commands.language.composer import line_of
from technoir_tui.diagram import Untangling
from technoir_tui.rules.model.vocabulary import KINDS
from technoir_tui.rules.mystery import plot
from technoir_tui.table import Result
from technoir_tui.ui.gm.tabs.plot import words
from technoir_tui.ui.gm.tabs.plot.views import PlotViews
from technoir_tui.ui.gm.tabs.tab import Tab, first_fit
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.shared.chooser import Chooser
from technoir_tui.ui.shared.forms.owner import Preset
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.keys import key, name_of
from technoir_tui.ui.toolkit.layout import Rows, rule
from technoir_tui.ui.toolkit.marks import clickable
from technoir_tui.ui.toolkit.panel import Panel


def _editable(tab: "PlotTab") -> bool:
    return bool(tab.views.node and tab.views.scope.is_editable)


def _on_a_link(tab: "PlotTab") -> bool:
    return bool(tab.views.link and tab.views.scope.is_editable)


def _in(*modes: str) -> "Callable[[PlotTab], bool]":
    return lambda tab: bool(tab.views.node) and tab.views.mode in modes


def _in_the_past(tab: "PlotTab") -> bool:
    return bool(tab.views.scope.moment)


def _may_return(tab: "PlotTab") -> bool:
    """Escape first closes a panel."""
    return _in_the_past(tab) and not tab.game.panel


def _may_leave_focus(tab: "PlotTab") -> bool:
    return _in("focus")(tab) and not tab.game.panel


def _may_zoom(tab: "PlotTab", *, labels: bool) -> bool:
    return bool(tab.views.node) and (tab.views.mode, tab.views.labels) != ("map", labels)


def _may_reveal(tab: "PlotTab") -> bool:
    scope, link = tab.views.scope, tab.views.link
    chosen = link.id if link else tab.views.selected
    return scope.is_editable and scope.marks.get(chosen) == "hidden"


class PlotTab(Tab):
    tail = 1
    families = ("plot", "cities", "people", "identities")
    signs = (
        "► the way a link runs, ┼ two links crossing, ○ a link that goes on at the other stub "
        "with its number, ┄ a resolved thread. ◂▴▾▸ say where there is more. "
        "In the story, ► is a link from the node that a row hangs on, ◄ a link to it, "
        "and ↑ or ↓ a node whose links are told elsewhere."
    )

    def __init__(self, game: Workspace) -> None:
        super().__init__(game)
        self.views = PlotViews(game, self._offer_text)

    def is_ruled_off(self) -> bool:
        # At 24 rows, the row that this saves makes room for a third rank of boxes.
        return not self.views.node

    def needs_width(self, window: int) -> int:
        return self.views.needs_width(window)

    def suit(self, width: int, height: int) -> None:
        self.views.suit(width, height)

    def render(self, width: int, height: int, *, focused: bool) -> Rows:
        if not (self.views.chart.nodes or self.views.scope.moment):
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

    def subjects(self) -> list[str]:
        return [self.views.node.id] if self.views.node else []

    def after(self, result: Result) -> None:
        nodes = self.campaign.map.nodes
        about = [key for event in result.events for key in event.about if key in nodes]
        if about and self.views.selected not in about:
            self.views.scope.story = 0
            self.views.select(about[-1])

    def _offer_text(self, found: Untangling) -> Text:
        name = name_of(PlotTab.untangle, self.game.host.config) or "`tidy gently`"
        return clickable(words.offer(found, name), self.untangle)

    # The footer shows as many keys as fit, in this order.

    @key("plot.later", "]", label="later", when=_in_the_past)
    def later(self) -> None:
        """Go forward by one change of the map."""
        self.views.step(1, by_session=False)

    @key("plot.present", "escape", label="now", when=_may_return)
    def present(self) -> None:
        """Come back from the past."""
        self.views.scope.return_to_present()

    @key("plot.reveal_now", "ctrl+r", label="reveal", when=_may_reveal)
    def reveal_now(self) -> None:
        """While the players' side is marked: reveal the node, or the link and both its ends."""
        if link := self.views.link:
            self.game.run(line_of("reveal link", links=str(link.number), ends="yes"))
        else:
            self.game.run(line_of("reveal", what=self.game.label_of(self.views.selected)))

    @key("plot.restart", "enter", label="start here", when=_in("story"))
    def restart(self) -> None:
        """Tell the story again, from this node outward."""
        self.views.select(self.views.selected)
        self.views.story.start_from(self.views.selected)

    @key("plot.fold", " ", label="fold", when=_in("story"))
    def fold(self) -> None:
        """Fold or unfold this branch of the story. Left and right do that too."""
        self.views.story.fold(self.views.story.branch_of(self.views.selected))

    @key("plot.walk", "enter", label="walk there", when=lambda tab: tab.views.link)
    def walk(self) -> None:
        """Go to the other end of the selected link."""
        if self.views.link:
            self.views.select(self.views.link.other(self.views.selected))

    @key("plot.focus", "enter", "f", label="focus", when=_in("map", "story"))
    def focus(self) -> None:
        """Put the node in the middle, with its neighbours and the labels on the lines."""
        self.views.show("focus")

    @key("plot.whole", "f", "escape", label="whole map", when=_may_leave_focus)
    def whole(self) -> None:
        """Go back to the whole map."""
        self.views.leave_focus()

    @key("plot.list", "v", label="story/map", when=lambda tab: tab.views.node)
    def story(self) -> None:
        """Switch between the drawing and the story, an outline from the selected node outward."""
        self.views.show("map" if self.views.mode == "story" else "story")

    @key("plot.labels", "+", "=", label="labels", when=lambda tab: _may_zoom(tab, labels=True))
    def labels(self) -> None:
        """Draw the map wide, with the labels on the lines."""
        self.views.zoom(labels=True)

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

    @key("plot.sides", "w", label="who knows", when=lambda tab: tab.views.node)
    def sides(self) -> None:
        """Mark what the players know, were told falsely, or cannot see; or stop marking it."""
        self.views.scope.sides = not self.views.scope.sides

    @key("plot.earlier", "[", label="earlier")
    def earlier(self) -> None:
        """Go back by one change of the map, with what is new in that session marked."""
        self.views.step(-1, by_session=False)

    @key("plot.earlier_session", "{", label="a session back")
    def earlier_session(self) -> None:
        """Go back to the map as it was at the end of a session."""
        self.views.step(-1, by_session=True)

    @key("plot.later_session", "}", label="a session on", when=_in_the_past)
    def later_session(self) -> None:
        """Go forward to the end of a session, and at last to the present."""
        self.views.step(1, by_session=True)

    @key("plot.lead", "L", label="lead", when=lambda tab: tab.campaign.pcs)
    def lead(self) -> None:
        """Have a PC ask a connection about the selected node."""
        self.form("lead", "about")

    @key("plot.edit", "e", label="edit", when=_editable)
    def edit(self) -> None:
        """Edit the node's kind, description and notes."""
        self.form("edit node", "node")

    @key("plot.numbers", "-", label="smaller", when=lambda tab: _may_zoom(tab, labels=False))
    def numbers(self) -> None:
        """Draw the map small, with numbers on the lines."""
        self.views.zoom(labels=False)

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
        options |= {f"{kind}s": (kind, "", views.scope.story) for kind in KINDS}
        options |= {each.name: ("", each.id, views.scope.story) for each in campaign.cities}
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

    @key("plot.untangle", "T", when=_editable)
    def untangle(self) -> None:
        """Untangle the map gently, moving three nodes at most."""
        self.form("tidy", gently="yes")

    @key("plot.pin", "p", when=_editable)
    def pin(self) -> None:
        """Pin the node, or free it."""
        self.form("pin", "node")

    def _shift(self, way: str) -> None:
        self.game.run(line_of("move", node=self.game.label_of(self.views.selected), way=way))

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
