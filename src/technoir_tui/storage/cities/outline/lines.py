"""One line of an outline: the marks that Markdown does not know, and its name and text."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from technoir_tui.text import clean_name

# Bullets and numbers as word processors and hurried hands make them.
_MARKER = (
    r"[-+*–—](?:\s+|$|(?=[^\W\d]))|[•◦▪▫■●○‣⁃·⚀-⚅\uf0b7\uf0a7]\s*|o\t"
    r"|\(?\d{1,2}(?:[.)]+(?:\s+|$|(?=[^\d]))|\s*[-–—:]\s+|\t)|(?:[a-f][.)]|[A-F]\))\s+"
)
_SEPARATORS = (r":(?:\s|$)|：", r"\s(?:-+|–)(?:\s|$)|—", r"[\t\n\u2028]")
_TAB = 2  # its place among them; it parts a table's cells
# These also occur inside names, so they count only where there is no other.
_TIGHT_SEPARATOR = re.compile(r"(?<!\d):(?!/)|--|[-–]\s|\s[-–](?=[^\W\d])|\s[=|]\s")
_SENTENCE_END = re.compile(r"[.!?…。][\"'”’)]*$")
_FACE_IN_FRONT = re.compile(r"[\s>|(*_]*([1-6])\b")


@dataclass(frozen=True)
class OutlineLine:
    """Markdown gives the fields down to `columns`, and `take_apart` the rest."""

    number: int
    text: str
    bold: str = ""  # the start of the text, if that is bold
    level: int = 0  # of a heading
    listed: bool = False
    cells: tuple[str, ...] = ()  # of a table's row
    columns: tuple[str, ...] = ()  # the head of its table
    after_gap: bool = False
    indent: int = 0
    face: int = 0  # its number in a list, if that is a face of a die
    cut_short: bool = False  # by the margin, rather than by its writer
    name: str = ""  # without a separator, the whole text
    rest: str = ""

    @property
    def marks(self) -> tuple[int, bool, bool]:
        return self.indent, self.listed, bool(self.bold)

    @property
    def style(self) -> tuple[object, ...]:
        return *self.marks, self.text.isupper(), self.text.endswith(":")

    @property
    def finished(self) -> bool:
        return bool(_SENTENCE_END.search(self.text))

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
    if not 0 < len(words) <= 10 or words[0].islower() or words[-1].islower():
        return False
    return all(len(word) <= 4 and word.isalpha() for word in words if word[0].islower())


def joined(text: str, lines: Sequence[OutlineLine]) -> str:
    """Wrapped lines are run together; paragraphs and items stay apart."""
    for line in lines:
        gap = "\n" if line.listed else " "
        text += ("\n\n" if line.after_gap else gap) + line.text
    return text.strip()


def take_apart(lines: Sequence[OutlineLine], source: Sequence[str]) -> list[OutlineLine]:
    """Their layout is measured in the file's own lines, and by how the whole file is typed."""
    usual = Counter(n for line in source for _, n in _separators(line.strip())[:1])
    separator = max(usual, key=usual.__getitem__, default=0)
    # "1 Name" is numbering only where "2 Name" occurs too.
    bare_numbers = {"1 ", "2 "} <= {line.lstrip()[:2] for line in source}
    marker = re.compile(rf"^(?:{_MARKER}|[1-6]\s+)" if bare_numbers else f"^(?:{_MARKER})")
    # A wrapped line ends within a word of the longest.
    margin = max(26, min(60, max(map(len, source), default=0) - 14))
    parted = (_parted(x, source[x.number - 1], marker, separator, margin) for x in lines)
    return [line for line in parted if line.text]


def _parted(
    line: OutlineLine, raw: str, marker: re.Pattern[str], separator: int, margin: int
) -> OutlineLine:
    raw = re.sub(r"^(?:> ?)+", "", raw)
    if line.cells and "|" not in raw:  # Markdown took it for a row of the table above
        line = replace(line, listed=False, cells=(), columns=())
    elif line.text.startswith("|"):  # a table with no head
        cells = tuple(cell.strip() for cell in line.text.strip("|").split("|"))
        line = replace(line, text="\t".join(cells).strip(), bold="", listed=True, cells=cells)
    body, bold = marker.sub("", line.text), marker.sub("", line.bold.strip())
    if bold and (after := body.removeprefix(bold).strip()):
        name, rest = bold.rstrip(":–—- "), re.sub(r"^(?:[:–—,.]|-+)", "", after)
    else:
        name, rest = name_and_text(body, _TAB if line.cells else separator)
    listed = line.listed or body != line.text
    face = _FACE_IN_FRONT.match(raw) if listed else None
    # A table that was pasted from a page has tabs between its cells, or bare bars.
    pasted = re.split(r"\t+| \| ", line.text)
    return replace(
        line,
        indent=len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip()),
        listed=listed,
        face=int(face[1]) if face else 0,
        bold=bold,
        cut_short=len(raw.rstrip()) >= margin and not _SENTENCE_END.search(clean_name(body)),
        text=clean_name(body),
        name=clean_name(name),
        rest=clean_name(rest),
        cells=tuple(map(clean_name, line.cells or (pasted if len(pasted) > 1 else ()))),
    )


def _separators(body: str) -> list[tuple[re.Match[str], int]]:
    found = [(match, n) for n, each in enumerate(_SEPARATORS) if (match := re.search(each, body))]
    return sorted(found, key=lambda pair: pair[0].start())


def name_and_text(body: str, habit: int = _TAB) -> tuple[str, str]:
    """At the first separator, or at the file's usual one in "Project: Dusk - text"."""
    found = _separators(body)
    usual = [match for match, n in found if n == habit and is_title(body[: match.start()])]
    cut = next(iter(usual or [match for match, _ in found]), None) or _TIGHT_SEPARATOR.search(body)
    return (body[: cut.start()], body[cut.end() :]) if cut else (body, "")
