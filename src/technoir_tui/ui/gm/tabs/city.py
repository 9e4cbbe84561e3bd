"""The city: its three paragraphs, its master table, and what is written of each node."""

from functools import partial

from rich.text import Text

from technoir_tui.reports import dossier
from technoir_tui.rules import leads
from technoir_tui.rules.city import PARAGRAPHS, SLOTS
from technoir_tui.rules.vocabulary import KINDS
from technoir_tui.rules.world import Thing
from technoir_tui.ui.gm.tabs.tab import Tab, first_fit
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.shared.forms.owner import Preset
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, fit, rule
from technoir_tui.ui.toolkit.marks import clickable
from technoir_tui.ui.toolkit.panel import Headed, Panel

WHOLE_NAME = 22


def _has_city(tab: "CityTab") -> bool:
    return bool(tab.campaign.cities)


class CityTab(Tab):
    tail = 1
    least = 20
    families = ("cities",)
    signs = "● is on the plot map. The first die picks the column, and the second the row."

    def __init__(self, game: Workspace) -> None:
        super().__init__(game)
        self.column, self.row = 1, 0  # row 0 is the city itself
        self._looking: tuple[str, str] = ("", "")  # at one city, while the story is in another

    @property
    def city(self) -> str:
        ids = [each.id for each in self.campaign.cities]
        looked, story_in = self._looking
        wanted = looked if story_in == self.campaign.city else self.campaign.city
        return wanted if wanted in ids else next(iter(ids), "")

    def _table(self) -> leads.DiceTable:
        return leads.master_table(self.game.desk, self.city) if self.city else {}

    @property
    def thing(self) -> Thing | None:
        return self._table().get((self.column, self.row))

    def selection(self) -> Preset:
        label = self.game.label_of(self.thing.id) if self.thing else ""
        return dict.fromkeys(("what", "who", "connection", "name"), label) if label else {}

    def move(self, dx: int, dy: int) -> None:
        self.column = min(max(self.column + dx, 1), len(KINDS))
        self.row = min(max(self.row + dy, int(bool(dx))), SLOTS)

    def search(self, query: str) -> bool:
        if found := first_fit(query, ((each.name, faces) for faces, each in self._table().items())):
            self.column, self.row = found
        return bool(found)

    def _details(self) -> tuple[str, list[Headed]]:
        world = self.game.desk
        if thing := self.thing:
            return thing.name, [*dossier.entry(world, thing)]
        if self.row:
            return "An empty slot", [("", "A roll that lands here is rolled again.")]
        city = world.cities[self.city]
        return city.name, [(name.title(), getattr(city, name) or "-") for name in PARAGRAPHS]

    def _grid(self, width: int, *, focused: bool) -> Rows:
        """Where names do not all fit, the cursor's column is the wide one."""
        table = self._table()
        room = width - 2
        wide = (
            max(room // len(KINDS), min(WHOLE_NAME, room // 3)) if self.row else room // len(KINDS)
        )
        narrow = (room - wide) // (len(KINDS) - 1)
        rows = [Text.assemble(("──", "rule"))]
        rows += [Text.assemble((f" {row}", "quiet")) for row in range(1, SLOTS + 1)]
        for column, kind in enumerate(KINDS, 1):
            cell = wide if column == self.column else narrow
            heading = f"{column} {kind}s" if len(kind) + 5 <= cell else f"{column} {kind}"
            title = fit(heading, cell - 1).plain.rstrip()
            rows[0].append(f" {title} "[:cell], f"kind.{kind}")
            rows[0].append("─" * (cell - 2 - len(title)), "rule")
            for row in range(1, SLOTS + 1):
                slot = self._slot(table.get((column, row)), (column, row), cell, focused=focused)
                rows[row].append(clickable(slot, partial(self._select, column, row)))
        rows[0].append("─" * width, "rule")
        return rows

    def _select(self, column: int, row: int) -> None:
        self.column, self.row = column, row

    def _slot(self, thing: Thing | None, at: tuple[int, int], width: int, *, focused: bool) -> Text:
        mapped = thing and thing.id in self.campaign.map.nodes
        mark, style = " ", "" if mapped else "quiet"
        if at == (self.column, self.row):
            mark, style = "▸", "cursor" if focused else "chosen"
        name = thing.name.removeprefix("The ") if thing else "-"
        return Text.assemble(("●" if mapped else mark, "accent"), fit(name, width - 1, style))

    def render(self, width: int, height: int, *, focused: bool) -> Rows:
        if not self.city:
            return [rule(width), *layout.advice(_EMPTY, width)]
        rows = self._grid(width, focused=focused)
        title, details = self._details()
        margin = max(len(name) for name, _ in details) + 2
        blocks = [layout.labelled(name, text, width - 1, margin) for name, text in details]
        room = height - len(rows) - 1
        whole = sum(map(len, blocks)) <= room
        if not whole and not self.row:
            blocks = [layout.cut(block, max(room // len(blocks), 1), width) for block in blocks]
        notes = {
            "the story is elsewhere": self.city != self.campaign.city,
            "Enter for all": not whole,
        }
        body = layout.cut([row for block in blocks for row in block], room, width)
        return [*rows, rule(width, title, layout.signs(notes, " · ")), *body]

    @key("city.read", "enter", when=_has_city)
    def read(self) -> None:
        """Read all that is written of the selection."""
        self.game.show(Panel(*self._details()))

    @key(
        "city.seed",
        "S",
        label="seed",
        when=lambda tab: _has_city(tab) and not tab.campaign.map.seeded,
    )
    def seed(self) -> None:
        """Roll the seed triangle."""
        self.form("seed")

    @key("city.reseed", "S", when=lambda tab: tab.campaign.map.seeded)
    def reseed(self) -> None:
        """Roll one corner of the seed again."""
        self.form("reseed")

    @key("city.lead", "L", label="lead", when=_has_city)
    def lead(self) -> None:
        """Have a PC ask a connection for a lead."""
        thing = self.thing
        asker = next((pc for pc in self.campaign.pcs if thing and thing.id in pc.connections), None)
        if asker:
            self.form("lead", "connection", pc=asker.name)
        else:
            self.form("lead")

    @key(
        "city.enter",
        "e",
        label="enter",
        when=lambda tab: tab.thing and tab.thing.kind in ("connection", "threat"),
    )
    def enter(self) -> None:
        """Bring in a connection, or a threat's members."""
        self.form("enter", "what")

    @key(
        "city.map",
        "p",
        label="put on map",
        when=lambda tab: tab.thing and tab.thing.id not in tab.campaign.map.nodes,
    )
    def put(self) -> None:
        """Put the selection on the plot map."""
        if thing := self.thing:
            self.form("node", "name", kind=thing.kind)

    @key("city.next", "tab", label="next city", when=lambda tab: len(tab.campaign.cities) > 1)
    def next_city(self) -> None:
        """Look at another of the campaign's cities."""
        ids = [each.id for each in self.campaign.cities]
        self._looking = ids[(ids.index(self.city) + 1) % len(ids)], self.campaign.city

    @key("city.travel", "t", label="travel", when=lambda tab: len(tab.campaign.cities) > 1)
    def travel(self) -> None:
        """Move the story to another city."""
        self.form("travel")

    @key("city.introduce", "i", when=lambda tab: len(tab.campaign.cities) > 1)
    def introduce(self) -> None:
        """Have a connection introduce one in this city."""
        self.form("introduce")

    @key("city.add", "c", label="add a city")
    def add(self) -> None:
        """Take up a shipped city, or a file of your own."""
        self.form("city add")


_EMPTY = (
    "The campaign has no city, and plays without one. In this tab, `c` takes one up.",
    "",
    "Or type it:  `city add port-ashen`, or the path of a file of your own.",
)
TAB = CityTab
