"""The facts of events, put into the sentences of a story: no dice, and no severities.

They are in the present tense, as the GM's own lines to the players are.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from technoir_tui.rules.model.character import DEAD, DYING
from technoir_tui.rules.model.events import Facts, Topic
from technoir_tui.text import listed
from technoir_tui.wording.mystery import news

# `said` and `note` are the GM's own words. `record` is a sentence of the log, as it stands.
MomentKind = Literal["said", "note", "clue", "event", "aside", "record"]

_HARMS = {
    "coax": "gets to",
    "detect": "sees through",
    "fight": "lays into",
    "hack": "hacks",
    "move": "gets the better of",
    "operate": "outmaneuvers",
    "prowl": "gets the drop on",
    "shoot": "shoots",
    "treat": "goes to work on",
}
_FAVORS = {
    "shark": "lends {} money",
    "fix": "gets {} a line on stolen gear",
    "splice": "agrees to put in an implant for {}",
    "chop": "opens the chop shop to {}",
    "fence": "finds {} a buyer",
    "deal": "offers to supply {}",
    "date": "gets {} through a closed door",
    "ride": "gives {} a ride",
    "stable": "puts {} in a rig, on credit",
}


@dataclass(frozen=True)
class Moment:
    kind: MomentKind
    text: str
    ruling: bool = False


def _crowd(facts: Facts, names: Iterable[str]) -> str:
    """Three or more of a kind are counted, and not named."""
    parts: list[str] = []
    for group, members in groupby(names, dict(facts.groups).get):
        alike = list(members)
        parts += [f"{group} (×{len(alike)})"] if group and len(alike) > 2 else alike
    return listed(parts)


def _closed(words: str) -> str:
    return words if words.rstrip("\"'”’)")[-1:] in ".!?…。" else f"{words}."


def comes_to_light(facts: Facts) -> Moment:
    return Moment("clue", f"{facts.what} comes to light.")


def clue(facts: Facts, count: int) -> str:
    """Of a lead, with `count` others before it. Empty if all we know is that someone asked."""
    if not (facts.what or facts.words):
        return ""
    opening = _hearing(facts, count)
    return f"{opening}: {_closed(facts.words)}" if facts.words else f"{opening}."


def _hearing(facts: Facts, count: int) -> str:
    """Who hears from whom. It names only what the words themselves do not, and varies."""
    hearer, source = facts.who or "The crew", listed(facts.whom)
    both = dict.fromkeys(filter(None, (facts.about, facts.what)))
    subjects = [name for name in both if name.casefold() not in facts.words.casefold()]
    if not source:
        return f"{hearer} hears of {listed(subjects)}" if subjects else f"{hearer} hears"
    if not subjects:
        return f"{source} tells {hearer}"
    if len(subjects) == 1:
        wordings = ("{source} tells {hearer} about {0}", "{hearer} asks {source}, and hears of {0}")
    else:
        wordings = (
            "{hearer} asks {source} about {0}, and hears of {1}",
            "Asked about {0}, {source} points {hearer} to {1}",
        )
    return wordings[count % 2].format(*subjects, hearer=hearer, source=source)


def _harmed(facts: Facts, cause: Facts | None) -> str:
    if facts.on:
        return f"Damage to {facts.who}'s {facts.on}: {facts.what}."
    if cause and cause.verb in _HARMS:
        return f"{cause.who} {_HARMS[cause.verb]} {facts.who}: {facts.what}."
    fate = "is hurt" if facts.injury else "comes off worse"
    return f"{facts.who} {fate}: {facts.what}."


def _died(facts: Facts, cause: Facts | None) -> str:
    return f"{cause.who} kills {facts.who}." if cause else f"{facts.who} dies."


def _healed(facts: Facts, cause: Facts | None) -> str:
    healer = cause.who if cause and cause.who != facts.who else ""
    if facts.what.casefold() == DYING:
        return f"{healer} saves {facts.who}'s life." if healer else f"{facts.who} will live."
    if facts.on:
        return f"{healer or facts.who} repairs {facts.who}'s {facts.on}."
    mended = f"{healer} patches up {facts.who}" if healer else f"{facts.who} is patched up"
    return f"{mended}: {facts.what} no more."


def _revived(facts: Facts, cause: Facts | None) -> str:
    if cause:
        return f"{cause.who} brings {facts.who} back from the dead."
    return f"{facts.who} is back from the dead."


def _contention(facts: Facts) -> str:
    if facts.whom and facts.foes:
        return f"A showdown: {_crowd(facts, facts.whom)} against {_crowd(facts, facts.foes)}."
    return f"Trouble finds {_crowd(facts, facts.whom + facts.foes)}."


def _link(facts: Facts) -> str:
    found = f"A link comes to light between {listed(facts.ends)}"
    return f"{found}: {_closed(facts.words)}" if facts.words else f"{found}."


def _favor(facts: Facts) -> str:
    deed = _FAVORS.get(facts.what, "does {} a favor").format(facts.who)
    return f"{listed(facts.whom)} {deed}."


def _bond(facts: Facts) -> str:
    lasting = facts.polarity == "relationship" and facts.severity != "fleeting"
    return f"{facts.who} is now {facts.what}." if lasting else ""


def _handed_over(facts: Facts) -> str:
    return f"{facts.what} passes from {facts.whom[0]} to {facts.who}." if facts.whom else ""


def _not_dead(facts: Facts) -> str:
    return f"{facts.who} is alive after all." if facts.what.casefold() == DEAD else ""


def _trained(facts: Facts) -> str:
    return f"{facts.who}'s {facts.verb.title()} rises to {facts.number}." if facts.success else ""


def _retired(facts: Facts) -> str:
    """A death has been told already."""
    return "" if facts.what == DEAD else f"{facts.who} leaves the crew."


def _boarded(facts: Facts) -> str:
    if not facts.whom:
        return ""
    driver, *passengers = facts.whom
    riding = f", with {_crowd(facts, passengers)} aboard" if passengers else ""
    return f"{driver} takes the controls of {facts.what}{riding}."


def _word_comes(facts: Facts) -> str:
    return f"Word comes that {facts.who} {facts.words or news(facts.changes)}."


def _introduced(facts: Facts) -> str:
    return f"{facts.who} introduces {' to '.join(facts.whom)}."


# These also say who did it, where a roll has just shown that.
_CAUSED: dict[Topic, Callable[[Facts, Facts | None], str]] = {
    "harmed": _harmed,
    "died": _died,
    "healed": _healed,
    "revived": _revived,
}
_PLAIN: dict[Topic, tuple[MomentKind, Callable[[Facts], str]]] = {
    "travel": ("event", lambda facts: f"The story moves to {facts.what}."),
    "contention-begins": ("event", _contention),
    "dying": ("event", lambda facts: f"{facts.who} is dying."),
    "lethal-roll": ("aside", lambda facts: f"{facts.who} pulls through." if facts.success else ""),
    "gone": ("event", lambda facts: f"{facts.who} is past saving, and gone for good."),
    "adjective-lost": ("event", _not_dead),
    "pc-retires": ("event", _retired),
    "aboard": ("aside", _boarded),
    "introduced": ("event", _introduced),
    "object-gained": ("event", _handed_over),
    "favor": ("aside", _favor),
    "adjective-gained": ("aside", _bond),
    "trained": ("aside", _trained),
    "pc-joins": ("aside", lambda facts: f"{facts.who} joins the crew."),
    "renamed": ("aside", lambda facts: f"{facts.who} is now called {facts.what}."),
    "merged": ("clue", lambda facts: f"{facts.who} proves to be {facts.what}."),
    "link-revealed": ("clue", _link),
    "offstage-revealed": ("clue", _word_comes),
}
TOPICS = frozenset({*_CAUSED, *_PLAIN})


def moment(topic: Topic, facts: Facts, cause: Facts | None) -> Moment | None:
    """None for what is no part of the story. `cause` is the roll that led to it."""
    if topic in _CAUSED:
        return Moment("event", _CAUSED[topic](facts, cause))
    kind, sentence = _PLAIN[topic]
    return Moment(kind, text) if (text := sentence(facts)) else None
