"""Relationship adjectives, and Justin Alexander's house rule that lets any adjective be one."""

import re
from collections.abc import Collection, Sequence
from typing import Literal

from technoir_tui.rules.facts.people import ConnectionChange
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Adjective, Character, Ref
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.world import Thing, World
from technoir_tui.rules.people import roster

THE_NINE = (
    "affectionate",
    "dependent",
    "loyal",
    "lustful",
    "obsessive",
    "protective",
    "respectful",
    "sympathetic",
    "trusting",
)

_BRACKETS = re.compile(r"(.*\S)\s*\(([^()]+)\)")
# `broken (arm)` is about an arm, though someone goes by the name of Arm.
_BODY_PART = re.compile(
    "(ankle|arm|back|brain|cheek|chest|chin|ear|elbow|eye|face|finger|fist|gut|hand|head|heart|hip"
    "|jaw|knee|knuckle|leg|lip|lung|mouth|neck|nose|rib|shin|shoulder|skin|skull|spine|thigh"
    "|throat|thumb|toe|tongue|wrist)s?|belly|foot|feet|tooth|teeth"
)

Effect = Literal["helps", "hinders"]


def effect(
    adjective: Adjective, helped: Collection[str], opposed: Collection[str], *, flipped: bool
) -> Effect | None:
    """What a relationship does to a roll for some people and against others."""
    toward = {ref.id for ref in adjective.toward}
    if toward.intersection(opposed):
        return "helps" if flipped else "hinders"
    if toward.intersection(helped):
        return "hinders" if flipped else "helps"
    return "helps" if flipped else None


def is_crowd(toward: Sequence[Thing]) -> bool:
    return len(toward) > 1 or any(thing.kind == "faction" for thing in toward)


def named_in_brackets(world: World, text: str) -> Thing | None:
    found = _BRACKETS.fullmatch(text)
    return roster.named(world, found[2]) if found else None


def in_brackets(world: World, holders: list[Character], text: str) -> tuple[str, list[Ref]]:
    """`trusting (Paul)` is a relationship if the brackets hold someone's whole name."""
    if not (found := _BRACKETS.fullmatch(text)):
        return text, []
    other = roster.named(world, found[2])
    if not other or not world.is_person(other) or any(who.id == other.id for who in holders):
        return text, []
    if _BODY_PART.fullmatch(found[2]) and found[2] != other.name:
        return text, []
    classic = all(_is_classic(who, found[1], [other.ref]) for who in holders)
    if not (world.campaign.settings.relationships or classic):
        return text, []
    return found[1], [other.ref]


def _is_classic(who: Character, text: str, toward: list[Ref]) -> bool:
    """One of the nine, toward a connection, as the book has it."""
    return text.casefold() in THE_NINE and len(toward) == 1 and toward[0].id in who.connections


def check(play: Play, who: Character, adjective: Adjective) -> None:
    if not adjective.toward:
        return
    play.forbid(
        any(ref.id == who.id for ref in adjective.toward),
        f"{who.name} cannot hold a relationship toward themself.",
    )
    classic = _is_classic(who, adjective.text, adjective.toward)
    play.forbid(
        not play.campaign.settings.relationships and not classic,
        "With `relationships` off, a relationship is one of the nine, held by a PC toward one "
        "of their connections.",
    )


def bind(play: Play, who: Character, adjective: Adjective) -> None:
    """Locked onto a PC, a relationship makes a connection of the other person."""
    if who.pc and adjective.binds:
        for other in _people(play, adjective):
            if other is not who and other.id not in who.connections:
                who.connections.append(other.id)
                play.record(ConnectionChange("connected", who, other, by_a_bond=True))


def _people(play: Play, adjective: Adjective) -> list[Character]:
    things = map(play.thing, adjective.pointed_at)
    return [roster.summon(play, thing) for thing in things if thing and play.is_person(thing)]


def feelings(campaign: Campaign) -> dict[str, list[tuple[Character, Adjective]]]:
    """Every relationship and its holder, by the id that it points at."""
    found: dict[str, list[tuple[Character, Adjective]]] = {}
    for who in campaign.characters.values():
        for adjective in who.adjectives:
            for key in {ref.id for ref in adjective.toward}:
                found.setdefault(key, []).append((who, adjective))
    return found


def taken(campaign: Campaign) -> dict[str, Character]:
    """Which of the nine the table has used, and who holds each."""
    return {
        adjective.text.casefold(): pc
        for pc in campaign.pcs
        for adjective in pc.adjectives
        if adjective.toward and adjective.binds
        if adjective.text.casefold() in THE_NINE
    }


def left(campaign: Campaign) -> list[str]:
    used = taken(campaign)
    return [each for each in THE_NINE if each not in used]
