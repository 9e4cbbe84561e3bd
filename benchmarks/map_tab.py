"""Measure the Plot tab on the medium map, with a long log: `python -m benchmarks.map_tab`.

Each figure is the process CPU time of one key and the frame that follows it, on the GM's page at
200x60 with no terminal behind it.
"""

import gc
import tempfile
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path
from statistics import median

from benchmarks import campaigns
from benchmarks.maps import MAPS, timed
from benchmarks.rows import HEAD, row
from technoir_tui import Table
from technoir_tui.diagram.painting import sketching
from technoir_tui.ui.gm.game import Game
from technoir_tui.ui.toolkit.config import Config

SIZE = 200, 60
ENTRIES, RUNS = 20_000, 7
DRAWING_MS, STEP_MS = 150, 100  # at most


class NoTerminal:
    config = Config()

    def soon(self, work) -> None:
        pass

    def when_idle(self, work) -> None:
        pass

    def suspend(self):
        return nullcontext()


def build(path: Path) -> Table:
    """The map is drawn in session zero, and no later entry touches it: the furthest step back."""
    table = Table.create(path)
    for line in [*(MAPS / "medium.txt").read_text("utf-8").splitlines(), "tidy", "pc Noor"]:
        table.run(line)
    lines = [". The ferry comes in with no lights.", "adj noor sticky: shaken", "scene: The pier"]
    played = [table.log.find(table.run(line).entry.seq).raw for line in lines]
    while (missing := ENTRIES - table.seq) > 0:
        table.run("session")
        campaigns.repeat(table, played, min(missing, campaigns.SESSION) - 1)
    return table


def measure(table: Table) -> dict[str, float]:
    sketching._in_cells.cache_clear()
    page = Game(NoTerminal(), table)

    def press(key: str) -> float:
        return timed(lambda: (page.press(key), page.frame(*SIZE)))[1]

    for key in ("escape", "escape", "5", "1"):
        press(key)
    drawing = press("3")
    return {"the labelled drawing": drawing, "the slowest step back": max(map(press, "[" * 10))}


def main() -> None:
    import_module("technoir_tui.ui.gm.tabs.plot.tab")
    with tempfile.TemporaryDirectory() as folder:
        table = build(Path(folder) / "campaign")
        gc.freeze()  # as the interface does once it has loaded
        runs = [measure(table) for _ in range(RUNS)]
    print(HEAD)
    for name in runs[0]:
        limit = DRAWING_MS if name == "the labelled drawing" else STEP_MS
        print(row(name, median(run[name] for run in runs), " ms", limit))


if __name__ == "__main__":
    main()
