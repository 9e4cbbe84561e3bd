"""Facts of rolls, and of the action that waits for its outcome."""

from dataclasses import replace
from typing import Literal, NamedTuple

from technoir_tui.dice import Faces, Roll
from technoir_tui.rules.model.campaign import Exposure
from technoir_tui.rules.model.character import Adjective
from technoir_tui.rules.model.events import LoggedFacts
from technoir_tui.rules.model.fact import (
    Fact,
    Filing,
    Party,
    Person,
    facts_about,
    filed,
    groups_of,
    names_of,
)
from technoir_tui.rules.model.vocabulary import Severity, Verb


class Verdict(NamedTuple):
    """How a roll stands against one target. What is secret of it is left empty."""

    target: Person
    answer: Verb | None
    rating: int
    beaten: bool


class Obstacle(NamedTuple):
    """Something with no sheet, which the GM has ruled that one rolls against."""

    name: str
    rating: int  # 0 where it is secret
    beaten: bool = False
    outcome: str = ""


def _with_roll(facts: LoggedFacts | None, roll: Roll | None) -> LoggedFacts | None:
    if not (facts and roll):
        return facts
    action, push, hurt = roll.groups
    return replace(
        facts, action=action, push=push, hurt=hurt, has_result=True, result=float(roll.result)
    )


def _with_obstacle(facts: LoggedFacts, thing: Obstacle) -> LoggedFacts:
    return replace(
        facts,
        about=thing.name,
        whom=(thing.name,),
        answers=("",),
        ratings=(thing.rating,),
        beaten=(thing.name,) if thing.beaten else (),
        success=thing.beaten,
        words=thing.outcome,
    )


class Acted(Fact):
    actor: Person
    verb: Verb
    verdicts: tuple[Verdict, ...]
    helping: bool
    unopposed: bool
    roll: Roll | None
    result: float | None  # which the players may have without the faces
    exposure: Exposure = "open"
    obstacle: Obstacle | None = None  # in place of targets

    def filing(self) -> Filing:
        targets = [each.target for each in self.verdicts]
        beaten = names_of(each.target for each in self.verdicts if each.beaten)
        facts = facts_about(
            self.actor,
            *targets,
            verb=self.verb,
            helping=self.helping,
            unopposed=self.unopposed,
            has_result=self.result is not None,
            result=float(self.result or 0),
            answers=tuple(each.answer or "" for each in self.verdicts),
            ratings=tuple(each.rating for each in self.verdicts),
            beaten=beaten,
            success=bool(beaten),
            groups=groups_of(targets) if len(targets) > 1 else (),
        )
        if facts and self.obstacle:
            facts = _with_obstacle(facts, self.obstacle)
        return filed(
            "action", self.actor, *targets, kind="roll", facts=_with_roll(facts, self.roll)
        )


class Defended(Fact):
    actor: Person
    verdict: Verdict
    helper: Person | None  # who reacts in the target's place
    roll: Roll | None
    exposure: Exposure = "open"

    @property
    def defender(self) -> Person:
        return self.helper or self.verdict.target

    def filing(self) -> Filing:
        target, answer, rating, beaten = self.verdict
        facts = facts_about(
            self.defender,
            self.actor,
            target,
            verb=answer or "",
            ratings=(rating,) if answer else (),
            success=not beaten,
        )
        about = (self.defender, self.actor, target if self.helper else None)
        return filed("defence", *about, kind="roll", facts=_with_roll(facts, self.roll))


class Treated(Fact):
    healer: Person
    patient: Person
    ailment: Adjective | str  # or a broken tag's name
    verb: Verb
    replacement: str
    needed: int
    roll: Roll | None
    success: bool

    @property
    def ailment_name(self) -> str:
        return self.ailment if isinstance(self.ailment, str) else self.ailment.label

    def filing(self) -> Filing:
        people = self.healer, self.patient
        facts = facts_about(*people, what=self.ailment_name, verb=self.verb, success=self.success)
        return filed("restoration", *people, kind="roll", facts=_with_roll(facts, self.roll))


class Prognosis(Fact):
    """An injury no longer counts toward death, or the dead are past restoring."""

    how: Literal["stabilised", "gone"]
    patient: Person
    ailment: Adjective

    def filing(self) -> Filing:
        if self.how == "gone":
            return filed("gone", self.patient, kind="beat")
        facts = facts_about(self.patient, what=self.ailment.label)
        return filed("stabilised", self.patient, facts=facts)


class Primed(Fact):
    pc: Person
    verb: Verb

    def filing(self) -> Filing:
        return filed("primed", self.pc, facts=facts_about(self.pc, verb=self.verb))


class Trained(Fact):
    who: Person
    verb: Verb
    rating: int
    rose: bool
    by: Treated | None = None

    def filing(self) -> Filing:
        facts = facts_about(self.who, verb=self.verb, number=self.rating, success=self.rose)
        return filed("trained", self.who, kind="beat" if self.rose else "change", facts=facts)


class LethalOwed(Fact):
    who: Person
    dice: int
    witnessed: bool = True  # the players saw one of the wounds that call for it

    def filing(self) -> Filing:
        return filed("lethal-owed", self.who, facts=facts_about(self.who, number=self.dice))


class LethalWaived(Fact):
    who: Person

    def filing(self) -> Filing:
        return filed("lethal-waived", self.who)


class LethalRolled(Fact):
    who: Person
    faces: Faces
    survives: bool

    def filing(self) -> Filing:
        facts = facts_about(self.who, hurt=self.faces, success=self.survives)
        return filed("lethal-roll", self.who, kind="roll", facts=facts)


class PlainRoll(Fact):
    faces: Faces
    question: str = ""

    def filing(self) -> Filing:
        facts = LoggedFacts(action=self.faces, number=sum(self.faces), about=self.question)
        return filed("plain-roll", kind="roll", facts=facts)


class TableRolled(Fact):
    table: str
    faces: Faces
    question: str
    answer: str
    nodes: tuple[Party, ...]  # that the answer names. They are only spoken of, and do not come up

    def filing(self) -> Filing:
        asked = LoggedFacts(what=self.table, action=self.faces, about=self.question)
        facts = replace(asked, words=self.answer, whom=names_of(self.nodes))
        return filed("table-roll", kind="roll", facts=facts)


class HurtDiceLeftOut(Fact):
    """Because no face was typed for them, or because the player does not know of them."""

    why: Literal["no face", "unknown"]
    actor: Person
    count: int
    among: tuple[str, ...]  # labels

    def filing(self) -> Filing:
        return filed("assumed", self.actor)


class RatingKept(Fact):
    """A rating that was made up for a roll stays on these sheets."""

    actor: Person
    verb: Verb
    rating: int
    people: tuple[Person, ...]

    def filing(self) -> Filing:
        return filed("assumed", self.actor)


class NegativeOnFriend(Fact):
    who: Person
    label: str

    def filing(self) -> Filing:
        return filed("assumed", self.who)


class ActionWaits(Fact):
    why: Literal["unnamed", "defence", "armor", "refused", "helpless", "resumed"]
    people: tuple[Person, ...] = ()
    words: str = ""  # the outcome as typed, or the refusal that it would meet

    def filing(self) -> Filing:
        return filed("action-waits")


class CannotPay(Fact):
    """The action waits, as its dice do not reach the severity that was typed."""

    severity: Severity
    price: int
    spendable: int
    line: str  # one that can be paid for
    enough_for_one: bool  # of its several targets

    def filing(self) -> Filing:
        return filed("action-waits")


class ActionClosed(Fact):
    actor: Person
    targets: tuple[Person, ...]

    def filing(self) -> Filing:
        return filed("action-closed", self.actor)


class MovedOn(Fact):
    """What becomes of a typed outcome when play goes on, or when its target leaves."""

    how: Literal["applied", "lost", "spared"]
    targets: tuple[Person, ...]
    words: str

    def filing(self) -> Filing:
        if self.how == "applied":
            return filed("assumed")
        return filed(
            "outcome-lost", facts=LoggedFacts(whom=names_of(self.targets), what=self.words)
        )


class Suggested(Fact):
    pc: Person
    severity: Severity
    words: str
    wanted: Severity | None = None  # if the roll cannot pay for it

    def filing(self) -> Filing:
        facts = facts_about(self.pc, what=self.words, severity=self.severity)
        return filed("suggested", self.pc, facts=facts)


class Accepted(Fact):
    pc: Person

    def filing(self) -> Filing:
        return filed("accepted", self.pc)
