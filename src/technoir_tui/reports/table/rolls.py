"""A roll in words: its odds before it is made, and where it stands while it waits."""

from collections.abc import Sequence
from dataclasses import replace

from technoir_tui.dice import Faces, Pool, Roll, beats, percent
from technoir_tui.rules.conflict import actions, outcomes, pools, restoration
from technoir_tui.rules.conflict.attempts import Attempt
from technoir_tui.rules.conflict.optional import mechnoir
from technoir_tui.rules.conflict.pools import Stance
from technoir_tui.rules.conflict.restoration import Treatment
from technoir_tui.rules.goods.economy import dice
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Adjective, Character
from technoir_tui.rules.model.fact import mob
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import Verb
from technoir_tui.rules.model.world import World


def pool_words(pool: Pool) -> str:
    counts = {"action": pool.action, "push": pool.push, "hurt": pool.hurt}
    return " + ".join(f"{count} {colour}" for colour, count in counts.items() if count)


def before_action(play: Play, attempt: Attempt, faces: list[Faces] | None) -> list[str]:
    """The odds, then what the line assumes. The odds allow for the action that still waits."""
    from technoir_tui.wording.events import sentence

    moving_on, campaign = _moving_on(play)
    if campaign is not play.campaign:
        attempt = _carried_over(attempt, campaign)
    actor = attempt.actor
    held = campaign.dice_of(actor).total
    if attempt.unopposed:
        return [*moving_on, f"No roll. {dice(held)} to spend."]
    attempt = replace(attempt, push=pools.with_faces(attempt.push, faces))
    pool = attempt.pool(campaign)
    if faces is not None:
        pool = replace(pool, hurt=len(Roll.of(faces).hurt))
    line = _prospects(campaign, attempt, pool)
    if attempt.crowd_dice:
        line += f"; {dice(attempt.crowd_dice)} for the crowd"
    if attempt.push.count + attempt.crowd_dice > held:
        line += f"; has {dice(held)}"
    assumed = map(sentence, attempt.assumptions(campaign, faces))
    scale = mechnoir.scale_reminder(campaign, attempt.actor, attempt.targets)
    return [*moving_on, line, *assumed, *filter(None, [scale])]


def _moving_on(play: Play) -> tuple[list[str], Campaign]:
    """What becomes of the waiting action, and the campaign once it has."""
    campaign = play.campaign
    if not campaign.action:
        return [], campaign
    if not (typed := outcomes.typed_outcome(play)):
        actor = campaign.characters[campaign.action.actor]
        return [f"Drops {actor.name}'s waiting success"], campaign
    if typed.obstacle:
        return [f"Loses {typed.words}, which cannot be applied"], campaign
    after = play.rehearsal()
    outcomes.move_on(after)
    return [f"First applies {typed.words} to {mob(typed.targets)}"], after.campaign


def _carried_over(attempt: Attempt, copy: Campaign) -> Attempt:
    """The same attempt, by the actor as they are in a copy of the campaign."""
    actor = copy.characters[attempt.actor.id]
    held = pools.adjectives_at_work(copy, actor)

    def same(adjectives: Sequence[Adjective]) -> list[Adjective]:
        return [held[held.index(each)] for each in adjectives if each in held]

    return replace(
        attempt,
        actor=actor,
        ignored=same(attempt.ignored),
        put_in=same(attempt.put_in),
        stance=replace(attempt.stance, flipped=same(attempt.stance.flipped)),
    )


def _prospects(campaign: Campaign, attempt: Attempt, pool: Pool) -> str:
    if thing := attempt.obstacle:
        chance = attempt.odds_at(campaign, thing.rating, pool).success
        return f"{pool_words(pool)} vs {thing.rating}: {percent(chance)}"
    if not attempt.targets:
        return pool_words(pool)
    hardest = max(attempt.targets, key=lambda who: attempt.rating_of(campaign, who))
    rating = attempt.rating_of(campaign, hardest)
    against = f"vs {attempt.answer_of(campaign, hardest).title()} {rating}"
    if attempt.called is not None:
        verdict = "succeeds" if beats(attempt.called, rating) else "fails"
        return f"{attempt.called:g} {against}: {verdict}"
    odds = attempt.odds_against(campaign, hardest, pool)
    lasting = {"sticky": odds.sticky, "locked": odds.locked}
    chances = [f"{severity} {percent(chance)}" for severity, chance in lasting.items() if chance]
    return f"{pool_words(pool)} {against}: {', '.join([percent(odds.success), *chances])}"


def before_defence(
    world: World, who: Character, verb: Verb | None, raised: int, by: Character | None = None
) -> list[str]:
    campaign = world.campaign
    roll, reaction = actions.waiting_action(campaign).roll, actions.reaction_by(campaign, who, by)
    if not roll:
        return []
    defender, answer = campaign.characters[reaction.defender], verb or reaction.verb
    total = defender.rating(answer) + reaction.raised + raised
    verdict = "it succeeds" if beats(roll.result, total) else "it would fail"
    charged = campaign.dice_of(defender).charged
    return [f"{roll.result:g} vs {answer.title()} {total}: {verdict}; {charged} charged"]


def before_restoration(campaign: Campaign, treatment: Treatment) -> list[str]:
    pool, heals = pool_words(treatment.pool), percent(treatment.chance_to_heal(campaign))
    verbs = [treatment.trains] if treatment.trains else treatment.patient.primed
    trains = "".join(
        f"; trains {verb.title()} {percent(treatment.chance_to_train(verb))}" for verb in verbs
    )
    lines = [f"{treatment.verb.title()}, {pool}: heals {heals}{trains}"]
    if risk := restoration.risk(treatment.ailment):
        lines.append(f"If it fails, {treatment.patient.name} is {risk}")
    return lines


def purse(campaign: Campaign, targets: int = 0) -> str:
    best = outcomes.best_severity(campaign, targets)
    reach = "fleeting only" if best == "fleeting" else f"up to {best}"
    return f"{dice(outcomes.spendable(campaign))} to spend: {reach}"


def ways_on(world: World) -> str:
    """For the waiting action: each target's defence, and what can be paid."""
    campaign = world.campaign
    defences = [said for who in actions.targets_of(campaign) if (said := _defence(world, who))]
    return " ".join([*defences[:2], f"{purse(campaign)}."])


def _defence(world: World, who: Character) -> str:
    said, accepted = [], actions.reaction_of(world.campaign, who).accepted
    most = 0 if accepted else actions.can_raise(world, who)
    if most and not actions.can_stop(world, who):
        said.append(f"{who.name} cannot stop it.")
    elif most:
        sources = actions.defence_sources(world, who, Stance())
        helps = [each.name for each in sources if not each.objection][:3]
        defender = world.campaign.characters[actions.reaction_of(world.campaign, who).defender]
        said.append(f"{defender.name} can raise it by {most}: {', '.join(helps)}.")
    if outcomes.spendable(world.campaign) and mechnoir.working_armor(world.campaign, who):
        said.append(f"{who.name} has armor.")
    return " ".join(said)
