"""The map's story as an outline in characters, for the shell and for the Plot tab."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from technoir_tui.diagram.painting.text_fitting import clean, wrap
from technoir_tui.reports.map import maps
from technoir_tui.reports.map.map_story import Branch, story
from technoir_tui.rules.model.plot_map import PlotMap

WIDTH = 80
_ELSEWHERE = {"": "", "above": " ↑", "below": " ↓"}
_ASCII = str.maketrans("├└│─◄►↑↓", "|`|-<>^v")


class OutlineEntry(NamedTuple):
    branch: Branch
    lead: str  # the strokes and the arrow before its first row
    hang: str  # the strokes before its further rows

    @property
    def name(self) -> str:
        return self.branch.node.name + _ELSEWHERE[self.branch.elsewhere]


def entries(root: Branch, folded: Set[str] = frozenset()) -> Iterator[OutlineEntry]:
    """From top to bottom, without what lies under the branches whose keys are `folded`."""
    yield OutlineEntry(root, "", "")
    yield from _entries_under(root, "", folded)


def _entries_under(parent: Branch, margin: str, folded: Set[str]) -> Iterator[OutlineEntry]:
    if parent.key in folded:
        return
    for branch in parent.children:
        fork, rail = ("└─", "    ") if branch is parent.children[-1] else ("├─", "│   ")
        # Further rows stand clear of the children's strokes, which run on beside them.
        onward = "│ " if branch.children and branch.key not in folded else "  "
        yield OutlineEntry(branch, f"{margin}{fork}{_arrow(branch)} ", margin + rail + onward)
        yield from _entries_under(branch, margin + rail, folded)


def _arrow(branch: Branch) -> str:
    if not branch.link or branch.link.mutual:
        return "↔"
    return "►" if branch.link.end == branch.node.id else "◄"


def plain_strokes(text: str) -> str:
    """In ASCII, and as wide as it was."""
    return text.replace("─↔", "<>").translate(_ASCII)


def as_story(chart: PlotMap, *, ascii: bool = False) -> str:
    if not chart.nodes:
        return "The map is empty."
    trees = [
        "\n".join(row for entry in entries(root) for row in _rows(entry, ascii))
        for root in story(chart)
        if root.children
    ]
    if floating := ", ".join(node.name for node in maps.floating(chart)):
        trees.append("\n".join(wrap(_spelt(f"Floating: {floating}", ascii), WIDTH)))
    return "\n\n".join(trees)


def _rows(entry: OutlineEntry, ascii: bool) -> list[str]:
    link, lead, hang, name = entry.branch.link, entry.lead, entry.hang, entry.name
    if ascii:
        lead, hang, name = map(plain_strokes, (lead, hang, name))
    said = f"{name}: {link.label}" if link and link.label else name
    first, *rest = wrap(_spelt(said, ascii), WIDTH - len(hang)) or [""]
    return [lead + first, *(hang + row for row in rest)]


def _spelt(text: str, ascii: bool) -> str:
    return clean(maps.in_ascii(text) if ascii else text, ascii)
