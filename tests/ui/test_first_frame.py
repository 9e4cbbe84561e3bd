"""What is loaded before the first frame, and what just after it."""

import subprocess
import sys

from technoir_tui.commands import FAMILIES

SCRIPT = """
import sys
from types import SimpleNamespace
from technoir_tui.ui import launch
from technoir_tui.ui.toolkit.config import Config

host = SimpleNamespace(config=Config(), soon=lambda work: work(), when_idle=lambda work: None)
game = launch.Game(host, launch.Table.open(sys.argv[1]))
game.frame(80, 24)
print(*sys.modules)
game.warm_up()
game.type_in("")
warm = set(sys.modules)
for key in [*"adj bao: wet", "enter"]:
    game.press(key)
    game.frame(80, 24)
print("late:", *(each for each in set(sys.modules) - warm if each.startswith("technoir_tui")))
"""
LATER = ("diagram", "seats.foresight", "wording.events", "commands.amending.outcome")


def test_the_commands_load_after_the_first_frame_and_before_the_first_key(ashen):
    ashen.table.run("pc Bao soldier soldier escort: tough, watchful, charming")
    told = subprocess.check_output([sys.executable, "-c", SCRIPT, ashen.table.path], text=True)
    first, late = told.splitlines()

    loaded = {each.removeprefix("technoir_tui.") for each in first.split()}
    assert "ui.gm.game" in loaded
    assert not loaded & {*LATER, *(f"commands.{each}" for each in FAMILIES)}
    assert late == "late:"
    assert "wet" in str(ashen.table.show()["characters"])
