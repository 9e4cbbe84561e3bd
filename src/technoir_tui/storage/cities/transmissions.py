"""Finding, reading and checking city files."""

import os.path
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from technoir_tui.errors import StorageError
from technoir_tui.rules.model.city import City
from technoir_tui.storage.cities.checks import examine, gaps
from technoir_tui.storage.cities.writing import city_toml, format_needed
from technoir_tui.storage.faults import nearest, refusal, shown
from technoir_tui.storage.files import DATA, read_text, read_toml, shipped
from technoir_tui.storage.places import data_folder
from technoir_tui.text import find_name, listed

_TOML_LINE = re.compile(r"""(?im)^[ \t]*(?:name[ \t]*=[ \t]*["'“]|format[ \t]*=)""")


@dataclass(frozen=True)
class Report:
    """A city with faults cannot be used; one with only warnings can."""

    faults: list[str]
    warnings: list[str]
    playable: bool = False  # of a campaign: its faults, if any, are all in the log


@dataclass(frozen=True)
class CityFile:
    city: City
    toml: str
    guesses: list[str]  # if it had to be imported


def read_city(path: Path) -> City:
    city, faults = examine(read_toml(path), str(path))
    if city is None or faults:
        raise refusal(faults)
    return city


def open_city(path: Path) -> CityFile:
    """A transmission, or an outline or JSON that is imported on the way."""
    if _is_transmission(path):
        return CityFile(read_city(path), read_text(path), [])
    from technoir_tui.storage.cities.importers import import_city

    imported = import_city(path)
    return CityFile(imported.city, city_toml(imported.city), imported.unplaced)


def _is_transmission(path: Path) -> bool:
    """A transmission need not be named .toml."""
    suffix = path.suffix.lower()
    if suffix in (".toml", ".gz"):
        return suffix == ".toml"
    return bool(_TOML_LINE.search(read_text(path)))


def check_city(path: Path) -> Report:
    try:
        if not _is_transmission(path):
            found = open_city(path)
            return Report([], [*found.guesses, *(f"{path}: {gap}" for gap in gaps(found.city))])
        city, faults = examine(read_toml(path), str(path))
    except StorageError as error:
        return Report(str(error).splitlines(), [])
    return Report(faults, [f"{path}: {each}" for each in _warnings(city)] if city else [])


def _warnings(city: City) -> Iterator[str]:
    yield from gaps(city)
    if city.format < (needed := format_needed(city)):
        yield f"it has keys of format {needed}. Put format = {needed} at its top."


def shipped_cities() -> list[Path]:
    return sorted(shipped("transmissions").glob("*.toml"))


def own_shelf() -> Path:
    return data_folder() / "cities"


def own_cities() -> list[Path]:
    return sorted(path for path in own_shelf().glob("*.toml") if not path.name.startswith("."))


def find_city(name_or_file: str) -> Path:
    """A file, or else a shipped city or one of the GM's, by its file's stem or its name."""
    # Unlike pathlib, these two never raise, whatever was typed.
    file = os.path.expanduser(name_or_file)
    if os.path.isfile(file):
        return Path(file)
    shelved = [*shipped_cities(), *own_cities()]
    stems = {path.stem: path for path in reversed(shelved)}
    if stem := find_name(name_or_file, stems):
        return stems[stem]
    for path in shelved:
        with suppress(StorageError):  # a broken file is reported to whoever names it
            if find_name(name_or_file, [read_city(path).name]):
                return path
    guess = nearest(name_or_file, stems)
    advice = f'Did you mean "{guess}"? ' if guess else ""
    raise StorageError(
        f"{shown(name_or_file)} is neither a file nor a shipped city. {advice}Give the path of a "
        f"city's file, or one of these: {listed((path.stem for path in shelved), 'or')}."
    )


def template() -> str:
    return read_text(DATA / "city-template.toml")
