"""The turn order as the GM's tab and the players' screen both draw it."""

from rich.text import Text

from technoir_tui.reports import sheets
from technoir_tui.rules import cards, contention
from technoir_tui.rules.campaign import Campaign, Contention, Fighter
from technoir_tui.ui import layout
from technoir_tui.ui.layout import Rows, Window, fit, rule


class Roster:
    def __init__(self) -> None:
        self._windows = Window(), Window()

    def render(
        self, campaign: Campaign, fight: Contention, width: int, height: int, cursor: str = ""
    ) -> Rows:
        surprise = contention.is_surprise_round(campaign, fight, fight.turns)
        title = Text("Surprise round" if surprise else f"Round {fight.turns.round}", "strong")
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
        items = []
        for fighter, who in zip(fighters, people, strict=True):
            name = Text(
                who.name + "?" * (who.shown == "hidden"),
                "quiet" if who.id in fight.turns.acted else "",
            )
            if who.id == cursor:
                name.stylize("cursor")
            margin = Text.assemble(
                "[" if who.id == cursor else " ",
                sheets.turn_mark(campaign, fight, fighter),
                "]" if who.id == cursor else " ",
            )
            if campaign.settings.cards:
                margin.append(fit(cards.card_name(fighter.card) or "?", 6, "strong"))
                margin.append(fit(sheets.side_name(campaign, fight, fighter.side), 11, "quiet"))
            margin.append(fit(name, name_width)).append(" ")
            margin.append(fit(sheets.pips(who.push) if who.pc else "", dice_width))
            items.append(layout.wrap(sheets.troubles(campaign, who), width - 1, margin))
        # Everyone gets a row before anyone gets a second.
        most = next((n for n in (4, 3, 2) if sum(min(len(e), n) for e in items) <= height), 1)
        items = [layout.cut(item, most, width) for item in items]
        at = next((n for n, each in enumerate(fighters) if each.id == cursor), 0)
        return self._windows[index].show_items(items, height, at)


def as_columns(campaign: Campaign, fight: Contention) -> list[list[Fighter]]:
    if campaign.settings.cards:
        return [sheets.in_turn_order(campaign, fight)]
    return [[each for each in fight.fighters if each.side == side] for side in (1, 2)]
