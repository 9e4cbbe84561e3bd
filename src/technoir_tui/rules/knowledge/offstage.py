"""What is done in a scene with no PC stays with the GM until it is revealed.

No rule has to remember this. After each move, the sheets that it touched off stage are compared
with what they were: new adjectives turn secret, and if anything else has changed, the players
keep the sheet's old likeness.
"""

from dataclasses import replace
from typing import TypeVar

from technoir_tui.errors import MalformedError
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Adjective, Character, Likeness, Object
from technoir_tui.rules.model.events import Facts, Topic
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.world import Thing
from technoir_tui.text import listed

Item = TypeVar("Item", Adjective, Object)

# The GM's own word to the players, and what has already asked whether its scene is seen.
_TOLD_ANYWHERE: frozenset[Topic] = frozenset(
    {
        "revealed",
        "link-revealed",
        "told",
        "offstage-revealed",
        "renamed",
        "merged",
        "sheet-removed",
        "scene-begins",
        "scene-resumes",
        "contention-begins",
        "fighter-joins",
        "fighter-leaves",
    }
)


def keep_secret(play: Play, before: Campaign) -> None:
    """`before` is the campaign as the move found it."""
    touched = _touched(play, before)
    unseen = _unseen(play, before, touched)
    named = {key for event in play.events for key in event.about}
    for who in touched:
        was = before.characters[who.id]
        if who.id in unseen:
            _conceal(who, was)
        elif named <= unseen:
            _conceal_damage(who, was)
        elif who.likeness:
            _keep_up(who, who.likeness, was)
    for index, event in enumerate(play.events):
        if event.topic not in _TOLD_ANYWHERE and unseen.intersection(event.about):
            play.events[index] = replace(event, public="", public_facts=None)


def _touched(play: Play, before: Campaign) -> list[Character]:
    """Those whom the move is about, and the owners of what they ride in."""
    # A merge settles for itself what the players believe.
    keys = {key for event in play.events if event.topic != "merged" for key in event.about}
    owners = {who.id for who, thing in play.campaign.objects() if keys.intersection(thing.riders)}
    people = play.campaign.characters
    return [people[key] for key in (keys | owners) & people.keys() & before.characters.keys()]


def _unseen(play: Play, before: Campaign, touched: list[Character]) -> set[str]:
    """Those off stage, but for any who dealt with someone whom the players were watching."""
    people, stays = play.campaign.characters, play.campaign.scene == before.scene
    unseen = {
        who.id
        for who in touched
        if secrecy.is_offstage(before, before.characters[who.id], table_stays=stays)
    }
    watched = {who.id for who in touched if who.known} - unseen
    dealings = [set(event.about) for event in play.events if event.topic not in _TOLD_ANYWHERE]
    if action := before.action:
        parties = set(action.parties)
        watched |= {key for key in parties & people.keys() if people[key].pc}
        dealings.append(parties)
    witnessed = set().union(*(each for each in dealings if each & watched))
    return unseen - witnessed - play.disclosed


def _without(items: list[Item], others: list[Item]) -> list[Item]:
    """By value, and counting twice what is held twice."""
    spare, left = list(others), []
    for item in items:
        if item in spare:
            spare.remove(item)
        else:
            left.append(item)
    return left


def _conceal(who: Character, was: Character) -> None:
    conceal(_without(secrecy.outward(who).adjectives, secrecy.outward(was).adjectives))
    believe(who, secrecy.likeness_of(was))


def _conceal_damage(owner: Character, was: Character) -> None:
    """The owner is with the players, while a vehicle of theirs is off stage."""
    if [each.tags for each in owner.objects] != [each.tags for each in was.objects]:
        believe(owner, secrecy.likeness_of(was))


def conceal(adjectives: list[Adjective]) -> None:
    for adjective in adjectives:
        adjective.secret = adjective.offstage = True


def believe(who: Character, likeness: Likeness) -> None:
    """A likeness is kept only while it differs from the sheet."""
    truth = secrecy.outward(who)
    same = (likeness.adjectives, likeness.objects) == (truth.adjectives, truth.objects)
    who.likeness = None if same else likeness.model_copy(deep=True)


def _keep_up(who: Character, likeness: Likeness, was: Character) -> None:
    """What is done in front of the players changes what they believe, too."""
    old, new = secrecy.outward(was), secrecy.outward(who)
    adjectives = _without(likeness.adjectives, _without(old.adjectives, new.adjectives))
    adjectives += _without(new.adjectives, old.adjectives)
    lost = {thing.id for thing in old.objects} - {thing.id for thing in new.objects}
    objects = {thing.id: thing for thing in likeness.objects if thing.id not in lost}
    for thing in _without(new.objects, old.objects):
        is_new = all(each.id != thing.id for each in old.objects)
        if is_new or thing.id in objects or thing.aboard:
            objects[thing.id] = thing
    believe(who, Likeness(adjectives=adjectives, objects=list(objects.values())))


def unveil(play: Play, things: list[Thing]) -> None:
    """Tell what was done off stage, and whom a merge has kept `someone`."""
    for thing in things:
        who = play.campaign.characters.get(thing.id)
        if who and not who.known:
            raise MalformedError(f"The players have not met {who.name}. `reveal` them first.")
        veils = [ref for ref in play.campaign.refs() if ref.id == thing.id and ref.veiled]
        if not (veils or who):
            raise MalformedError(f"{thing.name} has no sheet, so has done nothing off stage.")
        if not (veils or (who and _has_secrets(who))):
            raise MalformedError(
                f"Nothing that {thing.name} did off stage is kept from the players."
            )
        for ref in veils:
            ref.shown = "unknown"
        _unveil(play, thing, who)


def _has_secrets(who: Character) -> bool:
    return bool(who.likeness) or any(each.offstage for each in who.adjectives)


def _unveil(play: Play, thing: Thing, who: Character | None) -> None:
    news = _catch_up(play.campaign, who) if who else ""
    facts = Facts(who=thing.name, words=news or "is not quite as they thought")
    play.disclosed.add(thing.id)
    log = play.tell if secrecy.may_name(play.campaign, thing.ref) else play.note
    text = f"It comes to light: {thing.name} {facts.words}."
    log(text, *filter(None, [who]), kind="plot", topic="offstage-revealed", facts=facts)


def _catch_up(campaign: Campaign, who: Character) -> str:
    """Bring the players' copy of a sheet up to date. Adjectives written as `secret` stay so."""
    believed = secrecy.likeness_of(who)
    for adjective in who.adjectives:
        if adjective.offstage:
            adjective.secret = adjective.offstage = False
    who.end_dying()
    who.likeness = None
    return _news(campaign, believed, secrecy.outward(who))


def _news(campaign: Campaign, believed: Likeness, truth: Likeness) -> str:
    def labels(some: Likeness, others: Likeness) -> list[str]:
        seen = [secrecy.as_players_see(campaign, each).label for each in some.adjectives]
        old = {secrecy.as_players_see(campaign, each).label for each in others.adjectives}
        return [label for label in seen if label not in old]

    kept = {thing.id for thing in truth.objects}
    changes = {
        "is": labels(truth, believed),
        "is no longer": labels(believed, truth),
        "has": [_with_damage(thing) for thing in _without(truth.objects, believed.objects)],
        "has lost": [thing.name for thing in believed.objects if thing.id not in kept],
    }
    return "; ".join(f"{verb} {listed(items)}" for verb, items in changes.items() if items)


def _with_damage(thing: Object) -> str:
    broken = [f"{tag.name} {tag.state}" for tag in thing.tags if tag.state != "working"]
    return f"{thing.name}, with {listed(broken)}" if broken else thing.name
