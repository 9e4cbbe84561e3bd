"""Facts of sessions, scenes and plans, and what the table writes."""

from dataclasses import replace
from typing import Literal

from technoir_tui.rules.model.events import EventKind, LoggedFacts
from technoir_tui.rules.model.fact import (
    Fact,
    Filing,
    Party,
    Person,
    facts_about,
    filed,
    names_of,
)

PlanMove = Literal["written", "ticked", "unticked", "played", "resolved", "dropped"]


class CampaignBegun(Fact):
    city: str

    def filing(self) -> Filing:
        return filed("campaign-begins")


class CampaignRenamed(Fact):
    old: str
    new: str

    def filing(self) -> Filing:
        return filed("other")


class RuleSwitched(Fact):
    name: str
    value: bool | int

    def filing(self) -> Filing:
        return filed("rule")


class SessionTurn(Fact):
    how: Literal["begins", "ends"]
    number: int

    def filing(self) -> Filing:
        if self.how == "begins":
            return filed("session-begins", kind="session", facts=LoggedFacts(number=self.number))
        return filed("session-ends", facts=LoggedFacts(number=self.number))


class SceneTurn(Fact):
    how: Literal["begins", "retitled", "ends", "cut", "back"]
    on_stage: bool
    title: str = ""
    cast: tuple[Person, ...] = ()  # of a scene apart; in a cut, whom the table follows

    def filing(self) -> Filing:
        titled = LoggedFacts(what=self.title)
        if self.how == "ends":
            return filed("scene-ends")
        if self.how == "retitled":
            return filed("scene-retitled", facts=titled)
        if self.how == "begins":
            facts = replace(titled, whom=names_of(self.cast))
            return filed("scene-begins", *self.cast, kind="scene", facts=facts)
        return filed("scene-resumes", *self.cast, kind="scene", facts=titled)


class Travelled(Fact):
    city: str

    def filing(self) -> Filing:
        return filed("travel", kind="plot", facts=LoggedFacts(what=self.city))


class Written(Fact):
    """Words of the GM's or, with an author, of a player's."""

    how: Literal["note", "say", "journal", "recap"]
    words: str
    author: Person | None = None
    session: int = 0  # of a recap
    their_words: str = ""  # with each `@name` as the players have it
    on: str = ""  # the players' name for what a player has jotted it on

    def filing(self) -> Filing:
        kind: EventKind = "note" if self.how in ("note", "journal") else "say"
        if self.author:
            facts = facts_about(self.author, what=self.on, words=self.words)
            return filed("jotted" if self.on else self.how, self.author, kind=kind, facts=facts)
        numbered = LoggedFacts(number=self.session) if self.how == "recap" else None
        return filed(self.how, kind=kind, facts=numbered)


class Rewritten(Fact):
    """Something in the log is corrected or remarked on. With no words, it is taken out."""

    what: Literal["note", "remark", "recap", "entry"]
    number: int  # of the entry, or of a recap's session
    words: str = ""
    their_words: str = ""  # with each `@name` as the players have it

    def filing(self) -> Filing:
        differs = self.their_words not in ("", self.words)
        return filed("other", facts=LoggedFacts(words=self.their_words) if differs else None)


class Whispered(Fact):
    """It is never public. The seats of these PCs find it by its topic."""

    pcs: tuple[Person, ...]
    words: str
    their_words: str

    def filing(self) -> Filing:
        facts = LoggedFacts(whom=names_of(self.pcs), words=self.their_words)
        return filed("whisper", *self.pcs, kind="note", facts=facts)


class PlanChange(Fact):
    how: PlanMove
    number: int
    words: str
    subjects: tuple[str, ...] = ()  # the names of what it is about
    cast: tuple[Party, ...] = ()
    steps: int = 0
    done: int = 0

    def filing(self) -> Filing:
        on_stage = self.cast if self.how == "played" else ()
        facts = LoggedFacts(number=self.number, words=self.words)
        return filed("plan", *on_stage, kind="plot", facts=facts)
