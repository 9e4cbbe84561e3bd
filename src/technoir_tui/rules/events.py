"""What a move has to tell: a sentence for the log, and the facts behind it."""

from dataclasses import dataclass
from typing import Literal

# A beat is a change that belongs in the story even when the mechanics are left out.
EventKind = Literal["session", "scene", "note", "say", "roll", "beat", "change", "plot"]


# What happened, for the reports that must know more than an event's kind.
Topic = Literal[""]


@dataclass(frozen=True)
class Facts:
    """What an event says, as values. A field is text, a number, a switch, or a tuple of those."""

    who: str = ""  # a name, as it was then


@dataclass(frozen=True)
class Event:
    """The players get `public` and `public_facts`, and both are empty unless they are given."""

    kind: EventKind
    text: str
    public: str = ""
    about: tuple[str, ...] = ()  # ids
    topic: Topic = ""  # empty in an entry of format 1
    facts: Facts | None = None
    public_facts: Facts | None = None
