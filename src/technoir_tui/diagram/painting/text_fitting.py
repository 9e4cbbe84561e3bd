"""Fit names and labels into cells."""

import unicodedata

from rich.cells import cell_len, chop_cells

_PLAIN = str.maketrans("‘’“”–—", "''\"\"--")


def clean(text: str, ascii: bool) -> str:
    """One line of text that cannot disturb the cells around it."""
    if ascii:
        letters = unicodedata.normalize("NFKD", text.translate(_PLAIN))
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
        text = text.encode("ascii", "replace").decode()
    text = "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in text)
    # A joiner at the end of a word would swallow the blank or border after it.
    words = (word.strip("\u200d") for word in text.split())
    return " ".join(word for word in words if cell_len(word))


def shorten(text: str, width: int, ellipsis: str) -> str:
    """Trim the longest words first, since any word may be the one that tells two names apart."""
    if cell_len(text) <= width:
        return text
    words = text.split()
    for longest in range(width, 3, -1):
        trimmed = " ".join(_cut(word, longest, ellipsis) for word in words)
        if cell_len(trimmed) <= width:
            return trimmed
    return _cut(text, width, ellipsis)


def two_rows(name: str, width: int, ellipsis: str) -> tuple[str, str]:
    """A name in one row if it fits, or else trimmed to two, each `width` cells at most."""
    if cell_len(name) <= width - 1:
        return name, ""
    words = name.split()
    if len(words) == 1:
        first = chop_cells(name, width - 1)[0]
        return first.rstrip("\u200d"), shorten(name[len(first) :], width, ellipsis)

    def misfit(rows: tuple[str, str]) -> tuple[int, int, int]:
        upper, lower = map(cell_len, rows)
        lost = max(upper - width, 0) + max(lower - width, 0)
        # Best is a blank on each side of both rows, and few words in the second.
        return lost, max(upper - width + 2, 0) + max(lower - width + 2, 0), lower

    splits = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words) + 1)]
    upper, lower = min(splits, key=misfit)
    return shorten(upper, width, ellipsis), shorten(lower, width, ellipsis)


def wrap(text: str, width: int) -> list[str]:
    rows: list[str] = []
    for word in text.split():
        if rows and cell_len(f"{rows[-1]} {word}") <= width:
            rows[-1] += f" {word}"
        else:
            rows += [piece.rstrip("\u200d") for piece in chop_cells(word, width)]
    return rows


def wrap_evenly(text: str, width: int) -> list[str]:
    """As few rows as `wrap` gives, but of like lengths."""
    rows = wrap(text, width)
    for narrower in range(width - 1, max(map(cell_len, text.split()), default=width) - 1, -1):
        if len(tighter := wrap(text, narrower)) > len(rows):
            break
        rows = tighter
    return rows


def _cut(text: str, width: int, ellipsis: str) -> str:
    if cell_len(text) <= width:
        return text
    kept = chop_cells(text, max(width - 1, 1))[0].rstrip(" \u200d")
    return (kept if cell_len(kept) < width else "") + ellipsis
