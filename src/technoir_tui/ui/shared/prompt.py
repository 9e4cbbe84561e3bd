"""The prompt: a line to type, with completion, recall and a hint."""

from contextlib import suppress
from dataclasses import dataclass
from os.path import commonprefix
from typing import Protocol

from rich.text import Text

from technoir_tui.commands.language import typos
from technoir_tui.commands.language.assistance import Assist
from technoir_tui.commands.language.registry import GM, Language
from technoir_tui.errors import AmbiguousError, MalformedError, RuleError, TechnoirError
from technoir_tui.rules.model.vocabulary import MAX_LINE
from technoir_tui.ui.toolkit.editor import Editor
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.page import Host


class PromptOwner(Protocol):
    """All that a prompt asks of its page."""

    host: Host

    def run(self, source: str) -> bool:
        """False if the page has asked a question first, and the line waits for the answer."""

    def rehearse(self, source: str) -> object:
        """Raise whatever `run` would, and save nothing."""

    def assist(self, source: str) -> Assist: ...

    def earlier_lines(self) -> list[str]:
        """Those from before the page was opened, the newest first."""

    def notify(self, message: str) -> None: ...

    def line_done(self) -> None: ...

    def leave_prompt(self) -> None: ...


@dataclass(frozen=True)
class _Completions:
    """What Tab goes round, while the line is still as Tab left it."""

    line: str
    heads: list[str]  # the one in the line comes first
    tail: str = ""


class Prompt:
    def __init__(self, owner: PromptOwner, language: Language = GM) -> None:
        self._owner, self._language = owner, language
        self.editor = Editor()
        self._history: list[str] = []
        self._earlier: list[str] | None = None
        self._recall: tuple[int, str] | None = None  # how far back, and the line left behind
        self._completions: _Completions | None = None

    @property
    def text(self) -> str:
        return self.editor.text

    @property
    def typed(self) -> bool:
        return self.editor.typed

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
        return self._owner.assist(line) if len(line) <= MAX_LINE else Assist()

    def render(self, width: int, *, focused: bool) -> Text:
        mark = Text(" > ", "accent") if focused else Text(" · ", "quiet")
        line = self.editor.render(width - 4, focused=focused)
        if not focused:
            line.stylize("quiet")
        return Text.assemble(mark, line)

    @key("prompt.run", "enter")
    def enter(self) -> None:
        """Run the line. Pasted lines run one by one, unless they are a note."""
        whole = self.text
        if whole.lstrip().lower().startswith((".", "say ")):
            self.run_lines([whole])
        elif whole.strip():
            self.run_lines(whole.split("\n"))
        self._owner.line_done()

    def run_lines(self, lines: list[str]) -> None:
        """Those from a refused line on stay in the prompt, as do those after a question."""
        for index, line in enumerate(lines):
            self.remember(line)
            self.editor.set("")
            try:
                ran = self._owner.run(line)
            except Exception as error:
                self.editor.set("\n".join(lines[index:]))
                if isinstance(error, MalformedError):
                    self._offer_respelling()
                raise
            if not ran:
                self.editor.set("\n".join(lines[index + 1 :]))
                return

    def _offer_respelling(self) -> None:
        with suppress(TechnoirError):
            guesses = typos.guesses(self.text, self._language)
            if meant := next(filter(self._is_understood, guesses), None):
                self._owner.notify(f"Tab makes it: {meant}")
                self._completions = _Completions(self.text, [self.text, meant])

    def _is_understood(self, line: str) -> bool:
        try:
            with suppress(RuleError):
                self._owner.rehearse(line)
        except (MalformedError, AmbiguousError):
            return False
        return True

    @key("prompt.complete", "tab", label="complete")
    def complete(self) -> None:
        """Complete a command, name, adjective or tag. Press again for the next that fits."""
        last = self._completions
        if last and last.line == self.text:
            heads, tail = [*last.heads[1:], last.heads[0]], last.tail
        else:
            tail = self.text[self.editor.cursor :]
            heads = self._completed(at_the_end=not tail)
        if not heads:
            return
        self.editor.set(heads[0] + tail)
        self.editor.cursor = len(heads[0])
        self._completions = _Completions(self.text, heads, tail) if len(heads) > 1 else None

    def _completed(self, *, at_the_end: bool) -> list[str]:
        """Each way for the line up to the cursor to go on, or the start that they all share."""
        found, typed = self.help_with(), self.text[: self.editor.cursor]
        heads = [self.text[: found.start] + each for each in found.completions]
        if len(heads) == 1:
            finished = at_the_end and not heads[0].endswith("=")
            return [heads[0] + " "] if finished else heads
        shared = commonprefix(heads)  # noqa: RUF071 - these are no paths
        goes_on = len(shared) > len(typed) and shared.lower().startswith(typed.lower())
        return [shared] if goes_on and shared not in heads else heads

    @key("prompt.earlier", "up")
    def earlier(self) -> None:
        """Recall an earlier line."""
        self._go_back(1)

    @key("prompt.later", "down")
    def later(self) -> None:
        """Recall a later line."""
        self._go_back(-1)

    def _go_back(self, step: int) -> None:
        if self._earlier is None:
            self._earlier = self._owner.earlier_lines()
        back, draft = self._recall or (0, self.text)
        lines = [draft, *reversed(self._history), *self._earlier]
        back = min(max(back + step, 0), len(lines) - 1)
        self._recall = (back, draft) if back else None
        self.editor.set(lines[back])

    @key("prompt.leave", "escape", "shift+tab", label="into the tab")
    def leave(self) -> None:
        """Close an answer, or else move into the tab. The line stays."""
        self._owner.leave_prompt()

    @key("prompt.clear", "ctrl+c")
    def clear(self) -> None:
        """Clear the line. Up brings it back."""
        if not self.text:
            self._owner.notify("Ctrl+Q quits. Everything is saved.")
        self.fill("")
