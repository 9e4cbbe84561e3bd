"""The books that a campaign is played from: the handbook, house rules, and copies of cities."""

import hashlib
from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path

from technoir_tui.errors import StorageError
from technoir_tui.rules.model.campaign import CityCopy
from technoir_tui.rules.model.city import City, slug
from technoir_tui.rules.model.handbook import Handbook
from technoir_tui.rules.model.vocabulary import KINDS
from technoir_tui.storage.disk import put
from technoir_tui.storage.faults import nearest, shown, validate
from technoir_tui.storage.files import DATA, read_toml, shipped
from technoir_tui.storage.places import HOUSE_FILE

HANDBOOK_FILES = ("programs", "gear", "trumps", "questions", "tables")


@cache
def _our_handbook() -> Handbook:
    files = [read_toml(DATA / f"{name}.toml") for name in HANDBOOK_FILES]
    return validate(Handbook, {key: file[key] for file in files for key in file}, str(DATA))


def _house_rules(path: Path) -> Handbook:
    house = validate(Handbook, read_toml(path), str(path))
    pairs = ["-".join(pair) for pair in combinations_with_replacement(KINDS, 2)]
    for key in house.questions:
        if key not in pairs:
            turned = "-".join(reversed(key.split("-")))
            guess = turned if turned in pairs else nearest(key, pairs) or pairs[1]
            raise StorageError(
                f"{path}, questions: {shown(key)} is not two kinds of node in the order of the "
                f'master table. Did you mean "{guess}"?'
            )
    return house


class FolderShelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._handbook: Handbook | None = None
        self._cities: dict[str, City] = {}
        self._unsaved: dict[str, bytes] = {}
        self._guesses: dict[str, list[str]] = {}

    def reread_handbook(self) -> None:
        self._handbook = None

    def handbook(self) -> Handbook:
        if not self._handbook:
            handbook, house = _our_handbook(), self.folder / HOUSE_FILE
            if house.exists():
                handbook = handbook.with_additions(_house_rules(house))
            self._handbook = handbook
        return self._handbook

    def city(self, copy: CityCopy) -> City:
        from technoir_tui.storage.cities.transmissions import read_city

        if copy.file not in self._cities:
            self._cities[copy.file] = read_city(self.folder / "cities" / copy.file)
        return self._cities[copy.file]

    def take_in(self, name_or_file: str) -> CityCopy:
        """Read a city's file. Its copy is named by its contents, so an undo finds the old one."""
        from technoir_tui.storage.cities.transmissions import find_city, open_city

        path = find_city(name_or_file)
        found = open_city(path)
        key, data = slug(found.city.name), found.toml.encode()
        file = f"{key}-{hashlib.sha256(data).hexdigest()[:8]}.toml"
        self._cities[file], self._unsaved[file] = found.city, data
        self._guesses[file] = found.guesses
        source = path.stem if path.parent == shipped("transmissions") else str(path.resolve())
        return CityCopy(id=key, name=found.city.name, file=file, source=source)

    def guesses(self, copy: CityCopy) -> list[str]:
        """The importer's report on a file that was taken in."""
        return self._guesses.get(copy.file, [])

    def keep(self, copies: list[CityCopy]) -> None:
        """Write the copies that a change is about to depend on."""
        for copy in copies:
            if data := self._unsaved.get(copy.file):
                put(self.folder / "cities" / copy.file, data)
                del self._unsaved[copy.file]
