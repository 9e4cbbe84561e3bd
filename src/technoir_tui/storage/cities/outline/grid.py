"""A master table: a grid of names, with the kinds along its top or down its side."""

import csv
import html
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from technoir_tui.storage.cities.draft import KIND_WORDS, CityDraft
from technoir_tui.storage.cities.outline.lines import OutlineLine, name_and_text

_WIDEST = 30  # cells. A spreadsheet may save thousands of empty ones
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
    """Markdown's tables, and then whatever could be a spreadsheet's."""
    for columns, group in groupby(lines, lambda line: line.columns):
        body = [[(line.number, cell) for cell in line.cells] for line in group]
        if columns:
            yield [[(body[0][0][0] - 2, cell) for cell in columns], *body]
    for delimiter in "\t;,|":
        for is_table, rows in groupby(_records(source, delimiter), lambda row: len(row) > 1):
            if is_table:
                yield list(rows)


def _records(source: list[str], delimiter: str) -> Iterator[Row]:
    reader = csv.reader((f"{line}\n" for line in source), delimiter=delimiter)
    number = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield [(number, cell.strip()) for cell in cells[:_WIDEST]]
            number = reader.line_num + 1
    except csv.Error:  # a quote that never closes: this is prose
        return


def _take(draft: CityDraft, rows: Sequence[Row]) -> range:
    """The lines that the grid covers, if one of these rows names the kinds."""
    top = next((index for index, row in enumerate(rows) if _is_head(row)), None)
    if top is None:
        return range(0)
    head = {column: cell for column, cell in enumerate(rows[top]) if _word(cell[1]) in KIND_WORDS}
    last = max(number + text.count("\n") for row in rows[top:] for number, text in row)
    # A table on its side may have the die's faces on a line above its first kind.
    faces = [n for row in rows[top + 1 :] for n, text in row if text.isdigit()]
    span = range(min([number for number, _ in head.values()] + faces), last + 1)
    for place, row in enumerate(rows[top + 1 :], 1):
        face = int(row[0][1]) if re.fullmatch("[1-6]", row[0][1]) else place
        for column, (number, text) in enumerate(row):
            if column in head and text.strip("-–—? "):
                kind = KIND_WORDS[_word(head[column][1])]
                draft.place(number, kind, face, *name_and_text(html.unescape(text)))
            elif number in span and _word(text):
                draft.leave_out(number, text, "it is under no kind of the master table")
    return span


def _word(cell: str) -> str:
    return re.sub(r"[\W\d_]", "", cell.lower())


def _is_head(row: Row) -> bool:
    """Mostly kinds, each once. A table of people may have a Faction and a Location, and is none."""
    words = [word for _, text in row if (word := _word(text))]
    kinds = [word for word in words if word in KIND_WORDS]
    plural = all(word.endswith("s") for word in kinds)
    return len(set(kinds)) == len(kinds) >= max(len(words) - 2, 2 if plural else 3)
