"""After a change that is meant: pytest tests/ui/test_snapshots.py --snapshot-update"""

import pytest

from technoir_tui.ui.gm.game import Game
from technoir_tui.ui.host.app import TechnoirApp
from technoir_tui.ui.toolkit.config import Config
from tests.ui.screen import keys_in

SCREENS = {
    "characters": "<escape>1",
    "contention": "<escape>2",
    "plot": "<escape>3",
    "restoration": "<escape>4",
    "log": "<escape>5",
    "city": "<escape>6<down>",
    "prep": "<escape>7",
    "dossier": "<escape>3/ledger<enter>i",
    "action": "<escape>2a1",
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, sample, monkeypatch, name):
    monkeypatch.setattr("technoir_tui.reports.formats.log_text.stamp", lambda _: "21:04")
    app = TechnoirApp(lambda host: Game(host, sample.table), Config())
    assert snap_compare(app, press=keys_in(f"<escape>{SCREENS[name]}"), terminal_size=(80, 24))
