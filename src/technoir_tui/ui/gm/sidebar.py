"""What a wide window keeps beside every tab: the crew's dice and hurts, and what is owed."""

from rich.text import Text

from technoir_tui.reports.table import sheets
from technoir_tui.reports.table.board import apart_from
from technoir_tui.rules.conflict import vehicles
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.mystery import clues
from technoir_tui.ui.shared import conditions
from technoir_tui.ui.toolkit.layout import Rows, cut, rule, spread, wrap

WIDE = 120  # columns, from which there is a sidebar
_NARROWEST, _WIDEST = 30, 40


def width_in(window: int) -> int:
    return min(max(window // 4, _NARROWEST), _WIDEST)


def column(campaign: Campaign, width: int, height: int) -> Rows:
    rows = [rule(width, "The crew")]
    for pc in campaign.pcs_tonight:
        rows.append(spread(Text(f" {pc.name}", "strong"), sheets.pips(pc.push).append(" "), width))
        if hurts := _hurts(campaign, pc):
            rows += wrap(hurts, width - 1, "   ")
        if pc.primed:
            verbs = ", ".join(verb.title() for verb in pc.primed)
            rows += wrap(f"primed: {verbs}", width - 1, "   ", "quiet")
    rows.append(spread(Text(" GM", "quiet"), sheets.pips(campaign.gm).append(" "), width))
    if owed := _owed(campaign):
        rows += [Text(), rule(width, "Owed")]
        rows += [row for each in owed for row in wrap(each, width - 1, " · ")]
    return cut(rows, height, width)


def strip(campaign: Campaign, width: int) -> Rows:
    """The same on a row or two, over a tab that needs the whole width."""
    crew = [_in_brief(campaign, pc) for pc in campaign.pcs_tonight]
    return cut(wrap(Text("   ").join(crew), width - 1, " "), 2, width) if crew else []


def _in_brief(campaign: Campaign, pc: Character) -> Text:
    hurts = _hurts(campaign, pc)
    return Text(" ").join(filter(None, [Text(pc.name, "strong"), sheets.pips(pc.push), hurts]))


def _hurts(campaign: Campaign, pc: Character) -> Text:
    return conditions.in_full(apart_from(vehicles.rides(campaign), campaign, pc).conditions)


def _owed(campaign: Campaign) -> list[Text]:
    """What the rules ask for, and then the crew's debts."""
    asked = [f"a lethal roll, by {who.name}" for who in campaign.owing_lethal]
    asked += [f"a link, from {node.name}" for node in campaign.map.nodes.values() if node.owes]
    nodes = (campaign.map.nodes.get(each.node) for each in clues.untold(campaign))
    asked += [f"what they heard of {node.name if node else 'a lead'}" for node in nodes]
    if campaign.action:
        actor = campaign.characters[campaign.action.actor]
        asked.insert(0, f"the outcome of {actor.name}'s action")
    debts = [
        f"{pc.name} owes {debt.to.name} {debt.kreds}"
        for pc in campaign.pcs_tonight
        for debt in pc.debts
    ]
    return [*(Text(each, "warning") for each in asked), *map(Text, debts)]
