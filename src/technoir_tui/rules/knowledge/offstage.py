"""What is done in a scene with no PC stays with the GM until it is revealed.

No rule has to remember this. After each move, the sheets that it touched off stage are compared
with what they were: new adjectives turn secret, and if anything else has changed, the players
keep the sheet's old likeness.
"""

from typing import TypeVar

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.fights import FightBegun, FighterMove
from technoir_tui.rules.facts.mystery import CaughtUp, LeadTold, LinkChange, Revealed
from technoir_tui.rules.facts.people import AdjectiveChange, Departure, Merged, Renamed
from technoir_tui.rules.facts.story import SceneTurn
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Adjective, Character, Likeness, Object
from technoir_tui.rules.model.fact import Fact
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.world import Thing

Item = TypeVar("Item", Adjective, Object)

# The GM's own word to the players, and what is judged by whether its scene is seen.
_TOLD_ANYWHERE = (Revealed, LinkChange, LeadTold, CaughtUp, Renamed, Merged, SceneTurn, FightBegun)


def is_told_anywhere(fact: Fact) -> bool:
    match fact:
        case (
            Departure(how="removed")
            | FighterMove(how="joins" | "changes sides" | "stays" | "leaves")
        ):
            return True
    return isinstance(fact, _TOLD_ANYWHERE)


def keep_secret(play: Play, before: Campaign) -> set[str]:
    """Gives those who were off stage. `before` is the campaign as the move found it."""
    for fact in play.facts:
        if isinstance(fact, AdjectiveChange):
            _conceal_harm_to_a_vehicle(play.campaign, fact)
    touched = _touched(play, before)
    unseen = _unseen(play, before, touched)
    named = {each.id for fact in play.facts for each in fact.about}
    for who in touched:
        was = before.characters[who.id]
        if who.id in unseen:
            _conceal(who, was)
        elif named <= unseen:
            _conceal_damage(who, was)
        elif who.likeness:
            _keep_up(who, who.likeness, was)
    return unseen


def _conceal_harm_to_a_vehicle(campaign: Campaign, fact: AdjectiveChange) -> None:
    """A PC's vehicle can be harmed behind their back."""
    parties = secrecy.sheets_of(campaign, fact.parties)
    if (
        not (fact.who.pc and parties)
        or fact.adjective.secret
        or secrecy.in_sight(campaign, *parties)
    ):
        return
    held = [each for each in campaign.characters[fact.who.id].adjectives if each == fact.adjective]
    conceal([*held[-1:], fact.adjective])


def _touched(play: Play, before: Campaign) -> list[Character]:
    """Those whom the move is about, and the owners of what they ride in."""
    # A merge settles for itself what the players believe.
    keys = {each.id for fact in play.facts if not isinstance(fact, Merged) for each in fact.about}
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
    dealings = [{each.id for each in e.about} for e in play.facts if not is_told_anywhere(e)]
    if action := before.action:
        parties = set(action.parties)
        watched |= {key for key in parties & people.keys() if people[key].pc}
        dealings.append(parties)
    witnessed = set().union(*(each for each in dealings if each & watched))
    disclosed = {each.id for fact in play.facts if _is_disclosure(fact) for each in fact.about}
    return unseen - witnessed - disclosed


def _is_disclosure(fact: Fact) -> bool:
    return isinstance(fact, CaughtUp) or (isinstance(fact, AdjectiveChange) and fact.for_all_to_see)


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
    conceal(_without(who.outward.adjectives, was.outward.adjectives))
    believe(who, was.believed)


def _conceal_damage(owner: Character, was: Character) -> None:
    """The owner is with the players, while a vehicle of theirs is off stage."""
    if [each.tags for each in owner.objects] != [each.tags for each in was.objects]:
        believe(owner, was.believed)


def conceal(adjectives: list[Adjective]) -> None:
    for adjective in adjectives:
        adjective.secret = adjective.offstage = True


def believe(who: Character, likeness: Likeness) -> None:
    """A likeness is kept only while it differs from the sheet."""
    truth = who.outward
    same = (likeness.adjectives, likeness.objects) == (truth.adjectives, truth.objects)
    who.likeness = None if same else likeness.model_copy(deep=True)


def _keep_up(who: Character, likeness: Likeness, was: Character) -> None:
    """What is done in front of the players changes what they believe, too."""
    old, new = was.outward, who.outward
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
        play.record(_catch_up(play.campaign, who) if who else CaughtUp(thing))


def _has_secrets(who: Character) -> bool:
    return bool(who.likeness) or any(each.offstage for each in who.adjectives)


def _catch_up(campaign: Campaign, who: Character) -> CaughtUp:
    """Bring the players' copy of a sheet up to date. Adjectives written as `secret` stay so."""
    believed = who.believed
    for adjective in who.adjectives:
        if adjective.offstage:
            adjective.secret = adjective.offstage = False
    who.end_dying()
    who.likeness = None
    truth = who.outward

    def only_in(some: Likeness, others: Likeness) -> tuple[Adjective, ...]:
        seen = [secrecy.as_players_see(campaign, each) for each in some.adjectives]
        old = {secrecy.as_players_see(campaign, each).label for each in others.adjectives}
        return tuple(each for each in seen if each.label not in old)

    kept = {thing.id for thing in truth.objects}
    return CaughtUp(
        who,
        gained=only_in(truth, believed),
        lost=only_in(believed, truth),
        objects=tuple(_without(truth.objects, believed.objects)),
        objects_lost=tuple(thing for thing in believed.objects if thing.id not in kept),
    )
