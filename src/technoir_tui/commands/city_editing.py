"""Writing a city, in the campaign's own copy."""

import re
from typing import Any

from technoir_tui.commands.cities import CITY
from technoir_tui.commands.language import arguments, literals
from technoir_tui.commands.language.arguments import ADJECTIVES
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import (
    RATINGS,
    ArgumentType,
    Values,
    arg,
    command,
    flag,
    option,
    text,
    word,
)
from technoir_tui.commands.people import GROUP_SIZE, offer
from technoir_tui.errors import MalformedError
from technoir_tui.rules.cities import cities, city_editing, city_stats
from technoir_tui.rules.cities.city_stats import StatChange
from technoir_tui.rules.model.campaign import CityCopy
from technoir_tui.rules.model.city import CITY_RULES, COLUMNS, PARAGRAPHS, SLOTS, Kit, Threat
from technoir_tui.rules.model.kits import kit_of, kit_parts, split_kits
from technoir_tui.rules.model.vocabulary import FAVORS, KINDS, NodeKind
from technoir_tui.rules.model.world import Thing
from technoir_tui.rules.people import roster


def _kits(said: str) -> list[Kit]:
    if said.count("(") > said.count(")"):
        raise MalformedError("A bracket is not closed. Tags go as in: Pistol (loud, heavy).")
    parts = map(kit_parts, split_kits(literals.new_text(said) or ""))
    return [
        kit_of(arguments.short_text(name), [*map(arguments.short_text, tags)])
        for name, tags in parts
    ]


def _favor(said: str) -> str:
    """Its kind may be cut short, as in `sh` or `fi (guns)`."""
    start = re.split(r"[ :(]", said.lower())[0]
    kinds = [kind for kind in FAVORS if start and kind.startswith(start)]
    return offer(kinds[0] + said[len(start) :] if len(kinds) == 1 else said)


def _dash(said: str) -> str | None:
    return "" if said == literals.DASH else None


def _written(desk: Desk, kind: NodeKind | None = None, city: str = "") -> list[Choice]:
    """Those of the city where the story is come first."""
    keys = (key for key, (each, _) in desk.city_nodes.items() if kind in (None, each))
    things = [thing for key in keys if (thing := desk.in_slot(key)) and city in ("", thing.city)]
    return arguments.choices_of(desk, things, lambda _: True)


def lead_choices(desk: Desk, connection: Thing) -> list[Choice]:
    return [each for each in _written(desk, city=connection.city) if each.value.id != connection.id]


def _leads(desk: Desk, values: Values) -> list[Choice]:
    return lead_choices(desk, values["node"]) if values["node"] else []


def _members(desk: Desk, values: Values) -> list[Choice]:
    threat = desk.in_city(values["threat"].id) if values["threat"] else None
    members = threat.members if isinstance(threat, Threat) else []
    return [Choice(each.name, index, roster.outline(each)) for index, each in enumerate(members)]


WRITTEN = ArgumentType("node of a city", lambda desk, _: _written(desk))
THREAT = arg("threat", ArgumentType("threat", lambda desk, _: _written(desk, "threat")))
MEMBER = arg("member", ArgumentType("member", _members))
FAVOR_LIST = ArgumentType("favor", literal=_favor, free=True)
SLOT = arguments.number(1, SLOTS)
# The command looks these up, since a column may name a node twice.
LEAD = ArgumentType("node", _leads, arguments.short_text, free=True)
RULE = ArgumentType("rule", arguments.one_of("rule", CITY_RULES).choices, _dash)
OBJECTS = option(
    "objects", ArgumentType("objects", literal=_kits, free=True, whole=True, shown=True)
)


def _stats(values: Values) -> StatChange:
    return StatChange(values["verbs"], literals.new_list(values["adjectives"]), values["objects"])


@command(
    "edit city",
    arg("city", CITY, required=False),
    option("name", arguments.SHOWN_NAME),
    option("names", arguments.NAME, "NPC names", many=True),
    option("rules", RULE, many=True),
    word("paragraph", arguments.one_of("paragraph", PARAGRAPHS), pattern="|".join(PARAGRAPHS)),
    text("text", kind=arguments.SHOWN_WORDS),
    example="edit city society: The insured live above the waterline.",
)
def edit_city(desk: Desk, city: CityCopy | None, paragraph: str | None, **values: Any) -> None:
    """Change a city's name, its names for NPCs, the rules it asks for, or a paragraph. That is
    `technology`, `environment` or `society`. A lone `-` clears any but the name."""
    if bool(paragraph) != bool(values["text"]):
        raise MalformedError("Name the paragraph and give its text, as in edit city society: TEXT.")
    asked = {
        "name": values["name"],
        "names": literals.new_list(values["names"]),
        "rules": literals.new_list(values["rules"]),
        paragraph or "": literals.new_text(values["text"] or ""),
    }
    if not (changes := {key: value for key, value in asked.items() if value is not None}):
        raise MalformedError("Say what to change, as in edit city society: TEXT.")
    city_editing.edit_city(desk, city or cities.current(desk.campaign), changes)


@command(
    "slot",
    arg("kind", arguments.one_of("kind", KINDS)),
    arg("name", arguments.SHOWN_NAME),
    option("at", SLOT, "Number"),
    option("in_", CITY, "City"),
    text("text"),
    example='slot location "Dry Dock": Empty since the strike.',
)
def slot(
    desk: Desk, kind: NodeKind, name: str, at: int | None, in_: CityCopy | None, text: str
) -> None:
    """Write a new node into a city's master table. It takes the first empty slot of its kind, or
    the number `at=`."""
    city_editing.add_node(desk, in_ or cities.current(desk.campaign), kind, name, text, at)


@command(
    "edit slot",
    arg("node", WRITTEN),
    option("name", arguments.SHOWN_NAME),
    option("at", SLOT, "Number"),
    RATINGS,
    option("adjectives", arguments.SHORT, many=True, meta="ADJ"),
    OBJECTS,
    option("favors", FAVOR_LIST, many=True),
    *(option(column, LEAD, many=True) for column in COLUMNS),
    option("row", SLOT, rare=True),
    flag("fill"),
    text("text"),
    example="edit slot marrow fight=3 favors=ride,fence row=5 connected=ledger",
)
def edit_slot(desk: Desk, node: Thing, **values: Any) -> None:
    """Change what a city says of a node. Objects read `"Van (quiet, vehicle); Knife"`. A column of
    leads is written whole, or from `row=` on, and `fill` fills the empty rows. A lone `-` clears a
    text, a list or a row."""
    if values["row"] and not any(values[column] for column in COLUMNS):
        raise MalformedError("Say what goes in that row, as in row=2 connected=NODE.")
    said_before = len(desk.facts)
    _edit_connection(desk, node, values)
    if (description := literals.new_text(values["text"])) is not None:
        city_editing.describe(desk, node, description)
    if values["at"]:
        city_editing.move(desk, node, values["at"])
    if values["name"]:
        city_editing.rename(desk, node, values["name"])
    if len(desk.facts) == said_before:
        raise MalformedError("Say what to change, as in edit slot marrow fight=3.")


def _edit_connection(desk: Desk, node: Thing, values: Values) -> None:
    if change := _stats(values):
        city_stats.set_stats(desk, node, change)
    if (favors := literals.new_list(values["favors"])) is not None:
        city_stats.set_favors(desk, node, favors)
    for column in COLUMNS:
        if rows := [_lead(desk, node, said) for said in values[column]]:
            city_stats.set_leads(desk, node, column, rows, values["row"])
    if values["fill"]:
        city_stats.fill_leads(desk, node)


def _lead(desk: Desk, connection: Thing, said: str) -> Thing | None:
    if said == literals.DASH:
        return None
    thing: Thing = desk.find(said, lead_choices(desk, connection), "other node of the city").value
    return thing


@command("remove slot", arg("node", WRITTEN), example="remove slot ledger")
def remove_slot(desk: Desk, node: Thing) -> None:
    """Take a node out of its city and its lead tables. A sheet or a node in play stays."""
    city_editing.remove_node(desk, node)


@command(
    "member",
    THREAT,
    arg("name", arguments.SHOWN_NAME),
    GROUP_SIZE,
    RATINGS,
    OBJECTS,
    ADJECTIVES,
    example='member "repo crew" Driver x2 operate=3 objects="Van (vehicle)": bored',
)
def member(desk: Desk, threat: Thing, name: str, count: int | None, **values: Any) -> None:
    """Write a member into one of a city's threats, for `enter` to bring in."""
    city_stats.add_member(desk, threat, name, count or 1, _stats(values))


@command(
    "edit member",
    THREAT,
    MEMBER,
    option("name", arguments.SHOWN_NAME),
    GROUP_SIZE,
    RATINGS,
    OBJECTS,
    ADJECTIVES,
    example='edit member "repo crew" repo x4 shoot=2',
)
def edit_member(
    desk: Desk, threat: Thing, member: int, name: str | None, count: int | None, **values: Any
) -> None:
    """Change a threat's member. Those who are in play stay as they are."""
    if not (name or count or _stats(values)):
        raise MalformedError("Say what to change, as in x4 or fight=3.")
    city_stats.edit_member(desk, threat, member, name, count, _stats(values))


@command("remove member", THREAT, MEMBER, example='remove member "repo crew" repo')
def remove_member(desk: Desk, threat: Thing, member: int) -> None:
    """Take a member out of a threat."""
    city_stats.remove_member(desk, threat, member)
