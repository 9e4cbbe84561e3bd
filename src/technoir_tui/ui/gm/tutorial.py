"""The tutorial's coach: a few rows that say what to type next."""

from typing import TYPE_CHECKING

from rich.text import Text

from technoir_tui.commands.language import parser
from technoir_tui.commands.language.parser import Line
from technoir_tui.storage.files import DATA, read_toml
from technoir_tui.ui.gm.tabs import TABS
from technoir_tui.ui.toolkit.layout import Rows, rule, ticked, wrap

if TYPE_CHECKING:
    from technoir_tui.ui.gm.game import Game


class Coach:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self.steps: list[dict[str, str]] = read_toml(DATA / "tutorial.toml")["steps"]
        self.index = 0
        self._show_tab()

    def _show_tab(self) -> None:
        if tab := self.steps[self.index].get("tab"):
            self.game.current = [each.module for each in TABS].index(tab)

    def saw(self, line: Line) -> None:
        """Any line of the right command will do, so the GM can use their own words."""
        asked = parser.parse(self.steps[self.index].get("line", ""))
        if asked and asked.command is line.command:
            self.index += 1
            self._show_tab()
        elif line.command.name == "undo" and self.index:
            self.index -= 1

    def render(self, width: int) -> Rows:
        step = self.steps[self.index]
        rows = [rule(width, Text("Tutorial", "warning"), f"{self.index + 1} of {len(self.steps)}")]
        rows += wrap(ticked(step["text"]), width - 1, " ")
        if "line" in step:
            rows += wrap(Text(step["line"], "accent"), width - 1, Text(" Type: ", "warning"))
        return rows
