"""What the GM's prompt offers next: a line that is ready to run, or a hint."""

from rich.text import Text

from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.parser import Line
from technoir_tui.commands.language.tokens import quote
from technoir_tui.rules.conflict import actions, outcomes
from technoir_tui.rules.model.campaign import Action, Campaign
from technoir_tui.rules.model.character import DEAD
from technoir_tui.rules.mystery import clues
from technoir_tui.rules.story import plans
from technoir_tui.table import Result, Table
from technoir_tui.ui.gm.company import Company
from technoir_tui.ui.shared.prompt_page import PromptPage
from technoir_tui.ui.toolkit.layout import ticked


class Offers:
    """A line that the GM has typed is never touched."""

    def __init__(self, page: PromptPage, company: Company, table: Table) -> None:
        self._page, self._company, self._table = page, company, table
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
        elif plan := _as_a_plan(result):
            prompt.fill(plan, offered=True)
            self._page.notify(_ABOUT_THE_PLAN)
        elif line.command.name == "end session":
            prompt.fill("recap:", offered=True)
            self._page.notify(_ABOUT_THE_RECAP)
        elif line.command.name == "session" and (first := _first_scene(self._table.campaign)):
            prompt.fill(first, offered=True)
            self._page.notify(_ABOUT_THE_FIRST_SCENE)
        elif offer := next((each.offer for each in result.reply if each.offer), ""):
            prompt.fill(offer, offered=True)
            self._page.notify(_ABOUT_AN_OFFER)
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
_ABOUT_THE_FIRST_SCENE = "Enter plays the first scene. Space starts a title for it."
_ABOUT_AN_OFFER = "Enter runs it. Any other line replaces it."
_ABOUT_THE_PLAN = "Enter keeps it as a plan. Any other line replaces it."


def _first_scene(campaign: Campaign) -> str:
    """The oldest plan that is no scheme, if the story has had no scene yet."""
    kept = [each for each in campaign.prep.plans.values() if not each.steps]
    if campaign.session != 1 or campaign.scenes or not kept:
        return ""
    return f"scene plan={kept[0].number}:"


def _as_a_plan(result: Result) -> str:
    """A twist, or any table's answer that names a node, is worth keeping."""
    facts = next((each.facts for each in result.events if each.topic == "table-roll"), None)
    if not facts or not (facts.whom or facts.what == "twist"):
        return ""
    about = f" about={','.join(map(quote, facts.whom))}" if facts.whom else ""
    return f"plan{about}: {facts.words}"


def hint(desk: Desk, example: str) -> Text:
    """Whatever the rules ask for next, or else the example."""
    campaign = desk.campaign
    if campaign.action:
        return ticked(_ways_to_settle(desk, campaign.action), "quiet")
    if campaign.owing_lethal:
        return ticked("`lethal` rolls what the scene's end left owing", "quiet")
    if clues.untold(campaign):
        return ticked("`told: WORDS` gives the players what they heard from the lead", "quiet")
    if dead := [pc for pc in campaign.pcs if pc.down == DEAD]:
        advice = ticked("unless someone can `restore` them, `retire` frees their dice", "quiet")
        return Text.assemble((f"{dead[0].name} is dead: ", "quiet"), advice)
    if plans.is_first_night(campaign):
        return ticked("`session` begins the night, and offers the first scene", "quiet")
    if campaign.session and not campaign.in_session:
        return ticked("`session` begins the next night  ·  `previously` reads the last", "quiet")
    return Text(f"e.g. {example}", "quiet")


def _ways_to_settle(desk: Desk, action: Action) -> str:
    said = f"{_way_to_apply(desk)}, or `cancel`"
    targets = () if action.helping else actions.targets_of(desk.campaign)
    if any(actions.can_stop(desk, who) for who in targets):
        return f"`defend +SOURCE`, {said}"
    return said


def _way_to_apply(desk: Desk) -> str:
    if (typed := outcomes.typed_outcome(desk)) and not typed.obstacle:
        return "`apply` for the outcome as typed"
    best = outcomes.best_severity(desk.campaign)
    return "`apply: ADJECTIVE`" if best == "fleeting" else f"`apply {best}: ADJECTIVE`"
