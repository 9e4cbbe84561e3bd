"""The lobby's form for a new campaign: its name, where its city comes from, and its crew."""

import os.path
from contextlib import suppress
from itertools import islice
from pathlib import Path

from rich.text import Text

from technoir_tui import first_night
from technoir_tui.commands.language.arguments import short_text
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.tokens import quote
from technoir_tui.errors import StorageError, TechnoirError
from technoir_tui.rules.cities import cities
from technoir_tui.storage.cities.transmissions import own_cities, read_city, shipped_cities
from technoir_tui.table import Table
from technoir_tui.text import clean_name
from technoir_tui.ui.gm.game import Game
from technoir_tui.ui.shared.forms.fields import TextField
from technoir_tui.ui.shared.forms.picks import Pick
from technoir_tui.ui.shared.forms.stack import FieldStack
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.layout import Rows
from technoir_tui.ui.toolkit.page import Host
from technoir_tui.ui.toolkit.panel import Panel

_EMPTY = Choice(
    "Empty city",
    "called",
    "Type your own city into the City tab, or one from the book. A few nodes are enough to start.",
)
_FILE = Choice(
    "From a file",
    "file",
    "A transmission in TOML, your notes in Markdown or plain text, or a generator's JSON.",
)
_NO_CITY = "No city for now. The City tab takes one up, or starts one."
_ABOUT_THE_CREW = (
    f"With a number from 1 to {first_night.MAX_CREW}, you get that many whole PCs, the seed of a "
    "plot and a first scene to adapt. Leave it empty to make the PCs together."
)
_CITY_FILES = (".toml", ".md", ".markdown", ".txt", ".csv", ".tsv", ".json", ".gz")
_MOST_LOOKED_AT = 2_000  # files in one folder


class NewCampaign(FieldStack):
    def __init__(self) -> None:
        self._city, self._file = Pick("City", optional=True), TextField("File")
        self._city.rows = 3
        choices = _choices()
        self._city.offer(choices, [choices[0].label])
        called = TextField("Called", placeholder="as the campaign is")
        fields = {"name": TextField("Name"), "city": self._city, "called": called}
        crew = TextField("Players", placeholder="how many, for a ready crew and a first scene")
        super().__init__({**fields, "file": self._file, "crew": crew})
        self.refresh()

    def _value(self, field: str) -> str:
        return "".join(self.fields[field].value)

    @property
    def _choice(self) -> Choice | None:
        return next((each for each in self._city.choices if each.label in self._city.value), None)

    def refresh(self) -> None:
        """Two of the choices need one more answer, and a crew needs a city with people in it."""
        choice = self._choice
        self.visible = ["name", "city"]
        if choice and choice in (_EMPTY, _FILE):
            self.visible.append(choice.value)
        if choice and choice is not _EMPTY:
            self.visible.append("crew")
        if self.focus not in self.visible:
            self.focus = "city"
        if choice is _FILE and not self._file.editor.offered:
            self._file.offer(_files_beside(self._file.editor.text), [])

    def rows(self, width: int) -> Rows:
        self.refresh()
        about = self._choice.detail if self._choice else _NO_CITY
        if self.focus == "crew":
            about = _ABOUT_THE_CREW
        return [
            layout.rule(width, "New campaign"),
            *(row for item in self.items(width) for row in item),
            Text(),
            *layout.wrap(self._city.problem or about, width - 2, "  ", "quiet"),
        ]

    def start(self, host: Host) -> Game | None:
        """None while something is still needed."""
        self.refresh()
        choice, name = self._choice, self._value("name")
        if not name:
            self.move_to("name")
            raise _StillNeeded("Give the campaign a name.")
        if self._city.problem:
            raise _StillNeeded(self._city.problem)
        if self.focus == "city" and choice in (_EMPTY, _FILE):
            self.step(1)
            return None
        if choice is _EMPTY:
            return _with_an_empty_city(host, name, self._value("called"))
        if choice is _FILE and not self._value("file"):
            self.move_to("file")
            raise _StillNeeded("Give the file's path.")
        city = self._value("file") if choice is _FILE else choice and str(choice.value)
        table = self._create(name, city or None)
        game = Game(host, table)
        if table.opening:
            game.show(Panel(table.campaign.cities[0].name, [("", each) for each in table.opening]))
        return game

    def _create(self, name: str, city: str | None) -> Table:
        crew = self._value("crew").strip() if "crew" in self.visible else ""
        if not crew:
            return Table.create(name, city)
        if crew not in map(str, range(1, first_night.MAX_CREW + 1)):
            self.move_to("crew")
            raise _StillNeeded(
                f"Give a number of players from 1 to {first_night.MAX_CREW}, or none."
            )
        return first_night.create(name, city, int(crew))


class _StillNeeded(TechnoirError):
    label = ""


def _with_an_empty_city(host: Host, campaign: str, called: str) -> Game:
    from technoir_tui.ui.gm.tabs.city.tab import CityTab

    called = short_text(called) if called else ""
    game = Game(host, Table.create(campaign))
    game.run(f"city new {quote(called or game.campaign.name)}")
    game.go_to("city")
    game.enter_body()
    if isinstance(game.tab, CityTab):
        game.tab.write(first=1)
    return game


def _choices() -> list[Choice]:
    choices: dict[str, Choice] = {}
    for path in (*shipped_cities(), *own_cities()):
        choice = _shelved(path)
        if choice.label in (*choices, _EMPTY.label, _FILE.label):
            choice.name = choice.label = f"{choice.name} ({clean_name(path.stem)})"
        choices[choice.label] = choice
    return [*choices.values(), _EMPTY, _FILE]


def _shelved(path: Path) -> Choice:
    try:
        city = read_city(path)
    except StorageError as error:
        return Choice(clean_name(path.stem), path, str(error).splitlines()[0])
    about = [city.environment, city.society]
    if lacks := cities.gaps_of_city(city):
        about.append(f"It still lacks {', '.join(lacks)}.")
    return Choice(city.name, path, "\n\n".join(filter(None, about)))


def _files_beside(typed: str) -> list[Choice]:
    """Those that could hold a city, in the folder that is typed so far."""
    folder = os.path.dirname(typed.strip())
    names: list[str] = []
    with suppress(OSError, ValueError), os.scandir(os.path.expanduser(folder) or ".") as found:
        names = [each.name for each in islice(found, _MOST_LOOKED_AT)]
    fitting = (name for name in names if name.lower().endswith(_CITY_FILES) and name.isprintable())
    return [Choice(os.path.join(folder, name), None) for name in sorted(fitting)]
