"""Facts of objects, Kreds, favors and push dice."""

from typing import Literal, NamedTuple

from technoir_tui.rules.model.character import PushDice
from technoir_tui.rules.model.city import Kit
from technoir_tui.rules.model.events import Topic
from technoir_tui.rules.model.fact import Fact, Filing, Party, Person, Shared, facts_about, filed
from technoir_tui.rules.model.vocabulary import FavorKind, Verb


class Payment(NamedTuple):
    kreds: int
    left: int | None = None  # none for an NPC, who counts no Kreds
    on_credit: bool = False  # it is owed to a stable


class ObjectChange(Shared):
    how: Literal[
        "bought", "given", "edited", "upgraded", "installed", "spliced", "sold", "lost", "returned"
    ]
    who: Person
    name: str
    tags: tuple[str, ...]  # in an upgrade, those that it adds
    payment: Payment | None = None
    was: str = ""  # its name before an edit
    implant: bool = False

    def filing(self) -> Filing:
        topic: Topic = "object-changed"
        if self.how in ("bought", "given"):
            topic = "object-gained"
        elif self.how in ("sold", "lost", "returned"):
            topic = "object-lost"
        return self._filed(topic, self.who, what=self.name)


class HandedOver(Fact):
    giver: Person
    taker: Person
    name: str
    tags: tuple[str, ...]

    def filing(self) -> Filing:
        facts = facts_about(self.taker, self.giver, what=self.name)
        return filed("object-gained", self.giver, self.taker, facts=facts)


class KredsMoved(Fact):
    how: Literal["earned", "paid"]
    pc: Person
    payment: Payment
    to: Person | None = None

    def filing(self) -> Filing:
        return filed("kreds", self.pc)


class DebtChange(Fact):
    pc: Person
    creditor: Party
    owed: int
    repaid: int | None = None  # none where the GM wrote the debt

    def filing(self) -> Filing:
        facts = facts_about(self.pc, self.creditor, number=self.owed)
        return filed("debt", self.pc, self.creditor, facts=facts)


class FavorChange(Fact):
    how: Literal["granted", "withdrawn"]
    pc: Person
    connection: Person
    favor: FavorKind
    limit: str = ""
    words: str = ""

    def filing(self) -> Filing:
        if self.how == "withdrawn":
            return filed("favor-withdrawn", self.pc, self.connection)
        facts = facts_about(self.pc, self.connection, what=self.favor, words=self.words)
        return filed("favor", self.pc, self.connection, facts=facts)


class DiceHanded(Fact):
    """None is the GM."""

    giver: Person | None
    taker: Person | None
    count: int

    def filing(self) -> Filing:
        return filed("push-dice", self.giver, self.taker)


class DiceTurned(Fact):
    """Dice are charged or discharged by the GM's word."""

    holder: Person | None
    dice: PushDice

    def filing(self) -> Filing:
        return filed("push-dice", self.holder)


class ResetScene(Fact):
    pc: Person

    def filing(self) -> Filing:
        return filed("push-dice", self.pc)


class GearListed(Fact):
    kit: Kit
    price: int
    replaces: bool

    def filing(self) -> Filing:
        return filed("rule")


class ProgramListed(Fact):
    name: str
    verbs: tuple[Verb, ...]
    replaces: bool

    def filing(self) -> Filing:
        return filed("rule")


class TableListed(Fact):
    name: str
    rows: int
    replaces: bool

    def filing(self) -> Filing:
        return filed("rule")


class Unlisted(Fact):
    name: str

    def filing(self) -> Filing:
        return filed("rule")
