"""The keys that work everywhere on the GM's page, and those that work in every tab."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from technoir_tui.commands.language import arguments
from technoir_tui.reports import leads
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.world import Thing, thing_of
from technoir_tui.rules.mystery import clues
from technoir_tui.ui.gm.tabs import TABS
from technoir_tui.ui.gm.tabs.tab import Tab
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.shared.chooser import Chooser
from technoir_tui.ui.toolkit import keys
from technoir_tui.ui.toolkit.dialog import Search
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.panel import Headed, Panel


class Navigable(Workspace, Protocol):
    """What these keys ask of the page, beyond what a tab may."""

    @property
    def tab(self) -> Tab: ...

    @property
    def in_prompt(self) -> bool: ...

    @property
    def is_typing(self) -> bool: ...

    def key_owners(self) -> list[object]: ...

    def enter_prompt(self) -> None: ...


class _Keys:
    def __init__(self, game: Navigable) -> None:
        self.game = game

    def _menu(self, families: tuple[str, ...]) -> None:
        from technoir_tui.ui.gm.palette import Palette

        selection = {} if self.game.in_prompt else self.game.tab.selection()
        self.game.open(Palette(self.game, selection, families))


K = TypeVar("K", bound=_Keys)


def _with_a_key_for_each_tab(id_ending: str, pattern: str) -> Callable[[type[K]], type[K]]:
    def bind(owner: type[K]) -> type[K]:
        for number, (name, tab) in enumerate(TABS.items(), 1):

            def go(self: _Keys, name: str = name) -> None:
                self.game.go_to(name)

            go.__name__, go.__doc__ = f"go_to_{name}", f"Go to {tab.title}."
            setattr(owner, go.__name__, key(f"go.{name}{id_ending}", pattern.format(number))(go))
        return owner

    return bind


def _no_dialog(owner: _Keys) -> bool:
    return not owner.game.dialog


def _not_typing(owner: _Keys) -> bool:
    return not (owner.game.dialog or owner.game.is_typing)


def _owes_words(owner: _Keys) -> bool:
    return _no_dialog(owner) and bool(clues.untold(owner.game.campaign))


@_with_a_key_for_each_tab("", "f{}")
class Anywhere(_Keys):
    @key("game.undo", "ctrl+z", label="undo")
    def undo(self) -> None:
        """Undo your last line, and put it back in the prompt with its faces."""
        self.game.open(None)
        self.game.run("undo")

    @key("game.redo", "ctrl+y", when=_no_dialog)
    def redo(self) -> None:
        """Put back what you last undid."""
        self.game.run("redo")

    @key("game.palette", "ctrl+p", label="all commands", when=_no_dialog)
    def palette(self) -> None:
        """Find any command, and fill in its form."""
        self._menu(())

    @key("game.quit", "ctrl+q", label="quit")
    def quit(self) -> None:
        """Quit. Everything is saved already."""
        self.game.host.leave()

    @key("game.told", "ctrl+t", label="told", when=_owes_words)
    def told(self) -> None:
        """Write what the players heard from the last lead that is still untold."""
        game = self.game
        owed = leads.owed(game.desk, game.table.log)
        game.open_form("told", number=str(owed[0].seq) if owed else "")

    @key("game.help", "?", label="help", always=True, when=_not_typing)
    def help(self) -> None:
        """Show the keys that work here."""
        game = self.game
        rows: list[Headed] = []
        if not game.in_prompt and game.tab.signs:
            rows.append(("Signs", game.tab.signs))
        rows += keys.explained(game.key_owners(), game.host.config, unless=("go.", "card."))
        last = len(TABS)
        rows.append((f"F1…F{last}", f"Switch tabs. Outside the prompt, 1 to {last} do too."))
        rows.append(("", "Type `help` for the lines to type, and `help game` for the rules."))
        game.show(Panel("Keys here", rows))


def _of_an_old_map(campaign: Campaign, keys: list[str]) -> Thing | None:
    nodes = (old.nodes[key] for old in campaign.old_maps for key in keys if key in old.nodes)
    return next(map(thing_of, nodes), None)


class WhileWaiting(_Keys):
    """In any tab, while an action waits."""

    @key("waiting.defend", "d", label="defend")
    def defend(self) -> None:
        """Defend against the waiting action."""
        self.game.open_form("defend")

    @key("waiting.apply", "a", label="apply")
    def apply(self) -> None:
        """Finish the waiting action."""
        self.game.open_form("apply")


@_with_a_key_for_each_tab("_by_number", "{}")
class InAnyTab(_Keys):
    @key("tab.act", "a")
    def act(self) -> None:
        """Roll an action."""
        self.game.open_form("act")

    @key("tab.menu", "m", label="more")
    def menu(self) -> None:
        """List the commands for this tab and its selection."""
        self._menu(self.game.tab.families)

    # Its id is from when only the Plot tab had it. Some tabs have another use for `i`.
    @key("plot.about", "I", "i", label="dossier")
    def dossier(self) -> None:
        """Open the dossier of the selected person or node, or choose whose."""
        game, subjects = self.game, self.game.tab.subjects()
        choices = arguments.PLOTTABLE.choices_for(game.desk, {})
        options = {each.label: each.value for each in choices}
        selected = {label: each for label, each in options.items() if each.id in subjects}
        if len(selected) == 1:
            self._open_dossier(*selected.values())
        elif not selected and (gone := _of_an_old_map(game.campaign, subjects)):
            self._open_dossier(gone)
        else:
            game.open(Chooser(game, "Whose dossier", selected | options, self._open_dossier))

    def _open_dossier(self, thing: Thing) -> None:
        from technoir_tui.ui.gm.dossier_sheet import DossierSheet

        self.game.open(DossierSheet(self.game, thing, self._show_in_the_log))

    def _show_in_the_log(self, seq: int) -> None:
        self.game.go_to("log")
        self.game.tab.show_entry(seq)

    @key("tab.story", "s", label="scene")
    def story(self) -> None:
        """Start or end a scene or a session, write for the players, or switch a rule."""
        self._menu(("story", "log"))

    @key("tab.note", "n", ".", label="note")
    def note(self) -> None:
        """Start a note in the prompt."""
        self.game.type_in(". ", on_loan=True)

    @key("tab.search", "/")
    def search(self) -> None:
        """Search this tab."""
        self.game.open(Search(self.game, self.game.tab.search))

    @key("tab.prompt", ":", label="command", always=True)
    def to_prompt(self) -> None:
        """Go back to the prompt."""
        self.game.enter_prompt()

    @key("tab.close", "escape", "shift+tab")
    def close(self) -> None:
        """Close an answer."""
        if not self.game.panel:
            self.game.notify(keys.way_back(InAnyTab.to_prompt, self.game.host.config))
        self.game.show(None)
