"""Rows of styled text: fitting, wrapping and setting them side by side."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

Rows = list[Text]

_CONSOLE = Console(width=80)


def fit(text: Text | str, width: int, style: str = "") -> Text:
    """One row of exactly this width."""
    row = Text(style=style)
    row.append(text)
    if "\n" in row.plain:
        row.plain = row.plain.replace("\n", "↵")
    if width <= 0:
        return Text()
    row.truncate(width, overflow="ellipsis", pad=True)
    return row


def wrap(text: Text | str, width: int, margin: Text | str = "", style: str = "") -> Rows:
    """The margin starts the first row, and the rest hang under its end."""
    body, lead = Text(style=style), Text().append(margin)
    body.append(text)
    room = max(width - lead.cell_len, 1)
    short = body.cell_len <= room and "\n" not in body.plain
    lines = [body] if short else list(body.wrap(_CONSOLE, room, overflow="fold"))
    for line in lines:
        line.rstrip()
    return [
        Text.assemble(" " * lead.cell_len if index else lead, line)
        for index, line in enumerate(lines)
    ]


def labelled(title: str, text: Text | str, width: int, margin: int = 9) -> Rows:
    return wrap(text, width, Text(f" {title}" + " " * (margin - 1 - cell_len(title)), "quiet"))


def headed(rows: Rows, label: Text, margin: int) -> Rows:
    """The rows behind a margin, which on the first holds the label."""
    return [fit("" if index else label, margin) + row for index, row in enumerate(rows)]


def spread(left: Text, right: Text, width: int) -> Text:
    """The right side is kept whole, and the left gives way."""
    return Text.assemble(fit(left, width - right.cell_len), right)


def rule(width: int, title: Text | str = "", note: Text | str = "") -> Text:
    left = Text.assemble(("─", "rule"))
    if title:
        left.append(" ").append(Text(title, "strong") if isinstance(title, str) else title)
        left.append(" ")
    right = Text()
    if note:
        right.append(" ").append(Text(note, "quiet") if isinstance(note, str) else note)
        right.append(" ─", "rule")
    if left.cell_len + right.cell_len > width:
        return fit(left, width)
    return Text.assemble(left, ("─" * (width - left.cell_len - right.cell_len), "rule"), right)


def pad(rows: Sequence[Text], height: int) -> Rows:
    return [*rows[: max(height, 0)], *(Text() for _ in range(height - len(rows)))]


def trimmed(rows: Rows) -> Rows:
    """Without the empty rows at the end, be they of one pane or two."""
    used = (index for index, row in enumerate(rows, 1) if row.plain.strip(" │"))
    return rows[: max(used, default=0)]


def beside(left: Rows, right: Rows, left_width: int) -> Rows:
    """Two panes whose first rows are rules."""
    pairs = zip_longest(left, right, fillvalue=Text())
    return [
        Text.assemble(fit(one, left_width), ("│" if index else "┬", "rule"), other)
        for index, (one, other) in enumerate(pairs)
    ]


def cut(rows: Rows, height: int, width: int) -> Rows:
    """As many rows as fit; the last says so if there are more."""
    if len(rows) <= height or height < 1:
        return rows[: max(height, 0)]
    last = rows[height - 1].copy()
    if last.cell_len > width - 3:
        last.truncate(width - 3)
        last = last[: last.plain.rfind(" ")] if " " in last.plain.strip() else last
    return [*rows[: height - 1], Text.assemble(last, (" …", "quiet"))]


def flow(items: list[Text], current: int, width: int, height: int, gap: str = "  ") -> Rows:
    """Items set in rows, of which those around the current one are shown."""
    rows, at = [Text()], 0
    for index, item in enumerate(items):
        if rows[-1] and rows[-1].cell_len + len(gap) + item.cell_len > width - 2:
            rows.append(Text())
        rows[-1].append(gap if rows[-1] else "").append(item)
        if index == current:
            at = len(rows) - 1
    top = at - at % max(height, 1)
    shown = rows[top : top + height]
    if shown and len(rows) > height:
        shown[-1] = Text.assemble(shown[-1], (" …", "quiet"))
    return [fit(row, width) for row in shown]


def signs(holding: Mapping[str, object], between: str = "") -> str:
    """Those of some signs or words whose condition holds."""
    return between.join(sign for sign, holds in holding.items() if holds)


class Window:
    """Scrolls no further than it must to keep something in view."""

    def __init__(self) -> None:
        self.top = 0
        self.more = ""  # which way there is more

    def show(self, rows: Rows, height: int, first: int, last: int | None = None) -> Rows:
        self.top = min(max(self.top, (first if last is None else last) - height + 1), first)
        self.top = max(min(self.top, len(rows) - height), 0)
        self.more = signs({"▴": self.top > 0, "▾": self.top + height < len(rows)})
        return pad(rows[self.top : self.top + height], height)

    def show_items(self, items: Sequence[Rows], height: int, current: int) -> Rows:
        first = sum(map(len, items[:current]))
        size = len(items[current]) if current < len(items) else 1
        return self.show([row for item in items for row in item], height, first, first + size - 1)


def pointer(on: bool, focused: bool = True) -> Text:
    """The selected row has a marker, since a colour may not show."""
    if not on:
        return Text.assemble((" ", "quiet"))
    return Text.assemble(("▸", "pointer" if focused else "quiet"))


def selectable(text: Text | str, on: bool, focused: bool) -> Text:
    row = Text().append(text)
    if on and focused:
        row = Text(row.plain, "cursor")
    elif on:
        row.stylize("strong")
    return Text.assemble(pointer(on, focused), row)


def advice(lines: Iterable[str], width: int) -> Rows:
    """What an empty tab says. Keys and lines to type go between backticks."""
    return [Text(), *(row for line in lines for row in wrap(ticked(line), width - 1, "  "))]


def built_line(source: str, width: int) -> Text:
    """In the prompt's place, the line that a dialog will run. Of a long one, its end."""
    if len(source) >= width - 3:
        source = "…" + source[5 - width :]
    return fit(f" > {source}", width, "quiet")


def ticked(line: str, style: str = "") -> Text:
    parts = line.split("`")
    return Text.assemble(
        *((part, "key" if index % 2 else style) for index, part in enumerate(parts))
    )
