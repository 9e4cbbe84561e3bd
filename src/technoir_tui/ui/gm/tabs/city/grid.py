"""The master table on the screen, and a place in it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from rich.text import Text

from technoir_tui.rules.cities import cities
from technoir_tui.rules.model.city import SLOTS
from technoir_tui.rules.model.vocabulary import KINDS, NodeKind
from technoir_tui.rules.model.world import Thing, World, city_node_id
from technoir_tui.ui.toolkit.layout import Rows, fit
from technoir_tui.ui.toolkit.marks import clickable

WHOLE_NAME = 22
BAND = SLOTS + 1  # rows
_HALF = len(KINDS) // 2


@dataclass(frozen=True)
class CitySpot:
    """A slot of a city's master table. Row 0 is the city itself."""

    city: str
    column: int = 1
    row: int = 0

    @property
    def kind(self) -> NodeKind:
        return KINDS[self.column - 1]

    def at(self, column: int, row: int) -> "CitySpot":
        return replace(self, column=column, row=row)

    def thing(self, world: World) -> Thing | None:
        node = world.cities[self.city].at(self.kind, self.row)
        return world.in_slot(city_node_id(self.city, node)) if node else None

    def lacks(self, world: World) -> str:
        """What is still to be written of the node here or, with none, of the city."""
        city = world.cities[self.city]
        node = city.at(self.kind, self.row)
        return ", ".join(cities.gaps_of_node(node) if node else cities.gaps_of_city(city))

    def onward(self, steps: int) -> "CitySpot | None":
        """In reading order: the city, and then down each column."""
        index = (self.column - 1) * SLOTS + self.row if self.row else 0
        index += steps
        if not 0 <= index <= SLOTS * len(KINDS):
            return None
        column, row = divmod(index - 1, SLOTS)
        return self.at(column + 1, row + 1) if index else self.at(1, 0)


def in_one_band(width: int) -> bool:
    """Whether six whole names fit side by side. If not, three kinds go under the other three."""
    return width - 2 >= len(KINDS) * (WHOLE_NAME + 1)


def moved(spot: CitySpot, dx: int, dy: int, *, one_band: bool) -> CitySpot:
    column, row = min(max(spot.column + dx, 1), len(KINDS)), spot.row + dy
    if not one_band and row > SLOTS and column <= _HALF:
        column, row = column + _HALF, row - SLOTS
    elif not one_band and row < 1 and dy and column > _HALF and spot.row:
        column, row = column - _HALF, row + SLOTS
    return spot.at(column, min(max(row, 1 if dx else 0), SLOTS))


@dataclass(frozen=True)
class MasterGrid:
    world: World
    cursor: CitySpot
    select: Callable[[CitySpot], object]
    focused: bool

    def rows(self, width: int, height: int) -> Rows:
        """In less height than both bands need, the one without the cursor shows its heads alone."""
        if in_one_band(width):
            return self._band(range(1, len(KINDS) + 1), width)
        upper, lower = range(1, _HALF + 1), range(_HALF + 1, len(KINDS) + 1)
        if height >= 2 * BAND:
            return self._band(upper, width) + self._band(lower, width)
        if self.cursor.column in lower:
            return [self._heads(upper, width, "▴"), *self._band(lower, width)]
        return [*self._band(upper, width), self._heads(lower, width, "▾")]

    def _band(self, columns: range, width: int) -> Rows:
        cell = (width - 2) // len(columns)
        rows = [self._heads(columns, width)]
        for row in range(1, SLOTS + 1):
            slots = (self._slot(self.cursor.at(column, row), cell) for column in columns)
            rows.append(Text.assemble((f" {row}", "quiet"), *slots))
        return rows

    def _heads(self, columns: range, width: int, folded: str = "") -> Text:
        cell = (width - 2) // len(columns)
        start = (f" {folded}", "accent") if folded else ("──", "rule")
        heads = Text.assemble(start, *(self._head(each, cell) for each in columns))
        return heads.append("─" * (width - heads.cell_len), "rule")

    def _head(self, column: int, width: int) -> Text:
        spot = self.cursor.at(column, 1)
        title = f" {column} {spot.kind}s "[:width]
        head = Text.assemble((title, f"kind.{spot.kind}"), ("─" * (width - len(title)), "rule"))
        return clickable(head, partial(self.select, spot))

    def _slot(self, spot: CitySpot, width: int) -> Text:
        thing = spot.thing(self.world)
        written = self.world.in_city(thing.id) if thing else None
        mapped = thing and thing.id in self.world.campaign.map.nodes
        mark, style = " ", "" if thing else "quiet"
        if spot == self.cursor:
            mark, style = "▸", "cursor" if self.focused else "chosen"
        name = Text(thing.name if thing else "-")
        if written and cities.gaps_of_node(written):
            name.truncate(width - 3, overflow="ellipsis")
            name.append(" ?", "" if spot == self.cursor else "warning")
        cell = Text.assemble(("●" if mapped else mark, "accent"), fit(name, width - 1, style))
        return clickable(cell, partial(self.select, spot))
