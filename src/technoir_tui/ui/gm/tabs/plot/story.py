"""The story view: the map as an outline of sentences, which folds."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from rich.text import Text

from technoir_tui.reports.formats import story_text
from technoir_tui.reports.formats.story_text import OutlineEntry
from technoir_tui.reports.map import map_marks
from technoir_tui.reports.map.map_story import Branch, story
from technoir_tui.rules.model.plot_map import Link
from technoir_tui.ui.gm.tabs.plot.scope import PlotScope
from technoir_tui.ui.gm.tabs.tab import step
from technoir_tui.ui.shared.viewport import MARK_STYLES
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.layout import Rows, Window
from technoir_tui.ui.toolkit.marks import clickable
from technoir_tui.ui.toolkit.memo import Memo

_NUMBER_WIDTH = 4


class StoryPane:
    def __init__(self, scope: PlotScope, select: Callable[[str], object], *, ascii: bool) -> None:
        """`select` is told the node of each row that the cursor goes to."""
        self._scope, self._select, self._ascii = scope, select, ascii
        self._start = self._cursor = ""  # a node's id, and a branch's key
        self._folded: frozenset[str] = frozenset()
        self._roots: Memo[list[Branch]] = Memo()
        self._rows: Memo[dict[str, Rows]] = Memo()
        self.window = Window()

    def start_from(self, node: str) -> None:
        self._start = self._cursor = node
        self._folded = frozenset()

    @property
    def roots(self) -> list[Branch]:
        inputs = self._scope.chart, self._start, self._scope.only
        return self._roots.get(inputs, lambda: story(*inputs))

    def _branches(self) -> list[Branch]:
        return [each for root in self.roots for each in (root, *root.descendants())]

    def _entries(self) -> list[OutlineEntry]:
        return list(chain(*(story_text.entries(root, self._folded) for root in self.roots)))

    def branch_of(self, node: str) -> Branch:
        """The cursor's, if that is on this node; else the one that tells the node's links."""
        branches = [each for each in self._branches() if each.node.id == node]
        branch = min(branches, key=lambda each: (each.key != self._cursor, bool(each.elsewhere)))
        if branch.key != self._cursor:
            self._cursor = branch.key
            self._folded -= {each.key for each in self._above(branch)}
        return branch

    def _above(self, branch: Branch) -> list[Branch]:
        """From its root down to its parent."""
        return [
            each
            for each in self._branches()
            if any(below is branch for below in each.descendants())
        ]

    def go_to(self, branch: Branch) -> None:
        self._cursor = branch.key
        self._select(branch.node.id)

    def move(self, node: str, dx: int, dy: int) -> None:
        here = self.branch_of(node)
        if dy:
            shown = {entry.branch.key: entry.branch for entry in self._entries()}
            self.go_to(shown[step(list(shown), here.key, dy)])
        elif dx < 0:
            self._go_out(here)
        else:
            self._go_in(here)

    def _go_out(self, here: Branch) -> None:
        if here.children and here.key not in self._folded:
            self.fold(here)
        elif above := self._above(here):
            self.go_to(above[-1])

    def _go_in(self, here: Branch) -> None:
        if here.key in self._folded:
            self.fold(here)
        elif here.children:
            self.go_to(here.children[0])
        elif here.elsewhere:
            self._cursor = ""

    def fold(self, branch: Branch) -> None:
        """Or unfold."""
        if branch.children:
            self._folded ^= {branch.key}

    def render(self, node: str, link: Link | None, width: int, height: int, focused: bool) -> Rows:
        """With `link`, it is the row's link that is selected, and not its node."""
        here, entries = self.branch_of(node), self._entries()
        inputs = self._scope.chart, self._start, self._scope.only, self._scope.marks
        drawn = self._rows.get((inputs, self._folded, width), dict)
        items = []
        for entry in entries:
            key = entry.branch.key
            if key not in drawn:
                drawn[key] = self._entry(entry, width)
            items.append(drawn[key])
        at = next(index for index, entry in enumerate(entries) if entry.branch is here)
        style = "cursor" if focused else "strong"
        looks = {"label_style": style} if link else {"name_style": style}
        items[at] = self._entry(entries[at], width, layout.pointer(True, focused), **looks)
        return self.window.show_items(items, height, at)

    def _entry(
        self,
        entry: OutlineEntry,
        width: int,
        pointer: Text | str = " ",
        name_style: str = "",
        label_style: str = "",
    ) -> Rows:
        branch, link = entry.branch, entry.branch.link
        said = self._name(entry, name_style)
        if link:
            said.append(": ").append(self._label(link, label_style))
        if branch.key in self._folded:
            said.append(f" (+{len(list(branch.descendants()))})", "key")
        number = f"{link.number:>3} " if link else " " * _NUMBER_WIDTH
        strokes = self._strokes(entry.lead)
        rails, arrow = strokes[:-2], strokes[-2:]
        lead = Text.assemble(pointer, (number, "quiet"), (rails, "rule"), arrow)
        hang = Text(" " * (1 + _NUMBER_WIDTH) + self._strokes(entry.hang), "rule")
        first, *rest = layout.wrap(said, width - 1 - hang.cell_len)
        rows = [Text.assemble(lead, first), *(Text.assemble(hang, row) for row in rest)]
        return [clickable(row, partial(self.go_to, branch)) for row in rows]

    def _strokes(self, text: str) -> str:
        return story_text.plain_strokes(text) if self._ascii else text

    def _name(self, entry: OutlineEntry, style: str) -> Text:
        node = entry.branch.node
        name = self._marked(node.id, entry.name, style, "strong")
        if node.resolved:
            name.append(" (resolved)", "quiet")
        if not entry.branch.link:
            floats = "" if self._scope.chart.links_of(node.id) else ", floating"
            name.append(f"  {node.kind}{floats}", f"kind.{node.kind}")
        return name

    def _label(self, link: Link, style: str) -> Text:
        label = self._marked(link.id, link.label or "(why?)", style, "")
        if self._scope.marks.get(link.id) == "misled":
            label.append(f"; {map_marks.what_they_heard(link)}", MARK_STYLES["misled"])
        return label

    def _marked(self, key: str, words: str, style: str, usual: str) -> Text:
        if not (mark := self._scope.marks.get(key)):
            return Text.assemble((words, style or usual))
        sign = map_marks.sign(mark, ascii=self._ascii)
        return Text.assemble((f"{sign} {words}", style or MARK_STYLES[mark]))
