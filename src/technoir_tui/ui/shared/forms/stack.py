"""Labelled fields, one under another, of which one has the keys."""

from functools import partial

from rich.cells import cell_len
from rich.text import Text

from technoir_tui.ui.shared.forms.fields import Field
from technoir_tui.ui.toolkit.layout import Rows, Window, headed, pointer
from technoir_tui.ui.toolkit.marks import clickable_rows


class FieldStack:
    def __init__(self, fields: dict[str, Field]) -> None:
        self.fields = fields
        self.visible = list(fields)
        self.focus = next(iter(fields), "")
        self.window = Window()

    @property
    def current(self) -> Field | None:
        return self.fields.get(self.focus)

    def step(self, by: int) -> None:
        if self.visible:
            self.move_to(self.visible[(self.visible.index(self.focus) + by) % len(self.visible)])

    def move_to(self, name: str) -> None:
        if self.current:
            self.current.leave()
        self.focus = name

    def items(self, width: int) -> list[Rows]:
        """The rows of each visible field."""
        margin = max((cell_len(self.fields[name].label) for name in self.visible), default=0) + 3
        return [self._item(name, width, margin) for name in self.visible]

    def shown(self, items: list[Rows], height: int) -> Rows:
        """As many rows as fit, around the field that has the keys."""
        at = self.visible.index(self.focus) if self.visible else 0
        return self.window.show_items(items, height, at)

    def _item(self, name: str, width: int, margin: int) -> Rows:
        field, focused = self.fields[name], name == self.focus
        label = Text.assemble(pointer(focused), (field.label, "strong" if focused else ""))
        rows = field.render(width - margin - 1, focused=focused)
        return clickable_rows(headed(rows, label, margin), width, partial(self.move_to, name))
