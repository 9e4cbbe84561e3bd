"""Where the boxes are and where the lines run, and the stored form of both."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from technoir_tui.diagram.geometry import SLOT_HEIGHT, TRACKS, Point, Slot, in_reach, slot_of

_PAIR = r"-?[0-9]{1,4},-?[0-9]{1,4}"
_PLACE = re.compile(rf"({_PAIR})( pinned)?")
_PATH = re.compile(rf"({_PAIR}(?: {_PAIR}){{1,99}}) ([<>])({_PAIR})")
_NO_ROOM = "listed"


class Path(NamedTuple):
    """A run of line that starts inside a box, with room kept for its number."""

    corners: tuple[Point, ...]
    plate: Point
    side: int  # the number extends right (1) or left (-1) from the plate


# One path joins two boxes; two are a pair of stubs; none means the line is listed in words.
Route = tuple[Path, ...]


@dataclass(frozen=True)
class Layout:
    places: Mapping[str, Slot] = field(default_factory=dict)
    pins: frozenset[str] = frozenset()
    routes: Mapping[str, Route] = field(default_factory=dict)
    # Set once places and routes are known to agree, so an idle update need not check again.
    sound: bool = field(default=False, compare=False, repr=False)

    def pinned(self, box_id: str) -> bool:
        return box_id in self.pins

    def placed(self, box_id: str) -> bool:
        """False for a box in the tray."""
        return box_id in self.places

    def to_data(self) -> dict[str, dict[str, str]]:
        return {
            "places": {
                box_id: _pair(slot) + (" pinned" if box_id in self.pins else "")
                for box_id, slot in self.places.items()
            },
            "routes": {
                line_id: "; ".join(map(_path_text, route)) or _NO_ROOM
                for line_id, route in self.routes.items()
            },
        }

    @classmethod
    def from_data(cls, data: object) -> "Layout":
        """Read what `to_data` wrote, dropping whatever is malformed."""
        places: dict[str, Slot] = {}
        pins = set()
        for box_id, text in _entries(data, "places"):
            if (match := _PLACE.fullmatch(text)) and in_reach(slot := _read_pair(match[1])):
                places[box_id] = slot
                if match[2]:
                    pins.add(box_id)
        routes = {
            line_id: route
            for line_id, text in _entries(data, "routes")
            if (route := _read_route(text)) is not None
        }
        return cls(places, frozenset(pins), routes)


def pin(layout: Layout, box_id: str, pinned: bool) -> Layout:
    """Hold a box where it is through `tidy`, or let it go. A tray box has no place to hold."""
    if pinned and layout.placed(box_id):
        return replace(layout, pins=layout.pins | {box_id})
    return replace(layout, pins=layout.pins - {box_id})


def joins(route: Route, one: Slot | None, other: Slot | None) -> bool:
    """Whether a route's ends lie in these two slots, in either order."""
    if one is None or other is None:
        return False
    if not route:
        return True
    last = route[0].corners[-1] if len(route) == 1 else route[1].corners[0]
    return {slot_of(route[0].corners[0]), slot_of(last)} == {one, other}


def _pair(pair: tuple[int, int]) -> str:
    return f"{pair[0]},{pair[1]}"


def _path_text(path: Path) -> str:
    corners = " ".join(map(_pair, path.corners))
    return f"{corners} {'>' if path.side > 0 else '<'}{_pair(path.plate)}"


def _entries(data: object, key: str) -> Iterator[tuple[str, str]]:
    table = data.get(key) if isinstance(data, Mapping) else None
    if isinstance(table, Mapping):
        for name, text in table.items():
            if isinstance(name, str) and isinstance(text, str):
                yield name, text.strip()


def _read_pair(text: str) -> tuple[int, int]:
    first, second = text.split(",")
    return int(first), int(second)


def _read_route(text: str) -> Route | None:
    if text == _NO_ROOM:
        return ()
    paths = []
    for part in text.split("; "):
        if not (match := _PATH.fullmatch(part)):
            return None
        corners = tuple(map(_read_pair, match[1].split()))
        straight = all((a[0] == b[0]) != (a[1] == b[1]) for a, b in pairwise(corners))
        near = all(in_reach((x // TRACKS, y // SLOT_HEIGHT), margin=2) for x, y in corners)
        if not (straight and near):
            return None
        paths.append(Path(corners, _read_pair(match[3]), 1 if match[2] == ">" else -1))
    return tuple(paths) if len(paths) <= 2 else None
