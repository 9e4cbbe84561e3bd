"""Measure the plot map's layout: `python -m benchmarks.maps [--all] [--show]`.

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

from benchmarks.readback import KINDS, Reading, is_exact, read
from technoir_tui import diagram
from technoir_tui.diagram import Box, Graph, Layout, MapLine, Picture, draw, tidy, update

MAPS = Path(__file__).parent.parent / "tests" / "data" / "maps"
RANDOM_MAPS, RANDOM_NODES = 30, 20
# The windows that the labelled drawings are made for. The large map fits none, and scrolls.
SMALL_ROOM, WIDE_ROOM = (118, 28), (198, 56)
# The rows that docs/performance.md has; `--all` prints the rest too.
HEADLINES = (
    "tidied: crossings",
    "tidied: columns",
    "tidied: rows",
    "tidied: read back",
    "least share of labels",
    "adding a link, ms",
    "`tidy`, ms",
)
T = TypeVar("T")


class Drawn(NamedTuple):
    picture: Picture
    reading: Reading
    exact: bool


class Trial(NamedTuple):
    grown: Drawn
    untangled: Drawn  # grown, taking the gentle tidy each time that it was offered
    tidied: Drawn
    labelled: Drawn  # the tidied one
    offers: int
    moved: int
    link_ms: list[float]
    tidy_ms: float
    open_ms: float
    label_ms: float
    offer_ms: list[float]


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
    return read_back(draw(layout, graph), graph)


def read_back(picture: Picture, graph: Graph) -> Drawn:
    reading = read(picture, graph)
    return Drawn(picture, reading, is_exact(reading, graph))


def draw_labelled(layout: Layout, graph: Graph, room: tuple[int, int]) -> Picture:
    spacing = diagram.scrolling_spacing(layout, graph, room)
    return diagram.paint(diagram.labelled(layout, graph, spacing, room=room))


def reopen(data: object, graph: Graph) -> str:
    return draw(update(Layout.from_data(data), graph), graph).text()


def grow_gently(steps: list[Graph]) -> tuple[Layout, int, list[float]]:
    """The layout, how often the gentle tidy was offered, and the time of each look for one."""
    layout, offers, offer_ms = Layout(), 0, []
    for graph in steps:
        layout = update(layout, graph)
        if len(graph.lines) == len(offer_ms):
            continue
        offer, ms = timed(diagram.worth_untangling, layout, graph)
        offer_ms.append(ms)
        if offer:
            layout, offers = offer.layout, offers + 1
    return layout, offers, offer_ms


def run(growth: Iterator[Graph], room: tuple[int, int] = WIDE_ROOM) -> Trial:
    steps = list(growth)
    layout, link_ms, moved = Layout(), [], 0
    for graph in steps:
        before = layout
        layout, ms = timed(update, layout, graph)
        moved += sum(layout.places[box_id] != slot for box_id, slot in before.places.items())
        if len(graph.lines) > len(link_ms):
            link_ms.append(ms)
    _, open_ms = timed(reopen, layout.to_data(), graph)
    tidied, tidy_ms = timed(tidy, layout, graph)
    labelled, label_ms = timed(draw_labelled, tidied, graph, room)
    untangled, offers, offer_ms = grow_gently(steps)
    return Trial(
        grown=inspect(layout, graph),
        untangled=inspect(untangled, graph),
        tidied=inspect(tidied, graph),
        labelled=read_back(labelled, graph),
        offers=offers,
        moved=moved,
        link_ms=link_ms,
        tidy_ms=tidy_ms,
        open_ms=open_ms,
        label_ms=label_ms,
        offer_ms=offer_ms,
    )


def spread(values: list[float]) -> str:
    """One value, or the median and the worst of several."""
    return f"{values[0]:.0f}" if len(values) == 1 else f"{median(values):.0f}/{max(values):.0f}"


def count_links(reading: Reading) -> int:
    return len(reading.links) + reading.labels.total()


def stage_figures(drawn: list[Drawn]) -> dict[str, str]:
    readings = [each.reading for each in drawn]
    links = sum(map(count_links, readings))
    return {
        "columns": spread([each.picture.width for each in drawn]),
        "rows": spread([each.picture.height for each in drawn]),
        "crossings": spread([reading.crossings for reading in readings]),
        "links as stubs": str(sum(reading.stubbed for reading in readings)),
        "links listed": str(sum(reading.listed for reading in readings)),
        "read back": f"all {links}" if all(each.exact for each in drawn) else "WRONG",
    }


def figures(trials: list[Trial]) -> dict[str, str]:
    rows = {}
    for stage in ("grown", "untangled", "tidied", "labelled"):
        found = stage_figures([getattr(trial, stage) for trial in trials])
        rows |= {f"{stage}: {name}": value for name, value in found.items()}
    labelled = [trial.labelled.reading for trial in trials]
    shares = [reading.labels.total() / count_links(reading) for reading in labelled]
    return rows | {
        "labels on their lines": str(sum(reading.labels.total() for reading in labelled)),
        "least share of labels": f"{min(shares):.0%}",
        "gentle tidies offered": spread([trial.offers for trial in trials]),
        "nodes moved by growth": str(sum(trial.moved for trial in trials)),
        "adding a link, ms": spread([ms for trial in trials for ms in trial.link_ms]),
        "`tidy`, ms": spread([trial.tidy_ms for trial in trials]),
        "finding a gentle tidy, ms": spread([ms for trial in trials for ms in trial.offer_ms]),
        "opening and drawing, ms": spread([trial.open_ms for trial in trials]),
        "labelling and drawing, ms": spread([trial.label_ms for trial in trials]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print the sample maps too")
    parser.add_argument("--all", action="store_true", help="print every figure of every stage")
    asked = parser.parse_args()
    rooms = {"small": SMALL_ROOM, "medium": WIDE_ROOM, "large": WIDE_ROOM}
    trials = {name: [run(stored_steps(name), room)] for name, room in rooms.items()}
    if asked.show:
        for (trial,) in trials.values():
            for drawn in (trial.grown, trial.tidied, trial.labelled):
                print(drawn.picture.text(), end="\n\n")
    trials[f"{RANDOM_MAPS} random"] = [
        run(random_steps(seed, labelled=True)) for seed in range(RANDOM_MAPS)
    ]
    columns = [figures(each) for each in trials.values()]
    print("| median/worst |", " | ".join(trials), "|")
    print("|---" * (len(columns) + 1) + "|")
    for row in columns[0] if asked.all else HEADLINES:
        print(f"| {row} |", " | ".join(column[row] for column in columns), "|")


if __name__ == "__main__":
    main()
