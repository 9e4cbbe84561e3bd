"""What there is to choose from in session zero."""

from collections.abc import Iterable

from rich.cells import cell_len
from rich.text import Text

from technoir_tui.seats.door import SeatClaim
from technoir_tui.seats.outlook import ConnectionChoice, SessionZero, Ware
from technoir_tui.ui.players.feed import Feed
from technoir_tui.ui.players.panes.pane import Scroll
from technoir_tui.ui.toolkit.layout import Rows, fit, rule, wrap

LONGEST_NAME = 24  # columns


class Choices(Scroll):
    title = "City"

    def __init__(self, feed: Feed, claim: SeatClaim) -> None:
        super().__init__(feed)
        self._claim = claim

    def rows(self, width: int) -> Rows:
        if not (zero := self.feed.seats.outlook(self._claim.seat).zero):
            return [rule(width)]
        programs = ((each.name, ", ".join(map(str.title, each.verbs))) for each in zero.programs)
        connections = ((each.label, _offers(each)) for each in zero.connections if not each.pc)
        return [
            *_paragraphs(zero, width),
            rule(width, "Programs", "take three"),
            *_columns(programs, width),
            rule(width, "Connections", "take three"),
            *_columns(connections, width),
            rule(width, "Relationships", "the table takes each once"),
            *wrap(", ".join(zero.relationships) or "none left", width - 1, " "),
            rule(width, "Gear", "in Kreds"),
            *_columns(((each.name, _price(each)) for each in zero.shop), width),
        ]


def _paragraphs(zero: SessionZero, width: int) -> Rows:
    rows: Rows = []
    for subject, text in zero.paragraphs:
        rows += [rule(width, f"{zero.city}: {subject}"), *wrap(text, width - 1, " ")]
    return rows


def _columns(pairs: Iterable[tuple[str, str]], width: int) -> Rows:
    listed = list(pairs)
    margin = min(max((cell_len(name) for name, _ in listed), default=0), LONGEST_NAME) + 1
    return [
        row
        for name, detail in listed
        for row in wrap(Text(detail, "quiet"), width - 1, fit(f" {name}", margin).append("  "))
    ]


def _offers(who: ConnectionChoice) -> str:
    favors = (f"{each.kind} ({each.limit})" if each.limit else each.kind for each in who.favors)
    said = f"{', '.join(favors) or 'any favor'}; {who.favors_left} left"
    return f"{said}; yours" if who.mine else said


def _price(ware: Ware) -> str:
    deals = "".join(f" ({price} with {favor})" for favor, price in ware.deals)
    return f"{ware.price:>2}{deals}  {', '.join(ware.tags)}"
