"""What the players may know of each fact. It is an allow-list: a new family starts secret.

Their copy of a fact is a fact of the same family, with aliases for people and the secret parts
left empty. The catalogue words it as it words the GM's.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from technoir_tui.rules.facts.fights import (
    AnnouncedAsWritten,
    Boarded,
    CardDrawn,
    CardsDealt,
    FightBegun,
    FightEnded,
    FighterMove,
    TagChange,
)
from technoir_tui.rules.facts.goods import (
    DebtChange,
    DiceHanded,
    DiceTurned,
    FavorChange,
    HandedOver,
    KredsMoved,
    ObjectChange,
    ResetScene,
)
from technoir_tui.rules.facts.mystery import (
    Appeared,
    CaughtUp,
    LeadGiven,
    LeadTold,
    LinkChange,
    Revealed,
)
from technoir_tui.rules.facts.people import (
    AdjectiveChange,
    Cause,
    ConnectionChange,
    Departure,
    Disguised,
    FateHeld,
    Merged,
    PcJoined,
    ProgramChange,
    Renamed,
    ShakenOff,
    SheetFilled,
    SheetWritten,
)
from technoir_tui.rules.facts.rolls import (
    Accepted,
    Acted,
    Defended,
    LethalOwed,
    LethalRolled,
    LethalWaived,
    Primed,
    Prognosis,
    Suggested,
    Trained,
    Treated,
    Verdict,
)
from technoir_tui.rules.facts.story import (
    CampaignRenamed,
    RuleSwitched,
    SceneTurn,
    SessionTurn,
    Travelled,
    Written,
)
from technoir_tui.rules.knowledge import meeting, offstage, secrecy
from technoir_tui.rules.knowledge.secrecy import Audience
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.fact import Alias, Fact, Party, Person
from technoir_tui.rules.model.play import Play

UNSEEN_ACTOR = Alias(secrecy.SOMEONE.name.capitalize())


def settle(play: Play, before: Campaign) -> Audience:
    """Bring what the players know of the campaign up to date, after a move."""
    meeting.follow(play, before)
    unseen = offstage.keep_secret(play, before)
    meeting.note_withdrawals(play, before)
    return Audience(before, play.campaign, unseen)


def disclosed(facts: list[Fact], audience: Audience) -> list[tuple[Fact, Fact | None]]:
    """Each fact with the players' copy, if they have one."""
    pairs: list[tuple[Fact, Fact | None]] = []
    unannounced: tuple[Person, ...] = ()
    for stated in facts:
        # Those who are met in a secret fact are met in the next public one.
        unannounced += stated.met
        fact = replace(stated, met=unannounced)
        if theirs := for_players(fact, audience):
            pairs.append((fact, theirs))
            unannounced = ()
        else:
            pairs.append((replace(fact, met=()), None))
    entrances = [Revealed(who, met=(who,)) for who in unannounced]
    return pairs + [(each, for_players(each, audience)) for each in entrances]


def for_players(fact: Fact, audience: Audience) -> Fact | None:
    """The one place that decides what they learn of a fact. None if that is nothing."""
    rule = _RULES.get(type(fact))
    return rule(fact, audience) if rule else None


def _as_it_is(fact: Fact, audience: Audience) -> Fact | None:
    return audience.copy(fact)


def _wherever_they_are(fact: Fact, audience: Audience) -> Fact | None:
    """The GM's own word to the players, and what changes a PC's sheet."""
    return audience.heard(fact)


def _if_of_a_pc(fact: Fact, audience: Audience) -> Fact | None:
    """An NPC's ratings are secret, and so is whether the GM's dice are charged."""
    of_a_pc = any(who.pc for who in secrecy.sheets_of(audience.after, fact.about))
    return audience.copy(fact) if of_a_pc else None


# The story.


def _written(fact: Written, audience: Audience) -> Fact | None:
    is_public = fact.how in ("say", "recap")
    return audience.copy(fact, words=fact.their_words or fact.words) if is_public else None


def _scene(fact: SceneTurn, audience: Audience) -> Fact | None:
    if fact.how in ("cut", "back"):
        return _turn_to_a_scene(fact, audience)
    if not fact.on_stage:
        return None
    return SceneTurn(fact.how, True, fact.title, audience.known(fact.cast))


def _turn_to_a_scene(fact: SceneTurn, audience: Audience) -> Fact | None:
    """Their scene stays theirs while the GM plays one off stage."""
    was, now = secrecy.watched(audience.before), secrecy.watched(audience.after)
    if not now or (was and was.id == now.id):
        return None
    return SceneTurn(fact.how, True, secrecy.public_title(now))


# People.


def _renamed(fact: Renamed, audience: Audience) -> Fact | None:
    """Nothing, where they keep their own name for that one."""
    key = fact.who.id
    old, new = (secrecy.their_name(each, key) for each in (audience.before, audience.after))
    return audience.heard(fact, old=old, new=new) if old != new else None


def _disguised(fact: Disguised, audience: Audience) -> Fact | None:
    was = audience.before.characters.get(fact.who.id)
    is_news = was and was.known and fact.old != fact.new
    return audience.heard(Renamed(fact.who, fact.old, fact.new)) if is_news else None


def _merged(fact: Merged, audience: Audience) -> Fact | None:
    if not fact.unmasked:
        return None
    mask = Alias(secrecy.their_name(audience.before, fact.mask.id) or fact.mask.name)
    return Merged(mask, audience.name_for(fact.real), unmasked=True)


def _adjective(fact: AdjectiveChange, audience: Audience) -> Fact | None:
    if fact.adjective.secret:
        return None
    theirs = replace(fact, parties=(), cause=_cause(fact, audience))
    if fact.was and fact.was.secret:  # they never had its earlier wording
        wording = {"text": fact.adjective.text, "toward": fact.adjective.toward}
        theirs.was = fact.was.model_copy(update=wording)
    return _of_a_sheet(theirs, fact.who, fact.on, audience)


def _cause(fact: AdjectiveChange, audience: Audience) -> Cause | None:
    """No more than they had of the roll."""
    cause = fact.cause
    if not cause or cause.exposure == "secret":
        return None
    if audience.sees_act(cause.actor, cause.exposure):
        return cause
    return cause._replace(actor=UNSEEN_ACTOR) if fact.who.pc else None


def _of_a_sheet(fact: Fact, owner: Party, thing: str, audience: Audience) -> Fact | None:
    """A change to a vehicle that a PC is in is seen, wherever its owner is."""
    before, after = audience.before, audience.after
    for who in secrecy.sheets_of(before, [owner]) + secrecy.sheets_of(after, [owner]):
        if any(each.name == thing for each in offstage.rides_with_a_pc(after, who)):
            return audience.heard(fact) or _of_a_stranger(fact, audience)
    return audience.copy(fact)


def _of_a_stranger(fact: Any, audience: Audience) -> Fact | None:
    role = "owner" if isinstance(fact, Boarded) else "who"
    return audience.heard(replace(fact, **{role: UNSEEN_ACTOR}))


def _object(fact: ObjectChange, audience: Audience) -> Fact | None:
    return _of_a_sheet(fact, fact.who, fact.name, audience)


def _tag(fact: TagChange, audience: Audience) -> Fact | None:
    return _of_a_sheet(fact, fact.who, fact.vehicle, audience)


def _favor(fact: FavorChange, audience: Audience) -> Fact | None:
    return audience.heard(fact, words="")


def _debt(fact: DebtChange, audience: Audience) -> Fact | None:
    """It may be owed to someone."""
    return audience.in_their_names(fact)


def _fate_held(fact: FateHeld, audience: Audience) -> Fact | None:
    return None if fact.held.secret or fact.given.secret else audience.copy(fact)


def _shaken_off(fact: ShakenOff, audience: Audience) -> Fact | None:
    """What they saw fades with their scene, wherever its holder has gone."""
    if not fact.believed:
        return None
    learn = audience.heard if fact.on_stage else audience.copy
    return learn(fact, adjectives=fact.believed)


def _handed_over(fact: HandedOver, audience: Audience) -> Fact | None:
    """With one of the two unseen, it is only lost or only gained."""
    if audience.sees(fact.giver, fact.taker):
        return audience.copy(fact)
    if audience.sees(fact.giver):
        return audience.copy(ObjectChange("lost", fact.giver, fact.name, fact.tags))
    return audience.copy(ObjectChange("given", fact.taker, fact.name, fact.tags))


# Rolls. They get neither an NPC's faces nor an NPC's rating.


def _verdict(verdict: Verdict, holder: Party) -> Verdict:
    """`holder` is whose rating it is."""
    is_pc = isinstance(holder, Character) and holder.pc
    return verdict if is_pc else verdict._replace(answer=None, rating=0)


def _acted(fact: Acted, audience: Audience) -> Fact | None:
    """They get an NPC's result only if a PC faces it, and an unseen one's action only then too."""
    verdicts = tuple(_verdict(e, e.target) for e in fact.verdicts if audience.sees(e.target))
    on_a_pc = any(each.target.pc for each in verdicts)
    in_view = audience.sees_act(fact.actor, fact.exposure)
    if fact.exposure == "secret" or not (on_a_pc or in_view):
        return None
    roll = fact.roll if fact.actor.pc else None
    if not (verdicts or roll):
        return None
    theirs = replace(
        fact, verdicts=verdicts, roll=roll, result=fact.result if roll or on_a_pc else None
    )
    theirs.obstacle = fact.obstacle and fact.obstacle._replace(rating=0)
    return audience.in_their_names(theirs if in_view else replace(theirs, actor=UNSEEN_ACTOR))


def _defended(fact: Defended, audience: Audience) -> Fact | None:
    target = fact.verdict.target
    in_view = audience.sees_act(fact.actor, fact.exposure)
    if fact.exposure == "secret" or not (in_view or target.pc):
        return None
    theirs = replace(fact, verdict=_verdict(fact.verdict, fact.defender), roll=None)
    return audience.copy(theirs if in_view else replace(theirs, actor=UNSEEN_ACTOR))


def _treated(fact: Treated, audience: Audience) -> Fact | None:
    if offstage.is_secret_treatment(fact):
        return None
    return audience.copy(fact, roll=fact.roll if fact.healer.pc else None)


def _trained(fact: Trained, audience: Audience) -> Fact | None:
    """One that changes nothing would only tell of its roll."""
    if not (fact.rose or (fact.by and _treated(fact.by, audience))):
        return None
    return _if_of_a_pc(replace(fact, by=None), audience)


def _prognosis(fact: Prognosis, audience: Audience) -> Fact | None:
    return None if fact.ailment.secret else audience.copy(fact)


def _lethal_owed(fact: LethalOwed, audience: Audience) -> Fact | None:
    """Their count leaves secret injuries out."""
    who = audience.after.characters[fact.who.id]
    dice = sum(each.lasting and not each.secret for each in who.injuries)
    return audience.copy(fact, dice=dice) if fact.witnessed and dice else None


def _lethal_waived(fact: LethalWaived, audience: Audience) -> Fact | None:
    was = audience.before.characters[fact.who.id]
    expected = was.owes_lethal_openly or (was.wounded and not was.secret_wound)
    return audience.copy(fact) if expected else None


def _lethal_rolled(fact: LethalRolled, audience: Audience) -> Fact | None:
    """They see a PC's dice, as many as the injuries that they know of."""
    was = audience.before.characters.get(fact.who.id) or audience.after.characters[fact.who.id]
    secret_dice = sum(each.secret for each in was.injuries)
    if was.lethal_is_secret:
        return None
    # The highest are kept, so that what they read agrees with what follows.
    kept = list(fact.faces)
    for face in sorted(fact.faces)[:secret_dice]:
        kept.remove(face)
    return audience.copy(fact, faces=tuple(kept) if was.pc else ())


# Contention.


def _fight_begun(fact: FightBegun, audience: Audience) -> Fact | None:
    ones, others = audience.known(fact.ones), audience.known(fact.others)
    if not (fact.on_stage and ones + others):
        return None
    return audience.in_their_names(replace(fact, ones=ones, others=others))


def _fight_ended(fact: FightEnded, audience: Audience) -> Fact | None:
    watched = fact.on_stage and audience.known(fact.fighters)
    return FightEnded((), True) if watched else None


def _fighter_move(fact: FighterMove, audience: Audience) -> Fact | None:
    return audience.heard(fact) if fact.on_stage else None


def _cards_dealt(fact: CardsDealt, audience: Audience) -> Fact | None:
    """Fighters whom they do not watch are dealt apart."""
    campaign, holders = audience.after, [hand.holder for hand in fact.hands]
    people = secrecy.sheets_of(campaign, holders)
    watched = all(who.known and secrecy.in_sight(campaign, who) for who in people)
    return audience.heard(fact) if watched and len(people) == len(holders) else None


def _as_written(fact: AnnouncedAsWritten, _: Audience) -> Fact | None:
    return fact if fact.held.public else None


def _boarded(fact: Boarded, audience: Audience) -> Fact | None:
    """They hear nothing where only people whom they don't see got in or out."""
    if fact.how == "crew":
        return _crewed(fact, audience)
    riders = _riders_seen(fact.riders, audience)
    in_sight = riders or audience.sees(fact.owner) or any(who.pc for who in fact.were)
    if riders == _riders_seen(fact.were, audience) or not in_sight:
        return None
    return audience.in_their_names(replace(fact, riders=riders, were=()))


def _crewed(fact: Boarded, audience: Audience) -> Fact | None:
    if (riders := audience.known(fact.riders)) == audience.known(fact.were):
        return None
    return _of_a_sheet(replace(fact, riders=riders, were=()), fact.owner, fact.vehicle, audience)


def _riders_seen(riders: tuple[Party, ...], audience: Audience) -> tuple[Alias, ...]:
    """A passenger must not pass for the driver."""
    campaign = audience.after
    people = secrecy.sheets_of(campaign, riders)
    with_a_pc = any(who.pc for who in people)
    seen = [e for e in people if e.known and (with_a_pc or not secrecy.is_offstage(campaign, e))]
    if seen and seen[0] is not people[0]:
        return (UNSEEN_ACTOR, *audience.known(seen))
    return audience.known(seen)


# The mystery.


def _link(fact: LinkChange, audience: Audience) -> Fact | None:
    """Their links have numbers of their own."""
    return audience.heard(fact, number=0) if fact.how == "revealed" else None


def _lead(fact: LeadGiven, audience: Audience) -> Fact | None:
    """They hear the words told, or else the node's name if they know it."""
    node = audience.before.map.nodes.get(fact.found.id) if fact.found else None
    found = node if node and audience.knows(node) and not fact.told else None
    return audience.heard(fact, asked=None, found=found, faces=(), column="", for_players=True)


def _told(fact: LeadTold, audience: Audience) -> Fact | None:
    source = fact.connection if fact.connection and audience.knows(fact.connection) else None
    return audience.in_their_names(
        replace(fact, connection=source, words=fact.their_words, link="", nodes=())
    )


_OPEN: tuple[type[Fact], ...] = (
    *(SessionTurn, CampaignRenamed, RuleSwitched, Travelled),
    *(PcJoined, ProgramChange, SheetFilled, Departure, KredsMoved, DiceHanded, ResetScene),
    *(Primed, Suggested, Accepted, CardDrawn),
)
_RULES: dict[type[Fact], Callable[[Any, Audience], Fact | None]] = {
    **dict.fromkeys(_OPEN, _as_it_is),
    **dict.fromkeys((SheetWritten, DiceTurned), _if_of_a_pc),
    **dict.fromkeys((ConnectionChange, Revealed, Appeared, CaughtUp), _wherever_they_are),
    Disguised: _disguised,
    ObjectChange: _object,
    TagChange: _tag,
    FavorChange: _favor,
    DebtChange: _debt,
    Written: _written,
    SceneTurn: _scene,
    Renamed: _renamed,
    Merged: _merged,
    AdjectiveChange: _adjective,
    FateHeld: _fate_held,
    ShakenOff: _shaken_off,
    HandedOver: _handed_over,
    Acted: _acted,
    Defended: _defended,
    Treated: _treated,
    Trained: _trained,
    Prognosis: _prognosis,
    LethalOwed: _lethal_owed,
    LethalWaived: _lethal_waived,
    LethalRolled: _lethal_rolled,
    FightBegun: _fight_begun,
    FightEnded: _fight_ended,
    FighterMove: _fighter_move,
    CardsDealt: _cards_dealt,
    AnnouncedAsWritten: _as_written,
    Boarded: _boarded,
    LinkChange: _link,
    LeadGiven: _lead,
    LeadTold: _told,
}
