"""Measure what a slow or dead channel costs the GM: `python -m benchmarks.channel [--rounds N]`.

Three GMs, each on a pty, play the same lines in turn on twin campaigns of 20,000 entries. Two have
a channel on 127.0.0.1 that already holds the last 1,500. Linux only.
"""

import argparse
import compileall
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median, quantiles

import technoir_tui
from benchmarks import campaigns
from benchmarks.interface import IDLE_SECONDS, TECHNOIR
from benchmarks.ptyprobe import Session
from benchmarks.rows import HEAD, ratio, row
from benchmarks.seats import ENTRIES, LINES, READY
from technoir_tui.channel import poster
from technoir_tui.storage.seats import channel
from tests.channel.discord import Discord

ROUNDS = 6
POSTED = 1_500  # entries
SLOW_SECONDS = 4.0  # before each answer
KEYS = "say Rain"  # typed straight after Enter, while the channel's thread reads the log


def linked_twin(campaign: Path, name: str, discord: Discord) -> Path:
    path = shutil.copytree(campaign, campaign.with_name(name))
    poster.link(path, discord.address)
    link = channel.read_link(path)
    link.since -= POSTED
    channel.write_link(path, link)
    with closing(poster.Poster(path)) as sender:
        sender.send_all()
    return path


def measure(gms: dict[str, Session], rounds: int) -> Iterator[str]:
    enters, keys = defaultdict(list), defaultdict(list)
    for line in ["say It rains.", *LINES] * rounds:
        for name, gm in gms.items():
            gm.press(f"\x15{line}")
            enters[name].append(gm.press("\r").ms)
            keys[name] += [gm.press(key).ms for key in KEYS]
    alone = gms["none"]

    def slowest(name: str) -> float:
        return quantiles(keys[name], n=20, method="inclusive")[-1]

    yield HEAD
    for name in ("slow", "dead"):
        yield ratio(f"{name}: Enter", median(enters[name]), median(enters["none"]), "ms", 1.1)
    worst = max(slowest("slow"), slowest("dead"))
    yield ratio("a key, 95th percentile", worst, slowest("none"), "ms", None)
    yield row("more memory", max(gm.rss_mb() for gm in gms.values()) - alone.rss_mb(), " MB", 10)
    cpu = gms["dead"].cpu_ms()
    gms["dead"].drain(IDLE_SECONDS)
    yield row("dead: idle CPU", (gms["dead"].cpu_ms() - cpu) / IDLE_SECONDS / 10, "%", None)


def main(rounds: int = ROUNDS) -> None:
    compileall.compile_dir(Path(technoir_tui.__file__).parent, quiet=1)  # as an installer does
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        slow, dead = stack.enter_context(Discord()), stack.enter_context(Discord())
        path = campaigns.build(Path(folder, "none"), ENTRIES).path
        paths = [path, linked_twin(path, "slow", slow), linked_twin(path, "dead", dead)]
        slow.delay, dead.down = SLOW_SECONDS, True
        slow.requests, dead.requests = [], []
        gms = {e.name: stack.enter_context(Session([*TECHNOIR, "play", str(e)])) for e in paths}
        for gm in gms.values():
            gm.wait_ready(READY, quiet=1)
        print(*measure(gms, rounds), sep="\n", flush=True)
        assert slow.requests and dead.requests, "a channel was never tried"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    main(parser.parse_args().rounds)
