"""What the GM's prompt offers next: a line that is ready to run, or a hint."""

from rich.text import Text

from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.parser import Line
from technoir_tui.rules import actions, clues, outcomes
from technoir_tui.table import Result
from technoir_tui.ui.gm.company import Company
from technoir_tui.ui.shared.prompt_page import PromptPage
from technoir_tui.ui.toolkit.layout import ticked


class Offers:
    """A line that the GM has typed is never touched."""

    def __init__(self, page: PromptPage, company: Company) -> None:
        self._page, self._company = page, company
        self._apply_line = ""  # the one that was last put in the prompt

    def offer_apply(self) -> None:
        self._apply_line = self._company.offer() if self._page.in_prompt else ""
        if self._apply_line:
            self._page.prompt.fill(self._apply_line, offered=True)

    def after(self, line: Line, result: Result) -> None:
        """A line was run from this screen."""
        prompt = self._page.prompt
        if result.offer:
            prompt.fill(result.offer, offered=True)
        elif prompt.typed:
            return
        elif line.command.name == "end session":
            prompt.fill("recap:", offered=True)
            self._page.notify(_ABOUT_THE_RECAP)
        else:
            prompt.fill("")
            self.offer_apply()

    def follow(self, *, changed: bool) -> None:
        """The campaign or the seats may have changed elsewhere. An undone line is kept for Up."""
        prompt = self._page.prompt
        is_news = self._company.offer() != self._apply_line
        is_ours = prompt.text == self._apply_line
        if prompt.editor.offered and (changed or (is_ours and is_news)):
            if not is_ours:
                prompt.remember(prompt.text)
            prompt.fill("")
            self.offer_apply()
        elif is_news and not prompt.text:
            self.offer_apply()


_ABOUT_THE_RECAP = "Space starts your summary for the players. Any other line replaces it."


def hint(desk: Desk, example: str) -> Text:
    """Whatever the rules ask for next, or else the example."""
    campaign = desk.campaign
    if campaign.action:
        return ticked(_ways_to_settle(desk), "quiet")
    if campaign.owing_lethal:
        return ticked("`lethal` rolls what the scene's end left owing", "quiet")
    if clues.untold(campaign):
        return ticked("`told: WORDS` gives the players what they heard from the lead", "quiet")
    return Text(f"e.g. {example}", "quiet")


def _ways_to_settle(desk: Desk) -> str:
    best = outcomes.best_severity(desk.campaign)
    applying = "apply" if best == "fleeting" else f"apply {best}"
    said = f"`{applying}: ADJECTIVE`, or `cancel`"
    if any(actions.can_stop(desk, who) for who in actions.targets_of(desk.campaign)):
        return f"`defend +SOURCE`, {said}"
    return said
