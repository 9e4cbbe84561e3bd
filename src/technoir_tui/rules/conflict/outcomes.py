"""What a success does to its targets, and what that costs."""

from typing import NamedTuple

from technoir_tui.dice import Faces
from technoir_tui.errors import ForbiddenError, MalformedError, RuleError, TechnoirError
from technoir_tui.rules.conflict import actions, contention
from technoir_tui.rules.conflict.attempts import Attempt
from technoir_tui.rules.conflict.optional import mechnoir
from technoir_tui.rules.facts.people import Price
from technoir_tui.rules.facts.rolls import ActionWaits, CannotPay, MovedOn, NegativeOnFriend
from technoir_tui.rules.goods import economy
from technoir_tui.rules.goods.economy import dice
from technoir_tui.rules.model.campaign import Action, Campaign, Outcome
from technoir_tui.rules.model.character import Adjective, AdjectiveEdit, Character, Object
from technoir_tui.rules.model.fact import Fact
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import SEVERITIES, Severity
from technoir_tui.rules.model.world import Thing
from technoir_tui.rules.people import adjectives, relationships


def cost(severity: Severity) -> int:
    return SEVERITIES.index(severity)


def severity_of(outcome: Outcome) -> Severity:
    if outcome.damage:
        return mechnoir.SEVERITY[outcome.damage]
    return outcome.severity or "fleeting"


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


def best_severity(campaign: Campaign, targets: int = 0) -> Severity:
    """What can be paid for on each of so many targets; by default, of all that are left."""
    targets = targets or len(actions.targets_of(campaign)) or 1
    return SEVERITIES[min(spendable(campaign) // targets, 2)]


def injures(action: Action, outcome: Outcome) -> bool:
    """Lasting harm to a person by Fight or Shoot is an injury, unless the GM says otherwise."""
    if outcome.injury is not None:
        return outcome.injury
    harmful = not (is_positive(action, outcome) or action.toward or outcome.on)
    return harmful and action.verb in actions.INJURING_VERBS and severity_of(outcome) != "fleeting"


def is_positive(action: Action, outcome: Outcome) -> bool:
    return action.helping if outcome.positive is None else outcome.positive


def is_named(outcome: Outcome) -> bool:
    return bool(outcome.text or outcome.clear or outcome.absorb)


def in_words(outcome: Outcome) -> str:
    if outcome.clear:
        return f"clear {outcome.clear}"
    return f"{outcome.damage or severity_of(outcome)}: {outcome.text or 'armor'}"


def friends_among(
    campaign: Campaign, actor: Character, targets: list[Character]
) -> list[Character]:
    """Those on the actor's side of a fight; outside one, the actor and a PC's fellow PCs."""
    fight = campaign.contention_of(actor.id)
    mine = fight.fighter(actor.id) if fight else None

    def is_friend(who: Character) -> bool:
        if fight and mine and (theirs := fight.fighter(who.id)):
            return theirs.side == mine.side
        return who.id == actor.id or (who.pc and actor.pc)

    return [who for who in targets if is_friend(who)]


def is_negative_unasked(outcome: Outcome, *, helping: bool, pointed: bool) -> bool:
    """Whether an adjective will be negative only because nothing says otherwise."""
    said = outcome.positive is not None or outcome.injury or outcome.damage or outcome.absorb
    return not (said or outcome.clear or helping or pointed)


def act_and_apply(
    play: Play, attempt: Attempt, faces: list[Faces] | None, outcome: Outcome
) -> None:
    """A whole action in one line. A roll is never thrown away: where there is doubt, it waits."""
    move_on(play)
    exposure = actions.act(play, attempt, faces, outcome)
    if (action := play.campaign.action) and outcome != Outcome():
        action.intent, action.ruled = outcome, play.ruling
        if why := _reason_to_wait(play, action, with_intent(action, Outcome())):
            play.record(why)
        else:
            apply(play, Outcome(), None)
    contention.end_turn(play, attempt.actor, exposure)
    if exposure == "someone":
        contention.turn_to(play.campaign, [who for who in attempt.targets if who.pc])


def _reason_to_wait(play: Play, action: Action, outcome: Outcome) -> Fact | None:
    campaign, targets = play.campaign, actions.targets_of(play.campaign)
    if not is_named(outcome):
        return ActionWaits("unnamed")
    if not action.roll:
        return None
    held = campaign.dice_of(campaign.characters[action.actor]).total
    if price_of(outcome) * len(targets) > (held if play.ruling else spendable(campaign)):
        return _shortfall(campaign, outcome, len(targets), Outcome())
    if choice := _choice_left(play, action, outcome, targets):
        return choice
    if obstacle := _obstacle(play):
        return ActionWaits("refused", words=obstacle)
    # A player may still want to try, so a line with `defend` or `cancel` may follow.
    if helpless := tuple(who for who in targets if who.pc and actions.can_raise(play, who)):
        return ActionWaits("helpless", helpless, in_words(outcome))
    return None


def _choice_left(
    play: Play, action: Action, outcome: Outcome, targets: list[Character]
) -> ActionWaits | None:
    """What a target could still do about it."""
    harmful = price_of(outcome) and not is_positive(action, outcome)
    for who in targets:
        if who.pc and actions.can_stop(play, who):
            return ActionWaits("defence", (who,))
        armor = mechnoir.working_armor(play.campaign, who, outcome.on)
        if harmful and armor and outcome.absorb is None:
            return ActionWaits("armor", (who,))
    return None


def _obstacle(play: Play) -> str:
    """Why the typed outcome cannot be applied as it stands, if it cannot."""
    try:
        _apply_as_typed(play.rehearsal())
    except ForbiddenError as error:
        return error.reason
    except TechnoirError as error:
        return str(error)
    return ""


def _apply_as_typed(play: Play) -> None:
    """Under the `!` of the line that typed it, not that of the line that moves on."""
    ruling, play.ruling = play.ruling, actions.waiting_action(play.campaign).ruled
    apply(play, Outcome(), None)
    play.ruling = ruling


class TypedOutcome(NamedTuple):
    """The words that the GM gave for the action that still waits."""

    words: str
    targets: list[Character]
    obstacle: str  # why moving on would lose them; empty if it would apply them


def typed_outcome(play: Play) -> TypedOutcome | None:
    action = play.campaign.action
    if not (action and action.intent and is_named(action.intent)):
        return None
    outcome = with_intent(action, Outcome())
    return TypedOutcome(in_words(outcome), actions.targets_of(play.campaign), _obstacle(play))


def move_on(play: Play) -> None:
    """Finish the waiting action, if any: with the outcome that was typed, where that can be."""
    if not play.campaign.action:
        return
    play.moved_on = True
    if not (typed := typed_outcome(play)):
        actions.close(play)
        return
    play.record(MovedOn("lost" if typed.obstacle else "applied", tuple(typed.targets), typed.words))
    if typed.obstacle:
        actions.close(play)
    else:
        _apply_as_typed(play)


def spare(play: Play, who: Character) -> None:
    """A target leaves the game before the outcome that was typed for them is applied."""
    typed = typed_outcome(play)
    if typed and any(each is who for each in typed.targets):
        play.record(MovedOn("spared", (who,), typed.words))


def intended(action: Action) -> Outcome | None:
    """The GM's own words come before the player's."""
    ours, theirs = action.intent, action.suggestion
    if not (ours and theirs) or is_named(ours):
        return ours or theirs
    return theirs.model_copy(update=ours.model_dump(exclude_defaults=True))


def with_intent(action: Action, words: Outcome) -> Outcome:
    """What `apply` leaves unsaid is taken from the `act` line, or the player's suggestion."""
    outcome, intent = words, intended(action)
    if intent and not words.clear:
        said = words.model_dump(exclude_defaults=True)
        if words.severity:
            said["damage"] = words.damage
        if words.text and not intent.text:
            said["clear"] = ""
        outcome = intent.model_copy(update=said)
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
    if not is_named(outcome):
        raise MalformedError("Name the adjective after a colon, as in apply sticky: bleeding.")
    if toward:
        play.forbid(
            relationships.is_crowd(toward) and [each.ref for each in toward] != action.toward,
            "Pointing at a crowd costs a die before the roll: put toward= on the `act` line.",
        )
        action.toward = [thing.ref for thing in toward]
    _check_price(play, action, outcome, len(targets), words)
    for who in targets:
        paid = _pay(campaign, action, who, price_of(outcome))
        gained = _affect(play, action, outcome, who, paid)
        unasked = is_negative_unasked(outcome, helping=action.helping, pointed=False)
        if gained and gained.negative and unasked and friends_among(campaign, actor, [who]):
            play.record(NegativeOnFriend(who, gained.label))
        actions.land(play, who, injured=bool(gained and gained.injury))


def _check_price(
    play: Play, action: Action, outcome: Outcome, targets: int, words: Outcome
) -> None:
    campaign, price = play.campaign, price_of(outcome) * targets
    if price <= spendable(campaign):
        return
    purse = f"{campaign.characters[action.actor].name} has {spendable(campaign)} to spend"
    if action.roll:
        purse += ": only push dice that were rolled and not cancelled"
    ways = ways_to_pay(_shortfall(campaign, outcome, targets, words))
    play.forbid(True, f"{severity_of(outcome).title()} takes {dice(price)}, and {purse}. {ways}")


def _shortfall(campaign: Campaign, outcome: Outcome, targets: int, words: Outcome) -> CannotPay:
    """With the lawful way on. Words that the action does not hold must be typed again."""
    best = best_severity(campaign, targets)
    line = f"apply {best}: {words.text}" if words.text else f"apply {best}"
    if outcome.absorb:
        line = f"apply {best} absorb=no: ADJECTIVE"
    elif outcome.damage:
        line = f"apply {best}: ADJECTIVE"
    price, purse = price_of(outcome), spendable(campaign)
    return CannotPay(
        severity_of(outcome), price * targets, purse, line, targets > 1 and purse >= price
    )


def ways_to_pay(shortfall: CannotPay) -> str:
    """For a refusal, and for the action that waits in its place."""
    for_one = " For one target, add to=WHO." if shortfall.enough_for_one else ""
    return f"“{shortfall.line}” can be paid for.{for_one}"


def _pay(campaign: Campaign, action: Action, who: Character, price: int) -> Price:
    actor = campaign.characters[action.actor]
    if not action.roll:
        economy.discharge(campaign, actor, min(price, campaign.dice_of(actor).charged))
    paid = economy.spend(campaign, actor, who, price)
    action.spent += price
    if not (actor.pc or economy.receiver(actor, who)):
        action.kept += price
    return paid


def _affect(
    play: Play, action: Action, outcome: Outcome, who: Character, paid: Price
) -> Adjective | None:
    """Gives the adjective that the target gains, if it is that kind of outcome."""
    if outcome.clear:
        old = _held(who, outcome.clear)
        play.forbid(old.lasting, f"{old.label} is {old.severity}; an action clears a fleeting one.")
        adjectives.lose(play, who, old, "cleared")
        return None
    if outcome.absorb:
        _absorb(play, outcome, who, paid)
        return None
    owner, thing = _object_hit(play.campaign, outcome, who)
    if outcome.damage:
        if not thing:
            raise MalformedError("Say which vehicle: on=OBJECT.")
        tag = mechnoir.tag_to_damage(play, thing, outcome.text, outcome.damage)
        mechnoir.wreck(play, who, thing, tag, severity_of(outcome), paid)
        return None
    if outcome.replace:
        _overwrite(play, who, _held(who, outcome.replace), severity_of(outcome))
    adjective = _adjective(play, action, outcome, who)
    adjective.on = thing.id if thing else ""
    actor = play.campaign.characters[action.actor]
    adjectives.gain(play, owner, adjective, paid, (actor, who))
    return adjective


def _absorb(play: Play, outcome: Outcome, who: Character, paid: Price) -> None:
    if severity_of(outcome) == "fleeting":
        raise RuleError("Armor takes the place of sticky or locked harm. Say which it is.")
    if not (armor := mechnoir.working_armor(play.campaign, who, outcome.on)):
        raise RuleError(f"{who.name} has no working armor tag to put it on.")
    mechnoir.wreck(play, who, *armor, severity_of(outcome), paid)


def _object_hit(
    campaign: Campaign, outcome: Outcome, who: Character
) -> tuple[Character, Object | None]:
    """The object that the outcome is on, if any, and whose sheet takes it."""
    owners = (pair for pair in campaign.objects() if pair[1].id == outcome.on)
    owner, thing = next(owners, (who, None))
    if thing and owner is not who and who.id not in thing.riders:
        raise MalformedError(f"{thing.name} is not {who.name}'s. Take one target with to=WHO.")
    return owner, thing


def _adjective(play: Play, action: Action, outcome: Outcome, who: Character) -> Adjective:
    text, toward = outcome.text, [ref.model_copy() for ref in action.toward]
    if not (toward or outcome.injury or outcome.on):
        text, toward = relationships.in_brackets(play, [who], text)
    positive = is_positive(action, outcome)
    injury = bool(outcome.injury) if toward else injures(action, outcome)
    edit = AdjectiveEdit(text, severity_of(outcome), positive, injury, toward=toward)
    return edit.over(outcome.as_adjective())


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
