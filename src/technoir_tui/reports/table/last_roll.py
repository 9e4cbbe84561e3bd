"""The scene's latest roll and what came of it, as plain values for every screen and page."""

from dataclasses import dataclass
from itertools import islice

from technoir_tui.reports.chronicle import HEADINGS, Passage
from technoir_tui.reports.views import View
from technoir_tui.rules.model.events import Facts

ROLLS = ("action", "restoration", "lethal-roll", "plain-roll", "")  # format 1 has no topics
LOOK_BACK = 100  # passages, so that a screen costs no more as the log grows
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
class LastRoll:
    is_action: bool
    text: str
    signed: str  # the PC whose seat rolled it
    facts: Facts  # the faces and the result, as far as this side may know them
    stopped_by: tuple[str, ...]  # targets whose defence held
    beaten: tuple[str, ...]  # the others that it succeeded on
    sequel: tuple[str, ...]  # sentences on those involved, in the order of play


def last_roll(view: View) -> LastRoll | None:
    since: list[Passage] = []
    for passage in islice(view.passages(), LOOK_BACK):
        if passage.undone:
            continue
        if passage.kind in HEADINGS:
            return None
        if passage.kind == "roll" and passage.topic in ROLLS:
            return _followed_by(since, passage)
        since.insert(0, passage)
    return None


def _followed_by(since: list[Passage], roll: Passage) -> LastRoll:
    facts = roll.facts or Facts()
    defences = [each.facts for each in since if each.topic == "defence" and each.facts]
    held = tuple(each.whom[1] for each in defences if each.success)
    involved = (facts.who, *facts.whom)
    effects = (each for each in since if each.topic in _EFFECTS)
    return LastRoll(
        is_action=roll.topic == "action",
        text=roll.text,
        signed=roll.signed,
        facts=facts,
        stopped_by=held,
        beaten=tuple(name for name in facts.beaten if name not in held),
        sequel=tuple(each.text for each in effects if each.facts and each.facts.who in involved),
    )
