"""How the campaigns here and their expected output were made. Once released, never run this again.

Each script makes one. A line that starts with `NAME> ` is that seat's, and a TOML file beside a
script is its house rules.
"""

import json
import random
import re
import shutil
from pathlib import Path

from technoir_tui import Table
from tests.support import script_lines

HERE = Path(__file__).parent


def play(script):
    folder = HERE / script.stem
    shutil.rmtree(folder, ignore_errors=True)
    table = Table.create(folder, "port-ashen", rng=random.Random(3))
    if script.with_suffix(".toml").exists():
        shutil.copy(script.with_suffix(".toml"), folder / "house.toml")
    for line in script_lines(script.read_text(encoding="utf-8")):
        if seat := re.fullmatch(r"(\w+)> (.*)", line):
            table.run_for(table.seat_of(seat[1]), seat[2], token=str(table.seq))
        else:
            table.run(line)
    return table


def freeze(script):
    table = play(script)
    shown = {"gm": table.show(), "players": table.show(players=True)}
    script.with_suffix(".json").write_text(json.dumps(shown) + "\n", encoding="utf-8")
    for working_file in table.path.glob(".*"):
        if working_file.name != ".gitignore":
            working_file.unlink()


if __name__ == "__main__":
    for each in sorted(HERE.glob("*.txt")):
        freeze(each)
