"""Editing the campaign's copy of a city: its paragraphs, and the slots of its master table."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from technoir_tui.errors import MalformedError
from technoir_tui.rules.cities import cities
from technoir_tui.rules.facts.cities import CityEdited, CityRemark, SlotChange
from technoir_tui.rules.model.campaign import CityCopy
from technoir_tui.rules.model.city import SLOTS, City, CityNode, default_id, new_node, unused_id
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import NodeKind
from technoir_tui.rules.model.world import Thing, city_node_id, city_of
from technoir_tui.rules.people import roster
from technoir_tui.text import same_name


@contextmanager
def editing(play: Play, thing: Thing) -> Iterator[tuple[City, CityNode]]:
    """A thing's city and its node there, to change. The changes are kept at the end."""
    city = cities.working_copy(play, thing.city)
    yield city, next(node for _, node in city.nodes() if city_node_id(thing.city, node) == thing.id)
    cities.keep(play, thing.city, city)


def edit_city(play: Play, copy: CityCopy, changes: dict[str, Any]) -> None:
    """`changes` has new values for the city's own keys: its name, paragraphs, rules and names."""
    city = cities.working_copy(play, copy.id)
    cities.check_name(play.campaign, changes.get("name", city.name), but=copy.id)
    for key, value in changes.items():
        play.record(
            CityEdited(city.name, key, (value,) if isinstance(value, str) else tuple(value))
        )
        setattr(city, key, value)
    cities.keep(play, copy.id, city)
    cities.switch_on(play, copy, changes.get("rules", []))


def add_node(
    play: Play, copy: CityCopy, kind: NodeKind, name: str, description: str, slot: int | None
) -> None:
    city = cities.working_copy(play, copy.id)
    node = new_node(kind, name, description)
    node.slot = _free_slot(city, kind, slot)
    node.id = _id_for(play, copy.id, city, name)
    city.of_kind(kind).append(node)
    cities.keep(play, copy.id, city)
    play.record(SlotChange("added", name, city.name, kind, node.slot, description))


def _free_slot(city: City, kind: NodeKind, wanted: int | None) -> int:
    free = [slot for slot in range(1, SLOTS + 1) if not city.at(kind, slot)]
    if not free:
        raise MalformedError(f"{city.name} has its {SLOTS} {kind}s. Edit one, or `remove slot`.")
    if wanted and (there := city.at(kind, wanted)):
        raise MalformedError(f"{there.name} is {kind} {wanted}. Slot {free[0]} is free.")
    return wanted or free[0]


def _id_for(play: Play, key: str, city: City, name: str) -> str:
    """A node that left the city and stayed in play comes back as itself. Any other is new."""
    _check_unwritten(city, name)
    things = list(play.things())
    for thing in things:
        if not same_name(thing.name, name) or thing.city not in ("", key):
            continue
        if thing.city and not play.in_city(thing.id):
            return thing.id.removeprefix(f"{key}/")
        raise MalformedError(f"The name {thing.name} is taken. Choose another.")
    ids = [*(thing.id for thing in things), *play.campaign.merged]
    taken = {each.removeprefix(f"{key}/") for each in ids if city_of(each) == key}
    return unused_id(default_id(name), taken)


def _check_unwritten(city: City, name: str, but: CityNode | None = None) -> None:
    if (other := city.named(name)) and other is not but:
        raise MalformedError(f"{city.name} has {other.name} already. Choose another name.")


def rename(play: Play, thing: Thing, name: str) -> None:
    """In the city, in its lead tables, and at the table."""
    campaign = play.campaign
    with editing(play, thing) as (city, node):
        _check_unwritten(city, name, but=node)
        roster.rename(play, thing, name)
        city.rename({node.name: name})
    if thing.id not in campaign.characters and thing.id not in campaign.map.nodes:
        play.record(SlotChange("renamed", thing.name, words=name))


def describe(play: Play, thing: Thing, description: str) -> None:
    with editing(play, thing) as (_, node):
        node.description = description
    play.record(SlotChange("described", thing.name, words=description))
    if play.description(thing.id) != description:
        play.record(CityRemark("own text"))


def move(play: Play, thing: Thing, slot: int) -> None:
    """Whatever is in that slot changes places with it."""
    kind = play.city_nodes[thing.id][0]
    with editing(play, thing) as (city, node):
        other = city.at(kind, slot)
        play.record(SlotChange("moved", thing.name, kind=kind, slot=slot))
        if other and other is not node:
            other.slot = node.slot
            play.record(SlotChange("moved", other.name, kind=kind, slot=other.slot))
        node.slot = slot


def remove_node(play: Play, thing: Thing) -> None:
    kind = play.city_nodes[thing.id][0]
    with editing(play, thing) as (city, node):
        city.of_kind(kind).remove(node)
        city.rename({node.name: ""})
    play.record(
        SlotChange("left in play" if play.thing(thing.id) else "removed", thing.name, city.name)
    )
