"""MechNoir: rigs, armor, huge crews and damage to tags."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.fights import TagChange
from technoir_tui.rules.facts.people import Price
from technoir_tui.rules.model.campaign import Campaign, Damage
from technoir_tui.rules.model.character import Character, Object, Tag, TagState
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import Severity

ARMOR, HUGE, BOARDED = "armor", "huge", "boarded"
PARTS_PRICE = 1
# Damage to a tag costs what an adjective of this severity does.
SEVERITY: dict[Damage, Severity] = {"disable": "sticky", "destroy": "locked"}


class BrokenTag(NamedTuple):
    thing: Object
    tag: Tag


def rigs_of(campaign: Campaign, who: Character) -> list[Object]:
    """Every vehicle is a rig or a transport, but the catalogue's ordinary ones."""
    if not campaign.settings.mechnoir:
        return []
    return [thing for thing in campaign.vehicles_of(who) if thing.category != "vehicles"]


def is_huge(thing: Object) -> bool:
    return any(tag.name.casefold() == HUGE for tag in thing.tags)


def objection(
    campaign: Campaign, who: Character, thing: Object, tag: Tag, key: str, round_: int
) -> str:
    """Why a tag gives no die just now, if it doesn't. Round 0 is that of their next turn."""
    if not campaign.settings.mechnoir:
        return ""
    if tag.state != "working":
        return f"{thing.name}'s {tag.name} is {tag.state}, and gives no dice until repaired."
    fight = campaign.contention_of(who.id)
    if fight and not round_:
        round_ = fight.turns.round + 1 if who.id in fight.turns.acted else fight.turns.round
    if fight and fight.served.get(key) == round_:
        return f"{thing.name}'s {tag.name} has already served this round."
    return ""


def serve(
    campaign: Campaign, who: Character, used: Iterable[tuple[str, Object | None]], round_: int
) -> None:
    """Each tag of a huge vehicle serves once a round, whoever of the crew uses it."""
    fight = campaign.contention_of(who.id)
    if fight and campaign.settings.mechnoir:
        fight.served |= {key: round_ for key, thing in used if thing and is_huge(thing)}


def outsizes(campaign: Campaign, actor: Character, targets: Sequence[Character]) -> bool:
    """A rig needs no tag to take on several people."""
    return bool(rigs_of(campaign, actor)) and not any(rigs_of(campaign, who) for who in targets)


def scale_reminder(campaign: Campaign, actor: Character, targets: Sequence[Character]) -> str:
    in_rig = {bool(rigs_of(campaign, who)) for who in (actor, *targets)}
    if len(in_rig) == 1 or any(who.holds(BOARDED) for who in (actor, *targets)):
        return ""
    return f"Scale: people and rigs need a vector, such as {BOARDED}, to affect each other."


def working_armor(campaign: Campaign, who: Character, on: str = "") -> tuple[Object, Tag] | None:
    if not campaign.settings.mechnoir:
        return None
    plates = (
        (thing, tag)
        for thing in campaign.vehicles_of(who)
        for tag in thing.tags
        if on in ("", thing.id) and tag.name.casefold() == ARMOR and tag.state == "working"
    )
    return next(plates, None)


def tag_to_damage(play: Play, thing: Object, name: str, damage: Damage) -> Tag:
    play.forbid(not thing.vehicle, f"Only a vehicle's tags take damage, and {thing.name} is none.")
    states = ("working",) if damage == "disable" else ("working", "disabled")
    for state in states:
        for tag in thing.tags:
            if tag.name == name and tag.state == state:
                return tag
    raise MalformedError(f"{thing.name} has no {name} left to {damage}. Name another tag.")


def wreck(
    play: Play, who: Character, thing: Object, tag: Tag, severity: Severity, price: Price
) -> None:
    tag.state = "disabled" if severity == "sticky" else "destroyed"
    play.record(TagChange(who, thing.name, tag.name, tag.state, price))


def set_state(
    play: Play, who: Character, thing: Object, tag: Tag, state: TagState, *, parts: int = 0
) -> None:
    tag.state = state
    play.record(TagChange(who, thing.name, tag.name, state, parts=parts))


def damaged(campaign: Campaign, who: Character) -> list[BrokenTag]:
    if not campaign.settings.mechnoir:
        return []
    return [
        BrokenTag(thing, tag)
        for thing in who.objects
        for tag in thing.tags
        if tag.state != "working"
    ]


def fit_parts(play: Play, who: Character, thing: Object, tag: Tag) -> None:
    price = PARTS_PRICE if who.pc else 0
    play.forbid(who.kreds < price, f"Parts cost {price} Kred, and {who.name} has none.")
    who.kreds = max(who.kreds - price, 0)
    set_state(play, who, thing, tag, "disabled", parts=price)
