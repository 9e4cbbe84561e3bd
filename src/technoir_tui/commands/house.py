"""The GM's own gear, programs and tables."""

from technoir_tui.commands.language import arguments
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import (
    ArgumentType,
    Values,
    arg,
    command,
    flag,
    option,
    text,
)
from technoir_tui.rules.goods import house
from technoir_tui.rules.model.handbook import Gear, Listing, RollTable
from technoir_tui.rules.model.vocabulary import Verb


def _categories(desk: Desk, _: Values) -> list[Choice]:
    found = dict.fromkeys(item.category for item in desk.handbook.gear if item.category)
    return [Choice(each, each) for each in found]


def _own(desk: Desk, _: Values) -> list[Choice]:
    own = desk.campaign.house
    return [
        *(Choice(each.name, each, "gear") for each in own.gear.values()),
        *(Choice(each.name, each, "program") for each in own.programs.values()),
        *(Choice(each.name, each, "table") for each in own.tables.values()),
    ]


@command(
    "house gear",
    arg("name", arguments.SHOWN_NAME),
    option("category", ArgumentType("category", _categories, arguments.short_text, free=True)),
    flag("vehicle"),
    flag("implant"),
    option("about", arguments.AS_TYPED),
    text("tags", kind=arguments.LIST, meta="TAG, ...", required=True),
    example="house gear Harpoon category=weapons: barbed, silent",
)
def house_gear(
    desk: Desk,
    name: str,
    category: str | None,
    vehicle: bool | None,
    implant: bool | None,
    about: str | None,
    tags: list[str],
) -> None:
    """Put an object in this campaign's catalogue. It replaces any of the same name."""
    item = Gear(
        name=name,
        tags=tags,
        category=category or "",
        description=about or "",
        vehicle=bool(vehicle),
        implant=bool(implant),
    )
    house.add_gear(desk, item)


@command(
    "house program",
    arg("name", arguments.SHOWN_NAME),
    arg("verbs", arguments.VERB, many=True, meta="VERB"),
    text("ideas", kind=arguments.LIST, meta="ADJ, ..."),
    example="house program Diver move,operate,treat: cold, patient",
)
def house_program(desk: Desk, name: str, verbs: list[Verb], ideas: list[str] | None) -> None:
    """Add a training program: three verbs, and adjectives to suggest. It replaces any of the same
    name."""
    house.add_program(desk, name, verbs, ideas or [])


@command(
    "house table",
    arg("name", arguments.NAME),
    text("rows", meta="ROW; ROW; ...", required=True),
    example="house table weather: Fog; Hail; Rain, and {threat} under the only awning",
)
def house_table(desk: Desk, name: str, rows: str) -> None:
    """Add a table for `roll`. A kind of node in braces is filled from the story, as are {node},
    {pc} and {name}. It replaces any of the same name."""
    house.add_table(desk, name, [row.strip() for row in rows.split(";") if row.strip()])


@command(
    "remove house",
    arg("what", ArgumentType("object, program or table of yours", _own)),
    example="remove house harpoon",
)
def remove_house(desk: Desk, what: Listing | RollTable) -> None:
    """Take out gear, a program or a table that you added with `house`."""
    house.remove(desk, what)
