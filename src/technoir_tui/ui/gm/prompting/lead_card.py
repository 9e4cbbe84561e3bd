"""What a lead found, kept in view while `told` is written for it."""

from contextlib import suppress

from technoir_tui.commands.language import parser
from technoir_tui.errors import TechnoirError
from technoir_tui.table import Table
from technoir_tui.ui.toolkit.panel import Panel


class LeadCard:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._made_for: object = None
        self.panel: Panel | None = None

    def follow(self, typed: str) -> bool:
        """Whether this changes what there is to show."""
        number = _entry_being_told(typed)
        subject = None if number is None else (number, self._table.seq)
        if subject == self._made_for:
            return False
        self._made_for = subject
        self.panel = None if number is None else self._card(number)
        return True

    def _card(self, number: int) -> Panel | None:
        from technoir_tui.reports import findings

        rows = findings.of_a_lead(self._table.scratch(), self._table.log, number)
        return Panel("Lead", [(e.heading, e.text) for e in rows], closes=False) if rows else None


def _entry_being_told(typed: str) -> int | None:
    """The lead's entry in a `told` line, or 0 for the last lead. None for any other line."""
    if "told" not in typed.lower():  # this is asked at every key
        return None
    with suppress(TechnoirError, ValueError):
        line = parser.parse(typed, unfinished=True)
        if line and line.command.name == "told":
            return int(line.typed.get("number", ["0"])[0])
    return None
