"""How the mystery grows: the seed triangle, leads, and other cities."""

from collections.abc import Collection
from dataclasses import dataclass

from technoir_tui.dice import Faces, format_faces
from technoir_tui.errors import MalformedError, RuleError
from technoir_tui.rules.facts.mystery import LeadGiven, LeadTableChange, Seeded
from technoir_tui.rules.facts.people import ConnectionChange
from technoir_tui.rules.facts.story import Travelled
from technoir_tui.rules.goods import favors
from technoir_tui.rules.model.character import Character, Leads
from technoir_tui.rules.model.city import SLOTS, Connection
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.plot_map import Link, Node
from technoir_tui.rules.model.prep import Lead
from technoir_tui.rules.model.vocabulary import KINDS, FavorKind
from technoir_tui.rules.model.world import Thing, World, city_node_id, city_of, thing_of
from technoir_tui.rules.mystery import plot
from technoir_tui.rules.people import roster
from technoir_tui.text import counted

# What each throw of the dice gives. A throw that is missing is an empty slot.
DiceTable = dict[Faces, Thing]


def master_table(world: World, city: str) -> DiceTable:
    if city not in world.cities:
        raise MalformedError("The campaign has no city to roll on. Take one up: city add NAME.")
    return {
        (row, node.slot): thing
        for row, kind in enumerate(KINDS, 1)
        for node in world.cities[city].of_kind(kind)
        if (thing := world.thing(city_node_id(city, node)))
    }


def lead_rows(world: World, key: str) -> Leads:
    """A connection's lead table: the one that the GM wrote, or else their city's."""
    sheet, written = world.campaign.characters.get(key), world.in_city(key)
    if sheet and sheet.leads:
        return sheet.leads
    if not isinstance(written, Connection):
        return Leads()

    def ids(names: list[str]) -> list[str]:
        nodes = map(world.cities[city_of(key)].named, names)
        return [city_node_id(city_of(key), node) if node else "" for node in nodes]

    return Leads(unconnected=ids(written.leads.unconnected), connected=ids(written.leads.connected))


def write_table(
    play: Play, who: Character, source: str, unconnected: list[Thing], connected: list[Thing]
) -> None:
    """A column that is not given is copied from the table of `source`."""
    if max(len(unconnected), len(connected)) > SLOTS:
        raise MalformedError(f"A column of a lead table has {SLOTS} rows.")
    rows = lead_rows(play, source)
    who.leads = Leads(
        unconnected=[each.id for each in unconnected] or rows.unconnected,
        connected=[each.id for each in connected] or rows.connected,
    )
    play.record(LeadTableChange("written", who))


def drop_table(play: Play, who: Character) -> None:
    who.leads = None
    play.record(LeadTableChange("removed", who))


def lead_table(world: World, key: str) -> tuple[str, DiceTable]:
    """The table that a connection rolls on now, and its column: none for the master table."""
    rows = lead_rows(world, key)
    columns = [("unconnected", rows.unconnected), ("connected", rows.connected)]
    if world.campaign.map.links_of(key):
        columns.reverse()
    for name, column in columns:
        things = {(row,): world.thing(each) for row, each in enumerate(column, 1)}
        table: DiceTable = {faces: thing for faces, thing in things.items() if thing}
        if any(thing.id != key for thing in table.values()):
            return name, table
    home = city_of(key) if city_of(key) in world.cities else world.campaign.city
    return "", master_table(world, home)


def table_name(column: str) -> str:
    return f"{column} column" if column else "master table"


def draw(
    play: Play, table: DiceTable, throws: list[Faces] | None, barred: Collection[str] = ()
) -> tuple[Thing, Faces]:
    """Roll on a table, again if need be. Real throws are used up from the front of the list."""
    usable = {faces: thing for faces, thing in table.items() if thing.id not in barred}
    if not usable:
        raise MalformedError("The table has nothing left to give. Add to the city, or pick a node.")
    size = len(next(iter(usable)))
    if throws is None:
        while (faces := play.throw(size)) not in usable:
            pass
        play.rolled.append(faces)
        return usable[faces], faces
    reason = "Another roll is needed: add its faces after a slash."
    while throws:
        faces = throws.pop(0)
        if len(faces) != size:
            raise MalformedError(f"This table takes {counted(size, 'die', 'dice')} a roll.")
        if faces in usable:
            return usable[faces], faces
        what = f"{table[faces].name}, which cannot come up here" if faces in table else "no node"
        reason = f"{format_faces([faces])} gives {what}. Roll again, and give the new faces."
    raise RuleError(reason)


def _none_left(throws: list[Faces] | None) -> None:
    if throws:
        raise MalformedError(f"The faces {format_faces(throws)} are more than this roll needs.")


def seed(play: Play, throws: list[Faces] | None) -> None:
    campaign = play.campaign
    play.forbid(campaign.map.seeded, "This map has its seed; `reseed` rerolls one corner.")
    table, corners = master_table(play, campaign.city), []
    drawn: dict[str, Thing] = {}
    for _ in range(3):
        thing, faces = draw(play, table, throws, drawn)
        drawn[thing.id] = thing
        corners.append((thing, faces))
    _none_left(throws)
    play.record(Seeded(tuple(corners)))
    plot.triangle(play, [plot.place(play, thing, quietly=True) for thing in drawn.values()])


def reseed(play: Play, corner: str, throws: list[Faces] | None, pick: Thing | None) -> None:
    """Replace one corner. The old one stays on the map only if something else holds it there."""
    campaign, chart = play.campaign, play.campaign.map
    others = [chart.nodes[key] for key in chart.seeded if key != corner and key in chart.nodes]
    thing = pick or draw(play, master_table(play, campaign.city), throws, chart.seeded)[0]
    _none_left(throws)
    if thing.id in chart.seeded:
        raise MalformedError(f"{thing.name} is already a corner of the seed.")
    for node in others:
        for link in chart.between(corner, node.id)[:1]:
            plot.unlink(play, link)
    if not chart.links_of(corner) and not any(f.connection == corner for f in campaign.favors):
        plot.remove_node(play, chart.nodes[corner])
    new = plot.place(play, thing)
    chart.seeded = [*(node.id for node in others), new.id]
    for node in others:
        plot.link(play, new, node, mutual=True)


def ask_favor(play: Play, pc: Character, connection: Character, kind: FavorKind, note: str) -> None:
    """A connection's first favor puts them on the map, and each later one owes a link."""
    campaign = play.campaign
    has_helped = any(favor.connection == connection.id for favor in campaign.favors)
    favors.take(play, pc, connection, kind, note)
    if connection.id not in campaign.map.nodes:
        plot.place(play, thing_of(connection))
    elif has_helped:
        plot.owe(play, campaign.map.nodes[connection.id])


@dataclass(frozen=True)
class LeadAsked:
    """A PC leans on a connection or, with none, finds a clue."""

    pc: Character
    connection: Character | None
    about: Thing | None = None
    pick: Thing | None = None
    label: str = ""
    told: str = ""


def lead(play: Play, question: LeadAsked, throws: list[Faces] | None) -> Thing:
    """Gives what it finds."""
    pc, connection, chart = question.pc, question.connection, play.campaign.map
    if connection:
        favors.check_own(play, pc, connection, ", so getting them to talk takes an action")
    # A lead cannot be its own source: the connection, or else what the clue was found on.
    source = connection or question.about
    barred = [source.id] if source else []
    fact = LeadGiven(pc, connection, question.about, question.pick, question.told)
    if not (thing := question.pick):
        fact.column, table = lead_table(play, connection.id if connection else "")
        thing, fact.faces = draw(play, table, throws, barred)
        fact.found = thing
    _none_left(throws)
    if thing.id in barred:
        raise MalformedError(f"{thing.name} cannot be their own lead. Pick another node.")
    play.record(fact)
    link = _draw_lead(play, question, thing)
    given = Lead(pc=pc.id, node=thing.id, link=link.id if link else "")
    given.connection = connection.id if connection else ""
    asked = [question.about.id] if question.about else []
    fact.mentions = (given.node, given.link, *asked)
    if not question.told:
        chart.untold.append(given)
    return thing


def _draw_lead(play: Play, question: LeadAsked, thing: Thing) -> Link | None:
    """Put a lead on the map. With nothing to link it to, its node owes a link."""
    connection, chart = question.connection, play.campaign.map
    start = plot.place(play, question.about) if question.about else None
    if connection and thing.id in chart.nodes:
        start = plot.place(play, thing_of(connection))
    node = plot.place(play, thing)
    if not start:
        node.notes = f"{node.notes}\n{question.label}"
        plot.owe(play, node)
        return None
    drawn = chart.between(start.id, node.id)
    if drawn and not question.label and all(each.label for each in drawn):
        link = drawn[-1]
        plot.recall_link(play, link)
    else:
        # Filling in a link of the seed leaves it mutual.
        mutual = any(each.mutual and not each.label for each in drawn)
        link = plot.link(play, start, node, question.label, mutual=mutual)
    link.told = question.told or link.told
    return link


def travel(
    play: Play,
    city: str,
    about: Thing | None,
    throws: list[Faces] | None,
    pick: Thing | None,
    label: str,
) -> Node | None:
    """The story moves. On the first visit, one of the city's nodes is tied to the map."""
    campaign = play.campaign
    campaign.city = city
    play.record(Travelled(play.cities[city].name))
    visited = any(city_of(key) == city for key in campaign.map.nodes)
    table, node = master_table(play, city), None
    if about or throws or pick or label or (campaign.map.nodes and table and not visited):
        barred = [*campaign.map.nodes, *([about.id] if about else [])]
        node = plot.place(play, pick or draw(play, table, throws, barred)[0])
        if about:
            plot.link(play, plot.place(play, about), node, label)
        else:
            node.notes = f"{node.notes}\n{label}"
            plot.owe(play, node)
    _none_left(throws)
    return node


def _acquaintance(
    play: Play,
    pc: Character,
    connection: Character,
    people: DiceTable,
    throws: list[Faces] | None,
    pick: Thing | None,
) -> Thing:
    """A connection knows one person in a city: rolled once, and the same for each PC."""
    known = play.thing(connection.knows.get(play.campaign.city, ""))
    if not known:
        return pick or draw(play, people, throws, pc.connections)[0]
    named = pick or (draw(play, people, throws)[0] if throws else known)
    play.forbid(
        named.id != known.id,
        f"{connection.name} knows one person there, {known.name}, so nothing is rolled or picked.",
    )
    play.forbid(named.id in pc.connections, f"{pc.name} already knows {named.name}.")
    return named


def introduce(
    play: Play, pc: Character, connection: Character, throws: list[Faces] | None, pick: Thing | None
) -> Thing:
    """A connection introduces one of their kind in the city where the story is."""
    city = play.campaign.city
    table = master_table(play, city)
    favors.check_own(play, pc, connection)
    there = play.cities[city].name
    play.forbid(
        city_of(connection.id) == city,
        f"Introductions are for another city, and {connection.name} is from {there}.",
    )
    people = {faces[1:]: thing for faces, thing in table.items() if faces[0] == 1}
    thing = _acquaintance(play, pc, connection, people, throws, pick)
    _none_left(throws)
    other = roster.summon(play, thing)
    connection.knows.setdefault(city, other.id)
    if city not in connection.introduced:
        connection.introduced.append(city)
    play.record(ConnectionChange("introduced", pc, other, by=connection))
    if other.id not in pc.connections:
        roster.connect(play, pc, other)
    plot.place(play, thing)
    return thing
