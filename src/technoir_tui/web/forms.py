"""From a form's fields to the line that a seat would type."""

from dataclasses import dataclass
from typing import Self
from urllib.parse import parse_qs

from technoir_tui.errors import MalformedError
from technoir_tui.seats.door import Seats
from technoir_tui.web import limits

_MOST_FIELDS = 200
# Each command, and the fields that its form may have.
_FIELDS = {
    "act": ("verb", "targets", "push", "via", "helping", "dice"),
    "suggest": ("severity", "text"),
    "defend": ("push",),
    "accept": (),
    "pass": (),
    "say": ("text",),
    ".": ("text",),
    "program": ("program", "adjective"),
    "connect": ("who", "relationship"),
    "favor": ("connection", "kind"),
    "buy": ("object", "tags", "fix", "splice", "stable", "vehicle", "implant"),
    "rename": ("name",),
}
# What to say of a field left empty. The command's own refusal would speak of typing a line.
_UNFILLED = {
    ("act", "verb"): "Pick a verb.",
    ("act", "targets"): "Pick a target.",
    ("defend", "push"): "Pick what helps you, or take it.",
    ("suggest", "text"): "Write an adjective.",
    ("say", "text"): "Write something first.",
    (".", "text"): "Write something first.",
    ("buy", "object"): "Pick something to buy.",
    ("rename", "name"): "Write a name.",
}


@dataclass(frozen=True)
class Submission:
    command: str
    words: dict[str, list[str]]
    ticket: str

    @classmethod
    def read(cls, encoded: bytes) -> Self:
        try:
            fields = parse_qs(encoded.decode(), max_num_fields=_MOST_FIELDS, errors="strict")
        except ValueError:
            fields = {}
        command = fields.get("do", [""])[-1]
        if command not in _FIELDS:
            raise MalformedError("That form cannot be read. Load the page again.")
        words = {name: _tidied(name, fields.get(name, [])) for name in _FIELDS[command]}
        return cls(command, words, fields.get("ticket", [""])[-1])

    def first(self, name: str) -> str:
        return next(iter(self.words.get(name, ())), "")

    def check(self) -> None:
        """A box has no `maxlength`, which would cut a paste short without a word."""
        if (length := len(self.first("text"))) > limits.TEXT:
            raise MalformedError(
                f"That is {length:,} characters, and {limits.TEXT:,} fit. Send it in parts."
            )
        for name, values in self.words.items():
            if not values and (advice := _UNFILLED.get((self.command, name))):
                raise MalformedError(advice)
        if len(self.words.get("targets", ())) > 1 and not self.first("via"):
            raise MalformedError("For several targets, pick what lets you reach them all.")

    def line(self, seats: Seats) -> str:
        return seats.line(self.command, **self.words)


def _tidied(name: str, values: list[str]) -> list[str]:
    if name == "targets":  # one may be ticked as the target and again among the others
        values = list(dict.fromkeys(values))
    return [each.strip().replace("\r\n", "\n") for each in values if each.strip()]
