"""An outline's headings, and the title, paragraphs and nodes that are read under them."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

from technoir_tui.rules.model.city import PARAGRAPHS, CityNode, Connection, Threat
from technoir_tui.rules.model.vocabulary import KINDS, MAX_NAME, NodeKind
from technoir_tui.storage.cities.draft import KIND_WORDS, CityDraft
from technoir_tui.storage.cities.outline.clutter import uncluttered, unpaged
from technoir_tui.storage.cities.outline.grid import take_grids
from technoir_tui.storage.cities.outline.labels import opens_with_stats, split_stats
from technoir_tui.storage.cities.outline.lines import OutlineLine, joined, take_apart
from technoir_tui.storage.cities.outline.markdown import TITLE_KEYS, read_markdown
from technoir_tui.storage.cities.outline.nodes import WITH_STATS, NodeLines, node_lines
from technoir_tui.storage.cities.outline.stats import StatReader
from technoir_tui.storage.faults import shown
from technoir_tui.text import listed

_SUBTITLE_WORDS = 12
_EXPOSITION = "exposition"
_TOPICS = (*KIND_WORDS, *PARAGRAPHS, _EXPOSITION)
_TOPIC_WORDS = {
    **{word: word for word in (*KIND_WORDS, *PARAGRAPHS) if word not in KINDS},
    **dict.fromkeys(("contacts", "npcs"), "connections"),
    "places": "locations",
    "items": "objects",
}


@dataclass
class _Section:
    """A topic of "" is under a heading that we don't know."""

    topic: str
    heading: OutlineLine
    lines: list[OutlineLine] = field(default_factory=list)


def read_outline(text: str, untitled: str) -> CityDraft:
    draft = CityDraft("line", untitled)
    source = uncluttered(draft, text)
    lines = take_grids(draft, read_markdown(draft, source), source)
    lines = take_apart(unpaged(draft, lines), source)
    if lines and _read_title(draft, lines[0]):
        del lines[0]
    sections = _read_sections(draft, lines)
    _read_nodes(draft, [each for each in sections if each.topic in KIND_WORDS])
    for topic in PARAGRAPHS:
        if parts := [joined(s.heading.rest, s.lines) for s in sections if s.topic == topic]:
            draft.paragraphs[topic] = "\n\n".join([draft.paragraphs.get(topic, ""), *parts]).strip()
    _read_exposition(draft, [x for s in sections if s.topic == _EXPOSITION for x in s.lines])
    for index, section in enumerate(sections):
        if not section.topic:
            opens_the_city = not any(each.topic in KIND_WORDS for each in sections[:index])
            _read_unknown(draft, section, opens_the_city=opens_the_city)
    return draft


def _label(line: OutlineLine) -> str:
    """Both "The Events (6)" and "II. EVENTS" are "events"."""
    return re.sub(r"^(?:the|[ivx]+\.) |^[^\w\"“]+| ?\([^()]*\)$", "", line.name.lower())


def _misspelt(line: OutlineLine) -> str:
    """The heading that a misspelt one stands for."""
    if line.rest or line.listed or line.finished:
        return ""
    return "".join(get_close_matches(line.name.lower(), _TOPICS, n=1, cutoff=0.82))


def _worded(line: OutlineLine) -> str:
    """The topic of a heading such as "Key Locations"."""
    words = re.findall(r"\w+", line.text.lower())
    topics = {_TOPIC_WORDS[word] for word in words if word in _TOPIC_WORDS}
    if len(topics) != 1 or len(words) > 5 or line.finished or (line.rest and not line.level):
        return ""
    return topics.pop()


def _read_sections(draft: CityDraft, lines: list[OutlineLine]) -> list[_Section]:
    sections = [_Section(_EXPOSITION, OutlineLine(0, ""))]
    for line in lines:
        section = sections[-1]
        strange = _is_strange_heading(line, section)
        set_apart = line.level or (line.after_gap and not line.listed)
        if _is_a_stat(line, section):
            section.lines.append(line)
        elif _is_heading(line, section):
            opening = [line] if _label(line) == _EXPOSITION and line.rest else []
            sections.append(_Section(_label(line), line, opening))
        elif (topic := _worded(line)) and (strange if section.topic in KIND_WORDS else set_apart):
            draft.guess(line.number, line.text, f'the heading "{topic.title()}"')
            sections.append(_Section(topic, line))
        elif strange:
            sections.append(_Section("", line))
        else:
            section.lines.append(line)
    return sections


def _is_a_stat(line: OutlineLine, section: _Section) -> bool:
    """ "Objects" is a heading, and also what a connection carries."""
    heading, has_stats = section.heading, KIND_WORDS.get(section.topic) in WITH_STATS
    if not (has_stats and section.lines and opens_with_stats(line)):
        return False
    if 0 < line.level <= heading.level:
        return False
    if _label(line) != "objects":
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


def _is_heading(line: OutlineLine, section: _Section) -> bool:
    topic = _label(line)
    if topic not in _TOPICS:
        return False
    if line.level:
        return True
    if line.rest:
        return _opens_section(line, section)
    # In a list of names, "- The Event" is one more.
    in_list = line.listed and section.lines and line.style == section.lines[0].style
    return not in_list or topic.endswith("s")


def _opens_section(line: OutlineLine, section: _Section) -> bool:
    """ "Society: text" does, unless it is an item or the middle of a sentence."""
    last = section.lines[-1] if section.lines else None
    if last and not line.after_gap and line.text[0].islower() and not last.finished:
        return False
    if section.topic not in KIND_WORDS:
        return True
    if line.marks != section.heading.marks and (line.listed or line.indent):
        return False
    return _label(line) in PARAGRAPHS or _label(line).endswith("s")


def _is_strange_heading(line: OutlineLine, section: _Section) -> bool:
    """Such as "Notes": the lines under it are no nodes of the section above."""
    heading = section.heading
    if _misspelt(line):
        return True
    if not heading.text:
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


def _read_title(draft: CityDraft, line: OutlineLine) -> bool:
    if line.rest and line.name.lower() in TITLE_KEYS:
        draft.set_title(line.number, line.rest)
        return True
    sentence = line.is_prose or (line.rest and line.finished and not line.level)
    heading = _label(line) in _TOPICS or _misspelt(line)
    if heading or sentence or len(line.text) > MAX_NAME or (line.level > 1 and _worded(line)):
        return False
    draft.set_title(line.number, line.text.rstrip(":,;"))
    return True


def _blocks(lines: list[OutlineLine]) -> list[list[OutlineLine]]:
    """Paragraphs. A word processor's are one line each, with no blank line between."""
    one_a_line = len(lines) <= len(PARAGRAPHS) + 1 and not any(x.after_gap for x in lines[-2:])
    blocks: list[list[OutlineLine]] = []
    for line in lines:
        if line.after_gap or line.listed or not blocks or one_a_line:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _take_paragraphs(draft: CityDraft, blocks: list[list[OutlineLine]]) -> bool:
    """Three paragraphs without labels are taken in the usual order, after any subtitle."""
    subtitles, three = blocks[:-3], blocks[-3:]
    if draft.paragraphs or len(three) < 3 or not all(block[-1].finished for block in three):
        return False
    if any(len(joined("", block).split()) > _SUBTITLE_WORDS for block in subtitles):
        return False
    for block in subtitles:
        draft.leave_out(block[0].number, joined("", block), "it looks like a subtitle")
    draft.paragraphs = {key: joined("", b) for key, b in zip(PARAGRAPHS, three, strict=True)}
    guess = f"took three paragraphs without labels as {listed(PARAGRAPHS)}, in that order."
    draft.note(three[0][0].number, guess)
    return True


def _read_exposition(draft: CityDraft, lines: list[OutlineLine]) -> None:
    why = "it is under no heading of a kind, nor Technology, Environment or Society"
    if not _take_paragraphs(draft, blocks := _blocks(lines)):
        for block in blocks:
            draft.leave_out(block[0].number, joined("", block), why, last=block[-1].number)


def _read_unknown(draft: CityDraft, section: _Section, *, opens_the_city: bool) -> None:
    """Before the nodes, a heading such as "Overview" may stand over the three paragraphs."""
    heading, lines = section.heading, section.lines
    meant = _misspelt(heading)
    if opens_the_city and not meant and _take_paragraphs(draft, _blocks(lines)):
        return
    under = f" and what is under it, to line {lines[-1].number}" if lines else ""
    advice = f' Did you mean "{meant.title()}"?' if meant else ""
    what = f"{shown(heading.text)}{under}"
    draft.note(heading.number, f"left out {what}: it is not one of the headings.{advice}")


def _read_nodes(draft: CityDraft, sections: list[_Section]) -> None:
    """Stats come last, since a lead may name a node that is further down."""
    found: list[tuple[CityNode | None, NodeLines]] = []
    for section in sections:
        heading, kind = section.heading, KIND_WORDS[section.topic]
        if heading.rest and _label(heading) in _TOPICS:
            why = "a node goes on a line of its own, under the heading"
            draft.leave_out(heading.number, heading.rest, why)
        found += [(_read_node(draft, kind, x), x) for x in node_lines(draft, kind, section.lines)]
    for node, lines in found:
        if isinstance(node, Connection | Threat):
            StatReader(draft, node).read(lines)


def _read_node(draft: CityDraft, kind: NodeKind, lines: NodeLines) -> CityNode | None:
    first, *more = lines
    stats_alone = kind in WITH_STATS and opens_with_stats(first)
    name = min(first.name, split_stats(first)[0], key=len) if kind in WITH_STATS else first.name
    a_label = first.rest and first.name.lower() in KIND_WORDS
    if (first.is_prose and name == first.name) or a_label or stats_alone:
        why = 'it has no name at its start. Write "Name: text"'
        draft.leave_out(first.number, first.text, why, last=lines[-1].number)
        return None
    return draft.add(first.number, kind, name, joined(first.rest, more))
