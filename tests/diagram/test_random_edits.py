"""Grow and edit random maps, and read every picture back from its characters."""

import tomllib
from dataclasses import replace
from itertools import count
from random import Random

import pytest
import tomli_w

from benchmarks.readback import KINDS, links_of, read
from technoir_tui.diagram import Box, Graph, Layout, MapLine, draw, move, pin, tidy, update

NAMES = [
    "Wren",
    "Unlicensed Drone Swarm",
    "Meridian Biotech Brotherhood of the Ninth Ward",
    "東京電力ホールディングス株式会社",
    "Zoe\u0308 Ångström",
    "Donaudampfschifffahrtsgesellschaft",
    "──► 12 ┼ v -> |",
]


class Editor:
    """A graph under random edits."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.boxes: list[Box] = []
        self.lines: list[MapLine] = []
        self.serial = count(1)
        # From one digit to three, in no order.
        self.numbers = self.random.sample([*range(1, 60), *range(900, 1000)], 159)

    def graph(self) -> Graph:
        return Graph(tuple(self.boxes), tuple(self.lines))

    def name(self) -> str:
        return f"N{next(self.serial)} {self.random.choice(NAMES)}"

    def add_box(self) -> None:
        kind, faded = self.random.choice(KINDS), self.random.random() < 0.2
        self.boxes.append(Box(f"b{next(self.serial)}", self.name(), kind, faded))

    def link(self, *ends: str) -> None:
        ends = ends or tuple(box.id for box in self.random.sample(self.boxes, 2))
        mutual = self.random.random() < 0.25
        self.lines.append(MapLine(f"l{next(self.serial)}", self.numbers.pop(), *ends, mutual, ""))

    def add_linked(self) -> None:
        older = self.random.choice(self.boxes)
        self.add_box()
        self.link(older.id, self.boxes[-1].id)

    def feed_hub(self) -> None:
        self.add_box()
        self.link(self.boxes[-1].id, self.boxes[0].id)

    def double(self) -> None:
        line = self.random.choice(self.lines)
        self.link(line.end, line.start)

    def remove_box(self) -> None:
        gone = self.boxes.pop(self.random.randrange(1, len(self.boxes))).id
        self.lines = [line for line in self.lines if gone not in (line.start, line.end)]

    def unlink(self) -> None:
        self.lines.remove(self.random.choice(self.lines))

    def rename(self) -> None:
        at = self.random.randrange(len(self.boxes))
        self.boxes[at] = replace(self.boxes[at], name=self.name())

    def reverse(self) -> None:
        at = self.random.randrange(len(self.lines))
        line = self.lines[at]
        self.lines[at] = replace(line, start=line.end, end=line.start, number=self.numbers.pop())

    def edit(self) -> None:
        edits = [self.add_linked] * 3 + [self.link] * 3 + [self.add_box, self.feed_hub, self.rename]
        if len(self.lines) > 3 and len(self.boxes) > 3:
            edits += [self.double, self.remove_box, self.unlink, self.reverse]
        self.random.choice(edits)()


def check_random_edits(seed: int, steps: int) -> None:
    editor = Editor(seed)
    random, layout = editor.random, Layout()
    editor.add_box()
    for _ in range(12 if seed % 4 == 0 else 1):
        editor.feed_hub()
    for step in range(steps):
        for _ in range(random.choice((1, 1, 1, 3))):
            editor.edit()
        graph, before = editor.graph(), layout
        layout = update(layout, graph)
        staying = [box.id for box in graph.boxes if before.placed(box.id)]
        assert [layout.places[i] for i in staying] == [before.places[i] for i in staying]

        chosen, before = random.choice(list(layout.places)), layout
        if step == steps // 2 and seed % 2:
            layout = tidy(pin(layout, chosen, True), graph)
            assert layout.places[chosen] == before.places[chosen]
        elif random.random() < 0.2:
            layout = move(layout, graph, chosen, *random.choice([(1, 0), (-1, 0), (0, 1), (0, -2)]))
            assert [i for i in before.places if layout.places[i] != before.places[i]] == [chosen]

        ascii, selected = random.random() < 0.4, random.choice([None, chosen])
        picture = draw(layout, graph, ascii=ascii, selected=selected)
        assert read(picture, graph).links == links_of(graph)
        assert picture.text().isascii() == ascii
        saved = tomllib.loads(tomli_w.dumps(layout.to_data()))
        assert update(Layout.from_data(saved), graph) == layout


@pytest.mark.parametrize("seed", range(6))
def test_every_link_reads_back_and_nothing_moves(seed):
    check_random_edits(seed, steps=28)
