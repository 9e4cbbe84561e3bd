"""The words under the Plot tab's map: the selection, its links, and what the marks mean."""

from rich.text import Text

from technoir_tui.diagram import Untangling
from technoir_tui.reports.map import map_marks
from technoir_tui.reports.map.map_marks import MapMark
from technoir_tui.reports.map_history import MapMoment
from technoir_tui.rules.model.plot_map import Link, Node, PlotMap
from technoir_tui.text import counted
from technoir_tui.ui.shared.viewport import MARK_STYLES
from technoir_tui.ui.toolkit import layout

_MEANINGS: dict[MapMark, str] = {
    "known": "known",
    "misled": "told falsely",
    "hidden": "hidden",
    "new": "new this session",
}
# By ASCII. In a drawing, a link's mark is its stroke.
_STROKES: dict[bool, dict[MapMark, str]] = {
    False: {"known": "✓──", "misled": "══", "hidden": "×┄┄", "new": "★══"},
    True: {"known": "+--", "misled": "**", "hidden": "x~~", "new": "***"},
}


def heading(node: Node, *, pinned: bool) -> Text:
    facts = {
        node.kind: True,
        "revealed": node.shown == "known",
        "resolved": node.resolved,
        "pinned": pinned,
        f"owes {node.owes}": node.owes,
    }
    return Text.assemble((node.name, "accent"), (f"  {layout.signs(facts, ', ')}", "quiet"))


def spelled(chart: PlotMap, node: Node, link: Link, *, selected: bool, sides: bool) -> Text:
    """A link as it reads from this node."""
    other, label = chart.nodes[link.other(node.id)].name, link.label or "(why?)"
    if link.mutual:
        said = Text.assemble("↔ ", other, (f": {label}", "quiet"))
    elif link.start == node.id:
        said = Text.assemble("→ ", (label, "quiet"), f" {other}")
    else:
        said = Text.assemble("← ", other, (f" {label}", "quiet"))
    if sides and map_marks.side_of(chart, link) == "misled":
        said.append(f"; {map_marks.what_they_heard(link)}", MARK_STYLES["misled"])
    number = Text(f"{link.number:>2}", "cursor" if selected else "key")
    return Text.assemble(layout.pointer(selected), number, " ", said)


def sentence(chart: PlotMap, link: Link) -> Text:
    """A link in the order that it is said, whichever end the story came to it from."""
    start, end = ((chart.nodes[key].name, "strong") for key in (link.start, link.end))
    if link.mutual:
        return Text.assemble(start, " and ", end, f": {link.label or '(why?)'}")
    return Text.assemble(start, f" {link.label or '(why?)'} → ", end)


def key_to(marks: list[MapMark], *, drawn: bool, ascii: bool) -> Text:
    def sample(mark: MapMark) -> str:
        return _STROKES[ascii][mark] if drawn else map_marks.sign(mark, ascii=ascii)

    return Text("  ").join(
        Text(f"{sample(mark)} {_MEANINGS[mark]}", MARK_STYLES[mark]) for mark in marks
    )


def when(moment: MapMoment) -> Text:
    if not moment.entry:
        return Text(f"At the end of session {moment.session}", "warning")
    return Text(f"Session {moment.session}, after entry {moment.entry.seq}", "warning")


def what_happened(moment: MapMoment) -> str:
    """What the entry said of the map, or else all that it said."""
    if not (entry := moment.entry):
        chart = moment.chart
        return f"{counted(len(chart.nodes), 'node')} and {counted(len(chart.links), 'link')}."
    events = [each for each in entry.events if each.kind == "plot"] or entry.events
    return " ".join(each.text for each in events)


def offer(found: Untangling, key: str) -> Text:
    if found.after < found.before:
        gain = f"{found.before} crossings to {found.after}"
    else:
        gain = f"{counted(found.mended, 'broken link')} joined"
    return Text.assemble((key, "key"), (f" untangles: {gain}", "warning"))
