"""The fields that choose from a list: one choice, or any number."""

from functools import partial

from rich.text import Text

from technoir_tui.commands.language.names import Choice, fitting
from technoir_tui.rules.model.vocabulary import MAX_NAME
from technoir_tui.text import clean_name, in_runs
from technoir_tui.ui.shared.forms.fields import STEPS, Field
from technoir_tui.ui.toolkit.layout import Rows, fit, flow
from technoir_tui.ui.toolkit.marks import clickable

NOTHING = "–"
FOCUSED_ROWS = 3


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
        self._ids: dict[str, object] = {}  # of what was last offered, by label
        if by_letter:
            self.hint = "← → choose; or its first letter, which also moves on"

    @property
    def labels(self) -> list[str]:
        labels = [each.label for each in self.choices]
        return [NOTHING, *labels] if self.optional else labels

    def offer(self, choices: list[Choice], suggestion: list[str]) -> None:
        self._carry_over(choices)
        super().offer(choices, [each for each in suggestion if each in self._ids])
        if self.at not in self.labels or (self.follows and self.at not in self.value):
            self.at = self._resting_place()

    def _carry_over(self, choices: list[Choice]) -> None:
        """What was chosen follows a rename, and is dropped if it is gone."""
        labels = {getattr(each.value, "id", each.label): each.label for each in choices}
        ids = {label: key for key, label in labels.items()}
        earlier = self._ids or ids
        chosen = (earlier.get(label) for label in self.value)
        self.value, self._ids = [labels[key] for key in chosen if key in labels], ids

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
        elif key == "backspace":
            self._find(self.query[:-1])
        elif len(key) == 1:
            self._find(self.query + key)
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        self._find(clean_name(self.query + text)[:MAX_NAME])

    def pick(self, label: str) -> None:
        """As a click does."""
        self._go(label)

    def goes_on_with(self, char: str) -> bool:
        """Whether a name being typed can take this next, as `repo` takes 2."""
        return bool(self.query and fitting(self.query + char, self.choices))

    def _find(self, query: str) -> None:
        """Go to what fits best. A name that starts with the query comes first."""
        self.query, is_blank = query, not query.strip()
        found = [] if is_blank else fitting(query, self.choices)
        found.sort(key=lambda each: not each.label.casefold().startswith(query.casefold()))
        self.problem = "" if is_blank or found else f"Nothing fits {query}."
        self.settled = self.by_letter and len(found) == 1
        if found:
            self._go(found[0].label)
        elif not query and self.optional:
            self._go(NOTHING)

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
        style = "cursor" if focused else "chosen"
        return Text.assemble(("[", "chosen"), (label, style), ("]", "chosen"))

    def render(self, width: int, *, focused: bool) -> Rows:
        if not self.choices:
            return [Text(" none to choose from", "quiet")]
        labels, folded = self.labels, self._out_of_sight()
        shown = [label for label in labels if label not in folded]
        items = []
        for label in shown:
            item = self._item(labels.index(label), label, focused=focused)
            items.append(clickable(item, partial(self.pick, label)))
        if folded:
            more = Text(f" +{len(folded)} more", "quiet")
            items.append(clickable(more, partial(self._go, folded[0])))
        current = shown.index(self.at) if self.at in shown else 0
        return flow(items, current, width, FOCUSED_ROWS if focused else self.rows, gap="")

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
        taken: set[str] = set()
        for choice in choices:
            while choice.label in taken:
                choice.label += "'"
            taken.add(choice.label)
        super().offer(choices, suggestion)

    def press(self, key: str) -> bool:
        if key == " " and self.at and not self._is_within_a_name():
            if not (self.follows and self.value):
                self.tick(self.at)
        elif key == "*" and (group := self._group()):
            self.value = list(dict.fromkeys([*self.value, *group]))
        else:
            return super().press(key)
        self._one_will_do, self.touched = False, True
        self.leave()
        return True

    def _is_within_a_name(self) -> bool:
        """Whether a space is needed to tell apart the names that fit what is typed."""
        found = fitting(self.query, self.choices) if self.query else []
        goes_on = any(f"{self.query.casefold()} " in each.label.casefold() for each in found)
        return bool(self.problem) or (len(found) > 1 and goes_on)

    def _group(self) -> list[str]:
        """The labels of all who are of one with the choice under the cursor."""
        group = next((each.group for each in self.choices if each.label == self.at), "")
        return [each.label for each in self.choices if group and each.group == group]

    @property
    def detail(self) -> str:
        whole_group = "* ticks the group" if self._group() else ""
        return " · ".join(filter(None, [super().detail, whole_group]))

    def render(self, width: int, *, focused: bool) -> Rows:
        """A mob's ticks would not fit in the one row that is left when the keys move on."""
        groups = {each.label: each.group for each in self.choices}
        ticked = in_runs((each for each in self.labels if each in self.value), groups)
        if focused or len(ticked) == len(self.value):
            return super().render(width, focused=focused)
        return [fit(f"[x] {', '.join(ticked)}", width, "chosen")]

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
        number = str(index + 1) if self.numbered and index < 9 else " "
        style = "chosen" if on else "quiet"
        box = Text("[x]" if on else f"[{number}]", style)
        name = Text(label.rstrip("'"), "cursor" if focused and label == self.at else style)
        return Text.assemble(box, " ", name, "  ")
