"""From an outline's sections to a city's title, paragraphs and nodes."""

from collections.abc import Sequence

from technoir_tui.rules.model.city import PARAGRAPHS, Connection, Threat
from technoir_tui.rules.model.vocabulary import MAX_LINE, MAX_NAME, NodeKind
from technoir_tui.storage.cities.draft import KIND_WORDS, CityDraft
from technoir_tui.storage.cities.outline.labels import opens_with_stats, split_stats
from technoir_tui.storage.cities.outline.lines import OutlineLine, joined, take_apart, through
from technoir_tui.storage.cities.outline.markdown import read_markdown
from technoir_tui.storage.cities.outline.nodes import WITH_STATS, NodeLines, node_lines
from technoir_tui.storage.cities.outline.sections import (
    EXPOSITION,
    TOPICS,
    Section,
    label,
    misspelt,
    read_sections,
    worded,
)
from technoir_tui.storage.cities.outline.stats import StatReader
from technoir_tui.storage.faults import shown
from technoir_tui.text import listed

_TITLE_KEYS = ("title", "name", "city", "transmission")
_SUBTITLE_WORDS = 12


def read_outline(source: Sequence[str], untitled: str) -> CityDraft:
    draft = CityDraft("line", untitled)
    lines = _read_lines(draft, source)
    if lines and _read_title(draft, lines[0]):
        del lines[0]
    sections = read_sections(draft, lines)
    for section in sections:
        if section.topic in KIND_WORDS:
            _read_nodes(draft, KIND_WORDS[section.topic], section)
        elif section.topic in PARAGRAPHS:
            _read_paragraph(draft, section)
    _read_exposition(draft, [x for s in sections if s.topic == EXPOSITION for x in s.lines])
    for index, section in enumerate(sections):
        if not section.topic and section.heading:
            opens_the_city = not any(each.topic in KIND_WORDS for each in sections[:index])
            _read_unknown(draft, section.heading, section.lines, opens_the_city=opens_the_city)
    return draft


def _read_lines(draft: CityDraft, source: Sequence[str]) -> list[OutlineLine]:
    for number, row in enumerate(source, 1):
        if len(row) > MAX_LINE:
            draft.leave_out(number, row, f"a line has {MAX_LINE:,} characters at most")
    source = [row if len(row) <= MAX_LINE else "" for row in source]
    markdown = read_markdown(source)
    for number, key, value in markdown.front_matter:
        if key.lower() in _TITLE_KEYS and value:
            draft.set_title(number, value)
        elif key.lower() in PARAGRAPHS and len(value) > 2:
            draft.paragraphs[key.lower()] = value
        else:
            draft.leave_out(number, source[number - 1], "it is front matter")
    for number in markdown.unread:
        why = "Markdown takes it for a link's address, or it is nested too deep"
        draft.leave_out(number, source[number - 1], why)
    return take_apart(markdown.rows, source)


def _read_title(draft: CityDraft, line: OutlineLine) -> bool:
    if line.rest and line.name.lower() in _TITLE_KEYS:
        draft.set_title(line.number, line.rest)
        return True
    sentence = line.is_prose or (line.rest and line.finished and not line.level)
    heading = label(line) in TOPICS or misspelt(line) or (line.level > 1 and worded(line))
    if heading or sentence or len(line.text) > MAX_NAME:
        return False
    draft.set_title(line.number, line.text.removesuffix(":"))
    return True


def _read_paragraph(draft: CityDraft, section: Section) -> None:
    opening = section.heading.rest if section.heading else ""
    earlier = draft.paragraphs.get(section.topic, "")
    draft.paragraphs[section.topic] = f"{earlier}\n\n{joined(opening, section.lines)}".strip()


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
    blocks = _blocks(lines)
    if _take_paragraphs(draft, blocks):
        return
    for block in blocks:
        why = "it is under no heading of a kind, nor Technology, Environment or Society"
        draft.leave_out(block[0].number, joined("", block), why + through(block))


def _read_unknown(
    draft: CityDraft, heading: OutlineLine, lines: list[OutlineLine], *, opens_the_city: bool
) -> None:
    """Before the nodes, a heading such as "Overview" may stand over the three paragraphs."""
    meant = misspelt(heading)
    if opens_the_city and not meant and _take_paragraphs(draft, _blocks(lines)):
        return
    under = f" and what is under it, to line {lines[-1].number}" if lines else ""
    advice = f' Did you mean "{meant.title()}"?' if meant else ""
    what = f"{shown(heading.text)}{under}"
    draft.note(heading.number, f"left out {what}: it is not one of the headings.{advice}")


def _read_nodes(draft: CityDraft, kind: NodeKind, section: Section) -> None:
    heading = section.heading
    if heading and heading.rest and label(heading) in TOPICS:
        why = "a node goes on a line of its own, under the heading"
        draft.leave_out(heading.number, heading.rest, why)
    for lines in node_lines(draft, kind, section.lines):
        _read_node(draft, kind, lines)


def _read_node(draft: CityDraft, kind: NodeKind, lines: NodeLines) -> None:
    first, *more = lines
    name = first.name
    if kind in WITH_STATS and not opens_with_stats(first):
        name = min(name, split_stats(first)[0], key=len)
    a_label = first.rest and first.name.lower() in KIND_WORDS
    stats_alone = kind in WITH_STATS and opens_with_stats(first)
    if (first.is_prose and name == first.name) or a_label or stats_alone:
        why = 'it has no name at its start. Write "Name: text"' + through(lines)
        draft.leave_out(first.number, first.text, why)
        return
    node = draft.add(first.number, kind, name, joined(first.rest, more))
    if isinstance(node, Connection | Threat):
        StatReader(draft, node).read(lines)
