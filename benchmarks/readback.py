"""Read a drawn map as a person would, from its characters alone.

This shares no code with the drawing. It finds the boxes, follows every line from every border,
and fails on a dead end, a shared stroke, a stray mark or a number or label that could be
another's. Labels are read only in the Unicode form, where no letter looks like a stroke.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from typing import NamedTuple

from benchmarks.readback_labels import Cell, Label, Misread, find_labels
from technoir_tui.diagram import Graph, Picture

Ends = frozenset[tuple[str, bool]]
RIGHT, LEFT, DOWN, UP = (1, 0), (-1, 0), (0, 1), (0, -1)
BOX_WIDTH = 18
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


class Reading(NamedTuple):
    # By number, each end of a link: its box, and whether an arrowhead points at that box.
    links: dict[int, set[tuple[str, bool]]]
    crossings: int
    stubbed: int
    listed: int
    labels: Counter[tuple[str, Ends]]  # each without its blanks, and the ends of its line


def links_of(graph: Graph) -> dict[int, set[tuple[str, bool]]]:
    """What a reading of this graph's picture must hold."""
    return {line.number: {(line.start, line.mutual), (line.end, True)} for line in graph.lines}


def is_exact(reading: Reading, graph: Graph) -> bool:
    """Whether every link was read once, by its number or else by its whole label."""
    links = links_of(graph)
    labels = Counter(
        ("".join(line.label.split()), frozenset(links[line.number]))
        for line in graph.lines
        if line.number not in reading.links
    )
    return reading.labels == labels and all(links.get(n) == at for n, at in reading.links.items())


def read(picture: Picture, graph: Graph) -> Reading:
    """The picture's rectangles and the graph's names serve only to give each box its id."""
    drawing, _, listing = picture.text().partition("No room to draw\n")
    sheet = _Sheet(drawing.replace("Floating\n", "\n"))
    ids = {(rect.x, rect.y): box_id for box_id, rect in picture.boxes.items()}
    if set(sheet.heights) != set(ids):
        raise Misread("the boxes are not where the picture says")

    ends = defaultdict(list)
    stubs = 0
    for corner in sheet.heights:
        for port, heading in sheet.ports(corner):
            mark, stub = sheet.follow(port, heading)
            ends[mark].append((ids[corner], sheet.at(port) in ARROWS[_back(heading)], stub))
            stubs += stub
    sheet.check_all_used()

    listed = listing.splitlines()
    for row in listed:
        if not (match := LISTED.fullmatch(row.strip())):
            raise Misread(f"cannot read {row!r}")
        for name, pointed in ((match[1], match[2] in "◄<"), (match[4], True)):
            ends[int(match[3])].append((_named(graph, name), pointed, False))
    for mark, found in ends.items():
        if len(found) != 2 or found[0][2] != found[1][2]:
            raise Misread(f"link {mark} has the ends {found}")
    joined = {mark: {end[:2] for end in found} for mark, found in ends.items()}
    links = {mark: at for mark, at in joined.items() if isinstance(mark, int)}
    labels = Counter((label.text, frozenset(joined[label])) for label in sheet.labels)
    crossings = sum(glyph in CROSSINGS for glyph in sheet.marks.values())
    return Reading(links, crossings, stubs // 2, len(listed), labels)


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


def _characters(text: str) -> dict[Cell, str]:
    """Each character but the blanks, in its cell. The second cell of a wide one holds nothing."""
    marks = {}
    for y, row in enumerate(text.split("\n")):
        x = 0
        for glyph in row:
            if unicodedata.combining(glyph):
                continue
            if glyph != " ":
                marks[x, y] = glyph
            if unicodedata.east_asian_width(glyph) in "WF":
                x += 1
                marks[x, y] = ""
            x += 1
    return marks


class _Sheet:
    def __init__(self, text: str) -> None:
        self.marks = _characters(text)
        self.heights: dict[Cell, int] = {}  # of each box, by its top left corner
        self._inside: set[Cell] = set()
        self._visits: Counter[Cell] = Counter()
        for cell, glyph in list(self.marks.items()):
            if glyph in set("╭┏┬┳.") and cell not in self._inside:
                self._take_box(*cell)
        self.labels = [] if text.isascii() else find_labels(self.marks)

    def at(self, cell: Cell) -> str:
        return self.marks.get(cell, " ")

    def _take_box(self, x: int, y: int) -> None:
        if self.at((x + 1, y)) != " ":
            return
        if not "".join(self.at((x + dx, y)) for dx in range(2, 12)).startswith(KINDS):
            return
        side = "│┃├┣┆┇|#:!"
        height = 4 if self.at((x + BOX_WIDTH - 1, y + 2)) in side else 3
        for dy, edge in enumerate(("╮┓┬┳.", *[side] * (height - 2), "╯┛┴┻'")):
            if self.at((x + BOX_WIDTH - 1, y + dy)) not in edge:
                raise Misread(f"the box at {x},{y} has a ragged right edge")
        bottom = {self.at((x + dx, y + height - 1)) for dx in range(1, BOX_WIDTH - 1)}
        if not bottom <= LEVEL | set("┄┅~┬┳"):
            raise Misread(f"the box at {x},{y} is broken through")
        self.heights[x, y] = height
        for cell in [(x + dx, y + dy) for dx in range(BOX_WIDTH) for dy in range(height)]:
            self._inside.add(cell)
            self.marks.pop(cell, None)

    def ports(self, corner: Cell) -> list[tuple[Cell, Cell]]:
        """Where a line touches this box, and which way it leads."""
        (x, y), height = corner, self.heights[corner]
        around = [((x + dx, y - 1), UP) for dx in range(BOX_WIDTH)]
        around += [((x + dx, y + height), DOWN) for dx in range(BOX_WIDTH)]
        around += [((x - 1, y + dy), LEFT) for dy in range(height)]
        around += [((x + BOX_WIDTH, y + dy), RIGHT) for dy in range(height)]
        return [
            (cell, heading)
            for cell, heading in around
            if self.at(cell) in (LEVEL if heading[0] else UPRIGHT) | ARROWS[_back(heading)]
        ]

    def follow(self, port: Cell, heading: Cell) -> tuple[int | Label, bool]:
        """The number or label on the line that starts here, and whether it is a stub."""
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
        labels = [label for label in self.labels if not label.anchors.isdisjoint(cells)]
        if len(numbers) + len(labels) != 1:
            raise Misread(f"the line from {port} has the numbers {numbers} and labels {labels}")
        if any(not label.anchors.issubset(cells) for label in labels):
            raise Misread(f"{labels[0].text!r} could be another line's")
        stub = cell not in self._inside
        # A whole line is followed from both of its ends, and a stub from only one.
        self._visits.update([*{*cells, cell}] * (2 if stub else 1))
        return [*numbers, *labels][0], stub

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
