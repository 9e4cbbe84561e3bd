"""What there is to fill in at a spot of a city, and the line that each answer makes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from technoir_tui.commands import city_editing
from technoir_tui.commands.language.composer import line_of
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.literals import DASH
from technoir_tui.commands.language.tokens import split_list
from technoir_tui.rules.cities.city_stats import member_title
from technoir_tui.rules.model.city import (
    CITY_RULES,
    PARAGRAPHS,
    SLOTS,
    City,
    Connection,
    Member,
    StatBlock,
    Threat,
)
from technoir_tui.rules.model.kits import kit_text
from technoir_tui.rules.model.vocabulary import FAVORS, Verb
from technoir_tui.rules.model.world import Thing
from technoir_tui.rules.people import roster
from technoir_tui.ui.gm.tabs.city.grid import CitySpot
from technoir_tui.ui.shared.forms.guide import labels

_ABOUT = {
    "technology": "What can be done here, and who gets to do it?",
    "environment": "What do the weather and the streets do to people?",
    "society": "Who is on top, and who pays for it?",
}

Edit = Callable[..., str]  # from some parameters' words to a whole line


@dataclass(frozen=True)
class Blank:
    key: str
    label: str
    text: str  # as it is now
    line: Callable[[str], str]  # that would make it another text
    hint: str = ""
    shape: Literal["text", "verbs", "lead"] = "text"
    verbs: dict[Verb, int] = field(default_factory=dict)
    row: int = 0  # of a lead table


def label_of(desk: Desk, thing: Thing) -> str:
    return labels(city_editing.WRITTEN.choices_for(desk, {}), [thing.id])[0]


def new_slot(desk: Desk, city: str, kind: str, name: str, **more: str) -> str:
    elsewhere = [desk.cities[city].name] if city != desk.campaign.city else []
    return line_of("slot", kind=kind, name=name, in_=elsewhere, **more)


def blanks_at(desk: Desk, spot: CitySpot) -> list[Blank]:
    if not spot.row:
        return _of_city(desk, spot.city)
    if not (thing := spot.thing(desk)):
        add = partial(new_slot, desk, spot.city, spot.kind, at=str(spot.row))
        return [Blank("name", "Name", "", add, "With no name, Enter goes to the next column.")]
    node, label = desk.city_nodes[thing.id][1], label_of(desk, thing)
    edit = partial(line_of, "edit slot", node=label)
    more: list[Blank] = []
    onward = ""
    if isinstance(node, Connection):
        more = [*_of_stats("", node, edit), _favors(node, edit), *_leads(desk, spot, node, edit)]
        onward = ", and Tab to the stats"
    elif isinstance(node, Threat):
        more, onward = _members(node, label), ", and Tab to the members"
    return [
        Blank("name", "Name", thing.name, lambda text: edit(name=text)),
        Blank(
            "text",
            "Text",
            node.description,
            lambda text: edit(text=text or DASH),
            f"Enter goes to the next slot{onward}.",
        ),
        *more,
    ]


def _items(text: str) -> list[str]:
    return split_list(text) or [DASH]


def _of_city(desk: Desk, key: str) -> list[Blank]:
    city = desk.cities[key]
    edit = partial(line_of, "edit city", city=[city.name] if key != desk.campaign.city else [])
    return [
        Blank("name", "City", city.name, lambda text: edit(name=text)),
        *(_paragraph(city, each, edit) for each in PARAGRAPHS),
        Blank(
            "names",
            "NPC names",
            ", ".join(city.names),
            lambda text: edit(names=_items(text)),
            "Optional: names to suggest for improvised NPCs, with commas between.",
        ),
        Blank(
            "rules",
            "Rules",
            ", ".join(city.rules),
            lambda text: edit(rules=_items(text)),
            f"Optional: {' '.join(CITY_RULES)}",
        ),
    ]


def _paragraph(city: City, key: str, edit: Edit) -> Blank:
    def line(text: str) -> str:
        return edit(paragraph=key, text=text or DASH)

    onward = " Tab goes on to NPC names and rules." if key == PARAGRAPHS[-1] else ""
    return Blank(key, key.title(), getattr(city, key), line, _ABOUT[key] + onward)


def _of_stats(prefix: str, block: StatBlock, edit: Edit) -> list[Blank]:
    indent = " " if isinstance(block, Member) else ""

    def adjectives(text: str) -> str:
        # A member's are the text after the colon, and a connection's an option.
        return edit(adjectives=text or DASH) if indent else edit(adjectives=_items(text))

    return [
        Blank(
            f"{prefix}verbs",
            f"{indent}Verbs",
            roster.outline(block) if block.verbs else "",
            lambda text: edit(verbs=text.split()),
            shape="verbs",
            verbs=block.verbs,
        ),
        Blank(
            f"{prefix}adjectives",
            f"{indent}Adjectives",
            ", ".join(block.adjectives),
            adjectives,
            "With commas between.",
        ),
        Blank(
            f"{prefix}objects",
            f"{indent}Objects",
            "; ".join(map(kit_text, block.objects)),
            lambda text: edit(objects=text or DASH),
            "As in: Pistol (loud); Van (quiet, vehicle); Eye (zoom, implant)",
        ),
    ]


def _favors(connection: Connection, edit: Edit) -> Blank:
    written = (re.sub(": (.*)", r" (\1)", favor) for favor in connection.favors)
    return Blank(
        "favors",
        "Favors",
        ", ".join(written),
        lambda text: edit(favors=_items(text)),
        f"As in: sh, fix (guns). {' '.join(FAVORS)}",
    )


def _leads(desk: Desk, spot: CitySpot, connection: Connection, edit: Edit) -> list[Blank]:
    city = desk.cities[spot.city]
    things = (desk.in_slot(f"{spot.city}/{node.id}") for _, node in city.nodes())
    played = {
        node.name: thing.name
        for (_, node), thing in zip(city.nodes(), things, strict=True)
        if thing
    }

    def blank(column: str, rows: list[str], row: int) -> Blank:
        def line(text: str) -> str:
            return edit(row=str(row), **{column: text or DASH})

        name = played.get(rows[row - 1], "") if row <= len(rows) else ""
        return Blank(f"{column}{row}", column.title(), name, line, shape="lead", row=row)

    columns = connection.leads.columns.items()
    return [blank(column, rows, row) for column, rows in columns for row in range(1, SLOTS + 1)]


def _name_and_count(text: str) -> tuple[str, str]:
    found = re.fullmatch(r"(.+?)\s+([xX×]\d+)", text)
    return (found[1], found[2]) if found else (text, "")


def _members(threat: Threat, label: str) -> list[Blank]:
    def add(text: str) -> str:
        name, count = _name_and_count(text)
        return line_of("member", threat=label, name=name, count=[count] if count else [])

    blanks = []
    for index, member in enumerate(threat.members):
        edit = partial(line_of, "edit member", threat=label, member=member.name)
        rename = partial(_renaming, label, member)
        hint = "A name, and how many, as in Guard x3. With no name, the member is removed."
        blanks.append(Blank(f"member{index}", "Member", member_title(member), rename, hint))
        blanks += _of_stats(f"member{index}", member, edit)
    hint = "A name, and how many, as in Guard x3. With no name, Enter goes on."
    return [*blanks, Blank(f"member{len(threat.members)}", "New member", "", add, hint)]


def _renaming(threat: str, member: Member, text: str) -> str:
    if not text:
        return line_of("remove member", threat=threat, member=member.name)
    name, count = _name_and_count(text)
    new = [name] if name != member.name else []
    return line_of("edit member", threat=threat, member=member.name, name=new, count=count or "x1")
