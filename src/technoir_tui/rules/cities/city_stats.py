"""Editing what a city says of its people: stats, favors, lead tables, and a threat's members."""

from collections import Counter
from dataclasses import dataclass, field

from technoir_tui.errors import MalformedError
from technoir_tui.rules.cities.city_editing import editing, note
from technoir_tui.rules.goods import gear
from technoir_tui.rules.model.character import Character, Object, Tag
from technoir_tui.rules.model.city import (
    SLOTS,
    City,
    CityNode,
    Connection,
    Kit,
    Member,
    StatBlock,
    Threat,
)
from technoir_tui.rules.model.kits import kit_text
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import KINDS, VERBS, Verb
from technoir_tui.rules.model.world import Thing
from technoir_tui.rules.people import roster
from technoir_tui.text import counted, same_name


@dataclass(frozen=True)
class StatChange:
    """None is no change."""

    verbs: dict[Verb, int] = field(default_factory=dict)
    adjectives: list[str] | None = None
    objects: list[Kit] | None = None

    def __bool__(self) -> bool:
        return bool(self.verbs) or self.adjectives is not None or self.objects is not None

    def make(self, block: StatBlock) -> list[str]:
        """Change the block, and say how it now reads."""
        said = []
        if self.verbs:
            block.verbs = dict.fromkeys(VERBS, 1) | block.verbs | self.verbs
            said.append(roster.outline(block))
        if self.adjectives is not None:
            block.adjectives = self.adjectives
            said.append(f"Adjectives: {', '.join(self.adjectives) or 'none'}.")
        if self.objects is not None:
            block.objects = self.objects
            said.append(f"Objects: {'; '.join(map(kit_text, self.objects)) or 'none'}.")
        return said


def _connection(node: CityNode) -> Connection:
    if isinstance(node, Connection):
        return node
    advice = " A threat's stats are its members': see `member`." if isinstance(node, Threat) else ""
    raise MalformedError(f"{node.name} is no connection, so has no stats, favors or leads.{advice}")


def set_stats(play: Play, thing: Thing, change: StatChange) -> None:
    with editing(play, thing) as (_, node):
        connection = _connection(node)
        before = connection.model_copy(deep=True)
        text = f"{thing.name}: {' '.join(change.make(connection))}"
    if not (sheet := play.campaign.characters.get(thing.id)):
        note(play, text)
        return
    _follow_on_sheet(play, sheet, before, connection)
    sheet.verbs.update(change.verbs)
    # It is about the sheet, so that a change made off stage is kept from the players.
    play.note(f"{text} The sheet in play follows.", sheet, topic="city")


def _follow_on_sheet(play: Play, sheet: Character, before: StatBlock, after: StatBlock) -> None:
    """Only the difference is made, so that what play has done to the sheet stays."""
    for adjective in list(sheet.adjectives):
        dropped = adjective.text in before.adjectives and adjective.text not in after.adjectives
        if dropped and adjective.polarity == "positive":
            sheet.drop(adjective)
    old, new = ({kit.name: kit for kit in block.objects} for block in (before, after))
    for held in [each for each in sheet.objects if each.name in old]:
        if held.name in new:
            _follow_on_object(sheet, held, old[held.name], new[held.name])
        else:
            gear.discard(sheet, held)
    gained = StatBlock(
        name=after.name,
        adjectives=[each for each in after.adjectives if each not in before.adjectives],
        objects=[each for each in after.objects if each.name not in old],
    )
    roster.give_stats(play.campaign, sheet, gained)


def _follow_on_object(owner: Character, held: Object, before: Kit, after: Kit) -> None:
    was, now = Counter(before.tags), Counter(after.tags)
    for name in (was - now).elements():
        if tag := next((each for each in held.tags if each.name == name), None):
            held.tags.remove(tag)
    held.tags += [Tag(name=name) for name in (now - was).elements()]
    if before.implant != after.implant:
        held.implant = after.implant
    if before.vehicle != after.vehicle:
        gear.make_vehicle(owner, held, vehicle=after.vehicle)


def set_favors(play: Play, thing: Thing, favors: list[str]) -> None:
    with editing(play, thing) as (_, node):
        _connection(node).favors = favors
    note(play, f"{thing.name} offers {', '.join(favors) or 'no favor'}.")
    if (sheet := play.campaign.characters.get(thing.id)) and sheet.favors:
        note(play, "The favors on their sheet still apply, until you clear them with “set”.")


def set_leads(
    play: Play, thing: Thing, column: str, rows: list[Thing | None], first: int | None
) -> None:
    """Write a whole column or, from its `first` row on, a part of it."""
    start = (first or 1) - 1
    if start + len(rows) > SLOTS:
        raise MalformedError(f"A column of a lead table has {SLOTS} rows.")
    if any(row and row.id == thing.id for row in rows):
        raise MalformedError(f"{thing.name} cannot be their own lead. Pick another node.")
    with editing(play, thing) as (_, node):
        written = _connection(node).leads.columns[column]
        whole = _padded(written if first else [])
        whole[start : start + len(rows)] = [_written_name(play, row) for row in rows]
        written[:] = _trimmed(whole)
    said = (f"{n} {row.name if row else 'empty'}" for n, row in enumerate(rows, start + 1))
    _note_leads(play, thing, f"{column} leads: {', '.join(said)}")


def _written_name(play: Play, thing: Thing | None) -> str:
    return play.city_nodes[thing.id][1].name if thing else ""


def _padded(rows: list[str]) -> list[str]:
    return rows + [""] * (SLOTS - len(rows))


def _trimmed(rows: list[str]) -> list[str]:
    return rows[: max((number for number, row in enumerate(rows, 1) if row), default=0)]


def _note_leads(play: Play, thing: Thing, text: str) -> None:
    note(play, f"{thing.name}, {text}.")
    if (sheet := play.campaign.characters.get(thing.id)) and sheet.leads:
        note(play, "The lead table that you wrote for them still applies, until “remove leads”.")


def fill_leads(play: Play, thing: Thing) -> None:
    """Each empty row gets a node of its own kind: the one that the fewest leads point to."""
    with editing(play, thing) as (city, node):
        connection = _connection(node)
        filled = 0
        for column in connection.leads.columns.values():
            column[:] = _padded(column)
            for row in (row for row, name in enumerate(column) if not name):
                column[row] = _least_led_to(city, connection, row)
                filled += bool(column[row])
            column[:] = _trimmed(column)
    if not filled:
        raise MalformedError(
            f"No empty row of {thing.name}'s table can be filled: each needs a node of its kind."
        )
    _note_leads(play, thing, f"leads: filled in {counted(filled, 'empty row')}")


def _least_led_to(city: City, connection: Connection, row: int) -> str:
    own = Counter(connection.leads.unconnected + connection.leads.connected)
    everyone = Counter(
        name for each in city.connections for name in each.leads.unconnected + each.leads.connected
    )
    names = [node.name for node in city.of_kind(KINDS[row]) if node is not connection]
    return min(names, key=lambda name: (own[name], everyone[name]), default="")


def _threat(node: CityNode) -> Threat:
    if not isinstance(node, Threat):
        raise MalformedError(f"{node.name} is no threat, so has no members.")
    return node


def _check_member_name(threat: Threat, name: str, but: Member | None = None) -> None:
    if any(each is not but and same_name(each.name, name) for each in threat.members):
        raise MalformedError(f"{threat.name} has a member {name}. To change one: edit member.")


def member_title(member: Member) -> str:
    return f"{member.name} x{member.count}" if member.count > 1 else member.name


def add_member(play: Play, thing: Thing, name: str, count: int, change: StatChange) -> None:
    with editing(play, thing) as (_, node):
        threat, member = _threat(node), Member(name=name, count=count)
        _check_member_name(threat, name)
        threat.members.append(member)
        said = change.make(member)
    note(play, " ".join([f"{thing.name} has a new member: {member_title(member)}.", *said]))


def edit_member(
    play: Play, thing: Thing, index: int, name: str | None, count: int | None, change: StatChange
) -> None:
    """Those who have entered already keep their sheets."""
    with editing(play, thing) as (_, node):
        threat = _threat(node)
        member = threat.members[index]
        if name:
            _check_member_name(threat, name, but=member)
        member.name, member.count = name or member.name, count or member.count
        said = change.make(member)
    note(play, " ".join([f"{thing.name}: {member_title(member)}.", *said]))


def remove_member(play: Play, thing: Thing, index: int) -> None:
    with editing(play, thing) as (_, node):
        member = _threat(node).members.pop(index)
    note(play, f"{thing.name} no longer has {member_title(member)}.")
