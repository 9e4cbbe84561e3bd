import pytest

from benchmarks.maps import stored_steps
from technoir_tui.diagram import Box, Graph, Layout, MapLine, update


def grow(name: str) -> tuple[Layout, Graph]:
    layout = Layout()
    for graph in stored_steps(name):
        layout = update(layout, graph)
    return layout, graph


@pytest.fixture(scope="session")
def small():
    return grow("small")


@pytest.fixture(scope="session")
def medium():
    return grow("medium")


@pytest.fixture(scope="session")
def large():
    return grow("large")


@pytest.fixture
def hub():
    """Make a graph of one box, `hub`, with a link to or from each of so many others."""

    def make(count: int, label: str = "owes money to") -> Graph:
        boxes = [Box("hub", "Unlicensed Drone Swarm", "threat")]
        lines = []
        for number in range(1, count + 1):
            boxes.append(Box(f"n{number}", f"Witness {number}", "connection"))
            ends = ("hub", f"n{number}")[:: 1 if number % 3 else -1]
            lines.append(MapLine(f"l{number}", number, *ends, number % 5 == 0, label))
        return Graph(tuple(boxes), tuple(lines))

    return make
