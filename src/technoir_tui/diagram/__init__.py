"""The plot map as a picture: place, route, draw. It knows boxes and lines, not the game."""

from .arrow_keys import nearest
from .closeup import focus
from .drawing import draw, paint
from .editing import move, update
from .graph import Box, Graph, MapLine
from .grid import NARROWEST, Spacing
from .labelling import SPACINGS, Room, labelled, scrolling_spacing, snugly_labelled, spacing_for
from .layout import Layout, pin
from .picture import Part, Picture, Rect, Run
from .sketching import Course, Placard, Sketch, sketch
from .tidying import tidy
from .untangling import Untangling, untangle, worth_untangling

__all__ = [
    "NARROWEST",
    "SPACINGS",
    "Box",
    "Course",
    "Graph",
    "Layout",
    "MapLine",
    "Part",
    "Picture",
    "Placard",
    "Rect",
    "Room",
    "Run",
    "Sketch",
    "Spacing",
    "Untangling",
    "draw",
    "focus",
    "labelled",
    "move",
    "nearest",
    "paint",
    "pin",
    "scrolling_spacing",
    "sketch",
    "snugly_labelled",
    "spacing_for",
    "tidy",
    "untangle",
    "update",
    "worth_untangling",
]
