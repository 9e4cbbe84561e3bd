"""What a command has at hand: the move being made, and all beside it that the rules ignore."""

import random
from typing import Literal

from technoir_tui.reports.replies import Reply
from technoir_tui.rules.play import Play
from technoir_tui.storage.campaign.entries import Amendment
from technoir_tui.storage.campaign.log import Log
from technoir_tui.storage.campaign.shelf import FolderShelf
from technoir_tui.storage.campaign.state import Document, State


class Desk(Play):
    shelf: FolderShelf

    def __init__(
        self,
        state: State,
        shelf: FolderShelf,
        log: Log,
        rng: random.Random,
        *,
        ruling: bool = False,
    ) -> None:
        super().__init__(state.working_copy(), shelf, rng, ruling=ruling)
        self.log = log
        self.drawings: Document = dict(state.drawing)
        self.tidied: Document = {}  # worked out before the lock was taken
        self.reply: list[Reply] = []  # shown, and not logged
        self.amendment: tuple[int, Amendment, str] | None = None
        self.rewind: Literal["undo", "redo"] | None = None
        self.only_a_preview = False
