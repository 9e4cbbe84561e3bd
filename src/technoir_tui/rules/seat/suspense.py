"""The waiting action as the players follow it: what would stop it, and whom the table waits for."""

from math import ceil
from typing import NamedTuple

from technoir_tui.rules.conflict import actions, outcomes
from technoir_tui.rules.model.campaign import Reaction
from technoir_tui.rules.model.vocabulary import Verb
from technoir_tui.rules.model.world import World
from technoir_tui.rules.seat import sight
from technoir_tui.text import counted, listed


class Threatened(NamedTuple):
    """A target. Unless a PC is to answer, all but the first two are left empty."""

    name: str
    pc: bool
    defender: str = ""  # the PC who answers: the target, or one who stands in
    answer: Verb | None = None
    rating: int = 0
    needed: int = 0  # push dice that would stop it
    can_stop: bool = False
    accepted: bool = False


class Suspense(NamedTuple):
    actor: str
    verb: Verb
    helping: bool
    result: float | None  # None if it is unopposed, or between NPCs
    targets: tuple[Threatened, ...]
    suggestion: str  # the player's, such as "sticky: bleeding"

    @property
    def deciding(self) -> tuple[str, ...]:
        """The PCs whom the table waits for. With none, it waits for the GM."""
        undecided = (each for each in self.targets if each.can_stop and not each.accepted)
        return tuple(dict.fromkeys(each.defender for each in undecided))


def for_players(world: World) -> Suspense | None:
    """From the true campaign."""
    if not world.campaign.action:
        return None
    return as_seen(World(sight.with_open_action(world.campaign), world.shelf))


def as_seen(seen: World) -> Suspense | None:
    """From the seats' campaign."""
    if not (action := seen.campaign.action):
        return None
    suggestion = action.suggestion
    return Suspense(
        actor=seen.campaign.characters[action.actor].name,
        verb=action.verb,
        helping=action.helping,
        result=action.roll.result if action.roll else None,
        targets=tuple(_threatened(seen, each) for each in action.reactions),
        suggestion=outcomes.in_words(suggestion) if suggestion and suggestion.text else "",
    )


def _threatened(seen: World, reaction: Reaction) -> Threatened:
    campaign = seen.campaign
    target, defender = campaign.characters[reaction.target], campaign.characters[reaction.defender]
    action = actions.waiting_action(campaign)
    if action.helping or not (defender.pc and (roll := action.roll)):
        return Threatened(target.name, target.pc)
    rating = actions.rating(campaign, reaction)
    return Threatened(
        name=target.name,
        pc=target.pc,
        defender=defender.name,
        answer=reaction.verb,
        rating=rating,
        needed=max(ceil(roll.result) - rating, 0),
        can_stop=actions.can_stop(seen, target),
        accepted=reaction.accepted,
    )


def what_would_stop_it(suspense: Suspense) -> str:
    """Empty if no PC is to answer it."""
    threatened = [each for each in suspense.targets if each.needed]
    needs = [counted(each.needed, "push die", "push dice") for each in threatened]
    if len(suspense.targets) > 1:
        needs = [f"{n} from {each.defender}" for n, each in zip(needs, threatened, strict=True)]
    return f"{listed(needs)} would stop it" if needs else ""
