"""The prompt: a line to type, with completion, recall and a hint."""

from contextlib import suppress
from itertools import islice
from os.path import commonprefix
from typing import TYPE_CHECKING

from rich.text import Text

from technoir_tui.commands.language import typos
from technoir_tui.commands.language.assistance import Assist, assist
from technoir_tui.errors import AmbiguousError, MalformedError, RuleError, TechnoirError
from technoir_tui.rules.vocabulary import MAX_LINE
from technoir_tui.ui.toolkit.editor import Editor
from technoir_tui.ui.toolkit.keys import key

if TYPE_CHECKING:
    from technoir_tui.ui.gm.game import Game

RECALLED = 100


class Prompt:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self.editor = Editor()
        self.on_loan = False  # to a tab, for one note
        self._history: list[str] = []
        self._from_log: list[str] | None = None
        self._opened_at = game.table.seq
        self._recall: tuple[int, str] | None = None  # how far back, and the line left behind
        self._cycle: tuple[str, list[str], str] | None = None  # Tab's line, options, and tail

    @property
    def text(self) -> str:
        return self.editor.text

    @property
    def typed(self) -> bool:
        return bool(self.text.strip()) and not self.editor.offered

    def fill(self, line: str, *, offered: bool = False) -> None:
        """What was being typed is kept for Up."""
        if self.typed:
            self.remember(self.text)
        self.editor.set(line, offered=offered)

    def remember(self, line: str) -> None:
        if line.strip() and self._history[-1:] != [line]:
            self._history.append(line)
        self._recall = None

    def help_with(self) -> Assist:
        line = self.text[: self.editor.cursor]
        return assist(self.game.table.scratch(), line) if len(line) <= MAX_LINE else Assist()

    def render(self, width: int, *, focused: bool) -> Text:
        mark = Text(" > ", "accent" if focused else "quiet")
        return Text.assemble(mark, self.editor.render(width - 4, focused=focused))

    @key("prompt.run", "enter")
    def enter(self) -> None:
        """Run the line. Pasted lines run one by one, unless they are a note."""
        whole = self.text
        prose = whole.lstrip().lower().startswith((".", "say "))
        lines = [whole] if prose else whole.split("\n")
        for index, line in enumerate(lines if whole.strip() else ()):
            self.remember(line)
            self.editor.set("")
            try:
                self.game.run(line)
            except Exception as error:
                self.editor.set("\n".join(lines[index:]))
                if isinstance(error, MalformedError) and (mended := self._mended()):
                    self.game.notify(f"Tab makes it: {mended}")
                    self._cycle = (self.text, [self.text, mended], "")
                raise
        if self.on_loan:
            self.on_loan = self.game.in_prompt = False

    def _mended(self) -> str:
        """The first guess at a refused line that can be read."""
        with suppress(TechnoirError):
            for guess in typos.guesses(self.text):
                with suppress(MalformedError, AmbiguousError):
                    with suppress(RuleError):
                        self.game.table.rehearse(guess)
                    return guess
        return ""

    @key("prompt.complete", "tab", label="complete")
    def complete(self) -> None:
        """Complete a command, name, adjective or tag; again for the next that fits."""
        editor = self.editor
        if self._cycle and self._cycle[0] == self.text:
            _, lines, tail = self._cycle
            lines = [*lines[1:], lines[0]]
        else:
            found = self.help_with()
            head, tail = self.text[: found.start], self.text[editor.cursor :]
            lines = [head + each for each in found.completions]
            if not lines:
                return
            shared = commonprefix(lines)  # noqa: RUF071 - these are no paths
            if len(lines) == 1:
                lines = [shared + " " * (not shared.endswith("=") and not tail)]
            elif shared.lower().startswith(self.text[: editor.cursor].lower()) and (
                len(shared) > editor.cursor and shared not in lines
            ):
                lines = [shared]
        editor.set(lines[0] + tail)
        editor.cursor = len(lines[0])
        self._cycle = (self.text, lines, tail) if len(lines) > 1 else None

    @key("prompt.earlier", "up")
    def earlier(self) -> None:
        """Recall an earlier line."""
        self._go_back(1)

    @key("prompt.later", "down")
    def later(self) -> None:
        """Recall a later line."""
        self._go_back(-1)

    def _go_back(self, step: int) -> None:
        if self._from_log is None:
            records = islice(self.game.table.log.backward(self._opened_at), RECALLED)
            self._from_log = [each.entry.line for each in records if each.kind == "line"]
        back, draft = self._recall or (0, self.text)
        lines = [draft, *reversed(self._history), *self._from_log]
        back = min(max(back + step, 0), len(lines) - 1)
        self._recall = (back, draft) if back else None
        self.editor.set(lines[back])

    @key("prompt.leave", "escape", "shift+tab", label="into the tab")
    def leave(self) -> None:
        """Close an answer, or else move into the tab. The line stays."""
        card, self.game.card = self.game.card, None
        if not (card and card.asked_for):
            self.on_loan = self.game.in_prompt = False

    @key("prompt.clear", "ctrl+c")
    def clear(self) -> None:
        """Clear the line. Up brings it back."""
        if not self.text:
            self.game.notify("Ctrl+Q quits. Everything is saved.")
        self.fill("")

    @key("prompt.overrule", "ctrl+o")
    def overrule(self) -> None:
        """Run the line as a ruling, as if it started with !"""
        if self.text.strip():
            self.editor.set("! " + self.text.lstrip("! "))
            self.enter()

    @key("prompt.editor", "ctrl+x")
    def long_note(self) -> None:
        """Write the line, or a long note, in $EDITOR."""
        from technoir_tui.ui.shared.own_editor import edit_text

        written = edit_text(self.game.host, self.text)
        self.editor.set(written if self.text.strip() or not written else f". {written}")
