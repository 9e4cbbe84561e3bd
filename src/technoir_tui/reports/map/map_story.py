"""The plot map as a story: a walk outward from one node that meets every link once."""

from collections import deque
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from typing import Literal

from technoir_tui.rules.model.plot_map import Link, Node, PlotMap

# Deeper branches would leave their words no room in 80 columns, so the walk starts afresh.
MAX_DEPTH = 6


@dataclass
class Branch:
    """A node as the walk comes to it."""

    node: Node
    link: Link | None = None  # that led here; a root has none
    # Where the node's other links are told, if not under this branch.
    elsewhere: Literal["", "above", "below"] = ""
    children: list["Branch"] = field(default_factory=list)

    @property
    def key(self) -> str:
        """No two branches of a story share it."""
        return self.link.id if self.link else self.node.id

    def descendants(self) -> Iterator["Branch"]:
        for child in self.children:
            yield child
            yield from child.descendants()


def story(chart: PlotMap, start: str = "", only: Set[str] | None = None) -> list[Branch]:
    """The walk from `start`, then from the busiest node of each part that it did not reach."""
    links: dict[str, list[Link]] = {key: [] for key in chart.nodes if only is None or key in only}
    for link in chart.links.values():
        if link.start in links and link.end in links:
            links[link.start].append(link)
            links[link.end].append(link)
    walk = _Walk(chart, links)
    starts = sorted(links, key=lambda key: (key != start, -len(links[key])))
    return [root for key in starts for root in walk.trees_from(key)]


class _Walk:
    def __init__(self, chart: PlotMap, links: dict[str, list[Link]]) -> None:
        self._nodes, self._links = chart.nodes, links
        self._met: set[str] = set()
        self._told: set[str] = set()  # links
        self._put_off: deque[str] = deque()

    def trees_from(self, key: str) -> Iterator[Branch]:
        if key in self._met:
            return
        yield self._grow(Branch(self._nodes[key]), 0)
        while self._put_off:
            yield self._grow(Branch(self._nodes[self._put_off.popleft()]), 0)

    def _grow(self, branch: Branch, depth: int) -> Branch:
        here = branch.node.id
        self._met.add(here)
        for link in self._links[here]:
            if link.id not in self._told and link.other(here) not in self._put_off:
                branch.children.append(self._follow(link, link.other(here), depth + 1))
        return branch

    def _follow(self, link: Link, there: str, depth: int) -> Branch:
        self._told.add(link.id)
        branch = Branch(self._nodes[there], link)
        if there in self._met:
            branch.elsewhere = "above"
        elif depth < MAX_DEPTH or all(each.id in self._told for each in self._links[there]):
            self._grow(branch, depth)
        else:
            branch.elsewhere = "below"
            self._put_off.append(there)
        return branch
