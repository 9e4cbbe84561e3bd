"""Forms for sheets, gear and the table's rules."""

from typing import ClassVar

from technoir_tui.commands.language.names import Choice, fitting
from technoir_tui.commands.language.registry import Param
from technoir_tui.rules.goods import favors, gear
from technoir_tui.rules.model.campaign import Settings
from technoir_tui.rules.model.vocabulary import VERBS
from technoir_tui.rules.people import roster
from technoir_tui.rules.story import creation
from technoir_tui.ui.gm.guides.editing import Editing
from technoir_tui.ui.shared.forms.fields import Field, Ratings
from technoir_tui.ui.shared.forms.guide import Guide, labels
from technoir_tui.ui.shared.forms.picks import Pick, Ticks
from technoir_tui.ui.toolkit.layout import Rows, fit

SWITCH_WIDTH = 21  # columns, before what a rule means


class Protagonist(Guide):
    heading = "New PC"
    order = ("name", "first", "second", "third", "adjectives")
    placeholders: ClassVar = {"adjectives": "one for each program, with commas"}


class Npc(Guide):
    heading = "New NPC"
    order = ("name", "count", "programs")
    placeholders: ClassVar = {"count": "a number makes a group", "adjectives": "with commas"}

    def field(self, param: Param) -> Field | None:
        return Ticks(param.label, one_will_do=True) if param.key == "programs" else None

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        return list(filter(None, [roster.suggest_name(self.desk)])) if key == "name" else None

    def typed(self, key: str, field: Field) -> list[str]:
        return [f"x{each.lstrip('x')}" for each in field.value] if key == "count" else field.value


class Connect(Guide):
    first = "who"

    def narrow(self, key: str, choices: list[Choice]) -> list[Choice]:
        if key != "who" or not (pc := self.values["pc"]):
            return choices
        return sorted(
            choices, key=lambda each: (not each.value.city, each.value.id in pc.connections)
        )

    def folded(self, param: Param, choices: list[Choice]) -> set[str]:
        return set()

    def repeats(self) -> bool:
        """In session zero, until the PC has their three."""
        pc = self.campaign.characters[self.values["pc"].id]
        short = len(creation.contacts(self.campaign, pc)) < creation.CONNECTIONS
        return short and not self.campaign.session


class Buy(Guide):
    first = "object"
    order = ("who", "object", "tags")
    spells_out_marks = True
    placeholders: ClassVar = {
        "object": "Enter with nothing here ends the shopping",
        "tags": "only for an object of your own",
    }

    def repeats(self) -> bool:
        return True

    def is_skipped(self) -> bool:
        return not (self.values["object"] or self.values["tags"])

    def shows(self, key: str) -> bool:
        pc = self.values["who"]
        if key in favors.EFFECTS:
            return bool(pc and any(each.kind == key for each in favors.open_to(self.campaign, pc)))
        return True

    def usually(self, flag: str) -> bool:
        if flag == "vehicle":
            return bool(self.values["chop"])
        if flag != "splice" or not (name := self.values["object"]):
            return False
        implants = [Choice(item.name, item) for item in gear.catalogue(self.desk) if item.implant]
        return bool(fitting(name, implants))

    def is_rare(self, param: Param) -> bool:
        priced = param.key == "price" and (self.values["chop"] or self.values["deal"])
        return super().is_rare(param) and not priced


class NewAdjective(Guide):
    heading = "Adjective"
    first = "text"
    order = ("who", "severity", "text")
    never_blank = ("severity",)

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        return ["fleeting"] if key == "severity" else None


class EditAdjective(Editing):
    heading = "Edit an adjective"
    first = "text"

    def current(self) -> dict[str, object]:
        if not (old := self.values["adjective"]):
            return {}
        positive = old.polarity == "positive"
        return {
            "text": old.text,
            "severity": old.severity,
            "positive": positive,
            "injury": old.injury,
            "secret": old.secret,
        }


class EditObject(Editing):
    heading = "Edit an object"

    def current(self) -> dict[str, object]:
        if not (old := self.values["object"]):
            return {}
        tags = ", ".join(tag.name for tag in old.tags)
        return {"name": old.name, "vehicle": old.vehicle, "implant": old.implant, "tags": tags}


class SetSheet(Editing):
    heading = "Edit a sheet"
    order = ("who", "verbs", "primed", "kreds", "player", "favors", "notes")
    first = "verbs"

    def current(self) -> dict[str, object]:
        if len(people := self.values["who"]) != 1:
            return {}
        old = people[0]
        return {
            "primed": list(old.primed),
            "kreds": old.kreds,
            "player": old.player,
            "notes": old.notes,
        }

    def shows(self, key: str) -> bool:
        return key not in ("primed", "kreds", "player") or all(who.pc for who in self.values["who"])

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        field = self.form.fields[key]
        if isinstance(field, Ratings) and self.values["who"]:
            field.base = {verb: self.values["who"][0].rating(verb) for verb in VERBS}
        return super().suggest(key, choices)


class Rename(Guide):
    first = "new"

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        return [self.values["who"].name] if key == "new" and self.values["who"] else None


class Crew(Guide):
    first = "crew"

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        vehicle = self.values["vehicle"]
        return labels(choices, vehicle[1].crew) if key == "crew" and vehicle else None


class Boarding(Guide):
    heading = "Board a vehicle"
    first = "who"

    def field(self, param: Param) -> Field | None:
        return Ticks(param.label) if param.key == "who" else None

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        if key != "who" or not self.values["vehicle"]:
            return None
        owner, vehicle = self.values["vehicle"]
        return labels(choices, vehicle.aboard or [owner.id])


class Away(Guide):
    spells_out_marks = True

    def usually(self, flag: str) -> bool:
        return bool(self.values["pc"] and self.values["pc"].away)


class Rules(Editing):
    heading = "Rules of this table"

    def current(self) -> dict[str, object]:
        values = self.campaign.settings.model_dump()
        switches = {
            name: "on" if on else "off" for name, on in values.items() if isinstance(on, bool)
        }
        return values | switches

    def field(self, param: Param) -> Field | None:
        return Switch(param.key, Settings.model_fields[param.key].description or "")

    def narrow(self, key: str, choices: list[Choice]) -> list[Choice]:
        return choices or [Choice(str(number), number) for number in range(1, 7)]

    def shows(self, key: str) -> bool:
        cards = self.values["cards"]
        return key != "dealonce" or (self.campaign.settings.cards if cards is None else cards)


class Switch(Pick):
    def __init__(self, label: str, meaning: str) -> None:
        super().__init__(label)
        self.meaning = meaning

    def press(self, key: str) -> bool:
        return super().press("right" if key == " " else key)

    def render(self, width: int, *, focused: bool) -> Rows:
        choices = super().render(SWITCH_WIDTH, focused=focused)[0]
        return [fit(choices.append(self.meaning, "quiet"), width)]


GUIDES: dict[str, type[Guide]] = {
    "pc": Protagonist,
    "npc": Npc,
    "connect": Connect,
    "buy": Buy,
    "adj": NewAdjective,
    "edit adj": EditAdjective,
    "edit object": EditObject,
    "set": SetSheet,
    "rename": Rename,
    "crew": Crew,
    "board": Boarding,
    "away": Away,
    "rule": Rules,
}
