"""From a transmission's parsed TOML to a city, or to everything that is wrong with it."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

from pydantic import Field, ValidationError

from technoir_tui.rules.model.city import (
    COLUMNS,
    PARAGRAPHS,
    SLOTS,
    City,
    CityNode,
    Connection,
    Threat,
)
from technoir_tui.rules.model.vocabulary import KINDS, VERBS
from technoir_tui.storage.faults import Location, capped, explain, nearest, place, shown
from technoir_tui.text import clean_name, counted, fold, listed, name_key

NEWEST_FORMAT = 2


class _Overfull(City):
    """Pydantic reports nothing inside a list that is too long, so these lists have no limit."""

    connections: list[Connection] = Field(default_factory=list)
    events: list[CityNode] = Field(default_factory=list)
    factions: list[CityNode] = Field(default_factory=list)
    locations: list[CityNode] = Field(default_factory=list)
    objects: list[CityNode] = Field(default_factory=list)
    threats: list[Threat] = Field(default_factory=list)


def examine(table: dict[str, Any], source: str) -> tuple[City | None, list[str]]:
    """The city, if its shape allows one, and its faults."""
    data = _lower_keys(table)
    version = data.get("format")
    if isinstance(version, int) and version > NEWEST_FORMAT:
        # Its keys may mean anything, so other faults would be guesses.
        return None, [
            f"{source}, format: {version} is newer than this program reads "
            f"(format {NEWEST_FORMAT}). Upgrade technoir-tui."
        ]
    if version in ("1", "2"):
        return None, [f"{source}, format: it must be {version}, without quotes."]
    faults = chain(_node_faults(data, source), _lead_faults(data, source))
    try:
        city = City.model_validate(data)
    except ValidationError:
        return None, capped(chain(_shape_faults(data, source), faults), source)
    for connection in city.connections:
        for column in connection.leads.columns.values():
            column[:] = [node.name if (node := city.lead_to(row)) else row for row in column]
    return city, capped(chain(faults, _place_faults(city, source)), source)


def gaps(city: City) -> Iterator[str]:
    """What a whole city has and this one lacks, one line for each sort of gap."""
    if blank := [key for key in PARAGRAPHS if not getattr(city, key)]:
        yield f"no paragraph on {listed(blank, 'or')}."
    sizes = {kind: len(city.of_kind(kind)) for kind in KINDS}
    if short := [counted(SLOTS - size, kind) for kind, size in sizes.items() if size < SLOTS]:
        yield f"the master table lacks {listed(short)}. A roll on an empty slot is rolled again."
    people = city.connections
    rows = {c.name: sum(map(bool, c.leads.unconnected + c.leads.connected)) for c in people}
    lacking = {
        "no description for {}.": [node.name for _, node in city.nodes() if not node.description],
        "no verbs for {}.": [c.name for c in people if not c.verbs],
        "some verbs are left out for {}. They count as 1.": [
            c.name for c in people if 0 < len(c.verbs) < len(VERBS)
        ],
        "no favors for {}.": [c.name for c in people if not c.favors],
        "no lead table for {}. The master table stands in.": [n for n in rows if not rows[n]],
        "empty lead rows for {}. A roll on one is rolled again.": [
            name for name in rows if 0 < rows[name] < SLOTS * len(COLUMNS)
        ],
        "no node is named {}, so a roll on that lead is rolled again.": [
            row
            for c in people
            for row in c.leads.unconnected + c.leads.connected
            if row and not city.named(row)
        ],
        "no members for {}.": [threat.name for threat in city.threats if not threat.members],
    }
    for sentence, names in lacking.items():
        if names:
            few = names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} others"]
            yield sentence.format(listed(few))


def _lower_keys(value: Any) -> Any:
    """Keys count in any case. Of two that differ only so, one stays to be reported as unknown."""
    if isinstance(value, list):
        return [_lower_keys(item) for item in value]
    if not isinstance(value, dict):
        return value
    table: dict[str, Any] = {}
    for key, item in value.items():
        taken = key.lower() in value or key.lower() in table
        table[key if taken else key.lower()] = _lower_keys(item)
    return table


def _shape_faults(data: dict[str, Any], source: str) -> Iterator[str]:
    try:
        _Overfull.model_validate(data)
    except ValidationError as error:
        yield from explain(error, _Overfull, data, source)


def _place_faults(city: City, source: str) -> Iterator[str]:
    owners: dict[str, CityNode] = {}
    for kind, node in city.nodes():
        where = f"{source}, {kind}s {shown(node.name)}"
        if (owner := owners.setdefault(node.id, node)) is not node:
            yield f"{where}, id: {shown(owner.name)} has this id too. Change one."
        if node.slot > SLOTS:
            yield f"{where}: it comes after slot {SLOTS}. Give it a slot of its own."
        elif (first := city.at(kind, node.slot)) and first is not node:
            yield f"{where}, slot: {shown(first.name)} is in slot {node.slot} too. Change one."


# The checks below read the raw data, so that they still run when the shape is wrong.


def _items(table: object, key: str) -> list[Any]:
    value = table.get(key) if isinstance(table, dict) else None
    return value if isinstance(value, list) else []


def _name(node: object) -> str:
    name = node.get("name") if isinstance(node, dict) else node
    return clean_name(name) if isinstance(name, str) else ""


def _node_faults(data: dict[str, Any], source: str) -> Iterator[str]:
    seen: dict[str, str] = {}
    for kind in KINDS:
        for index, node in enumerate(_items(data, f"{kind}s")):
            where, name = place(source, data, (f"{kind}s", index)), _name(node)
            if index >= SLOTS:
                yield (
                    f"{where}: this is {kind} {index + 1}, and a die has room for {SLOTS}. "
                    "Remove one."
                )
            if name and name_key(name) in seen:
                yield f"{where}, name: the {seen[name_key(name)]} has this name too. Rename one."
            seen.setdefault(name_key(name), f"{kind} {shown(name)}")


def _lead_faults(data: dict[str, Any], source: str) -> Iterator[str]:
    # Nodes under a misspelt header count too, or one slip would fault every lead to them.
    groups = [value if isinstance(value, list) else [value] for value in data.values()]
    nodes = [node for group in groups for node in group]
    names = {name_key(name): name for node in nodes if (name := _lead_name(node))}
    # A row that only sounds like a node once passed, and must still open. `gaps` names it.
    loosely = Counter(map(fold, names.values()))
    for location, row in _lead_rows(data):
        if name_key(row) not in names and loosely[fold(row)] != 1:
            guess = nearest(row, list(names.values())[: 2 * SLOTS * len(KINDS)])
            mend = f'Did you mean "{guess}"?' if guess else 'Add the node, or leave the row "".'
            yield f"{place(source, data, location)}: no node is named {shown(row)}. {mend}"


def _lead_name(node: object) -> str:
    if not isinstance(node, dict):
        return ""
    key = "name" if "name" in node else nearest("name", node)
    return _name(node.get(key))


def _lead_rows(data: dict[str, Any]) -> Iterator[tuple[Location, str]]:
    for index, connection in enumerate(_items(data, "connections")):
        leads = connection.get("leads") if isinstance(connection, dict) else None
        for column in COLUMNS:
            for number, row in enumerate(_items(leads, column)):
                if isinstance(row, str) and (name := clean_name(row)):
                    yield ("connections", index, "leads", column, number), name
