"""What a seat's forms know beyond their commands."""

from contextlib import suppress
from typing import ClassVar

from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.seat import dealing
from technoir_tui.commands.seat.desk import seated
from technoir_tui.commands.seat.writing import own_note
from technoir_tui.errors import MalformedError
from technoir_tui.rules.goods import favors
from technoir_tui.rules.seat import seats
from technoir_tui.rules.story import creation
from technoir_tui.ui.shared.forms.guide import Guide, likely_verb


class SeatAct(Guide):
    """The adjective is asked for afterwards, once the roll says what it can pay for."""

    heading = "Action"
    first = "verb"
    hidden = ("severity", "text")
    placeholders: ClassVar[dict[str, str]] = {"dice": "action/push/hurt, as 521/64/3"}

    def shows(self, key: str) -> bool:
        return len(self.values["targets"]) > 1 if key == "via" else super().shows(key)

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        return [likely_verb(self.campaign, seated(self.desk))] if key == "verb" else None

    def needs(self) -> list[str]:
        return [*super().needs(), "dice"]

    def then(self) -> None:
        if seats.severities(self.campaign, seated(self.desk)):
            self.form.owner.open_form("suggest")


class SeatSuggest(Guide):
    heading = "Suggest an outcome"
    first = "text"
    never_blank = ("severity",)
    placeholders: ClassVar[dict[str, str]] = {"text": "Esc leaves it to the GM"}

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        return ["fleeting"] if key == "severity" else None


class SeatDefend(Guide):
    heading = "Defence"

    def is_skipped(self) -> bool:
        return not self.values["push"]

    def notes(self, facts: list[str]) -> list[str]:
        return [*facts, "Enter with nothing ticked lets it land."] if self.is_skipped() else facts

    def then(self) -> None:
        if not self.form.typed.get("push"):
            self.form.owner.run("accept")


class SeatProgram(Guide):
    first = "program"
    never_blank = ("program",)

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        return [each.label for each in choices[:1]] if key == "program" else None

    def shows(self, key: str) -> bool:
        return key != "adjective" or creation.missing(self.campaign, seated(self.desk))[key] > 0

    def needs(self) -> list[str]:
        return [*super().needs(), "adjective"]


class SeatBuy(Guide):
    rare = ("tags",)

    def shows(self, key: str) -> bool:
        if key == "splice":
            return self.usually(key)
        if key not in ("fix", "stable"):
            return True
        pc = self.campaign.characters.get(self.desk.seat)
        return bool(pc and any(each.kind == key for each in favors.open_to(self.campaign, pc)))

    def usually(self, flag: str) -> bool:
        return flag == "splice" and dealing.suits_a_splice(self.desk, self.values)


class SeatAsk(Guide):
    heading = "Ask a connection"
    placeholders: ClassVar[dict[str, str]] = {"text": "if you like"}


class SeatRestore(Guide):
    heading = "Mend someone"


class SeatEditNote(Guide):
    """It starts from the words as they are, so that a slip need not cost the whole note."""

    first = "number"
    placeholders: ClassVar[dict[str, str]] = {"number": "as on Me; or leave it, for the last"}

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        if key == "text":
            with suppress(MalformedError):
                return [own_note(self.desk, self.values["number"])[1].words]
        return None


GUIDES: dict[str, type[Guide]] = {
    "act": SeatAct,
    "suggest": SeatSuggest,
    "defend": SeatDefend,
    "program": SeatProgram,
    "buy": SeatBuy,
    "edit note": SeatEditNote,
    "ask": SeatAsk,
    "restore": SeatRestore,
}
