"""A panel: an answer laid over the foot of a page. It takes no keys from the prompt."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, labelled, rule, signs, wrap

Headed = tuple[str, Text | str]  # a heading, if any, and its text
WHEEL_ROWS = 3


class Panel:
    def __init__(
        self, title: str, rows: Sequence[Headed], *, share: float = 1, closes: bool = True
    ) -> None:
        self.title, self.rows = title, rows
        self.share = share  # the most it takes of the room that it is given
        self._closes = closes  # or else it goes by itself, with the line that it is for
        self.overflows = False
        self._top = 0
        self._page = 1

    def render(self, width: int, height: int) -> Rows:
        margin = max((cell_len(heading) for heading, _ in self.rows), default=0) + 3
        rows: Rows = []
        for heading, text in self.rows:
            if heading:
                rows += labelled(heading, text, width - 1, margin)
            else:
                rows += wrap(text, width - 1, " ")
        self._page = max(int(height * self.share) - 1, 1)
        self.overflows = len(rows) > self._page
        self._top = max(min(self._top, len(rows) - self._page), 0)
        end = self._top + self._page
        ways = {"PgUp": self._top > 0, "PgDn for more": end < len(rows), "Esc closes": True}
        note = signs(ways, " · ") if self._closes else ""
        return [rule(width, self.title, note), *rows[self._top : end]]

    def scroll(self, step: int) -> None:
        self._top += WHEEL_ROWS * step

    @key("card.down", "pagedown", when=lambda panel: panel.overflows)
    def page_down(self) -> None:
        """Scroll down in a long answer."""
        self._top += self._page

    @key("card.up", "pageup", when=lambda panel: panel.overflows)
    def page_up(self) -> None:
        """Scroll up in a long answer."""
        self._top -= self._page
