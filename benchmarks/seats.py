"""Measure the players' pages: `python -m benchmarks.seats [--rounds N]`. Linux only.

Two GMs, each on a pty, play the same lines in turn on twin campaigns of 20,000 entries. One of them
serves eight Chromium sessions. The browsers run on this machine too, and take its CPU.
"""

import argparse
import compileall
import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser, Page, sync_playwright

import technoir_tui
from benchmarks import campaigns
from benchmarks.browser import PHONE, launch
from benchmarks.interface import IDLE_SECONDS, TECHNOIR
from benchmarks.ptyprobe import Session
from benchmarks.rows import HEAD, ratio, row
from technoir_tui.storage.seats import beacons

ROUNDS = 10
ENTRIES = 20_000
READY = "? help"
OPEN = ("table", "table", "table", "me", "me", "case", "case")  # and the table's own link
# Each changes what all eight show.
LINES = (
    "say The door gives way.",
    "act bao shoot repo1 +watchful dice=521/6",
    "apply sticky: winged",
    "undo 3",
)
STAMP_CHANGES = """new MutationObserver(() => (window.changedAt ??= Date.now()))
    .observe(document.body, {subtree: true, childList: true, characterData: true})"""
SIZES = """performance.getEntries().filter((each) => "decodedBodySize" in each)
    .filter((each) => !/map.svg|events/.test(each.name))
    .map((each) => each.transferSize)"""


class Server:
    """The GM's child process, as /proc shows it."""

    def __init__(self, gm: Session) -> None:
        pid = gm.process.pid
        self._pid = int(Path(f"/proc/{pid}/task/{pid}/children").read_text())

    def cpu_seconds(self) -> float:
        return time.clock_gettime((~self._pid << 3) | 2)

    def peak_mb(self) -> float:
        status = Path(f"/proc/{self._pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def links_of(campaign: Path) -> tuple[str, list[str]]:
    links = json.loads(subprocess.check_output([*TECHNOIR, "seats", campaign, "--json"]))
    base = beacons.read(campaign).base
    return base + links["table"], [base + path for path in links["seats"].values()]


def first_visit(browser: Browser, url: str) -> Page:
    page = browser.new_context(**PHONE).new_page()
    page.goto(url)
    page.wait_for_selector("body[data-live=yes]")
    page.evaluate(STAMP_CHANGES)
    return page


def weight(page: Page) -> float:
    """In KB, as sent."""
    return sum(page.evaluate(SIZES)) / 1000


def enter(gm: Session, line: str) -> tuple[float, float]:
    """When Enter was pressed, by the browsers' clock, and how long the GM's screen took."""
    gm.press(f"\x15{line}")
    pressed = time.time() * 1000
    return pressed, gm.press("\r", quiet=0.4).ms


def last_arrival(pages: list[Page]) -> float:
    take = "async () => { while (!window.changedAt) await new Promise((go) => setTimeout(go, 20));"
    take += "const at = changedAt; changedAt = null; return at; }"
    return max(page.evaluate(take) for page in pages)


def measure(
    browser: Browser, alone: Session, gm: Session, path: Path, rounds: int
) -> Iterator[str]:
    gm.until(lambda: beacons.read(path).base)
    server, (tv, seats) = Server(gm), links_of(path)
    urls = [tv, *(seats[n % len(seats)] + page for n, page in enumerate(OPEN))]
    pages = [first_visit(browser, url) for url in urls]
    heaviest = max(map(weight, pages))
    pages[1].request.get(f"{seats[0]}log?q={campaigns.OLDEST_WORD}")  # reads the whole log
    gm.drain(1)

    unserved, served, delays = [], [], []
    for line in LINES * rounds:
        unserved.append(enter(alone, line)[1])
        pressed, took = enter(gm, line)
        served.append(took)
        delays.append(last_arrival(pages) - pressed)
    cpu = server.cpu_seconds()
    gm.drain(IDLE_SECONDS)
    idle = (server.cpu_seconds() - cpu) / IDLE_SECONDS * 100

    slow = quantiles(delays, n=20, method="inclusive")[-1]
    usual = f" (median {median(delays):.0f} ms)"
    yield HEAD
    yield row("Enter to all browsers, 95th percentile", slow, " ms", 300, usual)
    yield row("the server's peak memory", server.peak_mb(), " MB", 75)
    yield row("the server idle: CPU", idle, "%", 1)
    yield ratio("the GM's Enter", median(served), median(unserved), "ms", 1.3)
    yield row("a first visit, without the map", heaviest, " KB", 60)


def main(rounds: int = ROUNDS) -> None:
    compileall.compile_dir(Path(technoir_tui.__file__).parent, quiet=1)  # as an installer does
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = campaigns.build(Path(folder, "served"), ENTRIES).path
        twin = shutil.copytree(path, Path(folder, "alone"))
        with (
            launch(playwright) as browser,
            Session([*TECHNOIR, "play", str(twin)]) as alone,
            Session([*TECHNOIR, "play", str(path), "--serve", "--port", "0"]) as gm,
        ):
            alone.wait_ready(READY)
            gm.wait_ready(READY)
            print(*measure(browser, alone, gm, path, rounds), sep="\n", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    main(parser.parse_args().rounds)
