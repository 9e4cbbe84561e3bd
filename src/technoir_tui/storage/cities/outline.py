"""Reading a city from an outline, as people type or paste one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from technoir_tui.rules.city import PARAGRAPHS
from technoir_tui.rules.vocabulary import MAX_LINE, MAX_NAME
from technoir_tui.storage.cities.draft import KIND_WORDS, Draft
from technoir_tui.storage.cities.outline_lines import Line, is_title, take_apart
from technoir_tui.storage.faults import shown
from technoir_tui.text import listed

_EXPOSITION = "exposition"
_TOPICS = (*KIND_WORDS, *PARAGRAPHS, _EXPOSITION)
_STATS = re.compile(r"(?:favou?r|verb|adjective|lead|stat|member|tag)s?|objects")


@dataclass
class _Section:
    """A topic of "" is under a heading that we don't know."""

    topic: str
    heading: Line | None = None
    lines: list[Line] = field(default_factory=list)


def read_outline(rows: Sequence[str], untitled: str) -> Draft:
    draft = Draft("line", untitled)
    for number, row in enumerate(rows, 1):
        if len(row) > MAX_LINE:
            draft.leave_out(number, row, f"a line has {MAX_LINE:,} characters at most")
    lines = take_apart([row if len(row) <= MAX_LINE else "" for row in rows])
    if lines and _read_title(draft, lines[0]):
        del lines[0]
    sections = _sections(lines)
    for section in sections:
        if section.topic in KIND_WORDS:
            _read_nodes(draft, section)
        elif section.topic in PARAGRAPHS:
            _read_paragraph(draft, section)
        elif not section.topic and section.heading:
            _leave_out_section(draft, section.heading, section.lines)
    _read_exposition(draft, [x for s in sections if s.topic == _EXPOSITION for x in s.lines])
    return draft


def _read_title(draft: Draft, line: Line) -> bool:
    if line.rest and line.name.lower() in ("title", "name", "city", "transmission"):
        draft.set_title(line.number, line.rest)
        return True
    sentence = line.is_prose or (line.rest and line.finished and not line.level)
    if _label(line) in _TOPICS or _meant(line) or sentence or len(line.text) > MAX_NAME:
        return False
    draft.set_title(line.number, line.text.removesuffix(":"))
    return True


def _label(line: Line) -> str:
    """Both "The Events (6)" and "II. EVENTS" are "events"."""
    return re.sub(r"^(?:the|[ivx]+\.) |^[^\w\"“]+| ?\([^()]*\)$", "", line.name.lower())


def _meant(line: Line) -> str:
    """The heading that a misspelt one stands for."""
    if line.rest or line.listed or line.finished:
        return ""
    return "".join(get_close_matches(line.name.lower(), _TOPICS, n=1, cutoff=0.82))


def _sections(lines: list[Line]) -> list[_Section]:
    sections = [_Section(_EXPOSITION)]
    for line in lines:
        section = sections[-1]
        if _is_heading(line, section):
            opening = [line] if _label(line) == _EXPOSITION and line.rest else []
            sections.append(_Section(_label(line), line, opening))
        elif _is_strange_heading(line, section):
            sections.append(_Section("", line))
        else:
            section.lines.append(line)
    return sections


def _is_heading(line: Line, section: _Section) -> bool:
    label = _label(line)
    if label not in _TOPICS:
        return False
    if line.level:
        return True
    if not line.rest:
        # In a list of names, "- The Event" is one more.
        return not (line.listed and section.lines and line.style == section.lines[0].style) or (
            label.endswith("s")
        )
    # "Society: text" opens a section, unless it is an item, a stat or the middle of a sentence.
    last = section.lines[-1] if section.lines else None
    follows = last is not None and not line.after_gap
    if follows and last and line.text[0].islower() and not last.finished:
        return False
    if section.topic not in KIND_WORDS:
        return True
    if (
        section.heading
        and line.style[:3] != section.heading.style[:3]
        and (line.listed or line.indent)
    ):
        return False
    if label == "objects" and KIND_WORDS[section.topic] in ("connection", "threat"):
        return not follows
    return label in PARAGRAPHS or label.endswith("s")


def _is_strange_heading(line: Line, section: _Section) -> bool:
    """Such as "Notes": the lines under it are no nodes of the section above."""
    heading = section.heading
    if _meant(line):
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


def _leave_out_section(draft: Draft, heading: Line, lines: list[Line]) -> None:
    why = "it is not one of the headings"
    if meant := _meant(heading):
        why += f'. Did you mean "{meant.title()}"?'
    under = f" and what is under it, to line {lines[-1].number}" if lines else ""
    draft.note(
        heading.number, f"left out {shown(heading.text)}{under}: {why}{'' if meant else '.'}"
    )


def _read_paragraph(draft: Draft, section: _Section) -> None:
    opening = section.heading.rest if section.heading else ""
    earlier = draft.paragraphs.get(section.topic, "")
    draft.paragraphs[section.topic] = f"{earlier}\n\n{_joined(opening, section.lines)}".strip()


def _read_exposition(draft: Draft, lines: list[Line]) -> None:
    """Three paragraphs without labels are taken in the usual order."""
    blocks: list[list[Line]] = []
    for line in lines:
        if line.after_gap or line.listed or not blocks or len(lines) == len(PARAGRAPHS):
            blocks.append([])
        blocks[-1].append(line)
    if not draft.paragraphs and len(blocks) == 3 and all(block[-1].finished for block in blocks):
        draft.paragraphs = {k: _joined("", b) for k, b in zip(PARAGRAPHS, blocks, strict=True)}
        guess = f"took three paragraphs without labels as {listed(PARAGRAPHS)}, in that order."
        draft.note(lines[0].number, guess)
        return
    for block in blocks:
        why = "it is under no heading of a kind, nor Technology, Environment or Society"
        draft.leave_out(block[0].number, _joined("", block), why + _through(block))


def _through(lines: list[Line]) -> str:
    return f" (it runs to line {lines[-1].number})" if len(lines) > 1 else ""


def _joined(text: str, lines: list[Line]) -> str:
    for line in lines:
        text += ("\n\n" if line.after_gap else "\n" if line.listed else " ") + line.text
    return text.strip()


def _read_nodes(draft: Draft, section: _Section) -> None:
    if section.heading and section.heading.rest:
        why = "a node goes on a line of its own, under the heading"
        draft.leave_out(section.heading.number, section.heading.rest, why)
    entries: list[list[Line]] = []
    for line in section.lines:
        entry = entries[-1] if entries else None
        if line.rest and _STATS.fullmatch(line.name.lower()):
            draft.leave_out(line.number, line.text, "add stats, favors and leads to the new file")
        elif entry and _continues(line, entry):
            if _could_be_node(line, entry):
                name = shown(entry[0].name)
                guess = f"took {shown(line.text)} as more about {name}. For a node, add a bullet."
                draft.note(line.number, guess)
            entry.append(line)
        else:
            entries.append([line])
    for first, *more in entries:
        if first.is_prose or (first.rest and first.name.lower() in KIND_WORDS):
            why = 'it has no name at its start. Write "Name: text"' + _through([first, *more])
            draft.leave_out(first.number, first.text, why)
        else:
            description = _joined(first.rest, more)
            draft.add(first.number, KIND_WORDS[section.topic], first.name, description)


def _could_be_node(line: Line, entry: list[Line]) -> bool:
    """Whether taking a line as more of a description is only a guess."""
    if line.indent > entry[0].indent or entry[0].level or line.is_prose:
        return False
    if entry[-1].cut_short and line.text[0].islower():
        return False
    return bool(line.rest) or not line.finished


def _continues(line: Line, entry: list[Line]) -> bool:
    """Whether a line belongs to the node above it. Marks decide first, and then the wording."""
    first = entry[0]
    if first.level or line.level:
        return bool(first.level) and (not line.level or line.level > first.level)
    if first.is_prose:
        return not (line.after_gap or line.listed or entry[-1].finished or _starts_node(line))
    if line.indent > first.indent + 1 and (first.listed or not line.listed or not line.rest):
        return True
    if line.listed or (line.bold and first.bold):
        return not first.listed and line.is_prose
    if not first.rest and len(entry) == 1:
        return _opens_description(line, first)
    return not line.after_gap and _wraps(line, first, entry[-1])


def _opens_description(line: Line, name: Line) -> bool:
    if _starts_node(line):
        return False
    if line.is_prose or name.bold or name.text.endswith(":"):
        return True
    if line.after_gap:
        return False
    if name.listed or line.rest:
        return name.listed
    words = len(line.text.split())
    return (
        _is_small(line, name)
        or (words > 4 and not is_title(line.text))
        or (words == 1 and line.finished and not name.finished)
    )


def _wraps(line: Line, first: Line, last: Line) -> bool:
    if line.rest and not line.is_prose:
        if first.listed or first.bold:
            return not (is_title(line.name) and last.finished)
        mid_sentence = last.cut_short or (_is_small(line, first) and not last.finished)
        return mid_sentence and not is_title(line.name)
    if is_title(line.text) and not line.finished:
        return last.cut_short
    return first.listed or not last.finished or line.finished or line.is_prose


def _is_small(line: Line, first: Line) -> bool:
    """A small letter tells nothing where the names have one too."""
    return line.text[0].islower() and not first.text[0].islower()


def _starts_node(line: Line) -> bool:
    return bool(line.rest) and is_title(line.name)
