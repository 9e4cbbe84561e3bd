"""Finding where the stats are in a line: `Coax 3`, `Favors: ride`, or a table's columns."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from technoir_tui.rules.model.vocabulary import FAVORS, VERBS
from technoir_tui.storage.cities.outline.lines import OutlineLine

StatLabel = Literal[
    "verbs", "adjectives", "objects", "favors", "unconnected", "connected", "leads", "members"
]
_Start = tuple[int, int, StatLabel]  # where a stat's label starts, and where its text does

_SPELLINGS: dict[StatLabel, str] = {
    "verbs": "verbs?|stats?|ratings",
    "adjectives": r"(?:positive )?(?:adjectives?|adjs?\.?)",
    "objects": "objects|gear|equipment",
    "favors": "favou?rs?(?: offered)?",
    "unconnected": r"(?:leads?[ ,:(–—-]*)?(?:if )?(?:un-?|not )connected\)?(?: leads?)?",
    "connected": r"(?:leads?[ ,:(–—-]*)?(?:if )?connected\)?(?: leads?)?",
    "leads": r"(?:leads?(?: table)?)(?: \(1?d6\))?",
    "members": "members?",
}
_LABEL = "|".join(f"(?P<{label}>{spelling})" for label, spelling in _SPELLINGS.items())
_LABEL_ALONE = re.compile(rf"(?:{_LABEL}):?", re.IGNORECASE)
_LABEL_IN_LINE = re.compile(rf"\b(?:{_LABEL})(?:\s*[:：=—]|\s+[-–]+\s)", re.IGNORECASE)
_LABEL_IN_FRONT = re.compile(rf"(?:{_LABEL})\s+", re.IGNORECASE)
RATING = re.compile(
    rf"\b({'|'.join(VERBS)})\s*[:=–-]?\s*\(?(\d{{1,3}}|[•●]{{1,5}})(?![\w'’])\)?", re.IGNORECASE
)
_AFTER_A_RATING = re.compile(r"\s*(?:$|[.,;|/·•)])")
LEADS = ("unconnected", "connected", "leads")
_COUNT_COLUMNS = ("count", "number", "no.", "qty", "x")
_PLAIN_COLUMNS = ("name", "member", "connection", "threat", "who")


class Stat(NamedTuple):
    label: StatLabel
    text: str


def label_of(text: str) -> StatLabel | None:
    """The label that a text is, all by itself."""
    found = _LABEL_ALONE.fullmatch(text)
    return cast(StatLabel, found.lastgroup) if found else None


@lru_cache(maxsize=64)
def split_stats(line: OutlineLine) -> tuple[str, list[Stat]]:
    """The words before a line's first stat, and its stats."""
    if any(label_of(head) or head.lower() in VERBS for head in line.columns):
        return _split_row(line)
    # A bold label, and a cell under a label, read as if a colon followed the label.
    text = f"{line.name}: {line.rest}" if line.rest and (line.bold or line.cells) else line.text
    if label := label_of(text):
        return "", [Stat(label, "")]
    starts = [
        (found.start(), found.end(), cast(StatLabel, found.lastgroup))
        for found in _LABEL_IN_LINE.finditer(text)
        if found[0][0].isupper() or _after_a_stop(text, found.start())
    ]
    if (bare := _bare_label(text)) and not (starts and starts[0][0] == 0):
        starts.insert(0, (0, bare.end(), cast(StatLabel, bare.lastgroup)))
    starts = sorted(starts + _runs_of_ratings(text, starts))
    if not starts:
        return text, []
    ends = [start for start, _, _ in starts[1:]] + [len(text)]
    stats = [
        Stat(label, text[start:end].strip(" ,;|·•/"))
        for (_, start, label), end in zip(starts, ends, strict=True)
    ]
    return text[: starts[0][0]].rstrip(" ,;:|(·•/—–-"), stats


def _after_a_stop(text: str, index: int) -> bool:
    return bool(re.search(r"(?:^|[.!?;,:|(·•/—–)\d-])\s*$", text[max(index - 4, 0) : index]))


def _bare_label(text: str) -> re.Match[str] | None:
    """A label with no colon counts where it cannot be the first word of a sentence."""
    found = _LABEL_IN_FRONT.match(text)
    if not found:
        return None
    rest = text[found.end() :]
    stands_out = found[0].isupper() and not rest.isupper()
    favors = found["favors"] and re.split(r"\W", rest.lower())[0] in FAVORS
    ratings = found["verbs"] and RATING.match(rest)
    a_list = found["adjectives"] and "," in rest
    return found if stands_out or favors or ratings or a_list else None


def _runs_of_ratings(text: str, labels: list[_Start]) -> list[_Start]:
    """Where ratings start without a label. "Can move 3 tons" is no rating."""
    runs: list[_Start] = []
    ratings = list(RATING.finditer(text))
    for found, following in zip(ratings, [*ratings[1:], None], strict=False):
        earlier = [each for each in labels + runs[-1:] if each[0] <= found.start()]
        if earlier and max(earlier)[2] == "verbs":
            continue
        paired = following and not text[found.end() : following.start()].strip(" ,;|/·•")
        opens = _after_a_stop(text, found.start())
        end = found.end()
        stops = _AFTER_A_RATING.match(text, end) or _LABEL_IN_LINE.match(text, end + 1)
        if paired or (opens and stops):
            runs.append((found.start(), found.start(), "verbs"))
    return runs


def _split_row(line: OutlineLine) -> tuple[str, list[Stat]]:
    words, stats, count = [], [], ""
    for head, cell in zip(line.columns, line.cells, strict=False):
        if not cell.strip("-–— "):
            continue
        if head.lower() in VERBS:
            stats.append(Stat("verbs", f"{head} {cell}"))
        elif head.lower() in _COUNT_COLUMNS:
            count = f" x{cell.lstrip('x×')}"
        elif (label := label_of(head)) and head.lower() not in _PLAIN_COLUMNS:
            stats.append(Stat(label, cell))
        elif not cell.isdigit():
            words.append(cell)
    return f"{words[0]}{count}: {' '.join(words[1:])}".rstrip(": ") if words else "", stats


def lead_columns(heads: tuple[str, ...]) -> list[StatLabel | None]:
    """What each column of a table holds, if it is a lead table; otherwise nothing."""
    labels = [label if label in LEADS else None for label in map(label_of, heads)]
    named = any(head.lower() in _PLAIN_COLUMNS for head in heads)
    return labels if any(labels) and not named else []


def opens_with_stats(line: OutlineLine) -> bool:
    words, stats = split_stats(line)
    return bool((stats and not words) or lead_columns(line.columns) or lead_head(line))


def lead_head(line: OutlineLine) -> list[StatLabel | None]:
    """The columns, if the line is the head of a lead table that is not in Markdown."""
    heads = line.cells or tuple(line.text.split())
    if line.columns or not {"unconnected", "connected"} <= set(map(label_of, heads)):
        return []
    return lead_columns(heads) if len(heads) <= 3 and ":" not in line.text else []
