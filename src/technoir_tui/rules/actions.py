"""An action, from the pool to the defence. What a success does is in `outcomes`."""

from dataclasses import dataclass, field, replace

from technoir_tui.dice import Faces, Odds, Pool, beats, odds
from technoir_tui.errors import AmbiguousError, MalformedError
from technoir_tui.rules import (
    cards,
    contention,
    economy,
    mechnoir,
    pools,
    relationships,
    roster,
    staging,
    surprise,
    telling,
)
from technoir_tui.rules.campaign import Action, Campaign, Reaction
from technoir_tui.rules.character import Adjective, Character
from technoir_tui.rules.play import Play, facts_about
from technoir_tui.rules.pools import Push, Source, Stance
from technoir_tui.rules.telling import Verdict
from technoir_tui.rules.vocabulary import VERBS, Verb
from technoir_tui.rules.world import Thing, World
from technoir_tui.text import listed

ANSWERS: dict[Verb, Verb] = {"shoot": "move", "prowl": "detect", "detect": "prowl"}


@dataclass
class Attempt:
    """An action as it is declared, before any die is rolled."""

    actor: Character
    verb: Verb
    targets: list[Character]
    stance: Stance
    answer: Verb | None = None
    rated: int | None = None  # the answering verb's rating, for an improvised NPC
    push: Push = field(default_factory=Push)
    via: Source | None = None
    toward: list[Thing] = field(default_factory=list)
    ignored: list[Adjective] = field(default_factory=list)
    helping: bool = False
    unopposed: bool = False

    @property
    def reacts_with(self) -> Verb:
        return self.answer or ANSWERS.get(self.verb, self.verb)

    @property
    def crowd_dice(self) -> int:
        """Dice discharged and not rolled: one for several targets, one for pointing at a crowd."""
        return (len(self.targets) > 1) + relationships.is_crowd(self.toward)

    def hindrances(self, campaign: Campaign) -> list[Adjective]:
        return pools.hindrances(campaign, self.actor, self.stance, self.ignored)

    def pool(self, campaign: Campaign) -> Pool:
        action = self.actor.rating(self.verb) + cards.extra_dice(campaign, self.actor)
        return Pool(action, self.push.count, len(self.hindrances(campaign)))

    def rating_of(self, target: Character) -> int:
        return self.rated or target.rating(self.reacts_with)

    def odds_against(self, campaign: Campaign, target: Character) -> Odds:
        chances = odds(self.pool(campaign), self.rating_of(target))
        if not campaign.settings.anydice:
            return chances
        held = campaign.dice_of(self.actor).total
        return Odds(*(chances.success * (held >= cost) for cost in range(3)))


def act(play: Play, attempt: Attempt, faces: list[Faces] | None) -> None:
    """Roll. A failure ends here; a success is left waiting in the campaign."""
    campaign, actor = play.campaign, attempt.actor
    close(play)
    _take_the_stage(play, attempt)
    round_ = contention.begin_turn(play, actor)
    fight = campaign.contention_of(actor.id)
    campaign.dice_of(actor).recharge()
    if attempt.unopposed and (faces or attempt.push.count):
        raise MalformedError("An unopposed action has no roll. Leave out the faces and push dice.")
    attempt = replace(attempt, push=pools.with_faces(attempt.push, faces))
    _check(play, attempt)
    economy.discharge(campaign, actor, attempt.push.count + attempt.crowd_dice)
    used = [*attempt.push.sources, *([attempt.via] if attempt.via else [])]
    mechnoir.serve(campaign, actor, [(each.key, each.tag_of) for each in used], round_)
    roll = None
    if not attempt.unopposed:
        roll = pools.roll_pool(play, attempt.pool(campaign), faces, fewer_hurt=True)
    beaten = [
        who for who in attempt.targets if not roll or beats(roll.result, attempt.rating_of(who))
    ]
    telling.action(
        play, attempt.actor, attempt.verb, _verdicts(attempt, beaten), roll, helping=attempt.helping
    )
    if beaten:
        ambush = bool(fight and contention.is_surprise_round(campaign, fight, fight.turns))
        campaign.action = Action(
            actor=actor.id,
            verb=attempt.verb,
            faces=[list(group) for group in roll.groups] if roll else None,
            reactions=[Reaction(target=who.id, verb=attempt.reacts_with) for who in beaten],
            helping=attempt.helping,
            tags=[source.name.casefold() for source in used if source.tag_of],
            toward=[thing.ref for thing in attempt.toward],
            round=round_,
            surprise=ambush and not attempt.helping,
        )
    else:
        prime(play, actor, attempt.verb)


def _take_the_stage(play: Play, attempt: Attempt) -> None:
    people = [attempt.actor, *attempt.targets]
    if attempt.actor.pc:
        staging.follow(play, attempt.actor)
    elif attempt.actor.shown != "hidden":
        staging.follow(play, *attempt.targets)
    if any(who.pc for who in people):
        staging.stage(play.campaign)
    for who in people:
        staging.enter(play.campaign, who, move=False)
    if staging.in_sight(play.campaign, *people):
        roster.meet(play, *people)
    for target in attempt.targets if attempt.rated else ():
        play.forbid(target.pc, f"{target.name} is a PC, whose verbs are on their sheet.")
        target.verbs[attempt.reacts_with] = attempt.rating_of(target)


def _check(play: Play, attempt: Attempt) -> None:
    campaign, actor = play.campaign, attempt.actor
    play.forbid(actor.retired, f"{actor.name} has retired.")
    play.forbid(actor.gone, f"{actor.name} is dead and gone.")
    pools.check_push(play, actor, attempt.push, pools.sources(campaign, actor, attempt.stance))
    if attempt.via:
        play.forbid(attempt.via.objection, attempt.via.objection)
        return
    play.forbid(
        len(attempt.targets) > 1 and not mechnoir.outsizes(campaign, actor, attempt.targets),
        "Several targets need a fitting adjective or tag: add via=SOURCE.",
    )
    play.forbid(
        relationships.is_crowd(attempt.toward),
        "Pointing at several people or a faction needs a fitting adjective or tag: add via=SOURCE.",
    )


def _verdicts(attempt: Attempt, beaten: list[Character]) -> list[Verdict]:
    won = {who.id for who in beaten}
    return [
        Verdict(who, attempt.reacts_with, attempt.rating_of(who), who.id in won)
        for who in attempt.targets
    ]


def prime(play: Play, who: Character, verb: Verb) -> None:
    if who.pc and verb not in who.primed:
        who.primed = [each for each in VERBS if each == verb or each in who.primed]
        play.tell(
            f"{who.name}'s {verb.title()} is primed.",
            who,
            topic="primed",
            facts=facts_about(who, verb=verb),
        )


def waiting_action(campaign: Campaign) -> Action:
    if not campaign.action:
        raise MalformedError("No action is waiting. Roll one with `act`, or write with `adj`.")
    return campaign.action


def targets_of(campaign: Campaign) -> list[Character]:
    reactions = campaign.action.reactions if campaign.action else []
    return [campaign.characters[reaction.target] for reaction in reactions]


def reaction_of(campaign: Campaign, who: Character | None) -> Reaction:
    reactions = waiting_action(campaign).reactions
    found = [each for each in reactions if not who or each.target == who.id]
    if len(found) != 1:
        choices = listed((each.name for each in targets_of(campaign)), "or")
        raise AmbiguousError(f"The action has several targets. Say who: {choices}.")
    return found[0]


def rating(campaign: Campaign, reaction: Reaction) -> int:
    return campaign.characters[reaction.target].rating(reaction.verb) + reaction.raised


def defence_sources(world: World, who: Character, stance: Stance) -> list[Source]:
    action = waiting_action(world.campaign)
    used = reaction_of(world.campaign, who).sources
    trumps = {
        trump.over.casefold(): trump.tag
        for trump in world.handbook.trumps
        if trump.tag.casefold() in action.tags
    }
    found = []
    for source in pools.sources(world.campaign, who, stance, action.round):
        if source.key in used:
            source = replace(source, objection=f"{source.name} is already in this defence.")
        elif source.tag_of and (trump := trumps.get(source.name.casefold())):
            source = replace(source, objection=f"{source.name} is trumped by {trump}.")
        found.append(source)
    return found


def can_raise(world: World, who: Character) -> int:
    """By how much a target could still raise their rating."""
    if not waiting_action(world.campaign).roll:
        return 0
    reaction = reaction_of(world.campaign, who)
    unnamed = reaction.raised - len(reaction.sources)
    helpful = sum(not source.objection for source in defence_sources(world, who, Stance()))
    return max(min(helpful - unnamed, world.campaign.dice_of(who).charged), 0)


def can_stop(world: World, who: Character) -> bool:
    """Whether all of a target's dice would be enough."""
    roll, reaction = waiting_action(world.campaign).roll, reaction_of(world.campaign, who)
    best = rating(world.campaign, reaction) + can_raise(world, who)
    return bool(roll and not beats(roll.result, best))


def defend(play: Play, who: Character, verb: Verb | None, push: Push, stance: Stance) -> None:
    campaign = play.campaign
    action, reaction = waiting_action(campaign), reaction_of(campaign, who)
    if not (roll := action.roll):
        raise MalformedError("The action is unopposed, so there is no roll to defend against.")
    if not push.count and not verb:
        raise MalformedError("Say what helps, as in defend +quick, or another verb: vs VERB.")
    so_far = replace(push, unnamed=push.unnamed + reaction.raised - len(reaction.sources))
    pools.check_push(play, who, so_far, defence_sources(play, who, stance))
    economy.discharge(campaign, who, push.count)
    mechnoir.serve(campaign, who, [(each.key, each.tag_of) for each in push.sources], action.round)
    reaction.verb = verb or reaction.verb
    reaction.raised += push.count
    reaction.sources += [source.key for source in push.sources]
    actor, total = campaign.characters[action.actor], rating(campaign, reaction)
    holds = not beats(roll.result, total)
    telling.defence(play, actor, Verdict(who, reaction.verb, total, not holds), who, roll)
    if holds:
        if len(action.reactions) == 1 and not action.landed:
            prime(play, actor, action.verb)
        release(campaign, who.id)


def release(campaign: Campaign, who: str) -> None:
    """Take someone out of the waiting action, which ends with its last target."""
    if action := campaign.action:
        action.reactions = [each for each in action.reactions if each.target != who]
        if not action.reactions:
            campaign.action = None


def land(play: Play, who: Character) -> None:
    """The success stands against one target."""
    action, reaction = waiting_action(play.campaign), reaction_of(play.campaign, who)
    action.landed = True
    if action.surprise and action.roll:
        surprise.take_harm(play, who, action.roll.result, rating(play.campaign, reaction))
    release(play.campaign, who.id)


def close(play: Play) -> None:
    """End the waiting action, if any, with no adjective."""
    if action := play.campaign.action:
        actor, targets = play.campaign.characters[action.actor], targets_of(play.campaign)
        play.note(
            f"{actor.name}'s action ends with no adjective on {roster.names(targets)}.",
            actor,
            topic="action-closed",
        )
        for who in targets:
            land(play, who)
