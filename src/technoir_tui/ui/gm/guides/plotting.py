"""Forms for the map and the story. A roll on a table is shown before it is accepted."""

from technoir_tui.commands.language import composer
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import Param, Shape
from technoir_tui.dice import format_faces
from technoir_tui.errors import TechnoirError
from technoir_tui.reports.map import maps
from technoir_tui.rules.model.plot_map import Node, PlotMap
from technoir_tui.rules.mystery import plot
from technoir_tui.text import listed
from technoir_tui.ui.gm.guides.editing import Editing
from technoir_tui.ui.shared.forms.fields import Field, TextField
from technoir_tui.ui.shared.forms.guide import Guide
from technoir_tui.ui.shared.forms.picks import Ticks
from technoir_tui.ui.shared.forms.refusals import for_a_form


class RolledAhead(Guide):
    hidden = ("preview",)
    rolls_ahead = True
    _faces: list[str] | None = None
    _asked: object = None  # the words that say which table those faces are for

    def field(self, param: Param) -> Field | None:
        return TextField("Dice") if param.key == "dice" else None

    def _rehearse(self, *, without: str = "") -> Desk:
        typed = {key: each for key, each in self.form.typed.items() if key != without}
        return self.form.owner.rehearse(composer.compose(self.form.command, typed))

    def shows(self, key: str) -> bool:
        return super().shows(key) and not (key == "dice" and self.values.get("pick"))

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        if key != "dice":
            return None
        # The faces stand until another table is asked.
        asked = [self.form.typed.get(each.key) for each in self.form.command.of_shape(Shape.ARG)]
        if not self._faces or asked != self._asked:
            self._asked, self._faces = asked, self._roll()
        return self._faces

    def _roll(self) -> list[str]:
        try:
            rolled = self._rehearse(without="dice").rolled
        except TechnoirError:
            return []
        return [format_faces(rolled)] if rolled else []

    def reroll(self) -> None:
        self._faces = None
        for name in {"dice", "pick"} & self.form.fields.keys():
            self.form.fields[name].touched = False

    def notes(self, facts: list[str]) -> list[str]:
        try:
            after = self._rehearse()
        except TechnoirError as error:
            return [for_a_form(error)]
        return _what_it_adds(after, self.campaign.map)


def _what_it_adds(after: Desk, before: PlotMap) -> list[str]:
    chart = after.campaign.map
    placed = [node for key, node in chart.nodes.items() if key not in before.nodes]
    drawn = [link for key, link in chart.links.items() if link != before.links.get(key)]
    about = [f"{node.name}: {after.description(node.id) or node.kind}" for node in placed]
    if len(drawn) != 1:
        return [_placed(placed), *about]
    (link,) = drawn
    questions = plot.questions(after, chart.nodes[link.start], chart.nodes[link.end])
    return [plot.sentence(chart, link), *about[-1:], *questions]


def _placed(nodes: list[Node]) -> str:
    if not nodes:
        return ""
    names = listed(node.name for node in nodes)
    return f"{names}. It will owe a link." if any(node.owes for node in nodes) else f"{names}."


class AskForLead(RolledAhead):
    order = ("pc", "connection", "about", "label")
    rare = ("pick", "told")

    def narrow(self, key: str, choices: list[Choice]) -> list[Choice]:
        return on_the_map(self, choices) if key == "about" else choices

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        """With no connection it is a clue, which is the rarer thing."""
        if key == "connection":
            return [each.label for each in choices[:1]]
        return super().suggest(key, choices)


def on_the_map(guide: Guide, choices: list[Choice]) -> list[Choice]:
    return [each for each in choices if each.value.id in guide.campaign.map.nodes]


class Travel(RolledAhead):
    order = ("city", "about", "label")

    def narrow(self, key: str, choices: list[Choice]) -> list[Choice]:
        if key == "city":
            return sorted(choices, key=lambda each: each.value.id == self.campaign.city)
        return on_the_map(self, choices) if key == "about" else choices


class NewLink(Guide):
    heading = "Link"

    def narrow(self, key: str, choices: list[Choice]) -> list[Choice]:
        start = self.values["start"]
        if key == "end" and start:
            return [each for each in choices if each.value.id != start.id]
        return choices

    def in_order(self, params: list[Param]) -> list[Param]:
        return sorted(params, key=lambda each: each.key == "arrow")


class NewNode(Guide):
    heading = "New node"
    never_blank = ("kind",)

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        return [choices[0].label] if key == "kind" else None


class EditLink(Editing):
    heading = "Edit a link"
    first = "label"

    def current(self) -> dict[str, object]:
        old = self.values["link"]
        return {"label": old.label, "mutual": old.mutual, "told": old.told} if old else {}


class EditNode(Editing):
    heading = "Edit a node"
    first = "text"

    def current(self) -> dict[str, object]:
        if not (old := self.values["node"]):
            return {}
        text = self.desk.description(old.id)
        return {"kind": old.kind, "owes": old.owes, "notes": old.notes, "text": text}


class Toggle(Guide):
    """Its one mark takes back what the command does, and is ticked where that is done already."""

    spells_out_marks = True

    def usually(self, flag: str) -> bool:
        if not (node := self.values["node"]):
            return False
        if flag == "reopen":
            return bool(node.resolved)
        chart = self.campaign.map
        drawing = self.desk.drawings.get(str(chart.story), {})
        return maps.layout_of(chart, drawing).pinned(node.id)


class NextStory(Guide):
    heading = "The next story"

    def field(self, param: Param) -> Field | None:
        return Ticks(param.label)


class NewScene(Guide):
    order = ("title",)


class Note(Guide):
    heading = "Note"


GUIDES: dict[str, type[Guide]] = {
    "seed": RolledAhead,
    "reseed": RolledAhead,
    "introduce": RolledAhead,
    "lead": AskForLead,
    "travel": Travel,
    "link": NewLink,
    "node": NewNode,
    "edit link": EditLink,
    "edit node": EditNode,
    "resolve": Toggle,
    "pin": Toggle,
    "story": NextStory,
    "scene": NewScene,
    ".": Note,
}
