"""A form's fields. Each holds only what would have been typed for its parameter."""

from rich.text import Text

from technoir_tui.commands.language.names import Choice, fitting
from technoir_tui.commands.language.tokens import split_list
from technoir_tui.rules.vocabulary import MAX_RATING, VERBS
from technoir_tui.ui.toolkit.editor import Editor
from technoir_tui.ui.toolkit.layout import Rows, Window, fit, flow

NOTHING = "–"
SUGGESTIONS = 6
_STEPS = {"left": -1, "right": 1}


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
        for char in text.strip():
            self.press(char)

    def leave(self) -> None:
        pass

    def render(self, width: int, *, focused: bool) -> Rows:
        raise NotImplementedError

    @property
    def detail(self) -> str:
        return ""


class Pick(Field):
    """One of some choices: by arrows, or by the start of its name."""

    hint = "← → or type to choose"
    rows = 1  # while another field has the keys

    def __init__(self, label: str, *, optional: bool = False, by_letter: bool = False) -> None:
        super().__init__(label)
        self.optional, self.by_letter = optional, by_letter
        self.query = ""
        self.at = ""  # the label under the cursor
        self._known: dict[str, object] = {}

    @property
    def labels(self) -> list[str]:
        return [NOTHING] * self.optional + [each.label for each in self.choices]

    def offer(self, choices: list[Choice], suggestion: list[str]) -> None:
        # What was chosen follows a rename, and is dropped if it is gone.
        ids = {getattr(each.value, "id", each.label): each.label for each in choices}
        known = self._known or {label: key for key, label in ids.items()}
        self.value = [ids[known[each]] for each in self.value if known.get(each) in ids]
        self._known = {label: key for key, label in ids.items()}
        super().offer(choices, [each for each in suggestion if each in self._known])
        if self.at not in self.labels or (self.follows and self.at not in self.value):
            self.at = next(
                iter(self.value or (self.labels if self.optional or not self.follows else [])), ""
            )

    @property
    def follows(self) -> bool:
        """Whether the choice is simply whatever the cursor is on."""
        return True

    def press(self, key: str) -> bool:
        labels = self.labels
        if key in _STEPS and labels:
            self.leave()
            index = labels.index(self.at) + _STEPS[key] if self.at in labels else 0
            self._go(labels[index % len(labels)])
        elif key == "backspace" or len(key) == 1:
            self.query = self.query[:-1] if key == "backspace" else self.query + key
            self._find()
        else:
            return False
        return True

    def goes_on_with(self, char: str) -> bool:
        """Whether a name being typed can take this next, as `repo` takes 2."""
        return bool(self.query and fitting(self.query + char, self.choices))

    def _find(self) -> None:
        found = fitting(self.query, self.choices) if self.query.strip() else []
        found.sort(key=lambda each: not each.label.casefold().startswith(self.query.casefold()))
        self.problem = f"Nothing fits {self.query}." if self.query.strip() and not found else ""
        if found:
            self._go(found[0].label)
        elif not self.query and self.optional:
            self._go(NOTHING)
        self.settled = self.by_letter and len(found) == 1

    def _go(self, label: str) -> None:
        self.at = label
        if self.follows:
            self.touched, self.value = True, [label] * (label != NOTHING)

    def leave(self) -> None:
        self.query, self.problem, self.settled = "", "", False

    @property
    def detail(self) -> str:
        typed = f"{self.query}: " if self.query else ""
        return typed + next((each.detail for each in self.choices if each.label == self.at), "")

    def _item(self, index: int, label: str, *, focused: bool) -> Text:
        if label != self.at:
            return Text(f" {label} ", "quiet")
        return Text.assemble(
            ("[", "chosen"), (label, "cursor" if focused else "chosen"), ("]", "chosen")
        )

    def render(self, width: int, *, focused: bool) -> Rows:
        if not self.choices:
            return [Text(" none to choose from", "quiet")]
        items = [
            self._item(index, label, focused=focused) for index, label in enumerate(self.labels)
        ]
        current = self.labels.index(self.at) if self.at in self.labels else 0
        return flow(items, current, width, 3 if focused else self.rows, "")


class Described(Pick):
    """A choice whose name says little, such as a link's number."""

    detail = ""

    def render(self, width: int, *, focused: bool) -> Rows:
        about = next((each.detail for each in self.choices if each.label == self.at), None)
        if about is None:
            return super().render(width, focused=focused)
        return [fit(Text.assemble(self._item(0, self.at, focused=focused), f" {about}"), width)]


class Ticks(Pick):
    """Any of some choices."""

    hint = "← → move, Space ticks"

    def __init__(self, label: str, *, one_will_do: bool = False, numbered: bool = False) -> None:
        super().__init__(label)
        self._one_will_do, self.numbered = one_will_do, numbered
        if numbered:
            self.rows, self.hint = 2, "← → move, Space ticks; or a number, from any list"
        if one_will_do:
            self.hint = "← → or type to choose; Space ticks several"

    @property
    def follows(self) -> bool:
        return self._one_will_do and len(self.value) < 2

    def offer(self, choices: list[Choice], suggestion: list[str]) -> None:
        # The same tag on two objects is two ticks, though either is typed alike.
        seen: dict[str, int] = {}
        for choice in choices:
            seen[choice.label] = seen.get(choice.label, 0) + 1
            choice.label += "'" * (seen[choice.label] - 1)
        super().offer(choices, suggestion)

    def press(self, key: str) -> bool:
        # While several names fit what is typed, a space is part of the name.
        if (
            key == " "
            and self.at
            and not (self.query and len(fitting(self.query, self.choices)) != 1)
        ):
            if not (self.follows and self.value):
                self.tick(self.at)
            self._one_will_do, self.touched = False, True
            self.leave()
            return True
        return super().press(key)

    def tick(self, label: str) -> None:
        self.touched, self.at = True, label
        others = [each for each in self.value if each != label]
        self.value = others if label in self.value else [*others, label]

    def _item(self, index: int, label: str, *, focused: bool) -> Text:
        if self.follows:
            return super()._item(index, label, focused=focused)
        on = label in self.value
        number = f"{index + 1}" if self.numbered and index < 9 else ""
        style = "cursor" if focused and label == self.at else "chosen" if on else "quiet"
        box = Text(f"[{'x' if on else number or ' '}]", "chosen" if on else "quiet")
        return Text.assemble(box, " ", (label.rstrip("'"), style), "  ")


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
            index = labels.index(text) + _STEPS[key] if text in labels else 0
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

    def _read(self) -> None:
        text = self.editor.text.strip()
        self.touched = True
        self.value = split_list(text) if self.listed else [text] * bool(text)

    def render(self, width: int, *, focused: bool) -> Rows:
        row = Text(" ").append(self.editor.render(width - 1, focused=focused))
        if not self.editor.text:
            row = Text.assemble(row if focused else " ", (self.placeholder, "quiet"))
        if not (focused and self.choices):
            return [row]
        near, text = self._near(), self.editor.text
        at = next((index for index, each in enumerate(near) if each.label == text), 0)
        margin = max(len(each.label) for each in self.choices) + 2
        lines = [
            fit(
                f" {each.label:<{margin}}{each.detail}",
                width,
                "chosen" if each.label == text else "quiet",
            )
            for each in near
        ]
        return [row, *self._window.show(lines, min(len(self.choices), SUGGESTIONS), at)]


class Ratings(Field):
    hint = "← → move; a digit rates and moves on; a verb's letter jumps to it"

    def __init__(self, label: str) -> None:
        super().__init__(label)
        self.at = 0
        self.base: dict[str, int] = dict.fromkeys(VERBS, 1)

    def _ratings(self) -> dict[str, int]:
        typed = (each.split("=") for each in self.value)
        return {**self.base, **{verb: int(rating) for verb, rating in typed}}

    def press(self, key: str) -> bool:
        initials = [verb[0] for verb in VERBS]
        if key in _STEPS:
            self.at += _STEPS[key]
        elif key.lower() in initials:
            self.at = initials.index(key.lower())
        elif key in map(str, range(1, MAX_RATING + 1)):
            ratings = self._ratings() | {VERBS[self.at]: int(key)}
            self.value = [f"{v}={ratings[v]}" for v in VERBS if ratings[v] != self.base[v]]
            self.touched = True
            self.at += 1
        else:
            return False
        self.at %= len(VERBS)
        return True

    def render(self, width: int, *, focused: bool) -> Rows:
        items = [
            Text.assemble(
                (f" {verb.title():<8}", "" if rating > 1 else "quiet"),
                (
                    str(rating),
                    "cursor" if focused and index == self.at else "chosen" * (rating > 1),
                ),
            )
            for index, (verb, rating) in enumerate(self._ratings().items())
        ]
        return flow(items, self.at, min(width, 62), 3)


class More(Field):
    """Opens the fields that are seldom needed."""

    hint = "Space or → shows them"

    def press(self, key: str) -> bool:
        self.touched = self.touched or key in (" ", "right")
        return self.touched

    def render(self, width: int, *, focused: bool) -> Rows:
        names = ", ".join(each.label.lower() for each in self.choices)
        return [fit(f" {names}", width, "" if focused else "quiet")]
