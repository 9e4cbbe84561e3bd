"""A list to narrow by typing and to choose from."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Generic, TypeVar

from rich.text import Text

from technoir_tui.commands.language.names import Choice, fitting
from technoir_tui.ui.toolkit.dialog import Query
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, Window, fit, rule, selectable

if TYPE_CHECKING:
    from technoir_tui.ui.gm.game import Game

T = TypeVar("T")
MOST_ROWS = 20


class Chooser(Query, Generic[T]):
    mark = "?"

    def __init__(
        self, game: "Game", title: str, options: Mapping[str, T], chosen: Callable[[T], object]
    ) -> None:
        super().__init__(game)
        self.title, self.chosen = title, chosen
        self.options = [Choice(name, value) for name, value in options.items()]
        self._window = Window()
        self.changed()

    def narrowed(self, said: str) -> list[Choice]:
        return fitting(said, self.options)

    def changed(self) -> None:
        self.found, self.index = self.narrowed(self.editor.text.strip().casefold()), 0

    def is_lost(self) -> bool:
        return not self.found

    def hint(self) -> str:
        return "" if self.found else "Nothing fits."

    def render(self, width: int, height: int) -> Rows:
        margin = max((Text(each.name).cell_len for each in self.found), default=0) + 1
        rows = []
        for index, each in enumerate(self.found):
            on = index == self.index
            name = selectable(fit(each.name, margin), on, True)
            rows.append(fit(name.append(f" {each.detail}", "" if on else "quiet"), width - 1))
        room = min(height - 1, MOST_ROWS, len(self.options))
        shown = self._window.show(rows, room, self.index)
        return [rule(width, self.title, f"type to narrow {self._window.more}".strip()), *shown]

    @key("list.choose", "enter", label="choose")
    def choose(self) -> None:
        """Choose it."""
        if self.found:
            self.game.dialog = None
            self.chosen(self.found[self.index].value)

    @key("list.next", "down", "tab")
    def next(self) -> None:
        """Go to the next."""
        self.index = (self.index + 1) % max(len(self.found), 1)

    @key("list.previous", "up", "shift+tab")
    def previous(self) -> None:
        """Go to the one before."""
        self.index = (self.index - 1) % max(len(self.found), 1)
