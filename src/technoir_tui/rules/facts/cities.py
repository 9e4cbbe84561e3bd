"""Facts of the campaign's cities, and of the GM's edits to them."""

from typing import Literal, NamedTuple

from technoir_tui.rules.model.city import Kit
from technoir_tui.rules.model.fact import (
    Fact,
    Filing,
    Person,
    filed,
)
from technoir_tui.rules.model.vocabulary import NodeKind, Verb


class CityChange(Fact):
    how: Literal["taken up", "elsewhere", "put away", "reloaded", "unchanged"]
    city: str

    def filing(self) -> Filing:
        return filed("city", kind="plot")


class CityRemark(Fact):
    """What else the GM should know of a change to a city."""

    of: Literal["rules", "orphans", "overwritten", "own text", "own favors", "own leads"]
    city: str = ""
    names: tuple[str, ...] = ()

    def filing(self) -> Filing:
        return filed("city")


class CityEdited(Fact):
    city: str
    key: str
    values: tuple[str, ...]

    def filing(self) -> Filing:
        return filed("city")


class SlotChange(Fact):
    how: Literal["added", "renamed", "described", "moved", "removed", "left in play"]
    name: str
    city: str = ""
    kind: NodeKind | None = None
    slot: int = 0
    words: str = ""  # its description, or its new name

    def filing(self) -> Filing:
        return filed("city")


class Stats(NamedTuple):
    """The parts of a stat block that were written. None is a part that was left as it is."""

    verbs: dict[Verb, int] | None = None
    adjectives: list[str] | None = None
    objects: list[Kit] | None = None


class StatsWritten(Fact):
    name: str
    stats: Stats
    sheet: Person | None  # the one in play, which follows

    def filing(self) -> Filing:
        return filed("city", self.sheet)


class FavorsWritten(Fact):
    name: str
    favors: tuple[str, ...]

    def filing(self) -> Filing:
        return filed("city")


class LeadsWritten(Fact):
    """Rows of a column, each with its number; or else how many empty ones were filled."""

    name: str
    column: str = ""
    rows: tuple[tuple[int, str], ...] = ()
    filled: int = 0

    def filing(self) -> Filing:
        return filed("city")


class MemberChange(Fact):
    how: Literal["added", "edited", "removed"]
    threat: str
    member: str  # with their count
    stats: Stats

    def filing(self) -> Filing:
        return filed("city")
