"""The sheets: everyone's, or a seat's own with its journal."""

from itertools import groupby

from rich.text import Text

from technoir_tui.reports.table import sheets
from technoir_tui.reports.table.portraits import Portrait, portrait
from technoir_tui.reports.writings import Writing
from technoir_tui.rules.model.character import Character
from technoir_tui.seats.door import SeatClaim, View
from technoir_tui.ui.players.feed import Feed
from technoir_tui.ui.players.panes.pane import Scroll
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.layout import Rows, rule


def _sheet(view: View, who: Character, drawn: Portrait, width: int) -> Rows:
    rows = [rule(width, who.name, sheets.standing(who, players=True))]
    sheet = sheets.sheet(view, who, drawn)
    for (kind, title), same in groupby(sheet, lambda row: (row.kind, row.title)):
        if kind == "verbs":
            rows += [Text(" " * 9) + row for row in sheets.verb_grid(drawn, 5)]
        else:
            text = sheets.joined((row.text for row in same), " · ")
            rows += layout.labelled(title, text, width - 1)
    return rows


class AllSheets(Scroll):
    title = "Sheets"

    def rows(self, width: int) -> Rows:
        people = sorted(self.feed.campaign.characters.values(), key=lambda who: not who.pc)
        view, case = self.feed.view, self.feed.seats.outlook("").case
        rows: Rows = []
        for who in people:
            rows += _sheet(view, who, portrait(view.campaign, who), width)
            subject = case.subject(who.name)
            for index, note in enumerate(subject.notes if subject else ()):
                rows += layout.labelled("" if index else "Notes", note.text, width - 1)
        return rows or [rule(width)]


class OwnSheet(Scroll):
    title = "Me"

    def __init__(self, feed: Feed, claim: SeatClaim) -> None:
        super().__init__(feed)
        self._claim = claim

    def rows(self, width: int) -> Rows:
        seat = self._claim.seat
        outlook, who = self.feed.seats.outlook(seat), self.feed.campaign.characters[seat]
        rows = _sheet(self.feed.view, who, outlook.me or portrait(self.feed.campaign, who), width)
        if outlook.whispers:
            rows.append(rule(width, "Whispered to you"))
        for each in outlook.whispers:
            rows += layout.wrap(each.text, width - 1, Text(f" {each.time:%d %b} ", "quiet"))
        journal = [each for each in outlook.writings if each.topic == "journal"]
        rows.append(rule(width, "Journal", "you and the GM read it"))
        rows += _numbered(journal, width) or [layout.ticked(" `. TEXT` writes in it.", "quiet")]
        if shared := [each for each in outlook.writings if each.topic != "journal"]:
            rows += [rule(width, "Said and jotted", "all read it"), *_numbered(shared, width)]
        if outlook.writings:
            rows.append(
                layout.ticked(
                    " `edit note N: TEXT` or the key `e` corrects one; `remove note N`.", "quiet"
                )
            )
        return rows


def _numbered(writings: list[Writing], width: int) -> Rows:
    rows: Rows = []
    for each in writings:
        words = f"On {each.about}: {each.words}" if each.about else each.words
        rows += layout.wrap(
            words, width - 1, Text(f" {each.number:>3} {each.time:%d %b} ", "quiet")
        )
    return rows
