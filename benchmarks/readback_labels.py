"""Find the labels in a drawn map, and the strokes that a reader would take each to belong to."""

from typing import NamedTuple

Cell = tuple[int, int]


class Misread(Exception):
    """The picture does not say one thing."""


class Label(NamedTuple):
    text: str  # without its blanks
    anchors: frozenset[Cell]  # all of these must lie on one line


class _Phrase(NamedTuple):
    """Words in one row, with single blanks between them."""

    y: int
    first: int
    last: int


def find_labels(marks: dict[Cell, str]) -> list[Label]:
    """Take the labels out of `marks`, which holds no boxes, and mend the lines that they break."""
    strokes = {cell for cell, glyph in marks.items() if _is_stroke(glyph)}
    labels = []
    for block in _blocks(_phrases(marks.keys() - strokes)):
        cells = [(x, phrase.y) for phrase in block for x in range(phrase.first, phrase.last + 1)]
        text = "".join(marks.get(cell, "") for cell in cells)
        if text.isdigit():
            continue
        broken = [phrase for phrase in block if _breaks_a_line(phrase, marks)]
        for cell in cells:
            marks.pop(cell, None)
        mended = {(x, each.y) for each in broken for x in range(each.first - 1, each.last + 2)}
        marks.update(dict.fromkeys(mended, "─"))
        # Words in a line are that line's. Any others are claimed by every stroke near them.
        loose = [phrase for phrase in block if phrase not in broken]
        anchors = mended | (strokes & {cell for phrase in loose for cell in _reach(phrase)})
        if not anchors:
            raise Misread(f"{text!r} is near no line")
        labels.append(Label(text, frozenset(anchors)))
    return labels


def _is_stroke(glyph: str) -> bool:
    return "─" <= glyph <= "╿" or glyph in set("►◄▲▼○")


def _phrases(letters: set[Cell]) -> list[_Phrase]:
    phrases: list[_Phrase] = []
    for y, x in sorted((y, x) for x, y in letters):
        if phrases and phrases[-1].y == y and x - phrases[-1].last <= 2:
            phrases[-1] = phrases[-1]._replace(last=x)
        else:
            phrases.append(_Phrase(y, x, x))
    return phrases


def _blocks(phrases: list[_Phrase]) -> list[list[_Phrase]]:
    """A phrase directly under another goes on with it."""
    blocks: list[list[_Phrase]] = []
    for phrase in phrases:
        over = [block for block in blocks if _is_under(phrase, block[-1])]
        if len(over) > 1:
            raise Misread(f"the words at {phrase.first},{phrase.y} go on with two labels")
        if over:
            over[0].append(phrase)
        else:
            blocks.append([phrase])
    return blocks


def _is_under(phrase: _Phrase, upper: _Phrase) -> bool:
    return phrase.y == upper.y + 1 and phrase.first <= upper.last and upper.first <= phrase.last


def _breaks_a_line(phrase: _Phrase, marks: dict[Cell, str]) -> bool:
    before, after = (marks.get((x, phrase.y)) for x in (phrase.first - 2, phrase.last + 2))
    return before in set("─━◄╭╰┏┗") and after in set("─━►╮╯┓┛")


def _reach(phrase: _Phrase) -> list[Cell]:
    """The rows directly above and below, and up to one blank away on either side."""
    y, first, last = phrase
    level = [(x, y + dy) for x in range(first - 1, last + 2) for dy in (-1, 0, 1)]
    return [*level, (first - 2, y), (last + 2, y)]
