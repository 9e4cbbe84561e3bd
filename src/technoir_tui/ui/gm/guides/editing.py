"""The guide of any form that changes something which is there already."""

from technoir_tui.commands.language.names import Choice
from technoir_tui.ui.shared.forms.fields import Field
from technoir_tui.ui.shared.forms.guide import Guide


class Editing(Guide):
    """Fields show what is there now, and the line holds only what was changed."""

    def current(self) -> dict[str, object]:
        raise NotImplementedError

    def _now(self, key: str) -> list[str]:
        value = self.current().get(key)
        if isinstance(value, list):
            return value
        return [] if value in (None, "") else [str(value)]

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        return self._now(key) if key in self.current() else None

    def usually(self, flag: str) -> bool:
        return bool(self.current().get(flag))

    def typed(self, key: str, field: Field) -> list[str]:
        if key not in self.current() or self.form.command.param(key).required:
            return field.value
        if field.value == self._now(key):
            return []
        return field.value or _CLEARED_BY.get(key, [])


# What a line says to empty a field.
_CLEARED_BY = {key: ["-"] for key in ("player", "notes", "tags", "label", "told", "text")}
_CLEARED_BY["primed"] = ["none"]
