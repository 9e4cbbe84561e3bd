"""The plot map as a picture: place, route, draw. It knows boxes and lines, not the game."""

from .arrow_keys import nearest
from .closeup import focus
from .drawing import draw
from .editing import move, update
from .graph import Box, Graph, MapLine
from .layout import Layout, pin
from .picture import Part, Picture, Rect, Run
from .tidying import tidy

__all__ = [
    "Box",
    "Graph",
    "Layout",
    "MapLine",
    "Part",
    "Picture",
    "Rect",
    "Run",
    "draw",
    "focus",
    "move",
    "nearest",
    "pin",
    "tidy",
    "update",
]
