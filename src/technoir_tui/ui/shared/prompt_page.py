"""A page with a prompt at its foot: who has the keys, and what lies over the rest."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from rich.text import Text

from technoir_tui.commands.language.assistance import Assist
from technoir_tui.errors import TechnoirError
from technoir_tui.ui.shared.forms.refusals import for_a_form
from technoir_tui.ui.shared.prompt import Prompt
from technoir_tui.ui.toolkit import keys
from technoir_tui.ui.toolkit.dialog import Dialog
from technoir_tui.ui.toolkit.layout import Rows, cut, fit, spread, wrap
from technoir_tui.ui.toolkit.marks import Action, clickable
from technoir_tui.ui.toolkit.page import Host, Page
from technoir_tui.ui.toolkit.panel import Panel

MOST_FACT_ROWS = 3
FOOT = 3  # rows: the prompt, its hint and the keys


class PromptPage(Page):
    """A dialog has the keys if one is open; or else the prompt, or else the body above it."""

    prompt: Prompt

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.in_prompt = True
        self.dialog: Dialog | None = None
        self.panel: Panel | None = None
        self.notice = ""  # in the hint's place, until the next key
        self.error = ""
        self._on_loan = False  # the body gets the keys back after one line
        self._upper: tuple[tuple[int, int], Rows] | None = None

    # What each page gives

    def upper_rows(self, width: int, height: int) -> Rows:
        raise NotImplementedError

    def body_keys(self) -> list[object]:
        """The owners of the keys that work while the body has them."""
        raise NotImplementedError

    def page_keys(self) -> list[object]:
        """The owners of the keys that work anywhere."""
        raise NotImplementedError

    def body_title(self) -> str:
        raise NotImplementedError

    def scroll_body(self, step: int) -> None:
        raise NotImplementedError

    def suggestion(self) -> Text:
        """The hint under an empty prompt."""
        return Text()

    def progress(self) -> str:
        """Of any long work, beside the hint."""
        return ""

    def sign(self) -> Text:
        """Who would see the line in hand, at the end of its row."""
        return Text()

    def disclosures(self) -> list[str]:
        return []

    # What its parts may ask of it

    @property
    def in_body(self) -> bool:
        return not (self.in_prompt or self.dialog)

    def notify(self, message: str) -> None:
        self.notice = message

    def show(self, panel: Panel | None) -> None:
        self.panel = panel

    def open(self, dialog: Dialog | None) -> None:
        self._keep_what_was_typed()
        self.panel, self.dialog = None, dialog

    def close_dialog(self, dialog: Dialog) -> None:
        if self.dialog is dialog:
            self._keep_what_was_typed()
            self.dialog = None

    def enter_prompt(self) -> None:
        self._keep_what_was_typed()
        self.dialog, self.in_prompt = None, True

    def _keep_what_was_typed(self) -> None:
        """For Up at the prompt."""
        if self.dialog:
            self.remember(self.dialog.unsent)

    def enter_body(self) -> None:
        self.in_prompt = self._on_loan = False

    def type_in(self, line: str, *, on_loan: bool = False) -> None:
        """Give the prompt this line and the keys; on loan, only until Enter."""
        self.prompt.fill(line)
        self.enter_prompt()
        self._on_loan = on_loan

    def line_done(self) -> None:
        if self._on_loan:
            self.enter_body()

    def remember(self, line: str) -> None:
        self.prompt.remember(line)

    def redraw(self) -> None:
        self._upper = None

    def soon(self, work: Callable[[], object]) -> None:
        def then_redraw() -> None:
            self.redraw()
            work()

        self.host.soon(then_redraw)

    # From the host

    @property
    def is_typing(self) -> bool:
        if self.dialog:
            return self.dialog.is_typing
        return self.in_prompt and self.prompt.typed

    def key_owners(self) -> list[object]:
        if self.dialog:
            return [self.dialog, *self.page_keys()]
        over: list[object] = [self.panel, Closing(self)] if self.panel else []
        focused = [self.prompt] if self.in_prompt else self.body_keys()
        return [*over, *focused, *self.page_keys()]

    def press(self, key: str) -> None:
        # Typing changes only the foot of the screen, so the rest need not be made again.
        only_typing = self.in_prompt and not (self.dialog or self.error)
        self.notice = self.error = ""
        if not keys.dispatch(self.key_owners(), self.host.config, key):
            if self.dialog:
                self.dialog.press(key)
            elif self.in_prompt and self.prompt.editor.press(key) and only_typing:
                return
        self.redraw()

    def paste(self, text: str) -> None:
        self.redraw()
        if self.dialog:
            self.dialog.paste(text)
        else:
            self.in_prompt = True
            self.prompt.editor.paste(text)

    def click(self, actions: Sequence[Action]) -> None:
        self.notice = self.error = ""
        self.redraw()
        super().click(actions)
        if self.dialog:
            self.dialog.clicked()

    def scroll(self, step: int) -> None:
        self.redraw()
        if self.dialog:
            self.dialog.scroll(step)
        elif self.panel and self.panel.overflows:
            self.panel.scroll(step)
        else:
            self.scroll_body(step)

    def complain(self, error: TechnoirError) -> None:
        message = for_a_form(error) if self.dialog else str(error)
        self.error = f"{error.label} {message}".strip()
        self.redraw()

    # Drawing

    def frame(self, width: int, height: int) -> Rows:
        if not self._upper or self._upper[0] != (width, height):
            self._upper = (width, height), self.upper_rows(width, height - FOOT)
        typing = self.in_prompt and self.prompt.text and not self.dialog
        found = self.prompt.help_with() if typing else Assist()
        said = [*found.facts, *self.disclosures()] if typing else []
        facts, more = _fitted(said, width)
        more = [] if self.error else more  # they would lie over the refusal
        upper = self._upper[1]
        return [*upper[: max(len(upper) - len(more), 0)], *more, *self._foot(found, facts, width)]

    def _foot(self, found: Assist, facts: str, width: int) -> Rows:
        hint = Text.assemble("   ", self._hint(facts, found.next))
        if progress := self.progress():
            hint = spread(hint, Text(f" {progress} ", "warning"), width)
        if facts and found.next:
            last = fit(f"   {found.next}", width, "quiet")
        else:
            instead = "prompt.leave" if self.panel else ""  # Esc has one meaning at a time
            last = keys.footer(self.key_owners(), self.host.config, width, self.press, instead)
        return [self._line(width), fit(hint, width), last]

    def _line(self, width: int) -> Text:
        sign = self.sign()
        room = width - sign.cell_len
        if self.dialog:
            return spread(self.dialog.line(room), sign, width)
        line = spread(self.prompt.render(room, focused=self.in_prompt), sign, width)
        return clickable(line, self.enter_prompt)

    def _hint(self, facts: str, coming: str) -> Text:
        if self.notice:
            return Text(self.notice, "warning")
        if self.dialog:
            return Text(self.dialog.hint(), "quiet")
        if not self.in_prompt:
            return Text.assemble((f" The keys are in {self.body_title()} ", "focus"))
        if facts:
            return Text(facts)
        return Text(coming, "quiet") if self.prompt.text else self.suggestion()


class Closing:
    """A key of its own, so that the footer says what Esc will do."""

    def __init__(self, page: PromptPage) -> None:
        self._page = page

    @keys.key("card.close", "escape", label="close", always=True)
    def close(self) -> None:
        """Close an answer. The keys stay where they are."""
        self._page.show(None)


def _fitted(facts: list[str], width: int) -> tuple[str, Rows]:
    """Those that fit in the hint, and the rest as rows to lay over the foot of the log."""
    facts = [each.rstrip(".") for each in facts]
    count = len(facts)
    while count > 1 and cell_len(" · ".join(facts[:count])) > width - 4:
        count -= 1
    rest = [row for each in facts[count:] for row in wrap(each, width - 1, "   ", "warning")]
    return " · ".join(facts[:count]), cut(rest, MOST_FACT_ROWS, width)
