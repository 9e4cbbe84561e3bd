"""What a success does to its targets, and what that costs."""

from technoir_tui.dice import Faces
from technoir_tui.errors import MalformedError, RuleError, TechnoirError
from technoir_tui.rules import actions, adjectives, contention, economy, mechnoir, relationships
from technoir_tui.rules.actions import Attempt
from technoir_tui.rules.campaign import Action, Campaign, Outcome
from technoir_tui.rules.character import Adjective, Character
from technoir_tui.rules.economy import dice
from technoir_tui.rules.play import Play
from technoir_tui.rules.vocabulary import SEVERITIES, Severity
from technoir_tui.rules.world import Thing

INJURING_VERBS = ("fight", "shoot")


def cost(severity: Severity) -> int:
    return SEVERITIES.index(severity)


def severity_of(outcome: Outcome) -> Severity:
    return mechnoir.SEVERITY[outcome.damage] if outcome.damage else outcome.severity or "fleeting"


def price_of(outcome: Outcome) -> int:
    """For one target."""
    return 0 if outcome.clear else cost(severity_of(outcome))


def spendable(campaign: Campaign) -> int:
    """The dice that the waiting action can still pay with."""
    action = actions.waiting_action(campaign)
    held = campaign.dice_of(campaign.characters[action.actor])
    if not action.roll:
        return held.charged
    if campaign.settings.anydice:
        return held.total if campaign.characters[action.actor].pc else _gm_left(campaign, action)
    return max(min(action.roll.spendable - action.spent, held.total), 0)


def _gm_left(campaign: Campaign, action: Action) -> int:
    # A die spent on an NPC stays with the GM, but it has been spent on this action.
    return max(campaign.gm.total - action.kept, 0)


def best_severity(campaign: Campaign, targets: int = 1) -> Severity:
    return SEVERITIES[min(spendable(campaign) // targets, 2)]


def injures(action: Action, outcome: Outcome) -> bool:
    """Lasting harm to a person by Fight or Shoot is an injury, unless the GM says otherwise."""
    if outcome.injury is not None:
        return outcome.injury
    harmful = not (is_positive(action, outcome) or action.toward or outcome.on)
    return harmful and action.verb in INJURING_VERBS and severity_of(outcome) != "fleeting"


def is_positive(action: Action, outcome: Outcome) -> bool:
    return action.helping if outcome.positive is None else outcome.positive


def act_and_apply(
    play: Play, attempt: Attempt, faces: list[Faces] | None, outcome: Outcome
) -> None:
    """A whole action in one line. A roll is never thrown away: where there is doubt, it waits."""
    actions.act(play, attempt, faces)
    if (action := play.campaign.action) and outcome != Outcome():
        action.intent = outcome
        if reason := _reason_to_wait(play, action, with_intent(action, Outcome())):
            play.note(f"It waits: {reason}", topic="action-waits")
        else:
            apply(play, Outcome(), None)
    contention.end_turn(play, attempt.actor)


def _reason_to_wait(play: Play, action: Action, outcome: Outcome) -> str:
    campaign, targets = play.campaign, actions.targets_of(play.campaign)
    if not (outcome.text or outcome.clear or outcome.absorb):
        return "the adjective is still to be named."
    if not action.roll:
        return ""
    price = price_of(outcome) * len(targets)
    held = campaign.dice_of(campaign.characters[action.actor]).total
    if price > (held if play.ruling else spendable(campaign)):
        return f"{severity_of(outcome)} takes {dice(price)}, with {spendable(campaign)} to spend."
    for who in targets:
        if who.pc and actions.can_raise(play, who):
            return f"{who.name} has dice to defend with."
        harmful = price and not is_positive(action, outcome)
        if harmful and outcome.absorb is None and mechnoir.working_armor(campaign, who, outcome.on):
            return f"{who.name} may put it on armor, with `apply absorb`."
    try:
        apply(play.rehearsal(), Outcome(), None)
    except TechnoirError as error:
        return str(error)
    return ""


def with_intent(action: Action, words: Outcome) -> Outcome:
    """What `apply` leaves unsaid is taken from the words at the end of the `act` line."""
    outcome = words
    if action.intent and not words.clear:
        said = words.model_dump(exclude_defaults=True)
        if words.severity:
            said["damage"] = words.damage
        if words.text and not action.intent.text:
            said["clear"] = ""
        outcome = action.intent.model_copy(update=said)
    if outcome.clear and outcome.text:
        # To clear one adjective and name another is to replace it.
        return outcome.model_copy(update={"clear": "", "replace": outcome.clear})
    return outcome


def apply(
    play: Play, words: Outcome, to: list[Character] | None, toward: list[Thing] | None = None
) -> None:
    campaign = play.campaign
    action = actions.waiting_action(campaign)
    actor, outcome = campaign.characters[action.actor], with_intent(action, words)
    targets = to or actions.targets_of(campaign)
    if not (outcome.text or outcome.clear or outcome.absorb):
        raise MalformedError("Name the adjective after a colon, as in apply sticky: bleeding.")
    if toward:
        play.forbid(
            relationships.is_crowd(toward) and [each.ref for each in toward] != action.toward,
            "Pointing at a crowd costs a die before the roll: put toward= on the `act` line.",
        )
        action.toward = [thing.ref for thing in toward]
    price = price_of(outcome)
    play.forbid(
        price * len(targets) > spendable(campaign),
        f"{severity_of(outcome).title()} takes {dice(price * len(targets))}, and "
        f"{actor.name} has {spendable(campaign)} to spend"
        + (": only push dice that were rolled and not cancelled." if action.roll else ".")
        + " For one target, add to=WHO." * (len(targets) > 1 and spendable(campaign) >= price),
    )
    for who in targets:
        if not action.roll:
            economy.discharge(campaign, actor, min(price, campaign.dice_of(actor).charged))
        tail = economy.spend(campaign, actor, who, price)
        action.spent += price
        action.kept += 0 if actor.pc or economy.receiver(actor, who) else price
        _affect(play, action, outcome, who, tail)
        actions.land(play, who)


def _affect(play: Play, action: Action, outcome: Outcome, who: Character, tail: str) -> None:
    campaign, severity = play.campaign, severity_of(outcome)
    if outcome.clear:
        old = _held(who, outcome.clear)
        play.forbid(old.lasting, f"{old.label} is {old.severity}; an action clears a fleeting one.")
        adjectives.lose(play, who, old, "shakes off")
        return
    if outcome.absorb:
        if severity == "fleeting":
            raise RuleError("Armor takes the place of sticky or locked harm. Say which it is.")
        if not (armor := mechnoir.working_armor(campaign, who, outcome.on)):
            raise RuleError(f"{who.name} has no working armor tag to put it on.")
        mechnoir.wreck(play, who, *armor, severity, tail)
        return
    owners = (pair for pair in campaign.objects() if pair[1].id == outcome.on)
    owner, thing = next(owners, (who, None))
    if thing and owner is not who and who.id not in thing.crew:
        raise MalformedError(f"{thing.name} is not {who.name}'s. Take one target with to=WHO.")
    if outcome.damage:
        if not thing:
            raise MalformedError("Say which vehicle: on=OBJECT.")
        tag = mechnoir.tag_to_damage(play, thing, outcome.text, outcome.damage)
        mechnoir.wreck(play, who, thing, tag, severity, tail)
        return
    if outcome.replace:
        _overwrite(play, who, _held(who, outcome.replace), severity)
    positive = is_positive(action, outcome)
    adjective = Adjective(
        text=outcome.text,
        severity=severity,
        polarity=adjectives.polarity_of(pointed=bool(action.toward), positive=positive),
        injury=injures(action, outcome),
        toward=[ref.model_copy() for ref in action.toward],
        on=thing.id if thing else "",
        secret=bool(outcome.secret),
    )
    adjectives.gain(play, owner, adjective, tail)


def _held(who: Character, label: str) -> Adjective:
    held = [each for each in who.adjectives if each.label == label]
    if not held:
        raise MalformedError(f"{who.name} is not {label}. Take one target with to=WHO.")
    return min(held, key=lambda each: cost(each.severity))


def _overwrite(play: Play, who: Character, old: Adjective, severity: Severity) -> None:
    play.forbid(old.lasting and old.negative, f"It takes restoration to remove {old.label}.")
    play.forbid(
        cost(severity) < cost(old.severity),
        f"{old.label} is {old.severity}, so only a {old.severity} adjective overwrites it.",
    )
    adjectives.lose(play, who, old)
