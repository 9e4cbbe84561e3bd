"""Unseen marks on a row's text: what a click there does, and where the caret is.

Each is a span of the text, so it stays on its words however the row is cut, wrapped or joined.
"""

from collections.abc import Callable, Iterable
from typing import Self

from rich.cells import cell_len
from rich.text import Text

from technoir_tui.ui.toolkit.layout import Rows, fit

Action = Callable[[], object]

CARET = "caret"  # the style of the cell where typing goes
_SELECTIONS = ("cursor", "pointer")


class _OnClick(str):
    """To Rich it is the style `none`."""

    action: Action

    def __new__(cls, action: Action) -> Self:
        mark = super().__new__(cls, "none")
        mark.action = action
        return mark


def click_style(action: Action) -> str:
    """For a span of a text that is put together by hand."""
    return _OnClick(action)


def clickable(text: Text, action: Action) -> Text:
    marked = text.copy()
    marked.stylize(_OnClick(action))
    return marked


def clickable_rows(rows: Iterable[Text], width: int, action: Action) -> Rows:
    """Each row at this width, so that a click past its last word counts too."""
    return [clickable(fit(row, width), action) for row in rows]


def inert(row: Text) -> Text:
    """The same row, on which a click does nothing."""
    still = row.copy()
    still.spans = [span for span in row.spans if not isinstance(span.style, _OnClick)]
    return still


def actions_at(rows: Rows, x: int, y: int) -> list[Action]:
    """What a click on this cell does: a whole row's action before that of a word in it."""
    if not 0 <= y < len(rows):
        return []
    row = rows[y]
    return [
        span.style.action
        for span in reversed(row.spans)
        if isinstance(span.style, _OnClick)
        and cell_len(row.plain[: span.start]) <= x < cell_len(row.plain[: span.end])
    ]


def has_caret(row: Text) -> bool:
    return any(span.style == CARET for span in row.spans)


def caret_of(rows: Rows) -> tuple[int, int]:
    """Where the terminal's cursor belongs: at the caret or, with none, on the selection."""
    for style in (CARET, *_SELECTIONS):
        for y, row in enumerate(rows):
            if span := next((each for each in row.spans if each.style == style), None):
                return cell_len(row.plain[: span.start]), y
    return 0, max(len(rows) - 1, 0)
