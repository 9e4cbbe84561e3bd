"""The tutorial's coach: a few rows that say what to type next."""

from rich.text import Text

from technoir_tui.commands.language import parser
from technoir_tui.commands.language.parser import Line
from technoir_tui.storage.files import DATA, read_toml
from technoir_tui.ui.toolkit.layout import Rows, rule, ticked, wrap


class Coach:
    def __init__(self) -> None:
        self.steps: list[dict[str, str]] = read_toml(DATA / "tutorial.toml")["steps"]
        self.index = 0

    def saw(self, line: Line) -> str | None:
        """The tab that the next step is about, if it has one.

        Any line of the right command will do, so the GM can use their own words.
        """
        asked = parser.parse(self.steps[self.index].get("line", ""))
        if asked and asked.command is line.command:
            self.index += 1
            return self.steps[self.index].get("tab")
        if line.command.name == "undo" and self.index:
            self.index -= 1
        return None

    def render(self, width: int) -> Rows:
        step = self.steps[self.index]
        rows = [rule(width, Text("Tutorial", "warning"), f"{self.index + 1} of {len(self.steps)}")]
        rows += wrap(ticked(step["text"]), width - 1, " ")
        if "line" in step:
            rows += wrap(Text(step["line"], "accent"), width - 1, Text(" Type: ", "warning"))
        return rows
