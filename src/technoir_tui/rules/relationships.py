"""Relationship adjectives, and Justin Alexander's house rule that lets any adjective be one."""

from collections.abc import Collection, Sequence
from typing import Literal

from technoir_tui.rules import roster
from technoir_tui.rules.campaign import Campaign
from technoir_tui.rules.character import Adjective, Character, Ref
from technoir_tui.rules.play import Play
from technoir_tui.rules.world import Thing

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
SOMEONE = Ref(id="", name="someone")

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


def is_public(campaign: Campaign, ref: Ref) -> bool:
    if character := campaign.characters.get(ref.id):
        return character.known
    charts = (campaign.map, *reversed(campaign.old_maps))
    node = next((each.nodes[ref.id] for each in charts if ref.id in each.nodes), None)
    return not node or node.shown != "hidden"


def check(play: Play, who: Character, adjective: Adjective) -> None:
    if not adjective.toward:
        return
    play.forbid(
        any(ref.id == who.id for ref in adjective.toward),
        f"{who.name} cannot hold a relationship toward themself.",
    )
    classic = (
        adjective.text.casefold() in THE_NINE
        and len(adjective.toward) == 1
        and adjective.toward[0].id in who.connections
    )
    play.forbid(
        not play.campaign.settings.relationships and not classic,
        "With `relationships` off, a relationship is one of the nine, held by a PC toward one "
        "of their connections.",
    )
    if who.pc and not adjective.secret:
        for other in _people(play, adjective):
            roster.meet(play, other)


def bind(play: Play, who: Character, adjective: Adjective) -> None:
    """Locked onto a PC, a relationship makes a connection of the other person."""
    if who.pc and adjective.severity == "locked" and not adjective.secret:
        for other in _people(play, adjective):
            if other is not who and other.id not in who.connections:
                roster.connect(play, who, other)


def _people(play: Play, adjective: Adjective) -> list[Character]:
    things = (play.thing(ref.id) for ref in adjective.toward)
    return [roster.summon(play, thing) for thing in things if thing and play.is_person(thing)]


def felt_toward(campaign: Campaign, key: str) -> list[tuple[Character, Adjective]]:
    return [
        (who, adjective)
        for who in campaign.characters.values()
        for adjective in who.adjectives
        if any(ref.id == key for ref in adjective.toward)
    ]


def forget(campaign: Campaign, key: str) -> None:
    """With nothing left to say that they are secret, no adjective may go on naming them."""
    for _, adjective in felt_toward(campaign, key):
        others = [ref for ref in adjective.toward if ref.id != key]
        adjective.toward = others or [SOMEONE.model_copy()]


def taken(campaign: Campaign) -> dict[str, Character]:
    """Which of the nine the table has used, and who holds each."""
    return {
        adjective.text.casefold(): pc
        for pc in campaign.pcs
        for adjective in pc.adjectives
        if adjective.toward and adjective.severity == "locked" and not adjective.secret
        if adjective.text.casefold() in THE_NINE
    }


def left(campaign: Campaign) -> list[str]:
    used = taken(campaign)
    return [each for each in THE_NINE if each not in used]
