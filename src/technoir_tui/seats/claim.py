"""A screen's hold on one PC's seat. An undone PC's id goes to the next, and their seat must not."""

from technoir_tui.reports.discretion import discreetly
from technoir_tui.storage.seats import keys
from technoir_tui.table import Table

_NOBODY = "nobody"  # no PC has this id, so all that is asked for it is refused


class SeatClaim:
    """As with a link, the seat outlasts a rename, and a PC who is made again under their name."""

    def __init__(self, table: Table, pc: str) -> None:
        self._table, self._pc = table, pc
        self.seat = pc
        # Whose it was when last looked at, and the log's last entry then.
        self._name, self._seq = table.campaign.characters[pc].name, table.seq

    def follow(self) -> None:
        """After the campaign has been read again."""
        table = self._table
        if not (pc := table.campaign.characters.get(self._pc)):
            return
        with discreetly():
            if pc.name != self._name and keys.joined_within(table.seq - self._seq, pc, table.log):
                self.seat = _NOBODY
            else:
                self.seat, self._name, self._seq = pc.id, pc.name, table.seq
