"""A character's sheet."""

import re
from typing import Literal

from pydantic import Field

from technoir_tui.rules.city import Offer
from technoir_tui.rules.vocabulary import Count, Model, Name, Polarity, Rating, Severity, Text, Verb
from technoir_tui.text import listed

# To the players: not met yet, met, or kept from them even in a fight.
Shown = Literal["unknown", "known", "hidden"]
TagState = Literal["working", "disabled", "destroyed"]

STOLEN = "stolen"
DYING, DEAD = "dying", "dead"


class PushDice(Model):
    charged: Count = 0
    discharged: Count = 0

    @property
    def total(self) -> int:
        return self.charged + self.discharged

    def recharge(self) -> None:
        self.charged, self.discharged = self.total, 0


class Ref(Model):
    """Someone or something by id. The name outlasts them, and follows a rename."""

    id: str
    name: Name


class Adjective(Model):
    text: Name
    severity: Severity = "fleeting"
    polarity: Polarity = "negative"
    injury: bool = False
    toward: list[Ref] = Field(default_factory=list)
    on: str = ""  # an object's id
    secret: bool = False
    session: Count = 0  # when it was given

    @property
    def label(self) -> str:
        if not self.toward:
            return self.text
        return f"{self.text} ({listed(ref.name for ref in self.toward)})"

    @property
    def body_part(self) -> str:
        found = re.search(r"\(([^()]+)\)$", self.text)
        return found[1] if found else ""

    @property
    def lasting(self) -> bool:
        return self.severity != "fleeting"

    @property
    def negative(self) -> bool:
        return self.polarity == "negative"

    @property
    def fate(self) -> str:
        """`dying` or `dead`, if it is that. A dead battery is neither."""
        text = self.text.casefold()
        fatal = text in (DYING, DEAD) and self.negative and self.lasting and not self.on
        return text if fatal else ""


class Tag(Model):
    name: Name
    state: TagState = "working"


class Object(Model):
    id: str = ""
    name: Name
    tags: list[Tag] = Field(default_factory=list)
    category: Text = ""
    vehicle: bool = False
    implant: bool = False
    crew: list[str] = Field(default_factory=list)  # of a vehicle; the pilot comes first

    def has(self, tag: str) -> bool:
        """Whether it has this tag in working order."""
        return tag in self.working_tags

    @property
    def working_tags(self) -> set[str]:
        return {tag.name.casefold() for tag in self.tags if tag.state == "working"}


class Debt(Model):
    to: Ref
    kreds: int = Field(ge=1)


class Leads(Model):
    """A lead table that the GM wrote: rows are ids of nodes."""

    unconnected: list[str] = Field(default_factory=list, max_length=6)
    connected: list[str] = Field(default_factory=list, max_length=6)


class Character(Model):
    id: str = Field(default="", exclude=True)
    name: Name
    order: int = 0
    pc: bool = False
    player: Text = ""
    group: Text = ""
    shown: Shown = "unknown"
    programs: list[Name] = Field(default_factory=list)
    verbs: dict[Verb, Rating] = Field(default_factory=dict)
    primed: list[Verb] = Field(default_factory=list)
    push: PushDice = Field(default_factory=PushDice)
    kreds: Count = 0
    connections: list[str] = Field(default_factory=list)
    wounded: bool = False  # gained a lasting injury in this scene
    owes_lethal: bool = False
    gone: bool = False  # dead past restoring
    retired: bool = False
    notes: Text = ""
    favors: list[Offer] = Field(default_factory=list)  # offered, in place of the city's list
    leads: Leads | None = None
    introduced: list[str] = Field(default_factory=list)  # cities where they have done so
    adjectives: list[Adjective] = Field(default_factory=list)
    objects: list[Object] = Field(default_factory=list)
    debts: list[Debt] = Field(default_factory=list)

    def rating(self, verb: Verb) -> int:
        return self.verbs.get(verb, 1)

    def holds(self, text: str) -> Adjective | None:
        return next((each for each in self.adjectives if each.text.casefold() == text), None)

    def drop(self, adjective: Adjective) -> None:
        # By identity: a character can hold the same adjective twice.
        self.adjectives = [each for each in self.adjectives if each is not adjective]
        self.review_injuries()

    def review_injuries(self) -> None:
        """With no injury there is nothing to roll, and only the dead are gone."""
        if not self.injuries:
            self.wounded = self.owes_lethal = False
        self.gone = self.gone and any(each.fate == DEAD for each in self.adjectives)

    @property
    def ref(self) -> Ref:
        return Ref(id=self.id, name=self.name)

    @property
    def known(self) -> bool:
        return self.pc or self.shown == "known"

    @property
    def injuries(self) -> list[Adjective]:
        return [each for each in self.adjectives if each.injury]

    @property
    def harm(self) -> list[Adjective]:
        """What it would take restoration to remove."""
        return [each for each in self.adjectives if each.negative and each.lasting]
