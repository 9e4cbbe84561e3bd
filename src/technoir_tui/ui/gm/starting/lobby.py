"""Bare `technoir`: pick a campaign, or start one."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from rich.text import Text

from technoir_tui.errors import TechnoirError
from technoir_tui.storage import places
from technoir_tui.table import Table
from technoir_tui.text import clean_name
from technoir_tui.ui.gm.game import Game
from technoir_tui.ui.gm.starting import samples
from technoir_tui.ui.gm.starting.new_campaign import NewCampaign
from technoir_tui.ui.shared.forms.fields import Field, TextField
from technoir_tui.ui.toolkit import keys, layout
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, Window, fit, rule
from technoir_tui.ui.toolkit.marks import Action, clickable
from technoir_tui.ui.toolkit.page import Host, Page


@dataclass(frozen=True)
class _Option:
    name: str
    about: str
    open: Action


class Lobby(Page):
    def __init__(
        self, host: Host, scratch: Path, begin: Callable[[Game], Page] = lambda game: game
    ) -> None:
        """`begin` gives the page that a game starts on."""
        super().__init__(host)
        self._begin = begin
        self.error = ""
        self.index = 0
        self.new: NewCampaign | None = None
        self._window = Window()
        self._options = [
            *(
                _Option(path.name, _played(path), partial(self._open, path))
                for path in places.saved_campaigns()
            ),
            _Option("New campaign", "pick or write a city, and get a crew or make one", self._ask),
            _Option(
                "Tutorial",
                "five minutes, from a note to a fight and its healing",
                lambda: self._enter(samples.tutorial(host, scratch)),
            ),
            _Option(
                "Demo",
                "a campaign in mid-story, to try things on",
                lambda: self._enter(samples.demo(host, scratch)),
            ),
        ]

    def _open(self, path: Path) -> None:
        self._enter(Game(self.host, Table.open(path)))

    def _enter(self, game: Game) -> None:
        self.host.turn_to(self._begin(game))

    def _ask(self) -> None:
        self.new = NewCampaign()

    def complain(self, error: TechnoirError) -> None:
        self.error = f"{error.label} {error}".strip()

    @property
    def _field(self) -> Field | None:
        return self.new.current if self.new else None

    @property
    def is_typing(self) -> bool:
        return isinstance(self._field, TextField) and self._field.editor.typed

    def press(self, key: str) -> None:
        self.error = ""
        if not keys.dispatch([self], self.host.config, key) and self._field:
            self._field.press(key)
        if self.new:
            self.new.refresh()

    def paste(self, text: str) -> None:
        if self._field:
            self._field.paste(text)

    def scroll(self, step: int) -> None:
        if self.new:
            self.new.step(step)
        else:
            self.index = (self.index + step) % len(self._options)

    def frame(self, width: int, height: int) -> Rows:
        head = [
            Text(),
            Text.assemble(("  T E C H N O I R", "accent"), ("   a game master's table", "quiet")),
            Text(),
        ]
        error = layout.cut(layout.wrap(self.error, width - 1, " ", "error"), 6, width)
        room = height - len(head) - len(error) - 2
        body = self.new.rows(width) if self.new else self._list(width, room - 1)
        footer = keys.footer([self], self.host.config, width, self.press)
        return [*head, *layout.pad(body, room), rule(width), *error, footer]

    def _list(self, width: int, height: int) -> Rows:
        def row(option: _Option, *, on: bool) -> Text:
            name = layout.selectable(fit(clean_name(option.name), 22), on, True)
            return clickable(Text.assemble(" ", name, (f" {option.about}", "quiet")), option.open)

        rows = [row(each, on=index == self.index) for index, each in enumerate(self._options)]
        shown = self._window.show(rows, height, self.index)
        return [rule(width, note=self._window.more), *shown]

    @key("lobby.open", "enter", label="go")
    def go(self) -> None:
        """Open the selection."""
        if not self.new:
            self._options[self.index].open()
        elif game := self.new.start(self.host):
            self._enter(game)

    @key("lobby.down", "down", "tab", label="next")
    def down(self) -> None:
        """Move down."""
        self.scroll(1)

    @key("lobby.up", "up", "shift+tab")
    def up(self) -> None:
        """Move up."""
        self.scroll(-1)

    @key("lobby.back", "escape", "ctrl+c", label="back", when=lambda lobby: lobby.new)
    def back(self) -> None:
        """Go back to the list."""
        self.new = None

    @key("lobby.quit", "ctrl+q", "ctrl+c", label="quit")
    def quit(self) -> None:
        """Quit."""
        self.host.leave()


def _played(campaign: Path) -> str:
    return f"played {datetime.fromtimestamp(campaign.stat().st_mtime):%Y-%m-%d}"
