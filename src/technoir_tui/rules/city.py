"""A transmission: a city's three paragraphs and its master table of 36 nodes."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import Field

from technoir_tui.rules.words import KINDS, MAX_GROUP, Kind, Model, Name, Rating, Text, Verb, fold

SLOTS = 6


class Kit(Model):
    """An object as a stat block lists it."""

    name: Name
    tags: list[Name] = Field(default_factory=list)
    vehicle: bool = False
    implant: bool = False


class StatBlock(Model):
    name: Name
    verbs: dict[Verb, Rating] = Field(default_factory=dict)
    adjectives: list[Name] = Field(default_factory=list)
    objects: list[Kit] = Field(default_factory=list)


class Member(StatBlock):
    count: int = Field(default=1, ge=1, le=MAX_GROUP)


class LeadTable(Model):
    """Rows are names of nodes; an empty or missing row is rolled again."""

    unconnected: list[Text] = Field(default_factory=list, max_length=SLOTS)
    connected: list[Text] = Field(default_factory=list, max_length=SLOTS)


class CityNode(Model):
    name: Name
    description: Text = ""


class Connection(CityNode, StatBlock):
    # Each is a kind of favor in lower case, with an optional limit: "ride", "fix: weapons".
    favors: list[Name] = Field(default_factory=list)
    leads: LeadTable = Field(default_factory=LeadTable)


class Threat(CityNode):
    members: list[Member] = Field(default_factory=list)


class City(Model):
    format: Literal[1] = 1
    name: Name
    technology: Text = ""
    environment: Text = ""
    society: Text = ""
    connections: list[Connection] = Field(default_factory=list, max_length=SLOTS)
    events: list[CityNode] = Field(default_factory=list, max_length=SLOTS)
    factions: list[CityNode] = Field(default_factory=list, max_length=SLOTS)
    locations: list[CityNode] = Field(default_factory=list, max_length=SLOTS)
    objects: list[CityNode] = Field(default_factory=list, max_length=SLOTS)
    threats: list[Threat] = Field(default_factory=list, max_length=SLOTS)

    def of_kind(self, kind: Kind) -> Sequence[CityNode]:
        nodes: Sequence[CityNode] = getattr(self, f"{kind}s")
        return nodes

    def nodes(self) -> Iterator[tuple[Kind, CityNode]]:
        return ((kind, node) for kind in KINDS for node in self.of_kind(kind))

    def find(self, name: str) -> tuple[Kind, CityNode] | None:
        return next((pair for pair in self.nodes() if fold(pair[1].name) == fold(name)), None)
