"""Bare `technoir`: pick a campaign, or start one."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from rich.text import Text

from technoir_tui.commands.language.names import Choice
from technoir_tui.storage import places
from technoir_tui.storage.cities.transmissions import read_city, shipped_cities
from technoir_tui.table import Table
from technoir_tui.text import clean_name
from technoir_tui.ui.gm import samples
from technoir_tui.ui.gm.game import Game
from technoir_tui.ui.shared.forms.fields import Field, Pick, TextField
from technoir_tui.ui.toolkit import keys, layout
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, Window, fit, rule
from technoir_tui.ui.toolkit.page import Host, Page


class Lobby(Page):
    def __init__(self, host: Host, scratch: Path) -> None:
        super().__init__(host)
        self.error = ""
        self.index = 0
        self._window = Window()
        self._fields: list[Field] = []  # of a new campaign, while one is being made
        self._options: list[tuple[str, str, Callable[[], object]]] = [
            (
                path.name,
                f"played {datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d}",
                partial(self._open, path),
            )
            for path in places.saved_campaigns()
        ]
        self._options += [
            ("New campaign", "pick a city, and make the protagonists", self._ask),
            (
                "Tutorial",
                "five minutes, from a note to a fight and its healing",
                lambda: host.turn_to(samples.tutorial(host, scratch)),
            ),
            (
                "Demo",
                "a campaign in mid-story, to try things on",
                lambda: host.turn_to(samples.demo(host, scratch)),
            ),
        ]

    def _open(self, path: Path) -> None:
        self.host.turn_to(Game(self.host, Table.open(path)))

    def _ask(self) -> None:
        cities = {path.stem: read_city(path) for path in shipped_cities()}
        choices = [
            Choice(city.name, stem, f"{city.environment}\n\n{city.society}")
            for stem, city in cities.items()
        ]
        name, city = TextField("Name"), Pick("City", optional=True)
        city.offer(choices, [choices[0].label])
        self._fields, self.index = [name, city], 0

    def complain(self, message: str) -> None:
        self.error = message

    def press(self, key: str) -> None:
        self.error = ""
        if not keys.dispatch([self], self.host.config, key) and self._fields:
            self._fields[self.index].press(key)

    def paste(self, text: str) -> None:
        if self._fields:
            self._fields[self.index].paste(text)

    def frame(self, width: int, height: int) -> Rows:
        head = [
            Text(),
            Text.assemble(("  T E C H N O I R", "accent"), ("   a game master's table", "quiet")),
            Text(),
        ]
        error = layout.cut(layout.wrap(self.error, width - 1, " ", "error"), 6, width)
        room = height - len(head) - len(error) - 2
        body = self._form(width) if self._fields else self._list(width, room - 1)
        return [
            *head,
            *layout.pad(body, room),
            rule(width),
            *error,
            keys.footer([self], self.host.config, width),
        ]

    def _list(self, width: int, height: int) -> Rows:
        rows = [
            Text.assemble(
                " ",
                layout.selectable(fit(clean_name(name), 22), n == self.index, True),
                (f" {about}", "quiet"),
            )
            for n, (name, about, _) in enumerate(self._options)
        ]
        shown = self._window.show(rows, height, self.index)
        return [rule(width, note=self._window.more), *shown]

    def _form(self, width: int) -> Rows:
        rows = [rule(width, "New campaign")]
        for index, field in enumerate(self._fields):
            label = Text.assemble(" ", layout.pointer(index == self.index), f"{field.label:<6}")
            rows.append(label.append(field.render(width - 9, focused=index == self.index)[0]))
        about = (
            self._fields[1].detail
            or "No city for now. The City tab takes one up, or a file of your own."
        )
        return [*rows, Text(), *layout.wrap(about, width - 2, "  ", "quiet")]

    @key("lobby.open", "enter", label="go")
    def go(self) -> None:
        """Open the selection."""
        if not self._fields:
            self._options[self.index][2]()
            return
        name, city = (next(iter(field.value), None) for field in self._fields)
        if not name:
            self.index, self.error = 0, "Give the campaign a name."
        else:
            self.host.turn_to(Game(self.host, Table.create(name, city)))

    @key("lobby.down", "down", "tab", label="next")
    def down(self) -> None:
        """Move down."""
        self.index = (self.index + 1) % len(self._fields or self._options)

    @key("lobby.up", "up", "shift+tab")
    def up(self) -> None:
        """Move up."""
        self.index = (self.index - 1) % len(self._fields or self._options)

    @key("lobby.back", "escape", "ctrl+c", label="back", when=lambda lobby: lobby._fields)
    def back(self) -> None:
        """Go back to the list."""
        self._fields, self.index = [], 0

    @key("lobby.quit", "ctrl+q", "ctrl+c", label="quit")
    def quit(self) -> None:
        """Quit."""
        self.host.leave()
