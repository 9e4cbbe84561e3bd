"""A character's sheet as plain values, from which every screen and page draws it.

It holds whatever the campaign that it is made from holds, so make the players' from theirs.
"""

from typing import NamedTuple

from technoir_tui.rules.goods import favors
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Adjective, Character, Object, TagState
from technoir_tui.rules.model.vocabulary import VERBS, FavorKind, Polarity, Severity, Verb
from technoir_tui.rules.people import adjectives
from technoir_tui.rules.story import creation

_ORDER = ("negative", "positive", "relationship")


class RatedVerb(NamedTuple):
    verb: Verb
    rating: int
    primed: bool


class Trait(NamedTuple):
    """An adjective."""

    label: str
    severity: Severity
    polarity: Polarity
    injury: bool
    on: str  # an object's name
    secret: bool
    innate: bool  # locked and no harm: part of who they are


class Belonging(NamedTuple):
    name: str
    tags: tuple[tuple[str, TagState], ...]
    vehicle: bool
    implant: bool
    riders: tuple[str, ...] | None  # of a vehicle, unless that is simply its owner


class Portrait(NamedTuple):
    """Only a PC has anything after `verbs`."""

    name: str
    pc: bool
    state: str  # gone, retired, away, dead, unconscious, or nothing
    adjectives: tuple[Trait, ...]  # harm first
    conditions: tuple[Trait, ...]  # what play has done to them, the worst first
    objects: tuple[Belonging, ...]
    connections: tuple[str, ...]
    debts: tuple[tuple[str, int], ...]
    programs: tuple[str, ...]
    owes_lethal: bool
    verbs: tuple[RatedVerb, ...]  # the players' copy of an NPC has a 1 in each
    player: str = ""
    charged: int = 0
    discharged: int = 0
    kreds: int = 0
    favors: tuple[tuple[FavorKind, str], ...] = ()  # still to be drawn on, and from whom
    lacks: tuple[str, ...] = ()  # while they are being made, such as "2 programs"


def portrait(campaign: Campaign, who: Character) -> Portrait:
    people = campaign.characters
    anyones = Portrait(
        name=who.name,
        pc=who.pc,
        state=_state(who),
        adjectives=tuple(trait(campaign, each) for each in in_order(who.adjectives)),
        conditions=_conditions(campaign, who),
        objects=tuple(belonging(campaign, who, thing) for thing in who.objects),
        connections=tuple(people[key].name for key in who.connections),
        debts=tuple((debt.to.name, debt.kreds) for debt in who.debts),
        programs=tuple(who.programs),
        owes_lethal=who.owes_lethal,
        verbs=tuple(RatedVerb(verb, who.rating(verb), verb in who.primed) for verb in VERBS),
    )
    if not who.pc:
        return anyones
    return anyones._replace(
        player=who.player,
        charged=who.push.charged,
        discharged=who.push.discharged,
        kreds=who.kreds,
        favors=tuple((e.kind, people[e.connection].name) for e in favors.open_to(campaign, who)),
        lacks=tuple(creation.lacks(campaign, who)) if campaign.is_making(who) else (),
    )


def in_order(held: list[Adjective]) -> list[Adjective]:
    return sorted(held, key=lambda each: _ORDER.index(each.polarity))


def _state(who: Character) -> str:
    states = {"gone": who.gone, "retired": who.retired, "away": who.away}
    return next((name for name, holds in states.items() if holds), who.down)


def _conditions(campaign: Campaign, who: Character) -> tuple[Trait, ...]:
    changes = [each for each in who.adjectives if not each.is_trait]
    changes.sort(key=lambda each: (not each.fate, not each.negative, not each.lasting))
    return tuple(trait(campaign, each) for each in changes)


def trait(campaign: Campaign, adjective: Adjective) -> Trait:
    return Trait(
        label=adjective.label,
        severity=adjective.severity,
        polarity=adjective.polarity,
        injury=adjective.injury,
        on=adjectives.object_name(campaign, adjective),
        secret=adjective.secret,
        innate=adjective.is_trait,
    )


def belonging(campaign: Campaign, owner: Character, thing: Object) -> Belonging:
    is_shared = thing.aboard or (thing.vehicle and thing.crew != [owner.id])
    riders = tuple(campaign.characters[key].name for key in thing.riders) if is_shared else None
    tags = tuple((tag.name, tag.state) for tag in thing.tags)
    return Belonging(thing.name, tags, thing.vehicle, thing.implant, riders)
