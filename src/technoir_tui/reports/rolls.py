"""A roll in words: its odds before it is made, and where it stands while it waits."""

from dataclasses import replace

from rich.text import Text

from technoir_tui.dice import Faces, Pool, Roll, beats, percent
from technoir_tui.rules import actions, mechnoir, outcomes, pools, telling
from technoir_tui.rules.actions import Attempt
from technoir_tui.rules.campaign import Campaign
from technoir_tui.rules.character import DEAD, Adjective, Character
from technoir_tui.rules.economy import dice
from technoir_tui.rules.pools import Stance
from technoir_tui.rules.restoration import Treatment
from technoir_tui.rules.roster import names
from technoir_tui.rules.vocabulary import Verb
from technoir_tui.rules.world import World


def pool_words(pool: Pool) -> str:
    counts = {"action": pool.action, "push": pool.push, "hurt": pool.hurt}
    return " + ".join(f"{count} {colour}" for colour, count in counts.items() if count)


def before_action(campaign: Campaign, attempt: Attempt, faces: list[Faces] | None) -> list[str]:
    held = campaign.dice_of(attempt.actor).total
    if attempt.unopposed:
        return [f"No roll. {dice(held)} to spend."]
    attempt = replace(attempt, push=pools.with_faces(attempt.push, faces))
    line = pool_words(attempt.pool(campaign))
    if attempt.targets:
        hardest = max(attempt.targets, key=attempt.rating_of)
        odds = attempt.odds_against(campaign, hardest)
        line += f" vs {attempt.reacts_with.title()} {attempt.rating_of(hardest)}: "
        line += percent(odds.success)
        line += f", sticky {percent(odds.sticky)}" if odds.sticky else ""
        line += f", locked {percent(odds.locked)}" if odds.locked else ""
    if attempt.crowd_dice:
        line += f"; {dice(attempt.crowd_dice)} for the crowd"
    if attempt.push.count + attempt.crowd_dice > held:
        line += f"; has {dice(held)}"
    scale = mechnoir.scale_reminder(campaign, attempt.actor, attempt.targets)
    waiting = campaign.characters[campaign.action.actor].name if campaign.action else ""
    return [
        each for each in (f"Drops {waiting}'s waiting success" * bool(waiting), line, scale) if each
    ]


def before_defence(world: World, who: Character, verb: Verb | None, raised: int) -> list[str]:
    campaign = world.campaign
    roll, reaction = actions.waiting_action(campaign).roll, actions.reaction_of(campaign, who)
    if not roll:
        return []
    total = who.rating(verb or reaction.verb) + reaction.raised + raised
    verdict = "it succeeds" if beats(roll.result, total) else "it would fail"
    charged = campaign.dice_of(who).charged
    answer = (verb or reaction.verb).title()
    return [f"{roll.result:g} vs {answer} {total}: {verdict}; {charged} charged"]


def before_restoration(campaign: Campaign, treatment: Treatment) -> list[str]:
    pool, heals = pool_words(treatment.pool), percent(treatment.chance_to_heal(campaign))
    verbs = [treatment.trains] if treatment.trains else treatment.patient.primed
    trains = "".join(
        f"; trains {verb.title()} {percent(treatment.chance_to_train(verb))}" for verb in verbs
    )
    line = f"{treatment.verb.title()}, {pool}: heals {heals}{trains}"
    final = isinstance(treatment.ailment, Adjective) and treatment.ailment.fate == DEAD
    return [line, *[f"If it fails, {treatment.patient.name} is gone"] * final]


def purse(campaign: Campaign, targets: int = 0) -> str:
    best = outcomes.best_severity(campaign, targets or len(actions.targets_of(campaign)) or 1)
    reach = "fleeting only" if best == "fleeting" else f"up to {best}"
    return f"{dice(outcomes.spendable(campaign))} to spend: {reach}"


def faces(roll: Roll) -> Text:
    """Cancelled dice are in brackets."""
    text = Text()
    for colour, shown in zip(("action", "push", "hurt"), roll.groups, strict=True):
        text.append(f"{'  ' if text else ''}{colour}", "quiet")
        for face in shown:
            gone = colour != "hurt" and face in roll.hurt
            text.append(" ")
            text.append(f"({face})" if gone else str(face), "undone" if gone else f"die.{colour}")
        text.append("" if shown else " none", "quiet")
    return text


def waiting(world: World) -> list[Text]:
    """The waiting action: the roll, each target's defence, and what can be paid."""
    campaign = world.campaign
    if not (action := campaign.action):
        return []
    actor, targets = campaign.characters[action.actor], actions.targets_of(campaign)
    does = telling.does(action.verb, helping=action.helping)
    head = Text(f"{actor.name} {does} {names(targets)}   ", "strong")
    if not (roll := action.roll):
        return [head + Text("unopposed"), Text(purse(campaign))]
    against = ", ".join(
        f"{each.verb.title()} {actions.rating(campaign, each)}" for each in action.reactions
    )
    head = Text.assemble(head, faces(roll), (f"   {roll.result:g} vs {against}", "strong"))
    defences = [said for who in targets if (said := _defence(world, who))]
    return [head, Text(" ".join([*defences[:2], purse(campaign) + "."]))]


def _defence(world: World, who: Character) -> str:
    said = []
    if (most := actions.can_raise(world, who)) and not actions.can_stop(world, who):
        said.append(f"{who.name} cannot stop it.")
    elif most:
        sources = actions.defence_sources(world, who, Stance())
        helps = [each.name for each in sources if not each.objection][:3]
        said.append(f"{who.name} can raise it by {most}: {', '.join(helps)}.")
    if outcomes.spendable(world.campaign) and mechnoir.working_armor(world.campaign, who):
        said.append(f"{who.name} has armor.")
    return " ".join(said)
