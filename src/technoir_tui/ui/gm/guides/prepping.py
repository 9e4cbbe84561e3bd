"""Forms for plans, the truth, jottings and the recap. Each starts from the words that are there."""

from typing import ClassVar

from rich.cells import cell_len

from technoir_tui.commands.language.literals import DASH
from technoir_tui.commands.language.registry import Param
from technoir_tui.reports import briefing, findings
from technoir_tui.rules.mystery import notes
from technoir_tui.ui.gm.guides.editing import Editing
from technoir_tui.ui.shared.forms.fields import Field, TextField
from technoir_tui.ui.shared.forms.guide import Guide, label_of
from technoir_tui.ui.toolkit.layout import Rows
from technoir_tui.ui.toolkit.marks import has_caret

MOST_ROWS = 6


class Paragraphs(TextField):
    """A long text is shown whole, and typing adds to it where in a short field it replaces."""

    def put(self, value: list[str]) -> None:
        super().put(value)
        self.editor.offered = False

    def render(self, width: int, *, focused: bool) -> Rows:
        editor = self.editor
        if cell_len(editor.text) < width - 2 and "\n" not in editor.text:
            return super().render(width, focused=focused)
        rows = editor.wrapped(width - 2, focused=focused)
        caret = (n for n, row in enumerate(rows) if has_caret(row))
        return self._window.show(rows, min(len(rows), MOST_ROWS), next(caret, 0))


class Writing(Guide):
    def field(self, param: Param) -> Field | None:
        if param.key != "text":
            return None
        return Paragraphs(param.label, placeholder=self.placeholders.get("text", ""))


class Rewriting(Writing, Editing):
    pass


class NewPlan(Writing):
    heading = "New plan"
    first = "text"
    order = ("text",)
    placeholders: ClassVar[dict[str, str]] = {
        "text": "what happens; @name ties it to someone",
        "steps": "for a scheme: how many, up to 12",
    }


class EditPlan(Rewriting):
    heading = "Edit a plan"
    first = "text"
    order = ("plan", "text")

    def current(self) -> dict[str, object]:
        if not (plan := self.values["plan"]):
            return {}
        lists = {"about": plan.about, "cast": plan.cast}
        labels = {
            key: [label for ref in refs if (label := label_of(self.desk, self.desk.same(ref.id)))]
            for key, refs in lists.items()
        }
        return {"text": plan.text, "steps": plan.steps or "", **labels}

    def typed(self, key: str, field: Field) -> list[str]:
        emptied = not field.value and self.current().get(key)
        return [DASH] if emptied else super().typed(key, field)


class Truth(Rewriting):
    heading = "The truth so far"

    def current(self) -> dict[str, object]:
        return {"text": self.campaign.map.truth}


class Summary(Rewriting):
    heading = "Your summary, for the players"

    def current(self) -> dict[str, object]:
        written = briefing.summary_of(self.desk.log, self.campaign.session)
        return {"text": written.text if written else ""}


class EditJottings(Rewriting):
    heading = "Notes"
    first = "text"

    def current(self) -> dict[str, object]:
        thing = self.values["what"]
        return {"text": notes.notes_on(self.desk, thing.id)} if thing else {}


class Told(Writing):
    heading = "What the players heard"
    first = "text"
    placeholders: ClassVar[dict[str, str]] = {"number": "the last lead"}

    def notes(self, facts: list[str]) -> list[str]:
        return [
            *facts,
            *map(str, findings.of_a_lead(self.desk, self.desk.log, self.values["number"])),
        ]


GUIDES: dict[str, type[Guide]] = {
    "plan": NewPlan,
    "edit plan": EditPlan,
    "truth": Truth,
    "recap": Summary,
    "edit jot": EditJottings,
    "told": Told,
}
