"""The city: its three paragraphs, its master table, and what is written of each node."""

from dataclasses import replace

from technoir_tui.commands.language import parser
from technoir_tui.reports import dossier
from technoir_tui.rules.model.city import PARAGRAPHS
from technoir_tui.rules.model.world import Thing
from technoir_tui.rules.mystery import leads
from technoir_tui.storage.cities import checks, unsent
from technoir_tui.table import Result
from technoir_tui.ui.gm.tabs.city import blanks
from technoir_tui.ui.gm.tabs.city.editor import FIRST_STAT, CityEditor
from technoir_tui.ui.gm.tabs.city.grid import BAND, CitySpot, MasterGrid, in_one_band, moved
from technoir_tui.ui.gm.tabs.tab import Tab, first_fit
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.shared.forms.owner import Preset
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, rule
from technoir_tui.ui.toolkit.panel import Headed, Panel

DETAILS = 8  # rows that a node's details should have under the master table


def _has_city(tab: "CityTab") -> bool:
    return bool(tab.campaign.cities)


def _has_stats(tab: "CityTab") -> bool:
    return bool(tab.thing) and tab.spot.kind in ("connection", "threat")


def _has_cities(tab: "CityTab") -> bool:
    return len(tab.campaign.cities) > 1


def _may_seed(tab: "CityTab") -> bool:
    return _has_city(tab) and not tab.campaign.map.seeded


def _is_off_the_map(tab: "CityTab") -> bool:
    return bool(tab.thing and tab.thing.id not in tab.campaign.map.nodes)


class CityTab(Tab):
    tail = 1
    least = 24
    families = ("cities", "city_editing", "house")
    signs = (
        "● is on the plot map, and ? still lacks something. "
        "The first die picks the kind, and the second the row."
    )

    def __init__(self, game: Workspace) -> None:
        super().__init__(game)
        self._spot = CitySpot("")
        self._story_in = ""  # when the GM turned to the city of that spot
        self._one_band = False

    @property
    def spot(self) -> CitySpot:
        """In the city that the GM turned to, until the story moves."""
        ids = [each.id for each in self.campaign.cities]
        wanted = self._spot.city if self._story_in == self.campaign.city else self.campaign.city
        return replace(self._spot, city=wanted if wanted in ids else next(iter(ids), ""))

    def _select(self, spot: CitySpot) -> None:
        self._spot, self._story_in = spot, self.campaign.city

    @property
    def thing(self) -> Thing | None:
        return self.spot.thing(self.game.desk) if self.spot.city else None

    def selection(self) -> Preset:
        if not (thing := self.thing):
            return {}
        written = dict.fromkeys(("node", "threat"), blanks.label_of(self.game.desk, thing))
        return {
            **dict.fromkeys(("what", "who", "connection"), self.game.label_of(thing.id)),
            **written,
        }

    def move(self, dx: int, dy: int) -> None:
        self._select(moved(self.spot, dx, dy, one_band=self._one_band))

    def search(self, query: str) -> bool:
        table = leads.master_table(self.game.desk, self.spot.city) if self.spot.city else {}
        if found := first_fit(query, ((each.name, faces) for faces, each in table.items())):
            self._select(self.spot.at(*found))
        return bool(found)

    def after(self, result: Result) -> None:
        """A city that was just started is the one to look at."""
        line = parser.parse(result.entry.line) if result.entry else None
        if line and line.command.name == "city new":
            self._select(CitySpot(self.campaign.cities[-1].id))

    def is_ruled_off(self) -> bool:
        return bool(self.spot.row or not self.spot.city)

    def _details(self) -> tuple[str, list[Headed]]:
        world = self.game.desk
        city = world.cities[self.spot.city]
        if thing := self.thing:
            return thing.name, [*dossier.entry(world, thing)]
        if self.spot.row:
            return "An empty slot", [("", "Enter writes it. Until then, it is rolled again.")]
        return city.name, [(name.title(), getattr(city, name) or "-") for name in PARAGRAPHS]

    def render(self, width: int, height: int, *, focused: bool) -> Rows:
        spot, self._one_band = self.spot, in_one_band(width)
        if not spot.city:
            return [rule(width), *layout.advice(_EMPTY, width)]
        grid = MasterGrid(self.game.desk, spot, self._select, focused)
        below = DETAILS if spot.row else 1
        rows = grid.rows(width, height - below) if height > BAND else []
        title, details = self._details()
        margin = max(len(name) for name, _ in details) + 2
        blocks = [layout.labelled(name, text, width - 1, margin) for name, text in details]
        room = height - len(rows) - 1
        whole = sum(map(len, blocks)) <= room
        if not whole and not spot.row:
            blocks = [layout.cut(block, max(room // len(blocks), 1), width) for block in blocks]
        body = layout.cut([row for block in blocks for row in block], room, width)
        heading = layout.selectable(title, True, focused) if not spot.row else title
        return [*rows, rule(width, heading, self._note(whole=whole)), *body]

    def _note(self, *, whole: bool) -> str:
        if unsent.find(self.game.table.path):
            return "E goes on with what you were typing"
        lacks = self.spot.lacks(self.game.desk)
        notes = {
            "the story is elsewhere": self.spot.city != self.campaign.city,
            f"lacks {lacks}": lacks,
            "Enter for all": not (whole or lacks),
        }
        return layout.signs(notes, " · ")

    @key("city.read", "enter", when=_has_city)
    def read(self) -> None:
        """Read all that is written of the selection, or write an empty slot."""
        if self.spot.row and not self.thing:
            self.write()
            return
        title, rows = self._details()
        if not self.spot.row:
            city = self.game.desk.cities[self.spot.city]
            rows += [("Lacks", gap[0].upper() + gap[1:]) for gap in checks.gaps(city)]
        self.game.show(Panel(title, rows))

    @key("city.write", "E", label="edit", when=_has_city)
    def write(self, first: int = 0) -> None:
        """Edit the selection, and go on down its column."""
        left = unsent.find(self.game.table.path)
        if left and left.city in self.game.desk.cities:
            self._select(moved(CitySpot(left.city, left.column, left.row), 0, 0, one_band=True))
        editor = CityEditor(self.game, self.spot, self._select, first)
        self.game.open(editor)
        if left:
            editor.resume(left)

    @key("city.stats", "T", label="stats", when=_has_stats)
    def stats(self) -> None:
        """Edit a connection's stats, favors and leads, or a threat's members."""
        self.write(FIRST_STAT)

    @key("city.remove", "x", when=lambda tab: tab.thing)
    def remove(self) -> None:
        """Take the selection out of the city."""
        self.form("remove slot", "node")

    @key("city.seed", "S", label="seed", when=_may_seed)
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

    @key("city.enter", "e", label="enter", when=_has_stats)
    def enter(self) -> None:
        """Bring in a connection, or a threat's members."""
        self.form("enter", "what")

    @key("city.map", "p", label="put on map", when=_is_off_the_map)
    def put(self) -> None:
        """Put the selection on the plot map."""
        if thing := self.thing:
            self.form("node", name=self.game.label_of(thing.id), kind=thing.kind)

    @key("city.next", "tab", label="next city", when=_has_cities)
    def next_city(self) -> None:
        """Look at another of the campaign's cities."""
        ids = [each.id for each in self.campaign.cities]
        self._select(replace(self.spot, city=ids[(ids.index(self.spot.city) + 1) % len(ids)]))

    @key("city.travel", "t", label="travel", when=_has_cities)
    def travel(self) -> None:
        """Move the story to another city."""
        self.form("travel")

    @key("city.introduce", "i", when=_has_cities)
    def introduce(self) -> None:
        """Have a connection introduce one in this city."""
        self.form("introduce")

    @key("city.export", "X", label="export", when=_has_city)
    def export(self) -> None:
        """Keep the city on your shelf, for other campaigns, or write it to a file."""
        self.form("city export", city=self.game.desk.cities[self.spot.city].name)

    @key("city.add", "c", label="add a city")
    def add(self) -> None:
        """Take up a shipped city, one from your shelf, or a file."""
        self.form("city add")

    @key("city.new", "N", label="new city")
    def new(self) -> None:
        """Start an empty city."""
        self.form("city new")


_EMPTY = (
    "The campaign has no city, and plays without one.",
    "In this tab, `c` takes one up, and `N` starts an empty one for you to type in.",
    "",
    "Or type it:  `city add port-ashen`, or the path of a file or of your notes.",
)
