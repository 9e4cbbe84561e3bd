"""Measure the plot map's layout: `python -m benchmarks.maps [--show]`.

Crossings and links are read back from the drawn characters. Times are process CPU time.
"""

import argparse
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from typing import NamedTuple, TypeVar

from benchmarks.readback import KINDS, Reading, links_of, read
from technoir_tui.diagram import Box, Graph, Layout, MapLine, Picture, draw, tidy, update

MAPS = Path(__file__).parent.parent / "tests" / "data" / "maps"
RANDOM_MAPS, RANDOM_NODES = 30, 20
T = TypeVar("T")


class Drawn(NamedTuple):
    picture: Picture
    reading: Reading
    exact: bool


class Trial(NamedTuple):
    grown: Drawn
    tidied: Drawn
    moved: int
    link_ms: list[float]
    tidy_ms: float
    open_ms: float


def stored_steps(name: str) -> Iterator[Graph]:
    """One of the sample maps after each step of its growth."""
    boxes: list[Box] = []
    lines: list[MapLine] = []
    for row in (MAPS / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if match := re.fullmatch(r'node (\w+) "(.+)"', row):
            boxes.append(Box(match[2], match[2], match[1]))
        elif match := re.fullmatch(r'link "(.+)" (<?)> "(.+)": (.*)', row):
            number = len(lines) + 1
            lines.append(
                MapLine(f"l{number}", number, match[1], match[3], bool(match[2]), match[4])
            )
        else:
            continue
        yield Graph(tuple(boxes), tuple(lines))


def random_steps(seed: int, nodes: int = RANDOM_NODES, labelled: bool = False) -> Iterator[Graph]:
    """Nine nodes in ten link to an older one, and half are followed by a link between any two.

    Half of the choices favour nodes by the links that they have, which makes hubs. Labels are drawn
    from the large sample map's, by dice of their own.
    """
    random, wording = Random(seed), Random(seed)
    labels = [line.label for line in [*stored_steps("large")][-1].lines] if labelled else [""]
    boxes: list[Box] = []
    lines: list[MapLine] = []

    def link(start: str) -> Graph:
        pool = [box.id for box in boxes]
        if random.random() < 0.5:
            pool += [end for line in lines for end in (line.start, line.end)]
        end = random.choice([other for other in pool if other != start])
        number = len(lines) + 1
        mutual, label = random.random() < 0.2, wording.choice(labels)
        lines.append(MapLine(f"l{number}", number, start, end, mutual, label))
        return Graph(tuple(boxes), tuple(lines))

    for index in range(nodes):
        boxes.append(Box(f"n{index}", f"Node {index}", random.choice(KINDS)))
        yield Graph(tuple(boxes), tuple(lines))
        if index and random.random() < 0.9:
            yield link(boxes[-1].id)
        if index > 1 and random.random() < 0.5:
            yield link(random.choice(boxes).id)


def timed(function: Callable[..., T], *arguments: object) -> tuple[T, float]:
    start = process_time()
    result = function(*arguments)
    return result, (process_time() - start) * 1000


def inspect(layout: Layout, graph: Graph) -> Drawn:
    picture = draw(layout, graph)
    reading = read(picture, graph)
    return Drawn(picture, reading, reading.links == links_of(graph))


def reopen(data: object, graph: Graph) -> str:
    return draw(update(Layout.from_data(data), graph), graph).text()


def run(steps: Iterator[Graph]) -> Trial:
    layout, link_ms, moved = Layout(), [], 0
    for graph in steps:
        before = layout
        layout, ms = timed(update, layout, graph)
        moved += sum(layout.places[box_id] != slot for box_id, slot in before.places.items())
        if len(graph.lines) > len(link_ms):
            link_ms.append(ms)
    _, open_ms = timed(reopen, layout.to_data(), graph)
    tidied, tidy_ms = timed(tidy, layout, graph)
    return Trial(inspect(layout, graph), inspect(tidied, graph), moved, link_ms, tidy_ms, open_ms)


def spread(values: list[float]) -> str:
    """One value, or the median and the worst of several."""
    return f"{values[0]:.0f}" if len(values) == 1 else f"{median(values):.0f} / {max(values):.0f}"


def figures(trials: list[Trial]) -> dict[str, str]:
    rows = {}
    for stage, drawn in (
        ("grown", [trial.grown for trial in trials]),
        ("tidied", [trial.tidied for trial in trials]),
    ):
        readings = [each.reading for each in drawn]
        links = sum(len(reading.links) for reading in readings)
        rows |= {
            f"{stage}: columns": spread([each.picture.width for each in drawn]),
            f"{stage}: rows": spread([each.picture.height for each in drawn]),
            f"{stage}: crossings": spread([reading.crossings for reading in readings]),
            f"{stage}: links as stubs": str(sum(reading.stubbed for reading in readings)),
            f"{stage}: links listed": str(sum(reading.listed for reading in readings)),
            f"{stage}: read back": f"all {links}" if all(each.exact for each in drawn) else "WRONG",
        }
    return rows | {
        "nodes moved by growth": str(sum(trial.moved for trial in trials)),
        "adding a link, ms": spread([ms for trial in trials for ms in trial.link_ms]),
        "`tidy`, ms": spread([trial.tidy_ms for trial in trials]),
        "opening and drawing, ms": spread([trial.open_ms for trial in trials]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print the sample maps too")
    show = parser.parse_args().show
    trials = {name: [run(stored_steps(name))] for name in ("small", "medium", "large")}
    if show:
        for (trial,) in trials.values():
            print(trial.grown.picture.text(), trial.tidied.picture.text(), sep="\n\n", end="\n\n")
    trials[f"{RANDOM_MAPS} random"] = [run(random_steps(seed)) for seed in range(RANDOM_MAPS)]
    columns = [figures(each) for each in trials.values()]
    print("| median / worst |", " | ".join(trials), "|")
    print("|---" * (len(columns) + 1) + "|")
    for row in columns[0]:
        print(f"| {row} |", " | ".join(column[row] for column in columns), "|")


if __name__ == "__main__":
    main()
