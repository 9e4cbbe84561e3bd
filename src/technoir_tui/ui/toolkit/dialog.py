"""What takes the keys for a moment: a form, the palette or a search."""

from typing import TYPE_CHECKING

from rich.text import Text

from technoir_tui.ui.toolkit.editor import Editor
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows

if TYPE_CHECKING:
    from technoir_tui.ui.gm.game import Game


def for_a_form(refusal: str) -> str:
    return refusal.replace("start the line with !", "press Ctrl+O.")


class Dialog:
    def __init__(self, game: "Game") -> None:
        self.game = game

    def hint(self) -> str:
        return ""

    def is_lost(self) -> bool:
        """Whether what was typed into it fits nothing."""
        return False

    def render(self, width: int, height: int) -> Rows:
        return []

    def line(self, width: int) -> Text:
        """What stands in the prompt's place."""
        raise NotImplementedError

    def press(self, key: str) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        raise NotImplementedError

    # Escape takes half a second in a default tmux, so there is always another way out.
    @key("dialog.close", "escape", "ctrl+c", "ctrl+g", label="close")
    def close(self) -> None:
        """Close it, and change nothing."""
        self.game.dialog = None


class Query(Dialog):
    """A dialog that follows a few typed letters."""

    mark = ""

    def __init__(self, game: "Game") -> None:
        super().__init__(game)
        self.editor = Editor()

    def line(self, width: int) -> Text:
        return Text.assemble(
            (f" {self.mark} ", "accent"), self.editor.render(width - 4, focused=True)
        )

    def press(self, key: str) -> None:
        if self.editor.press(key):
            self.changed()

    def paste(self, text: str) -> None:
        self.editor.paste(text)
        self.changed()

    def changed(self) -> None:
        pass


class Search(Query):
    mark = "/"

    def changed(self) -> None:
        self._found = self.game.tab.search(self.editor.text)

    def hint(self) -> str:
        return "" if not self.editor.text or self._found else "Nothing fits."

    @key("search.keep", "enter", "down", "up", label="done")
    def keep(self) -> None:
        """Stay on what was found."""
        self.game.dialog = None

    def close(self) -> None:
        self.game.tab.search("")
        super().close()
