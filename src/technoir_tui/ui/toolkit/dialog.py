"""What takes the keys for a moment: a form, a list, a search or a question."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, Protocol

from rich.text import Text

from technoir_tui.ui.toolkit.editor import Editor
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, cut, fit, rule, selectable, wrap
from technoir_tui.ui.toolkit.marks import Action, clickable


class DialogOwner(Protocol):
    def close_dialog(self, dialog: "Dialog") -> None:
        """Take it away, unless another has already taken its place."""


class Dialog:
    def __init__(self, owner: DialogOwner) -> None:
        self._owner = owner

    @property
    def is_typing(self) -> bool:
        return False

    @property
    def source(self) -> str:
        """The line that Enter would run, if it runs one."""
        return ""

    @property
    def unsent(self) -> str:
        """That line, if it holds words that were typed here and have not been run."""
        return ""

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

    def clicked(self) -> None:
        """Called after a click's own actions."""

    def scroll(self, step: int) -> None:
        pass

    def finish(self) -> None:
        self._owner.close_dialog(self)

    # Escape takes half a second in a default tmux, so there is always another way out.
    @key("dialog.close", "escape", "ctrl+c", "ctrl+g", label="close")
    def close(self) -> None:
        """Close it, and change nothing."""
        self.finish()


class TextDialog(Dialog):
    """A dialog with a line of text in the prompt's place."""

    mark = ""

    def __init__(self, owner: DialogOwner, editor: Editor | None = None) -> None:
        super().__init__(owner)
        self.editor = editor or Editor()

    @property
    def is_typing(self) -> bool:
        return self.editor.typed

    def line(self, width: int) -> Text:
        mark = Text(f" {self.mark} ", "accent")
        return Text.assemble(mark, self.editor.render(width - 4, focused=True))

    def press(self, key: str) -> None:
        if self.editor.press(key):
            self.changed()

    def paste(self, text: str) -> None:
        self.editor.paste(text)
        self.changed()

    def changed(self) -> None:
        pass


class Search(TextDialog):
    mark = "/"

    def __init__(self, owner: DialogOwner, find: Callable[[str], bool]) -> None:
        """`find` is told the text at every key, and says whether anything fits."""
        super().__init__(owner)
        self._find, self._found = find, True

    def changed(self) -> None:
        self._found = self._find(self.editor.text)

    def hint(self) -> str:
        return "" if not self.editor.text or self._found else "Nothing fits."

    @key("search.keep", "enter", "down", "up", label="done")
    def keep(self) -> None:
        """End the search, and keep what it found selected."""
        self.finish()

    def close(self) -> None:
        self._find("")
        super().close()


class ListDialog(TextDialog):
    """A dialog with rows to choose from."""

    index = 0

    def count(self) -> int:
        raise NotImplementedError

    def take(self, index: int) -> None:
        raise NotImplementedError

    def scroll(self, step: int) -> None:
        self.index = max(min(self.index + step, self.count() - 1), 0)

    @key("list.choose", "enter", label="choose")
    def choose(self) -> None:
        """Choose it."""
        if self.count():
            self.take(self.index)

    @key("list.next", "down", "tab")
    def next(self) -> None:
        """Go to the next."""
        self.index = (self.index + 1) % max(self.count(), 1)

    @key("list.previous", "up", "shift+tab")
    def previous(self) -> None:
        """Go to the one before."""
        self.index = (self.index - 1) % max(self.count(), 1)


class Question(NamedTuple):
    title: str
    facts: Rows
    answers: Mapping[str, Action]  # the safe one first


class Asking(ListDialog):
    mark = ">"

    def __init__(
        self, owner: DialogOwner, question: Question, editor: Editor, declined: Action
    ) -> None:
        """Whatever is typed ahead goes on into `editor`, so that it is not lost."""
        super().__init__(owner, editor)
        self._title, self._facts, self._declined = question.title, question.facts, declined
        self._answers = list(question.answers.items())

    def count(self) -> int:
        return len(self._answers)

    def take(self, index: int) -> None:
        self.finish()
        self._answers[index][1]()

    def close(self) -> None:
        super().close()
        self._declined()

    def hint(self) -> str:
        return "↑ ↓ and Enter answer; Esc goes back to the line."

    def render(self, width: int, height: int) -> Rows:
        facts = [row for fact in self._facts for row in cut(wrap(fact, width - 1, " "), 2, width)]
        answers = [
            clickable(fit(selectable(text, n == self.index, True), width), partial(self.take, n))
            for n, (text, _) in enumerate(self._answers)
        ]
        room = height - len(answers) - 2
        return [
            rule(width, Text(self._title, "warning")),
            *cut(facts, room, width),
            Text(),
            *answers,
        ]
