"""Facts of what a seat asks the GM for."""

from technoir_tui.rules.model.campaign import Asked
from technoir_tui.rules.model.fact import Fact, Filing, Party, Person, filed


class Requested(Fact):
    how: Asked
    pc: Person
    who: Party | None  # the connection, or the patient
    subject: Party | None  # of a lead
    what: str  # the hurt, the favor or the object
    words: str

    def filing(self) -> Filing:
        return filed("requested", self.pc)


class Declined(Fact):
    pc: Person
    why: str

    def filing(self) -> Filing:
        return filed("declined", self.pc)
