"""Forms for the map and the story. A roll on a table is shown before it is accepted."""

from technoir_tui.commands.language import composer
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import Param
from technoir_tui.dice import format_faces
from technoir_tui.errors import TechnoirError
from technoir_tui.reports import maps
from technoir_tui.rules import plot
from technoir_tui.rules.campaign import Node
from technoir_tui.text import listed
from technoir_tui.ui.gm.guides.sheets import Editing
from technoir_tui.ui.shared.forms.fields import Field, TextField
from technoir_tui.ui.shared.forms.guide import Guide
from technoir_tui.ui.shared.forms.picks import Ticks
from technoir_tui.ui.shared.forms.refusals import for_a_form


class RolledAhead(Guide):
    hidden = ("preview",)
    rolls_ahead = True
    _rolled: tuple[object, list[str]] | None = None

    def field(self, param: Param) -> Field | None:
        return TextField("Dice") if param.key == "dice" else None

    def _rehearse(self, *, without: str = "") -> Desk | str:
        typed = {key: each for key, each in self.form.typed.items() if key != without}
        try:
            return self.form.owner.rehearse(composer.compose(self.form.command, typed))
        except TechnoirError as error:
            return for_a_form(error)

    def shows(self, key: str) -> bool:
        return super().shows(key) and not (key == "dice" and self.values.get("pick"))

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        if key != "dice":
            return None
        # The faces stand until another table is asked.
        table = [
            self.form.typed.get(each.key) for each in self.form.command.params if each.required
        ]
        if not self._rolled or self._rolled[0] != table or not self._rolled[1]:
            desk = self._rehearse(without="dice")
            self._rolled = (
                table,
                [format_faces(desk.rolled)] if isinstance(desk, Desk) and desk.rolled else [],
            )
        return self._rolled[1]

    def reroll(self) -> None:
        self._rolled = None
        for name in {"dice", "pick"} & self.form.fields.keys():
            self.form.fields[name].touched = False

    def notes(self, facts: list[str]) -> list[str]:
        desk = self._rehearse()
        if isinstance(desk, str):
            return [desk]
        chart, before = desk.campaign.map, self.campaign.map
        placed = [node for key, node in chart.nodes.items() if key not in before.nodes]
        drawn = [link for key, link in chart.links.items() if link != before.links.get(key)]
        about = [f"{node.name}: {desk.description(node.id) or node.kind}" for node in placed]
        if len(drawn) != 1:
            return [_placed(placed), *about]
        ends = chart.nodes[drawn[0].start], chart.nodes[drawn[0].end]
        return [plot.sentence(chart, drawn[0]), *about[-1:], *plot.questions(desk, *ends)]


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
        chart = self.campaign.map
        pinned = maps.layout_of(chart, self.desk.drawings.get(str(chart.story), {})).pinned
        return bool(node.resolved if flag == "reopen" else pinned(node.id))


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
