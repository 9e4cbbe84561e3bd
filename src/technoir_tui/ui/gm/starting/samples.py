"""The demo and the tutorial, each on a scratch campaign."""

import shutil
from pathlib import Path

from technoir_tui.storage.files import shipped
from technoir_tui.table import Table
from technoir_tui.ui.gm.game import Game
from technoir_tui.ui.gm.tutorial import Coach
from technoir_tui.ui.toolkit.page import Host

SAMPLE = "the-drowned-ledger"


def demo(host: Host, scratch: Path) -> Game:
    # Contents only: the shipped files may be read-only.
    for source in (folder := shipped("campaigns") / SAMPLE).rglob("*.toml"):
        copy = scratch / SAMPLE / source.relative_to(folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
    game = Game(host, Table.open(scratch / SAMPLE))
    game.notify("A scratch copy: try anything. Esc twice, then a, rolls an action by form.")
    return game


def tutorial(host: Host, scratch: Path) -> Game:
    return Game(host, Table.create(scratch / "Tutorial", "port-ashen"), Coach())
