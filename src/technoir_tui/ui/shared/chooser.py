"""A list to narrow by typing and to choose from."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from rich.cells import cell_len
from rich.text import Text

from technoir_tui.commands.language.names import Choice, fitting
from technoir_tui.ui.toolkit.dialog import DialogOwner, ListDialog
from technoir_tui.ui.toolkit.layout import Rows, Window, fit, rule, selectable
from technoir_tui.ui.toolkit.marks import clickable

T = TypeVar("T")
MOST_ROWS = 20


class Chooser(ListDialog, Generic[T]):
    mark = "?"

    def __init__(
        self,
        owner: DialogOwner,
        title: str,
        options: Mapping[str, T],
        chosen: Callable[[T], object],
    ) -> None:
        super().__init__(owner)
        self.title, self.chosen = title, chosen
        self.options = [Choice(name, value) for name, value in options.items()]
        self._window = Window()
        self.changed()

    def narrowed(self, said: str) -> list[Choice]:
        return fitting(said, self.options)

    def changed(self) -> None:
        self.found, self.index = self.narrowed(self.editor.text.strip().casefold()), 0

    def count(self) -> int:
        return len(self.found)

    def take(self, index: int) -> None:
        self._take(self.found[index])

    def _take(self, choice: Choice) -> None:
        self.finish()
        self.chosen(choice.value)

    def is_lost(self) -> bool:
        return not self.found

    def hint(self) -> str:
        return "" if self.found else "Nothing fits."

    def render(self, width: int, height: int) -> Rows:
        margin = max((cell_len(each.name) for each in self.found), default=0) + 1

        def row(index: int, choice: Choice) -> Text:
            on = index == self.index
            text = selectable(fit(choice.name, margin), on, True)
            text.append(f" {choice.detail}", "" if on else "quiet")
            return clickable(fit(text, width - 1), partial(self._take, choice))

        rows = [row(index, each) for index, each in enumerate(self.found)]
        shown = self._window.show(rows, min(height - 1, MOST_ROWS, len(self.options)), self.index)
        return [rule(width, self.title, f"type to narrow {self._window.more}".strip()), *shown]
