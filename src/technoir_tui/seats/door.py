"""The one door from the players' screens and pages to a campaign. Nothing secret comes out of it.

A seat is its PC's id, so it outlasts a rename, and "" is the table's own link. Every error that is
raised here may be shown to a player.
"""

import os
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from technoir_tui.commands.language import assistance, parser, resolver
from technoir_tui.commands.language.assistance import Assist
from technoir_tui.commands.language.composer import compose
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.registry import Values
from technoir_tui.commands.seat import dealing, fighting, language
from technoir_tui.commands.seat.answers import as_a_player_is_refused, receipt_for
from technoir_tui.commands.seat.desk import NoSeatError as NoSeatError
from technoir_tui.commands.seat.desk import seated
from technoir_tui.commands.seat.language import SEAT
from technoir_tui.errors import MalformedError, RuleError
from technoir_tui.reports import chronicle
from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.discretion import discreetly
from technoir_tui.reports.views import View as View
from technoir_tui.rules.model.vocabulary import FavorKind
from technoir_tui.seats import options, searching
from technoir_tui.seats.claim import SeatClaim as SeatClaim
from technoir_tui.seats.lookout import Lookout
from technoir_tui.seats.outlook import Outlook, Prospect
from technoir_tui.storage.log import queries
from technoir_tui.storage.log.queries import Query
from technoir_tui.storage.seats import keys
from technoir_tui.storage.seats.keys import Links
from technoir_tui.table import Result, Table

RECALLED = 200  # entries of the log in which a seat's earlier lines are looked for


class Seats:
    """One serves all the seats of a campaign, on one thread at a time."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._lookout = Lookout(table)

    @classmethod
    def open(cls, campaign: str | os.PathLike[str], *, rng: random.Random | None = None) -> "Seats":
        with discreetly():
            return cls(Table.open(campaign, rng=rng))

    @property
    def path(self) -> Path:
        return self._table.path

    def signature(self) -> object:
        """Changes whenever a file does, if only by a secret. Any thread may ask."""
        return self._table.signature()

    def refresh(self) -> None:
        with discreetly():
            self._table.refresh()

    # Looking.

    def pcs(self) -> dict[str, str]:
        """Each seat, and its PC's name."""
        return {pc.id: pc.name for pc in self._table.campaign.pcs}

    def find(self, name: str) -> str:
        return self._table.seat_of(name)

    def take(self, seat: str) -> SeatClaim:
        """For a screen that stays at one seat."""
        return SeatClaim(self._table, seat)

    def links(self) -> Links:
        """For the server, which must know whose each link is."""
        with discreetly():
            return keys.issue(self.path, self._table.campaign, self._table.log)

    def outlook(self, seat: str) -> Outlook:
        """As of the last `refresh`."""
        with discreetly():
            return self._lookout.outlook(seat)

    def mark(self) -> str:
        """Changes when what a seat's line is judged against does, and never for a secret."""
        with discreetly():
            return self._lookout.mark()

    def view(self) -> View:
        with discreetly():
            return self._table.view(players=True)

    def passages(self, text: str = "", last_session: int | None = None) -> Iterator[Passage]:
        """The players' log, or the sentences that have all these words, the newest first."""
        # The log is sifted for one word, and the longest lets the least through.
        longest = next(iter(searching.words_of(text)), "")
        query = Query(text=longest, public=True, last_session=last_session)
        with discreetly():
            yield from searching.having(text, chronicle.newest_first(self._table.log, query))

    def passages_naming(self, names: Sequence[str]) -> Iterator[Passage]:
        """Those that have any of the names that one person or node has gone by."""
        return (each for each in self.passages() if searching.has_any(names, each))

    def log(self, text: str = "", skip: int = 0, count: int = 50) -> list[Passage]:
        return list(islice(self.passages(text), skip, skip + count))

    # Lines.

    def desk(self, seat: str) -> Desk:
        """To look names up on. It runs no command, and lasts until the campaign changes."""
        with discreetly():
            return self._lookout.desk(seat)

    @staticmethod
    def line(command: str, /, **words: str | list[str]) -> str:
        """The line that says these words, each under its parameter's key."""
        lists = {key: [each] if isinstance(each, str) else each for key, each in words.items()}
        typed = {key: [each for each in texts if each.strip()] for key, texts in lists.items()}
        return compose(SEAT.by_name[command], typed)

    def assist(self, seat: str, source: str) -> Assist:
        with discreetly():
            return assistance.assist(self.desk(seat), source, language=SEAT)

    def prospect(self, seat: str, source: str) -> Prospect | None:
        """Of an `act` line that has got as far as its verb."""
        desk = self.desk(seat)
        with discreetly(), suppress(MalformedError):
            if (values := _so_far(desk, "act", source)) and values["verb"]:
                return options.prospect(desk.campaign, fighting.attempt_of(desk, values))
        return None

    def deals(self, seat: str, source: str) -> list[FavorKind]:
        """The favors that a `buy` line could draw on."""
        desk = self.desk(seat)
        with discreetly():
            values = _so_far(desk, "buy", source)
            return dealing.deals_on(desk, values) if values else []

    def rehearse(self, seat: str, source: str) -> Desk:
        """Raise what `run` would, and save nothing. The desk is as the line would leave it."""
        with as_a_player_is_refused():
            desk = self._lookout.new_desk(seat)
            if line := language.parse(source, seat):
                language.check_powers(line, desk.campaign.settings)
                language.try_out(desk, line.command, line.typed)
                desk.conclude()
            return desk

    def answer(self, seat: str, source: str, token: str = "") -> Result:
        """Run a line and save it. The same line and token again only repeat the answer."""
        if not seat:
            raise RuleError("This link only shows the table. Ask the GM for a seat's own.")
        return self._table.run_for(seat, source, token)

    def run(self, seat: str, source: str, token: str = "") -> list[str]:
        return self.answer(seat, source, token).lines

    def has_run(self, seat: str, source: str, token: str) -> bool:
        with discreetly():
            receipt = receipt_for(seat, source, token)
            return bool(receipt and queries.with_receipt(self._table.log, receipt))

    def earlier_lines(self, seat: str) -> list[str]:
        """The seat's own, the newest first, without the faces that were rolled for them."""
        seated(self.desk(seat))
        with discreetly():
            entries = [each.entry for each in islice(self._table.log.backward(), RECALLED)]
        lines = (language.parse(each.line, seat) for each in entries if each.author == seat)
        return [compose(line.command, line.typed | {"dice": []}) for line in lines if line]


def _so_far(desk: Desk, command: str, source: str) -> Values | None:
    """What the words of an unfinished line name, if it is of this command."""
    line = parser.parse(source, unfinished=True, language=SEAT)
    if not line or line.command.name != command:
        return None
    return resolver.resolve(desk, line.command, line.typed, unfinished=True)
