"""What there is to draw. Ids are opaque: only order and structure shape a picture."""

from dataclasses import dataclass
from typing import Literal

Stroke = Literal["plain", "dashed", "double"]


@dataclass(frozen=True)
class Box:
    id: str
    name: str
    tag: str
    faded: bool = False
    sign: str = ""  # one character, before the tag


@dataclass(frozen=True)
class MapLine:
    id: str
    number: int
    start: str
    end: str
    mutual: bool
    label: str
    stroke: Stroke = "plain"

    def other(self, box_id: str) -> str:
        return self.end if box_id == self.start else self.start

    def points_at(self, box_id: str) -> bool:
        return self.mutual or box_id == self.end


@dataclass(frozen=True)
class Graph:
    boxes: tuple[Box, ...] = ()
    lines: tuple[MapLine, ...] = ()

    def lines_by_box(self) -> dict[str, list[MapLine]]:
        touching: dict[str, list[MapLine]] = {box.id: [] for box in self.boxes}
        for line in self.lines:
            touching[line.start].append(line)
            touching[line.end].append(line)
        return touching
