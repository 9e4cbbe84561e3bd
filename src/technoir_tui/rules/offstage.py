"""What is done in a scene with no PC stays with the GM until it is revealed.

No rule has to remember this. After each move, the sheets that it touched off stage are compared
with what they were: new adjectives turn secret, and if anything else has changed, the players
keep the sheet's old likeness.
"""

from dataclasses import replace
from typing import TypeVar

from technoir_tui.errors import MalformedError
from technoir_tui.rules import secrecy
from technoir_tui.rules.campaign import Campaign
from technoir_tui.rules.character import Adjective, Character, Likeness, Object
from technoir_tui.rules.events import Facts, Topic
from technoir_tui.rules.play import Play
from technoir_tui.rules.world import Thing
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
    for who in touched:
        if who.id in unseen:
            _conceal(who, before.characters[who.id])
        elif who.likeness:
            _keep_up(who, who.likeness, before.characters[who.id])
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
        parties = {action.actor, *(each.target for each in action.reactions)}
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


def has_secrets(campaign: Campaign, who: Character) -> bool:
    """Whether `reveal` has anything to tell of what they did off stage."""
    if who.likeness or any(each.offstage for each in who.adjectives):
        return True
    return any(ref.id == who.id and ref.shown == "hidden" for ref in campaign.refs())


def unveil(play: Play, things: list[Thing]) -> None:
    for thing in things:
        if not (who := play.campaign.characters.get(thing.id)):
            raise MalformedError(f"{thing.name} has no sheet, so has done nothing off stage.")
        if not who.known:
            raise MalformedError(f"The players have not met {who.name}. `reveal` them first.")
        _unveil(play, who)


def _unveil(play: Play, who: Character) -> None:
    """The players' copy of a sheet catches up. Adjectives written as `secret` stay so."""
    campaign = play.campaign
    if not has_secrets(campaign, who):
        raise MalformedError(f"Nothing that {who.name} did off stage is kept from the players.")
    believed = secrecy.likeness_of(who)
    for adjective in who.adjectives:
        if adjective.offstage:
            adjective.secret = adjective.offstage = False
    for ref in campaign.refs():
        if ref.id == who.id:
            ref.shown = "unknown"
    who.likeness = None
    play.disclosed.add(who.id)
    news = _news(campaign, believed, secrecy.outward(who)) or "is not quite as they thought"
    facts = Facts(who=who.name, words=news)
    text = f"It comes to light: {who.name} {news}."
    play.tell(text, who, kind="plot", topic="offstage-revealed", facts=facts)


def _news(campaign: Campaign, believed: Likeness, truth: Likeness) -> str:
    def labels(some: Likeness, others: Likeness) -> list[str]:
        seen = [secrecy.as_players_see(campaign, each).label for each in some.adjectives]
        old = {secrecy.as_players_see(campaign, each).label for each in others.adjectives}
        return [label for label in seen if label not in old]

    kept = {thing.id for thing in truth.objects}
    changes = {
        "is": labels(truth, believed),
        "is no longer": labels(believed, truth),
        "has": [thing.name for thing in _without(truth.objects, believed.objects)],
        "has lost": [thing.name for thing in believed.objects if thing.id not in kept],
    }
    return "; ".join(f"{verb} {listed(items)}" for verb, items in changes.items() if items)
