"""What the `amend` or `strike` in the prompt would change, worked out while the GM types."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from rich.text import Text

from technoir_tui.commands.language import parser
from technoir_tui.errors import TechnoirError
from technoir_tui.table import Table
from technoir_tui.text import counted
from technoir_tui.ui.toolkit.layout import Rows, cut, labelled, rule, wrap

if TYPE_CHECKING:
    from technoir_tui.commands.amending.outcome import Mending, Retelling

_Found: TypeAlias = "Mending | TechnoirError | None"
PAUSE_SECONDS = 0.12  # in the typing, before the later lines are played again
_MARGIN = 6


class MendPreview:
    """Playing the later lines again can take a second, so it is done on a thread."""

    def __init__(self, table: Table, soon: Callable[[Callable[[], object]], None]) -> None:
        self._table, self._soon = table, soon
        self._asked: tuple[str, int] | None = None  # the line, and the log's length then
        self._found: _Found = None
        self.busy = False

    @property
    def is_shown(self) -> bool:
        return self._found is not None

    def follow(self, source: str) -> bool:
        """Whether the preview has just gone from the screen."""
        asked = (source, self._table.seq) if _is_a_mend(source) else None
        if asked == self._asked:
            return False
        self._asked = asked
        if not asked:
            self._found = None
            return True
        if not self.busy:
            self._start()
        return False

    def _start(self) -> None:
        self.busy = True
        threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        time.sleep(PAUSE_SECONDS)
        asked, found = self._asked, None
        try:
            found = self._mending(asked[0]) if asked else None
        finally:
            self._soon(partial(self._finish, asked, found))

    def _mending(self, source: str) -> _Found:
        try:
            mend = self._table.rehearse(source).mend
            return self._table.mender.preview(mend) if mend else None
        except TechnoirError as error:
            return error

    def _finish(self, asked: tuple[str, int] | None, found: _Found) -> None:
        self.busy = False
        if asked == self._asked:
            self._found = found
        elif self._asked:
            self._start()

    def render(self, width: int, height: int) -> Rows:
        if not (found := self._found):
            return []
        if isinstance(found, TechnoirError):
            return [
                rule(width, "As it is now"),
                *cut(wrap(str(found), width - 1, " ", "quiet"), 3, width),
            ]
        rows: Rows = []
        for each in (*found.obstacles, *found.exposures):
            reason = Text(each.trouble, "warning" if each.publishes else "error")
            rows += labelled(str(each.seq), reason, width - 1, _MARGIN)
        rows += [row for each in found.retold for row in _retold(each, width)]
        later = f"{counted(found.later, 'later entry', 'later entries')} played again"
        heading = rule(width, "What will change", later if found.later else "")
        return [heading, *cut(rows or [Text(" Nothing yet.", "quiet")], height - 1, width)]


def _is_a_mend(source: str) -> bool:
    if not source.lstrip("! ").casefold().startswith(("amend ", "strike ")):
        return False
    with suppress(TechnoirError):
        return bool(parser.parse(source))
    return False


def _retold(entry: "Retelling", width: int) -> Rows:
    """Only the sentences that differ: - what goes, and + what comes."""
    lines = [("-", each, "undone") for each in entry.before if each not in entry.after]
    lines += [("+", each, "") for each in entry.after if each not in entry.before]
    if entry.new_dice:
        lines.append((" ", "It is rolled afresh, so the faces will be others.", "warning"))
    rows: Rows = []
    for index, (sign, sentence, style) in enumerate(lines):
        number = "" if index else str(entry.seq)
        margin = Text(f" {number:<{_MARGIN - 1}}{sign} ", "quiet")
        rows += wrap(sentence, width - 1, margin, style)
    return rows
