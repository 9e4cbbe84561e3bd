"""Finding, reading, checking and writing city files."""

import os.path
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli_w

from technoir_tui.errors import StorageError
from technoir_tui.rules.city import City
from technoir_tui.rules.vocabulary import KINDS
from technoir_tui.storage.cities.checks import examine, gaps
from technoir_tui.storage.faults import nearest, refusal, shown
from technoir_tui.storage.files import DATA, read_text, read_toml, shipped
from technoir_tui.text import fold, listed

_WIDTH = 100


@dataclass(frozen=True)
class Report:
    """A city with faults cannot be used; one with only warnings can."""

    faults: list[str]
    warnings: list[str]


def read_city(path: Path) -> City:
    city, faults = examine(read_toml(path), str(path))
    if city is None or faults:
        raise refusal(faults)
    return city


def check_city(path: Path) -> Report:
    try:
        city, faults = examine(read_toml(path), str(path))
    except StorageError as error:
        return Report([str(error)], [])
    return Report(faults, [f"{path}: {gap}" for gap in gaps(city)] if city else [])


def shipped_cities() -> list[Path]:
    return sorted(shipped("transmissions").glob("*.toml"))


def find_city(name_or_file: str) -> Path:
    """A file, or else a shipped city by its file's stem or its name."""
    # Unlike pathlib, these two never raise, whatever was typed.
    file = os.path.expanduser(name_or_file)
    if os.path.isfile(file):
        return Path(file)
    wanted = fold(name_or_file)
    cities = {path.stem: path for path in shipped_cities()}
    for stem, path in cities.items():
        if wanted == fold(stem):
            return path
    for path in cities.values():
        if wanted == fold(read_city(path).name):
            return path
    guess = nearest(name_or_file, cities)
    raise StorageError(
        f"{shown(name_or_file)} is neither a file nor a shipped city. "
        + (f'Did you mean "{guess}"? ' if guess else "")
        + f"Give the path of a city's file, or one of these: {listed(cities, 'or')}."
    )


def template() -> str:
    return read_text(DATA / "city-template.toml")


def city_toml(city: City) -> str:
    """Laid out like the template: tomli-w would put short nodes inline, where none can be added."""
    data: dict[str, Any] = {"format": city.format} | city.model_dump(exclude_defaults=True)
    nodes = {kind: data.pop(f"{kind}s", []) for kind in KINDS}
    blocks = [_block(data)]
    for kind in KINDS:
        for node in nodes[kind]:
            members = node.pop("members", [])
            leads = {f"leads.{column}": rows for column, rows in node.pop("leads", {}).items()}
            head = {"name": node["name"], "description": node.get("description", "")}
            blocks.append(f"[[{kind}s]]\n{_block(head | node | leads)}")
            blocks += [f"[[threats.members]]\n{_block(member)}" for member in members]
    return "\n".join(blocks)


def _block(table: dict[str, Any]) -> str:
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
