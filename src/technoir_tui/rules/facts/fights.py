"""Facts of contention and of vehicles."""

from typing import Literal, NamedTuple

from technoir_tui.rules.facts.people import FREE, Price
from technoir_tui.rules.model.campaign import Announcement
from technoir_tui.rules.model.character import TagState
from technoir_tui.rules.model.events import LoggedFacts
from technoir_tui.rules.model.fact import (
    Fact,
    Filing,
    Party,
    Person,
    Shared,
    facts_about,
    filed,
    groups_of,
    names_of,
)

FighterMoves = Literal["joins", "changes sides", "stays", "leaves", "passes"]


class FightBegun(Fact):
    ones: tuple[Person, ...]
    others: tuple[Person, ...]
    ambush: bool
    on_stage: bool

    def filing(self) -> Filing:
        people = self.ones + self.others
        facts = LoggedFacts(
            whom=names_of(self.ones), foes=names_of(self.others), groups=groups_of(people)
        )
        return filed("contention-begins", *people, kind="beat", facts=facts)


class FightEnded(Fact):
    fighters: tuple[Person, ...]  # none, if it ends because nobody is left
    on_stage: bool
    deserted: bool = False

    def filing(self) -> Filing:
        return filed("contention-ends")


class FighterMove(Shared):
    how: FighterMoves
    who: Person
    on_stage: bool

    def filing(self) -> Filing:
        if self.how == "passes":
            return self._filed("turn-passed", self.who)
        return self._filed("fighter-leaves" if self.how == "leaves" else "fighter-joins", self.who)


class RoundBegun(Fact):
    number: int
    skipped: tuple[str, ...]  # names

    def filing(self) -> Filing:
        return filed("round", facts=LoggedFacts(number=self.number))


class Hand(NamedTuple):
    holder: Party  # who stands for their whole group
    card: str


class CardsDealt(Fact):
    """With no hands, a joker was out and the deck is reshuffled."""

    hands: tuple[Hand, ...]

    def filing(self) -> Filing:
        return filed("cards")


class CardDrawn(Fact):
    people: tuple[Person, ...]
    card: str

    def filing(self) -> Filing:
        return filed("cards", *self.people)


class AnnouncedAsWritten(Fact):
    """A round or its cards, which format 2 held back as a sentence."""

    held: Announcement

    def filing(self) -> Filing:
        return filed(self.held.topic, facts=LoggedFacts(number=self.held.number))


class Ambushed(Fact):
    who: Person
    harm: int
    threshold: int

    def filing(self) -> Filing:
        return filed("surprise", self.who)


class Boarded(Fact):
    """These are now all who are in a vehicle, the driver first: for a scene, or as its crew."""

    how: Literal["aboard", "crew"]
    owner: Person
    vehicle: str
    riders: tuple[Person, ...]
    were: tuple[Person, ...] = ()

    def filing(self) -> Filing:
        facts = LoggedFacts(
            what=self.vehicle, whom=names_of(self.riders), groups=groups_of(self.riders)
        )
        about = self.riders if self.riders and self.how == "aboard" else (self.owner,)
        return filed("aboard", *about, facts=facts)


class LeftBehind(Fact):
    """A new boarding did not name them."""

    people: tuple[Person, ...]

    def filing(self) -> Filing:
        return filed("assumed")


class TagChange(Fact):
    who: Person
    vehicle: str
    tag: str
    state: TagState
    price: Price = FREE
    parts: int = 0  # Kreds

    def filing(self) -> Filing:
        return filed("object-changed", self.who, facts=facts_about(self.who, what=self.vehicle))
