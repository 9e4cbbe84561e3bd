"""Putting adjectives on characters and taking them off."""

from dataclasses import replace

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.people import (
    FREE,
    AdjectiveChange,
    AdjectiveMove,
    AlreadyHeld,
    Cause,
    FateHeld,
    Price,
    ShakenOff,
)
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import DEAD, Adjective, AdjectiveEdit, Character
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.people import relationships
from technoir_tui.text import same_name


def object_name(campaign: Campaign, adjective: Adjective) -> str:
    """Of the object that it sits on, if any."""
    if not adjective.on:
        return ""
    return next((thing.name for _, thing in campaign.objects() if thing.id == adjective.on), "")


def _change(
    campaign: Campaign, how: AdjectiveMove, who: Character, adjective: Adjective
) -> AdjectiveChange:
    return AdjectiveChange(how, who, adjective.model_copy(), object_name(campaign, adjective))


def gain(
    play: Play,
    who: Character,
    adjective: Adjective,
    price: Price = FREE,
    parties: tuple[Character, ...] = (),
    *,
    for_all_to_see: bool = False,
) -> None:
    """`parties` are the actor and the target, if an action gives it."""
    if held := _fate_held(who, adjective):
        play.record(FateHeld(who, held.model_copy(), adjective, price))
        return
    if not adjective.on and holds(who, adjective.label):
        play.record(AlreadyHeld(who, adjective.label))
    adjective.injury = adjective.injury or bool(adjective.fate)
    adjective.session = play.campaign.session
    who.adjectives.append(adjective)
    _settle(play, who, adjective, was_wound=False)
    change = _change(play.campaign, "gained", who, adjective)
    if parties and (action := play.campaign.action):
        change.cause = Cause(parties[0], action.verb, action.exposure)
    play.record(replace(change, price=price, parties=parties, for_all_to_see=for_all_to_see))
    relationships.bind(play, who, adjective)


def holds(who: Character, label: str) -> bool:
    return any(same_name(each.label, label) and not each.on for each in who.adjectives)


def revise(
    play: Play, who: Character, old: Adjective, new: Adjective, *, for_all_to_see: bool = False
) -> None:
    who.adjectives = [new if each is old else each for each in who.adjectives]
    if held := _fate_held(who, new):
        raise MalformedError(f"{who.name} is already {held.fate}. Edit that adjective instead.")
    new.injury = new.injury or bool(new.fate and not old.fate)
    _settle(play, who, new, was_wound=old.injury and old.lasting)
    change = _change(play.campaign, "revised", who, new)
    play.record(replace(change, was=old, for_all_to_see=for_all_to_see))
    relationships.bind(play, who, new)


def _fate_held(who: Character, adjective: Adjective) -> Adjective | None:
    """Neither `dying` nor `dead` is held twice, and the dead do not start dying."""
    others = (each for each in who.adjectives if each is not adjective and adjective.fate)
    return next((each for each in others if each.fate in (adjective.fate, DEAD)), None)


def _settle(play: Play, who: Character, adjective: Adjective, *, was_wound: bool) -> None:
    if adjective.injury and not adjective.negative:
        raise MalformedError("Only a negative adjective can be an injury.")
    relationships.check(play, who, adjective)
    who.settle(adjective, was_wound=was_wound)


def lose(play: Play, who: Character, adjective: Adjective, how: AdjectiveMove = "lost") -> None:
    who.drop(adjective)
    play.record(_change(play.campaign, how, who, adjective))


def rub_out(play: Play, people: list[Character], adjective: Adjective) -> None:
    """From each of these who holds it, or one like it."""
    for who in people:
        if alike := [held for held in who.adjectives if held.label == adjective.label]:
            lose(play, who, next((each for each in alike if each is adjective), alike[0]))


def write(play: Play, who: Character, said: AdjectiveEdit) -> None:
    """By the GM's word, moving no dice."""
    for owner, thing in play.campaign.objects():
        if thing.id == said.on and owner is not who:
            raise MalformedError(f"{thing.name} is not {who.name}'s. Name one character.")
    adjective = _as_said(play, who, said, Adjective(text=said.text))
    gain(play, who, adjective, for_all_to_see=said.for_all_to_see)


def edit(play: Play, who: Character, old: Adjective, said: AdjectiveEdit) -> None:
    revise(play, who, old, _as_said(play, who, said, old), for_all_to_see=said.for_all_to_see)


def _as_said(play: Play, who: Character, said: AdjectiveEdit, old: Adjective) -> Adjective:
    if not (said.toward or said.injury or said.on):
        text, toward = relationships.in_brackets(play, [who], said.text)
        said = replace(said, text=text, toward=toward)
    return said.over(old)


def shake_off(play: Play, who: Character, *, on_stage: bool) -> None:
    """All that is fleeting clears, and so does what the players only believe is there."""
    gone = tuple(each for each in who.adjectives if not each.lasting)
    believed = tuple(each for each in who.believed.adjectives if not each.lasting)
    if not (gone or believed):
        return
    for sheet in who.versions:
        sheet.adjectives = [each for each in sheet.adjectives if each.lasting]
    who.review_injuries()
    play.record(ShakenOff(who, gone or believed, believed, on_stage))
