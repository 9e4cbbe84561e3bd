"""Facts of the plot map, of leads, and of what the GM reveals."""

from typing import Literal

from technoir_tui.dice import Faces
from technoir_tui.rules.model.character import Adjective, Object
from technoir_tui.rules.model.events import LoggedFacts, Topic
from technoir_tui.rules.model.fact import (
    Fact,
    Filing,
    Party,
    Person,
    Shared,
    facts_about,
    filed,
    names_of,
)
from technoir_tui.rules.model.vocabulary import NodeKind


class NodeChange(Fact):
    how: Literal["placed", "revised", "resolved", "reopened", "removed", "owes"]
    node: Party
    kind: NodeKind
    description: str = ""

    def filing(self) -> Filing:
        topic = _NODE_TOPICS.get(self.how, "node-changed")
        return filed(topic, self.node, kind="plot", facts=LoggedFacts(what=self.node.name))


_NODE_TOPICS: dict[str, Topic] = {
    "placed": "node-placed",
    "resolved": "node-resolved",
    "removed": "node-removed",
    "owes": "link-owed",
}


class LinkChange(Fact):
    """A link that is `waiting` has been revealed, and shows once its ends are."""

    how: Literal["drawn", "followed", "removed", "revealed", "waiting", "hidden"]
    number: int
    ends: tuple[Party, ...]
    label: str
    mutual: bool
    unrevealed: tuple[str, ...] = ()  # the names of the ends that it waits for
    was: str = ""  # the words in which they saw it before

    def filing(self) -> Filing:
        if self.how in ("waiting", "hidden"):
            return filed("hidden", *self.ends, kind="plot")
        facts = LoggedFacts(
            ends=names_of(self.ends),
            mutual=self.mutual,
            words=self.label,
            number=self.number,
            about=self.was,
        )
        return filed(_LINK_TOPICS.get(self.how, "other"), *self.ends, kind="plot", facts=facts)


_LINK_TOPICS: dict[str, Topic] = {
    "drawn": "link-drawn",
    "removed": "link-removed",
    "revealed": "link-revealed",
}


class Seeded(Fact):
    corners: tuple[tuple[Party, Faces], ...]

    def filing(self) -> Filing:
        return filed("map", kind="plot")


class StoryTurn(Fact):
    how: Literal["starts", "removed"]
    number: int
    nodes: tuple[Party, ...] = ()

    def filing(self) -> Filing:
        return filed("map", *self.nodes, kind="plot")


class MapTidied(Fact):
    players: bool
    gently: bool
    moved: tuple[Party, ...]

    def filing(self) -> Filing:
        return filed("map", kind="plot")


class NodeArranged(Fact):
    how: Literal["moved", "pinned", "unpinned"]
    node: Party
    way: str = ""

    def filing(self) -> Filing:
        return filed("map")


class LeadGiven(Fact):
    """It mentions its node and its link first, which is how `told` finds them."""

    pc: Person
    connection: Person | None  # none for a clue that the PC found
    asked: Party | None
    found: Party | None
    told: str
    faces: Faces = ()  # none, if the GM picked
    column: str = ""  # of the connection's table; none for the master table
    for_players: bool = False

    def filing(self) -> Filing:
        facts = facts_about(
            *filter(None, [self.pc, self.connection]),
            about=self.asked.name if self.asked else "",
            what=self.found.name if self.found else "",
            words=self.told,
        )
        return filed("lead", self.pc, self.connection, kind="plot", facts=facts)


class LeadTold(Fact):
    pc: Person | None
    connection: Person | None
    subjects: tuple[Party, ...]  # the lead's own node comes last
    words: str
    again: bool
    their_words: str = ""  # with each `@name` as the players have it
    link: str = ""  # its id
    nodes: tuple[str, ...] = ()  # the ids of all that it reveals
    is_a_clue: bool = False  # it was found, and had from nobody

    def filing(self) -> Filing:
        facts = LoggedFacts(
            who=self.pc.name if self.pc else "",
            pc=True,
            whom=(self.connection.name,) if self.connection else (),
            about=self.subjects[0].name if len(self.subjects) > 1 else "",
            what=self.subjects[-1].name if self.subjects else "",
            words=self.words,
            again=self.again,
        )
        return filed("told", self.pc, self.connection, *self.subjects, kind="plot", facts=facts)


class LeadWaived(Fact):
    def filing(self) -> Filing:
        return filed("other", kind="plot")


class LeadTableChange(Fact):
    how: Literal["written", "removed"]
    who: Person

    def filing(self) -> Filing:
        return filed("city", self.who, kind="plot")


class Jotted(Fact):
    how: Literal["added", "rewritten"]
    thing: Party
    words: str

    def filing(self) -> Filing:
        return filed(
            "jotted", kind="plot", facts=LoggedFacts(what=self.thing.name, words=self.words)
        )


class TruthWritten(Fact):
    words: str

    def filing(self) -> Filing:
        return filed("truth", kind="plot", facts=LoggedFacts(words=self.words))


class Revealed(Shared):
    who: Party

    def filing(self) -> Filing:
        return self._filed("revealed", self.who, "plot", what=self.who.name)


class Appeared(Shared):
    """Someone whom the players know is now in front of them."""

    who: Party

    def filing(self) -> Filing:
        return self._filed("other", self.who)


class Hidden(Shared):
    who: Party

    def filing(self) -> Filing:
        return self._filed("hidden", self.who)


class CaughtUp(Fact):
    """The players learn what became of someone off stage."""

    who: Party
    gained: tuple[Adjective, ...] = ()
    lost: tuple[Adjective, ...] = ()
    objects: tuple[Object, ...] = ()  # new to them, or changed
    objects_lost: tuple[Object, ...] = ()

    @property
    def changes(self) -> tuple[tuple[str, ...], ...]:
        """Each is its sort, then a label or an object's name, then the object's broken tags."""
        return (
            *(("gained", each.label) for each in self.gained),
            *(("lost", each.label) for each in self.lost),
            *(("object", each.name, *each.broken_tags) for each in self.objects),
            *(("object-lost", each.name) for each in self.objects_lost),
        )

    def filing(self) -> Filing:
        facts = LoggedFacts(who=self.who.name, changes=self.changes)
        return filed("offstage-revealed", self.who, kind="plot", facts=facts)
