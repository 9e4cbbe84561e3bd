"""One line of an outline, taken apart: its marks, and the name and text that it may hold."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from technoir_tui.text import clean_name

_MARKER = re.compile(
    r"[-+–—](?:\s+|$|(?=[^\W\d]))|\*(?:\s+|$|(?=\w[^*]*$))|[•◦▪▫■●○‣⁃·⚀-⚅\uf0b7\uf0a7]\s*|o\t"
    r"|\(?\d{1,2}(?:[.)]+(?:\s+|$|(?=[^\d]))|\s*[-–—:]\s+|\t)|(?:[a-f][.)]|[A-F]\))\s+"
)
_DIE_FACE = re.compile(r"[1-6]\s+")
_RULE = re.compile(r"[-=_*~#|:—–─\s]{3,}|```\w*")
_BOLD_START = re.compile(r"(\*{2,3}|__)(.+?)\1")
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3}|`)(?=\S)([^*_`]+)(?<=\S)\1(?![\w*])")
_SEPARATORS = (re.compile(r":(?:\s|$)|："), re.compile(r"\s(?:-+|–)(?:\s|$)|—"), re.compile(r"\t"))
# These also occur inside names, so they count only where there is no other.
_TIGHT_SEPARATOR = re.compile(r"(?<!\d):(?!/)|--|[-–]\s|\s[-–](?=[^\W\d])|\s[=|]\s")
_SENTENCE_END = re.compile(r"[.!?…。][\"'”’)]*$")


@dataclass(frozen=True)
class Line:
    number: int
    after_gap: bool
    indent: int
    level: int  # of a Markdown heading, or 0
    listed: bool
    bold: bool
    reaches_margin: bool
    text: str
    # Without a separator, the name is the whole text.
    name: str
    rest: str

    @property
    def style(self) -> tuple[object, ...]:
        return self.indent, self.listed, self.bold, self.text.isupper(), self.text.endswith(":")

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


def take_apart(rows: Sequence[str]) -> list[Line]:
    """The lines that hold anything, without blank ones, rules and the heads of tables."""
    # "1 Name" is numbering only where "2 Name" occurs too; otherwise it is an address.
    numbered = {"1 ", "2 "} <= {row.lstrip()[:2] for row in rows}
    usual = Counter(n for row in rows for _, n in _separators(row.strip())[:1])
    habit = max(usual, key=usual.__getitem__, default=0)
    # A wrapped line ends within a word of the longest. Very short or long files tell nothing.
    margin = max(26, min(60, max(map(len, rows), default=0) - 14))
    lines: list[Line] = []
    gap = True
    for number, (row, below) in enumerate(zip(rows, [*rows[1:], ""], strict=True), 1):
        row = re.sub(r"^(?:> ?)+", "", row)
        table_head = "|" in row and "|" in below and _RULE.fullmatch(below) and "-" in below
        if table_head or _RULE.fullmatch(row):
            gap = True
            continue
        line = _line(number, gap, row, numbered, habit, margin)
        gap = not line.text
        if line.text:
            lines.append(line)
    return lines


def _line(number: int, after_gap: bool, row: str, numbered: bool, habit: int, margin: int) -> Line:
    wide = row.expandtabs(4)
    indent = len(wide) - len(wide.lstrip())
    body = row.strip()
    level = 0
    if hashes := re.match(r"(#{1,6})(?![#\d])\s*", body):
        level, body = len(hashes[1]), body[hashes.end() :]
        body = body.rstrip("# ") if body.rstrip("#").endswith(" ") else body
    in_table = body.startswith("|")
    if in_table:
        body = "\t".join(cell.strip() for cell in body.strip("|").split("|")).strip()
    # Word processors that export Markdown escape its punctuation.
    body = re.sub(r"\\([-.+#!()\[\]])", r"\1", body)
    body, marked = _unmark(body, numbered)
    bold = _BOLD_START.match(body)
    after = body[bold.end() :] if bold else ""
    if bold and after.strip():
        name = _unmark(bold[2], numbered)[0].rstrip(":–—- ")
        rest = re.sub(r"^\s*(?:[:–—,.]|-+)", "", after)
    else:
        if bold:
            body, inside = _unmark(bold[2], numbered)
            marked = marked or inside
        name, rest = _split(body, habit)
    body, name, rest = map(_plain, (body, name, rest))
    listed, full = marked or in_table, len(row.rstrip()) >= margin
    return Line(number, after_gap, indent, level, listed, bool(bold), full, body, name, rest)


def _unmark(body: str, numbered: bool) -> tuple[str, bool]:
    marker = _MARKER.match(body) or (_DIE_FACE.match(body) if numbered else None)
    return (body[marker.end() :], True) if marker else (body, False)


def _separators(body: str) -> list[tuple[re.Match[str], int]]:
    found = [(match, n) for n, each in enumerate(_SEPARATORS) if (match := each.search(body))]
    return sorted(found, key=lambda pair: pair[0].start())


def _split(body: str, habit: int) -> tuple[str, str]:
    """At the first separator, or at the file's usual one in "Project: Dusk - text"."""
    body = _EMPHASIS.sub(r"\2", body)
    found = _separators(body)
    usual = [match for match, n in found if n == habit and is_title(body[: match.start()])]
    cut = next(iter(usual or [match for match, _ in found]), None) or _TIGHT_SEPARATOR.search(body)
    return (body[: cut.start()], body[cut.end() :]) if cut else (body, "")


def _plain(text: str) -> str:
    return clean_name(_EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text)))
