"""A QR code as rows of text."""

from itertools import zip_longest

from rich.text import Text

from technoir_tui.ui.toolkit.layout import Rows

# Black and white of the 256 colours, which no terminal's theme changes.
_INK, _PAPER = "color(16)", "color(231)"
_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
_MARGINS = (4, 3, 2)  # modules: the standard's, and the least that scanners take


def code(text: str, width: int, height: int, *, ascii: bool) -> Rows:
    """Dark on light, whatever the terminal's own colours. No rows if it does not fit."""
    import segno

    try:
        made = segno.make(text, error="L", micro=False)
    except segno.DataOverflowError:
        return []
    for margin in _MARGINS:
        modules = [list(row) for row in made.matrix_iter(border=margin)]
        rows = _in_spaces(modules) if ascii else _in_half_blocks(modules)
        if len(rows) <= height and rows[0].cell_len <= width:
            return rows
    return []


def _in_half_blocks(modules: list[list[int]]) -> Rows:
    pairs = zip_longest(modules[::2], modules[1::2], fillvalue=[0] * len(modules))
    lines = ("".join(_HALVES[each] for each in zip(*pair, strict=True)) for pair in pairs)
    return [Text.assemble((line, f"{_INK} on {_PAPER}")) for line in lines]


def _in_spaces(modules: list[list[int]]) -> Rows:
    """Twice as tall and as wide, but it needs no sign from the font."""
    return [
        Text.assemble(*(("  ", f"on {_INK if dark else _PAPER}") for dark in row))
        for row in modules
    ]
