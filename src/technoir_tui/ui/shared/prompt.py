"""The prompt: a line to type, with completion, recall and a hint."""

from contextlib import suppress
from dataclasses import dataclass
from os.path import commonprefix
from typing import NamedTuple, Protocol

from rich.text import Text

from technoir_tui.commands.language import parser
from technoir_tui.commands.language.assistance import Assist
from technoir_tui.commands.language.registry import GM, Language
from technoir_tui.errors import AmbiguousError, MalformedError, RuleError, TechnoirError
from technoir_tui.rules.model.vocabulary import MAX_LINE
from technoir_tui.text import counted
from technoir_tui.ui.toolkit.editor import Editor
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.page import Host

_MISSPELT = 0.8  # a word that is so like a command's name may be meant for it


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

    def enter_body(self) -> None: ...


class _Completions(NamedTuple):
    """What Tab goes round, while the line is still as Tab left it."""

    line: str
    heads: list[str]  # the one in the line comes first
    tail: str = ""


@dataclass
class _Refusal:
    """A line that was refused, and is still in the prompt."""

    line: str
    error: Exception
    was_drawn: bool = False
    typed_past: bool = False  # more keys had come before it was on the screen


class Prompt:
    def __init__(self, owner: PromptOwner, language: Language = GM) -> None:
        self._owner, self._language = owner, language
        self.editor = Editor()
        self._history: list[str] = []
        self._earlier: list[str] | None = None
        self._recall: tuple[int, str] | None = None  # how far back, and the line left behind
        self._completions: _Completions | None = None
        self._refusal: _Refusal | None = None
        self._waiting: list[str] = []  # typed ahead of a refused line, to run once that has run
        self._left_over = ""  # a whole line that the prompt put there, which typing must not join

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
        self._refusal, self._left_over = None, ""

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
        if self._waiting and (room := width - 4 - line.cell_len) > 0:
            waiting = Text(f"  then: {' ↵ '.join(self._waiting)}".replace("\n", "↵"), "quiet")
            waiting.truncate(room, overflow="ellipsis")
            line.append_text(waiting)
        if (refusal := self._refusal) and not refusal.was_drawn:
            refusal.was_drawn, refusal.typed_past = True, self.text != refusal.line
        return Text.assemble(mark, line)

    @key("prompt.run", "enter")
    def enter(self) -> None:
        """Run the line. Pasted lines run one by one, unless they are a note."""
        whole = self.text
        if whole.lstrip(": ").lower().startswith((".", "say ")):
            self.run_lines([whole])
        elif whole.strip():
            self.run_lines(whole.split("\n"))
        self._owner.line_done()

    def run_lines(self, lines: list[str]) -> None:
        """Those from a refused line on stay in the prompt, as do those after a question."""
        self._hold_what_was_typed_ahead()
        lines = self._parted(lines)
        self._refusal, self._left_over = None, ""
        going_on = self._run_each(lines)
        while going_on and self._waiting:
            going_on = self._run_each([self._waiting.pop(0)])

    def _run_each(self, lines: list[str]) -> bool:
        """False if the page has asked a question."""
        for index, line in enumerate(lines):
            self.remember(line)
            self.editor.set("")
            try:
                ran = self._owner.run(line)
            except Exception as error:
                self.editor.set("\n".join(lines[index:]))
                self._refusal = _Refusal(self.text, error)
                if isinstance(error, TechnoirError) and error.offer and self.text == line:
                    self._offer(error.offer)
                elif isinstance(error, MalformedError):
                    self._offer_respelling()
                raise
            if not ran:
                self.editor.set("\n".join(lines[index + 1 :]))
                self._left_over = self.text
                return False
        return True

    def _hold_what_was_typed_ahead(self) -> None:
        """Whoever missed a refusal has typed their next line onto the end of the refused one."""
        refusal = self._refusal
        if not refusal or not self.text.startswith(refusal.line):
            return
        added = self.text.removeprefix(refusal.line)
        was_unseen = refusal.typed_past or not refusal.was_drawn
        if not added.strip() or not (was_unseen or self._starts_a_line(added)):
            return
        self._waiting.append(added.strip())
        self.remember(added.strip())
        self.editor.set(refusal.line)
        refusal.was_drawn = refusal.typed_past = False
        waiting = counted(len(self._waiting), "later line waits", "later lines wait")
        self._owner.notify(f"{waiting}. Mend this one, or Ctrl+C skips it.")
        raise refusal.error

    def _parted(self, lines: list[str]) -> list[str]:
        """A new line that was typed onto the end of one left over is a line of its own."""
        whole = "\n".join(lines)
        added = whole.removeprefix(self._left_over)
        if added == whole or not added.strip() or not self._starts_a_line(added):
            return lines
        return [*self._left_over.split("\n"), added.strip()]

    def _starts_a_line(self, text: str) -> bool:
        """Words that go on with a line start with a space or a colon, or with no command."""
        from difflib import get_close_matches

        if text.lstrip().startswith(". "):
            return True
        if text[0].isspace() or text.startswith(": "):
            return False
        with suppress(MalformedError):
            if parser.parse(text, unfinished=True, language=self._language):
                return True
        first, *rest = text.split()
        names = self._language.by_name
        is_jumbled = sorted(first) in map(sorted, names)
        return bool(rest and (is_jumbled or get_close_matches(first, names, cutoff=_MISSPELT)))

    def _offer_respelling(self) -> None:
        from technoir_tui.commands.language import remedies

        with suppress(TechnoirError):
            guesses = remedies.guesses(self.text, self._language)
            if meant := next(filter(self._is_understood, guesses), None):
                self._offer(meant)

    def _offer(self, meant: str) -> None:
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
        """Move into the tab. The line stays."""
        self._owner.enter_body()

    @key("prompt.clear", "ctrl+c")
    def clear(self) -> None:
        """Clear the line; Up brings it back. The next line that was typed ahead takes its place."""
        if not (self.text or self._waiting):
            self._owner.notify("Ctrl+Q quits. Everything is saved.")
        self.fill(self._waiting.pop(0) if self._waiting else "")
        self._left_over = self.text
