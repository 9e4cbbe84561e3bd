"""The keys that work everywhere, and those that work in every tab."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from technoir_tui.ui.gm.tabs import TABS
from technoir_tui.ui.toolkit import keys
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.panel import Panel, Row

if TYPE_CHECKING:
    from technoir_tui.ui.gm.game import Game


class Shortcuts:
    def __init__(self, game: "Game") -> None:
        self.game = game

    def show_keys(self) -> None:
        game = self.game
        rows: list[Row] = [
            (" ".join(map(keys.shown, names)), each.does)
            for _, each, names in keys.live(game.key_owners(), game.host.config)
            if not each.id.startswith(("go.", "card."))
        ]
        rows.append(("F1…F6", "Switch tabs. Outside the prompt, 1 to 6 do too."))
        rows += [("", "Type `help` for the commands, and `help game` for the rules.")]
        if not game.in_prompt:
            rows = [("Signs", game.tab.signs)] * bool(game.tab.signs) + rows
        game.card = Panel("Keys here", rows)


S = TypeVar("S", bound=Shortcuts)


def _no_dialog(shortcuts: Shortcuts) -> bool:
    return not shortcuts.game.dialog


def _with_tab_keys(name: str, pattern: str) -> Callable[[type[S]], type[S]]:
    def bind(owner: type[S]) -> type[S]:
        for index, tab in enumerate(TABS):

            def go(self: Shortcuts, index: int = index) -> None:
                self.game.dialog = None
                self.game.go_to(index)

            go.__name__, go.__doc__ = f"go_{index}", f"Go to {tab.title}."
            bound = key(f"go.{tab.module}{name}", pattern.format(index + 1))(go)
            setattr(owner, go.__name__, bound)
        return owner

    return bind


@_with_tab_keys("", "f{}")
class Anywhere(Shortcuts):
    @key("game.undo", "ctrl+z", label="undo")
    def undo(self) -> None:
        """Undo, and put the line back in the prompt with its faces."""
        self.game.dialog = None
        self.game.run("undo")

    @key("game.redo", "ctrl+y", when=_no_dialog)
    def redo(self) -> None:
        """Redo."""
        self.game.run("redo")

    @key("game.palette", "ctrl+p", label="all commands", when=_no_dialog)
    def palette(self) -> None:
        """Find any command, and fill in its form."""
        from technoir_tui.ui.gm.palette import Palette

        self.game.card, self.game.dialog = None, Palette(self.game)

    @key("game.quit", "ctrl+q", label="quit")
    def quit(self) -> None:
        """Quit. Everything is saved already."""
        self.game.host.leave()

    @key(
        "game.help",
        "?",
        label="help",
        always=True,
        when=lambda self: (
            not self.game.dialog and not (self.game.in_prompt and self.game.prompt.typed)
        ),
    )
    def help(self) -> None:
        """Show the keys that work here."""
        self.show_keys()


class WhileWaiting(Shortcuts):
    """In any tab, while an action waits."""

    @key("waiting.defend", "d", label="defend")
    def defend(self) -> None:
        """Defend against the waiting action."""
        self.game.open_form("defend")

    @key("waiting.apply", "a", label="apply")
    def apply(self) -> None:
        """Finish the waiting action."""
        self.game.open_form("apply")


@_with_tab_keys("_by_number", "{}")
class InAnyTab(Shortcuts):
    @key("tab.act", "a")
    def act(self) -> None:
        """Roll an action."""
        self.game.open_form("act")

    @key("tab.menu", "m", label="more")
    def menu(self) -> None:
        """List the commands for this tab and its selection."""
        self._menu(self.game.tab.families)

    @key("tab.story", "s", label="scene")
    def story(self) -> None:
        """Start or end a scene or a session, write for the players, or switch a rule."""
        self._menu(("story", "log"))

    def _menu(self, families: tuple[str, ...]) -> None:
        from technoir_tui.ui.gm.palette import Palette

        self.game.card, self.game.dialog = None, Palette(self.game, families)

    @key("tab.note", "n", ".", label="note")
    def note(self) -> None:
        """Start a note in the prompt."""
        self.game.prompt.fill(". ")
        self.game.in_prompt = True
        self.game.prompt.on_loan = True

    @key("tab.search", "/")
    def search(self) -> None:
        """Search this tab."""
        from technoir_tui.ui.toolkit.dialog import Search

        self.game.card, self.game.dialog = None, Search(self.game)

    @key("tab.prompt", ":", label="command", always=True)
    def to_prompt(self) -> None:
        """Go back to the prompt."""
        self.game.in_prompt = True

    @key("tab.close", "escape", "shift+tab")
    def close(self) -> None:
        """Close an answer."""
        self.game.card = None
