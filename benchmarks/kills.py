"""Kill `technoir run` at random instants, and look for losses: `python -m benchmarks.kills [N]`."""

import argparse
import os
import signal
import sys
import tempfile
import time
import tomllib
from collections import Counter
from itertools import takewhile
from pathlib import Path
from random import Random

from technoir_tui import Table, cli
from technoir_tui.storage.inspection import inspect

KILLS = 500
LINES = 200  # more than can be run before the kill
LONGEST_WAIT = 0.04  # seconds after the first acknowledgement: several saves


def killed_run(path: Path, first: int, wait: float) -> int:
    """Run notes and changes numbered from `first`, and give how many were acknowledged."""
    numbers = range(first, first + LINES)
    script = "".join(f"set bao kreds={n}\n" if n % 3 else f". Note {n}.\n" for n in numbers)
    (their_input, typed), (answers, their_output) = os.pipe(), os.pipe()
    os.write(typed, script.encode())
    if not (child := os.fork()):
        run_as_the_shell_would(path, their_input, their_output)
    os.close(their_output)
    with open(answers) as output:
        said = output.readline()
        time.sleep(wait)
        os.kill(child, signal.SIGKILL)
        status = os.waitpid(child, 0)[1]
        said += output.read()
    os.close(their_input)
    os.close(typed)
    assert os.waitstatus_to_exitcode(status) == -signal.SIGKILL, "it ended before the kill"
    # An answer may be followed by word that the last kill left an unfinished entry.
    return sum("unfinished entry" not in line for line in said.split("\n")[:-1])


def run_as_the_shell_would(path: Path, stdin: int, stdout: int) -> None:
    """In a forked process, since starting Python afresh would be most of the time."""
    try:
        sys.stdin, sys.stdout = open(stdin), open(stdout, "w")  # noqa: SIM115 - it is to be killed
        cli.technoir(["run", str(path)])
    finally:
        os._exit(1)


def examine(path: Path, start: int, first: int, acknowledged: int) -> str:
    """Say where the kill fell. Raises if anything is lost or out of step."""
    table = Table.open(path)
    records = takewhile(lambda record: record.seq > start, table.log.backward())
    lines = [record.entry.line for record in records][::-1]
    numbers = [int(line.strip(".").split()[-1].removeprefix("kreds=")) for line in lines]
    assert numbers == list(range(first, first + len(lines))), f"out of order: {lines}"
    assert 0 < acknowledged <= len(lines) <= acknowledged + 1, f"{acknowledged} told: {lines}"
    kreds = table.show()["characters"][0]["kreds"]
    assert kreds == max(n for n in numbers if n % 3), f"{kreds} Kreds after {lines}"
    if (
        tomllib.loads((path / "campaign.toml").read_text())["characters"]
        != (table.state.document["characters"])
    ):
        return "between the log and campaign.toml"
    return "saved, not yet acknowledged" if len(lines) > acknowledged else "before the log's write"


def main(kills: int = KILLS) -> None:
    rng, falls, total = Random(1), Counter[str](), 0
    with tempfile.TemporaryDirectory() as folder:
        table = Table.create(Path(folder) / "kills")
        table.run("pc Bao soldier soldier escort: tough, watchful, charming")
        for _ in range(kills):
            start = table.log.head().seq
            first = 3 * start + 1  # a new number, and one that sets the Kreds
            acknowledged = killed_run(table.path, first, rng.uniform(0, LONGEST_WAIT))
            falls[examine(table.path, start, first, acknowledged)] += 1
            total += acknowledged
        assert not inspect(str(table.path)).faults
        assert all(record.kind != "edit" for record in table.log.backward())
    print(f"{kills:,} kills lost none of {total:,} acknowledged lines.")
    print("They fell:", "; ".join(f"{count:,} {fall}" for fall, count in falls.most_common()) + ".")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=KILLS)
    main(parser.parse_args().kills)
