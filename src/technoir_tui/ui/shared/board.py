"""The turn order as the GM's tab and the players' screen both draw it."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from rich.text import Text

from technoir_tui.reports import sheets
from technoir_tui.rules import cards, contention, roster
from technoir_tui.rules.campaign import Campaign, Contention, Fighter
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.layout import Rows, Window, fit, rule
from technoir_tui.ui.toolkit.marks import clickable


class Board:
    def __init__(self, *, verbs: bool, select: Callable[[str], object] = lambda _: None) -> None:
        self._select = select
        self._verbs = verbs  # where there is room to spare
        self._windows = Window(), Window()

    def render(
        self, campaign: Campaign, fight: Contention, width: int, height: int, cursor: str = ""
    ) -> Rows:
        surprise = contention.is_surprise_round(campaign, fight, fight.turns)
        title = Text("Surprise round" if surprise else f"Round {fight.turns.round}", "strong")
        if campaign.action and 0 < campaign.action.round < fight.turns.round:
            title = Text(f"End of round {campaign.action.round}", "strong")
        columns = as_columns(campaign, fight)
        if len(columns) == 1:
            rows = self._column(0, campaign, fight, columns[0], width, height - 1, cursor)
            return [rule(width, title, f"by cards {self._windows[0].more}".strip()), *rows]
        next_sides = {each.side for each in contention.up_next(campaign, fight)}
        left = width // 2
        panes = []
        for index, room in enumerate((left, width - left - 1)):
            rows = self._column(index, campaign, fight, columns[index], room, height - 1, cursor)
            up = index + 1 in next_sides
            side = Text(
                sheets.side_name(campaign, fight, index + 1) + " to act" * up,
                "accent" if up else "quiet",
            )
            heading = side if index else Text.assemble(title, (" · ", "quiet"), side)
            panes.append([rule(room, heading, self._windows[index].more), *rows])
        return layout.beside(panes[0], panes[1], left)

    def _column(
        self,
        index: int,
        campaign: Campaign,
        fight: Contention,
        fighters: list[Fighter],
        width: int,
        height: int,
        cursor: str,
    ) -> Rows:
        people = [campaign.characters[each.id] for each in fighters]
        name_width = min(
            max((Text(who.name).cell_len + (who.shown == "hidden") for who in people), default=0),
            width // 3,
        )
        dice_width = max(
            (sheets.pips(who.push).cell_len + 1 for who in people if who.pc), default=0
        )
        items, extras = [], []
        for fighter, who in zip(fighters, people, strict=True):
            margin = _margin(campaign, fight, fighter, name_width, on=who.id == cursor)
            margin.append(fit(sheets.pips(who.push) if who.pc else "", dice_width))
            items.append(layout.wrap(sheets.troubles(campaign, who), width - 1, margin))
            facts = roster.outline(who) + "".join(f" {thing.name}." for thing in who.objects)
            extras.append(fit(" " * margin.cell_len + facts, width - 1, "quiet"))
        # Everyone gets a row before anyone gets a second, and the hurt get theirs first.
        wanted = sorted(
            (row, not who.harm, n) for n, who in enumerate(people) for row in range(len(items[n]))
        )
        granted = Counter(n for _, _, n in wanted[: max(height, len(items))])
        items = [layout.cut(item, granted[n], width) for n, item in enumerate(items)]
        # Then verbs and gear, once for a group.
        last = {who.group or who.id: n for n, who in enumerate(people)}
        if self._verbs and len(wanted) + len(last) <= height:
            for n in last.values():
                items[n].append(extras[n])
        for item, who in zip(items, people, strict=True):
            item[:] = [clickable(fit(row, width), partial(self._select, who.id)) for row in item]
        at = next((n for n, each in enumerate(fighters) if each.id == cursor), 0)
        return self._windows[index].show_items(items, height, at)


def _margin(
    campaign: Campaign, fight: Contention, fighter: Fighter, name_width: int, *, on: bool
) -> Text:
    who = campaign.characters[fighter.id]
    margin = Text.assemble(
        "[" if on else " ", sheets.turn_mark(campaign, fight, fighter), "]" if on else " "
    )
    if campaign.settings.cards:
        margin.append(fit(cards.card_name(fighter.card) or "?", 6, "strong"))
        margin.append(fit(sheets.side_name(campaign, fight, fighter.side), 11, "quiet"))
    style = "cursor" if on else "quiet" if who.id in fight.turns.acted else ""
    name = Text(who.name + "?" * (who.shown == "hidden"), style)
    return margin.append(fit(name, name_width)).append(" ")


def as_columns(campaign: Campaign, fight: Contention) -> list[list[Fighter]]:
    if campaign.settings.cards:
        return [sheets.in_turn_order(campaign, fight)]
    return [[each for each in fight.fighters if each.side == side] for side in (1, 2)]
