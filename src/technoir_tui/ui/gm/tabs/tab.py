"""What every tab has. A tab holds a selection and a scroll position, and no game state."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from technoir_tui.commands.language import arguments
from technoir_tui.commands.language.names import Choice, fitting
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.table import Result
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.shared.forms.owner import Preset
from technoir_tui.ui.toolkit.keys import DOWN, LEFT, RIGHT, UP, key
from technoir_tui.ui.toolkit.layout import Rows

T = TypeVar("T")
PAGE = 10


class Tab:
    tail = 2  # rows of the log beneath it
    least = 0  # if set, the log takes the empty rows past so many
    families: tuple[str, ...] = ()  # of the commands in its menu
    signs = ""

    def __init__(self, game: Workspace) -> None:
        self.game = game

    @property
    def campaign(self) -> Campaign:
        return self.game.campaign

    def is_ruled_off(self) -> bool:
        """Whether a rule parts it from the log beneath."""
        return True

    def needs_rows(self) -> int:
        """Until it has so many, the log beneath it keeps only one."""
        return 0

    def needs_width(self, window: int) -> int:
        """If it would have so many columns but for the sidebar, that shrinks to a strip."""
        return 0

    def suit(self, width: int, height: int) -> None:
        """Before each `render`: its size when nothing lies over it. That seldom changes."""

    def render(self, width: int, height: int, *, focused: bool) -> Rows:
        raise NotImplementedError

    def move(self, dx: int, dy: int) -> None:
        raise NotImplementedError

    def scroll(self, step: int) -> None:
        """One notch of the wheel."""
        self.move(0, step)

    def search(self, query: str) -> bool:
        raise NotImplementedError

    def selection(self) -> Preset:
        """The selection, under each name that a command might ask for it by."""
        return {}

    def subjects(self) -> list[str]:
        """The ids of whoever and whatever the selection is about."""
        label = self.selection().get("who")
        choices = arguments.PLOTTABLE.choices_for(self.game.desk, {}) if label else []
        return [each.value.id for each in choices if each.label == label]

    def show_entry(self, seq: int) -> None:
        """Select an entry of the log, if this tab lists them."""

    def rows_under_a_form(self) -> int:
        """Those that a form should leave it."""
        return 0

    def after(self, result: Result) -> None:
        """A line was run from this screen."""

    def form(self, name: str, /, *keys: str, **preset: str | list[str]) -> None:
        """Open a form, with these parameters taken from the selection."""
        chosen = self.selection()
        self.game.open_form(name, **{key: chosen[key] for key in keys if key in chosen} | preset)

    @key("tab.up", *UP)
    def up(self) -> None:
        """Move up."""
        self.move(0, -1)

    @key("tab.down", *DOWN)
    def down(self) -> None:
        """Move down."""
        self.move(0, 1)

    @key("tab.left", *LEFT)
    def left(self) -> None:
        """Move left."""
        self.move(-1, 0)

    @key("tab.right", *RIGHT)
    def right(self) -> None:
        """Move right."""
        self.move(1, 0)

    @key("tab.page_up", "pageup")
    def page_up(self) -> None:
        """Move a page up."""
        self.move(0, -PAGE)

    @key("tab.page_down", "pagedown")
    def page_down(self) -> None:
        """Move a page down."""
        self.move(0, PAGE)


def step(items: Sequence[T], current: T, by: int) -> T:
    """The item so many places on, stopping at the ends."""
    if not items:
        return current
    index = items.index(current) + by if current in items else 0
    return items[min(max(index, 0), len(items) - 1)]


def first_fit(query: str, named: Iterable[tuple[str, T]]) -> T | None:
    found = fitting(query, [Choice(name, value) for name, value in named]) if query else []
    value: T | None = found[0].value if found else None
    return value
