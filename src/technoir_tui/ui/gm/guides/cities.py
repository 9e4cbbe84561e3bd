"""Forms for a city's file, and for the GM's own gear and programs."""

from typing import ClassVar

from technoir_tui.rules.goods import gear, money
from technoir_tui.rules.model.city import Kit
from technoir_tui.ui.shared.forms.guide import Guide


class NewCity(Guide):
    heading = "New city"


class ExportCity(Guide):
    heading = "Export a city"
    first = "to"
    placeholders: ClassVar[dict[str, str]] = {"to": "none: your shelf, which New campaign offers"}


class HouseGear(Guide):
    heading = "Gear for the catalogue"
    order = ("name", "tags")

    def notes(self, facts: list[str]) -> list[str]:
        if not (tags := self.values["tags"]):
            return facts
        kit = Kit(name="-", tags=tags, vehicle=bool(self.values["vehicle"]))
        return [f"It will cost {money.kreds(gear.list_price(kit))}."]


class HouseProgram(Guide):
    heading = "A training program"
    placeholders: ClassVar[dict[str, str]] = {"ideas": "adjectives to suggest"}


GUIDES: dict[str, type[Guide]] = {
    "city new": NewCity,
    "city export": ExportCity,
    "house gear": HouseGear,
    "house program": HouseProgram,
}
