"""The players' case, gathered by person and node, from their own map and log alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.map import maps
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.events import Topic
from technoir_tui.rules.model.plot_map import PlotMap

TOLD: tuple[Topic, ...] = ("lead", "told", "link-revealed")
_NEW_NAMES: tuple[Topic, ...] = ("renamed", "merged")
TOPICS: tuple[Topic, ...] = (*TOLD, *_NEW_NAMES, "revealed", "jotted")  # that a case is made from


@dataclass(frozen=True)
class Way:
    """A link, as seen from one of its ends."""

    neighbour: str
    sentence: str


@dataclass
class Subject:
    """A person or a node. Its passages come newest first."""

    name: str
    kind: str  # a node's; empty for someone who is not on the map
    ways: list[Way] = field(default_factory=list)
    heard: list[Passage] = field(default_factory=list)
    notes: list[Passage] = field(default_factory=list)


@dataclass(frozen=True)
class Case:
    subjects: dict[str, Subject]  # by name; nodes first, and of those the last to be found
    former_names: dict[str, str]  # and what each has become

    @property
    def nodes(self) -> list[Subject]:
        return [each for each in self.subjects.values() if each.kind]

    @property
    def newest(self) -> str:
        return next((each.name for each in self.nodes), "")

    def subject(self, name: str) -> Subject | None:
        return self.subjects.get(name) or self.subjects.get(self.former_names.get(name, ""))


def case_of(seen: Campaign, passages: Sequence[Passage]) -> Case:
    """Their passages, which come newest first, have no ids. So they are matched by name."""
    subjects = _on_the_map(seen.map)
    for who in seen.characters.values():
        subjects.setdefault(who.name, Subject(who.name, ""))
    later_names: dict[str, str] = {}
    found: dict[str, int] = {}  # how many passages ago each first came up
    for age, passage in enumerate(passages):
        if not (facts := passage.facts):
            continue
        if passage.topic in _NEW_NAMES:
            later_names[facts.who] = later_names.get(facts.what, facts.what)
            continue
        names = {later_names.get(each, each) for each in (facts.what, facts.about, *facts.ends)}
        for subject in filter(None, map(subjects.get, names)):
            if passage.topic == "jotted":
                subject.notes.append(passage)
                continue
            found[subject.name] = age
            if passage.topic in TOLD:
                subject.heard.append(passage)

    def place(subject: Subject) -> tuple[bool, int]:
        return not subject.kind, found.get(subject.name, len(passages))

    return Case({each.name: each for each in sorted(subjects.values(), key=place)}, later_names)


def _on_the_map(chart: PlotMap) -> dict[str, Subject]:
    subjects = {node.name: Subject(node.name, node.kind) for node in reversed(chart.nodes.values())}
    for link in chart.links.values():
        start, end = chart.nodes[link.start].name, chart.nodes[link.end].name
        sentence = maps.told(chart, link)
        subjects[start].ways.append(Way(end, sentence))
        subjects[end].ways.append(Way(start, sentence))
    return subjects
