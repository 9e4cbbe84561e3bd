"""A request that came with a good key."""

from dataclasses import dataclass

from technoir_tui.errors import StorageError
from technoir_tui.seats.outlook import Outlook
from technoir_tui.web.hub import Hub


@dataclass(frozen=True)
class Visit:
    hub: Hub
    key: str
    seat: str  # a PC's id, or TABLE

    @property
    def stands(self) -> bool:
        """Whether its link still works."""
        return self.hub.links.holder_of(self.key) == self.seat

    @property
    def ticket(self) -> str:
        return self.hub.ticket(self.seat)

    async def outlook(self) -> Outlook:
        if not self.hub.readable:
            raise StorageError("The campaign cannot be read.")
        return await self.hub.worker.do(lambda seats: seats.outlook(self.seat))
