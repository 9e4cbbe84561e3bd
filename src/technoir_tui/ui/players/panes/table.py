"""The table at a glance: the fight, the rest of the crew, the last roll, and the end of the log."""

from itertools import islice, takewhile

from rich.text import Text

from technoir_tui.reports.chronicle import HEADINGS
from technoir_tui.reports.table import rolls, sheets
from technoir_tui.reports.table import suspense as words
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.seat.suspense import Suspense
from technoir_tui.ui.players.feed import Feed
from technoir_tui.ui.players.panes import log
from technoir_tui.ui.players.panes.pane import Pane
from technoir_tui.ui.shared import conditions, dice
from technoir_tui.ui.shared.board import Board, Bout
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.layout import Rows, fit, rule

LONGEST_NAME = 20  # columns
LEAST_LOG = 3  # rows
LOOK_BACK = 60  # passages, for the last roll


class AtTheTable(Pane):
    title = "Table"
    searchable = False

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        self._board = Board(for_gm=False)

    def render(self, width: int, height: int) -> Rows:
        campaign, roll = self.feed.campaign, last_roll(self.feed, width)
        fight = campaign.contention
        resting = [pc for pc in campaign.pcs if not (fight and fight.fighter(pc.id))]
        rows = _crew(resting, "Elsewhere" if fight else "The crew", width)
        if fight:
            room = max(height - len(roll) - LEAST_LOG, 2)
            rows = layout.trimmed(self._board.render(Bout(campaign, fight), width, room)) + rows
        rows = rows[: max(height - len(roll), 0)] + roll
        return rows + log.tail(self.feed, width, height - len(rows))


def _crew(pcs: list[Character], title: str, width: int) -> Rows:
    if not pcs:
        return []
    margin = min(max(Text(pc.name).cell_len for pc in pcs), LONGEST_NAME) + 2
    rows = [rule(width, title)]
    for pc in pcs:
        lead = fit(f" {pc.name}", margin).append(fit(sheets.pips(pc.push), 8))
        held = conditions.in_full(conditions.of_person(pc, []))
        rows += layout.cut(layout.wrap(held, width - 1, lead), 2, width)
    return rows


def last_roll(feed: Feed, width: int) -> Rows:
    """The action that waits, or else the latest roll of the scene."""
    if waiting := feed.view.waiting:
        return _waiting(feed, waiting, width)
    recent = islice(feed.seats.passages(), LOOK_BACK)
    scene = takewhile(lambda each: each.kind not in HEADINGS, recent)
    if not (roll := next((each for each in scene if each.kind == "roll"), None)):
        return []
    if roll.facts and roll.topic == "action" and roll.facts.has_result:
        return dice.last_action(roll.facts, width)
    return [rule(width, "Last roll"), *layout.wrap(roll.text, width - 1, " ", "strong")]


def _waiting(feed: Feed, waiting: Suspense, width: int) -> Rows:
    note = Text(f"waits for {words.awaited(waiting)}", "warning")
    rows = [rule(width, words.deed(waiting).removesuffix("."), note)]
    roll = rolls.last_roll(feed.view)
    if roll and roll.facts and roll.facts.action and roll.facts.who == waiting.actor:
        rows += dice.last_action(roll.facts, width)[1:]
    if said := " ".join(words.prospects(waiting)):
        rows += layout.cut(layout.wrap(said, width - 1, " "), 3, width)
    return rows
