"""The waiting action's typed outcome: the `apply` line it has ready, and what would lose it."""

from functools import partial

from technoir_tui.commands.language import parser, playing
from technoir_tui.commands.language.composer import compose
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.registry import COMMANDS, Typed
from technoir_tui.errors import TechnoirError
from technoir_tui.rules.conflict import outcomes
from technoir_tui.rules.conflict.outcomes import TypedOutcome
from technoir_tui.rules.model.campaign import Campaign

# The commands that answer the waiting action or finish it.
SETTLING = ("apply", "defend", "cancel")
ANSWERS = (*SETTLING, "accept", "suggest")  # with a seat's


def identity(campaign: Campaign) -> object:
    """What makes the waiting action this one and no other, however its defence goes."""
    if not (action := campaign.action):
        return None
    return action.actor, action.verb, action.roll, [each.target for each in action.reactions]


def apply_words(campaign: Campaign) -> Typed:
    intent = outcomes.intended(campaign.action) if campaign.action else None
    said = intent.model_dump(exclude_defaults=True) if intent else {}
    if "on" in said:
        names = (thing.name for _, thing in campaign.objects() if thing.id == said["on"])
        said["on"] = next(names, "")
    return {
        key: [{True: "yes", False: "no"}.get(value, value)]
        for key, value in said.items()
        if value != ""
    }


def apply_line(campaign: Campaign) -> str:
    words = apply_words(campaign)
    return compose(COMMANDS["apply"], words) if words else ""


def would_lose(desk: Desk, source: str) -> TypedOutcome | None:
    """The typed outcome that this line would move on from without being able to apply it."""
    typed = outcomes.typed_outcome(desk)
    return typed if typed and typed.obstacle and moves_on(desk, source) else None


def moves_on(desk: Desk, source: str) -> bool:
    """Whether this line would leave the waiting action behind. It is tried on a spare desk."""
    if not desk.campaign.action:
        return False
    try:
        if not (line := parser.parse(source)):
            return False
        return playing.play(line, partial(desk.spare, ruling=line.ruling))[1].moved_on
    except TechnoirError:
        return False  # the line will be refused, and so loses nothing
