"""Editing what a city says of its people: stats, favors, lead tables, and a threat's members."""

from collections import Counter
from dataclasses import dataclass, field

from technoir_tui.errors import MalformedError
from technoir_tui.rules.cities.city_editing import editing
from technoir_tui.rules.facts.cities import (
    CityRemark,
    FavorsWritten,
    LeadsWritten,
    MemberChange,
    Stats,
    StatsWritten,
)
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
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import KINDS, VERBS, Verb
from technoir_tui.rules.model.world import Thing
from technoir_tui.rules.people import roster
from technoir_tui.text import same_name


@dataclass(frozen=True)
class StatChange:
    """None is no change."""

    verbs: dict[Verb, int] = field(default_factory=dict)
    adjectives: list[str] | None = None
    objects: list[Kit] | None = None

    def __bool__(self) -> bool:
        return bool(self.verbs) or self.adjectives is not None or self.objects is not None

    def make(self, block: StatBlock) -> Stats:
        """Change the block, and give those parts as they now read."""
        if self.verbs:
            block.verbs = dict.fromkeys(VERBS, 1) | block.verbs | self.verbs
        if self.adjectives is not None:
            block.adjectives = self.adjectives
        if self.objects is not None:
            block.objects = self.objects
        return Stats(block.verbs if self.verbs else None, self.adjectives, self.objects)


def _connection(node: CityNode) -> Connection:
    if isinstance(node, Connection):
        return node
    advice = " A threat's stats are its members': see `member`." if isinstance(node, Threat) else ""
    raise MalformedError(f"{node.name} is no connection, so has no stats, favors or leads.{advice}")


def set_stats(play: Play, thing: Thing, change: StatChange) -> None:
    with editing(play, thing) as (_, node):
        connection = _connection(node)
        before = connection.model_copy(deep=True)
        stats = change.make(connection)
    if sheet := play.campaign.characters.get(thing.id):
        _follow_on_sheet(play, sheet, before, connection)
        sheet.verbs.update(change.verbs)
    play.record(StatsWritten(thing.name, stats, sheet))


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
    play.record(FavorsWritten(thing.name, tuple(favors)))
    if (sheet := play.campaign.characters.get(thing.id)) and sheet.favors:
        play.record(CityRemark("own favors"))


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
    numbered = tuple((n, row.name if row else "") for n, row in enumerate(rows, start + 1))
    _record_leads(play, thing, LeadsWritten(thing.name, column, numbered))


def _written_name(play: Play, thing: Thing | None) -> str:
    return play.city_nodes[thing.id][1].name if thing else ""


def _padded(rows: list[str]) -> list[str]:
    return rows + [""] * (SLOTS - len(rows))


def _trimmed(rows: list[str]) -> list[str]:
    return rows[: max((number for number, row in enumerate(rows, 1) if row), default=0)]


def _record_leads(play: Play, thing: Thing, written: LeadsWritten) -> None:
    play.record(written)
    if (sheet := play.campaign.characters.get(thing.id)) and sheet.leads:
        play.record(CityRemark("own leads"))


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
    _record_leads(play, thing, LeadsWritten(thing.name, filled=filled))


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
        stats = change.make(member)
    play.record(MemberChange("added", thing.name, member_title(member), stats))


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
        stats = change.make(member)
    play.record(MemberChange("edited", thing.name, member_title(member), stats))


def remove_member(play: Play, thing: Thing, index: int) -> None:
    with editing(play, thing) as (_, node):
        member = _threat(node).members.pop(index)
    play.record(MemberChange("removed", thing.name, member_title(member), Stats()))
