"""One move at the table: the campaign that it changes, its dice, and what it has to tell."""

import random
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from technoir_tui.dice import Faces, Pool, Roll, throw
from technoir_tui.errors import ForbiddenError, MalformedError
from technoir_tui.rules.model.campaign import Campaign, Node
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.events import Event, EventKind, Facts, Topic
from technoir_tui.rules.model.world import Shelf, World
from technoir_tui.text import counted


def facts_about(*about: Character | Node, **more: Any) -> Facts | None:
    """The first is `who`, and the rest are `whom`."""
    if not about:
        return Facts(**more) if more else None
    first, *rest = about
    pc = isinstance(first, Character) and first.pc
    return Facts(who=first.name, pc=pc, whom=names_of(rest), **more)


def names_of(people: Iterable[Character | Node]) -> tuple[str, ...]:
    return tuple(each.name for each in people)


class Play(World):
    def __init__(
        self, campaign: Campaign, shelf: Shelf, rng: random.Random, *, ruling: bool = False
    ) -> None:
        super().__init__(campaign, shelf)
        self._dice = rng  # their faces are written into the line
        self.rng = rng  # for any other chance
        self.ruling = ruling
        self.events: list[Event] = []
        self.rolled: list[Faces] = []
        self.newly_met: list[Character] = []  # for the facts of the next public event
        self.disclosed: set[str] = set()  # ids of those whose change the GM has made public
        self.moved_on = False  # from an action that was waiting

    def rehearsal(self) -> "Play":
        """A copy to try something on."""
        campaign = Campaign.model_validate(self.campaign.model_dump(exclude_defaults=True))
        return Play(campaign, self.shelf, self._dice, ruling=self.ruling)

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
        topic: Topic = "other",
        facts: Facts | None = None,
        public_facts: Facts | None = None,
    ) -> None:
        """Log something in two wordings: the GM's, and the players'."""
        facts = facts or facts_about(*about)
        if public and self.newly_met:
            met, self.newly_met = tuple(who.name for who in self.newly_met), []
            facts = replace(facts or Facts(), met=met)
            public_facts = replace(public_facts or Facts(), met=met)
        ids = tuple(each.id for each in about)
        public_facts = (public_facts or Facts()) if public else None
        self.events.append(Event(kind, text, public, ids, topic, facts, public_facts))

    def note(
        self,
        text: str,
        *about: Character | Node,
        kind: EventKind = "change",
        topic: Topic = "other",
        facts: Facts | None = None,
    ) -> None:
        """Log something for the GM alone."""
        self.report(text, "", *about, kind=kind, topic=topic, facts=facts)

    def tell(
        self,
        text: str,
        *about: Character,
        kind: EventKind = "change",
        topic: Topic = "other",
        facts: Facts | None = None,
        public: str | None = None,
        public_facts: Facts | None = None,
    ) -> None:
        """Log something that the players read too, if they know everyone it is about.

        They share the GM's facts only where they share the GM's wording.
        """
        facts = facts or facts_about(*about)
        if public is None:
            public, public_facts = text, facts
        if not all(who.known for who in about):
            public = ""
        self.report(
            text, public, *about, kind=kind, topic=topic, facts=facts, public_facts=public_facts
        )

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
