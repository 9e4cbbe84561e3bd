"""The table at a glance: the fight, the rest of the crew, the last roll, and the end of the log."""

from rich.text import Text

from technoir_tui.reports.table import sheets
from technoir_tui.reports.table import suspense as words
from technoir_tui.reports.table.board import board_of
from technoir_tui.reports.table.last_roll import LastRoll, last_roll
from technoir_tui.reports.table.portraits import Portrait, portrait
from technoir_tui.rules.seat.suspense import Suspense
from technoir_tui.ui.players.feed import Feed
from technoir_tui.ui.players.panes import log
from technoir_tui.ui.players.panes.pane import Pane
from technoir_tui.ui.shared import conditions, dice
from technoir_tui.ui.shared.board import BoardPainter
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.layout import Rows, fit, rule

LONGEST_NAME = 20  # columns
LEAST_LOG = 3  # rows


class AtTheTable(Pane):
    title = "Table"
    searchable = False

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        self._painter = BoardPainter(for_gm=False)

    def render(self, width: int, height: int) -> Rows:
        campaign, roll = self.feed.campaign, roll_rows(self.feed, width)
        fight = campaign.contention
        resting = [
            portrait(campaign, e) for e in campaign.pcs if not (fight and fight.fighter(e.id))
        ]
        rows = _crew(resting, "Elsewhere" if fight else "The crew", width)
        if fight:
            board, room = board_of(campaign, fight), max(height - len(roll) - LEAST_LOG, 2)
            rows = layout.trimmed(self._painter.render(board, width, room)) + rows
        rows = rows[: max(height - len(roll), 0)] + roll
        return rows + log.tail(self.feed, width, height - len(rows))


def _crew(pcs: list[Portrait], title: str, width: int) -> Rows:
    if not pcs:
        return []
    margin = min(max(Text(pc.name).cell_len for pc in pcs), LONGEST_NAME) + 2
    rows = [rule(width, title)]
    for pc in pcs:
        lead = fit(f" {pc.name}", margin).append(fit(sheets.pips(pc), 8))
        held = conditions.in_full(pc.conditions)
        rows += layout.cut(layout.wrap(held, width - 1, lead), 2, width)
    return rows


def roll_rows(feed: Feed, width: int) -> Rows:
    """The action that waits, or else the latest roll of the scene."""
    roll = last_roll(feed.view)
    if waiting := feed.view.waiting:
        return _waiting(waiting, roll, width)
    if not roll:
        return []
    if roll.is_action and roll.facts.has_result:
        return dice.last_action(roll, width, "Last roll: ")
    return [rule(width, "Last roll"), *layout.wrap(roll.text, width - 1, " ", "strong")]


def _waiting(waiting: Suspense, roll: LastRoll | None, width: int) -> Rows:
    note = Text(f"waits for {words.awaited(waiting)}", "warning")
    rows = [rule(width, words.deed(waiting).removesuffix("."), note)]
    if roll and roll.facts.action and roll.facts.who == waiting.actor:
        rows += dice.last_action(roll, width)[1:]
    if said := " ".join(words.prospects(waiting)):
        rows += layout.cut(layout.wrap(said, width - 1, " "), 3, width)
    return rows
