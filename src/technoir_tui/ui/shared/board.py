"""The board of a contention: whose turn it is, and everyone's dice, ratings and hurts.

It is one table, a row to a fighter. Where the rows do not fit, as under a form, the sides stand
beside each other without their ratings.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from rich.cells import cell_len
from rich.text import Text

from technoir_tui.reports.table import sheets
from technoir_tui.rules.conflict import contention, vehicles
from technoir_tui.rules.conflict.optional import cards
from technoir_tui.rules.conflict.vehicles import Ride
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.campaign import Campaign, Contention, Fighter
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.vocabulary import VERBS
from technoir_tui.ui.shared import conditions
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.layout import Rows, Window, fit, rule
from technoir_tui.ui.toolkit.marks import clickable_rows

LONGEST_NAME = 16  # columns, in a narrow window
ROOMY = 110  # columns, from which verbs and names are written out
LEAST_FOR_RATINGS = 70  # columns
TALL = 26  # rows, from which everyone's gear shows


@dataclass(frozen=True)
class Bout:
    """A contention, with all that its rows share."""

    campaign: Campaign
    fight: Contention
    selected: str = ""
    focused: bool = False

    @cached_property
    def marks(self) -> dict[str, Text]:
        return sheets.turn_marks(self.campaign, self.fight)

    @cached_property
    def rides(self) -> list[Ride]:
        return vehicles.rides_in(self.campaign, self.fight)

    @cached_property
    def columns(self) -> list[list[Fighter]]:
        """Each side, or with cards, everyone in their order."""
        if self.campaign.settings.cards:
            return [sheets.in_turn_order(self.campaign, self.fight)]
        return [[each for each in self.fight.fighters if each.side == side] for side in (1, 2)]

    @property
    def height(self) -> int:
        """Of the table, with a row for each heading, fighter and vehicle."""
        return len(self.columns) + len(self.fight.fighters) + len(self.rides)

    def person(self, fighter: Fighter) -> Character:
        return self.campaign.characters[fighter.id]

    def rides_of(self, column: list[Fighter]) -> list[Ride]:
        """A vehicle is on the side of the first fighter aboard."""
        keys = {each.id for each in column}

        def first_aboard(ride: Ride) -> str:
            return next(who.id for who in ride.people if self.fight.fighter(who.id))

        return [ride for ride in self.rides if first_aboard(ride) in keys]

    def heading(self, index: int) -> Text:
        """The first column's has the round too."""
        title = Text(self._round(), "strong")
        if len(self.columns) == 1:
            return title.append(" · by cards", "quiet")
        side = Text(sheets.side_name(self.campaign, self.fight, index + 1), "quiet")
        if any(each.side == index + 1 for each in contention.up_next(self.campaign, self.fight)):
            side = Text(f"{side.plain} to act", "accent")
        return side if index else Text.assemble(title, (" · ", "quiet"), side)

    def _round(self) -> str:
        action, turns = self.campaign.action, self.fight.turns
        if action and 0 < action.round < turns.round:
            return f"End of round {action.round}"
        if contention.is_surprise_round(self.campaign, self.fight, turns):
            return "Surprise round"
        return f"Round {turns.round}"


@dataclass
class _BoardItem:
    """A fighter or a vehicle: squeezed into one row, and in full for when there are more."""

    key: str
    row: Text
    rows: Rows


class Board:
    def __init__(self, *, for_gm: bool, select: Callable[[str], object] = lambda _: None) -> None:
        self._for_gm, self._select = for_gm, select
        self._windows = Window(), Window()

    def render(self, bout: Bout, width: int, height: int) -> Rows:
        if bout.height <= height or len(bout.columns) == 1:
            return self._table(bout, width, height)
        left = width // 2
        panes = (self._pane(bout, 0, left, height), self._pane(bout, 1, width - left - 1, height))
        return layout.beside(*panes, left)

    def _table(self, bout: Bout, width: int, height: int) -> Rows:
        longest = 2 * LONGEST_NAME if width >= ROOMY else LONGEST_NAME
        leads: dict[str, Text] = {}
        for column in bout.columns:
            leads |= _leads(bout, column, longest)
        margin = max(lead.cell_len for lead in leads.values())
        rated = self._for_gm and width >= LEAST_FOR_RATINGS
        for key, lead in leads.items():
            ratings = _ratings(bout.campaign.characters[key], width) if rated else Text()
            leads[key] = Text.assemble(fit(lead, margin), ratings)
        columns = [_items(bout, each, leads, width) for each in bout.columns]
        gear = self._gear(bout, width, height - bout.height)
        room = height - len(columns) - len(gear)
        blocks = iter(self._shared_out([item for items in columns for item in items], room, width))
        rows: Rows = []
        for index, items in enumerate(columns):
            own = [next(blocks) for _ in items]
            shown = self._scrolled(bout, index, items, own, min(sum(map(len, own)), room))
            heading, more = bout.heading(index), self._windows[index].more
            if rated:
                rows += [_over_ratings(heading, more, margin, width), *shown]
            else:
                rows += [rule(width, heading, more), *shown]
        return rows + gear

    def _pane(self, bout: Bout, index: int, width: int, height: int) -> Rows:
        fighters = bout.columns[index]
        items = _items(bout, fighters, _leads(bout, fighters, width // 3), width)
        blocks = self._shared_out(items, height - 1, width)
        shown = self._scrolled(bout, index, items, blocks, height - 1)
        return [rule(width, bout.heading(index), self._windows[index].more), *shown]

    def _shared_out(self, items: list[_BoardItem], room: int, width: int) -> list[Rows]:
        """Everyone gets a row before anyone gets a second."""
        spare, blocks = room - len(items), []
        for item in items:
            more = len(item.rows) - 1
            rows = [item.row]
            if more <= spare:
                rows, spare = item.rows, spare - more
            blocks.append(clickable_rows(rows, width, partial(self._select, item.key)))
        return blocks

    def _scrolled(
        self, bout: Bout, index: int, items: list[_BoardItem], blocks: list[Rows], height: int
    ) -> Rows:
        at = next((n for n, item in enumerate(items) if item.key == bout.selected), 0)
        return self._windows[index].show_items(blocks, height, at)

    def _gear(self, bout: Bout, width: int, spare: int) -> Rows:
        """The selected fighter's; in a tall window, everyone's, and a group's once."""
        if not self._for_gm or spare < 1 or not bout.fight.fighter(bout.selected):
            return []
        people = [bout.person(each) for column in bout.columns for each in column]
        bands = {who.group or who.id: who for who in people}
        if spare + bout.height >= TALL and spare > 2 * len(bands):
            return _everyones_gear(bout.campaign, list(bands.values()), width)
        return _gear_row(bout.campaign, bout.campaign.characters[bout.selected], width)


def _items(
    bout: Bout, fighters: list[Fighter], leads: dict[str, Text], width: int
) -> list[_BoardItem]:
    people = [_person_item(bout, bout.person(each), leads[each.id], width) for each in fighters]
    return people + [_ride_item(ride, width) for ride in bout.rides_of(fighters)]


def _person_item(bout: Bout, who: Character, lead: Text, width: int) -> _BoardItem:
    lead, held = lead + _known_as(who), conditions.of_person(who, bout.rides)
    row = Text.assemble(lead, conditions.squeezed(held, width - 1 - lead.cell_len))
    return _BoardItem(who.id, row, layout.wrap(conditions.in_full(held), width - 1, lead))


def _ride_item(ride: Ride, width: int) -> _BoardItem:
    lead = Text.assemble((" ═ ", "quiet"), ride.vehicle.name, "  ")
    state = conditions.of_ride(ride)
    return _BoardItem(ride.driver.id, lead + state, layout.wrap(state, width - 1, lead))


def _everyones_gear(campaign: Campaign, people: list[Character], width: int) -> Rows:
    margin = max(cell_len(who.group or who.name) for who in people) + 3
    rows = [rule(width, Text("Gear", "quiet"))]
    for who in people:
        means = conditions.means(who, conditions.without_lifts(campaign, who), tags=True)
        rows += layout.labelled(who.group or who.name, means, width - 1, margin)
    return rows


def _gear_row(campaign: Campaign, who: Character, width: int) -> Rows:
    lead, equipment = Text(f" {who.name}: ", "quiet"), campaign.equipment(who)
    row = Text.assemble(lead, conditions.means(who, equipment, tags=True))
    if row.cell_len >= width:
        row = Text.assemble(lead, conditions.means(who, equipment, tags=False))
    return [fit(row, width)]


def _leads(bout: Bout, fighters: list[Fighter], longest: int) -> dict[str, Text]:
    """The start of each one's row: their turn, card, name and dice."""
    people = [bout.person(each) for each in fighters]
    name_width = min(max((cell_len(_name(who)) for who in people), default=0), longest)
    dice_width = max((sheets.pips(who.push).cell_len + 1 for who in people if who.pc), default=0)
    leads = {}
    for fighter, who in zip(fighters, people, strict=True):
        dice = fit(sheets.pips(who.push) if who.pc else "", dice_width)
        name = fit(Text(_name(who), _name_style(bout, who)), name_width)
        leads[who.id] = Text.assemble(_turn(bout, fighter), name, " ", dice)
    return leads


def _name(who: Character) -> str:
    return f"{who.name}?" if who.shown == "hidden" else who.name


def _known_as(who: Character) -> Text:
    """Past a hidden member, the players call out other numbers than the GM's."""
    name = secrecy.public_name(who)
    return Text("" if name == who.name else f"their {name}  ", "warning")


def _name_style(bout: Bout, who: Character) -> str:
    if bout.focused and who.id == bout.selected:
        return "cursor"
    return "quiet" if who.down or who.id in bout.fight.turns.acted else ""


def _turn(bout: Bout, fighter: Fighter) -> Text:
    left, right = "[]" if bout.focused and fighter.id == bout.selected else "  "
    turn = Text.assemble(left, bout.marks[fighter.id], right)
    if bout.campaign.settings.cards:
        turn.append(fit(cards.card_name(fighter.card) or "?", 6, "strong"))
        turn.append(fit(sheets.side_name(bout.campaign, bout.fight, fighter.side), 11, "quiet"))
    return turn


def _in_threes(cells: list[Text]) -> Text:
    threes = (Text(" ").join(cells[at : at + 3]) for at in range(0, len(cells), 3))
    return Text("  ").join(threes)


def _verb_heads(width: int) -> list[str]:
    """No two verbs start with the same letter."""
    return [verb[: 3 if width >= ROOMY else 1].title() for verb in VERBS]


def _ratings(who: Character, width: int) -> Text:
    cells = [
        Text(str(who.rating(verb)).center(len(head)), "" if who.rating(verb) > 1 else "quiet")
        for verb, head in zip(VERBS, _verb_heads(width), strict=True)
    ]
    return Text.assemble(" ", _in_threes(cells), "  ")


def _over_ratings(heading: Text, more: str, margin: int, width: int) -> Text:
    """A rule with each verb over its column, and then the heading."""
    verbs = _in_threes([Text(head, "key") for head in _verb_heads(width)])
    left = Text.assemble(("─" * margin, "rule"), " ", verbs, " ")
    return Text.assemble(left, rule(width - left.cell_len, heading, more))
