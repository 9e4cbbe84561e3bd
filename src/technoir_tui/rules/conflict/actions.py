"""An action, from the roll to the defence. What a success does is in `outcomes`."""

from dataclasses import replace

from technoir_tui.dice import CalledRoll, Faces, Roll, beats
from technoir_tui.errors import AmbiguousError, MalformedError
from technoir_tui.rules.conflict import contention, pools
from technoir_tui.rules.conflict.attempts import Attempt, usual_answer
from technoir_tui.rules.conflict.optional import mechnoir, surprise
from technoir_tui.rules.conflict.pools import Push, Source, Stance
from technoir_tui.rules.facts.rolls import Acted, ActionClosed, Defended, Obstacle, Primed, Verdict
from technoir_tui.rules.goods import economy
from technoir_tui.rules.model.campaign import Action, Campaign, Exposure, Outcome, Reaction
from technoir_tui.rules.model.character import DEAD, Character
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import Verb, in_verb_order
from technoir_tui.rules.model.world import World
from technoir_tui.rules.people import relationships, staging
from technoir_tui.text import listed

INJURING_VERBS = ("fight", "shoot")


def act(play: Play, attempt: Attempt, faces: list[Faces] | None, outcome: Outcome) -> Exposure:
    """Roll. A failure ends here; a success is left waiting in the campaign."""
    campaign, actor = play.campaign, attempt.actor
    assumed = attempt.assumptions(campaign, faces)
    exposure = staging.gather(play, actor, attempt.targets, outcome)
    _rate_targets(play, attempt)
    round_ = contention.begin_turn(play, actor, exposure)
    campaign.dice_of(actor).recharge()
    _check_dice(attempt, faces)
    attempt = replace(attempt, push=pools.with_faces(attempt.push, faces))
    _check(play, attempt)
    economy.discharge(campaign, actor, attempt.push.count + attempt.crowd_dice)
    mechnoir.serve(campaign, actor, [(each.key, each.tag_of) for each in attempt.sources], round_)
    roll = _roll(play, attempt, faces)
    verdicts = tuple(_verdict(campaign, attempt, who, roll) for who in attempt.targets)
    result = roll.result if roll else None
    acted = Acted(actor, attempt.verb, verdicts, attempt.helping, not roll, roll, result, exposure)
    acted.obstacle = _against_a_thing(attempt, roll, outcome)
    play.record(acted)
    for fact in assumed:
        play.record(fact)
    if beaten := [who for who, each in zip(attempt.targets, verdicts, strict=True) if each.beaten]:
        campaign.action = _success(campaign, attempt, roll, beaten, round_)
        campaign.action.exposure = exposure
    elif not (acted.obstacle and acted.obstacle.beaten):
        prime(play, actor, attempt.verb)
    return exposure


def _against_a_thing(attempt: Attempt, roll: Roll | None, outcome: Outcome) -> Obstacle | None:
    """It has no sheet to take an adjective, so the outcome is only logged."""
    thing = attempt.obstacle
    if not (thing and roll and beats(roll.result, thing.rating)):
        return thing
    return thing._replace(beaten=True, outcome=outcome.text)


def _rate_targets(play: Play, attempt: Attempt) -> None:
    if not (attempt.answer and attempt.rated):
        return
    for target in attempt.targets:
        play.forbid(target.pc, f"{target.name} is a PC, whose verbs are on their sheet.")
        target.verbs[attempt.answer] = attempt.rated


def _check_dice(attempt: Attempt, faces: list[Faces] | None) -> None:
    called = attempt.called is not None
    if attempt.unopposed and (faces or called or attempt.push.count):
        raise MalformedError("An unopposed action has no roll. Leave out the faces and push dice.")
    if called and faces is not None:
        raise MalformedError("Give the faces or the result, not both.")


def check_alive(play: Play, who: Character) -> None:
    play.forbid(who.gone, f"{who.name} is dead and gone.")
    play.forbid(who.down == DEAD, f"{who.name} is dead, and cannot act until restored.")


def _check(play: Play, attempt: Attempt) -> None:
    campaign, actor = play.campaign, attempt.actor
    play.forbid(actor.retired, f"{actor.name} has retired.")
    play.forbid(attempt.obstacle, "One rolls against people, and the rest simply happens.")
    check_alive(play, actor)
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


def _roll(play: Play, attempt: Attempt, faces: list[Faces] | None) -> Roll | None:
    if attempt.unopposed:
        return None
    pool = attempt.pool(play.campaign)
    if attempt.called is not None:
        return pools.call_out(play, pool, attempt.called)
    most = len(attempt.possible_hindrances(play.campaign))
    return pools.roll_pool(play, pool, faces, most_hurt=most)


def _verdict(campaign: Campaign, attempt: Attempt, who: Character, roll: Roll | None) -> Verdict:
    against = attempt.rating_of(campaign, who)
    beaten = not roll or beats(roll.result, against)
    return Verdict(who, attempt.answer_of(campaign, who), against, beaten)


def _success(
    campaign: Campaign, attempt: Attempt, roll: Roll | None, beaten: list[Character], round_: int
) -> Action:
    fight = campaign.contention_of(attempt.actor.id)
    ambush = bool(fight and contention.is_surprise_round(campaign, fight, fight.turns))
    action = Action(
        actor=attempt.actor.id,
        verb=attempt.verb,
        reactions=[
            Reaction(target=who.id, verb=attempt.answer_of(campaign, who)) for who in beaten
        ],
        helping=attempt.helping,
        tags=[source.name.casefold() for source in attempt.sources if source.tag_of],
        toward=[thing.ref for thing in attempt.toward],
        round=round_,
        surprise=ambush and not attempt.helping,
    )
    if isinstance(roll, CalledRoll):
        action.called, action.pushed = roll.called, roll.pushed
    elif roll:
        action.faces = [list(group) for group in roll.groups]
    return action


def prime(play: Play, who: Character, verb: Verb) -> None:
    if who.pc and verb not in who.primed:
        who.primed = in_verb_order([*who.primed, verb])
        play.record(Primed(who, verb))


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


def reaction_by(campaign: Campaign, who: Character, by: Character | None) -> Reaction:
    """A target's reaction, or a fresh one if someone else takes it over. Nothing is changed."""
    reaction = reaction_of(campaign, who)
    if not by or by.id == reaction.defender:
        return reaction
    action_verb, verb = waiting_action(campaign).verb, reaction.verb
    if verb == usual_answer(campaign, action_verb, campaign.characters[reaction.defender]):
        verb = usual_answer(campaign, action_verb, by)
    return Reaction(target=who.id, verb=verb, by="" if by.id == who.id else by.id)


def rating(campaign: Campaign, reaction: Reaction) -> int:
    return campaign.characters[reaction.defender].rating(reaction.verb) + reaction.raised


def defence_sources(
    world: World, who: Character, stance: Stance, by: Character | None = None
) -> list[Source]:
    campaign = world.campaign
    action, reaction = waiting_action(campaign), reaction_by(campaign, who, by)
    if reaction.by:
        stance = replace(stance, helped=[*stance.helped, who.id])
    trumps = {
        trump.over.casefold(): trump.tag
        for trump in world.handbook.trumps
        if trump.tag.casefold() in action.tags
    }
    found = []
    for source in pools.sources(
        campaign, campaign.characters[reaction.defender], stance, action.round
    ):
        if source.key in reaction.sources:
            source = replace(source, objection=f"{source.name} is already in this defence.")
        elif source.tag_of and (trump := trumps.get(source.name.casefold())):
            source = replace(source, objection=f"{source.name} is trumped by {trump}.")
        found.append(source)
    return found


def can_raise(world: World, who: Character) -> int:
    """By how much a target, or whoever reacts for them, could still raise the rating."""
    campaign = world.campaign
    if not waiting_action(campaign).roll:
        return 0
    reaction = reaction_of(campaign, who)
    unnamed = reaction.raised - len(reaction.sources)
    helpful = sum(not source.objection for source in defence_sources(world, who, Stance()))
    charged = campaign.dice_of(campaign.characters[reaction.defender]).charged
    return max(min(helpful - unnamed, charged), 0)


def can_stop(world: World, who: Character) -> bool:
    """Whether all of a target's dice would be enough."""
    roll, reaction = waiting_action(world.campaign).roll, reaction_of(world.campaign, who)
    best = rating(world.campaign, reaction) + can_raise(world, who)
    return bool(roll and not beats(roll.result, best))


def defend(
    play: Play,
    who: Character,
    verb: Verb | None,
    push: Push,
    stance: Stance,
    by: Character | None = None,
) -> None:
    """`by` reacts in the target's place, with their own rating and dice."""
    campaign = play.campaign
    action = waiting_action(campaign)
    if not (roll := action.roll):
        raise MalformedError("The action is unopposed, so there is no roll to defend against.")
    if not (push.count or verb or by):
        raise MalformedError("Say what helps, as in defend +quick, or another verb: vs VERB.")
    if by:
        _step_in(play, action, who, by)
    reaction = reaction_of(campaign, who)
    actor, defender = campaign.characters[action.actor], campaign.characters[reaction.defender]
    so_far = replace(push, unnamed=push.unnamed + reaction.raised - len(reaction.sources))
    pools.check_push(play, defender, so_far, defence_sources(play, who, stance))
    economy.discharge(campaign, defender, push.count)
    used = [(each.key, each.tag_of) for each in push.sources]
    mechnoir.serve(campaign, defender, used, action.round)
    reaction.verb = verb or reaction.verb
    reaction.raised += push.count
    reaction.sources += [source.key for source in push.sources]
    total = rating(campaign, reaction)
    verdict = Verdict(who, reaction.verb, total, beats(roll.result, total))
    play.record(
        Defended(actor, verdict, None if defender is who else defender, roll, action.exposure)
    )
    if not verdict.beaten:
        if len(action.reactions) == 1 and not action.landed:
            prime(play, actor, action.verb)
        _release(play, who)


def _step_in(play: Play, action: Action, who: Character, by: Character) -> None:
    campaign = play.campaign
    play.forbid(by.id == action.actor, f"{by.name} is the one who acts. Name another helper.")
    play.forbid(by.down, f"{by.name} is {by.down}, and cannot react for anyone.")
    play.forbid(by.retired, f"{by.name} has retired.")
    old, new = reaction_of(campaign, who), reaction_by(campaign, who, by)
    action.reactions = [new if each is old else each for each in action.reactions]
    staging.enter(campaign, by, move=False)


def excuse(play: Play, who: Character) -> None:
    """Someone who leaves the game is no longer a target, and reacts for nobody."""
    campaign = play.campaign
    if not (action := campaign.action):
        return
    action.reactions = [
        reaction_by(campaign, target, target) if reaction.by == who.id else reaction
        for reaction, target in zip(action.reactions, targets_of(campaign), strict=True)
    ]
    _release(play, who)


def _release(play: Play, who: Character) -> None:
    """Take someone out of the waiting action, which ends with its last target."""
    action = waiting_action(play.campaign)
    action.reactions = [each for each in action.reactions if each.target != who.id]
    if not action.reactions:
        play.campaign.action = None
        contention.announce(play, action)


def land(play: Play, who: Character, *, injured: bool = False) -> None:
    """The success stands against one target."""
    action, reaction = waiting_action(play.campaign), reaction_of(play.campaign, who)
    action.landed = True
    harmful = injured or action.verb in INJURING_VERBS
    if action.surprise and action.roll and harmful:
        surprise.take_harm(play, who, action.roll.result, rating(play.campaign, reaction))
    _release(play, who)


def close(play: Play) -> None:
    """End the waiting action with no adjective."""
    action = waiting_action(play.campaign)
    actor, targets = play.campaign.characters[action.actor], targets_of(play.campaign)
    play.record(ActionClosed(actor, tuple(targets)))
    for who in targets:
        land(play, who)
