"""A campaign with its cities and tables: all that a rule may look at."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from technoir_tui.rules.model.campaign import Campaign, CityCopy
from technoir_tui.rules.model.character import Character, Ref
from technoir_tui.rules.model.city import City, CityNode
from technoir_tui.rules.model.handbook import Handbook
from technoir_tui.rules.model.plot_map import Node
from technoir_tui.rules.model.vocabulary import NodeKind


class Shelf(Protocol):
    """Where the books come from. They are asked for only when needed, to start quickly."""

    def handbook(self) -> Handbook: ...

    def city(self, copy: CityCopy) -> City: ...


@dataclass(frozen=True)
class Thing:
    """Anything with a name. A connection has one id in the city, on the map and in a fight."""

    id: str
    name: str
    kind: NodeKind

    @property
    def ref(self) -> Ref:
        return Ref(id=self.id, name=self.name)

    @property
    def city(self) -> str:
        return city_of(self.id)


def thing_of(holder: Character | Node) -> Thing:
    return Thing(holder.id, holder.name, holder.kind if isinstance(holder, Node) else "connection")


def city_of(thing: str) -> str:
    """The id of the city that a thing's id comes from, if any."""
    return thing.rpartition("/")[0]


def city_node_id(city: str, node: CityNode) -> str:
    return f"{city}/{node.id}"


class World:
    def __init__(self, campaign: Campaign, shelf: Shelf) -> None:
        self.campaign = campaign
        self.shelf = shelf

    @property
    def handbook(self) -> Handbook:
        return self.campaign.house.added_to(self.shelf.handbook())

    @cached_property
    def cities(self) -> dict[str, City]:
        """With the GM's edits. They are shared, so change only a copy."""
        return {copy.id: self._edited(copy) for copy in self.campaign.cities}

    def as_written(self, copy: CityCopy) -> City:
        return self.shelf.city(copy) if copy.file else City(name=copy.name)

    def _edited(self, copy: CityCopy) -> City:
        city = self.as_written(copy).model_copy(update={"name": copy.name})
        edits = self.campaign.city_edits.get(copy.id)
        return edits.applied_to(city) if edits else city

    def forget_cities(self) -> None:
        """After a change to one of them."""
        for cached in ("cities", "city_nodes"):
            vars(self).pop(cached, None)

    @cached_property
    def city_nodes(self) -> dict[str, tuple[NodeKind, CityNode]]:
        return {
            city_node_id(key, node): (kind, node)
            for key, city in self.cities.items()
            for kind, node in city.nodes()
        }

    def same(self, key: str) -> str:
        """The id that a thing goes by now, if it has proved to be someone else."""
        return self.campaign.merged.get(key, key)

    def thing(self, key: str) -> Thing | None:
        key = self.same(key)
        if node := self.campaign.map.nodes.get(key):
            return thing_of(node)
        if character := self.campaign.characters.get(key):
            return thing_of(character)
        if found := self.city_nodes.get(key):
            return Thing(key, found[1].name, found[0])
        return None

    def in_slot(self, key: str) -> Thing | None:
        """A city's node to edit. One that has proved to be someone else is still itself there."""
        if key in self.campaign.merged and (found := self.city_nodes.get(key)):
            return Thing(key, found[1].name, found[0])
        return self.thing(key)

    def things(self) -> Iterator[Thing]:
        keys = [*self.campaign.characters, *self.campaign.map.nodes, *self.city_nodes]
        keys = [key for key in keys if key not in self.campaign.merged]
        return (thing for key in dict.fromkeys(keys) if (thing := self.thing(key)))

    def is_person(self, thing: Thing) -> bool:
        """Someone with a sheet is a person, whatever kind of node stands for them."""
        return thing.kind == "connection" or thing.id in self.campaign.characters

    def in_city(self, key: str) -> CityNode | None:
        """What its transmission says of a thing."""
        found = self.city_nodes.get(key) if city_of(key) else None
        return found[1] if found else None

    def description(self, key: str) -> str:
        node = self.campaign.map.nodes.get(key)
        if node and node.description:
            return node.description
        written = self.in_city(key)
        return written.description if written else ""
