"""One line of text being typed. It takes keys at once, so type-ahead is never reordered."""

import re
from collections.abc import Callable

from rich.cells import cell_len
from rich.text import Text

from technoir_tui.text import clean_text
from technoir_tui.ui.toolkit.layout import Rows, wrap
from technoir_tui.ui.toolkit.marks import CARET

_LONGEST_LETTER = 64  # code points; a family emoji has seven


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str, *, offered: bool = False) -> None:
        """Typing replaces an offered text; any other key keeps it to edit."""
        self.text, self.cursor, self.offered = text, len(text), offered and bool(text)

    @property
    def typed(self) -> bool:
        return bool(self.text.strip()) and not self.offered

    def insert(self, text: str) -> None:
        if self.offered and text != " ":
            self.set("")
        self.offered = False
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def paste(self, text: str) -> None:
        before = " " if text.startswith(" ") else ""
        after = " " if text.endswith(" ") else ""
        self.insert(before + clean_text(text) + after)

    def press(self, key: str) -> bool:
        """Whether it is a key for a text."""
        if len(key) == 1:
            self.insert(key if key.isspace() else clean_text(key))
            return True
        if key in _MOVES:
            self.cursor = _MOVES[key](self.text, self.cursor)
        elif key in _CUTS:
            start, end = sorted((_CUTS[key](self.text, self.cursor), self.cursor))
            self.text, self.cursor = self.text[:start] + self.text[end:], start
        else:
            return False
        self.offered = False
        return True

    def render(self, width: int, *, focused: bool) -> Text:
        text = self.text.replace("\n", "↵")
        start = self._scrolled(text, width) if focused else 0
        row = Text(text[start : start + 2 * width] + " ", "offered" if self.offered else "")
        if start:
            row.plain = "…" + row.plain[1:]
        if focused:
            end = max(_letter_on(text, self.cursor), self.cursor + 1)
            row.stylize(CARET, self.cursor - start, end - start)
        row.truncate(width, overflow="ellipsis")
        return row

    def wrapped(self, width: int, *, focused: bool) -> Rows:
        """All of the text, so that a paragraph can be read while it is typed."""
        text = Text(self.text.replace("\n", "↵") + " ")
        if self.offered:
            text.stylize("offered", 0, len(self.text))
        letters = [" " if each.isspace() else each for each in text.plain]
        if focused:
            text.stylize(CARET, self.cursor, self.cursor + 1)
            # Wrapping drops a space at the end of a row, and would drop the caret with it.
            letters[self.cursor] = letters[self.cursor].replace(" ", "_")
        shape = "".join(letters)
        rows, start = [], 0
        for line in wrap(shape, width):
            start = shape.index(line.plain, start)
            rows.append(Text.assemble(" ", text[start : start + len(line)]))
            start += len(line)
        return rows

    def _scrolled(self, text: str, width: int) -> int:
        """A long line scrolls by a quarter of a row, so that most keys leave the rest alone."""
        step = max(width // 4, 1)
        start = max(self.cursor - width, 0) // step * step
        while start < self.cursor and cell_len(text[start : self.cursor]) > width - 2:
            start = min(start + step, self.cursor)
        return start


def _letters(text: str) -> list[str]:
    """As a reader counts them: an emoji, a flag or a letter with its accents is one."""
    if text.isascii():
        return list(text)
    import regex

    letters: list[str] = regex.findall(r"\X", text)
    return letters


def _letter_back(text: str, at: int) -> int:
    before = _letters(text[max(at - _LONGEST_LETTER, 0) : at])
    return at - len(before[-1]) if before else at


def _letter_on(text: str, at: int) -> int:
    after = _letters(text[at : at + _LONGEST_LETTER])
    return at + len(after[0]) if after else at


def _word_back(text: str, at: int) -> int:
    before = text[:at].rstrip()
    return len(before) - len(before.rsplit(maxsplit=1)[-1]) if before else 0


def _word_on(text: str, at: int) -> int:
    return at + len(re.split(r"(?<=\S)\s", text[at:], maxsplit=1)[0])


def _start(text: str, at: int) -> int:
    return 0


def _end(text: str, at: int) -> int:
    return len(text)


# Where each key takes the cursor; a cut takes out what it passes over.
_MOVES: dict[str, Callable[[str, int], int]] = {
    "left": _letter_back,
    "right": _letter_on,
    "ctrl+left": _word_back,
    "alt+left": _word_back,
    "ctrl+right": _word_on,
    "alt+right": _word_on,
    "home": _start,
    "ctrl+a": _start,
    "end": _end,
    "ctrl+e": _end,
}
_CUTS: dict[str, Callable[[str, int], int]] = {
    "backspace": _letter_back,
    "delete": _letter_on,
    "ctrl+d": _letter_on,
    "ctrl+w": _word_back,
    "alt+backspace": _word_back,
    "alt+delete": _word_on,
    "ctrl+u": _start,
    "ctrl+k": _end,
}
