"""What the table waits for, in words."""

from technoir_tui.rules.seat.suspense import Suspense, Threatened
from technoir_tui.text import counted, listed
from technoir_tui.wording.rolls import does


def sentence(suspense: Suspense) -> str:
    return " ".join([deed(suspense), *prospects(suspense), f"Waiting for {awaited(suspense)}."])


def deed(suspense: Suspense) -> str:
    doing = does(suspense.verb, helping=suspense.helping)
    said = f"{suspense.actor} {doing} {listed(each.name for each in suspense.targets)}"
    return f"{said}." if suspense.result is None else f"{said}: {suspense.result:g}."


def prospects(suspense: Suspense) -> list[str]:
    """A sentence for each PC who is to answer, and one for the suggestion."""
    said = [_defence(each) for each in suspense.targets if each.answer]
    return [*said, f"Suggested: {suspense.suggestion}."] if suspense.suggestion else said


def awaited(suspense: Suspense) -> str:
    return listed(suspense.deciding) or "the GM"


def _defence(target: Threatened) -> str:
    if target.accepted:
        return f"{target.defender} accepts it."
    has = f"{target.defender} has {str(target.answer).title()} {target.rating}"
    needs = f"{counted(target.needed, 'push die', 'push dice')} would stop it"
    return f"{has}: {needs}." if target.can_stop else f"{has}: {needs}, which is too many."
