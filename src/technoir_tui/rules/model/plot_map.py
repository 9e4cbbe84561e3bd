"""The plot map as it is stored: its nodes and links, and what the players have of them."""

from typing import Self

from pydantic import Field, model_validator

from technoir_tui.rules.model.character import Shown
from technoir_tui.rules.model.prep import Lead
from technoir_tui.rules.model.vocabulary import (
    MAX_NODES,
    Count,
    Model,
    Name,
    NodeKind,
    Text,
    Whole,
    empty_dict,
    empty_list,
)


class Node(Model):
    id: str = Field(default="", exclude=True)
    name: Name
    kind: NodeKind
    order: Whole = 0
    description: Text = ""
    notes: Text = ""
    shown: Shown = "unknown"
    known_as: Text = ""  # the players' name for a person, where it is not the true one
    resolved: bool = False
    owes: Count = 0  # links


class Heard(Model):
    """A link as it read when the players were last told of it."""

    words: Text = ""
    start: str
    mutual: bool = False


class Link(Model):
    id: str = Field(default="", exclude=True)
    number: Whole = Field(ge=1, le=999)
    start: str
    end: str
    label: Text = ""
    mutual: bool = False
    revealed: bool = False
    told: Text = ""  # what the players believe, in place of the label
    heard: Heard | None = None

    @property
    def as_it_reads(self) -> Heard:
        return Heard(words=self.told or self.label, start=self.start, mutual=self.mutual)

    @property
    def as_heard(self) -> Heard:
        return self.heard or self.as_it_reads

    def other(self, node: str) -> str:
        return self.end if node == self.start else self.start


class MaskedNode(Model):
    """What the players' map still shows of someone who was merged off stage."""

    node: Node
    links: dict[str, Link] = Field(default_factory=empty_dict)


class PlotMap(Model):
    story: Whole = Field(default=1, ge=1)
    seeded: list[str] = Field(default_factory=empty_list)
    nodes: dict[str, Node] = Field(default_factory=empty_dict, max_length=MAX_NODES)
    links: dict[str, Link] = Field(default_factory=empty_dict)
    truth: Text = ""  # the GM's present answer to the mystery
    untold: list[Lead] = Field(default_factory=empty_list)  # rolled, and waiting for `told`
    masks: dict[str, MaskedNode] = Field(default_factory=empty_dict)  # by the id that they had

    @model_validator(mode="after")
    def _tie(self) -> Self:
        # Undo puts things back at the end, so their order is kept in a field.
        self.nodes = dict(sorted(self.nodes.items(), key=lambda pair: (pair[1].order, pair[0])))
        self.links = dict(sorted(self.links.items(), key=lambda pair: (pair[1].number, pair[0])))
        for key, node in self.nodes.items():
            node.id = key
        for key, link in self.links.items():
            link.id = key
            if len({link.start, link.end} & self.nodes.keys()) != 2:
                raise ValueError(f"link {link.number} must join the ids of two nodes on the map")
        if len({link.number for link in self.links.values()}) < len(self.links):
            raise ValueError("two links have the same number")
        return self

    def links_of(self, node: str) -> list[Link]:
        return [link for link in self.links.values() if node in (link.start, link.end)]

    def between(self, one: str, other: str) -> list[Link]:
        return [link for link in self.links.values() if {link.start, link.end} == {one, other}]
