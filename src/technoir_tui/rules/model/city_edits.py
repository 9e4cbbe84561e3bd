"""What is stored of an edited city: how it differs from the file that it was taken from."""

from typing import Any, Self

from pydantic import Field, model_validator

from technoir_tui.rules.model.city import PARAGRAPHS, City, CityNode, CityRule, Connection, Threat
from technoir_tui.rules.model.vocabulary import (
    KINDS,
    Model,
    Name,
    NodeKind,
    Text,
    empty_dict,
    empty_list,
)

_WHOLE_VALUES = (*PARAGRAPHS, "rules", "names")


class CityEdits(Model):
    """None is no change. Nodes are kept whole, by id, so a log entry holds only the one edited."""

    technology: Text | None = None
    environment: Text | None = None
    society: Text | None = None
    rules: list[CityRule] | None = None
    names: list[Name] | None = None
    removed: list[str] = Field(default_factory=empty_list)
    connections: dict[str, Connection] = Field(default_factory=empty_dict)
    events: dict[str, CityNode] = Field(default_factory=empty_dict)
    factions: dict[str, CityNode] = Field(default_factory=empty_dict)
    locations: dict[str, CityNode] = Field(default_factory=empty_dict)
    objects: dict[str, CityNode] = Field(default_factory=empty_dict)
    threats: dict[str, Threat] = Field(default_factory=empty_dict)

    @model_validator(mode="after")
    def _tie(self) -> Self:
        for kind in KINDS:
            for key, node in self.of_kind(kind).items():
                if node.id != key or not node.slot:
                    raise ValueError(f'{node.name} needs id = "{key}", and a slot')
        return self

    def of_kind(self, kind: NodeKind) -> dict[str, CityNode]:
        nodes: dict[str, CityNode] = getattr(self, f"{kind}s")
        return nodes

    @property
    def values(self) -> dict[str, Any]:
        """What is changed of the city itself, by its key."""
        return {key: value for key in _WHOLE_VALUES if (value := getattr(self, key)) is not None}

    @classmethod
    def between(cls, written: City, edited: City) -> Self:
        changes = {
            key: getattr(edited, key)
            for key in _WHOLE_VALUES
            if getattr(edited, key) != getattr(written, key)
        }
        edits = cls(**changes)
        before = {(kind, node.id): node for kind, node in written.nodes()}
        for kind, node in edited.nodes():
            if before.pop((kind, node.id), None) != node:
                edits.of_kind(kind)[node.id] = node
        edits.removed = [key for _, key in before]
        return edits

    def applied_to(self, written: City) -> City:
        changes = self.values
        for kind in KINDS:
            kept = {node.id: node for node in written.of_kind(kind) if node.id not in self.removed}
            nodes = kept | self.of_kind(kind)
            changes[f"{kind}s"] = sorted(nodes.values(), key=lambda node: node.slot)
        return written.model_copy(update=changes)
