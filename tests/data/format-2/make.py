"""How campaign/, torn/ and their expected output were made. Once released, never run this again."""

import json
import random
import re
import shutil
from pathlib import Path
from unittest.mock import patch

from technoir_tui import Table

HERE = Path(__file__).parent


def start(name, city=None):
    shutil.rmtree(HERE / name, ignore_errors=True)
    # Taken for a shipped city, it is stored by its name and not by this folder's path.
    with patch("technoir_tui.storage.campaign.shelf.shipped", return_value=HERE):
        return Table.create(HERE / name, city and str(HERE / city), rng=random.Random(2))


def finish(table):
    for working_file in table.path.glob(".*"):
        if working_file.name != ".gitignore":
            working_file.unlink()


def make_campaign():
    table = start("campaign", "tollgate.toml")
    for line in (HERE / "script.txt").read_text(encoding="utf-8").splitlines():
        if seat := re.fullmatch(r"(\w+)> (.*)", line):
            table.run_for(table.seat_of(seat[1]), seat[2], token=str(table.seq))
        else:
            table.run(line)
    for name, players in (("state", False), ("players", True)):
        text = json.dumps(table.show(players=players), indent=2)
        (HERE / f"{name}.json").write_text(text + "\n", encoding="utf-8")
    finish(table)


def make_torn():
    """A log that lost its end. It is a campaign of its own, since undo stops at the gap."""
    table = start("torn")
    table.run("say This was taken back.")
    table.undo()
    log = table.path / "log" / "session-000.toml"
    log.write_bytes(log.read_bytes()[:-20])
    table = Table.open(table.path)
    table.run("say Play goes on.")
    finish(table)


if __name__ == "__main__":
    make_campaign()
    make_torn()
