"""Frozen campaigns of format 3, which every release must open whole. Never make them afresh."""

import json
import re
import shutil
import tomllib

import pytest

from technoir_tui import Table
from technoir_tui.storage.campaign.state import State
from tests.shell import technoir
from tests.support import DATA, Game, cut_to

FROZEN = DATA / "format-3"
each_campaign = pytest.mark.parametrize("name", sorted(each.stem for each in FROZEN.glob("*.json")))


@pytest.fixture
def opened(tmp_path):
    return lambda name: Game(Table.open(shutil.copytree(FROZEN / name, tmp_path / name)))


@each_campaign
def test_it_opens_whole(opened, name):
    table, expected = opened(name).table, json.loads((FROZEN / f"{name}.json").read_text())
    assert cut_to({"gm": table.show(), "players": table.show(players=True)}, expected) == expected
    assert technoir("check", table.path).endswith("can be used.\n")


@each_campaign
def test_a_save_would_keep_every_key(opened, name):
    table = opened(name).table
    written = tomllib.loads((table.path / "campaign.toml").read_text(encoding="utf-8"))
    for key in ("format", "seq", "taken_back"):
        written.pop(key, None)
    assert cut_to(State.of(table.campaign, table.state.drawing).document, written) == written


def test_its_secrets_stay_kept_until_they_are_revealed(opened):
    game = opened("knowledge")
    theirs = technoir("export", game.table.path, "--players")
    assert "Waiter 2" in theirs
    assert re.findall(r"\b(?:Assassin|Viper|Moth|traced)\b", theirs) == []
    assert "Doctor Okoro proves to be Viper." in game.play("reveal viper offstage")


def test_a_round_that_was_held_back_is_announced(opened):
    assert "Round 3." in opened("announcements").play("apply: cut")
