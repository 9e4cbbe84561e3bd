"""Where an arrow key goes.

Boxes line up in bands: rows on the map, columns in the focus view. Along a band the arrows
visit every box, and the closest two boxes of neighbouring bands always lead to each other. So
every box can be reached, however the rest of the choices fall.
"""

from technoir_tui.diagram.painting.picture import Picture

# Straying sideways counts for this much more than going on.
_SIDEWAYS = 2


def nearest(picture: Picture, box_id: str, dx: int, dy: int) -> str | None:
    """The next box in a direction; None at the edge, or if the box is not in the picture."""
    if box_id not in picture.boxes or not (dx or dy):
        return None
    # Centres as (along the band, across it), in half cells; a row is as tall as two are wide.
    centres = {
        other: (2 * x + width, 2 * (2 * y + height))
        for other, (x, y, width, height) in picture.boxes.items()
    }
    if picture.in_columns:
        centres = {other: (y, x) for other, (x, y) in centres.items()}
        dx, dy = dy, dx
    along, band = centres[box_id]
    # How far ahead and how far aside.
    offsets = {
        other: ((x - along) * dx, abs(y - band)) if dx else ((y - band) * dy, abs(x - along))
        for other, (x, y) in centres.items()
    }
    ahead = [other for other, (forward, _) in offsets.items() if forward > 0]
    if not ahead:
        return None
    if dx:
        in_band = [other for other in ahead if centres[other][1] == band]
        if picture.in_columns and not in_band:
            return None
        ahead = in_band or ahead
    else:
        step = min(offsets[other][0] for other in ahead)
        next_band = [other for other in ahead if offsets[other][0] == step]
        ours = [x for x, y in centres.values() if y == band]
        closest = min(abs(centres[other][0] - x) for other in next_band for x in ours)
        if picture.in_columns or any(offsets[other][1] == closest for other in next_band):
            ahead = next_band
    return min(ahead, key=lambda other: offsets[other][0] + _SIDEWAYS * offsets[other][1])
