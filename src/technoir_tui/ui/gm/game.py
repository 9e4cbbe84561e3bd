"""The GM's page: its tabs, and the one way from a line to the table."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from rich.text import Text

from technoir_tui.commands.language import assistance, parser, resolver
from technoir_tui.commands.language.assistance import Assist
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.parser import Line
from technoir_tui.commands.language.registry import COMMANDS
from technoir_tui.errors import TechnoirError
from technoir_tui.reports.map.drawings import LongWorkError, Progress
from technoir_tui.reports.recap.previously import previously
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.story import plans
from technoir_tui.storage.campaign.state import Document
from technoir_tui.storage.seats import private
from technoir_tui.table import Result, Table
from technoir_tui.ui.gm import frame
from technoir_tui.ui.gm.company import Company
from technoir_tui.ui.gm.navigation import Anywhere, InAnyTab, WhileWaiting
from technoir_tui.ui.gm.prompting import offers
from technoir_tui.ui.gm.prompting.lead_card import LeadCard
from technoir_tui.ui.gm.prompting.mend_preview import MendPreview
from technoir_tui.ui.gm.prompting.offers import Offers
from technoir_tui.ui.gm.prompting.prompt import GmPrompt
from technoir_tui.ui.gm.prompting.sign import Sign
from technoir_tui.ui.gm.stray_typing import StrayTyping
from technoir_tui.ui.gm.tabs import TABS
from technoir_tui.ui.gm.tabs.tab import Tab
from technoir_tui.ui.shared.background import Background
from technoir_tui.ui.shared.prompt_page import PromptPage
from technoir_tui.ui.toolkit.dialog import Asking
from technoir_tui.ui.toolkit.layout import Rows
from technoir_tui.ui.toolkit.marks import Action
from technoir_tui.ui.toolkit.page import Host, Page
from technoir_tui.ui.toolkit.panel import Panel

if TYPE_CHECKING:
    from technoir_tui.ui.gm.channel import Channel
    from technoir_tui.ui.gm.tutorial import Coach

T = TypeVar("T")
RECALLED = 100  # entries of the log that Up goes back through
_SOON_NEEDED = (
    "seats.foresight",
    "ui.gm.prompting.questions",
    "diagram",
    "commands.amending.mender",
)
_ABOUT_THE_CLIPBOARD = "Sent to the clipboard. tmux needs: set -s set-clipboard on"


class Game(PromptPage):
    def __init__(self, host: Host, table: Table, coach: "Coach | None" = None) -> None:
        super().__init__(host)
        self.table = table
        self.prompt = GmPrompt(self)
        self.background = Background(self.soon)
        fighting = self.campaign.contention or self.campaign.action
        self.current = "contention" if fighting else "characters"
        if plans.is_first_night(self.campaign):
            self.current = "prep"
        self.mend_preview = MendPreview(table, self.soon)
        self._lead_card = LeadCard(table)
        self._sign = Sign(table, host, self.redraw)
        self._coach = coach
        self._opened_at = table.seq
        self._just_ran = False  # so the last entry is shown whole
        self._trouble = ""  # with the files; it stays until they are mended
        self._stray = StrayTyping(self)
        self._drawn_for: object = None
        self._tabs: dict[str, Tab] = {}
        self._anywhere, self._in_any_tab = Anywhere(self), InAnyTab(self)
        self._while_waiting = WhileWaiting(self)
        self._company = Company(self)
        self.channel: Channel | None = None  # until one is linked
        self._offers = Offers(self, self._company, self.table)
        if self.campaign.session and (rows := previously(table.view().world, table.log)):
            self.show(Panel("Previously", rows, share=0.55 if fighting else 1))
        self._offers.offer_apply()

    @property
    def campaign(self) -> Campaign:
        return self.table.campaign

    @property
    def desk(self) -> Desk:
        return self.table.scratch()

    @property
    def state_hash(self) -> str:
        return self.table.state.hash

    @property
    def tab(self) -> Tab:
        """A tab is made at its first visit."""
        if self.current not in self._tabs:
            self._tabs[self.current] = TABS[self.current].load()(self)
        return self._tabs[self.current]

    def go_to(self, tab: str) -> None:
        self.open(None)
        self.current, self._just_ran = tab, False

    def label_of(self, key: str) -> str:
        from technoir_tui.ui.shared.forms.guide import label_of

        return label_of(self.desk, key)

    def open_form(self, name: str, /, **preset: str | list[str]) -> None:
        from technoir_tui.ui.gm.guides import guide_for
        from technoir_tui.ui.shared.forms.form import Form

        self.open(Form(self, COMMANDS[name], preset, guide_for(name)))

    # Keys

    def body_keys(self) -> list[object]:
        waiting: list[object] = [self._while_waiting] if self.campaign.action else []
        return [*waiting, self.tab, self._in_any_tab]

    def page_keys(self) -> list[object]:
        return [self._company, self._anywhere]

    def press(self, key: str) -> None:
        if not self.in_prompt or self.dialog or self.error:
            self._just_ran = False
        if lost := self._stray.ended_by(key):
            self.remember(f". {lost}")
        super().press(key)
        if lost:
            self.notify("If that was a note, it is kept: Esc, then : and ↑.")

    def paste(self, text: str) -> None:
        if not self.dialog and (address := parser.WEBHOOK.fullmatch(text.strip())):
            self._ask_for_webhook(address[0])
        else:
            super().paste(text)

    def click(self, actions: Sequence[Action]) -> None:
        self._stray.forget()
        super().click(actions)

    def scroll_body(self, step: int) -> None:
        self.tab.scroll(step)

    # Drawing

    def body_title(self) -> str:
        return TABS[self.current].title

    def progress(self) -> str:
        return self.background.progress

    def frame(self, width: int, height: int) -> Rows:
        typing = self.in_prompt and not self.dialog
        typed = self.prompt.text if typing else ""
        if self.mend_preview.follow(typed) | self._lead_card.follow(typed):
            self.redraw()
        self._sign.follow(self.dialog.source if self.dialog else self.prompt.text)
        return super().frame(width, height)

    def sign(self) -> Text:
        return self._sign.text

    def disclosures(self) -> list[str]:
        return self._sign.hints

    def upper_rows(self, width: int, height: int) -> Rows:
        self._drawn_for = self._standing()
        parts = frame.Parts(
            table=self.table,
            tab=self.tab,
            current=self.current,
            in_tab=self.in_body,
            dialog=self.dialog,
            panel=self._overlay(),
            coaching=self._coach.render(width) if self._coach else [],
            problem=self.error or self._trouble,
            just_ran=self._just_ran,
            connected=self._company.connected(width) + self._lamp(),
            news=self._company.news(),
            go_to=self.go_to,
            enter_tab=self.enter_body,
        )
        return frame.rows(parts, width, height)

    def _overlay(self) -> MendPreview | Panel | None:
        if self.mend_preview.is_shown:
            return self.mend_preview
        return self._lead_card.panel or self.panel

    def _lamp(self) -> Text:
        return self.channel.lamp() if self.channel else Text()

    def suggestion(self) -> Text:
        return offers.hint(self.desk, TABS[self.current].example)

    # Following the files

    def warm_up(self) -> None:
        imports = (partial(import_module, f"technoir_tui.{each}") for each in _SOON_NEEDED)
        self._in_turn(COMMANDS.load, self.table.warm_up, *imports)

    def _in_turn(self, step: Callable[[], object], *later: Callable[[], object]) -> None:
        """Each waits for the keys that came during the last."""
        step()
        if later:
            self.host.soon(partial(self._in_turn, *later))

    def signature(self) -> object:
        return self.table.signature(), self._company.read(), self._is_linked()

    def _is_linked(self) -> bool:
        return os.path.exists(private.channel_file(self.table.path))

    def _standing(self) -> object:
        return self.table.state, self.table.seq, self._trouble, self._company.present

    def follow(self) -> None:
        state_hash = self.state_hash
        try:
            self.table.catch_up()
            self._trouble = ""
        except TechnoirError as error:
            self._trouble = f"{error.label} {error}"
        self._company.follow()
        if not self.channel and self._is_linked():
            from technoir_tui.ui.gm.channel import Channel

            self.channel = Channel(self)
        if self._drawn_for != self._standing():
            self.redraw()
        self._offers.follow(changed=state_hash != self.state_hash)

    # Lines

    def assist(self, source: str) -> Assist:
        return assistance.assist(self.desk, source)

    def rehearse(self, source: str) -> Desk:
        return self.table.rehearse(source)

    def earlier_lines(self) -> list[str]:
        records = islice(self.table.log.backward(self._opened_at), RECALLED)
        return [
            each.entry.line for each in records if each.kind == "line" and not each.entry.author
        ]

    def run(
        self, source: str, *, expect: str | None = None, then: Callable[[], object] | None = None
    ) -> bool:
        """Every change comes through here, typed or from a form."""
        from technoir_tui.ui.gm.prompting import questions

        if address := parser.WEBHOOK.search(source):
            self._ask_for_webhook(address[0])
            return False
        if not (line := parser.parse(source)):
            return True
        if line.command.name == "post" and self._lacks_a_webhook(line):
            self._ask_for_webhook()
            return False
        if line.command.name == "invite":
            self._invite(line)
            if then:
                then()
            return True
        if self.table.stale:  # a player may have rolled this instant
            self.follow()
        commit = partial(self._commit, line, expect, then)
        if question := questions.before(self, line, self._run_instead, commit):
            self.remember(source)
            self.open(Asking(self, question, self.prompt.editor, partial(self.type_in, source)))
            return False
        commit()
        return True

    def _invite(self, line: Line) -> None:
        """The one command whose answer is a page of its own."""
        first = resolver.resolve(self.desk, line.command, line.typed)["seat"]
        self.host.turn_to(self.invitation(first))

    def invitation(self, first: str | None = None, *, starting: bool = False) -> Page:
        from technoir_tui.commands.invitations import invitations
        from technoir_tui.ui.gm.invitation import InvitationPage

        links, back = invitations(self.desk), partial(self.host.turn_to, self)
        return InvitationPage(self.host, self.table.path, links, first, back, starting=starting)

    def _lacks_a_webhook(self, line: Line) -> bool:
        order = resolver.resolve(self.desk, line.command, line.typed)["order"]
        is_dead = self.channel and self.channel.status.dead
        return order == "on" and bool(is_dead or not self._is_linked())

    def _ask_for_webhook(self, pasted: str = "") -> None:
        from technoir_tui.ui.gm.channel import LinkForm

        self.open(LinkForm(self, pasted))
        self.redraw()

    def _run_instead(self, lines: list[str]) -> None:
        """What was typed ahead of the answer is still there afterwards."""
        typed_ahead = self.prompt.text
        self.prompt.run_lines(lines)
        if typed_ahead:
            self.prompt.fill(typed_ahead)

    def _commit(self, line: Line, expect: str | None, then: Callable[[], object] | None) -> None:
        if line.command.slow:
            self._lay_out("tidying", self.table.tidying(line), partial(self._commit_late, line))
        else:
            try:
                self._report(line, self.table.commit(line, {}, expect, wait=False))
            except LongWorkError as layout:
                self._lay_out("working", layout.work, lambda _: self._commit_late(line, {}))
        if then:
            then()

    def _lay_out(
        self, doing: str, work: Callable[[Progress], T], finish: Callable[[T], object]
    ) -> None:
        if self.background.busy:
            raise TechnoirError("A long piece of work is under way. Try again when it is done.")
        self.background.start(doing, work, finish)

    def _commit_late(self, line: Line, tidied: Document) -> None:
        """The GM has gone on to other things, so the prompt and any form are left alone."""
        result = self.table.commit(line, tidied)
        self.notify(" ".join(result.lines[:1]))
        self.tab.after(result)

    def _report(self, line: Line, result: Result) -> None:
        if any(each.topic == "contention-begins" for each in result.events):
            self.go_to("contention")
        self._trouble, self._just_ran = "", True
        rows = [(each.heading, each.text) for each in result.reply]
        self.show(Panel(_title_of(line, result), rows) if rows else None)
        if copied := next((each.text for each in result.reply if each.for_clipboard), ""):
            self.host.copy_to_clipboard(copied)
            self.notify(_ABOUT_THE_CLIPBOARD)
        if result.entry and (result.entry.kind != "line" or result.entry.amends):
            self.notify(result.lines[0])
        self._offers.after(line, result)
        self.tab.after(result)
        if self._coach:
            self.current = self._coach.saw(line) or self.current


def _title_of(line: Line, result: Result) -> str:
    """Of the panel with a line's answer."""
    if not result.entry:
        return line.without("preview", line.source)
    return "Summary" if line.command.name == "end session" else line.command.name.capitalize()
