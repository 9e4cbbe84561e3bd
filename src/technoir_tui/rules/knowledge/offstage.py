"""What is done to someone who is not present stays with the GM until it is revealed.

No rule has to remember this. After each move, the sheets that it touched off stage are compared
with what they were: new adjectives turn secret, and the players keep the old name and likeness.
"""

from collections.abc import Callable
from typing import TypeVar

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.mystery import CaughtUp
from technoir_tui.rules.facts.people import (
    AdjectiveChange,
    Departure,
    GroupRenamed,
    Merged,
    Renamed,
    ShakenOff,
)
from technoir_tui.rules.facts.rolls import Acted, Defended, LethalRolled, Treated
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.campaign import Campaign, Remembered
from technoir_tui.rules.model.character import Adjective, Character, Likeness, Object
from technoir_tui.rules.model.city import StatBlock
from technoir_tui.rules.model.fact import Alias, Fact, Party
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.plot_map import Node
from technoir_tui.rules.model.world import Thing, World
from technoir_tui.text import starts_a_word

Item = TypeVar("Item", Adjective, Object)


def keep_secret(play: Play, before: Campaign) -> set[str]:
    """Gives the ids of those who were off stage. `before` is the campaign as the move found it."""
    campaign = play.campaign
    for fact in play.facts:
        if isinstance(fact, AdjectiveChange):
            _conceal_harm_to_a_vehicle(campaign, fact)
            _mind_the_dice(campaign, fact)
    touched = _touched(play, before)
    unseen = _unseen(play, before, touched)
    named = {each.id for fact in play.facts for each in fact.about}
    faded = {each.who.id for each in play.facts if isinstance(each, ShakenOff) and each.on_stage}
    for was in touched:
        if not (who := campaign.characters.get(was.id)):
            if was.id in unseen and was.known:
                remember_removed(campaign, before, was)
        elif who.id in unseen:
            _conceal(campaign, who, was, faded=who.id in faded)
        elif named <= unseen and not _shares_a_ride(campaign, who, named):
            _conceal_damage(who, was)
        elif who.likeness:
            believe(who, _kept_up(who.likeness, was, who))
    if any(isinstance(each, Renamed | GroupRenamed) for each in play.facts):
        _keep_names(campaign, before)
    _name_nodes_as_their_sheets(campaign)
    _forget_those_who_are_back(campaign)
    return unseen


def _touched(play: Play, before: Campaign) -> list[Character]:
    """Those whom the move is about, and the owners of what they ride in, as they were."""
    # A merge settles for itself what the players believe.
    keys = {each.id for fact in play.facts if not isinstance(fact, Merged) for each in fact.about}
    keys |= {who.id for who, thing in play.campaign.objects() if keys.intersection(thing.riders)}
    # A sheet is made when it is first needed, for someone whom they may know from the map.
    made = [play.campaign.characters[key] for key in keys & play.campaign.characters.keys()]
    blank = [_as_first_made(play, who) for who in made if who.id not in before.characters]
    people = [who for who in before.characters.values() if who.id in keys]
    return people + [
        who for who in blank if who.known and not who.pc and who.id in before.map.nodes
    ]


def _as_first_made(world: World, who: Character) -> Character:
    """With what the city gave them, before this move added anything."""
    block = world.in_city(who.id)
    written = block if isinstance(block, StatBlock) else StatBlock(name=who.name)
    kits = {kit.name for kit in written.objects}
    adjectives = [each for each in who.adjectives if each.text in written.adjectives]
    objects = [thing for thing in who.objects if thing.name in kits]
    return who.model_copy(update={"adjectives": adjectives, "objects": objects}, deep=True)


def _unseen(play: Play, before: Campaign, touched: list[Character]) -> set[str]:
    """Those who were in front of the players neither when the move began nor when it ended."""
    campaign, stays = play.campaign, play.campaign.scene == before.scene
    unseen = {
        who.id
        for who in touched
        if secrecy.is_offstage(before, who, table_stays=stays)
        and secrecy.is_offstage(campaign, who)
    }
    return unseen - {each.id for fact in play.facts for each in _seen_anywhere(fact, before)}


def _seen_anywhere(fact: Fact, before: Campaign) -> tuple[Party, ...]:
    match fact:
        case CaughtUp() | AdjectiveChange(for_all_to_see=True):
            return fact.about
        case Acted(exposure="open") | Treated() | Defended(exposure="open"):
            with_a_pc = any(who.pc for who in secrecy.sheets_of(before, fact.about))
            return fact.about if with_a_pc and not is_secret_treatment(fact) else ()
        case AdjectiveChange(parties=[actor, target]) if actor.pc:
            return () if before.action and before.action.exposure == "secret" else (target,)
        case LethalRolled() if was := before.characters.get(fact.who.id):
            return fact.about if was.injuries and not was.lethal_is_secret else ()
    return ()


def is_secret_treatment(fact: Fact) -> bool:
    return isinstance(fact, Treated) and isinstance(fact.ailment, Adjective) and fact.ailment.secret


def _shares_a_ride(campaign: Campaign, owner: Character, people: set[str]) -> bool:
    return any(people.intersection(each.riders) for each in rides_with_a_pc(campaign, owner))


def rides_with_a_pc(campaign: Campaign, owner: Character) -> list[Object]:
    """Someone's vehicles that a PC is in."""
    pcs = {who.id for who in campaign.pcs}
    return [thing for thing in owner.objects if pcs.intersection(thing.riders)]


# Likenesses.


def _without(items: list[Item], others: list[Item]) -> list[Item]:
    """By value, and counting twice what is held twice."""
    spare, left = list(others), []
    for item in items:
        if item in spare:
            spare.remove(item)
        else:
            left.append(item)
    return left


def _conceal(campaign: Campaign, who: Character, was: Character, *, faded: bool) -> None:
    """They still see what becomes of a vehicle that a PC is in, and that fleeting things fade."""
    if not (was.known or was.likeness):
        return  # at first sight they will get the sheet as it stands
    rides = {each.id for sheet in (was, who) for each in rides_with_a_pc(campaign, sheet)}
    gained = _without(who.outward.adjectives, was.outward.adjectives)
    conceal([each for each in gained if each.on not in rides])
    believed = _kept_up(was.believed, was, who, rides.__contains__)
    if faded:
        believed.adjectives = [each for each in believed.adjectives if each.lasting]
    believe(who, believed)


def _conceal_damage(owner: Character, was: Character) -> None:
    """The owner is with the players, while a vehicle of theirs is off stage."""
    if [each.tags for each in owner.objects] != [each.tags for each in was.objects]:
        believe(owner, was.believed)


def _conceal_harm_to_a_vehicle(campaign: Campaign, fact: AdjectiveChange) -> None:
    """A PC's vehicle can be harmed behind their back."""
    parties = secrecy.sheets_of(campaign, fact.parties)
    if not (fact.who.pc and parties) or fact.adjective.secret:
        return
    if secrecy.in_sight(campaign, *parties):
        return
    held = [each for each in campaign.characters[fact.who.id].adjectives if each == fact.adjective]
    conceal([*held[-1:], fact.adjective])


def conceal(adjectives: list[Adjective]) -> None:
    for adjective in adjectives:
        adjective.secret = adjective.offstage = True


def believe(who: Character, likeness: Likeness) -> None:
    """A likeness is kept only while it differs from the sheet."""
    truth = who.outward
    same = (likeness.adjectives, likeness.objects) == (truth.adjectives, truth.objects)
    who.likeness = None if same else likeness.model_copy(deep=True)


def _kept_up(
    likeness: Likeness, was: Character, who: Character, sees: Callable[[str], bool] = lambda _: True
) -> Likeness:
    """With the changes that they see: to the objects with those ids, and "" for the person."""
    old, new = was.outward, who.outward
    dropped = [each for each in _without(old.adjectives, new.adjectives) if sees(each.on)]
    adjectives = _without(likeness.adjectives, dropped)
    adjectives += [each for each in _without(new.adjectives, old.adjectives) if sees(each.on)]
    had = {thing.id for thing in old.objects}
    lost = set(filter(sees, had - {thing.id for thing in new.objects}))
    objects = {thing.id: thing for thing in likeness.objects if thing.id not in lost}
    for thing in _without(new.objects, old.objects):
        if sees(thing.id) and (thing.id not in had or thing.id in objects or thing.aboard):
            objects[thing.id] = thing
    return Likeness(adjectives=adjectives, objects=list(objects.values()))


def _mind_the_dice(campaign: Campaign, fact: AdjectiveChange) -> None:
    """The die that pays for a secret adjective is as secret, until one comes out."""
    if fact.adjective.secret and isinstance(taker := fact.price.taker, Character):
        taker.push.unseen_discharged += fact.price.dice
    if fact.was and fact.was.secret and not fact.adjective.secret:
        _show_the_dice(campaign.characters[fact.who.id])


def _show_the_dice(who: Character) -> None:
    who.push.unseen_charged = who.push.unseen_discharged = 0


# Names.


def _keep_names(campaign: Campaign, before: Campaign) -> None:
    """After a rename, the players have their old name for anyone masked or not present."""
    for key, was in before.characters.items():
        who, old = campaign.characters.get(key), secrecy.their_name(before, key)
        if who and old and (was.known_as or was.known_group or secrecy.is_offstage(before, was)):
            _keep_name(who, old, secrecy.public_group(was))
    for key, node in campaign.map.nodes.items():
        old = secrecy.their_name(before, key)
        if old and node.kind == "connection" and not secrecy.is_present(before, key):
            node.known_as = "" if old == node.name else old


def _name_nodes_as_their_sheets(campaign: Campaign) -> None:
    """A node needs the players' name itself, as it outlasts its sheet and stays on past maps."""
    for key, node in campaign.map.nodes.items():
        if who := campaign.characters.get(key):
            name = secrecy.public_name(who)
            node.known_as = "" if name == who.name else name


def _keep_name(who: Character, name: str, group: str) -> None:
    if secrecy.public_group(who) != group:
        who.known_group = "" if group == who.group else group
    if secrecy.public_name(who) != name:
        who.known_as = name
    if who.known_as == who.name:
        who.known_as = ""


# Those who are gone.


def remember(campaign: Campaign, before: Campaign, gone: Thing | Character) -> Remembered:
    """Have the players go on knowing someone as they did."""
    was = before.characters.get(gone.id)
    sheet = secrecy.as_last_seen(was).model_copy(deep=True) if was and was.known else None
    places = {
        pc.id: pc.connections.index(gone.id) for pc in before.pcs if gone.id in pc.connections
    }
    kept = Remembered(name=gone.name, sheet=sheet, connection_of=places)
    return campaign.remembered.setdefault(gone.id, kept)


def remember_removed(campaign: Campaign, before: Campaign, was: Character) -> None:
    favors = (each for each in before.favors if each.connection == was.id)
    kept = remember(campaign, before, was)
    kept.favors += [each.model_copy(update={"open": False}) for each in favors]


def _remembered_as(campaign: Campaign, who: Character) -> list[str]:
    """The ids under which the players remember someone, by the name that they have now."""
    name = secrecy.public_name(who)
    masks = (key for key in campaign.remembered if campaign.merged.get(key) == who.id)
    own = [who.id] if who.id in campaign.remembered else []
    return own + [key for key in masks if secrecy.remembered_name(campaign, key) == name]


def is_familiar(campaign: Campaign, who: Character) -> bool:
    """Whether the players take a stranger for someone whom they know."""
    return bool(_remembered_as(campaign, who))


def check_masks(play: Play, before: Campaign, named: set[tuple[str, str]]) -> None:
    """A public line may name a mask that was merged off stage, and mean that they read the mask."""
    campaign = play.campaign
    for key, gone in campaign.remembered.items():
        if key not in before.remembered or key not in campaign.merged:
            continue
        real, mask = play.same(key), secrecy.remembered_name(campaign, key)
        name = secrecy.their_name(campaign, real)
        words = [said for said, meant in named if meant == real and not starts_a_word(said, name)]
        by_the_mask = any(starts_a_word(said, each) for said in words for each in (mask, gone.name))
        play.forbid(
            by_the_mask and name not in ("", mask),
            f"The players take {mask} and {name} for two, and would read {name}. "
            "Type that name, or first unmask them with `reveal WHO offstage`.",
        )


def _forget_those_who_are_back(campaign: Campaign) -> None:
    """Someone who is met again under the name that the players had is that same one to them."""
    for who in campaign.characters.values() if campaign.remembered else ():
        if who.known and secrecy.is_present(campaign, who.id):
            for key in _remembered_as(campaign, who):
                _forget(campaign, key)


def _forget(campaign: Campaign, key: str) -> None:
    """All that the players knew under this id is now the true one's, or is gone."""
    del campaign.remembered[key]
    for ref in campaign.refs():
        if ref.known_id == key:
            ref.known_id = ref.known_as = ""
    for favor in campaign.favors:
        favor.known_from = "" if favor.known_from == key else favor.known_from
    chart = campaign.map
    if not (mask := chart.masks.pop(key, None)):
        return
    if node := chart.nodes.get(campaign.merged[key]):
        node.shown = "known"
    for link in filter(None, map(chart.links.get, mask.links)):
        link.revealed = True


# `reveal WHO offstage`.


def unveil(play: Play, things: list[Thing]) -> None:
    """Tell all that was done to them off stage, and who they really are."""
    for thing in things:
        told = len(play.facts)
        _unveil(play, thing)
        if len(play.facts) == told:
            raise MalformedError(
                f"Nothing that {thing.name} did off stage is kept from the players."
            )


def _unveil(play: Play, thing: Thing) -> None:
    campaign = play.campaign
    who, node = campaign.characters.get(thing.id), campaign.map.nodes.get(thing.id)
    gone = [key for key in campaign.remembered if play.same(key) == thing.id]
    veils = [ref for ref in campaign.refs() if ref.id == thing.id and ref.veiled]
    if who and not (who.known or gone):
        raise MalformedError(f"The players have not met {who.name}. `reveal` them first.")
    if not (who or gone or veils or (node and node.known_as)):
        raise MalformedError(f"{thing.name} has no sheet, so has done nothing off stage.")
    if who and gone:
        who.shown = "known"
    _drop_guise(play, who, node, quietly=bool(gone))
    for key in gone:
        mask = Alias(secrecy.remembered_name(campaign, key))
        _forget(campaign, key)
        if key != thing.id:
            play.record(Merged(mask, who or node or thing, unmasked=True))
        elif not who:
            play.record(Departure("removed", mask))
    for ref in veils:
        ref.shown = "unknown"
    had_other_offers = campaign.offers_believed.pop(thing.id, None) is not None
    if who and (veils or had_other_offers or has_secrets(who)):
        play.record(_catch_up(campaign, who))
    elif veils:
        play.record(CaughtUp(thing))


def _drop_guise(play: Play, who: Character | None, node: Node | None, *, quietly: bool) -> None:
    if not (known := who or node):
        return
    old = secrecy.their_name(play.campaign, known.id)
    if who:
        who.known_as = who.known_group = ""
    if node:
        node.known_as = ""
    new = secrecy.their_name(play.campaign, known.id)
    if old != new and not quietly:
        play.record(Merged(Alias(old), known, unmasked=True))


def has_secrets(who: Character) -> bool:
    return bool(who.likeness or who.push.unseen) or any(each.offstage for each in who.adjectives)


def _catch_up(campaign: Campaign, who: Character) -> CaughtUp:
    """Bring the players' copy of a sheet up to date. Adjectives written as `secret` stay so."""
    believed = who.believed
    for adjective in who.adjectives:
        if adjective.offstage:
            adjective.secret = adjective.offstage = False
    who.end_dying()
    who.likeness = None
    _show_the_dice(who)
    truth = who.outward

    def only_in(some: Likeness, others: Likeness) -> tuple[Adjective, ...]:
        old = {secrecy.as_players_see(campaign, each).label for each in others.adjectives}
        new = (e for e in some.adjectives if secrecy.as_players_see(campaign, e).label not in old)
        return tuple(new)

    kept = {thing.id for thing in truth.objects}
    return CaughtUp(
        who,
        gained=only_in(truth, believed),
        lost=only_in(believed, truth),
        objects=tuple(_without(truth.objects, believed.objects)),
        objects_lost=tuple(thing for thing in believed.objects if thing.id not in kept),
    )
