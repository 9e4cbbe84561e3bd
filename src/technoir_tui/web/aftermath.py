"""The last roll with what came of it, since a success can still be stopped."""

from dataclasses import dataclass
from itertools import takewhile

from technoir_tui.reports.chronicle import Passage
from technoir_tui.seats.outlook import Outlook

_EFFECTS = (
    "defence",
    "adjective-gained",
    "adjective-changed",
    "harmed",
    "healed",
    "dying",
    "died",
    "primed",
)


@dataclass(frozen=True)
class Aftermath:
    roll: Passage
    stopped_by: tuple[str, ...]  # targets whose defence held
    beaten: tuple[str, ...]  # the others that it succeeded on
    sequel: tuple[str, ...]  # sentences on those involved, in the order of play


def of_last_roll(outlook: Outlook) -> Aftermath | None:
    """None once the story has gone so far on that the outcome is out of sight."""
    roll = outlook.last_roll
    if not roll or not roll.facts or roll not in outlook.recent:
        return None
    since = list(takewhile(lambda each: each != roll, outlook.recent))[::-1]
    defences = [each.facts for each in since if each.topic == "defence" and each.facts]
    held = tuple(each.whom[1] for each in defences if each.success)
    involved = (roll.facts.who, *roll.facts.whom)
    sequel = (each for each in since if each.topic in _EFFECTS and _is_about(each, involved))
    return Aftermath(
        roll=roll,
        stopped_by=held,
        beaten=tuple(name for name in roll.facts.beaten if name not in held),
        sequel=tuple(each.text for each in sequel),
    )


def _is_about(passage: Passage, names: tuple[str, ...]) -> bool:
    return passage.facts is not None and passage.facts.who in names
