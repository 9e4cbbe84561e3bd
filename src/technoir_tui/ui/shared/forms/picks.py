"""The fields that choose from a list: one choice, or any number."""

from functools import partial

from rich.text import Text

from technoir_tui.commands.language.names import Choice, fitting
from technoir_tui.rules.vocabulary import MAX_NAME
from technoir_tui.text import clean_name
from technoir_tui.ui.shared.forms.fields import STEPS, Field
from technoir_tui.ui.toolkit.layout import Rows, fit, flow
from technoir_tui.ui.toolkit.marks import clickable

NOTHING = "–"


class Pick(Field):
    """One of some choices: by arrows, or by the start of its name."""

    hint = "← → or type to choose"
    rows = 1  # while another field has the keys

    def __init__(self, label: str, *, optional: bool = False, by_letter: bool = False) -> None:
        super().__init__(label)
        self.optional, self.by_letter = optional, by_letter
        self.query = ""
        self.at = ""  # the label under the cursor
        self.folded: set[str] = set()  # labels that show only once the cursor is among them
        self._known: dict[str, object] = {}
        if by_letter:
            self.hint = "← → choose; or its first letter, which also moves on"

    @property
    def labels(self) -> list[str]:
        labels = [each.label for each in self.choices]
        return [NOTHING, *labels] if self.optional else labels

    def offer(self, choices: list[Choice], suggestion: list[str]) -> None:
        # What was chosen follows a rename, and is dropped if it is gone.
        ids = {getattr(each.value, "id", each.label): each.label for each in choices}
        known = self._known or {label: key for key, label in ids.items()}
        self.value = [ids[known[each]] for each in self.value if known.get(each) in ids]
        self._known = {label: key for key, label in ids.items()}
        super().offer(choices, [each for each in suggestion if each in self._known])
        if self.at not in self.labels or (self.follows and self.at not in self.value):
            self.at = self._resting_place()

    def _resting_place(self) -> str:
        """Where the cursor starts. It must not choose for a field that has no value yet."""
        if self.value:
            return self.value[0]
        would_choose = self.follows and not self.optional
        return "" if would_choose else next(iter(self.labels), "")

    @property
    def follows(self) -> bool:
        """Whether the choice is simply whatever the cursor is on."""
        return True

    def press(self, key: str) -> bool:
        labels = self.labels
        if key in STEPS and labels:
            self.leave()
            index = labels.index(self.at) + STEPS[key] if self.at in labels else 0
            self._go(labels[index % len(labels)])
        elif key == "backspace" or len(key) == 1:
            self.query = self.query[:-1] if key == "backspace" else self.query + key
            self._find()
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        self.query = clean_name(self.query + text)[:MAX_NAME]
        self._find()

    def pick(self, label: str) -> None:
        """As a click does."""
        self._go(label)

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
            self.touched = True
            self.value = [] if label == NOTHING else [label]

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
        labels, folded = self.labels, self._out_of_sight()
        shown = [label for label in labels if label not in folded]
        items = [
            clickable(
                self._item(labels.index(label), label, focused=focused), partial(self.pick, label)
            )
            for label in shown
        ]
        if folded:
            more = Text(f" +{len(folded)} more", "quiet")
            items.append(clickable(more, partial(self._go, folded[0])))
        current = shown.index(self.at) if self.at in shown else 0
        return flow(items, current, width, 3 if focused else self.rows, "")

    def _out_of_sight(self) -> list[str]:
        folded = [label for label in self.labels if label in self.folded]
        in_use = self.folded & {self.at, *self.value}
        return [] if in_use or len(folded) == len(self.choices) else folded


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
        in_a_name = self.query and len(fitting(self.query, self.choices)) != 1
        if key == " " and self.at and not in_a_name:
            if not (self.follows and self.value):
                self.tick(self.at)
            self._one_will_do, self.touched = False, True
            self.leave()
            return True
        return super().press(key)

    def pick(self, label: str) -> None:
        if self.follows:
            self._go(label)
        else:
            self.tick(label)

    def tick(self, label: str) -> None:
        self.touched, self.at = True, label
        others = [each for each in self.value if each != label]
        self.value = others if label in self.value else [*others, label]

    def _item(self, index: int, label: str, *, focused: bool) -> Text:
        if self.follows:
            return super()._item(index, label, focused=focused)
        on = label in self.value
        number = f"{index + 1}" if self.numbered and index < 9 else ""
        style = "chosen" if on else "quiet"
        box = Text("[x]" if on else f"[{number or ' '}]", style)
        name = Text(label.rstrip("'"), "cursor" if focused and label == self.at else style)
        return Text.assemble(box, " ", name, "  ")
