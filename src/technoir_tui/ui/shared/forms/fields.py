"""A form's fields. Each holds only what would have been typed for its parameter."""

from functools import partial

from rich.text import Text

from technoir_tui.commands.language.names import Choice, fitting
from technoir_tui.commands.language.tokens import split_list
from technoir_tui.rules.model.vocabulary import MAX_RATING, VERBS
from technoir_tui.ui.toolkit.editor import Editor
from technoir_tui.ui.toolkit.layout import Rows, Window, fit, flow
from technoir_tui.ui.toolkit.marks import clickable

SUGGESTIONS = 6
STEPS = {"left": -1, "right": 1}


class Field:
    hint = ""
    settled = False  # the last key finished it, so the next field may have the keys
    problem = ""

    def __init__(self, label: str) -> None:
        self.label = label
        self.touched = False  # until then, it follows the form's suggestion
        self.choices: list[Choice] = []
        self.value: list[str] = []

    def offer(self, choices: list[Choice], suggestion: list[str]) -> None:
        self.choices = choices
        if not self.touched:
            self.put(suggestion)

    def put(self, value: list[str]) -> None:
        self.value = list(value)

    def press(self, key: str) -> bool:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """A field that takes no text ignores it."""

    def leave(self) -> None:
        pass

    def render(self, width: int, *, focused: bool) -> Rows:
        raise NotImplementedError

    @property
    def detail(self) -> str:
        return ""


class TextField(Field):
    """Free text, with suggestions if there are any."""

    def __init__(self, label: str, *, listed: bool = False, placeholder: str = "") -> None:
        super().__init__(label)
        self.listed = listed
        self.editor = Editor()
        self.placeholder = placeholder
        self._typed = ""  # narrows the suggestions, while the arrows go through them
        self._window = Window()

    def put(self, value: list[str]) -> None:
        super().put(value)
        if self.editor.text != ", ".join(value):
            self.editor.set(", ".join(value), offered=True)

    def offer(self, choices: list[Choice], suggestion: list[str]) -> None:
        super().offer(choices, suggestion)
        self.hint = "type; → and ← go through the list" if choices else ""

    def _near(self) -> list[Choice]:
        return fitting(self._typed, self.choices)

    def press(self, key: str) -> bool:
        labels, text = [each.label for each in self._near()], self.editor.text
        browsing = key == "right" and self.editor.cursor == len(text)
        if labels and (browsing or (key == "left" and self.editor.offered)):
            index = labels.index(text) + STEPS[key] if text in labels else 0
            self.editor.set(labels[index % len(labels)], offered=True)
        elif self.editor.press(key):
            self._typed = self.editor.text
        else:
            return False
        self._read()
        return True

    def paste(self, text: str) -> None:
        self.editor.paste(text)
        self._read()

    def _take(self, label: str) -> None:
        self.editor.set(label, offered=True)
        self._read()

    def _read(self) -> None:
        text = self.editor.text.strip()
        self.touched = True
        self.value = split_list(text) if self.listed else list(filter(None, [text]))

    def render(self, width: int, *, focused: bool) -> Rows:
        row = Text(" ").append(self.editor.render(width - 1, focused=focused))
        if not self.editor.text:
            row = Text.assemble(row if focused else " ", (self.placeholder, "quiet"))
        if not (focused and self.choices):
            return [row]
        near, text = self._near(), self.editor.text
        at = next((index for index, each in enumerate(near) if each.label == text), 0)
        margin = max(len(each.label) for each in self.choices) + 2

        def suggestion(choice: Choice) -> Text:
            style = "chosen" if choice.label == text else "quiet"
            line = fit(f" {choice.label:<{margin}}{choice.detail}", width, style)
            return clickable(line, partial(self._take, choice.label))

        lines = [suggestion(each) for each in near]
        return [row, *self._window.show(lines, min(len(self.choices), SUGGESTIONS), at)]


class Ratings(Field):
    """It also takes what a line would, such as `fight=3 move=2`."""

    hint = "← → move; a digit rates and moves on; a verb's letter or name jumps to it"

    def __init__(self, label: str) -> None:
        super().__init__(label)
        self.at = 0
        self.base: dict[str, int] = dict.fromkeys(VERBS, 1)
        self._spelt = ""  # the letters since the last digit

    def _ratings(self) -> dict[str, int]:
        typed = (each.split("=") for each in self.value)
        return {**self.base, **{verb: int(rating) for verb, rating in typed}}

    def press(self, key: str) -> bool:
        if key in (*STEPS, "backspace"):
            self.at = (self.at + STEPS.get(key, 0)) % len(VERBS)
            self._spelt = self.problem = ""
        elif len(key) > 1:
            return False
        elif self.problem:
            pass  # what follows a slip must not land on some other verb
        elif key.isalpha():
            self._spell(key.lower())
        elif key.isdecimal():
            self._rate(int(key))
        return True

    def paste(self, text: str) -> None:
        for key in text:
            self.press(key)

    def _spell(self, letter: str) -> None:
        """After a lone initial, another one is a change of mind."""
        spelt = self._spelt + letter
        readings = [spelt, letter] if len(self._spelt) == 1 else [spelt]
        for reading in readings:
            if verb := next((each for each in VERBS if each.startswith(reading)), None):
                self.at, self._spelt = VERBS.index(verb), reading
                return
        self.problem = f"No verb starts with {spelt}. Backspace, and type it again."

    def _rate(self, rating: int) -> None:
        if not 1 <= rating <= MAX_RATING:
            self.problem = f"A verb is rated 1 to {MAX_RATING}. Backspace, and type it again."
            return
        ratings = self._ratings() | {VERBS[self.at]: rating}
        self.value = [f"{v}={ratings[v]}" for v in VERBS if ratings[v] != self.base[v]]
        self.touched, self._spelt = True, ""
        self.at = (self.at + 1) % len(VERBS)

    def _go(self, index: int) -> None:
        self.at = index

    def _item(self, index: int, rating: int, *, focused: bool) -> Text:
        raised = rating > 1
        number = Text(str(rating), "chosen" if raised else "")
        if focused and index == self.at:
            number.style = "cursor"
        verb = Text(f" {VERBS[index].title():<8}", "" if raised else "quiet")
        return clickable(Text.assemble(verb, number), partial(self._go, index))

    def render(self, width: int, *, focused: bool) -> Rows:
        ratings = enumerate(self._ratings().values())
        items = [self._item(index, rating, focused=focused) for index, rating in ratings]
        return flow(items, self.at, min(width, 62), 3)


class More(Field):
    """Opens the fields that are seldom needed."""

    hint = "Space or → shows them"

    def press(self, key: str) -> bool:
        self.touched = self.touched or key in (" ", "right")
        return self.touched

    def render(self, width: int, *, focused: bool) -> Rows:
        names = ", ".join(each.label.lower() for each in self.choices)
        row = fit(f" {names}", width, "" if focused else "quiet")
        return [clickable(row, partial(self.press, " "))]
