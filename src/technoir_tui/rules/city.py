"""A transmission: a city's three paragraphs and its master table of 36 nodes."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Annotated, Literal, cast

from pydantic import AfterValidator, BeforeValidator, Field

from technoir_tui.rules.vocabulary import (
    FAVORS,
    KINDS,
    MAX_GROUP,
    FavorKind,
    Model,
    Name,
    NodeKind,
    Rating,
    Text,
    Verb,
)
from technoir_tui.text import fold, listed

SLOTS = 6
PARAGRAPHS = ("technology", "environment", "society")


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


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"it must be a whole number, not {str(value).lower()}")
    return value


Offer = Annotated[Name, AfterValidator(read_favor)]
# Pydantic would read true as 1.
_NO_BOOL = BeforeValidator(_number)


class Kit(Model):
    """An object as a stat block lists it."""

    name: Name
    tags: list[Name] = Field(default_factory=list)
    vehicle: bool = False
    implant: bool = False


class StatBlock(Model):
    name: Name
    verbs: dict[Verb, Annotated[Rating, _NO_BOOL]] = Field(default_factory=dict)
    adjectives: list[Name] = Field(default_factory=list)
    objects: list[Kit] = Field(default_factory=list)


class Member(StatBlock):
    count: Annotated[int, Field(ge=1, le=MAX_GROUP), _NO_BOOL] = 1


class LeadTable(Model):
    """Rows are names of nodes; an empty or missing row is rolled again."""

    unconnected: list[Text] = Field(default_factory=list, max_length=SLOTS)
    connected: list[Text] = Field(default_factory=list, max_length=SLOTS)


class CityNode(Model):
    name: Name
    description: Text = ""


class Connection(CityNode, StatBlock):
    # Each is a kind of favor in lower case, with an optional limit: "ride", "fix: weapons".
    favors: list[Offer] = Field(default_factory=list)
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

    def of_kind(self, kind: NodeKind) -> Sequence[CityNode]:
        nodes: Sequence[CityNode] = getattr(self, f"{kind}s")
        return nodes

    def nodes(self) -> Iterator[tuple[NodeKind, CityNode]]:
        return ((kind, node) for kind in KINDS for node in self.of_kind(kind))

    def find(self, name: str) -> tuple[NodeKind, CityNode] | None:
        return next((pair for pair in self.nodes() if fold(pair[1].name) == fold(name)), None)
