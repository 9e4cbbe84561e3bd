"""A card: an answer laid over the foot of the tab. It takes no keys from the prompt."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, labelled, rule, wrap

Row = tuple[str, Text | str]


class Panel:
    def __init__(
        self, title: str, rows: Sequence[Row], *, share: float = 1, asked_for: bool = True
    ) -> None:
        self.title, self.rows = title, rows
        self.share = share  # the most it takes of the tab's height
        self.asked_for = asked_for
        self._top = 0
        self._page = 1
        self._overflows = False

    def render(self, width: int, height: int) -> Rows:
        margin = max((cell_len(title) for title, _ in self.rows), default=0) + 3
        rows: Rows = []
        for title, text in self.rows:
            rows += (
                labelled(title, text, width - 1, margin) if title else wrap(text, width - 1, " ")
            )
        self._page = max(int(height * self.share) - 1, 1)
        self._overflows = len(rows) > self._page
        self._top = max(min(self._top, len(rows) - self._page), 0)
        end = self._top + self._page
        more = [*(["PgUp"] * (self._top > 0)), *(["PgDn for more"] * (end < len(rows)))]
        return [rule(width, self.title, " · ".join([*more, "Esc closes"])), *rows[self._top : end]]

    @key("card.down", "pagedown", when=lambda card: card._overflows)
    def page_down(self) -> None:
        """Read on in an answer."""
        self._top += self._page

    @key("card.up", "pageup", when=lambda card: card._overflows)
    def page_up(self) -> None:
        """Go back in an answer."""
        self._top -= self._page
