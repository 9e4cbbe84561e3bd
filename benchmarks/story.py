"""A dossier and the case file, on a log of 20,000 entries: `python -m benchmarks.story`.

Times are CPU time. A dossier's is the median of three, for the slowest of three subjects. The
case file's is one run of the whole shell command, start-up included.
"""

import resource
import subprocess
import sys
import tempfile
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from statistics import median
from types import SimpleNamespace
from typing import cast

from benchmarks import campaigns
from benchmarks.growth import milliseconds
from benchmarks.rows import HEAD, row
from technoir_tui import Table
from technoir_tui.ui.gm.game import Game
from technoir_tui.ui.toolkit.config import Config
from technoir_tui.ui.toolkit.page import Host

ENTRIES = 20_000
RUNS = 3
# The keys that select a PC, a busy node, and a node that is never mentioned.
SUBJECTS = ("1/noor", "3/ledger", "6/core sample")


def dossier_opens(path: Path, keys: str) -> float:
    """Work that is put off until after the screen is drawn is not run."""
    host = SimpleNamespace(config=Config(), soon=lambda _: None, suspend=nullcontext)
    page = Game(cast(Host, host), Table.open(path))
    for key in ["escape", "escape", *keys, "enter"]:
        page.press(key)
        page.frame(80, 24)

    def open_it() -> None:
        page.press("I")
        if not page.frame(80, 24)[-3].plain.startswith(" Dossier"):
            raise RuntimeError(f"{keys} opened no dossier")

    return milliseconds(open_it)


def about_answers(path: Path, keys: str) -> float:
    table = Table.open(path)
    return milliseconds(partial(table.run, f'about "{keys[2:]}"'))


def case_file(path: Path, *flags: str) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    command = ["export", str(path), "--format", "html", *flags]
    subprocess.run(
        [sys.executable, "-m", "technoir_tui", *command], check=True, capture_output=True
    )
    return 1000 * (used() - before)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = campaigns.build(Path(folder, "long"), ENTRIES).path
        print(HEAD)
        for way, measure in (("its key", dossier_opens), ("`about`", about_answers)):
            slowest = max(median(measure(path, keys) for _ in range(RUNS)) for keys in SUBJECTS)
            print(row(f"a dossier by {way}", slowest, " ms", 200))
        print(row("the GM's case file", case_file(path), " ms", 5000))
        print(row("the players' case file", case_file(path, "--players"), " ms", 5000))


if __name__ == "__main__":
    main()
