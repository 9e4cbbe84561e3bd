"""What ten times the input costs: `python -m benchmarks.growth [WORD ...]`.

Each row is measured on a fresh campaign at a small and a large size. Times are CPU time.
Words choose the rows whose titles hold them, so `N` chooses all.
"""

import gc
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import campaigns
from technoir_tui import Table
from technoir_tui.commands.language import parser
from technoir_tui.reports import chronicle
from technoir_tui.reports.formats import text
from technoir_tui.reports.map.drawings import LongWorkError
from technoir_tui.storage.log.queries import Query

BAO = "pc Bao soldier soldier escort: tough, watchful, charming"
ROLL = "! act bao shoot agent1 dice=665: hit {}"
GROUP = 40
SCREENFUL = 60  # passages


def milliseconds(work: Callable[[], object]) -> float:
    gc.collect()  # or a short piece of work may pay for all that came before it
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def log_written(line: str, path: Path, count: int) -> float:
    """The kilobytes that so many such lines add to the log."""

    def size() -> int:
        return sum(file.stat().st_size for file in table.log.files())

    table = Table.create(path, "port-ashen")
    for each in (BAO, "connect bao marrow loyal", "session", "node marrow"):
        table.run(each)
    before = size()
    for number in range(count):
        table.run(line.format(number))
    return (size() - before) / 1000


def with_a_hand_made_map(path: Path, links: int) -> Table:
    """Three nodes to ten links, written into campaign.toml with no drawing."""
    Table.create(path).run(". Before.")
    rng, nodes = Random(1), round(0.3 * links)
    with (path / "campaign.toml").open("a") as file:
        for node in range(nodes):
            file.write(f'[map.nodes.x{node}]\nname = "Node {node}"\nkind = "event"\n')
        for link in range(1, links + 1):
            start, end = rng.sample(range(nodes), 2)
            file.write(
                f'[map.links.y{link}]\nnumber = {link}\nstart = "x{start}"\nend = "x{end}"\n'
            )
    return Table.open(path)


def first_note(path: Path, links: int) -> float:
    table = with_a_hand_made_map(path, links)
    return milliseconds(lambda: table.run(". A note."))


def mentions(query: Query, most: int | None, path: Path, entries: int) -> float:
    log = campaigns.build(path, entries).log
    return milliseconds(lambda: list(islice(chronicle.newest_first(log, query), most)))


def with_npcs(path: Path, count: int) -> Table:
    """Each has been met, and has an object with an adjective on it, and a relationship."""
    table = Table.create(path)
    table.run(BAO)
    for group in "ABCDEFGHIJ"[: count // GROUP]:
        table.run(f"npc {group}gent x{GROUP} soldier: bored")
        table.run(f"reveal {group}gent")
        table.run(f"give {group}gent Gun: loud")
        table.run(f"adj {group}gent sticky toward=bao: wary")
        table.run(f"adj {group}gent1 sticky on=gun: jammed")
    return table


def show_npcs(path: Path, count: int) -> float:
    with_npcs(path, count)
    return median(milliseconds(lambda: text.as_text(Table.open(path).view())) for _ in range(5))


def line_among_npcs(line: str, path: Path, count: int) -> float:
    table = with_npcs(path, count)
    return median(milliseconds(partial(table.run, line.format(each))) for each in range(5))


def reveal_links(path: Path, links: int) -> float:
    """One line that reveals them all, up to the layout, which is made outside the lock."""

    def run() -> None:
        with suppress(LongWorkError):
            table.commit(line, {}, wait=False)

    table = with_a_hand_made_map(path, links)
    table.run("reveal " + ",".join(f'"{node.name}"' for node in table.campaign.map.nodes.values()))
    line = parser.parse("reveal link " + ",".join(map(str, range(1, links + 1))))
    return milliseconds(run)


NOOR, NOBODY = Query(about="c1", name="Noor"), Query(about="c0", name="Nobody Known")

# A title, the small and the large size, and what measures it.
ROWS: list[tuple[str, int, int, Callable[[Path, int], float]]] = [
    ("log for N favors, KB", 50, 500, partial(log_written, "! favor bao marrow ride")),
    ("log for N adjectives, KB", 20, 200, partial(log_written, "adj bao: wet {}")),
    ("log for N jots on a node, KB", 20, 200, partial(log_written, "jot marrow: Rumor no. {}.")),
    ("a note beside N hand-made links, ms", 100, 999, first_note),
    ("`show` with N NPCs, ms", 40, 400, show_npcs),
    ("a roll among N NPCs, ms", 40, 400, partial(line_among_npcs, ROLL)),
    ("revealing N links, less layout, ms", 32, 323, reveal_links),
    ("the last 60 mentions in N entries, ms", 2000, 20000, partial(mentions, NOOR, SCREENFUL)),
    ("all mentions in N entries, ms", 2000, 20000, partial(mentions, NOOR, None)),
    ("no mention in N entries, ms", 2000, 20000, partial(mentions, NOBODY, None)),
]


# The words that choose the rows of docs/performance.md.
HEADLINES = ["favors", "NPCs", "all mentions"]


def main(words: list[str]) -> None:
    print("| | N | Cost | Ratio |\n|---|---|---|---|")
    for title, few, many, measure in ROWS:
        if not any(word in title for word in words):
            continue
        with tempfile.TemporaryDirectory() as folder:
            small, large = (measure(Path(folder, str(size)), size) for size in (few, many))
        print(f"| {title} | {many:,} | {large:,.0f} | {large / small:.1f} |")


if __name__ == "__main__":
    main(sys.argv[1:] or HEADLINES)
