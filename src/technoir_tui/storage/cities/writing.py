"""A city as the text of a transmission."""

from typing import Any

import tomli_w

from technoir_tui.rules.model.city import City, CityNode, default_id
from technoir_tui.rules.model.vocabulary import KINDS

_WIDTH = 100
_FORMAT_2_KEYS = {"rules", "names", "id", "slot"}

Keys = dict[str, Any]


def format_needed(city: City) -> int:
    """The oldest format that can hold it, so that older releases read all that they can."""
    tables = [_top(city), *(keys for _, keys in _nodes(city))]
    return 2 if any(_FORMAT_2_KEYS & keys.keys() for keys in tables) else 1


def city_toml(city: City) -> str:
    """Laid out like the template: tomli-w would put short nodes inline, where none can be added."""
    blocks = [_block({"format": format_needed(city)} | _top(city))]
    for header, keys in _nodes(city):
        members = keys.pop("members", [])
        blocks.append(f"[[{header}]]\n{_block(keys)}")
        blocks += [f"[[threats.members]]\n{_block(member)}" for member in members]
    return "\n".join(blocks)


def _top(city: City) -> Keys:
    return city.model_dump(exclude_defaults=True, exclude={f"{kind}s" for kind in KINDS})


def _nodes(city: City) -> list[tuple[str, Keys]]:
    found = []
    for kind in KINDS:
        slot = 0
        for node in city.of_kind(kind):
            found.append((f"{kind}s", _node(node, next_slot=slot + 1)))
            slot = node.slot
    return found


def _node(node: CityNode, next_slot: int) -> Keys:
    """An id or a slot is written only where the name or the order would not give it."""
    keys: Keys = {"name": node.name}
    if node.id != default_id(node.name):
        keys["id"] = node.id
    if node.slot != next_slot:
        keys["slot"] = node.slot
    keys["description"] = node.description
    keys |= node.model_dump(exclude_defaults=True, exclude={"id", "slot"})
    leads = {f"leads.{column}": rows for column, rows in keys.pop("leads", {}).items()}
    return keys | leads


def _block(table: Keys) -> str:
    lines = []
    for key, value in table.items():
        line = f"{key} = {_inline(value)}"
        if isinstance(value, list) and len(line) > _WIDTH:
            line = "\n".join([f"{key} = [", *(f"    {_inline(item)}," for item in value), "]"])
        lines.append(f"{line}\n")
    return "".join(lines)


def _inline(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_inline(item)}' for key, item in value.items())} }}"
    return tomli_w.dumps({"v": value}, multiline_strings=True).removeprefix("v = ").rstrip("\n")
