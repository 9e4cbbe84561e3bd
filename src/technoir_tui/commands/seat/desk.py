"""The desk that a seat's names, hints and refusals come from. It holds nothing secret."""

import random
from collections.abc import Callable, Iterable

from technoir_tui.commands.language.desk import Desk
from technoir_tui.errors import RuleError
from technoir_tui.reports.discretion import discreetly
from technoir_tui.reports.writings import Writing
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.handbook import Handbook
from technoir_tui.rules.model.world import World
from technoir_tui.rules.seat import sight
from technoir_tui.storage.campaign.shelf import FolderShelf
from technoir_tui.storage.campaign.state import State
from technoir_tui.storage.log.reader import EmptyLog


class NoSeatError(RuleError):
    """The seat's PC has been removed, or has retired."""

    label = ""


class _HandbookOnly(FolderShelf):
    """A fault in the house rules is not quoted, even by a hint that catches it."""

    def __init__(self, shelf: FolderShelf) -> None:
        super().__init__(shelf.folder)
        self._shelf = shelf

    def handbook(self) -> Handbook:
        with discreetly():
            return self._shelf.handbook()


def seen_state(world: World) -> State:
    campaign = sight.from_the_seats(world)
    return State(campaign.model_dump(mode="json", exclude_defaults=True), campaign)


class SeatDesk(Desk):
    """Its dice are its own, so that trying a line out changes no true roll.

    Of the log it has only the seat's own writing, which is read when a line asks for it.
    """

    def __init__(
        self, seen: State, shelf: FolderShelf, seat: str, written: Callable[[], Iterable[Writing]]
    ) -> None:
        super().__init__(seen, _HandbookOnly(shelf), EmptyLog(), random.Random(0))
        self.seat, self.written = seat, written


def seated(desk: Desk) -> Character:
    """The PC whose seat this desk is at."""
    pc = desk.campaign.characters.get(desk.seat)
    if not pc or not pc.pc or pc.retired:
        raise NoSeatError("This seat's character is no longer in the game. Ask the GM.")
    return pc
