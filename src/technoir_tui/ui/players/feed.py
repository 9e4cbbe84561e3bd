"""What the players' screens draw from: the last good sight of the campaign."""

from contextlib import suppress

from technoir_tui.errors import TechnoirError
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.seats.door import Seats, View


class Feed:
    def __init__(self, seats: Seats) -> None:
        self.seats = seats
        self.view: View = seats.view()

    @property
    def campaign(self) -> Campaign:
        return self.view.campaign

    def follow(self) -> None:
        """While the files cannot be read, the last view stays up."""
        with suppress(TechnoirError):
            self.seats.refresh()
            self.view = self.seats.view()
