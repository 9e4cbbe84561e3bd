"""Finding, reading, checking and writing city files."""

import os.path
from dataclasses import dataclass
from pathlib import Path

from technoir_tui.errors import StorageError
from technoir_tui.rules.city import City
from technoir_tui.storage.cities.checks import examine, gaps
from technoir_tui.storage.faults import nearest, refusal, shown
from technoir_tui.storage.files import DATA, read_text, read_toml, shipped
from technoir_tui.text import fold, listed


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
