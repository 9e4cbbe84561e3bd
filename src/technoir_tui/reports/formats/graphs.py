"""The plot map for other programs to draw: Mermaid and DOT."""

import re

from technoir_tui.rules.model.plot_map import PlotMap
from technoir_tui.rules.model.vocabulary import NodeKind

_MERMAID_LINKS, _MERMAID_CHARACTERS = 500, 50_000
_DOT_BYTES = 16 * 1024

# Even in quotes, "- a" and "1. a" are lists, and "direction TB" is a statement.
_MERMAID_SYNTAX = r"[^\w ,.'?-]|_|^-|(?<=\d)\.(?= |$)|(?<=direction) "


_MERMAID_SHAPES: dict[NodeKind, tuple[str, str]] = {
    "connection": ("([", "])"),
    "event": (">", "]"),
    "faction": ("[[", "]]"),
    "location": ("[/", "\\]"),
    "object": ("[(", ")]"),
    "threat": ("{{", "}}"),
}


_DOT_SHAPES: dict[NodeKind, str] = {
    "connection": "ellipse",
    "event": "cds",
    "faction": "box3d",
    "location": "house",
    "object": "note",
    "threat": "hexagon",
}


def _handles(chart: PlotMap) -> dict[str, str]:
    """By position: a name could be a keyword, and an id could tell the players of secrets."""
    return {key: f"n{number}" for number, key in enumerate(chart.nodes, 1)}


def as_mermaid(chart: PlotMap) -> str:
    def text(words: str) -> str:
        return '"' + re.sub(_MERMAID_SYNTAX, lambda found: f"#{ord(found[0])};", words) + '"'

    handles, lines = _handles(chart), ["flowchart LR"]
    for key, node in chart.nodes.items():
        left, right = _MERMAID_SHAPES[node.kind]
        lines.append(f"    {handles[key]}{left}{text(node.name)}{right}")
    for link in chart.links.values():
        arrow = "<-->" if link.mutual else "-->"
        if link.label:
            arrow += f"|{text(link.label)}|"
        lines.append(f"    {handles[link.start]} {arrow} {handles[link.end]}")
    return "\n".join(lines)


def mermaid_warnings(chart: PlotMap) -> list[str]:
    """What Mermaid would refuse, with its settings as they come."""
    warnings = []
    if len(chart.links) > _MERMAID_LINKS:
        warnings.append(
            f"Mermaid refuses more than {_MERMAID_LINKS} links unless its maxEdges is raised, "
            f"and this map has {len(chart.links)}."
        )
    if (size := len(as_mermaid(chart))) > _MERMAID_CHARACTERS:
        warnings.append(
            f"Mermaid refuses more than {_MERMAID_CHARACTERS:,} characters unless its maxTextSize "
            f"is raised, and this map has {size:,}."
        )
    return warnings


def dot_warnings(chart: PlotMap) -> list[str]:
    return [
        f"Graphviz may refuse a label over 16 KB, and link {link.number} has one."
        for link in chart.links.values()
        if len(_dot_text(link.label).encode()) >= _DOT_BYTES
    ]


def _dot_text(words: str) -> str:
    for plain, escaped in (("\\", "\\\\"), ('"', '\\"'), ("&", "&amp;"), ("\n", "\\n")):
        words = words.replace(plain, escaped)
    return f'"{words}"'


def as_dot(chart: PlotMap) -> str:
    handles, lines = _handles(chart), ["digraph plot {"]
    for key, node in chart.nodes.items():
        faded = ", style=dashed" if node.resolved else ""
        shape = _DOT_SHAPES[node.kind]
        lines.append(f"    {handles[key]} [label={_dot_text(node.name)}, shape={shape}{faded}];")
    for link in chart.links.values():
        ends = f"{handles[link.start]} -> {handles[link.end]}"
        heads = ", dir=both" if link.mutual else ""
        lines.append(f"    {ends} [label={_dot_text(link.label)}{heads}];")
    return "\n".join([*lines, "}"])
