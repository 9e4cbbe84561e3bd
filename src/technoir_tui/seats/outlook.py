"""All that a seat may see and do at one moment, as values that compare equal until it changes.

There are no ids here, whose serial numbers would count the secrets. A `name` or `label` is what a
seat's line calls the thing.
"""

from dataclasses import dataclass

from technoir_tui.dice import Odds, Pool
from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.table.board import Board
from technoir_tui.reports.table.last_roll import LastRoll
from technoir_tui.reports.table.portraits import Portrait
from technoir_tui.reports.writings import Writing
from technoir_tui.rules.model.vocabulary import FavorKind, Severity, Verb
from technoir_tui.rules.seat.suspense import Suspense
from technoir_tui.seats.case import Case

_NEWS = 6  # passages

# What a seat can do.


@dataclass(frozen=True)
class Prospect:
    """A pool, and its odds against each rating from 1 to 5, since the target's own is secret."""

    pool: Pool
    odds: tuple[Odds, ...]


@dataclass(frozen=True)
class TargetChoice:
    label: str
    pc: bool
    fighting: bool
    friend: bool
    down: str  # dead, unconscious, or nothing


@dataclass(frozen=True)
class SourceChoice:
    label: str
    tag_of: str = ""  # an object's name
    only_for: tuple[str, ...] = ()  # a relationship gives a die only in `helping` one of these


@dataclass(frozen=True)
class Moves:
    obstacle: str  # why this seat cannot roll now; empty if it can
    targets: tuple[TargetChoice, ...]  # foes in the fight first
    sources: tuple[SourceChoice, ...]
    dice: int  # push dice for a roll: all of them, since they recharge first
    hurt: tuple[str, ...]  # the adjectives that give a hurt die to any roll
    is_up: bool
    skipped: tuple[str, ...]  # whose turns a second roll in this round would pass over
    can_pass: bool
    severities: tuple[Severity, ...]  # that `suggest` can ask for; none unless their success waits


@dataclass(frozen=True)
class DefenceOwed:
    """An action that waits on this PC, and that they have not accepted."""

    actor: str
    verb: Verb
    result: float
    answer: Verb
    rating: int
    needed: int  # push dice that would stop it
    most: int  # that they can use
    sources: tuple[SourceChoice, ...]


# Making a character, and dealings with the GM.


@dataclass(frozen=True)
class ProgramChoice:
    name: str
    verbs: tuple[Verb, ...]  # each rises by 1
    ideas: tuple[str, ...]  # for its adjective
    open: bool  # this seat can take it now


@dataclass(frozen=True)
class FavorChoice:
    kind: FavorKind
    limit: str
    effect: str


@dataclass(frozen=True)
class ConnectionChoice:
    label: str
    pc: bool
    favors: tuple[FavorChoice, ...]
    favors_left: int  # while a character is made
    mine: bool
    relationship: str  # that this seat holds toward them
    open: bool  # this seat can `connect` to them now, or add a relationship


@dataclass(frozen=True)
class Ware:
    name: str
    category: str
    tags: tuple[str, ...]
    description: str
    price: int
    # Each flag of `buy` that this seat can use, and the price with it.
    deals: tuple[tuple[FavorKind, int], ...]


@dataclass(frozen=True)
class Pick:
    """Something that this seat has picked, and can take back."""

    label: str
    name: str
    detail: str


@dataclass(frozen=True)
class SessionZero:
    """What there is to make a character from. A late PC has one of their own."""

    city: str
    paragraphs: tuple[tuple[str, str], ...]  # technology, environment and society
    programs: tuple[ProgramChoice, ...]
    connections: tuple[ConnectionChoice, ...]
    relationships: tuple[str, ...]  # those of the nine that are left
    shop: tuple[Ware, ...]
    # The rest is a seat's own.
    trained: tuple[Pick, ...] = ()
    connected: tuple[Pick, ...] = ()
    favors: tuple[Pick, ...] = ()
    bought: tuple[Pick, ...] = ()
    wants_adjective: bool = False
    adjectives_owed: int = 0  # for programs that were taken without one
    may_feel: bool = False  # it can take another of the nine


@dataclass(frozen=True)
class Patient:
    name: str
    ailments: tuple[str, ...]
    primed: tuple[Verb, ...]


@dataclass(frozen=True)
class Dealings:
    """What a seat can ask the GM for, and what it has."""

    request: str  # as a sentence; empty with none
    declined: str | None  # the GM's reason
    contacts: tuple[str, ...]  # who can give a lead
    subjects: tuple[str, ...]  # to ask about, the newest first
    patients: tuple[Patient, ...]
    connections: tuple[ConnectionChoice, ...]  # its own, without the crew
    shop: tuple[Ware, ...]


@dataclass(frozen=True)
class Outlook:
    """The table's own link has nothing after `zero`."""

    campaign: str
    session: int
    in_session: bool
    scene: str
    gm_dice: int
    real_dice: bool  # `act` needs dice=FACES
    crew: tuple[Portrait, ...]
    met: tuple[Portrait, ...]
    board: Board | None
    last_roll: LastRoll | None
    waiting: Suspense | None
    moment: str  # tells the waiting action from any other, even one just like it
    told: tuple[Passage, ...]  # what leads and revealed links have told them, the newest first
    recent: tuple[Passage, ...]  # the end of their log, the newest first
    case: Case
    map_mark: str  # changes when their map does; empty while it has no node
    map_in_words: tuple[str, ...]  # a sentence for each link, then one for what floats
    zero: SessionZero | None
    me: Portrait | None = None
    whispers: tuple[Passage, ...] = ()  # to this seat, the newest first
    writings: tuple[Writing, ...] = ()  # all that this seat can correct, the newest first
    to_undo: str = ""  # its own last line, in words, if `undo` can take such a line back
    moves: Moves | None = None
    defence: DefenceOwed | None = None
    dealings: Dealings | None = None

    @property
    def can_deal(self) -> bool:
        """Nothing is on offer to a PC who is down."""
        return bool(self.zero or (self.dealings and self.dealings.shop))

    @property
    def is_fighting(self) -> bool:
        """This seat's own PC is on the board."""
        fighters = self.board.fighters if self.board else ()
        return any(self.me and each.who.name == self.me.name for each in fighters)

    @property
    def journal(self) -> tuple[Passage, ...]:
        """The newest first, each with its words as they were written."""
        pages = (each for each in self.writings if each.topic == "journal")
        return tuple(Passage("note", e.words, e.time, e.session, topic=e.topic) for e in pages)

    @property
    def private(self) -> dict[str, tuple[Passage, ...]]:
        """What this seat alone has, and its search covers beside the log."""
        return {"journal": self.journal, "whispers": self.whispers}

    @property
    def fresh_whisper(self) -> Passage | None:
        """The last one, until the next roll or scene."""
        turns = (each.time for each in self.recent if each.kind in ("roll", "scene", "session"))
        last_turn = next(turns, None)
        fresh = (each for each in self.whispers[:1] if not last_turn or each.time >= last_turn)
        return next(fresh, None)

    @property
    def fresh_lead(self) -> Passage | None:
        """The last thing that the crew was told, while it is news."""
        return next((each for each in self.told[:1] if each in self.recent[:_NEWS]), None)

    @property
    def fresh_deal(self) -> Passage | None:
        """The last favor or object that this PC got, while it is news."""
        deals = (each for each in self.recent[:_NEWS] if each.topic in ("favor", "object-gained"))
        return next((e for e in deals if self.me and e.facts and e.facts.who == self.me.name), None)

    def writing_of(self, passage: Passage) -> Writing | None:
        """This seat's own writing that a passage of their log or journal shows."""
        is_journal = passage.topic == "journal"
        if not (is_journal or (self.me and passage.signed == self.me.name)):
            return None
        words = passage.facts.words if passage.facts else passage.text
        shown = (passage.topic, passage.time, words)
        return next((e for e in self.writings if (e.topic, e.time, e.words) == shown), None)
