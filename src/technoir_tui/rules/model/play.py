"""One move at the table: the campaign that it changes, its dice, and the facts that it states."""

import random
from typing import Any

from technoir_tui.dice import Faces, Pool, Roll, throw
from technoir_tui.errors import ForbiddenError, MalformedError
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.fact import Fact
from technoir_tui.rules.model.world import Shelf, World
from technoir_tui.text import counted


class Play(World):
    def __init__(
        self, campaign: Campaign, shelf: Shelf, rng: random.Random, *, ruling: bool = False
    ) -> None:
        super().__init__(campaign, shelf)
        self._dice = rng  # their faces are written into the line
        self.rng = rng  # for any other chance
        self.ruling = ruling
        self.facts: list[Fact] = []
        self.rolled: list[Faces] = []
        self.moved_on = False  # from an action that was waiting

    def rehearsal(self) -> "Play":
        """A copy to try something on."""
        campaign = Campaign.model_validate(self.campaign.model_dump(exclude_defaults=True))
        return Play(campaign, self.shelf, self._dice, ruling=self.ruling)

    def forbid(self, broken: object, reason: str) -> None:
        """Refuse what breaks a rule, unless the GM has ruled that it stands."""
        if broken and not self.ruling:
            raise ForbiddenError(reason)

    def record(self, fact: Fact) -> None:
        """State what has happened. Who may know of it, and in what words, is decided later."""
        self.facts.append(fact)

    def throw(self, count: int) -> Faces:
        self._may_roll(counted(count, "die", "dice"), "4" * count)
        return throw(count, self._dice)

    def roll(self, pool: Pool) -> Roll:
        self._may_roll(f"{pool} dice", "action/push/hurt")
        roll = pool.roll(self._dice)
        self.rolled += roll.groups
        return roll

    def keep(self, key: str, value: Any) -> None:
        """Note something that came from outside the campaign, as JSON, for `recall`."""

    def recall(self, key: str) -> Any:
        """What this move kept when it was first made, if a mend is making it again; else None."""
        return None

    def _may_roll(self, dice: str, shape: str) -> None:
        if self.campaign.settings.realdice:
            raise MalformedError(f"Roll {dice} and add the faces, as in dice={shape}.")
