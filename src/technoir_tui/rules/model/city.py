"""A transmission: a city's three paragraphs and its master table of 36 nodes."""

import re
from collections.abc import Container, Iterator
from difflib import get_close_matches
from itertools import chain, count
from typing import Annotated, Literal, Self, cast, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from technoir_tui.rules.model.vocabulary import (
    FAVORS,
    KINDS,
    MAX_GROUP,
    NO_SWITCH,
    FavorKind,
    Model,
    Name,
    NodeKind,
    Rating,
    Text,
    Verb,
    empty_dict,
    empty_list,
)
from technoir_tui.text import find_name, listed, same_name

SLOTS = 6
PARAGRAPHS = ("technology", "environment", "society")
COLUMNS = ("unconnected", "connected")

# The optional rules that a city can ask for.
CityRule = Literal[
    "relationships", "mechnoir", "cards", "dealonce", "surprise", "medicine", "anydice"
]
CITY_RULES: tuple[CityRule, ...] = get_args(CityRule)


def id_words(name: str) -> list[str]:
    """The words that an id is made of. Campaigns store such ids, so this must never change."""
    plain = name
    if not name.isascii():
        from anyascii import anyascii

        plain = anyascii(name)
    words = re.findall(r"[a-z0-9]+", re.sub("['`]", "", plain.lower()))
    return words or name.casefold().replace("/", "-").split()


def default_id(name: str) -> str:
    return "".join(id_words(name))


def slug(name: str) -> str:
    """A city's id, and the start of its file's name."""
    words = (word for word in id_words(name) if word.isascii() and word.isalnum())
    return "-".join(words)[:60] or "city"


def unused_id(wanted: str, taken: Container[str]) -> str:
    """Such as `zhangwei`, or else `zhangwei-2`."""
    numbered = (f"{wanted}-{number}" for number in count(2))
    return next(each for each in chain([wanted], numbered) if each not in taken)


def _id(text: str) -> str:
    if "/" in text:
        raise ValueError("an id cannot hold a slash")
    return text


def read_favor(text: str) -> str:
    """Both "Fix : Weapons" and "Fix (weapons)" become "fix: weapons"."""
    kind, _, limit = re.sub(r"^(\w+) ?\((.*)\)$", r"\1:\2", text.lower()).partition(":")
    kind, limit = kind.strip(), limit.strip()
    if kind in FAVORS:
        return f"{kind}: {limit}" if limit else kind
    if re.split("[ ,]", kind)[0] in FAVORS:
        mend = 'Give each favor its own quotes, and a limit its colon: "fix: weapons".'
    elif close := get_close_matches(kind, FAVORS, n=1):
        mend = f'Did you mean "{close[0]}"?'
    else:
        mend = f"Use {listed(FAVORS, 'or')}."
    raise ValueError(f'"{kind}" is not a favor. {mend}')


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


Offer = Annotated[Name, AfterValidator(read_favor)]


class Kit(Model):
    """An object as a stat block lists it."""

    name: Name
    tags: list[Name] = Field(default_factory=empty_list)
    vehicle: bool = False
    implant: bool = False


class StatBlock(Model):
    name: Name
    verbs: dict[Verb, Rating] = Field(default_factory=empty_dict)
    adjectives: list[Name] = Field(default_factory=empty_list)
    objects: list[Kit] = Field(default_factory=empty_list)


class Member(StatBlock):
    count: Annotated[int, Field(ge=1, le=MAX_GROUP), NO_SWITCH] = 1


class LeadTable(Model):
    """Rows are names of nodes; an empty or missing row is rolled again."""

    unconnected: list[Text] = Field(default_factory=empty_list, max_length=SLOTS)
    connected: list[Text] = Field(default_factory=empty_list, max_length=SLOTS)

    @property
    def columns(self) -> dict[str, list[str]]:
        return {"unconnected": self.unconnected, "connected": self.connected}


class CityNode(Model):
    """Its city gives it the `id` and the `slot` that its file leaves out."""

    name: Name
    id: Annotated[Text, AfterValidator(_id)] = ""
    slot: Annotated[int, Field(ge=1, le=SLOTS), NO_SWITCH] = 0  # its number on the die
    description: Text = ""


class Connection(CityNode, StatBlock):
    # Each is a kind of favor in lower case, with an optional limit: "ride", "fix: weapons".
    favors: list[Offer] = Field(default_factory=empty_list)
    leads: LeadTable = Field(default_factory=LeadTable)

    @property
    def offers(self) -> dict[FavorKind, str]:
        """Each kind of favor with its limit, or "" for none. Limits of one kind add up."""
        limits: dict[FavorKind, list[str]] = {}
        for favor in self.favors:
            kind, _, limit = favor.partition(": ")
            limits.setdefault(cast(FavorKind, kind), []).append(limit)
        return {kind: ", ".join(each) if all(each) else "" for kind, each in limits.items()}


class Threat(CityNode):
    members: list[Member] = Field(default_factory=empty_list)


def new_node(kind: NodeKind, name: str, description: str = "") -> CityNode:
    if kind == "connection":
        return Connection(name=name, description=description)
    if kind == "threat":
        return Threat(name=name, description=description)
    return CityNode(name=name, description=description)


class City(Model):
    format: Literal[1, 2] = Field(default=1, exclude=True)
    name: Name
    technology: Text = ""
    environment: Text = ""
    society: Text = ""
    rules: list[Annotated[CityRule, BeforeValidator(_lower)]] = Field(default_factory=empty_list)
    names: list[Name] = Field(default_factory=empty_list)  # to suggest for improvised NPCs
    connections: list[Connection] = Field(default_factory=empty_list, max_length=SLOTS)
    events: list[CityNode] = Field(default_factory=empty_list, max_length=SLOTS)
    factions: list[CityNode] = Field(default_factory=empty_list, max_length=SLOTS)
    locations: list[CityNode] = Field(default_factory=empty_list, max_length=SLOTS)
    objects: list[CityNode] = Field(default_factory=empty_list, max_length=SLOTS)
    threats: list[Threat] = Field(default_factory=empty_list, max_length=SLOTS)

    @model_validator(mode="after")
    def _place_nodes(self) -> Self:
        taken = {node.id for _, node in self.nodes()}
        for kind in KINDS:
            slot = 0
            for node in self.of_kind(kind):
                node.slot = slot = node.slot or slot + 1
                node.id = node.id or unused_id(default_id(node.name), taken)
                taken.add(node.id)
            self.of_kind(kind).sort(key=lambda node: node.slot)
        return self

    def of_kind(self, kind: NodeKind) -> list[CityNode]:
        nodes: list[CityNode] = getattr(self, f"{kind}s")
        return nodes

    def nodes(self) -> Iterator[tuple[NodeKind, CityNode]]:
        return ((kind, node) for kind in KINDS for node in self.of_kind(kind))

    def at(self, kind: NodeKind, slot: int) -> CityNode | None:
        return next((node for node in self.of_kind(kind) if node.slot == slot), None)

    def named(self, name: str) -> CityNode | None:
        return next((node for _, node in self.nodes() if same_name(node.name, name)), None)

    def rename(self, names: dict[str, str]) -> None:
        """Give nodes new names for their old ones, in the lead tables too."""
        for _, node in self.nodes():
            node.name = names.get(node.name, node.name)
        for connection in self.connections:
            for column in connection.leads.columns.values():
                column[:] = [names.get(row, row) for row in column]

    def lead_to(self, row: str) -> CityNode | None:
        """The node that a row of a lead table means, though its accents were left off."""
        name = find_name(row, [node.name for _, node in self.nodes()])
        return self.named(name) if name else None
