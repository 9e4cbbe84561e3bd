"""The editor's rows: each blank with its text, and the one in hand with its answer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rich.text import Text

from technoir_tui.rules.model.city import SLOTS
from technoir_tui.ui.gm.tabs.city.answers import BlankAnswer
from technoir_tui.ui.gm.tabs.city.blanks import Blank
from technoir_tui.ui.toolkit.layout import Rows, cut, fit, headed, pointer, wrap
from technoir_tui.ui.toolkit.marks import clickable, clickable_rows

_MARGIN = 13
_LEAD_CELL = 30
_AT_REST = 2  # rows of a text that is not in hand


@dataclass(frozen=True)
class BlanksCard:
    blanks: list[Blank]
    answer: BlankAnswer
    go_to: Callable[[str], object]

    def rows(self, width: int) -> tuple[Rows, range]:
        """All the rows, and those that must be in view."""
        rows: Rows = []
        in_hand = range(0)
        leads = [each for each in self.blanks if each.shape == "lead"]
        for blank in self.blanks[: len(self.blanks) - len(leads)]:
            start = len(rows)
            rows += self._labelled(blank, width)
            if self._in_hand(blank):
                in_hand = range(start, len(rows))
        if leads:
            start = len(rows)
            rows += self._lead_table(leads, width)
            in_hand = in_hand or range(start, len(rows))
        return rows, in_hand

    def _in_hand(self, blank: Blank) -> bool:
        return blank.key == self.answer.blank.key

    def _labelled(self, blank: Blank, width: int) -> Rows:
        on, room = self._in_hand(blank), width - _MARGIN - 1
        label = Text.assemble(pointer(on), (blank.label, "strong" if on else "quiet"))
        body = self.answer.render(room) if on else cut(wrap(blank.text, room, " "), _AT_REST, room)
        rows = headed(body, label, _MARGIN)
        return clickable_rows(rows, width, partial(self.go_to, blank.key))

    def _lead_table(self, leads: list[Blank], width: int) -> Rows:
        cell = min(_LEAD_CELL, (width - _MARGIN) // 2)
        heads = (fit(f" {each.label}", cell, "quiet") for each in leads[::SLOTS])
        rows = [Text.assemble(fit(" Leads", _MARGIN, "quiet"), *heads)]
        for row in range(SLOTS):
            cells = (self._lead(each, cell) for each in leads[row::SLOTS])
            rows.append(Text.assemble((f"{row + 1:>{_MARGIN}}", "quiet"), *cells))
        if self.answer.blank.shape == "lead":
            rows += [Text.assemble(" ", row) for row in self.answer.render(width - 2)[:2]]
        return rows

    def _lead(self, blank: Blank, width: int) -> Text:
        on = self._in_hand(blank)
        name = self.answer.text if on else blank.text
        at_rest = "" if name else "quiet"
        text = fit(name or "-", width - 2, "cursor" if on else at_rest)
        cell = Text.assemble(pointer(on), text, " ")
        return clickable(cell, partial(self.go_to, blank.key))
