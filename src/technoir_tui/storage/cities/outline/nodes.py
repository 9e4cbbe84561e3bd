"""Which lines under a heading belong to which node."""

from collections.abc import Iterator

from technoir_tui.rules.model.vocabulary import NodeKind
from technoir_tui.storage.cities.draft import CityDraft
from technoir_tui.storage.cities.outline.labels import lead_head, opens_with_stats, split_stats
from technoir_tui.storage.cities.outline.lines import OutlineLine, is_title
from technoir_tui.storage.cities.outline.stats import name_and_count
from technoir_tui.storage.faults import shown

# A node's first line, and the lines that belong to it.
NodeLines = list[OutlineLine]

WITH_STATS = ("connection", "threat")
_LONGEST_LIST = 15
# Under a name, these start a remark about it and not another node.
_REMARKS = {
    *("about", "agenda", "appearance", "background", "base", "cause", "description", "details"),
    *("effect", "goal", "goals", "history", "hook", "hooks", "leader", "location", "look", "note"),
    *("notes", "owner", "role", "secret", "secrets", "tags", "type", "wants", "when", "where"),
    *("who", "why"),
}


def node_lines(draft: CityDraft, kind: NodeKind, lines: list[OutlineLine]) -> Iterator[NodeLines]:
    groups = [(entry, _grouped(kind, entry)) for entry in _entries(kind, lines)]
    grouping = any(len(group) > 1 for _, group in groups)
    for entry, group in groups:
        if grouping and group:
            draft.guess(entry[0].number, entry[0].name, f"a group of {kind}s, and not as a {kind}")
            yield from group
        else:
            _note_guesses(draft, kind, entry)
            yield entry


def _entries(kind: NodeKind, lines: list[OutlineLine]) -> list[NodeLines]:
    entries: list[NodeLines] = []
    for line in lines:
        if entries and _belongs(kind, line, entries[-1]):
            entries[-1].append(line)
        else:
            entries.append([line])
    return entries


def _belongs(kind: NodeKind, line: OutlineLine, entry: NodeLines) -> bool:
    if _is_stats(kind, line, entry):
        return True
    after_stats = kind in WITH_STATS and len(entry) > 1 and split_stats(entry[-1])[1]
    if after_stats and _like(line, entry[0]):
        return False
    return _continues(line, entry)


def _like(line: OutlineLine, first: OutlineLine) -> bool:
    """Whether it is set out as the node's own first line is."""
    return (line.marks, line.level) == (first.marks, first.level) and is_title(line.name)


def _grouped(kind: NodeKind, entry: NodeLines) -> list[NodeLines]:
    """The nodes under a name such as "Corporate", if that is all that is under it."""
    first, *more = entry
    if first.rest or not more or not (more[0].level or more[0].listed or more[0].bold):
        return []
    inner = _entries(kind, more)
    return inner if all(_is_node(kind, each[0]) for each in inner) else []


def _is_node(kind: NodeKind, line: OutlineLine) -> bool:
    if kind in WITH_STATS and (opens_with_stats(line) or (kind == "threat" and _is_member(line))):
        return False
    named = is_title(line.name) and line.name.lower() not in _REMARKS
    return named and bool(line.rest or line.level or not line.finished)


def _is_stats(kind: NodeKind, line: OutlineLine, entry: NodeLines) -> bool:
    first, last = entry[0], entry[-1]
    if kind not in WITH_STATS or 0 < line.level <= first.level:
        return False
    if opens_with_stats(line) or _is_item(line, entry):
        return True
    if split_stats(last)[1] and last.text.endswith((",", ";")) and not line.after_gap:
        return True
    # Where a threat has its stats on its own line, so has the next.
    return kind == "threat" and _is_member(line) and not (_like(line, first) and _is_member(first))


def _is_member(line: OutlineLine) -> bool:
    """A name with a count, or with nothing but stats after it."""
    words, stats = split_stats(line)
    return name_and_count(line.name)[1] > 1 or bool(stats and len(words) <= len(line.name) + 1)


def _is_item(line: OutlineLine, entry: NodeLines) -> bool:
    """Whether it goes on with a list that a label such as "Leads:" has opened."""
    if not (line.listed or line.cells):
        return False
    for index in range(len(entry) - 1, 0, -1)[:_LONGEST_LIST]:
        above = entry[index]
        if lead_head(above) or any(not stat.text for stat in split_stats(above)[1][-1:]):
            items = [*entry[index + 1 :], line]
            in_step = len(items) == 1 or line.face >= items[-2].face
            return in_step and not (_like(line, entry[0]) and line.rest and line.finished)
        is_aligned = (above.indent, above.listed) == (line.indent, line.listed)
        if not is_aligned or bool(above.face) != bool(line.face):
            break
    return False


def _note_guesses(draft: CityDraft, kind: NodeKind, entry: NodeLines) -> None:
    """Lines that were taken as more of a description, and could have been nodes."""
    first = entry[0]
    for index, line in enumerate(entry[1:], 1):
        wrapped = entry[index - 1].cut_short and line.text[0].islower()
        if line.indent > first.indent or first.level or line.is_prose or wrapped:
            continue
        if (line.rest or not line.finished) and not _is_stats(kind, line, entry[:index]):
            taken_as = f"more about {shown(first.name)}. For a node, add a bullet"
            draft.guess(line.number, line.text, taken_as)


def _continues(line: OutlineLine, entry: NodeLines) -> bool:
    """Marks decide first. Plain text has none, so there the wording does."""
    first = entry[0]
    if first.level or line.level:
        return bool(first.level) and (not line.level or line.level > first.level)
    if first.is_prose:
        return not (line.after_gap or line.listed or entry[-1].finished or _starts_node(line))
    if line.indent > first.indent + 1 and (first.listed or not line.listed or not line.rest):
        return True
    if line.listed or (line.bold and first.bold):
        heads_a_list = line.listed and not first.rest and (first.bold or first.text.endswith(":"))
        return not first.listed and (line.is_prose or bool(heads_a_list))
    if not first.rest and len(entry) == 1:
        return _opens_description(line, first)
    return not line.after_gap and _wraps(line, first, entry[-1])


def _opens_description(line: OutlineLine, name: OutlineLine) -> bool:
    if _starts_node(line):
        return False
    if line.is_prose or name.bold or name.text.endswith(":"):
        return True
    if line.after_gap:
        return False
    if name.listed or line.rest:
        return name.listed
    words = len(line.text.split())
    one_word_sentence = words == 1 and line.finished and not name.finished
    return one_word_sentence or _is_small(line, name) or (words > 4 and not is_title(line.text))


def _wraps(line: OutlineLine, first: OutlineLine, last: OutlineLine) -> bool:
    if line.rest and not line.is_prose:
        if first.listed or first.bold:
            return not (is_title(line.name) and last.finished)
        mid_sentence = last.cut_short or (_is_small(line, first) and not last.finished)
        return mid_sentence and not is_title(line.name)
    if is_title(line.text) and not line.finished:
        return last.cut_short
    return first.listed or not last.finished or line.finished or line.is_prose


def _is_small(line: OutlineLine, first: OutlineLine) -> bool:
    """A small letter tells nothing where the names have one too."""
    return line.text[0].islower() and not first.text[0].islower()


def _starts_node(line: OutlineLine) -> bool:
    return bool(line.rest) and is_title(line.name)
