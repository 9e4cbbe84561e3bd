"""The board of a contention: whose turn it is, and everyone's dice, ratings and hurts.

It is one table, a row to a fighter. Where the rows do not fit, as under a form, members of a group
who are alike share one. If that is not enough, the sides stand beside each other without ratings.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rich.cells import cell_len
from rich.text import Text

from technoir_tui.reports.table import sheets
from technoir_tui.reports.table.board import Board, Contender, Vehicle, folded
from technoir_tui.reports.table.portraits import Portrait
from technoir_tui.rules.model.vocabulary import VERBS
from technoir_tui.ui.shared import conditions
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.layout import Rows, Window, fit, rule
from technoir_tui.ui.toolkit.marks import clickable_rows

LONGEST_NAME = 16  # columns, in a narrow window
ROOMY = 110  # columns, from which verbs and names are written out
LEAST_FOR_RATINGS = 70  # columns
TALL = 26  # rows, from which everyone's gear shows


def rows_for(board: Board) -> int:
    """Of the table, with a row for each heading, fighter and vehicle."""
    return len(board.columns) + len(board.fighters) + len(board.vehicles)


@dataclass
class _BoardItem:
    """A fighter or a vehicle: squeezed into one row, and in full for when there are more."""

    place: int
    row: Text
    rows: Rows


class BoardPainter:
    """It keeps its scroll. `select` is told the place of a fighter who is clicked."""

    def __init__(self, *, for_gm: bool, select: Callable[[int], object] = lambda _: None) -> None:
        self._for_gm, self._select = for_gm, select
        self._windows = Window(), Window()
        self.selected: int | None = None  # a fighter's place
        self.focused = False

    def render(self, board: Board, width: int, height: int) -> Rows:
        if rows_for(board) > height:
            board = folded(board, self.selected if self.focused else None)
        if rows_for(board) <= height or board.by_cards:
            return self._table(board, width, height)
        left = width // 2
        panes = self._pane(board, 0, left, height), self._pane(board, 1, width - left - 1, height)
        return layout.beside(*panes, left)

    def _table(self, board: Board, width: int, height: int) -> Rows:
        longest = 2 * LONGEST_NAME if width >= ROOMY else LONGEST_NAME
        leads: dict[int, Text] = {}
        for column in board.columns:
            leads |= self._leads(board, column, longest)
        margin = max(lead.cell_len for lead in leads.values())
        rated = self._for_gm and width >= LEAST_FOR_RATINGS
        for each in board.fighters:
            ratings = _ratings(each.who, width) if rated else Text()
            leads[each.place] = Text.assemble(fit(leads[each.place], margin), ratings)
        columns = [_items(board, each, leads, width) for each in board.columns]
        gear = self._gear(board, width, height - rows_for(board))
        room = height - len(columns) - len(gear)
        blocks = iter(self._shared_out([item for items in columns for item in items], room, width))
        rows: Rows = []
        for index, items in enumerate(columns):
            own = [next(blocks) for _ in items]
            shown = self._scrolled(index, items, own, min(sum(map(len, own)), room))
            heading, more = _heading(board, index), self._windows[index].more
            if rated:
                rows += [_over_ratings(heading, more, margin, width), *shown]
            else:
                rows += [rule(width, heading, more), *shown]
        return rows + gear

    def _pane(self, board: Board, index: int, width: int, height: int) -> Rows:
        fighters = board.columns[index]
        items = _items(board, fighters, self._leads(board, fighters, width // 3), width)
        blocks = self._shared_out(items, height - 1, width)
        shown = self._scrolled(index, items, blocks, height - 1)
        return [rule(width, _heading(board, index), self._windows[index].more), *shown]

    def _shared_out(self, items: list[_BoardItem], room: int, width: int) -> list[Rows]:
        """Everyone gets a row before anyone gets a second."""
        spare, blocks = room - len(items), []
        for item in items:
            more = len(item.rows) - 1
            rows = [item.row]
            if more <= spare:
                rows, spare = item.rows, spare - more
            blocks.append(clickable_rows(rows, width, partial(self._select, item.place)))
        return blocks

    def _scrolled(
        self, index: int, items: list[_BoardItem], blocks: list[Rows], height: int
    ) -> Rows:
        at = next((n for n, item in enumerate(items) if item.place == self.selected), 0)
        return self._windows[index].show_items(blocks, height, at)

    def _gear(self, board: Board, width: int, spare: int) -> Rows:
        """The selected fighter's; in a tall window, everyone's, and a group's once."""
        rows = (each for each in board.fighters if self.selected in (each.place, *each.stands_for))
        selected = next(rows, None)
        if not self._for_gm or spare < 1 or not selected:
            return []
        bands = {each.group or each.who.name: each for each in board.fighters}
        if spare + rows_for(board) >= TALL and spare > 2 * len(bands):
            return _everyones_gear(bands, width)
        return _gear_row(selected, width)

    def _leads(self, board: Board, fighters: list[Contender], longest: int) -> dict[int, Text]:
        """The start of each one's row: their turn, card, name and dice."""
        name_width = min(max((cell_len(_name(each)) for each in fighters), default=0), longest)
        pcs = [each.who for each in fighters if each.who.pc]
        dice_width = max((sheets.pips(who).cell_len + 1 for who in pcs), default=0)
        leads = {}
        for each in fighters:
            has_cursor = self.focused and each.place == self.selected
            style = "quiet" if each.turn in ("down", "acted") else ""
            name = fit(Text(_name(each), "cursor" if has_cursor else style), name_width)
            dice = fit(sheets.pips(each.who) if each.who.pc else "", dice_width)
            turn = _turn(board, each, has_cursor=has_cursor)
            leads[each.place] = Text.assemble(turn, name, " ", dice)
        return leads


def _heading(board: Board, index: int) -> Text:
    """The first column's has the round too."""
    title = Text(board.title, "strong")
    if board.by_cards:
        return title.append(" · by cards", "quiet")
    side = Text(board.sides[index], "quiet")
    if any(each.up for each in board.columns[index]):
        side = Text(f"{side.plain} to act", "accent")
    return side if index else Text.assemble(title, (" · ", "quiet"), side)


def _items(
    board: Board, fighters: list[Contender], leads: dict[int, Text], width: int
) -> list[_BoardItem]:
    places = {each.place for each in fighters}
    people = [_person_item(each, leads[each.place], width) for each in fighters]
    return people + [_vehicle_item(e, width) for e in board.vehicles if e.place in places]


def _person_item(fighter: Contender, lead: Text, width: int) -> _BoardItem:
    """Past a hidden member, the players call out other numbers than the GM's."""
    if fighter.known_as:
        lead = lead + Text(f"as {fighter.known_as}  ", "warning")
    held = fighter.who.conditions
    row = Text.assemble(lead, conditions.squeezed(held, width - 1 - lead.cell_len))
    return _BoardItem(fighter.place, row, layout.wrap(conditions.in_full(held), width - 1, lead))


def _vehicle_item(vehicle: Vehicle, width: int) -> _BoardItem:
    lead = Text.assemble((" ═ ", "quiet"), vehicle.thing.name, "  ")
    state = conditions.of_vehicle(vehicle)
    return _BoardItem(vehicle.place, lead + state, layout.wrap(state, width - 1, lead))


def _everyones_gear(bands: dict[str, Contender], width: int) -> Rows:
    margin = max(map(cell_len, bands)) + 3
    rows = [rule(width, Text("Gear", "quiet"))]
    for name, fighter in bands.items():
        means = conditions.means(fighter, conditions.without_lifts(fighter), tags=True)
        rows += layout.labelled(name, means, width - 1, margin)
    return rows


def _gear_row(fighter: Contender, width: int) -> Rows:
    lead = Text(f" {fighter.who.name}: ", "quiet")
    row = Text.assemble(lead, conditions.means(fighter, fighter.gear, tags=True))
    if row.cell_len >= width:
        row = Text.assemble(lead, conditions.means(fighter, fighter.gear, tags=False))
    return [fit(row, width)]


def _name(fighter: Contender) -> str:
    return f"{fighter.who.name}?" if fighter.hidden else fighter.who.name


def _turn(board: Board, fighter: Contender, *, has_cursor: bool) -> Text:
    left, right = "[]" if has_cursor else "  "
    turn = Text.assemble(left, sheets.TURN_MARKS[fighter.turn], right)
    if board.by_cards:
        turn.append(fit(fighter.card or "?", 6, "strong"))
        turn.append(fit(fighter.side, 11, "quiet"))
    return turn


def _in_threes(cells: list[Text]) -> Text:
    threes = (Text(" ").join(cells[at : at + 3]) for at in range(0, len(cells), 3))
    return Text("  ").join(threes)


def _verb_heads(width: int) -> list[str]:
    """No two verbs start with the same letter."""
    return [verb[: 3 if width >= ROOMY else 1].title() for verb in VERBS]


def _ratings(who: Portrait, width: int) -> Text:
    cells = [
        Text(str(each.rating).center(len(head)), "" if each.rating > 1 else "quiet")
        for each, head in zip(who.verbs, _verb_heads(width), strict=True)
    ]
    return Text.assemble(" ", _in_threes(cells), "  ")


def _over_ratings(heading: Text, more: str, margin: int, width: int) -> Text:
    """A rule with each verb over its column, and then the heading."""
    verbs = _in_threes([Text(head, "key") for head in _verb_heads(width)])
    left = Text.assemble(("─" * margin, "rule"), " ", verbs, " ")
    return Text.assemble(left, rule(width - left.cell_len, heading, more))
