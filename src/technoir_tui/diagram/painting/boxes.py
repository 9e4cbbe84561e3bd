"""Draw a box: its kind in the top border, and its name inside."""

from functools import lru_cache

from rich.cells import cell_len

from technoir_tui.diagram.geometry import BOX_HEIGHT, Cell
from technoir_tui.diagram.graph import Box
from technoir_tui.diagram.painting.pens import DOWN, UP, Heading, pen_for
from technoir_tui.diagram.painting.picture import Paper, Part, Rect, Run
from technoir_tui.diagram.painting.text_fitting import clean, shorten, two_rows, wrap


def draw_box(paper: Paper, box: Box, rect: Rect, ascii: bool, selected: bool) -> None:
    x, y, width, height = paper.boxes[box.id] = rect
    for (dx, dy), run in _cells(box, width, height, ascii, selected).items():
        paper.cells[x + dx, y + dy] = run


@lru_cache(maxsize=1024)
def box_height(box: Box, width: int, ascii: bool) -> int:
    """The least that holds the name, which gets two rows at most."""
    _, second_row = two_rows(clean(box.name, ascii), width - 2, pen_for(ascii).ellipsis)
    return BOX_HEIGHT + 1 if second_row else BOX_HEIGHT


def name_rows(box: Box, width: int, ascii: bool) -> list[str]:
    """The whole name, for a box with rows to spare. Its margins go before a word is broken."""
    name = clean(box.name, ascii)
    longest = max(map(cell_len, name.split()), default=0)
    return wrap(name, longest if width - 4 < longest <= width - 2 else width - 4)


def attach(paper: Paper, cell: Cell, heading: Heading, ascii: bool, selected: bool) -> None:
    """Join a line to the border that it leaves, unless words are written there."""
    run, pen = paper.cells[cell], pen_for(ascii, selected)
    if run.part != "border" or ascii:
        return
    if run.text in pen.corners:
        heading = DOWN if run.text in pen.corners[:2] else UP
    paper.cells[cell] = run._replace(text=pen.tee(heading))


# The map is drawn again at every change of selection, with nearly all its boxes the same.
@lru_cache(maxsize=1024)
def _cells(box: Box, width: int, height: int, ascii: bool, selected: bool) -> dict[Cell, Run]:
    paper, pen, owners, room = Paper(), pen_for(ascii, selected), (box.id,), width - 2
    level, upright = pen.faded if box.faded else (pen.level, pen.upright)
    rows = [pen.corners[0] + level * room + pen.corners[1]]
    rows += [upright + " " * room + upright] * (height - 2)
    rows += [pen.corners[2] + level * room + pen.corners[3]]
    for y, row in enumerate(rows):
        for x, glyph in enumerate(row):
            paper.cells[x, y] = Run(glyph, owners, "name" if glyph == " " else "border")

    def inscribe(y: int, text: str, part: Part) -> None:
        if not text:
            return
        if cell_len(text) < room:
            text = f" {text}"
        if cell_len(text) < room:
            text = f"{text} "
        paper.write(1, y, text, owners, part)

    tag = f"{box.sign} {clean(box.tag, ascii)}"
    if box.sign and cell_len(tag) < room:
        paper.write(1, 0, f"{tag} ", owners, "tag")  # in the margin, to leave the ports clear
    else:
        inscribe(0, shorten(tag.strip(), room, pen.ellipsis), "tag")
    wrapped = name_rows(box, width, ascii)
    if height > BOX_HEIGHT and len(wrapped) <= height - 2:
        top = (height - len(wrapped)) // 2
    else:
        top, wrapped = (height - 1) // 2, list(two_rows(clean(box.name, ascii), room, pen.ellipsis))
    for y, text in enumerate(wrapped, top):
        inscribe(y, text, "name")
    return paper.cells
