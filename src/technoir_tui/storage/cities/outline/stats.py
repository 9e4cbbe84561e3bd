"""A connection's or a threat's lines, read into a description and stats."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from technoir_tui.rules.model.city import SLOTS, Connection, Member, StatBlock, Threat, read_favor
from technoir_tui.rules.model.kits import kit_of, kit_parts, split_kits, split_outside_brackets
from technoir_tui.rules.model.vocabulary import FAVORS, MAX_GROUP, MAX_NAME, MAX_RATING, VERBS
from technoir_tui.storage.cities.draft import CityDraft
from technoir_tui.storage.cities.outline import labels
from technoir_tui.storage.cities.outline.labels import RATING, Stat, StatLabel, split_stats
from technoir_tui.storage.cities.outline.lines import OutlineLine, is_title, joined
from technoir_tui.storage.faults import nearest, shown
from technoir_tui.text import name_key

_COUNTS = (
    re.compile(r"(?P<name>.+?)\s+[(\[]?[x×*]\s?(?P<count>\d{1,3})[)\]]?", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)\s*[(\[×](?P<count>\d{1,3})[x×]?[)\]]?", re.IGNORECASE),
    re.compile(r"(?P<count>\d{1,3})(?:\s?[x×])?\s+(?P<name>.+)", re.IGNORECASE),
)
# As in a `member` line: "Fight 4, Move 3: mean, big".
_THEN_ADJECTIVES = re.compile(r"(?P<verbs>.*[\d•●]\)?) ?: (?P<adjectives>[^\d•●:]+)")
_LIST_MARKS = ",;|·•\n"
_NOTHING = ("", "-", "–", "—", "none", "n/a")


def name_and_count(text: str) -> tuple[str, int]:
    """From "Elver x3", "Elver (3)" or "3 Elver"."""
    found = next(filter(None, (each.fullmatch(text) for each in _COUNTS)), None)
    return (found["name"], int(found["count"])) if found else (text, 1)


def _items(text: str) -> list[str]:
    items = (re.sub(r"^(?:and|&) ", "", each) for each in split_outside_brackets(text, _LIST_MARKS))
    return [item for item in items if item.lower() not in _NOTHING]


@dataclass
class _OpenList:
    """A label with nothing after it, whose items are on the lines below."""

    label: StatLabel
    columns: list[StatLabel | None]
    first_item: OutlineLine | None = None

    def takes(self, line: OutlineLine) -> bool:
        if not self.first_item:
            self.first_item = line
            return not line.level
        if line.level or line.indent < self.first_item.indent:
            return False
        return line.listed == self.first_item.listed and (line.listed or not line.after_gap)


class StatReader:
    def __init__(self, draft: CityDraft, node: Connection | Threat) -> None:
        self._draft = draft
        self._node = node
        self._prose: list[OutlineLine] = []
        self._open: _OpenList | None = None
        self._number = 0  # of the line being read

    def read(self, lines: list[OutlineLine]) -> None:
        first, *more = _unwrapped(lines)
        self._number = first.number
        words, stats = split_stats(first)
        opening = words.removeprefix(first.name).lstrip(" :–—-") if stats else first.rest
        self._take(stats)
        for line, below in zip(more, [*more[1:], None], strict=False):
            self._number = line.number
            self._read_line(line, below)
        self._node.description = joined(opening, self._prose)

    def _read_line(self, line: OutlineLine, below: OutlineLine | None) -> None:
        words, stats = split_stats(line)
        if columns := labels.lead_head(line):
            self._open = _OpenList("leads", columns)
        elif columns := labels.lead_columns(line.columns):
            self._lead_row(line, columns)
        elif not words:
            self._take(stats)
        elif self._open and self._open.label != "members" and self._open.takes(line):
            self._item(self._open, line)
        elif isinstance(self._node, Threat) and self._names_a_member(line, below):
            self._add_member(line, words)
            self._take(stats)
        else:
            self._open = None
            self._prose.append(replace(line, text=words) if stats else line)
            self._take(stats)

    def _take(self, stats: list[Stat]) -> None:
        for stat in stats:
            if stat.text:
                self._stat(stat.label, stat.text)
                self._close_list()
            else:
                self._open = _OpenList(stat.label, [])

    def _close_list(self) -> None:
        """A list of members stays open, since each has stats and lists of their own."""
        if self._open and self._open.label != "members":
            self._open = None

    def _item(self, open_list: _OpenList, line: OutlineLine) -> None:
        if open_list.label == "leads":
            self._lead_row(line, open_list.columns)
        elif open_list.label in ("unconnected", "connected"):
            self._lead(open_list.label, line.text, line.face)
        elif open_list.label == "objects":  # the semicolon makes one object of it
            self._stat("objects", f"{line.text.rstrip('.')};")
        else:
            self._stat(open_list.label, line.text)

    def _stat(self, label: StatLabel, text: str) -> None:
        if label in labels.LEADS:
            self._lead(label, text)
            return
        text = text.removesuffix(".")
        if label == "verbs":
            self._verbs(text)
        elif label == "adjectives":
            parts = (part for item in _items(text) for part in re.split(" and | / ", item))
            self._block().adjectives += [part for part in parts if self._fits(part)]
        elif label == "objects":
            self._objects(text)
        elif label == "favors" and isinstance(self._node, Connection):
            self._favors(self._node, text)
        elif label == "favors":
            self._leave_out(text, "only a connection offers favors")
        else:
            for item in _items(text):
                self._member(item)

    def _leave_out(self, what: str, why: str) -> None:
        self._draft.leave_out(self._number, what, why)

    def _fits(self, name: str) -> bool:
        if 0 < len(name) <= MAX_NAME:
            return True
        self._leave_out(name, f"a name, an adjective or a tag has 1 to {MAX_NAME} characters")
        return False

    def _block(self) -> StatBlock:
        """Whose stats these are: the connection's, or those of the threat's latest member."""
        if isinstance(self._node, Connection):
            return self._node
        if not self._node.members:
            self._draft.guess(self._number, self._node.name, "its own one member, with these stats")
            self._node.members.append(Member(name=self._node.name))
        return self._node.members[-1]

    def _verbs(self, text: str) -> None:
        verbs = self._block().verbs
        if both := _THEN_ADJECTIVES.fullmatch(text):
            text = both["verbs"]
            self._draft.guess(self._number, both["adjectives"], "adjectives")
            self._stat("adjectives", both["adjectives"])
        for found in RATING.finditer(text):
            verb = next(each for each in VERBS if each == found[1].lower())
            rating = int(found[2]) if found[2].isdigit() else len(found[2])
            if not 1 <= rating <= MAX_RATING:
                self._leave_out(found[0], f"a verb is rated 1 to {MAX_RATING}")
            elif verbs.setdefault(verb, rating) != rating:
                self._leave_out(found[0], f"{verb.title()} is {verbs[verb]} already")
        if rest := re.sub(r"\band\b", "", RATING.sub("", text)).strip(" ,;.|/·•()"):
            self._leave_out(rest, "it is among the verbs, and is no verb with a rating")

    def _objects(self, text: str) -> None:
        for item in split_kits(text):
            name, tags = kit_parts(item)
            if name.lower() not in _NOTHING and self._fits(name):
                self._block().objects.append(kit_of(name, [tag for tag in tags if self._fits(tag)]))

    def _favors(self, node: Connection, text: str) -> None:
        apart = re.sub(rf"(?i)(?: and | ?/ ?| )(?=(?:{'|'.join(FAVORS)})\b)(?![^(]*\))", ",", text)
        for item in _items(apart):
            word, limits = kit_parts(item)
            written = f"{word}: {', '.join(limits)}" if limits else word
            word, _, limit = written.partition(" ")
            if not (kind := nearest(word.rstrip(":"), FAVORS)):
                self._leave_out(written, f"the favors are {', '.join(FAVORS)}")
            elif self._fits(written):
                node.favors.append(favor := read_favor(f"{kind}:{limit}"[: MAX_NAME - 1]))
                if favor != written.lower():
                    self._draft.guess(self._number, written, f"the favor {shown(favor)}")

    def _lead_row(self, line: OutlineLine, columns: list[StatLabel | None]) -> None:
        """A table's row, or an item such as "1. Tomas Reek / Odile Fenn"."""
        cells = list(line.cells) or re.split(r" ?/ ?| {2,}", line.text)
        if len(cells) != len(columns):
            cells = [cell for cell in cells if not re.fullmatch(r"\W*\d?\W*", cell)] or [""]
            columns = [each for each in columns if each] or ["unconnected", "connected"]
            if len(cells) == 1:
                columns = ["leads"]
        for column, cell in zip(columns, cells, strict=False):
            if column:
                self._lead(column, cell, line.face)
        for cell in cells[len(columns) :]:
            self._leave_out(cell, "a lead table has two columns")

    def _lead(self, label: StatLabel, text: str, face: int = 0) -> None:
        if not isinstance(self._node, Connection):
            self._leave_out(text, "only a connection has leads")
            return
        numbered = re.split(rf"(?:^|[,; ]+)([1-{SLOTS}])[.):] ", text)
        rows = [(face, text)]
        if len(numbered) > 1 and not numbered[0]:
            rows = list(zip(map(int, numbered[1::2]), numbered[2::2], strict=True))
        for row, words in rows:
            self._draft.add_leads(self._number, self._node, label, row, words)

    def _names_a_member(self, line: OutlineLine, below: OutlineLine | None) -> bool:
        words, stats = split_stats(line)
        name, count = name_and_count(_member_name(line, words))
        if count > 1 and (line.listed or is_title(name)):
            return True
        if not is_title(name) or (line.finished and not line.rest and not stats):
            return False
        words_below, stats_below = split_stats(below) if below else ("", [])
        in_a_list = self._open is not None and self._open.label == "members"
        return bool(stats or in_a_list or (stats_below and not words_below))

    def _add_member(self, line: OutlineLine, words: str) -> None:
        """A member has no description, so what is said of one goes to the threat's."""
        name = _member_name(line, words)
        self._member(name)
        if name_key(words) != name_key(name):
            self._prose.append(replace(line, text=words, listed=True, after_gap=False))
        self._close_list()

    def _member(self, text: str) -> None:
        name, count = name_and_count(text)
        if not isinstance(self._node, Threat):
            self._leave_out(text, "only a threat has members")
            return
        if not 1 <= count <= MAX_GROUP:
            self._leave_out(f"x{count}", f"a group holds 1 to {MAX_GROUP}")
            count = 1
        if self._fits(name):
            self._node.members.append(Member(name=name, count=count))


def _member_name(line: OutlineLine, words: str) -> str:
    """In a table the count may be a cell of its own, and in a bold line outside the bold."""
    name = words.partition(": ")[0] if line.columns else min(line.name, words, key=len)
    count = re.match(r"\(?[x×] ?\d+\)?|\(\d+\)", line.rest) if line.bold else None
    return f"{name} {count[0]}" if count else name.rstrip(":.")


def _unwrapped(lines: list[OutlineLine]) -> list[OutlineLine]:
    """A list of stats that runs over several lines, as one."""
    whole = lines[:1]
    for above, line in pairwise(lines):
        last = whole[-1]
        if _runs_on(last, above, line):
            rest = f"{last.rest} {line.text}" if last.rest else ""
            whole[-1] = replace(last, text=f"{last.text} {line.text}", rest=rest)
        else:
            whole.append(line)
    return whole


def _runs_on(last: OutlineLine, above: OutlineLine, line: OutlineLine) -> bool:
    if line.after_gap or line.listed or line.level or line.cells or len(last.text) > 1000:
        return False
    stats = split_stats(last)[1]
    if not stats or not stats[-1].text or not split_stats(line)[0]:
        return False
    unclosed = last.text.count("(") > last.text.count(")")
    sentence = line.finished and line.text[0].isupper() and "," not in line.text
    broken = above.cut_short and not sentence and not line.rest
    return unclosed or above.text.endswith((",", ";")) or broken
