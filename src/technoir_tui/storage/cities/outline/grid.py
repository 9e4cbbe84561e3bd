"""A master table: a grid of names, with the kinds along its top or down its side."""

import csv
import html
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile, zip_longest

from technoir_tui.rules.model.city import PARAGRAPHS
from technoir_tui.rules.model.vocabulary import KINDS
from technoir_tui.storage.cities.draft import KIND_WORDS, CityDraft
from technoir_tui.storage.cities.outline.lines import OutlineLine, is_title, name_and_text

_WIDEST = 30  # cells. A spreadsheet may save thousands of empty ones
_FACE = re.compile(r"^([1-6])(?:[.)]?$|[.)] +)")  # alone, or in front of a name
Row = Sequence[tuple[int, str]]  # each cell's line and text


def take_grids(draft: CityDraft, lines: list[OutlineLine], source: list[str]) -> list[OutlineLine]:
    """Adds each grid's nodes to the draft, and gives back the lines that are in none."""
    taken: set[int] = set()
    for table in _tables(lines, source):
        if taken.isdisjoint(row[0][0] for row in table):
            turned = list(zip_longest(*table, fillvalue=(0, "")))
            taken.update(_take(draft, table) or _take(draft, turned))
    return [line for line in lines if line.number not in taken]


def _tables(lines: list[OutlineLine], source: list[str]) -> Iterator[list[Row]]:
    """Markdown's tables, then whatever could be a spreadsheet's, and then a printed page's."""
    for columns, group in groupby(lines, lambda line: line.columns):
        body = [[(line.number, cell) for cell in line.cells] for line in group]
        if columns:
            yield [[(body[0][0][0] - 2, cell) for cell in columns], *body]
    for delimiter in "\t;,|":
        for is_table, rows in groupby(_records(source, delimiter), _is_a_row):
            if is_table:
                yield list(rows)
    yield from _without_delimiters(source)


def _records(source: list[str], delimiter: str) -> Iterator[Row]:
    reader = csv.reader((f"{line}\n" for line in source), delimiter=delimiter)
    number = 1
    try:
        for cells in reader:
            if re.search(r"\w", "".join(cells)):
                yield [(number, cell.strip()) for cell in cells[:_WIDEST]]
            number = reader.line_num + 1
    except csv.Error:  # a quote that never closes: this is prose
        return


def _is_a_row(row: Row) -> bool:
    return len(row) > 1 and _word(name_and_text(row[0][1])[0]) not in PARAGRAPHS


def _without_delimiters(source: list[str]) -> Iterator[list[Row]]:
    """The six kinds and then six names at a time, each on its own line or set off by spaces."""
    parts = ((n, part) for n, line in enumerate(source, 1) for part in re.split(r"\s{2,}", line))
    cells = [(number, text.strip()) for number, text in parts if _word(text)]
    kinds, width = [KIND_WORDS.get(text.lower()) for _, text in cells], len(KINDS)
    for top in (top for top in range(len(cells)) if set(kinds[top : top + width]) == set(KINDS)):
        names = list(takewhile(lambda cell: _is_a_name(cell[1]), cells[top + width :]))
        if len(names) > width and len(names) % width == 0:
            yield [cells[at : at + width] for at in range(top, top + width + len(names), width)]


def _is_a_name(text: str) -> bool:
    return is_title(text) and ":" not in text and _word(text) not in (*KIND_WORDS, *PARAGRAPHS)


def _take(draft: CityDraft, rows: Sequence[Row]) -> range:
    """The lines that the grid covers, if one of these rows names the kinds."""
    top = next((index for index, row in enumerate(rows[:-1]) if _is_head(row)), None)
    if top is None:
        return range(0)
    # A table on its side may have a title above it, or the die's faces.
    cells = (cell for row in rows[top:] for cell in row)
    first = min(number for number, text in cells if text.isdigit() or _word(text) in KIND_WORDS)
    last = max(number + text.count("\n") for row in rows[top:] for number, text in row)
    for row in rows[top:]:
        if _is_head(row):  # a wide table may be printed in two halves
            kinds, face = {at: KIND_WORDS.get(_word(text)) for at, (_, text) in enumerate(row)}, 0
            continue
        face = int(found[1]) if (found := _FACE.match(row[0][1])) else face + 1
        for column, (number, text) in enumerate(row):
            if (kind := kinds.get(column)) and text.strip("-–—? "):
                draft.place(number, kind, face, *name_and_text(html.unescape(_FACE.sub("", text))))
            elif number >= first and _word(text):
                draft.leave_out(number, text, "it is under no kind of the master table")
    return range(first, last + 1)


def _word(cell: str) -> str:
    return re.sub(r"[\W\d_]", "", cell.lower())


def _is_head(row: Row) -> bool:
    """Mostly kinds, each once. A table of people may have a Faction and a Location, and is none."""
    words = [word for _, text in row if (word := _word(text))]
    kinds = [word for word in words if word in KIND_WORDS]
    plural = all(word.endswith("s") for word in kinds)
    least = max(len(words) - 2, 2 if plural else 3)
    return len(set(kinds)) == len(kinds) >= least and not row[-1][1].startswith(("and ", "or "))
