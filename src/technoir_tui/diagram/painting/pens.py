"""The characters that boxes and lines are drawn with."""

from typing import NamedTuple

from technoir_tui.diagram.graph import Stroke

Heading = tuple[int, int]
RIGHT, LEFT, DOWN, UP = (1, 0), (-1, 0), (0, 1), (0, -1)


class Pen(NamedTuple):
    level: str
    upright: str
    corners: str  # top left, top right, bottom left, bottom right
    faded: tuple[str, str]  # level, upright
    double: tuple[str, str]
    tees: str  # where a line leaves a border: right, left, down, up
    arrows: str  # right, left, down, up
    stub: str
    ellipsis: str

    def stroke(self, arriving: Heading, leaving: Heading) -> str:
        if arriving == leaving:
            return self.level if arriving[0] else self.upright
        opens_left = arriving == RIGHT or leaving == LEFT
        opens_up = arriving == DOWN or leaving == UP
        return self.corners[opens_left + 2 * opens_up]

    def strokes(self, style: Stroke) -> tuple[str, str]:
        """Level, then upright."""
        styles = {"plain": (self.level, self.upright), "dashed": self.faded, "double": self.double}
        return styles[style]

    def tee(self, heading: Heading) -> str:
        return self.tees[_HEADINGS.index(heading)]

    def arrow(self, heading: Heading) -> str:
        return self.arrows[_HEADINGS.index(heading)]


_HEADINGS = (RIGHT, LEFT, DOWN, UP)
# By ASCII, then by selected. In ASCII, `+` is kept for crossings.
_PENS = {
    (False, False): Pen("─", "│", "╭╮╰╯", ("┄", "┆"), ("═", "║"), "├┤┬┴", "►◄▼▲", "○", "…"),
    (False, True): Pen("━", "┃", "┏┓┗┛", ("┅", "┇"), ("═", "║"), "┣┫┳┻", "►◄▼▲", "○", "…"),
    (True, False): Pen("-", "|", "..''", ("~", ":"), ("*", "*"), "||--", "><v^", "o", "~"),
    (True, True): Pen("=", "#", "..''", ("~", "!"), ("*", "*"), "##==", "><v^", "o", "~"),
}


def pen_for(ascii: bool, selected: bool = False) -> Pen:
    return _PENS[ascii, selected]
