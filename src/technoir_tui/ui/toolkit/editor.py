"""One line of text being typed. It takes keys at once, so type-ahead is never reordered."""

import re

from rich.cells import cell_len
from rich.text import Text

from technoir_tui.text import clean_text


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str, *, offered: bool = False) -> None:
        """Typing replaces an offered text; any other key keeps it to edit."""
        self.text, self.cursor, self.offered = text, len(text), offered and bool(text)

    def insert(self, text: str) -> None:
        if self.offered and text != " ":
            self.set("")
        self.offered = False
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def paste(self, text: str) -> None:
        lead, trail = " " * text.startswith(" "), " " * text.endswith(" ")
        self.insert(lead + clean_text(text) + trail)

    def press(self, key: str) -> bool:
        if len(key) == 1:
            self.insert(key)
            return True
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        word_back = len(before.rstrip()) - len(before.rstrip().rpartition(" ")[2])
        word_on = self.cursor + len(re.split(r"(?<=\S)\s", after, maxsplit=1)[0])
        moves = {
            "left": self.cursor - 1,
            "right": self.cursor + 1,
            "home": 0,
            "ctrl+a": 0,
            "end": len(self.text),
            "ctrl+e": len(self.text),
            "ctrl+left": word_back,
            "ctrl+right": word_on,
        }
        cuts = {
            "backspace": self.cursor - 1,
            "delete": self.cursor + 1,
            "ctrl+d": self.cursor + 1,
            "ctrl+w": word_back,
            "ctrl+u": 0,
            "ctrl+k": len(self.text),
        }
        if key in moves:
            self.cursor = min(max(moves[key], 0), len(self.text))
        elif key in cuts:
            start, end = sorted((max(cuts[key], 0), self.cursor))
            self.text, self.cursor = self.text[:start] + self.text[end:], start
        else:
            return False
        self.offered = False
        return True

    def render(self, width: int, *, focused: bool) -> Text:
        text = self.text.replace("\n", "↵")
        # A long line scrolls by half a row, so that most keys still repaint one cell.
        step, start = max(width // 2, 1), 0
        if focused:
            start = max(self.cursor - width, 0) // step * step
            while start < self.cursor and cell_len(text[start : self.cursor]) > width - 2:
                start = min(start + step, self.cursor)
        row = Text(text[start : start + width] + " ", "offered" if self.offered else "")
        if start:
            row.plain = "…" + row.plain[1:]
        if focused:
            row.stylize("cursor", self.cursor - start, self.cursor - start + 1)
        row.truncate(width, overflow="ellipsis")
        return row
