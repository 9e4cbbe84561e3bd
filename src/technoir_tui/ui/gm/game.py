"""The GM's page: who has the keys, and the one way from a line to the table."""

import threading
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from technoir_tui.commands.language import arguments, parser
from technoir_tui.commands.language.parser import Line
from technoir_tui.commands.waiting import apply_line
from technoir_tui.errors import TechnoirError
from technoir_tui.reports import recap
from technoir_tui.rules.campaign import Campaign
from technoir_tui.storage.campaign.state import Document
from technoir_tui.table import Result, Table
from technoir_tui.ui.gm.frame import Frame
from technoir_tui.ui.gm.navigation import Anywhere, InAnyTab, WhileWaiting
from technoir_tui.ui.gm.tabs import CHARACTERS, CONTENTION, TABS
from technoir_tui.ui.gm.tabs.tab import Tab
from technoir_tui.ui.shared.prompt import Prompt
from technoir_tui.ui.toolkit import keys
from technoir_tui.ui.toolkit.layout import Rows
from technoir_tui.ui.toolkit.page import Host, Page
from technoir_tui.ui.toolkit.panel import Panel

if TYPE_CHECKING:
    from technoir_tui.ui.gm.tutorial import Coach
    from technoir_tui.ui.toolkit.dialog import Dialog


class Game(Page):
    def __init__(self, host: Host, table: Table) -> None:
        super().__init__(host)
        self.table = table
        self.prompt = Prompt(self)
        self.in_prompt = True
        self.dialog: Dialog | None = None
        self.coach: Coach | None = None
        self.just_ran = False  # so the last entry is shown whole
        self.notice = ""
        self.error = ""
        self.trouble = ""  # with the files; it stays until they are mended
        self.tidying: float | None = None
        self.current = (
            CONTENTION if self.campaign.contention or self.campaign.action else CHARACTERS
        )
        self.habits: dict[str, tuple[str, list[str]]] = {}  # each actor's last verb and targets
        self._stray = ""  # what has been typed since a tab last had the keys
        self._tabs: dict[int, Tab] = {}
        self._anywhere, self._in_any_tab = Anywhere(self), InAnyTab(self)
        self._while_waiting = WhileWaiting(self)
        self._frame = Frame(self)
        rows = recap.previously(self.campaign, table.log) if self.campaign.session else []
        self.card = Panel("Previously", rows, share=0.55, asked_for=False) if rows else None
        self._offer_apply()

    @property
    def campaign(self) -> Campaign:
        return self.table.campaign

    @property
    def tab(self) -> Tab:
        """A tab is made at its first visit."""
        if self.current not in self._tabs:
            self._tabs[self.current] = TABS[self.current].load()(self)
        return self._tabs[self.current]

    def go_to(self, index: int) -> None:
        self.current, self.card, self.just_ran = index, None, False

    def key_owners(self) -> list[object]:
        card = [self.card] if self.card else []
        if self.dialog:
            return [self.dialog, self._anywhere]
        if self.in_prompt:
            return [*card, self.prompt, self._anywhere]
        waiting = [self._while_waiting] if self.campaign.action else []
        return [*card, *waiting, self.tab, self._in_any_tab, self._anywhere]

    def frame(self, width: int, height: int) -> Rows:
        return self._frame.rows(width, height)

    def press(self, key: str) -> None:
        # Typing changes only the foot of the screen, so the rest need not be made again.
        only_typing = self.in_prompt and not (self.dialog or self.error)
        self.notice = self.error = ""
        self._keep_stray(key)
        self.just_ran = self.just_ran and only_typing
        if not keys.dispatch(self.key_owners(), self.host.config, key):
            if self.dialog:
                self.dialog.press(key)
            elif self.in_prompt and self.prompt.editor.press(key) and only_typing:
                return
        self._frame.forget()

    def _keep_stray(self, key: str) -> None:
        """A sentence typed into a tab by mistake can be recalled as a note."""
        if len(key) == 1 and (self._stray or not (self.in_prompt or self.dialog)):
            self._stray = (self._stray + key) * (not self.in_prompt)
            return
        if self._stray.count(" ") > 2 and self.dialog and self.dialog.is_lost():
            self.prompt.remember(f". {self._stray}")
            self.notify("If that was a note, it is kept: Esc, then : and ↑.")
        self._stray = ""

    def paste(self, text: str) -> None:
        if self.dialog:
            self.dialog.paste(text)
        else:
            self.in_prompt = True
            self.prompt.editor.paste(text)
        self._frame.forget()

    def notify(self, message: str) -> None:
        self.notice = message

    def complain(self, message: str) -> None:
        self.error = message
        self._frame.forget()

    def redraw(self) -> None:
        self._frame.forget()

    def soon(self, work: Callable[[], object]) -> None:
        def then_redraw() -> None:
            self._frame.forget()
            work()

        self.host.soon(then_redraw)

    def warm_up(self) -> None:
        self.table.warm_up()
        self.host.soon(lambda: import_module("technoir_tui.diagram"))

    def signature(self) -> object:
        return self.table.signature()

    def follow(self) -> None:
        before = self.table.state, self.table.seq, self.trouble
        try:
            self.table.catch_up()
            self.trouble = ""
        except TechnoirError as error:
            self.trouble = f"{error.label} {error}"
        if before != (self.table.state, self.table.seq, self.trouble):
            self._frame.forget()
            if self.prompt.editor.offered and before[0].hash != self.table.state.hash:
                self.prompt.fill("")
                self._offer_apply()

    def label_of(self, key: str) -> str:
        """How a form names a character or a node, among any namesakes."""
        choices = parser.choices_for(self.table.scratch(), arguments.PLOTTABLE, {})
        return next((each.label for each in choices if each.value.id == key), "")

    def open_form(self, name: str, /, **preset: str | list[str]) -> None:
        from technoir_tui.ui.shared.forms.form import Form

        self.card = None
        self.dialog = Form(self, name, preset)

    def run(self, source: str, expect: str | None = None) -> None:
        """Every change comes through here, typed or from a form."""
        if not (line := parser.parse(source)):
            return
        if line.command.slow:
            self._tidy(line)
        else:
            self._report(line, self.table.commit(line, {}, expect))

    def _report(self, line: Line, result: Result) -> None:
        self.trouble, self.just_ran = "", True
        title = "Summary" if result.entry else line.source.partition(" preview")[0]
        rows = [(each.heading, each.text) for each in result.reply]
        self.card = Panel(title, rows) if rows else None
        if result.entry and (result.entry.kind != "line" or result.entry.amends):
            self.notify(result.lines[0])
        if result.offer:
            self.prompt.fill(result.offer, offered=True)
        elif not self.prompt.typed:
            self.prompt.fill("")
            self._offer_apply()
        self.tab.after(result)
        if self.coach:
            self.coach.saw(line)

    def _offer_apply(self) -> None:
        if self.in_prompt and (line := apply_line(self.campaign)):
            self.prompt.fill(line, offered=True)

    def _tidy(self, line: Line) -> None:
        """Outside the lock and on a thread, so that the keys go on working."""
        if self.tidying is not None:
            self.notify("The map is being laid out already.")
            return
        work, self.tidying = self.table.tidying(line), 0.0

        def progress(done: float) -> None:
            if self.tidying is not None and done - self.tidying >= 0.05:
                self.tidying = done
                self.host.soon(lambda: None)

        def finish(tidied: Document | Exception) -> None:
            self.tidying = None
            if isinstance(tidied, Exception):
                raise tidied
            self.tab.after(self.table.commit(line, tidied))

        def lay_out() -> None:
            tidied: Document | Exception
            try:
                tidied = work(progress)
            except Exception as error:
                tidied = error
            self.soon(lambda: finish(tidied))

        threading.Thread(target=lay_out, daemon=True).start()
