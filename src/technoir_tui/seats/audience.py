"""The door for those who only listen: what the table's own link shows, and nothing of a seat's."""

from itertools import takewhile
from pathlib import Path

from technoir_tui.errors import MalformedError
from technoir_tui.reports import chronicle
from technoir_tui.reports.chronicle import Passage as Passage
from technoir_tui.reports.discretion import discreetly
from technoir_tui.reports.recap import recap
from technoir_tui.reports.recap.recap import Recap
from technoir_tui.reports.views import View as View
from technoir_tui.storage.log.queries import Query
from technoir_tui.storage.log.reader import Log
from technoir_tui.table import Table


def entries_after(number: int, log: Log, query: Query) -> dict[int, list[Passage]]:
    """The passages that fit and stand, in the order of play, under their entries' numbers."""
    while True:
        head = log.head()
        read = zip(log.backward(), chronicle.backward(log, query, undone=False), strict=False)
        later = takewhile(lambda each: each[0].seq > number, read)
        found = [(record.seq, passages) for record, passages in later if passages]
        if log.head() == head:  # or a line came in just then, and put every number out by one
            return dict(reversed(found))


class Audience:
    """Entries' numbers come out of it, to keep a place by. Their gaps count the secrets, so they
    are never to be shown."""

    def __init__(self, campaign: Path) -> None:
        self._table = Table(campaign)

    def signature(self) -> object:
        return self._table.signature()

    def refresh(self) -> None:
        with discreetly():
            self._table.refresh()

    @property
    def last_entry(self) -> int:
        return self._table.seq

    def view(self) -> View:
        with discreetly():
            return self._table.view(players=True)

    def told_after(self, entry: int) -> dict[int, list[Passage]]:
        """The players' log as it reads now, in the order of play."""
        with discreetly():
            return entries_after(entry, self._table.log, Query(public=True))

    def recap(self, session: int) -> Recap:
        view = self.view()
        if session > view.campaign.session:
            raise MalformedError(f"The campaign is only at session {view.campaign.session}.")
        with discreetly():
            return recap.build(view, session, view.map_after(session).chart, mechanics=False)
