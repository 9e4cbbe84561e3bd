"""One move at the table: the campaign that it changes, its dice, and what it has to tell."""

import random

from technoir_tui.dice import Faces, Pool, Roll, throw
from technoir_tui.errors import ForbiddenError, MalformedError
from technoir_tui.rules.campaign import Campaign, Node
from technoir_tui.rules.character import Character
from technoir_tui.rules.events import Event, EventKind
from technoir_tui.rules.world import Shelf, World
from technoir_tui.text import counted


class Play(World):
    def __init__(
        self, campaign: Campaign, shelf: Shelf, rng: random.Random, *, ruling: bool = False
    ) -> None:
        super().__init__(campaign, shelf)
        self.rng = rng
        self.ruling = ruling
        self.events: list[Event] = []
        self.rolled: list[Faces] = []

    def rehearsal(self) -> "Play":
        """A copy to try something on."""
        campaign = Campaign.model_validate(self.campaign.model_dump(exclude_defaults=True))
        return Play(campaign, self.shelf, self.rng, ruling=self.ruling)

    def forbid(self, broken: object, reason: str) -> None:
        """Refuse what breaks a rule, unless the GM has ruled that it stands."""
        if broken and not self.ruling:
            raise ForbiddenError(reason)

    def report(
        self,
        text: str,
        public: str,
        *about: Character | Node,
        kind: EventKind = "change",
    ) -> None:
        """Log something in two wordings: the GM's, and the players'."""
        self.events.append(Event(kind, text, public, tuple(each.id for each in about)))

    def note(
        self,
        text: str,
        *about: Character | Node,
        kind: EventKind = "change",
    ) -> None:
        """Log something for the GM alone."""
        self.report(text, "", *about, kind=kind)

    def tell(
        self,
        text: str,
        *about: Character,
        kind: EventKind = "change",
        public: str | None = None,
    ) -> None:
        """Log something that the players read too, if they know everyone it is about."""
        told = text if public is None else public
        self.report(text, told if all(who.known for who in about) else "", *about, kind=kind)

    def throw(self, count: int) -> Faces:
        self._may_roll(counted(count, "die", "dice"), "4" * count)
        return throw(count, self.rng)

    def roll(self, pool: Pool) -> Roll:
        self._may_roll(f"{pool} dice", "action/push/hurt")
        roll = pool.roll(self.rng)
        self.rolled += roll.groups
        return roll

    def _may_roll(self, dice: str, shape: str) -> None:
        if self.campaign.settings.realdice:
            raise MalformedError(f"Roll {dice} and add the faces, as in dice={shape}.")
