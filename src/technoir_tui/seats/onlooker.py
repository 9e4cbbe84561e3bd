"""The door for those who only listen: what the table's own link shows, and nothing of a seat's."""

from pathlib import Path

from technoir_tui.errors import MalformedError
from technoir_tui.reports.chronicle import Passage as Passage
from technoir_tui.reports.discretion import discreetly
from technoir_tui.reports.recap import recap
from technoir_tui.reports.recap.recap import Recap
from technoir_tui.reports.views import View as View
from technoir_tui.seats.kept_passages import KeptPassages
from technoir_tui.storage.log.queries import Query
from technoir_tui.table import Table


class Onlooker:
    """Entries' numbers come out of it, to keep a place by. Their gaps count the secrets, so they
    are never to be shown."""

    def __init__(self, campaign: Path) -> None:
        self._table = Table(campaign)
        self._told: tuple[int, KeptPassages] | None = None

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
        if not self._told or self._told[0] != entry:
            self._told = entry, KeptPassages(self._table.log, Query(public=True), after=entry)
        with discreetly():
            return self._told[1].by_entry()

    def recap(self, session: int) -> Recap:
        view = self.view()
        if session > view.campaign.session:
            raise MalformedError(f"The campaign is only at session {view.campaign.session}.")
        with discreetly():
            return recap.build(view, session, mechanics=False)
