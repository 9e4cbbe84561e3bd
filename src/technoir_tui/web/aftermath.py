"""The last roll with what came of it, since a success can still be stopped."""

from dataclasses import dataclass
from itertools import takewhile

from technoir_tui.reports.chronicle import Passage
from technoir_tui.seats.outlook import Outlook

_EFFECTS = ("adjective-gained", "adjective-changed", "harmed", "healed", "dying", "died", "primed")


@dataclass(frozen=True)
class Aftermath:
    roll: Passage
    stopped_by: tuple[str, ...]  # targets whose defence held
    beaten: tuple[str, ...]  # the others that it succeeded on
    sequel: tuple[str, ...]  # sentences, in the order of play


def of_last_roll(outlook: Outlook) -> Aftermath | None:
    """None once the story has gone so far on that the outcome is out of sight."""
    roll = outlook.last_roll
    if not roll or not roll.facts or roll not in outlook.recent:
        return None
    since = list(takewhile(lambda each: each != roll, outlook.recent))[::-1]
    defences = [each.facts for each in since if each.topic == "defence" and each.facts]
    held = tuple(each.whom[1] for each in defences if each.success)
    sequel = takewhile(lambda each: each.topic in ("defence", *_EFFECTS), filter(_in_story, since))
    return Aftermath(
        roll=roll,
        stopped_by=held,
        beaten=tuple(name for name in roll.facts.beaten if name not in held),
        sequel=tuple(each.text for each in sequel),
    )


def _in_story(passage: Passage) -> bool:
    """Talk and bookkeeping may come between a roll and its outcome."""
    return passage.kind not in ("say", "change") or passage.topic in _EFFECTS
