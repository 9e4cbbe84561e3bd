"""One line of an outline: the marks that Markdown does not know, and its name and text."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from technoir_tui.storage.cities.outline.markdown import TextRow
from technoir_tui.text import clean_name

# Bullets and numbers as word processors and hurried hands make them.
_MARKER = re.compile(
    r"[-+*–—](?:\s+|$|(?=[^\W\d]))|[•◦▪▫■●○‣⁃·⚀-⚅\uf0b7\uf0a7]\s*|o\t"
    r"|\(?\d{1,2}(?:[.)]+(?:\s+|$|(?=[^\d]))|\s*[-–—:]\s+|\t)|(?:[a-f][.)]|[A-F]\))\s+"
)
_DIE_FACE = re.compile(r"[1-6]\s+")
_RULE = re.compile(r"[-=_*~#|:—–─\s]{3,}")
_SEPARATORS = (re.compile(r":(?:\s|$)|："), re.compile(r"\s(?:-+|–)(?:\s|$)|—"), re.compile(r"\t"))
_TAB = 2  # its place among them; it parts a table's cells
# These also occur inside names, so they count only where there is no other.
_TIGHT_SEPARATOR = re.compile(r"(?<!\d):(?!/)|--|[-–]\s|\s[-–](?=[^\W\d])|\s[=|]\s")
_SENTENCE_END = re.compile(r"[.!?…。][\"'”’)]*$")
_FACE_IN_FRONT = re.compile(r"[\s>|(*_]*([1-6])\b")


@dataclass(frozen=True)
class OutlineLine:
    number: int
    after_gap: bool
    indent: int
    level: int  # of a heading, or 0
    listed: bool
    face: int  # its number in a list, if that is a face of a die
    bold: bool
    reaches_margin: bool
    text: str
    # Without a separator, the name is the whole text.
    name: str
    rest: str
    cells: tuple[str, ...]
    columns: tuple[str, ...]

    @property
    def marks(self) -> tuple[int, bool, bool]:
        return self.indent, self.listed, self.bold

    @property
    def style(self) -> tuple[object, ...]:
        return *self.marks, self.text.isupper(), self.text.endswith(":")

    @property
    def finished(self) -> bool:
        return bool(_SENTENCE_END.search(self.text))

    @property
    def cut_short(self) -> bool:
        """Whether the margin broke this line, rather than its writer."""
        return self.reaches_margin and not self.finished

    @property
    def is_prose(self) -> bool:
        """Whether it starts with a sentence rather than a name."""
        if self.level or is_title(self.name):
            return False
        words = len(self.name.split())
        if self.rest or self.bold:
            return words > 7
        return words > 7 or (words > 1 and self.finished) or (words > 3 and self.cut_short)


def is_title(text: str) -> bool:
    """Capitalised like "The Man in the Wall": short words may be small."""
    words = text.split()
    small = [word for word in words if word[0].islower()]
    return (
        0 < len(words) <= 10
        and not words[0].islower()
        and all(len(word) <= 4 and word.isalpha() for word in small)
        and (len(words) == 1 or not words[-1].islower())
    )


def joined(text: str, lines: Sequence[OutlineLine]) -> str:
    """Wrapped lines are run together; paragraphs and items stay apart."""
    for line in lines:
        if line.after_gap:
            text += "\n\n"
        else:
            text += "\n" if line.listed else " "
        text += line.text
    return text.strip()


def through(lines: Sequence[OutlineLine]) -> str:
    return f" (it runs to line {lines[-1].number})" if len(lines) > 1 else ""


@dataclass(frozen=True)
class _Habits:
    """How this file is typed."""

    numbers_bare: bool  # "1 Name" is numbering only where "2 Name" occurs too
    separator: int
    margin: int

    @classmethod
    def of(cls, source: Sequence[str]) -> "_Habits":
        usual = Counter(n for line in source for _, n in _separators(line.strip())[:1])
        return cls(
            numbers_bare={"1 ", "2 "} <= {line.lstrip()[:2] for line in source},
            separator=max(usual, key=usual.__getitem__, default=0),
            # A wrapped line ends within a word of the longest.
            margin=max(26, min(60, max(map(len, source), default=0) - 14)),
        )


def take_apart(rows: Sequence[TextRow], source: Sequence[str]) -> list[OutlineLine]:
    """The rows that hold anything. Their layout is measured in the file's own lines."""
    habits = _Habits.of(source)
    lines: list[OutlineLine] = []
    for row in rows:
        if _RULE.fullmatch(row.text):
            continue
        raw = source[row.number - 1]
        if row.cells and "|" not in raw:  # Markdown would take it for a row of the table above
            row = TextRow(row.number, row.text)
        after_gap = not lines or lines[-1].number < row.number - 1
        line = _line(_with_loose_marks(row, raw), raw, habits, after_gap=after_gap)
        if line.text:
            lines.append(line)
    return lines


def _with_loose_marks(row: TextRow, raw: str) -> TextRow:
    """A heading with no space after its marks, or a table with no head."""
    text = row.text.strip()
    if raw.lstrip().startswith("#") and (hashes := re.match(r"(#{1,6})(?![#\d])\s*", text)):
        return replace(row, text=text[hashes.end() :].rstrip("#"), bold="", level=len(hashes[1]))
    if text.startswith("|"):
        cells = tuple(cell.strip() for cell in text.strip("|").split("|"))
        return replace(row, text="\t".join(cells).strip(), bold="", listed=True, cells=cells)
    return row


def _line(row: TextRow, raw: str, habits: _Habits, *, after_gap: bool) -> OutlineLine:
    raw = re.sub(r"^(?:> ?)+", "", raw)
    wide = raw.expandtabs(4)
    body = _unmarked(row.text.strip(), habits)
    bold = _unmarked(row.bold.strip(), habits)
    if bold and (after := body.removeprefix(bold).strip()):
        name, rest = bold.rstrip(":–—- "), re.sub(r"^(?:[:–—,.]|-+)", "", after)
    else:
        name, rest = _split(body, _TAB if row.cells else habits.separator)
    listed = row.listed or body != row.text.strip()
    face = _FACE_IN_FRONT.match(raw) if listed else None
    return OutlineLine(
        number=row.number,
        after_gap=after_gap,
        indent=len(wide) - len(wide.lstrip()),
        level=row.level,
        listed=listed,
        face=int(face[1]) if face else 0,
        bold=bool(bold),
        reaches_margin=len(raw.rstrip()) >= habits.margin,
        text=clean_name(body),
        name=clean_name(name),
        rest=clean_name(rest),
        cells=tuple(map(clean_name, row.cells or _tabbed(row.text))),
        columns=row.columns,
    )


def _tabbed(text: str) -> list[str]:
    """A table that was pasted from a page has tabs between its cells, or bare bars."""
    cells = re.split(r"\t+| \| ", text.strip())
    return cells if len(cells) > 1 else []


def _unmarked(body: str, habits: _Habits) -> str:
    marker = _MARKER.match(body) or (_DIE_FACE.match(body) if habits.numbers_bare else None)
    return body[marker.end() :] if marker else body


def _separators(body: str) -> list[tuple[re.Match[str], int]]:
    found = [(match, n) for n, each in enumerate(_SEPARATORS) if (match := each.search(body))]
    return sorted(found, key=lambda pair: pair[0].start())


def _split(body: str, habit: int) -> tuple[str, str]:
    """At the first separator, or at the file's usual one in "Project: Dusk - text"."""
    found = _separators(body)
    usual = [match for match, n in found if n == habit and is_title(body[: match.start()])]
    cut = next(iter(usual or [match for match, _ in found]), None) or _TIGHT_SEPARATOR.search(body)
    return (body[: cut.start()], body[cut.end() :]) if cut else (body, "")
