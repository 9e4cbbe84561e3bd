"""The `apply` line that a waiting action has ready."""

from technoir_tui.commands.language.parser import Typed, compose
from technoir_tui.commands.language.registry import COMMANDS
from technoir_tui.rules.campaign import Campaign


def apply_words(campaign: Campaign) -> Typed:
    intent = campaign.action.intent if campaign.action else None
    said = intent.model_dump(exclude_defaults=True) if intent else {}
    if "on" in said:
        said["on"] = next(
            (thing.name for _, thing in campaign.objects() if thing.id == said["on"]), ""
        )
    return {
        key: [{True: "yes", False: "no"}.get(value, value)]
        for key, value in said.items()
        if value != ""
    }


def apply_line(campaign: Campaign) -> str:
    words = apply_words(campaign)
    return compose(COMMANDS["apply"], words) if words else ""
