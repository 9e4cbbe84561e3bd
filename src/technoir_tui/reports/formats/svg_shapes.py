"""The outline and colours of each kind of node in the SVG, and the geometry of its lines."""

from collections.abc import Callable
from itertools import pairwise
from math import cos, pi, sin
from typing import NamedTuple

from technoir_tui.rules.model.vocabulary import NodeKind

Pixel = tuple[float, float]
Outline = list[Pixel]

# Lines meet the top and bottom at least 20 pixels from a corner, so those edges are flat there.
_CUT = 14
_ARC_STEPS = 6
_HEAD_LENGTH, _HEAD_HALF_WIDTH = 10, 4.5
_BEND = 7


def _rounded(w: float, h: float) -> Outline:
    radius = 20
    centres = [
        (w - radius, radius),
        (w - radius, h - radius),
        (radius, h - radius),
        (radius, radius),
    ]
    outline = []
    for quarter, (x, y) in enumerate(centres, -1):
        angles = ((quarter + step / _ARC_STEPS) * pi / 2 for step in range(_ARC_STEPS + 1))
        outline += [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]
    return outline


def _slanted(w: float, h: float) -> Outline:
    return [(_CUT, 0), (w, 0), (w - _CUT, h), (0, h)]


def _square(w: float, h: float) -> Outline:
    return [(0, 0), (w, 0), (w, h), (0, h)]


def _roofed(w: float, h: float) -> Outline:
    return [(18, 0), (w - 18, 0), (w, 18), (w, h), (0, h), (0, 18)]


def _ticket(w: float, h: float) -> Outline:
    notch = _CUT / 3
    return [(0, 0), (w, 0), (w - notch, h / 2), (w, h), (0, h), (notch, h / 2)]


def _pointed(w: float, h: float) -> Outline:
    return [(_CUT, 0), (w - _CUT, 0), (w, h / 2), (w - _CUT, h), (_CUT, h), (0, h / 2)]


class NodeLook(NamedTuple):
    outline: Callable[[float, float], Outline]  # from a width and a height
    ink: str
    fill: str


LOOKS: dict[NodeKind, NodeLook] = {
    "connection": NodeLook(_rounded, "#0b6470", "#dff3f5"),
    "event": NodeLook(_slanted, "#7a5600", "#fdf1cf"),
    "faction": NodeLook(_square, "#71348f", "#f1e4f8"),
    "location": NodeLook(_roofed, "#27672c", "#e3f3e0"),
    "object": NodeLook(_ticket, "#25529e", "#e2ebfb"),
    "threat": NodeLook(_pointed, "#a3231f", "#fce4e1"),
}


def on_outline(outline: Outline, inside: Pixel, towards: Pixel) -> Pixel:
    """Where a level or upright line leaves a shape."""
    along = 0 if inside[1] == towards[1] else 1
    fixed = inside[1 - along]
    hits = []
    for start, end in pairwise([*outline, outline[0]]):
        low, high = start[1 - along], end[1 - along]
        if low != high and min(low, high) <= fixed <= max(low, high):
            hits.append(start[along] + (end[along] - start[along]) * (fixed - low) / (high - low))
    at = max(hits) if towards[along] > inside[along] else min(hits)
    return (fixed, at) if along else (at, fixed)


def arrowhead(tip: Pixel, behind: Pixel) -> tuple[Outline, Pixel]:
    """The head, and the point in it where its line stops, so as not to blunt the tip."""
    x, y = _towards(tip, behind, _HEAD_LENGTH)
    aside_x, aside_y = (0, _HEAD_HALF_WIDTH) if tip[1] == behind[1] else (_HEAD_HALF_WIDTH, 0)
    head = [tip, (x + aside_x, y + aside_y), (x - aside_x, y - aside_y)]
    return head, _towards(tip, behind, _HEAD_LENGTH / 2)


def path_data(corners: list[Pixel]) -> str:
    """A line with rounded bends."""
    steps = [f"M{points([corners[0]])}"]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        steps.append(f"L{points([_towards(corner, before, _BEND)])}")
        steps.append(f"Q{points([corner, _towards(corner, after, _BEND)])}")
    return "".join([*steps, f"L{points([corners[-1]])}"])


def points(pixels: list[Pixel]) -> str:
    return " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in pixels)


def _towards(start: Pixel, end: Pixel, distance: float) -> Pixel:
    share = distance / (abs(end[0] - start[0]) + abs(end[1] - start[1]))
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
