"""From a form's fields to the line that a seat would type. A field is named by its parameter."""

from dataclasses import dataclass
from typing import Self
from urllib.parse import parse_qs

from technoir_tui.commands.language.registry import Command, Param
from technoir_tui.commands.seat.language import SEAT
from technoir_tui.errors import MalformedError, RuleError
from technoir_tui.seats.door import Seats
from technoir_tui.web import limits

_MOST_FIELDS = 200


@dataclass(frozen=True)
class Submission:
    command: Command
    words: dict[str, list[str]]
    ticket: str
    moment: str  # of the waiting action that it answers
    needs: list[str]  # parameters that this form asks for, though a line may go without

    @classmethod
    def read(cls, encoded: bytes) -> Self:
        try:
            fields = parse_qs(encoded.decode(), max_num_fields=_MOST_FIELDS, errors="strict")
        except ValueError:
            fields = {}
        if not (command := SEAT.commands.get(fields.get("do", [""])[-1])):
            raise MalformedError("That form cannot be read. Load the page again.")
        words = {each.key: _tidied(each, fields.get(each.key, [])) for each in command.params}
        ticket, moment = (fields.get(name, [""])[-1] for name in ("ticket", "moment"))
        return cls(command, words, ticket, moment, fields.get("needs", []))

    def first(self, name: str) -> str:
        return next(iter(self.words.get(name, ())), "")

    @property
    def unfilled(self) -> list[Param]:
        needed = (each for each in self.command.params if each.required or each.key in self.needs)
        return [each for each in needed if not self.words[each.key]]

    def check(self) -> None:
        """A box has no `maxlength`, which would cut a paste short without a word."""
        if (length := len(self.first("text"))) > limits.TEXT:
            raise MalformedError(
                f"That is {length:,} characters, and {limits.TEXT:,} fit. Send it in parts."
            )
        if self.unfilled:
            raise MalformedError(_advice(self.unfilled[0]))
        if len(self.words.get("targets", ())) > 1 and not self.first("via"):
            raise MalformedError("For several targets, pick what lets you reach them all.")

    def line_to_run(self, seats: Seats, seat: str) -> str:
        """One that is sent again may itself have ended the action, and gets its first answer."""
        is_stale = self.moment and self.moment != seats.outlook("").moment
        if is_stale and not self.has_run(seats, seat):
            raise RuleError("That was for an action that is over. Look at the table again.")
        return self.line(seats)

    def has_run(self, seats: Seats, seat: str) -> bool:
        return seats.has_run(seat, self.line(seats), self.ticket)

    def line(self, seats: Seats) -> str:
        return seats.line(self.command.name, **self.words)


def _advice(empty: Param) -> str:
    """The command's own refusal would speak of typing a line."""
    if empty.key == "push":
        return "Pick what helps you."
    if not (empty.kind and empty.kind.choices) or empty.kind.free:
        return "Write something first." if empty.key == "text" else f"Fill in the {empty.key}."
    noun = empty.kind.noun
    return f"Pick {'an' if noun[0] in 'aeiou' else 'a'} {noun}."


def _tidied(param: Param, values: list[str]) -> list[str]:
    if param.many:  # one may be ticked as the target and again among the others
        values = list(dict.fromkeys(values))
    return [each.strip().replace("\r\n", "\n") for each in values if each.strip()]
