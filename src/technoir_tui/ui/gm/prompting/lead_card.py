"""What a lead found, kept in view while `told` is written for it."""

import re

from technoir_tui.table import Table
from technoir_tui.ui.toolkit.panel import Panel

_TOLD = re.compile(r"[\s:!]*(?:edit\s+)?told(?:\s+([0-9]{1,9}))?\s*(?::|$)", re.IGNORECASE)


class LeadCard:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._made_for: object = None
        self.panel: Panel | None = None

    def follow(self, typed: str) -> bool:
        """Whether this changes what there is to show."""
        told = _TOLD.match(typed)
        subject = told and (told[1], self._table.seq)
        if subject == self._made_for:
            return False
        self._made_for = subject
        self.panel = self._card(int(told[1] or 0)) if told else None
        return True

    def _card(self, number: int) -> Panel | None:
        from technoir_tui.reports import findings

        rows = findings.of_a_lead(self._table.scratch(), self._table.log, number)
        return Panel("Lead", [(e.heading, e.text) for e in rows], closes=False) if rows else None
