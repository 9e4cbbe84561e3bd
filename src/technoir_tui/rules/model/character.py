"""A character's sheet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from technoir_tui.rules.model.city import Kit, Offer
from technoir_tui.rules.model.vocabulary import (
    Count,
    FavorKind,
    Model,
    Name,
    Polarity,
    Rating,
    Severity,
    Text,
    Verb,
    Whole,
    empty_dict,
    empty_list,
)
from technoir_tui.text import listed

# To the players: not met yet, met, or kept from them even in a fight.
Shown = Literal["unknown", "known", "hidden"]
TagState = Literal["working", "disabled", "destroyed"]

STOLEN = "stolen"
DYING, DEAD, UNCONSCIOUS = "dying", "dead", "unconscious"


class PushDice(Model):
    charged: Count = 0
    discharged: Count = 0
    # Of those, the ones that paid for a secret adjective. The players take them for the GM's.
    unseen_charged: Count = 0
    unseen_discharged: Count = 0

    @property
    def total(self) -> int:
        return self.charged + self.discharged

    def recharge(self) -> None:
        self.charged, self.discharged = self.total, 0
        self.unseen_charged, self.unseen_discharged = self.unseen, 0

    @property
    def unseen(self) -> int:
        return self.unseen_charged + self.unseen_discharged


class Ref(Model):
    """Someone or something by id. The name outlasts them, and follows a rename."""

    id: str
    name: Name
    # Set where the thing itself no longer says whether the players may have the name.
    shown: Shown = "unknown"
    # The id and the name that they know it by, if it has since been merged or removed.
    known_id: str = ""
    known_as: Text = ""

    @property
    def stands_apart(self) -> bool:
        """To the players it is not the same as another mention of that id."""
        return self.veiled or bool(self.known_id)

    @property
    def veiled(self) -> bool:
        """The players must not learn who this is, even if they know that person."""
        return self.shown == "hidden"


class Adjective(Model):
    text: Name
    severity: Severity = "fleeting"
    polarity: Polarity = "negative"
    injury: bool = False
    toward: list[Ref] = Field(default_factory=empty_list)
    on: str = ""  # an object's id
    secret: bool = False
    offstage: bool = False  # secret because it was given off stage
    session: Count = 0  # when it was given

    @classmethod
    def trait(cls, text: str) -> "Adjective":
        return cls(text=text, severity="locked", polarity="positive")

    @property
    def label(self) -> str:
        if not self.toward:
            return self.text
        return f"{self.text} ({listed(ref.name for ref in self.toward)})"

    @property
    def body_part(self) -> str:
        found = re.search(r"\(([^()]+)\)$", self.text)
        return found[1] if found else ""

    @property
    def lasting(self) -> bool:
        return self.severity != "fleeting"

    @property
    def is_trait(self) -> bool:
        """Part of who someone is, and no passing state or harm."""
        return self.severity == "locked" and not self.negative

    @property
    def binds(self) -> bool:
        """Locked, and so openly that it can make a connection or use up one of the nine."""
        return self.severity == "locked" and not self.secret

    @property
    def pointed_at(self) -> list[str]:
        """The ids of those whom its holder's player may take it to mean."""
        return [] if self.secret else [ref.id for ref in self.toward if not ref.stands_apart]

    @property
    def negative(self) -> bool:
        return self.polarity == "negative"

    @property
    def fate(self) -> str:
        """`dying` or `dead`, if it is that. A dead battery is neither."""
        text = self.text.casefold()
        fatal = text in (DYING, DEAD) and self.negative and self.lasting and not self.on
        return text if fatal else ""


def state_among(adjectives: Iterable[Adjective]) -> str:
    """`dead` or `unconscious`, if these adjectives put their holder down."""
    held = {each.text.casefold() for each in adjectives if each.negative and not each.on}
    return next((state for state in (DEAD, UNCONSCIOUS) if state in held), "")


def polarity_of(*, pointed: bool, positive: bool) -> Polarity:
    if pointed:
        return "relationship"
    return "positive" if positive else "negative"


@dataclass(frozen=True)
class AdjectiveEdit:
    """An adjective as the GM gives it. None leaves a part as it was, or as it usually is."""

    text: str = ""
    severity: Severity | None = None
    positive: bool | None = None
    injury: bool | None = None
    secret: bool | None = None
    toward: Sequence[Ref] = ()
    on: str | None = None  # an object's id; empty takes it off its object

    @property
    def for_all_to_see(self) -> bool:
        """The GM has said that it is no secret, wherever its holder is."""
        return self.secret is False

    def over(self, old: Adjective) -> Adjective:
        said = {key: getattr(self, key) for key in ("severity", "injury", "secret", "on")}
        said["text"] = self.text or None
        new = old.model_copy(update={key: each for key, each in said.items() if each is not None})
        if self.toward or self.positive is not None:
            new.polarity = polarity_of(pointed=bool(self.toward), positive=bool(self.positive))
            new.toward = [ref.model_copy() for ref in self.toward]
        if self.secret is not None:
            new.offstage = False
        if self.injury is None and not new.negative:
            new.injury = False
        return new


class Tag(Model):
    name: Name
    state: TagState = "working"


class Object(Model):
    id: str = ""
    name: Name
    tags: list[Tag] = Field(default_factory=empty_list)
    category: Text = ""
    vehicle: bool = False
    implant: bool = False
    fitted_in: Count | None = None  # the session in which its owner paid to have it installed
    crew: list[str] = Field(default_factory=empty_list)  # of a vehicle; the pilot comes first
    aboard: list[str] = Field(default_factory=empty_list)  # for this scene, in place of the crew

    @classmethod
    def of_kit(cls, kit: Kit, key: str, owner: str, category: str = "") -> "Object":
        return cls(
            id=key,
            name=kit.name,
            tags=[Tag(name=tag) for tag in kit.tags],
            category=category,
            vehicle=kit.vehicle,
            implant=kit.implant,
            crew=[owner] if kit.vehicle else [],
        )

    @property
    def riders(self) -> list[str]:
        """Whoever is in it now, the one at the controls first."""
        return self.aboard or self.crew

    def has(self, tag: str) -> bool:
        """Whether it has this tag in working order."""
        return tag in self.working_tags

    @property
    def broken_tags(self) -> list[str]:
        return [f"{tag.name} {tag.state}" for tag in self.tags if tag.state != "working"]

    @property
    def working_tags(self) -> set[str]:
        return {tag.name.casefold() for tag in self.tags if tag.state == "working"}


class Debt(Model):
    to: Ref
    kreds: Whole = Field(ge=1)


class Purchase(Model):
    """What an object cost a PC who is being made, so that they can take it back."""

    kreds: Count = 0
    favors: list[FavorKind] = Field(default_factory=empty_list)


class Leads(Model):
    """A lead table that the GM wrote: rows are ids of nodes."""

    unconnected: list[str] = Field(default_factory=empty_list, max_length=6)
    connected: list[str] = Field(default_factory=empty_list, max_length=6)


class Likeness(Model):
    """A sheet as the players last saw it."""

    adjectives: list[Adjective] = Field(default_factory=empty_list)
    objects: list[Object] = Field(default_factory=empty_list)


class Character(Model):
    id: str = Field(default="", exclude=True)
    name: Name
    order: Whole = 0
    pc: bool = False
    player: Text = ""
    group: Text = ""
    threat: str = ""  # the id of the threat that brought them in
    public_number: Count = 0  # in their group, where their own would betray a hidden member
    known_as: Text = ""  # the players' name for them, where it is not the true one
    known_group: Text = ""  # likewise
    shown: Shown = "unknown"
    programs: list[Name] = Field(default_factory=empty_list)
    verbs: dict[Verb, Rating] = Field(default_factory=empty_dict)
    primed: list[Verb] = Field(default_factory=empty_list)
    push: PushDice = Field(default_factory=PushDice)
    kreds: Count = 0
    connections: list[str] = Field(default_factory=empty_list)
    wounded: bool = False  # gained a lasting injury in this scene
    secret_wound: bool = False  # and every such injury was secret
    owes_lethal: bool = False
    secret_lethal: bool = False  # it is owed for secret injuries alone
    gone: bool = False  # dead past restoring
    retired: bool = False
    making: bool | None = None  # see `is_being_made`
    away: bool = False  # their player is absent
    last_scene: str = ""  # where an NPC last came up in play
    last_session: Count = 0
    notes: Text = ""
    favors: list[Offer] = Field(default_factory=empty_list)  # offered, in place of the city's list
    leads: Leads | None = None
    introduced: list[str] = Field(default_factory=empty_list)  # cities where they have done so
    knows: dict[str, str] = Field(default_factory=empty_dict)  # by city, whom they introduce there
    adjectives: list[Adjective] = Field(default_factory=empty_list)
    objects: list[Object] = Field(default_factory=empty_list)
    debts: list[Debt] = Field(default_factory=empty_list)
    purchases: dict[str, Purchase] = Field(default_factory=empty_dict)  # by the object's id
    likeness: Likeness | None = None  # while changes made off stage are kept from the players

    def rating(self, verb: Verb) -> int:
        return self.verbs.get(verb, 1)

    def holds(self, text: str) -> Adjective | None:
        return next((each for each in self.adjectives if each.text.casefold() == text), None)

    def drop(self, adjective: Adjective) -> None:
        # By identity: a character can hold the same adjective twice.
        self.adjectives = [each for each in self.adjectives if each is not adjective]
        self.review_injuries()

    def end_dying(self) -> None:
        """`dead` replaces `dying`, but a secret death leaves what the players can see."""
        deaths = [each for each in self.adjectives if each.fate == DEAD]
        openly = any(not each.secret for each in deaths)
        for each in [each for each in self.adjectives if deaths and each.fate == DYING]:
            if openly or each.secret:
                self.drop(each)

    def settle(self, adjective: Adjective, *, was_wound: bool) -> None:
        """After an adjective is added or changed: a PC's lasting injury calls for a lethal roll."""
        if self.pc and adjective.injury and adjective.lasting and not was_wound:
            self.secret_wound = adjective.secret and (self.secret_wound or not self.wounded)
            self.wounded = True
        elif adjective.injury and all(not each.secret for each in self.injuries):
            self.secret_wound = self.secret_lethal = False
        if self.seems == DEAD:
            self.excuse_lethal_roll()
        self.end_dying()
        self.review_injuries()

    def age_wounds(self) -> None:
        self.wounded = self.secret_wound = False

    def owe_lethal_roll(self) -> bool:
        """For this scene's wounds. Gives whether the players saw any of them."""
        openly = not self.secret_wound
        self.secret_lethal = not (openly or self.owes_lethal_openly)
        self.owes_lethal = True
        self.age_wounds()
        return openly

    @property
    def lethal_is_secret(self) -> bool:
        """A lethal roll is as public as its wounds: any of a PC's, and all of an NPC's."""
        secret = [each.secret for each in self.injuries]
        if self.pc:
            return self.secret_lethal or (any(secret) and all(secret))
        return any(secret)

    def fate_by_lethal_roll(self, text: str, severity: Severity) -> Adjective:
        secret = self.lethal_is_secret
        offstage = secret and any(each.offstage for each in self.injuries)
        return Adjective(text=text, severity=severity, secret=secret, offstage=offstage)

    def would_betray(self, adjective: Adjective) -> bool:
        """Whether the players would learn of it by seeing its hurt die in a roll with this one."""
        return self.pc and adjective.secret

    def make_lethal_roll(self) -> None:
        self.owes_lethal = self.secret_lethal = False

    @contextmanager
    def with_no_fresh_wound(self) -> Iterator[None]:
        """What is gained meanwhile calls for no lethal roll."""
        wounded, secretly = self.wounded, self.secret_wound
        yield
        if self.seems != DEAD:
            self.wounded, self.secret_wound = wounded, secretly

    def owe(self, creditor: Ref, amount: int) -> None:
        """Less than nothing pays some off. A veiled debt stays apart, as the sum would tell."""
        open_ = [each for each in self.debts if each.to.id == creditor.id]
        open_ = [each for each in open_ if not each.to.stands_apart]
        self.debts = [each for each in self.debts if each not in open_]
        if (total := amount + sum(each.kreds for each in open_)) > 0:
            self.debts.append(Debt(to=creditor, kreds=total))

    @property
    def is_being_made(self) -> bool:
        """After session zero: new or unfinished, and yet to roll. Unnoted, a blank sheet is."""
        if self.making is not None:
            return self.making
        return max(self.verbs.values(), default=1) == 1

    def set_making(self, making: bool) -> None:
        if making or self.is_being_made:
            self.making = making

    def excuse_lethal_roll(self) -> None:
        self.wounded = self.secret_wound = self.owes_lethal = self.secret_lethal = False

    def review_injuries(self) -> None:
        """With no injury there is nothing to roll, and only the dead are gone."""
        if not self.injuries:
            self.excuse_lethal_roll()
        self.gone = self.gone and any(each.fate == DEAD for each in self.adjectives)

    @property
    def ref(self) -> Ref:
        return Ref(id=self.id, name=self.name)

    @property
    def known(self) -> bool:
        return self.pc or self.shown == "known"

    @property
    def absent(self) -> bool:
        return self.away or self.retired or self.gone

    @property
    def versions(self) -> list["Character | Likeness"]:
        """The sheet, and what the players believe of it where that differs."""
        return [self, self.likeness] if self.likeness else [self]

    @property
    def outward(self) -> Likeness:
        """What the players would see of the sheet if they looked now."""
        adjectives = [each for each in self.adjectives if not each.secret]
        return Likeness.model_construct(adjectives=adjectives, objects=self.objects)

    @property
    def believed(self) -> Likeness:
        """What they believe is on it."""
        return self.likeness or self.outward

    @property
    def seems(self) -> str:
        """`dead`, `unconscious` or nothing, as far as the players know."""
        return state_among(self.believed.adjectives)

    @property
    def owes_lethal_openly(self) -> bool:
        expected = self.owes_lethal and not self.secret_lethal
        return expected and any(not each.secret for each in self.injuries)

    @property
    def traits(self) -> list[str]:
        """The locked positive adjectives that anyone can see."""
        return [e.text for e in self.adjectives if e.polarity == "positive" and e.binds]

    @property
    def down(self) -> str:
        """`dead`, `unconscious` or nothing. Whoever is down gets no turn."""
        return state_among(self.adjectives)

    @property
    def number(self) -> int:
        """In their group, if they go by its name and a number."""
        group, _, number = self.name.rpartition(" ")
        numbered = self.group and group == self.group and number.isdecimal() and len(number) < 7
        return int(number) if numbered else 0

    @property
    def injuries(self) -> list[Adjective]:
        return [each for each in self.adjectives if each.injury]

    @property
    def harm(self) -> list[Adjective]:
        """What it would take restoration to remove."""
        return [each for each in self.adjectives if each.negative and each.lasting]
