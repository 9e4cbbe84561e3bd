"""The plot map as a picture: place, route, draw. It knows boxes and lines, not the game."""

from technoir_tui.diagram.arranging.editing import move, update
from technoir_tui.diagram.arranging.tidying import tidy
from technoir_tui.diagram.arranging.untangling import Untangling, untangle, worth_untangling
from technoir_tui.diagram.arrow_keys import nearest
from technoir_tui.diagram.graph import Box, Graph, MapLine
from technoir_tui.diagram.layout import Layout, pin
from technoir_tui.diagram.painting.closeup import focus
from technoir_tui.diagram.painting.drawing import draw, paint
from technoir_tui.diagram.painting.grid import NARROWEST, Spacing
from technoir_tui.diagram.painting.labelling import (
    SPACINGS,
    Room,
    labelled,
    scrolling_spacing,
    snugly_labelled,
    spacing_for,
)
from technoir_tui.diagram.painting.picture import Part, Picture, Rect, Run
from technoir_tui.diagram.painting.sketching import Course, Placard, Sketch, sketch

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
