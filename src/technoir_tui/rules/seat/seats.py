"""What a player may do from their seat. The game's rules are called here, and none is repeated.

Each function runs twice: on the seats' campaign, where it may refuse, and then on the true one.
"""

from technoir_tui.dice import Faces
from technoir_tui.errors import MalformedError, RuleError
from technoir_tui.rules.conflict import actions, contention, outcomes
from technoir_tui.rules.conflict.attempts import Attempt
from technoir_tui.rules.conflict.pools import Push, Stance
from technoir_tui.rules.facts.rolls import Accepted, ActionWaits, HurtDiceLeftOut, Suggested
from technoir_tui.rules.facts.story import Written
from technoir_tui.rules.goods.economy import dice
from technoir_tui.rules.model.campaign import Campaign, Outcome, Reaction
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import SEVERITIES, Severity
from technoir_tui.rules.seat import sight
from technoir_tui.text import listed

WAIT = "Wait a moment: the last action is not finished."


class NotNowError(RuleError):
    """A seat cannot roll at this moment."""


# Rolling.


def obstacle_to_rolling(campaign: Campaign, pc: Character) -> str:
    if pc.away:
        return f"{pc.name} is marked away. Ask the GM to bring them back."
    if state := pc.seems:
        return f"{pc.name} is {state}, and gets no turn."
    if campaign.action and campaign.action.actor == pc.id:
        return "Your last success still waits for the GM."
    if reaction_owed(campaign, pc):
        return "An action waits on you. Answer it first, or let the GM finish it."
    return WAIT if campaign.action else ""


def roll(play: Play, attempt: Attempt, faces: list[Faces] | None, wish: Outcome) -> None:
    campaign, pc = play.campaign, attempt.actor
    _set_aside_a_secret_action(campaign)
    if obstacle := obstacle_to_rolling(campaign, pc):
        raise NotNowError(obstacle)
    secrets = [each for each in attempt.possible_hindrances(campaign) if attempt.is_held_back(each)]
    outcomes.act_and_apply(play, attempt, faces, Outcome())
    if secrets:
        labels = tuple(each.label for each in secrets)
        play.record(HurtDiceLeftOut("unknown", pc, len(labels), labels))
    if not campaign.action:
        return
    campaign.action.from_seat = True
    if wish != Outcome():
        _suggest_what_can_be_paid(play, pc, wish)


def _set_aside_a_secret_action(campaign: Campaign) -> None:
    """To be asked to wait for an action that they have not seen would tell the players of it."""
    if (action := campaign.action) and not sight.is_open(campaign, action):
        campaign.set_aside.append(action)
        campaign.action = None


def resume_what_was_set_aside(play: Play) -> None:
    campaign = play.campaign
    people = campaign.characters.keys()
    campaign.set_aside = [each for each in campaign.set_aside if people >= set(each.parties)]
    if campaign.set_aside and not campaign.action:
        campaign.action = campaign.set_aside.pop()
        actor = campaign.characters[campaign.action.actor]
        play.record(ActionWaits("resumed", (actor,)))


def pass_turn(play: Play, pc: Character) -> None:
    if not (fight := play.campaign.contention_of(pc.id)):
        raise MalformedError(f"{pc.name} is in no contention, so has no turn to give up.")
    play.forbid(pc.down, f"{pc.name} is {pc.down}, and gets no turn.")
    play.forbid(pc.id in fight.turns.acted, f"{pc.name} has already had this round's turn.")
    contention.pass_turns(play, [pc])


def can_pass(seen: Campaign, pc: Character) -> bool:
    fight = seen.contention_of(pc.id)
    return bool(fight and pc.id not in fight.turns.acted and not pc.down)


# Suggesting.


def severities(campaign: Campaign, pc: Character) -> tuple[Severity, ...]:
    """Those that a PC's waiting success can pay for."""
    if not (campaign.action and campaign.action.actor == pc.id):
        return ()
    seen = len(sight.targets_seen(campaign, campaign.action))
    return SEVERITIES[: outcomes.cost(outcomes.best_severity(campaign, seen or 1)) + 1]


def suggest(play: Play, pc: Character, wish: Outcome) -> None:
    if not (within_reach := severities(play.campaign, pc)):
        raise MalformedError("No success of yours is waiting. Roll one with `act`.")
    earlier = actions.waiting_action(play.campaign).suggestion
    severity = wish.severity or (earlier.severity if earlier else None) or "fleeting"
    play.forbid(
        severity not in within_reach,
        f"{severity.title()} takes {dice(outcomes.cost(severity))} for each target, and you have "
        f"{outcomes.spendable(play.campaign)} to spend. Suggest {listed(within_reach, 'or')}.",
    )
    _put_forward(play, pc, Outcome(text=wish.text, severity=severity))


def _suggest_what_can_be_paid(play: Play, pc: Character, wish: Outcome) -> None:
    """The words came before the roll, which is never thrown away."""
    within_reach = severities(play.campaign, pc)
    if not wish.severity or wish.severity in within_reach:
        _put_forward(play, pc, wish)
        return
    lesser = Outcome(text=wish.text, severity=within_reach[-1])
    _put_forward(play, pc, lesser, wanted=wish.severity)


def _put_forward(play: Play, pc: Character, wish: Outcome, wanted: Severity | None = None) -> None:
    actions.waiting_action(play.campaign).suggestion = wish
    play.record(Suggested(pc, outcomes.severity_of(wish), wish.text, wanted))


# Answering.


def reaction_owed(campaign: Campaign, pc: Character) -> Reaction | None:
    """The one that this PC is to make, for themself or in another's place. Help needs none."""
    if not (campaign.action and campaign.action.roll) or campaign.action.helping:
        return None
    theirs = (each for each in campaign.action.reactions if each.defender == pc.id)
    return next((each for each in theirs if not each.accepted), None)


def require_reaction(campaign: Campaign, pc: Character) -> Reaction:
    if not (reaction := reaction_owed(campaign, pc)):
        raise MalformedError("No action waits for your answer.")
    return reaction


def defend(play: Play, pc: Character, push: Push) -> None:
    target = play.campaign.characters[require_reaction(play.campaign, pc).target]
    if not push.count:
        raise MalformedError("Say what helps, as in defend +quick, or let it land: accept.")
    actions.defend(play, target, None, push, Stance())


def accept(play: Play, pc: Character) -> None:
    """The action still waits, for the GM to say what it does."""
    require_reaction(play.campaign, pc).accepted = True
    play.record(Accepted(pc))


# Writing.


def say(play: Play, pc: Character, words: str) -> None:
    play.record(Written("say", words, pc))


def write_journal(play: Play, pc: Character, words: str) -> None:
    """It is as secret as a note of the GM's. The seat finds it again by its entry's author."""
    play.record(Written("journal", words, pc))
