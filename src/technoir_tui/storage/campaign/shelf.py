"""The books that a campaign is played from: the handbook, house rules, and copies of cities."""

import hashlib
from contextlib import suppress
from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path

from technoir_tui.errors import StorageError
from technoir_tui.rules.model.campaign import CityCopy
from technoir_tui.rules.model.city import City, slug
from technoir_tui.rules.model.handbook import Handbook
from technoir_tui.rules.model.vocabulary import KINDS
from technoir_tui.storage.campaign.backups import Backups
from technoir_tui.storage.disk import put
from technoir_tui.storage.faults import nearest, shown, validate
from technoir_tui.storage.files import DATA, read_text, read_toml, shipped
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
        self._house: bytes | None = None  # house.toml, once read; empty if there is none
        self._earlier: dict[str, FolderShelf] = {}  # by the marks of earlier house rules
        self._cities: dict[str, City] = {}
        self._unsaved: dict[str, bytes] = {}
        self._guesses: dict[str, list[str]] = {}

    def reread_handbook(self) -> None:
        self._handbook = self._house = None

    def _house_file(self) -> Path | None:
        return file if (file := self.folder / HOUSE_FILE).exists() else None

    def _house_text(self) -> bytes:
        if self._house is None:
            self._house = b""
            with suppress(StorageError):  # the line that needs the handbook reports that
                self._house = read_text(file).encode() if (file := self._house_file()) else b""
        return self._house

    @property
    def house_mark(self) -> str:
        """Names the house rules by their contents. Empty if there are none."""
        return _mark(text) if (text := self._house_text()) else ""

    def under(self, mark: str) -> "FolderShelf":
        """With the house rules that an old line was played under, so that it goes as it went."""
        if mark == self.house_mark:
            return self
        if mark not in self._earlier:
            self._earlier[mark] = _EarlierShelf(self, mark)
        return self._earlier[mark]

    def handbook(self) -> Handbook:
        if not self._handbook:
            handbook = _our_handbook()
            if house := self._house_file():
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
        file = f"{key}-{_mark(data)}.toml"
        self._cities[file], self._unsaved[file] = found.city, data
        self._guesses[file] = found.guesses
        source = path.stem if path.parent == shipped("transmissions") else str(path.resolve())
        return CityCopy(id=key, name=found.city.name, file=file, source=source)

    def guesses(self, copy: CityCopy) -> list[str]:
        """The importer's report on a file that was taken in."""
        return self._guesses.get(copy.file, [])

    def keep(self, copies: list[CityCopy]) -> None:
        """Write the copies that a change is about to depend on."""
        if (mark := self.house_mark) and not (kept := _house_copy(self.folder, mark)).exists():
            put(kept, self._house_text())
        for copy in copies:
            if data := self._unsaved.get(copy.file):
                put(self.folder / "cities" / copy.file, data)
                del self._unsaved[copy.file]


class _EarlierShelf(FolderShelf):
    def __init__(self, shelf: FolderShelf, mark: str) -> None:
        super().__init__(shelf.folder)
        self._cities, self._unsaved, self._guesses = shelf._cities, shelf._unsaved, shelf._guesses
        self._mark = mark

    @property
    def house_mark(self) -> str:
        return self._mark

    def _house_file(self) -> Path | None:
        return _house_copy(self.folder, self._mark) if self._mark else None


def _house_copy(campaign: Path, mark: str) -> Path:
    return Backups(campaign).folder / f"house-{slug(mark)}.toml"


def _mark(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]
