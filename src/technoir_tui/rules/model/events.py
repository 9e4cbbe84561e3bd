"""An event as the log stores it: two sentences, and the facts behind each in one flat form."""

from dataclasses import dataclass, field
from typing import Literal

# A beat is a change that belongs in the story even when the mechanics are left out.
EventKind = Literal["session", "scene", "note", "say", "roll", "beat", "change", "plot"]

# What happened. Each comment names the facts that go with it, beyond `who` and `whom`.
Topic = Literal[
    "",  # an entry of format 1 whose sentence is all that is known
    "other",  # bookkeeping that no report asks about
    # The frame of the story.
    "campaign-begins",
    "session-begins",  # number
    "session-ends",  # number
    "scene-begins",  # what: the title; whom: the cast of a scene apart
    "scene-resumes",  # what: the title
    "scene-retitled",  # what
    "scene-ends",  # what
    "travel",  # what: the city
    "note",
    "say",  # from a seat: who, words
    "journal",  # who, words
    "whisper",  # whom, words
    "requested",  # who asks the GM for something
    "declined",
    "recap",  # the GM's summary of session number
    # Rolls. Each has the faces and the result, as far as its reader may know them.
    "action",  # verb, helping, unopposed, answers, ratings, beaten, success
    "defence",  # who reacts; whom: the actor, then the target; verb, ratings, success: it holds
    "restoration",  # who heals whom; what: the ailment; verb, success
    "lethal-roll",  # success: they pull through
    "plain-roll",
    "table-roll",  # what: the table; about: the question; words: the answer; whom: its nodes
    "action-waits",
    "action-closed",
    "suggested",  # what, severity
    "accepted",
    "outcome-lost",  # what: the words that were typed
    "assumed",  # something that the program took for granted
    # Adjectives: what is the label. With severity, polarity, injury, on and pc.
    "adjective-gained",
    "adjective-changed",
    "adjective-lost",
    "harmed",  # a lasting negative adjective
    "healed",  # restoration took one away
    "stabilised",  # an injury no longer counts toward death
    "dying",
    "died",
    "revived",  # restoration took `dead` away
    "gone",  # dead past restoring
    "lethal-owed",  # number: the dice
    "lethal-waived",
    "primed",  # verb
    "trained",  # verb, number: the rating; success: it rose
    # Contention.
    "contention-begins",  # whom against foes
    "contention-ends",
    "round",  # number
    "fighter-joins",
    "fighter-leaves",
    "turn-passed",
    "cards",
    "surprise",
    # People.
    "pc-joins",
    "pc-retires",  # what: `dead`, if the players know that they are
    "pc-returns",
    "pc-away",
    "npc-made",
    "sheet-changed",
    "sheet-removed",
    "renamed",  # who is now called what
    "merged",  # who proves to be what
    "connected",  # who, a PC, gains whom
    "disconnected",
    "introduced",  # who introduces whom[0], a PC, to whom[1]
    # Goods: what is the object or the favor, and number the Kreds.
    "favor",  # who, a PC, has it from whom; words: the GM's details
    "favor-withdrawn",
    "object-gained",
    "object-changed",
    "object-lost",
    "aboard",  # whom: those aboard, the driver first
    "kreds",
    "debt",
    "push-dice",
    # The mystery.
    "lead",  # who asks whom; about; what: the node it gives; words: what they are told
    "told",  # the same, once they have heard it; again
    "plan",  # number, words
    "truth",  # words
    "revealed",  # what: a node or an NPC
    "link-revealed",  # ends, mutual; words: the label, as the players hear it
    "offstage-revealed",  # changes: what has become of who; in format 2, words
    "hidden",
    "node-placed",  # what
    "node-changed",
    "node-removed",
    "node-resolved",
    "jotted",  # words
    "link-drawn",  # ends, mutual, number; words: the label
    "link-removed",
    "link-owed",
    "map",  # the seed, a new story, the drawing
    "city",
    "rule",
]


@dataclass(frozen=True, slots=True)  # thousands are kept
class LoggedFacts:
    """What an event says, as values. A field is text, a number, a switch, or a tuple of those.

    Names are as they were then. There are no ids, whose serial numbers would count the secrets.
    """

    who: str = ""
    pc: bool = False  # `who` is one
    whom: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    met: tuple[str, ...] = ()  # NPCs whom the players meet here, whatever the topic
    what: str = ""
    about: str = ""
    words: str = ""
    number: int = 0
    again: bool = False  # these words take the place of earlier ones
    # Each member of a group among these names, with the group. It says no more of what happened.
    groups: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    changes: tuple[tuple[str, ...], ...] = ()  # see `CaughtUp`
    # An adjective.
    severity: str = ""
    polarity: str = ""
    injury: bool = False
    on: str = ""  # an object's name
    alike: tuple[str, ...] = ()  # NPCs of whom the same is said as of `who`
    by: str = ""  # whose action gave it, with `verb`
    of_the_last_roll: bool = False  # format 2 named no cause, and this may be its outcome
    # A roll.
    verb: str = ""
    helping: bool = False
    unopposed: bool = False
    action: tuple[int, ...] = ()
    push: tuple[int, ...] = ()
    hurt: tuple[int, ...] = ()
    has_result: bool = False  # a result can be 0, so this says whether the reader has it
    result: float = 0.0
    answers: tuple[str, ...] = ()  # a verb for each of `whom`; empty where it is secret
    ratings: tuple[int, ...] = ()  # likewise; 0 where it is secret
    beaten: tuple[str, ...] = ()
    success: bool = False
    # A link.
    ends: tuple[str, ...] = ()
    mutual: bool = False


@dataclass(frozen=True)
class Event:
    """The players get `public` and `public_facts`, and both are empty unless they are given."""

    kind: EventKind
    text: str
    public: str = ""
    about: tuple[str, ...] = ()  # ids
    topic: Topic = ""
    facts: LoggedFacts | None = None
    public_facts: LoggedFacts | None = None
    # Ids that it is found under too, with no part in it. A lead has its node and its link first.
    mentions: tuple[str, ...] = ()
