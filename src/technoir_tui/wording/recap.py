"""The facts of events, put into the sentences of a story: no dice, and no severities.

They are in the present tense, as the GM's own lines to the players are.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from technoir_tui.rules.model.character import DEAD, DYING, Adjective
from technoir_tui.rules.model.events import LoggedFacts, Topic
from technoir_tui.text import closed, in_runs, listed
from technoir_tui.wording.mystery import news
from technoir_tui.wording.rolls import does

# `said` and `note` are the GM's own words. `record` is a sentence of the log, as it stands.
MomentKind = Literal["said", "note", "clue", "event", "aside", "record"]

_HARMS = {
    "detect": "sees through",
    "fight": "lays into",
    "hack": "hacks",
    "move": "gets the better of",
    "operate": "outmaneuvers",
    "prowl": "gets the drop on",
    "shoot": "shoots",
    "treat": "goes to work on",
}
_VIOLENT = ("fight", "shoot")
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


def _crowd(facts: LoggedFacts, names: Iterable[str]) -> str:
    """Three or more of a kind are counted, and not named."""
    parts: list[str] = []
    for group, members in groupby(names, dict(facts.groups).get):
        alike = list(members)
        parts += [f"{group} (×{len(alike)})"] if group and len(alike) > 2 else alike
    return listed(parts)


def deaths(names: list[str], groups: Mapping[str, str]) -> list[str]:
    return [f"{each} {'is' if each in names else 'are'} dead." for each in in_runs(names, groups)]


def _victims(facts: LoggedFacts) -> str:
    return _crowd(facts, (facts.who, *facts.alike))


def _victims_are(facts: LoggedFacts) -> str:
    verb = "are" if facts.alike else "is"
    return f"{_victims(facts)} {verb}"


def _spoken(facts: LoggedFacts) -> str:
    """An injury's `broken (arm)` is a broken arm."""
    part = Adjective(text=facts.what).body_part if facts.injury else ""
    return facts.what.replace(f"({part})", part) if part else facts.what


def comes_to_light(facts: LoggedFacts) -> Moment:
    found = _crowd(facts, (facts.what, *facts.alike))
    return Moment("clue", f"{found} {'come' if facts.alike else 'comes'} to light.")


def clue(facts: LoggedFacts, count: int) -> str:
    """Of a lead, with `count` others before it. Empty if all we know is that someone asked."""
    if not (facts.what or facts.words):
        return ""
    opening = _hearing(facts, count)
    return f"{opening}: {closed(facts.words)}" if facts.words else f"{opening}."


def correction(clue: str) -> str:
    """Of a lead that is told again, where the first telling lies in an earlier session."""
    return f"A correction. {clue}"


def _hearing(facts: LoggedFacts, count: int) -> str:
    """Who hears from whom. It names only what the words themselves do not, and varies."""
    hearer, source = facts.who or "The crew", listed(facts.whom)
    both = dict.fromkeys(filter(None, (facts.about, facts.what)))
    subjects = [name for name in both if name.casefold() not in facts.words.casefold()]
    if not source:
        return f"{hearer} learns of {listed(subjects)}" if subjects else f"{hearer} learns"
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


def harmed(facts: LoggedFacts) -> str:
    victims, harm = _victims(facts), _spoken(facts)
    if facts.on:
        return f"Damage to {victims}'s {facts.on}: {harm}."
    if facts.by and facts.verb == "coax":
        return f"{facts.by}'s words leave {victims} {harm}."
    if facts.by and facts.verb in _HARMS:
        return f"{facts.by} {_HARMS[facts.verb]} {victims}: {harm}."
    if facts.injury:
        return f"{_victims_are(facts)} hurt: {harm}."
    return f"Trouble for {victims}: {harm}."


def _died(facts: LoggedFacts) -> str:
    if facts.by:
        return f"{facts.by} kills {_victims(facts)}."
    return f"{_victims(facts)} {'die' if facts.alike else 'dies'}."


def _dying(facts: LoggedFacts) -> str:
    return f"{_victims_are(facts)} dying."


def _healed(facts: LoggedFacts) -> str:
    healer = facts.by if facts.by != facts.who else ""
    if facts.what.casefold() == DYING:
        return f"{healer} saves {facts.who}'s life." if healer else f"{facts.who} will live."
    if facts.on:
        return f"{healer or facts.who} repairs {facts.who}'s {facts.on}."
    if (wound := _spoken(facts)) != facts.what:
        wound = f"{facts.who}'s {wound}"
        return f"{healer} mends {wound}." if healer else f"{wound} is mended."
    mended = f"{healer} patches up {facts.who}" if healer else f"{facts.who} is patched up"
    return f"{mended} ({facts.what})."


def _revived(facts: LoggedFacts) -> str:
    if facts.by:
        return f"{facts.by} brings {facts.who} back from the dead."
    return f"{facts.who} is back from the dead."


def contention(facts: LoggedFacts, verbs: Collection[str]) -> Moment:
    """What kind it was shows only in the verbs that were rolled in it."""
    ones, others = _crowd(facts, facts.whom), _crowd(facts, facts.foes)
    if not (ones and others):
        return Moment("event", f"Trouble finds {ones or others}.")
    if any(verb in verbs for verb in _VIOLENT):
        return Moment("event", f"A showdown: {ones} against {others}.")
    if set(verbs) == {"coax"}:
        return Moment("event", f"An argument: {ones} against {others}.")
    return Moment("event", f"It is {ones} against {others}.")


def overcome(facts: LoggedFacts) -> Moment:
    """A roll against a thing, with the outcome that the GM gave it."""
    deed = f"{facts.who} {does(facts.verb, helping=False)} {facts.about}"
    return Moment("event", f"{deed}: {closed(facts.words)}")


def _link(facts: LoggedFacts) -> str:
    found = f"A link comes to light between {listed(facts.ends)}"
    return f"{found}: {closed(facts.words)}" if facts.words else f"{found}."


def _favor(facts: LoggedFacts) -> str:
    deed = _FAVORS.get(facts.what, "does {} a favor").format(facts.who)
    return f"{listed(facts.whom)} {deed}."


def _bond(facts: LoggedFacts) -> str:
    lasting = facts.polarity == "relationship" and facts.severity != "fleeting"
    return f"{_victims_are(facts)} now {facts.what}." if lasting else ""


def _handed_over(facts: LoggedFacts) -> str:
    return f"{facts.what} passes from {facts.whom[0]} to {facts.who}." if facts.whom else ""


def _not_dead(facts: LoggedFacts) -> str:
    return f"{facts.who} is alive after all." if facts.what.casefold() == DEAD else ""


def _trained(facts: LoggedFacts) -> str:
    return f"{facts.who}'s {facts.verb.title()} rises to {facts.number}." if facts.success else ""


def _retired(facts: LoggedFacts) -> str:
    """A death has been told already."""
    return "" if facts.what == DEAD else f"{facts.who} leaves the crew."


def _boarded(facts: LoggedFacts) -> str:
    if not facts.whom:
        return ""
    driver, *passengers = facts.whom
    riding = f", with {_crowd(facts, passengers)} aboard" if passengers else ""
    return f"{driver} takes the controls of {facts.what}{riding}."


def _word_comes(facts: LoggedFacts) -> str:
    return f"Word comes that {facts.who} {facts.words or news(facts.changes)}."


def _introduced(facts: LoggedFacts) -> str:
    return f"{facts.who} introduces {' to '.join(facts.whom)}."


_SENTENCES: dict[Topic, tuple[MomentKind, Callable[[LoggedFacts], str]]] = {
    "harmed": ("event", harmed),
    "died": ("event", _died),
    "healed": ("event", _healed),
    "revived": ("event", _revived),
    "travel": ("event", lambda facts: f"The story moves to {facts.what}."),
    "dying": ("event", _dying),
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
TOPICS = frozenset(_SENTENCES)


def moment(topic: Topic, facts: LoggedFacts) -> Moment | None:
    """None for what is no part of the story."""
    kind, sentence = _SENTENCES[topic]
    return Moment(kind, text) if (text := sentence(facts)) else None
