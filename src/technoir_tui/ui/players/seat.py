"""One PC's seat in a terminal: the players' pages, with a prompt and forms for the seat's lines."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from rich.text import Text

from technoir_tui.commands.language.assistance import Assist
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.seat.desk import seated
from technoir_tui.commands.seat.language import SEAT
from technoir_tui.commands.waiting import ANSWERS
from technoir_tui.errors import TechnoirError
from technoir_tui.reports.chronicle import Passage
from technoir_tui.seats.door import Seats
from technoir_tui.seats.outlook import Outlook
from technoir_tui.ui.players.browser import Browser, public_panes
from technoir_tui.ui.players.cues import Cue, cue
from technoir_tui.ui.players.feed import Feed
from technoir_tui.ui.players.guides import GUIDES
from technoir_tui.ui.players.panes import log
from technoir_tui.ui.players.panes.city import Choices
from technoir_tui.ui.players.panes.log import Story
from technoir_tui.ui.players.panes.pane import Pane
from technoir_tui.ui.players.panes.sheets import OwnSheet
from technoir_tui.ui.players.panes.table import AtTheTable, roll_rows
from technoir_tui.ui.players.seat_keys import AnywhereInASeat, OnASeatsPage
from technoir_tui.ui.shared.background import Background
from technoir_tui.ui.shared.forms.form import Form
from technoir_tui.ui.shared.forms.guide import Guide
from technoir_tui.ui.shared.prompt import Prompt
from technoir_tui.ui.shared.prompt_page import PromptPage
from technoir_tui.ui.toolkit.dialog import Search
from technoir_tui.ui.toolkit.layout import Rows, cut, pad, rule, ticked, wrap
from technoir_tui.ui.toolkit.marks import inert
from technoir_tui.ui.toolkit.page import Host
from technoir_tui.ui.toolkit.panel import Panel

LOG_ROWS = 3  # under a page that has no log of its own, with its rule
ERROR_ROWS = 4


class _SeatPrompt(Prompt):
    def __init__(self, page: "SeatPage") -> None:
        super().__init__(page, language=SEAT)
        self._page = page

    def enter(self) -> None:
        named = SEAT.commands.get(self.text.strip())
        if named and not named.prose and any(each.required for each in named.params):
            self.editor.set("")
            self._page.open_form(named.name)
        elif self.text.strip():
            super().enter()
        else:
            self._page.take_cue()


class SeatPage(PromptPage):
    def __init__(
        self,
        host: Host,
        seats: Seats,
        seat: str,
        announce: Callable[[str], object] = lambda _: None,
    ) -> None:
        """`announce` is told the seat whenever this page loses it, or gets it back."""
        super().__init__(host)
        self._seats, self._claim, self._announce = seats, seats.take(seat), announce
        self._feed = feed = Feed(seats)
        self.prompt = _SeatPrompt(self)
        own, self._choices = OwnSheet(feed, self._claim), Choices(feed, self._claim)
        self._whisper: Passage | None = None  # the last that was shown
        panes = public_panes(feed, Background(self.soon), self._private, ascii=host.config.ascii)
        self.browser = Browser(feed, [*panes, own], self._start_search)
        self.browser.pane = own
        self._anywhere, self._on_a_page = AnywhereInASeat(self), OnASeatsPage(self)
        self._offer_choices()
        self._is_called = self._cue().urgent
        self._is_fighting = bool((outlook := self._own_outlook()) and outlook.board)

    @property
    def _seat(self) -> str:
        return self._claim.seat

    def _private(self) -> Iterable[Sequence[Passage]]:
        outlook = self._own_outlook()
        return outlook.private.values() if outlook else ()

    def _offer_choices(self) -> None:
        """Their page is there only while the character is being made."""
        browser = self.browser
        browser.panes = [each for each in browser.panes if each is not self._choices]
        if self._is_making():
            browser.panes.append(self._choices)
        elif browser.pane is self._choices:
            browser.pane = browser.panes[-1]

    def _own_outlook(self) -> Outlook | None:
        with suppress(TechnoirError):
            return self._seats.outlook(self._seat)
        return None

    def _is_making(self) -> bool:
        outlook = self._own_outlook()
        return bool(outlook and outlook.zero)

    def _start_search(self, pane: Pane) -> None:
        self.open(Search(self, pane.search))

    def _cue(self) -> Cue:
        try:
            return cue(self._seats.outlook(self._seat))
        except TechnoirError as error:
            return Cue(str(error))

    def take_cue(self) -> None:
        if (form := self._cue().form) and SEAT.commands[form].params:
            self.open_form(form)
        elif form:
            self.run(form)

    # Keys

    def body_keys(self) -> list[object]:
        return [self._on_a_page, self.browser]

    def page_keys(self) -> list[object]:
        return [self._anywhere]

    def press(self, key: str) -> None:
        may_turn = self.in_body or (len(key) > 1 and not self.dialog)
        if may_turn and self.browser.turn_by(key):
            self.show(None)
            self.redraw()
        else:
            super().press(key)

    def scroll_body(self, step: int) -> None:
        self.browser.pane.move(0, step)

    # Drawing

    def body_title(self) -> str:
        return self.browser.pane.title

    def suggestion(self) -> Text:
        found = self._cue()
        return ticked(found.said, "warning" if found.urgent else "quiet")

    def upper_rows(self, width: int, height: int) -> Rows:
        error, news = self._error_rows(width), self._news(width)
        foot = [rule(width), *error] if error or not news else []
        room = height - 2 - len(foot) - len(news)
        over = self.dialog or self.panel
        under = [*(over.render(width, room) if over else []), *news, *foot]
        scene = outlook.scene if (outlook := self._own_outlook()) else None
        page = self.browser.render(width, height - len(under), focused=self.in_body, scene=scene)
        return pad([*(map(inert, page) if self.dialog else page), *under], height)

    def _error_rows(self, width: int) -> Rows:
        if not self.error:
            return []
        return cut(wrap(self.error, width - 1, " ", "error"), ERROR_ROWS, width)

    def _news(self, width: int) -> Rows:
        return self._latest(width) + self._request(width)

    def _request(self, width: int) -> Rows:
        outlook = self._own_outlook()
        if not (outlook and (asked := outlook.dealings) and asked.request):
            return []
        answer = "It waits for the GM."
        if asked.declined is not None:
            answer = f"The GM says no: {asked.declined}" if asked.declined else "The GM says no."
        return cut(wrap(f"{asked.request} {answer}", width - 1, " ", "warning"), ERROR_ROWS, width)

    def _latest(self, width: int) -> Rows:
        """What waits, or else the end of the log, unless the page itself shows it."""
        with suppress(TechnoirError):
            if isinstance(self.browser.pane, AtTheTable):
                return []
            if self._feed.view.waiting:
                return roll_rows(self._feed, width)
            if not isinstance(self.browser.pane, Story):
                return log.tail(self._feed, width, LOG_ROWS)
        return []

    # Following the files

    def signature(self) -> object:
        return self._seats.signature()

    def follow(self) -> None:
        before = self._seat
        self._feed.follow()
        with suppress(TechnoirError):
            self._claim.follow()
        if self._seat != before:
            self._announce(self._seat)
        self._offer_choices()
        if self._seat not in self._seats.pcs():
            self.open(None)
        self._follow_the_fight()
        self._ring_if_called()
        self._show_a_new_whisper()
        self.redraw()

    def _follow_the_fight(self) -> None:
        """Turn to it when it begins, and drop a form that answers an action which is over."""
        if not (outlook := self._own_outlook()):
            return
        was_fighting, self._is_fighting = self._is_fighting, bool(outlook.board)
        if self._is_fighting and not was_fighting and not self.in_body:
            self.browser.pane = self.browser.panes[0]
        form = self.dialog.command.name if isinstance(self.dialog, Form) else ""
        if form in ANSWERS and not outlook.waiting:
            self.open(None)
            self.notify("That action is over.")

    def _show_a_new_whisper(self) -> None:
        with suppress(TechnoirError):
            last, self._whisper = self._whisper, self._seats.outlook(self._seat).fresh_whisper
            if self._whisper and self._whisper != last:
                self.show(Panel("The GM whispers", [("", self._whisper.text)]))
                self.host.bell()

    def _ring_if_called(self) -> None:
        """A terminal marks its title or its tab for a bell, and one on a phone vibrates."""
        was_called, self._is_called = self._is_called, self._cue().urgent
        if self._is_called and not was_called:
            self.host.bell()

    # Lines, and what a form asks of its page

    @property
    def desk(self) -> Desk:
        return self._seats.desk(self._seat)

    @property
    def state_hash(self) -> str:
        return self._seats.mark()

    def open_form(self, name: str, /, **preset: str | list[str]) -> None:
        seated(self.desk)
        self.open(Form(self, SEAT.commands[name], preset, GUIDES.get(name, Guide)))

    def assist(self, source: str) -> Assist:
        try:
            return self._seats.assist(self._seat, source)
        except TechnoirError as error:
            return Assist(next=str(error))

    def rehearse(self, source: str) -> Desk:
        return self._seats.rehearse(self._seat, source)

    def earlier_lines(self) -> list[str]:
        return self._seats.earlier_lines(self._seat)

    def run(
        self, source: str, *, expect: str | None = None, then: Callable[[], object] | None = None
    ) -> bool:
        """`expect` goes unused: a secret changes the campaign, and must never refuse a line."""
        self.follow()  # the seat may have gone this instant
        result = self._seats.answer(self._seat, source)
        self.follow()
        rows = [(each.heading, each.text) for each in result.reply]
        self.show(Panel(source, rows) if rows else None)
        if any(each.topic == "journal" for each in result.events):
            self.notify("It is in your journal.")
        if then:
            then()
        return True
