"""The three ways to look at the plot map, and the selection that they share."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from rich.text import Text

from technoir_tui import diagram
from technoir_tui.diagram import Layout, Picture, Room, Untangling
from technoir_tui.reports.map import map_marks
from technoir_tui.reports.map.map_marks import MapMark
from technoir_tui.rules.model.plot_map import Link, Node, PlotMap
from technoir_tui.ui.gm.tabs.plot import words
from technoir_tui.ui.gm.tabs.plot.offer import TidyOffer
from technoir_tui.ui.gm.tabs.plot.scope import PlotScope
from technoir_tui.ui.gm.tabs.plot.story import StoryPane
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.shared.map_painter import Framing, MapPainter
from technoir_tui.ui.shared.viewport import Lighting, Viewport
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.layout import Rows, rule
from technoir_tui.ui.toolkit.marks import clickable
from technoir_tui.ui.toolkit.memo import Memo

Mode = Literal["map", "focus", "story"]
# A smaller window than this shows too little of a drawing that it has to scroll.
LEAST_FOR_SCROLLING = 100, 24
# Under the map: the rule, and at least one row of words.
_FOOT = 2


class PlotViews:
    def __init__(self, game: Workspace, offer_text: Callable[[Untangling], Text]) -> None:
        self.game, self.scope = game, PlotScope(game)
        self._mode: Mode = "map"
        self.labels = True
        self._ascii = game.host.config.ascii
        self._selected = self._link = ""
        self._room: Room = 78, 16  # for the drawing, when nothing lies over the tab
        self._chosen_for: Room | None = None  # the room that the view was picked to suit
        self._by_hand = False
        self._before_focus: Mode = "map"
        self._focus_size = 78, 14
        # The present has a painter of its own, since the past is drawn at its spacing.
        self._present, self._past = MapPainter(ascii=self._ascii), MapPainter(ascii=self._ascii)
        self._whole, self._closeup = Viewport(self._pick), Viewport(self._pick)
        self._focused: Memo[Picture] = Memo()
        self.story = StoryPane(self.scope, self.select, ascii=self._ascii)
        self._offer, self._offer_text = TidyOffer(game), offer_text

    # The selection

    @property
    def chart(self) -> PlotMap:
        return self.scope.chart

    @property
    def selected(self) -> str:
        """At first, the node with the most links."""
        if self._selected not in (shown := self.scope.shown):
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
        if key not in self.scope.shown:
            self.scope.kind = self.scope.city = ""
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

    def next_link(self) -> None:
        links = self.chart.links_of(self.selected)
        if self.mode == "story":
            links = [each for each in links if each.id == self.story.branch_of(self.selected).key]
        keys = ["", *(link.id for link in links)]
        current = keys.index(self._link) if self._link in keys else 0
        self._link = keys[(current + 1) % len(keys)]

    def move(self, dx: int, dy: int) -> None:
        if not self.node:
            return
        if self.mode == "story":
            self._link = ""
            self.story.move(self.selected, dx, dy)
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
        if self.link and self.mode == "focus":
            return self.link.other(self.selected)
        return self.selected

    # Choosing a view

    @property
    def mode(self) -> Mode:
        """The story needs no layout, so it stands in for a drawing that is not ready."""
        return "story" if self._mode == "map" and not self._is_ready() else self._mode

    def _is_ready(self) -> bool:
        return self._painter().is_ready and self._painter_of_present().is_ready

    def needs_width(self, window: int) -> int:
        """For the best drawing that the window could hold. The story needs no more than 80."""
        if self._by_hand and self._mode == "story":
            return 0
        painter = self._past if self.scope.story else self._painter_of_present()
        return min(painter.widest_within(window - 2) + 2, window) if painter.is_ready else 0

    def suit(self, width: int, height: int) -> None:
        """Pick the view for a window of a new size. A map that only grows keeps its view."""
        self._room = width - 2, height - _FOOT
        for painter in (self._painter(), self._painter_of_present()):
            painter.prepare(self.game.background)
        if self._by_hand or self._chosen_for == self._room or not (self.node and self._is_ready()):
            return
        self._chosen_for = self._room
        self.labels = self._painter().has_room_for_labels(self._room)
        small = width < LEAST_FOR_SCROLLING[0] or height < LEAST_FOR_SCROLLING[1]
        if self.mode != "focus":
            self._enter("story" if small and not self.labels else "map")

    def show(self, mode: Mode) -> None:
        if "focus" not in (mode, self.mode):
            self._by_hand = True
        self._enter(mode)

    def leave_focus(self) -> None:
        self._enter(self._before_focus)

    def zoom(self, *, labels: bool) -> None:
        self.labels, self._by_hand = labels, True
        self._enter("map")

    def _enter(self, mode: Mode) -> None:
        if mode == "focus":
            self._before_focus = self._mode
        elif mode == "story":
            self.story.start_from(self.selected)
        if mode != self.mode:
            self._link = ""
        self._mode = mode
        self._whole.recentre()
        self._closeup.recentre()

    def narrow(self, kind: str, city: str, story: int) -> None:
        if story:
            self.scope.return_to_present()
        self.scope.kind, self.scope.city, self.scope.story = kind, city, story
        self._whole.recentre()

    def step(self, way: int, *, by_session: bool) -> None:
        """Through time, to what the entry there was about."""
        self.scope.step(way, by_session=by_session)
        entry = self.scope.moment.entry if self.scope.moment else None
        about = [key for event in entry.events for key in event.about] if entry else []
        if on_the_map := [key for key in about if key in self.scope.shown]:
            self.select(on_the_map[-1])

    # Pictures

    def _painter(self) -> MapPainter:
        present, chart, drawing = self._painter_of_present(), self.chart, self.scope.drawing
        return present if present.has(chart, drawing) else self._past.take(chart, drawing)

    def _painter_of_present(self) -> MapPainter:
        chart = self.game.campaign.map
        return self._present.take(chart, self.game.table.state.drawing.get(str(chart.story), {}))

    def laid_out(self) -> Layout:
        return self._painter().layout

    def offer(self) -> Untangling | None:
        """A gentle tidy that would help the drawing."""
        if self.mode != "map" or not self.scope.is_editable:
            return None
        return self._offer.for_map(self.laid_out(), self._painter().graph)

    def _framing(self) -> Framing:
        same_story = self.chart.story == self.game.campaign.map.story
        measured = self._painter_of_present() if same_story else self._painter()
        spacing = measured.spacing(self._room) if self.labels else None
        return Framing(self._room, spacing, self.scope.only, self.scope.marks)

    def _drawn(self) -> Picture:
        link = self.link.id if self.link else None
        if self.mode != "focus":
            return self._painter().picture(self._framing(), link or self.selected)
        graph = map_marks.marked(self._painter().graph, self.scope.marks, ascii=self._ascii)
        inputs = graph, self.selected, *self._focus_size
        draw = partial(diagram.focus, *inputs, ascii=self._ascii, selected=link)
        return self._focused.get((inputs, link), draw)

    # Rows

    def render(self, width: int, height: int, *, focused: bool) -> Rows:
        if not self.node:
            return self._nothing(width, height)
        strip = self._strip_height(width, height)
        room = height - 1 - strip
        if self.mode == "story":
            rows = self.story.render(self.selected, self.link, width, room, focused)
            more = self.story.window.more
        else:
            viewport = self._closeup if self.mode == "focus" else self._whole
            rows = viewport.render(
                self._drawn(), self._lighting(), width - 2, room, self._followed()
            )
            more = viewport.more
        return [*rows, self._divider(width, more), *self._in_words(width, strip)]

    def _nothing(self, width: int, height: int) -> Rows:
        if not (moment := self.scope.moment):
            advice = layout.advice(["Nothing fits. `F` shows more."], width)
            return [rule(width, self.scope.title), *advice]
        advice = layout.advice(["There was nothing to show yet. `]` goes forward."], width)
        return [*layout.pad(advice, height - 1), rule(width, words.when(moment))]

    def _strip_height(self, width: int, height: int) -> int:
        """The same for any selection, so that the picture does not jump as that moves."""
        if height < 9:
            return 0
        usual = min(max(height // 7, 2), 5)
        if self.mode == "focus":
            self._focus_size = width - 2, height - 1
            return min(usual, max(height - 1 - self._drawn().height, 0))
        if self.mode == "story":
            return 2
        # A drawing with its own words on it may take all of the strip but one row.
        spare = self._room[1] + 1 - self._drawn().height
        return min(usual, spare) if self.labels and spare > 0 else usual

    def _lighting(self) -> Lighting:
        lit = {self.selected, self._followed()}
        if self.link:
            lit.add(self.link.id)
        elif self.mode == "map" and not self.scope.marks:
            lit.update(link.id for link in self.chart.links_of(self.selected))
        return Lighting(self.chart, lit, self.scope.marks)

    def _divider(self, width: int, more: str) -> Text:
        if moment := self.scope.moment:
            heading = words.when(moment)
        else:
            node = self.chart.nodes[self._followed()]
            heading = words.heading(node, pinned=self._is_pinned(node))
        title = self.scope.title
        view = layout.signs({title: title, "Focus": self.mode == "focus"}, " · ")
        notes = [self._news(), Text(view, "quiet"), Text(more, "quiet")]
        note = Text(" ").join(each for each in notes if each)
        # The note explains what is on the screen, so it is the heading that gives way.
        heading.truncate(max(width - note.cell_len - 6, 12), overflow="ellipsis")
        return rule(width, heading, note)

    def _is_pinned(self, node: Node) -> bool:
        return Layout.from_data({"places": self.scope.drawing.get("places")}).pinned(node.id)

    def _news(self) -> Text:
        """What the marks mean or, with no marks, the offer of a gentle tidy."""
        marks: list[MapMark] = ["known", "misled", "hidden"] if self.scope.sides else ["new"]
        if self.scope.sides or self.scope.moment:
            return words.key_to(marks, drawn=self.mode != "story", ascii=self._ascii)
        found = self.offer()
        return self._offer_text(found) if found else Text()

    def _in_words(self, width: int, height: int) -> Rows:
        node = self.chart.nodes[self._followed()]
        links = self.chart.links_of(node.id)
        if moment := self.scope.moment:
            said = layout.wrap(words.what_happened(moment), width - 1, " ")
            return layout.cut(said, height, width)
        if self.mode != "map" or not links:
            rows = layout.wrap(self.game.desk.description(node.id), width - 1, " ", "quiet")
            if self.mode == "story" and (link := self.story.branch_of(node.id).link):
                rows[:0] = layout.wrap(words.sentence(self.chart, link), width - 1, " ")
            return layout.cut(rows, height, width)
        items = [self._spelled(node, link) for link in links]
        return layout.flow(items, links.index(self.link) if self.link else 0, width, height, " ")

    def _spelled(self, node: Node, link: Link) -> Text:
        chosen, sides = link is self.link, self.scope.sides
        said = words.spelled(self.chart, node, link, selected=chosen, sides=sides)
        return clickable(said, partial(self._pick, link.id))
