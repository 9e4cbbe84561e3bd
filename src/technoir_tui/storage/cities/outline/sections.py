"""An outline's headings, and the lines under each."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

from technoir_tui.rules.model.city import PARAGRAPHS
from technoir_tui.storage.cities.draft import KIND_WORDS, CityDraft
from technoir_tui.storage.cities.outline.labels import opens_with_stats
from technoir_tui.storage.cities.outline.lines import OutlineLine
from technoir_tui.storage.cities.outline.nodes import WITH_STATS
from technoir_tui.storage.faults import shown

EXPOSITION = "exposition"
TOPICS = (*KIND_WORDS, *PARAGRAPHS, EXPOSITION)
_TOPIC_WORDS = {
    **{word: word for word in KIND_WORDS if word.endswith("s")},
    **{word: word for word in PARAGRAPHS},
    **dict.fromkeys(("contacts", "npcs"), "connections"),
    "places": "locations",
    "items": "objects",
}


@dataclass
class Section:
    """A topic of "" is under a heading that we don't know."""

    topic: str
    heading: OutlineLine | None = None
    lines: list[OutlineLine] = field(default_factory=list)

    @property
    def has_stats(self) -> bool:
        return KIND_WORDS.get(self.topic) in WITH_STATS


def label(line: OutlineLine) -> str:
    """Both "The Events (6)" and "II. EVENTS" are "events"."""
    return re.sub(r"^(?:the|[ivx]+\.) |^[^\w\"“]+| ?\([^()]*\)$", "", line.name.lower())


def misspelt(line: OutlineLine) -> str:
    """The heading that a misspelt one stands for."""
    if line.rest or line.listed or line.finished:
        return ""
    return "".join(get_close_matches(line.name.lower(), TOPICS, n=1, cutoff=0.82))


def worded(line: OutlineLine) -> str:
    """The topic of a heading such as "Key Locations"."""
    words = re.findall(r"\w+", line.text.lower())
    topics = {_TOPIC_WORDS[word] for word in words if word in _TOPIC_WORDS}
    if len(topics) != 1 or len(words) > 5 or line.finished or (line.rest and not line.level):
        return ""
    return topics.pop()


def read_sections(draft: CityDraft, lines: list[OutlineLine]) -> list[Section]:
    sections = [Section(EXPOSITION)]
    for line in lines:
        section = sections[-1]
        if _is_a_stat(line, section):
            section.lines.append(line)
        elif _is_heading(line, section):
            opening = [line] if label(line) == EXPOSITION and line.rest else []
            sections.append(Section(label(line), line, opening))
        elif (topic := worded(line)) and _could_be_heading(line, section):
            draft.note(line.number, f'took {shown(line.text)} as the heading "{topic.title()}".')
            sections.append(Section(topic, line))
        elif _is_strange_heading(line, section):
            sections.append(Section("", line))
        else:
            section.lines.append(line)
    return sections


def _is_a_stat(line: OutlineLine, section: Section) -> bool:
    """ "Objects" is a heading, and also what a connection carries."""
    heading = section.heading
    if not (heading and section.has_stats and section.lines and opens_with_stats(line)):
        return False
    if 0 < line.level <= heading.level:
        return False
    if label(line) != "objects":
        return True
    above = section.lines[-1]
    node_level = next((each.level for each in section.lines if each.level), 0)
    if line.level:
        return 0 < node_level < line.level
    if not (heading.level or line.rest) and line.style == heading.style:
        return False
    if node_level or line.indent > heading.indent + 1:
        return True
    if line.rest:
        return bool(heading.level) or not line.after_gap or opens_with_stats(above)
    return not line.after_gap and opens_with_stats(above)


def _is_heading(line: OutlineLine, section: Section) -> bool:
    topic = label(line)
    if topic not in TOPICS:
        return False
    if line.level:
        return True
    if line.rest:
        return _opens_section(line, section)
    # In a list of names, "- The Event" is one more.
    in_list = line.listed and section.lines and line.style == section.lines[0].style
    return not in_list or topic.endswith("s")


def _opens_section(line: OutlineLine, section: Section) -> bool:
    """ "Society: text" does, unless it is an item or the middle of a sentence."""
    last = section.lines[-1] if section.lines else None
    if last and not line.after_gap and line.text[0].islower() and not last.finished:
        return False
    if section.topic not in KIND_WORDS:
        return True
    if section.heading and line.marks != section.heading.marks and (line.listed or line.indent):
        return False
    return label(line) in PARAGRAPHS or label(line).endswith("s")


def _could_be_heading(line: OutlineLine, section: Section) -> bool:
    if section.topic in KIND_WORDS:
        return _is_strange_heading(line, section)
    return bool(line.level) or (line.after_gap and not line.listed)


def _is_strange_heading(line: OutlineLine, section: Section) -> bool:
    """Such as "Notes": the lines under it are no nodes of the section above."""
    heading = section.heading
    if misspelt(line):
        return True
    if heading is None:
        return bool(line.level)
    if line.level or heading.level:
        return 0 < line.level <= heading.level
    if line.rest or line.finished or line.is_prose or not section.lines:
        return False
    first = section.lines[0]
    plain = not any(line.style)
    if line.style != heading.style or (plain and not line.after_gap):
        return False
    return line.style != first.style or (line.after_gap and all(x.rest for x in section.lines))
