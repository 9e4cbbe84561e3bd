"""Facts of what a seat asks the GM for."""

from dataclasses import dataclass

from technoir_tui.rules.model.campaign import Asked
from technoir_tui.rules.model.fact import Fact, Filing, Party, Person, filed


@dataclass(eq=False)
class Requested(Fact):
    how: Asked
    pc: Person
    who: Party | None  # the connection, or the patient
    subject: Party | None  # of a lead
    what: str  # the hurt, the favor or the object
    words: str

    def filing(self) -> Filing:
        return filed("requested", self.pc)


@dataclass(eq=False)
class Declined(Fact):
    pc: Person
    why: str

    def filing(self) -> Filing:
        return filed("declined", self.pc)
