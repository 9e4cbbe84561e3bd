"""The line that brings a plan back when something that it is about comes into play."""

from collections.abc import Iterator
from itertools import islice

from rich.text import Text

from technoir_tui.reports.at_names import for_the_gm
from technoir_tui.reports.chronicle import Passage
from technoir_tui.rules.model.world import World
from technoir_tui.rules.story import plans
from technoir_tui.ui.toolkit.layout import Rows, spread

LOOK_BACK = 12  # entries
# Prep and bookkeeping put nothing into play.
_BEHIND_THE_SCREEN = ("plan", "truth", "jotted", "recap", "map", "city", "hidden", "node-changed")


def rows(world: World, entries: Iterator[list[Passage]], width: int) -> Rows:
    """A scheme that is due, or else the plan that came up last. That stays for a dozen entries, or
    until the scene ends."""
    if not world.campaign.prep.plans or plans.is_first_night(world.campaign):
        return []
    due = [(each, "is due") for each in world.campaign.prep.plans.values() if each.is_due]
    in_play = (each for keys in _lately(entries) for each in plans.called_up(world, keys))
    if not (called := [*((plan, thing.name) for plan, thing in in_play), *due]):
        return []
    plan, why = min(called, key=lambda each: each not in due)
    others = sorted({each.number for each, _ in called} - {plan.number})
    left = Text.assemble(
        (f" ► Plan {plan.number}", "warning"),
        (f" {why}: ", "quiet"),
        " ".join(for_the_gm(world, plan.text, plan.mentions).split()),
    )
    return [spread(left, Text(f" +{len(others)} in Prep " if others else " ", "quiet"), width)]


def _lately(entries: Iterator[list[Passage]]) -> Iterator[set[str]]:
    """What each of this scene's last entries is about, the newest first."""
    for passages in islice(entries, LOOK_BACK):
        for passage in reversed(passages):
            # A scene that starts from a plan has its cast come up under that topic.
            tied = () if passage.topic in _BEHIND_THE_SCREEN else passage.mentions
            if passage.topic == "plan" or passage.topic not in _BEHIND_THE_SCREEN:
                yield {*passage.about, *tied}
            if passage.kind == "session" or passage.topic in ("scene-begins", "scene-ends"):
                return
