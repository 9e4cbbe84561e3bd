"""Cities, and growing the mystery from them."""

import os.path
from functools import partial

from technoir_tui.commands.language import arguments, mentions
from technoir_tui.commands.language.arguments import DICE, OWN_CONNECTION, PC, PLOTTABLE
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
from technoir_tui.dice import Faces
from technoir_tui.errors import MalformedError
from technoir_tui.reports import findings
from technoir_tui.reports.replies import Reply
from technoir_tui.rules.cities import cities, reloading
from technoir_tui.rules.model.campaign import CityCopy
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.world import Thing, city_of
from technoir_tui.rules.mystery import leads
from technoir_tui.rules.people import roster

Throws = list[Faces] | None


def _shelved(_: Desk, __: Values) -> list[Choice]:
    from technoir_tui.storage.cities.transmissions import own_cities, shipped_cities

    return [Choice(path.stem, path.stem) for path in (*shipped_cities(), *own_cities())]


def _corners(desk: Desk, _: Values) -> list[Choice]:
    chart = desk.campaign.map
    return [Choice(chart.nodes[key].name, key) for key in chart.seeded if key in chart.nodes]


CITY = ArgumentType(
    "city", lambda desk, _: [Choice(each.name, each) for each in desk.campaign.cities]
)
FILE = ArgumentType("name_or_file", _shelved, str, free=True, whole=True)
PREVIEW = flag("preview", rare=True)
PICK = option("pick", PLOTTABLE, "Or pick")
ASKER = (arg("pc", PC, "PC"), arg("connection", OWN_CONNECTION))


def _take_in(desk: Desk, name_or_file: str) -> CityCopy:
    """A line that is played again gets the copy that it first made, whatever the file now holds."""
    kept = desk.recall(name_or_file)
    copy = CityCopy.model_validate(kept) if kept else desk.shelf.take_in(name_or_file)
    desk.keep(name_or_file, copy.model_dump())
    desk.reply += map(Reply, desk.shelf.guesses(copy))
    return copy


@command("city new", arg("name", arguments.SHOWN_NAME), example="city new Brackwater")
def city_new(desk: Desk, name: str) -> None:
    """Start an empty city in this campaign. The City tab writes it, and so does `slot`."""
    cities.start(desk, name)


@command(
    "city add", arg("file", FILE, "City", meta="NAME_OR_FILE"), example="city add santa-espera"
)
def city_add(desk: Desk, file: str) -> None:
    """Take up a shipped city, one from your shelf, or a file. That may be a transmission, an
    outline or JSON. The campaign keeps its own copy."""
    cities.take_up(desk, _take_in(desk, file))


def _preview_reload(desk: Desk, values: Values) -> list[str]:
    copy = values["city"] or cities.current(desk.campaign)
    if not (file := values["from_"] or copy.source):
        return []
    return reloading.plan(desk, copy, desk.shelf.take_in(file)).warnings


@command(
    "city reload",
    arg("city", CITY, required=False),
    option("from_", FILE, meta="FILE"),
    example="city reload",
    preview=_preview_reload,
)
def city_reload(desk: Desk, city: CityCopy | None, from_: str | None) -> None:
    """Take up a city's file again after it has changed. Sheets and nodes in play stay. If
    anything would be lost, it lists that and waits for `!`."""
    copy = city or cities.current(desk.campaign)
    if not (file := from_ or copy.source):
        raise MalformedError(f"{copy.name} was started here, and has no file. Give one: from=FILE.")
    reloading.reload(desk, copy, _take_in(desk, file))


@command(
    "city export",
    arg("city", CITY, required=False),
    option("to", ArgumentType("file", literal=str, free=True, whole=True), "To the file"),
    example="city export",
)
def city_export(desk: Desk, city: CityCopy | None, to: str | None) -> None:
    """Write a city as a transmission, with your edits. Without `to=` it goes on your shelf, for
    other campaigns. It replaces a file only after `!`."""
    from technoir_tui.storage.cities import exporting

    played = cities.as_played(desk, (city or cities.current(desk.campaign)).id)
    path = exporting.destination(played, to, desk.shelf.folder)
    desk.forbid(os.path.lexists(path), f"That would replace {path}.")
    desk.afterwards.append(partial(exporting.export, played, path, replace=desk.ruling))
    where = f"written to {path}" if to else f"on your shelf, for any campaign, as {path}"
    desk.reply.append(Reply(f"{played.name} is {where}"))


@command("remove city", arg("city", CITY), example="remove city ashen")
def remove_city(desk: Desk, city: CityCopy) -> None:
    """Put a city away. Its sheets and nodes in play stay."""
    cities.put_away(desk, city)


@command(
    "enter",
    arg(
        "what",
        arguments.things(
            "connection or threat",
            lambda _, thing: thing.kind in ("connection", "threat") and bool(city_of(thing.id)),
        ),
        many=True,
    ),
    flag("hidden"),
    example='enter "loss prevention"',
)
def enter(desk: Desk, what: list[Thing], hidden: bool | None) -> None:
    """Bring a city's connection into play with their stats, or all of a threat's members."""
    for thing in what:
        roster.bring_in(desk, thing, hidden=bool(hidden))


@command("seed", DICE, PREVIEW, example="seed dice=61/31/21")
def seed(desk: Desk, dice: Throws, preview: bool | None) -> None:
    """Roll the opening triangle on the master table. `preview` shows it and saves nothing."""
    desk.only_a_preview = bool(preview)
    leads.seed(desk, dice)
    desk.reply += findings.found(desk, desk.campaign.map.seeded)


@command(
    "reseed",
    arg("corner", ArgumentType("corner of the seed", _corners)),
    PICK,
    DICE,
    example="reseed king dice=41",
)
def reseed(desk: Desk, corner: str, pick: Thing | None, dice: Throws) -> None:
    """Roll one corner of the seed again."""
    leads.reseed(desk, corner, dice, pick)
    desk.reply += findings.found(desk, desk.campaign.map.seeded[-1:])


def _preview_lead(desk: Desk, values: Values) -> list[str]:
    if not values["connection"]:
        return ["With no connection, a clue from the master table"] if values["pc"] else []
    column, table = leads.lead_table(desk, values["connection"].id)
    name = leads.table_name(column)
    rows = ", ".join(
        f"{faces[0]} {thing.name}" for faces, thing in table.items() if len(faces) == 1
    )
    return [f"{name.capitalize()}: {rows or 'two dice'}"]


@command(
    "lead",
    arg("pc", PC, "PC"),
    arg("connection", OWN_CONNECTION, required=False, before_faces=True),
    option("about", PLOTTABLE),
    PICK,
    DICE,
    option("told", arguments.AS_TYPED, "Players hear"),
    PREVIEW,
    text("label"),
    example="lead ines marrow about=ledger dice=4: was hidden in",
    preview=_preview_lead,
)
def lead(
    desk: Desk,
    pc: Character,
    connection: Character | None,
    about: Thing | None,
    pick: Thing | None,
    dice: Throws,
    told: str | None,
    preview: bool | None,
    label: str,
) -> None:
    """A PC asks their connection or, with none, finds a clue on the master table; its faces need
    `dice=`. `told=` is what the players hear, true or not. `preview` saves nothing."""
    desk.only_a_preview = bool(preview)
    told = mentions.as_they_read(desk, told or "")
    found = leads.lead(desk, leads.LeadAsked(pc, connection, about, pick, label, told), dice)
    desk.reply += findings.found(desk, [found.id])


@command(
    "leads",
    arg("who", arguments.CHARACTER),
    option(
        "from_",
        arguments.things("connection", lambda _, thing: thing.kind == "connection"),
        "Copy from",
        meta="WHO",
    ),
    option("unconnected", PLOTTABLE, many=True),
    option("connected", PLOTTABLE, many=True),
    example="leads repo1 from=marrow",
)
def lead_table(
    desk: Desk,
    who: Character,
    from_: Thing | None,
    unconnected: list[Thing],
    connected: list[Thing],
) -> None:
    """Write someone a lead table, or give them another connection's. Alone, it shows theirs."""
    if from_ or unconnected or connected:
        leads.write_table(desk, who, (from_ or who).id, unconnected, connected)
    for name, column in leads.lead_rows(desk, who.id).model_dump().items():
        things = (thing.name if (thing := desk.thing(key)) else "-" for key in column)
        desk.reply.append(Reply(", ".join(things) or "the master table", name.capitalize()))


@command(
    "remove leads",
    arg(
        "who",
        arguments.people(
            "character with a written table",
            lambda desk, _: (each for each in desk.campaign.characters.values() if each.leads),
        ),
    ),
    example="remove leads okoro",
)
def remove_leads(desk: Desk, who: Character) -> None:
    """Throw away a lead table that you wrote. Their city's applies again, or the master table."""
    leads.drop_table(desk, who)


@command(
    "travel",
    arg("city", CITY, "To"),
    option("about", PLOTTABLE, "Linked to"),
    PICK,
    DICE,
    text("label"),
    example="travel espera about=ledger dice=31: names",
)
def travel(
    desk: Desk, city: CityCopy, about: Thing | None, pick: Thing | None, dice: Throws, label: str
) -> None:
    """Move the story to another city. On the first visit, one of its nodes is rolled and linked
    to the map."""
    if found := leads.travel(desk, city.id, about, dice, pick, label):
        desk.reply += findings.found(desk, [found.id])


@command(
    "introduce",
    *ASKER,
    option(
        "pick",
        arguments.things(
            "connection",
            lambda desk, thing: thing.kind == "connection" and thing.city == desk.campaign.city,
        ),
        "Or pick",
        meta="WHO",
    ),
    DICE,
    example="introduce ines marrow dice=2",
)
def introduce(
    desk: Desk, pc: Character, connection: Character, pick: Thing | None, dice: Throws
) -> None:
    """In another city, have a connection introduce one of its own."""
    met = leads.introduce(desk, pc, connection, dice, pick)
    desk.reply += findings.found(desk, [met.id])
