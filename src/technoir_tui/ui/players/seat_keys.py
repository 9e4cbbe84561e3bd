"""A seat's keys. None makes a ruling or opens an editor."""

from typing import Protocol

from technoir_tui.commands.seat.language import SEAT
from technoir_tui.ui.players.browser import Browser
from technoir_tui.ui.shared.chooser import Chooser
from technoir_tui.ui.shared.forms.owner import FormOwner
from technoir_tui.ui.toolkit import keys
from technoir_tui.ui.toolkit.dialog import Dialog
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.page import Host
from technoir_tui.ui.toolkit.panel import Panel


class Seated(FormOwner, Protocol):
    """What these keys ask of the page."""

    host: Host
    browser: Browser
    dialog: Dialog | None

    @property
    def is_typing(self) -> bool: ...

    def key_owners(self) -> list[object]: ...

    def open(self, dialog: Dialog | None) -> None: ...

    def show(self, panel: Panel | None) -> None: ...

    def enter_prompt(self) -> None: ...

    def take_cue(self) -> None: ...


class _SeatKeys:
    def __init__(self, page: Seated) -> None:
        self.page = page


def _no_dialog(owner: _SeatKeys) -> bool:
    return not owner.page.dialog


def _not_typing(owner: _SeatKeys) -> bool:
    return not (owner.page.dialog or owner.page.is_typing)


class AnywhereInASeat(_SeatKeys):
    @key("seat.menu", "ctrl+p", label="all commands", when=_no_dialog)
    def menu(self) -> None:
        """List your commands, and fill in the form of one."""
        commands = SEAT.available(self.page.desk)
        names = {each.name: each.name for each in commands}
        chooser = Chooser(self.page, "Commands", names, self.page.open_form)
        for option, command in zip(chooser.options, commands, strict=True):
            option.detail = command.gist
        self.page.open(chooser)

    @key("seat.undo", "ctrl+z", label="undo", when=_no_dialog)
    def undo(self) -> None:
        """Take back your last pick, purchase, request or writing."""
        self.page.run("undo")

    @key("seat.page_up", "pageup")
    def page_up(self) -> None:
        """Go up by a screenful, from the prompt too."""
        self.page.browser.page_up()

    @key("seat.page_down", "pagedown")
    def page_down(self) -> None:
        """Go down by a screenful, from the prompt too."""
        self.page.browser.page_down()

    @key("seat.quit", "ctrl+q", label="quit")
    def quit(self) -> None:
        """Quit. Everything is saved already."""
        self.page.host.leave()

    @key("seat.help", "?", label="help", always=True, when=_not_typing)
    def help(self) -> None:
        """Show the keys that work here."""
        rows = keys.explained(self.page.key_owners(), self.page.host.config)
        last = len(self.page.browser.panes)
        rows.append((f"F1…F{last}", f"Turn the page. Outside the prompt, 1 to {last} do too."))
        rows.append(("", "Type `help` for your commands, and `help game` for the rules."))
        self.page.show(Panel("Keys here", rows))


class OnASeatsPage(_SeatKeys):
    """Outside the prompt. A letter only opens a form, since a sentence may be typed by mistake."""

    @key("seat.next", "enter")
    def next(self) -> None:
        """Open the form for what comes next."""
        self.page.take_cue()

    @key("seat.act", "a", label="act")
    def act(self) -> None:
        """Roll an action."""
        self.page.open_form("act")

    @key("seat.defend", "d")
    def defend(self) -> None:
        """Defend against the action that waits on you, or accept it."""
        self.page.open_form("defend")

    @key("seat.suggest", "s")
    def suggest(self) -> None:
        """Suggest an outcome for your success."""
        self.page.open_form("suggest")

    @key("seat.pass", "p")
    def pass_(self) -> None:
        """Give up your turn."""
        self.page.open_form("pass")

    @key("seat.say", "t", label="say")
    def say(self) -> None:
        """Start a line for the table."""
        self.page.type_in("say ", on_loan=True)

    @key("seat.journal", "n", ".", label="journal")
    def journal(self) -> None:
        """Start an entry of your journal."""
        self.page.type_in(". ", on_loan=True)

    @key("seat.jot", "o")
    def jot(self) -> None:
        """Add a note on a person or a node, for all the players."""
        self.page.open_form("jot")

    @key("seat.correct", "e")
    def correct(self) -> None:
        """Correct something that you wrote."""
        self.page.open_form("edit note")

    @key("seat.prompt", ":", label="command", always=True)
    def to_prompt(self) -> None:
        """Go back to the prompt."""
        self.page.enter_prompt()

    @key("seat.close", "escape", "shift+tab")
    def close(self) -> None:
        """Close an answer, and end a search."""
        self.page.notify(keys.way_back(type(self).to_prompt, self.page.host.config))
        self.page.show(None)
        self.page.browser.end_search()
