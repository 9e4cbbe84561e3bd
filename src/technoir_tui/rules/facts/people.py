"""Facts of who is in the game, and of their sheets."""

from typing import Literal, NamedTuple

from technoir_tui.rules.model.campaign import Exposure
from technoir_tui.rules.model.character import DEAD, Adjective
from technoir_tui.rules.model.events import EventKind, LoggedFacts, Topic
from technoir_tui.rules.model.fact import (
    Fact,
    Filing,
    Party,
    Person,
    Shared,
    facts_about,
    filed,
)
from technoir_tui.rules.model.vocabulary import Verb
from technoir_tui.text import listed

Ratings = dict[Verb, int]
AdjectiveMove = Literal["gained", "revised", "lost", "cleared", "outlasted", "healed"]


class PcJoined(Fact):
    pc: Person
    verbs: Ratings
    adjectives: tuple[str, ...]

    def filing(self) -> Filing:
        return filed("pc-joins", self.pc)


class NpcsMade(Fact):
    how: Literal["new", "enters"]
    people: tuple[Person, ...]
    verbs: Ratings
    hidden: bool

    def filing(self) -> Filing:
        return filed("npc-made", *self.people)


class Departure(Shared):
    """Someone leaves the game, for a night or for good, or comes back."""

    how: Literal["retires", "buried", "returns", "away", "back", "removed"]
    who: Person

    def filing(self) -> Filing:
        if self.how in ("retires", "buried"):
            fate = DEAD if self.how == "buried" else ""
            return filed("pc-retires", self.who, facts=facts_about(self.who, what=fate))
        if self.how == "removed":
            return self._filed("sheet-removed", self.who)
        return filed("pc-away" if self.how == "away" else "pc-returns", self.who)


class Renamed(Fact):
    who: Party
    old: str
    new: str

    def filing(self) -> Filing:
        kind: EventKind = "change" if isinstance(self.who, Person) else "plot"
        return filed("renamed", self.who, kind=kind, facts=LoggedFacts(who=self.old, what=self.new))


class Disguised(Shared):
    """The GM sets the players' name for someone."""

    who: Person
    old: str
    new: str
    group: str = ""  # if it is their name for the whole group

    def filing(self) -> Filing:
        return self._filed("other", self.who)


class GroupRenamed(Fact):
    old: str
    new: str

    def filing(self) -> Filing:
        return filed("renamed", facts=LoggedFacts(who=self.old, what=self.new))


class Merged(Fact):
    """The mask proves to be the real one."""

    mask: Party
    real: Party
    unmasked: bool  # in front of the players

    def filing(self) -> Filing:
        facts = LoggedFacts(who=self.mask.name, what=self.real.name)
        return filed("merged", self.real, kind="plot", facts=facts)


class NameShared(Fact):
    """A player has taken a name that a secret has too."""

    name: str

    def filing(self) -> Filing:
        return filed("assumed")


class ProgramChange(Fact):
    how: Literal["trains", "drops"]
    pc: Person
    program: str
    verbs: Ratings

    def filing(self) -> Filing:
        return filed("sheet-changed", self.pc)


class SheetFilled(Fact):
    """What `fill` picked, but for connections, each of whom has a fact of their own."""

    pc: Person
    programs: tuple[str, ...]
    verbs: Ratings
    adjectives: tuple[str, ...]
    relationships: tuple[tuple[str, Party], ...]
    objects: tuple[str, ...]
    kreds: int  # left

    def filing(self) -> Filing:
        return filed("sheet-changed", self.pc)


class SheetWritten(Shared):
    """None is a part that was left as it is."""

    who: Person
    verbs: Ratings
    primed: tuple[Verb, ...] | None
    kreds: int | None
    player: str | None

    def filing(self) -> Filing:
        return self._filed("sheet-changed", self.who)


class SheetNoted(Fact):
    """A part of a sheet that is the GM's alone."""

    part: Literal["favors", "notes"]
    who: Person
    words: tuple[str, ...]

    def filing(self) -> Filing:
        return filed("sheet-changed", self.who)


class ConnectionChange(Fact):
    how: Literal["connected", "disconnected", "introduced"]
    pc: Person
    other: Person
    by: Person | None = None  # who introduces them
    by_a_bond: bool = False  # a locked relationship made it, and is no meeting

    def filing(self) -> Filing:
        return filed(self.how, self.by, self.pc, self.other)


class Price(NamedTuple):
    """The push dice that an outcome cost."""

    dice: int = 0
    taker: Person | None = None  # none is the GM
    moved: bool = False  # they went from one holder to another


FREE = Price()


class Cause(NamedTuple):
    """The action that gave an adjective."""

    actor: Person
    verb: Verb
    exposure: Exposure


class AlreadyHeld(Shared):
    """Someone is about to hold an adjective twice."""

    who: Person
    label: str

    def filing(self) -> Filing:
        return self._filed("assumed", self.who)


class AdjectiveChange(Shared):
    how: AdjectiveMove
    who: Person
    adjective: Adjective
    on: str  # the name of the object that it sits on
    was: Adjective | None = None  # before it was revised
    price: Price = FREE
    parties: tuple[Person, ...] = ()  # the actor and the target, if an action did it
    for_all_to_see: bool = False  # the GM has said so
    cause: Cause | None = None

    def filing(self) -> Filing:
        adjective = self.adjective
        kind: EventKind = "beat" if adjective.lasting and adjective.negative else "change"
        return self._filed(
            self._topic(),
            self.who,
            kind,
            what=adjective.label,
            about=self.was.label if self.was else "",
            severity=adjective.severity,
            polarity=adjective.polarity,
            injury=adjective.injury,
            on=self.on,
            by=self.cause.actor.name if self.cause else "",
            verb=self.cause.verb if self.cause else "",
        )

    def _topic(self) -> Topic:
        if self.how == "healed":
            return "revived" if self.adjective.fate == DEAD else "healed"
        if self.how not in ("gained", "revised"):
            return "adjective-lost"
        topic = _topic_of_gain(self.adjective)
        # To the story, a wound that turns lasting or fatal is a new one.
        if self.was and topic in (_topic_of_gain(self.was), "adjective-gained"):
            return "adjective-changed"
        return topic


def _topic_of_gain(adjective: Adjective) -> Topic:
    if adjective.fate:
        return "died" if adjective.fate == DEAD else "dying"
    return "harmed" if adjective.lasting and adjective.negative else "adjective-gained"


class FateHeld(Fact):
    """Neither `dying` nor `dead` is held twice."""

    who: Person
    held: Adjective
    given: Adjective
    price: Price

    def filing(self) -> Filing:
        return filed("adjective-changed", self.who)


class ShakenOff(Shared):
    """What is fleeting clears at a scene's end."""

    who: Person
    adjectives: tuple[Adjective, ...]
    believed: tuple[Adjective, ...] = ()  # those that the players thought were there
    on_stage: bool = True  # the scene that ends

    def filing(self) -> Filing:
        labels = listed(each.label for each in self.adjectives)
        return self._filed("adjective-lost", self.who, what=labels, severity="fleeting")
