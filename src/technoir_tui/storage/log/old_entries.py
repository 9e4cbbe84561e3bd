"""What entries of older formats left unsaid, read from their sentences and names.

Nothing else in the program reads a sentence. These can no longer be reworded, so it is safe here.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from technoir_tui.rules.model.events import Event, EventKind, LoggedFacts, Topic
from technoir_tui.rules.model.plot_map import PlotMap

LEAD_WORDS = "The lead:"  # in each lead of format 1, which has no topic to sift by
_CUT = re.compile("^(Cut|Back) to: ")
_NUMBERED = re.compile(r"(.+) \d+")
_GAINS: tuple[Topic, ...] = ("adjective-gained", "harmed", "dying", "died")
_BY_THE_GMS_WORD = re.compile(r"[\s!]*(edit\s+)?adj\b", re.IGNORECASE)
_FORMAT_1_SENTENCES: tuple[tuple[EventKind, str, Topic], ...] = (
    ("session", "", "session-begins"),
    ("scene", _CUT.pattern, "scene-resumes"),
    ("scene", "", "scene-begins"),
    ("note", "", "note"),
    ("say", "", "say"),
    ("plot", rf".+ asks .+\. {LEAD_WORDS} ", "lead"),
    ("change", r"The scene ends\.$", "scene-ends"),
    ("change", r"Session \d+ ends\.$", "session-ends"),
    ("change", r"The campaign begins(\.$|, in )", "campaign-begins"),
)


def up_to_date(event: Event, version: int, line: str) -> Event:
    if version == 1:
        return with_format_1_topic(event)
    if version == 2 and _may_name_a_group(event):
        event = _on_both_sides(event, _with_groups)
    if version == 2 and event.topic in _GAINS and not _BY_THE_GMS_WORD.match(line):
        event = _on_both_sides(event, partial(replace, of_the_last_roll=True))
    return event


def _on_both_sides(event: Event, change: Callable[[LoggedFacts], LoggedFacts]) -> Event:
    ours, theirs = (each and change(each) for each in (event.facts, event.public_facts))
    return replace(event, facts=ours, public_facts=theirs)


def with_format_1_topic(event: Event) -> Event:
    """Format 1 stored no topics, so those that frame the story are read from its sentences."""
    if event.topic:
        return event
    for kind, start, topic in _FORMAT_1_SENTENCES:
        if event.kind == kind and re.match(start, event.text):
            return replace(event, topic=topic)
    return event


def bare_roll(sentence: str) -> str:
    """Format 2 stored what would stop an action in the players' sentence for its roll."""
    return sentence.partition(" It waits: ")[0]


def format_1_title(heading: str) -> str:
    """Of a scene."""
    return _CUT.sub("", heading)


def format_1_lead(chart: PlotMap, about: tuple[str, ...]) -> tuple[str, str]:
    """Its node and its link. Its last event is about the link's ends, or a node that owes one."""
    links = chart.between(about[0], about[-1])
    return about[-1], links[-1].id if links else ""


def _may_name_a_group(event: Event) -> bool:
    return event.topic in ("contention-begins", "aboard") or bool(event.facts and event.facts.met)


def _with_groups(facts: LoggedFacts) -> LoggedFacts:
    """Format 2 did not say who was of a group, so a name that ends in a number is taken to be."""
    numbered = map(_NUMBERED.fullmatch, facts.whom + facts.foes + facts.met)
    return replace(facts, groups=tuple((each[0], each[1]) for each in numbered if each))
