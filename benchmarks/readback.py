"""Read a drawn map as a person would, from its characters alone.

This shares no code with the drawing. It finds the boxes, follows every line from every border,
and fails on a dead end, a shared stroke, a stray mark or a number that could be another's.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from typing import NamedTuple

from technoir_tui.diagram import Graph, Picture

Cell = tuple[int, int]
RIGHT, LEFT, DOWN, UP = (1, 0), (-1, 0), (0, 1), (0, -1)
BOX_WIDTH, BOX_HEIGHT = 18, 3
KINDS = ("connection", "event", "faction", "location", "object", "threat")
LEVEL, UPRIGHT, CROSSINGS, STUB_ENDS = set("─━-="), set("│┃|#"), set("┼╂┿╋+"), set("○o")
ARROWS = {RIGHT: set("►>"), LEFT: set("◄<"), DOWN: set("▼v"), UP: set("▲^")}
# The upright arm of each corner, and its level arm where the character shows it.
CORNERS = {
    **dict.fromkeys("╭┏", (DOWN, RIGHT)),
    **dict.fromkeys("╮┓", (DOWN, LEFT)),
    **dict.fromkeys("╰┗", (UP, RIGHT)),
    **dict.fromkeys("╯┛", (UP, LEFT)),
    ".": (DOWN, None),
    "'": (UP, None),
}
LISTED = re.compile(r"(.+) ([─◄<-]) ([0-9]+) [►>] (.+)")


class Misread(Exception):
    """The picture does not say one thing."""


class Reading(NamedTuple):
    # By number, each end of a link: its box, and whether an arrowhead points at that box.
    links: dict[int, set[tuple[str, bool]]]
    crossings: int
    stubbed: int
    listed: int


def links_of(graph: Graph) -> dict[int, set[tuple[str, bool]]]:
    """What a reading of this graph's picture must hold."""
    return {line.number: {(line.start, line.mutual), (line.end, True)} for line in graph.lines}


def read(picture: Picture, graph: Graph) -> Reading:
    """The picture's rectangles and the graph's names serve only to give each box its id."""
    drawing, _, listing = picture.text().partition("No room to draw\n")
    sheet = _Sheet(drawing.replace("Floating\n", "\n"))
    ids = {(rect.x, rect.y): box_id for box_id, rect in picture.boxes.items()}
    if set(sheet.corners) != set(ids):
        raise Misread("the boxes are not where the picture says")

    ends = defaultdict(list)
    stubs = 0
    for corner in sheet.corners:
        for port, heading in sheet.ports(corner):
            number, stub = sheet.follow(port, heading)
            ends[number].append((ids[corner], sheet.at(port) in ARROWS[_back(heading)], stub))
            stubs += stub
    sheet.check_all_used()

    listed = listing.splitlines()
    for row in listed:
        if not (match := LISTED.fullmatch(row.strip())):
            raise Misread(f"cannot read {row!r}")
        for name, pointed in ((match[1], match[2] in "◄<"), (match[4], True)):
            ends[int(match[3])].append((_named(graph, name), pointed, False))
    for number, found in ends.items():
        if len(found) != 2 or found[0][2] != found[1][2]:
            raise Misread(f"link {number} has the ends {found}")
    links = {number: {end[:2] for end in found} for number, found in ends.items()}
    crossings = sum(glyph in CROSSINGS for glyph in sheet.marks.values())
    return Reading(links, crossings, stubs // 2, len(listed))


def _named(graph: Graph, shown: str) -> str:
    # A trimmed word ends in an ellipsis. ASCII drops accents, and shows the rest as `?`.
    pattern = "".join({"…": ".*", "~": ".*", "?": "."}.get(c, re.escape(c)) for c in _bare(shown))
    matches = [box.id for box in graph.boxes if re.fullmatch(pattern, _bare(box.name))]
    if len(matches) != 1:
        raise Misread(f"{shown!r} names {len(matches)} boxes")
    return matches[0]


def _bare(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def _step(cell: Cell, heading: Cell) -> Cell:
    return cell[0] + heading[0], cell[1] + heading[1]


def _back(heading: Cell) -> Cell:
    return -heading[0], -heading[1]


class _Sheet:
    def __init__(self, text: str) -> None:
        self.marks: dict[Cell, str] = {}
        for y, row in enumerate(text.split("\n")):
            x = 0
            for glyph in row:
                if not unicodedata.combining(glyph):
                    if glyph != " ":
                        self.marks[x, y] = glyph
                    x += 2 if unicodedata.east_asian_width(glyph) in "WF" else 1
        self.corners: list[Cell] = []
        self._inside: set[Cell] = set()
        self._visits: Counter[Cell] = Counter()
        for cell, glyph in list(self.marks.items()):
            if glyph in "╭┏┬┳." and cell not in self._inside:
                self._take_box(*cell)

    def at(self, cell: Cell) -> str:
        return self.marks.get(cell, " ")

    def _take_box(self, x: int, y: int) -> None:
        if not "".join(self.at((x + dx, y)) for dx in range(2, 12)).startswith(KINDS):
            return
        for dy, edge in enumerate(("╮┓┬┳.", "│┃├┣┆┇|#:", "╯┛┴┻'")):
            if self.at((x + BOX_WIDTH - 1, y + dy)) not in edge:
                raise Misread(f"the box at {x},{y} has a ragged right edge")
        self.corners.append((x, y))
        for cell in [(x + dx, y + dy) for dx in range(BOX_WIDTH) for dy in range(BOX_HEIGHT)]:
            self._inside.add(cell)
            self.marks.pop(cell, None)

    def ports(self, corner: Cell) -> list[tuple[Cell, Cell]]:
        """Where a line touches this box, and which way it leads."""
        x, y = corner
        around = [((x + dx, y - 1), UP) for dx in range(BOX_WIDTH)]
        around += [((x + dx, y + BOX_HEIGHT), DOWN) for dx in range(BOX_WIDTH)]
        around += [((x - 1, y + dy), LEFT) for dy in range(BOX_HEIGHT)]
        around += [((x + BOX_WIDTH, y + dy), RIGHT) for dy in range(BOX_HEIGHT)]
        return [
            (cell, heading)
            for cell, heading in around
            if self.at(cell) in (LEVEL if heading[0] else UPRIGHT) | ARROWS[_back(heading)]
        ]

    def follow(self, port: Cell, heading: Cell) -> tuple[int, bool]:
        """The number on the line that starts here, and whether it is a stub."""
        numbers: set[int] = set()
        cells: list[Cell] = []
        cell = port
        while cell not in self._inside and self.at(cell) not in STUB_ENDS:
            glyph, ahead = self.at(cell), _step(cell, heading)
            arrow = (glyph in ARROWS[heading] and ahead in self._inside) or (
                glyph in ARROWS[_back(heading)] and cell == port
            )
            if glyph.isdigit():
                numbers.add(self._number(cell, cells))
            elif glyph in CORNERS:
                heading = self._turn(cell, heading)
            elif glyph == " " and heading[0]:
                if not any(self.at(_step(cell, side)).isdigit() for side in (LEFT, RIGHT)):
                    raise Misread(f"a line breaks off at {cell}")
            elif not (arrow or glyph in CROSSINGS | (LEVEL if heading[0] else UPRIGHT)):
                raise Misread(f"a line runs into {glyph!r} at {cell}")
            elif heading[1]:
                beside = [_step(cell, side) for side in (LEFT, RIGHT)]
                numbers |= {self._number(at, cells) for at in beside if self.at(at).isdigit()}
            cells.append(cell)
            cell = _step(cell, heading)
        if len(numbers) != 1:
            raise Misread(f"the line from {port} has the numbers {numbers}")
        stub = cell not in self._inside
        # A whole line is followed from both of its ends, and a stub from only one.
        self._visits.update([*{*cells, cell}] * (2 if stub else 1))
        return numbers.pop(), stub

    def _turn(self, cell: Cell, heading: Cell) -> Cell:
        upright, level = CORNERS[self.at(cell)]
        if level is None:
            arms = [
                side for side in (LEFT, RIGHT) if self.at(_step(cell, side)) in LEVEL | ARROWS[side]
            ]
            level = arms[0] if len(arms) == 1 else None
        if level is None or _back(heading) not in (upright, level):
            raise Misread(f"the corner at {cell} does not join its line")
        return upright if heading[0] else level

    def _number(self, cell: Cell, used: list[Cell]) -> int:
        first, y = last, _ = cell
        while self.at((first - 1, y)).isdigit():
            first -= 1
        while self.at((last + 1, y)).isdigit():
            last += 1
        if " " not in (self.at((first - 1, y)), self.at((last + 1, y))):
            raise Misread(f"the number at {cell} has no blank beside it")
        digits = [(x, y) for x in range(first, last + 1)]
        used += digits
        return int("".join(map(self.at, digits)))

    def check_all_used(self) -> None:
        for cell, glyph in self.marks.items():
            if self._visits[cell] != (4 if glyph in CROSSINGS else 2):
                raise Misread(f"{glyph!r} at {cell} is on {self._visits[cell] / 2:g} lines")
