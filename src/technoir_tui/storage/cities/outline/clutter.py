"""What is in a file and no part of its city: private remarks, and the marks of a printed page."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from dataclasses import replace
from functools import partial

from technoir_tui.rules.model.vocabulary import KINDS, MAX_LINE, VERBS
from technoir_tui.storage.cities.draft import KIND_WORDS, CityDraft
from technoir_tui.storage.cities.outline.labels import label_of
from technoir_tui.storage.cities.outline.lines import OutlineLine

_SECRET = "(?:secret|gm|private|spoiler)"
_LEADER = r"(?:\t| ?\.{3,} ?)\d{1,3}$"  # to a page's number
# Private text goes first, so that no other cut can take the mark that opens it.
_LEFT_OUT = {
    "it is a comment": r"(?s)%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)",
    # As Markdown has it, a quote runs on to a blank line, a heading or a list.
    "it is marked secret": rf"(?i)\[!{_SECRET}.*(?:\n(?!\s*?(?:$|#|[-*+] )).*)*",
    "it is folded away": rf"(?is)<details>\s*<summary>\W*{_SECRET}.*?(?:</details>|\Z)",
    "it is struck out": r"(?<!~)~~[^~\n]+~~(?!~)",
    f"a line has {MAX_LINE:,} characters at most": rf"^.{{{MAX_LINE + 1},}}",
    "it is a picture or another file": r"!\[\[[^\[\]\n]*\]\]",
    "it is a line of contents": r"^[-*+>\d. \t]*\[[^\[\]\n]*\]\(#[^()\n]*\)[* \t]*$",
    "it is a list of contents": rf"(?i)^(?:{'s|'.join(KINDS)}s){_LEADER}(?:\n+.{{1,80}}{_LEADER})+",
}
_STYLE = re.compile(r"[\0\f]|\x1b\[[\d;]*m|</?(?:[biu]|em|strong|span|mark)(?: [^<>\n]{0,300})?>")
_TYPESET = re.compile("[ﬀ-ﬆ\u00a0\u2000-\u200a\u202f]")  # ligatures, and spaces of other widths
_RULE = re.compile(r"[-+=_*~#|:,;`—–─\s]{3,}|\s*")
# Or the buyer's name, which a shop stamps on every page.
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page )?\d{1,3}(?: of \d+)?[-–— ]*|.*\(order #\d+\)")
_BROKEN_WORD = re.compile(r"\b[^\W\d]+[-\u2010\u00ad]$")


def uncluttered(draft: CityDraft, text: str) -> list[str]:
    """The file's lines, each still under its own number."""

    def leave_out(why: str, breaks: list[int], found: re.Match[str]) -> str:
        first, last = (bisect_left(breaks, at) + 1 for at in (found.start(), found.end() - 1))
        draft.leave_out(first, found[0], why, last=last)
        return "\n" * found[0].count("\n")

    text = _TYPESET.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _STYLE.sub("", text))
    text = text.translate(str.maketrans("⚀⚁⚂⚃⚄⚅", "123456"))
    for why, pattern in _LEFT_OUT.items():
        breaks = [found.start() for found in re.finditer("\n", text)]
        text = re.sub(pattern, partial(leave_out, why, breaks), text, flags=re.MULTILINE)
    return text.split("\n")


def unpaged(draft: CityDraft, lines: list[OutlineLine]) -> list[OutlineLine]:
    """The lines that hold words, as they ran before a page or its margin broke them."""
    lines = [replace(x, text=x.text.strip()) for x in lines if not _RULE.fullmatch(x.text)]
    marks = _page_marks(lines)
    words = set(re.findall(r"[\w-]+", " ".join(line.text for line in lines).lower()))
    kept: list[OutlineLine] = []
    above, turned = -1, False
    for line in lines:
        if line.number in marks:
            draft.leave_out(line.number, line.text, "it looks like a page's number or title")
            turned = True
            continue
        runs_on = turned or above == line.number - 1
        above, turned = line.number, False
        broken = kept and runs_on and _BROKEN_WORD.search(kept[-1].text[-40:])
        if broken and line.text[0].isalpha() and not (line.listed or line.level or line.bold):
            glue = _hyphen(draft, broken[0][:-1], line, words)
            kept[-1] = replace(kept[-1], text=kept[-1].text[:-1] + glue + line.text)
        else:
            kept.append(replace(line, after_gap=not runs_on))
    return [replace(line, text=line.text.replace("\u00ad", "")) for line in kept]


def _hyphen(draft: CityDraft, start: str, line: OutlineLine, words: set[str]) -> str:
    """A word keeps its hyphen if it has one elsewhere, or as in Anne-Sophie and nerve-linked."""
    end = re.split(r"\W", line.text)[0]
    if end.istitle() or end == "linked" or f"{start}-{end}".lower() in words:
        return "-"
    draft.note(line.number - 1, f'took "{start}-" and "{end}" as one word.')
    return ""


def _page_marks(lines: list[OutlineLine]) -> set[int]:
    """Page numbers, and running titles: by a number, the city's name or capitals that recur."""
    # Markdown takes "- 12 -" for an item of a list.
    loose = (x for x in lines if not x.listed or x.text.endswith(" -"))
    plain = {x.number: x.text for x in loose if not (x.level or x.bold)}
    marks = {n for n, text in plain.items() if _PAGE_NUMBER.fullmatch(text)}
    beside = {n for n in plain if {n - 2, n - 1, n + 1, n + 2} & marks}
    first = next((x for x in lines if x.number not in marks), OutlineLine(0, ""))
    bare = {n: text.strip("0123456789 \t|·•–—-") for n, text in plain.items() if n > first.number}
    numbered = {n: text.lower() for n, text in bare.items() if n in beside or text != plain[n]}
    city, times = first.text.lower(), Counter(numbered.values())
    for number, text in numbered.items():
        names_the_city = city in re.split(" ?[:|·•–—] ", text)
        in_capitals = number in beside and re.fullmatch("[A-Z :]+", plain[number])
        recurs = times[text] > 1 and (names_the_city or in_capitals)
        if (text == city or recurs) and not (text in (*KIND_WORDS, *VERBS) or label_of(text)):
            marks.add(number)
    return marks
