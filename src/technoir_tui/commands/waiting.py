"""The waiting action's typed outcome: the `apply` line it has ready, and what would lose it."""

from technoir_tui.commands.language import parser, resolver
from technoir_tui.commands.language.composer import compose
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.registry import COMMANDS, Typed
from technoir_tui.errors import TechnoirError
from technoir_tui.rules import outcomes, scenes
from technoir_tui.rules.campaign import Campaign
from technoir_tui.rules.outcomes import TypedOutcome

# The commands that finish the waiting action or answer it, and those that may leave it behind.
SETTLING = ("apply", "defend", "cancel")
MOVING_ON = ("act", "scene", "end scene", "session", "end session", "retire", "remove character")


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
    """The typed outcome that this line would move on from without being able to apply it.

    `desk` is a scratch one, and nothing is rolled.
    """
    typed = outcomes.typed_outcome(desk)
    if not typed or not typed.obstacle:
        return None
    return typed if moves_on(desk, source) else None


def moves_on(desk: Desk, source: str) -> bool:
    """Whether this line would leave the waiting action behind."""
    try:
        return _moves_on(desk, source)
    except TechnoirError:
        return False  # the line will be refused, and so loses nothing


def _moves_on(desk: Desk, source: str) -> bool:
    line, action = parser.parse(source), desk.campaign.action
    if not line or not action:
        return False
    name = line.command.name
    if name not in MOVING_ON:
        return False
    values = resolver.resolve(desk, line.command, line.typed)
    match name:
        case "scene":
            ends_one = desk.campaign.current_scene and not values["with_"]
            return bool(ends_one) and scenes.holds_action(
                desk.campaign, desk.campaign.current_scene
            )
        case "end scene":
            return scenes.holds_action(desk.campaign, desk.campaign.current_scene)
        case "session":
            return desk.campaign.in_session
        case "retire":
            return bool(values["pc"].id == action.actor)
        case "remove character":
            return any(who.id == action.actor for who in values["who"])
    return True
