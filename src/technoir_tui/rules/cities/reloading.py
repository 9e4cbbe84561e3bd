"""Reading a city's file again, without losing anything unasked."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from technoir_tui.errors import MalformedError, StorageError
from technoir_tui.rules.cities import cities
from technoir_tui.rules.facts.cities import CityChange, CityRemark
from technoir_tui.rules.model.campaign import Campaign, CityCopy
from technoir_tui.rules.model.city import City, CityNode, Connection, Threat, default_id, unused_id
from technoir_tui.rules.model.city_edits import CityEdits
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import NodeKind
from technoir_tui.rules.model.world import World, city_node_id
from technoir_tui.rules.people import roster
from technoir_tui.text import listed


@dataclass(frozen=True)
class Orphan:
    """A node that is in play, and no longer in the file."""

    name: str
    id: str
    loses: list[str]
    heir: str  # a new node in its slot, which may be the same one under another name

    def __str__(self) -> str:
        text = f"{self.name} is in play, and no longer in the file"
        if self.loses:
            text += f", so would lose the {listed(self.loses)}"
        if self.heir:
            text += f'. If that is now {self.heir}, add id = "{self.id}" under the new name'
        return f"{text}."


@dataclass(frozen=True)
class Reload:
    """What reading the file would do."""

    old: City
    new: City
    orphans: list[Orphan]
    overwritten: list[str]

    @property
    def warnings(self) -> list[str]:
        warnings = list(map(str, self.orphans))
        if self.overwritten:
            warnings.append(f"The file would overwrite your edits of {listed(self.overwritten)}.")
        return warnings


def plan(world: World, copy: CityCopy, fresh: CityCopy) -> Reload:
    try:
        written = world.as_written(copy)
    except StorageError:  # a reload is the way to mend a damaged copy
        written = world.as_written(fresh)
    old = world.campaign.city_edits.get(copy.id, CityEdits()).applied_to(written)
    new = world.as_written(fresh).model_copy(deep=True)
    _keep_identities(old, new)
    overwritten = list(_overwritten(written, old, new))
    if copy.name not in (written.name, new.name):
        overwritten.insert(0, "the city's name")
    return Reload(old, new, list(_orphans(world.campaign, copy.id, old, new)), overwritten)


def reload(play: Play, copy: CityCopy, fresh: CityCopy) -> None:
    change = plan(play, copy, fresh)
    cities.check_name(play.campaign, fresh.name, but=copy.id)
    losing = change.overwritten or any(orphan.loses for orphan in change.orphans)
    play.forbid(losing, " ".join(change.warnings))
    same = fresh.file == copy.file and not change.overwritten
    copy.file, copy.source = fresh.file, fresh.source
    cities.keep(play, copy.id, change.new)
    play.record(CityChange("unchanged" if same else "reloaded", copy.name))
    if change.orphans:
        play.record(CityRemark("orphans", names=tuple(each.name for each in change.orphans)))
    if change.overwritten:
        play.record(CityRemark("overwritten", names=tuple(change.overwritten)))
    _follow_renames(play, copy.id, change)
    cities.switch_on(
        play, copy, [each for each in change.new.rules if each not in change.old.rules]
    )


def _keep_identities(old: City, new: City) -> None:
    """A node with no id of its own is the one that had its name, whatever id that one had."""
    nodes = [node for _, node in new.nodes()]
    unmarked = [node for node in nodes if _has_default_id(node)]
    taken = {node.id for node in nodes if node not in unmarked}
    strangers = []
    for node in unmarked:
        namesake = old.named(node.name)
        if namesake and namesake.id not in taken:
            node.id = namesake.id
            taken.add(node.id)
        else:
            strangers.append(node)
    for node in strangers:
        node.id = unused_id(node.id, taken)
        taken.add(node.id)


def _has_default_id(node: CityNode) -> bool:
    return bool(re.fullmatch(rf"{re.escape(default_id(node.name))}(-\d+)?", node.id))


def _by_id(city: City) -> dict[str, tuple[NodeKind, CityNode]]:
    return {node.id: (kind, node) for kind, node in city.nodes()}


def _overwritten(written: City, old: City, new: City) -> Iterator[str]:
    """The edits that the file does not have."""
    for key, value in CityEdits.between(written, old).values.items():
        if value != getattr(new, key):
            yield f"the {key}"
    was = written.model_copy(deep=True)
    _keep_identities(old, was)
    before, edited, after = _by_id(was), _by_id(old), _by_id(new)
    for key, (_, node) in (before | edited).items():
        if edited.get(key) not in (before.get(key), after.get(key)):
            yield node.name


def _orphans(campaign: Campaign, city: str, old: City, new: City) -> Iterator[Orphan]:
    in_play, kept, known = _ids_in_play(campaign), _by_id(new), _by_id(old)
    for kind, node in old.nodes():
        if node.id not in kept and city_node_id(city, node) in in_play:
            heir = new.at(kind, node.slot)
            heir_name = heir.name if heir and heir.id not in known else ""
            yield Orphan(node.name, node.id, _looked_up(node), heir_name)


def _ids_in_play(campaign: Campaign) -> set[str]:
    ids = {*campaign.characters, *campaign.map.nodes}
    for who in campaign.characters.values():
        ids.update(ref.id for adjective in who.adjectives for ref in adjective.toward)
        if who.leads:
            ids.update(who.leads.unconnected, who.leads.connected)
    return ids


def _looked_up(node: CityNode) -> list[str]:
    """What play looks up in the city each time, and no sheet has a copy of."""
    parts: dict[str, object] = {"description": node.description}
    if isinstance(node, Connection):
        parts["favors"] = node.favors
        parts["lead table"] = any(node.leads.unconnected + node.leads.connected)
    if isinstance(node, Threat):
        parts["members"] = node.members
    return [name for name, part in parts.items() if part]


def _follow_renames(play: Play, city: str, change: Reload) -> None:
    """A name that was given at the table stays, and so does one whose new name is taken."""
    known = _by_id(change.old)
    for _, node in change.new.nodes():
        thing = play.thing(city_node_id(city, node))
        if thing and node.id in known and known[node.id][1].name == thing.name != node.name:
            with suppress(MalformedError):
                roster.rename(play, thing, node.name)
