"""A frozen campaign of format 1, which every release must open whole. Never make it afresh."""

import json
import shutil
import tomllib

import pytest

from technoir_tui import MalformedError, Table
from technoir_tui.errors import ForbiddenError
from technoir_tui.storage.campaign.state import State
from tests.shell import technoir
from tests.support import DATA, Game, cut_to, script_lines

FROZEN = DATA / "format-1"


@pytest.fixture
def frozen(tmp_path):
    return Game(Table.open(shutil.copytree(FROZEN / "campaign", tmp_path / "campaign")))


@pytest.mark.parametrize(("name", "players"), [("state", False), ("players", True)])
def test_it_opens_whole(frozen, name, players):
    expected = json.loads((FROZEN / f"{name}.json").read_text())
    assert cut_to(frozen.table.show(players=players), expected) == expected


def test_a_save_would_keep_every_key(frozen):
    written = tomllib.loads((FROZEN / "campaign" / "campaign.toml").read_text())
    del written["format"], written["seq"]
    saved = State.of(frozen.table.campaign, frozen.table.state.drawing).document
    assert cut_to(saved, written) == written


def test_its_log_maps_cities_and_house_rules_are_read(frozen):
    path = frozen.table.path
    assert "by hand" not in technoir("check", path)
    log = technoir("log", path)
    for words in ("Marrow has two copies.", "He aimed for the tire.", "undone: » This never"):
        assert words in log
    assert "A slip." not in log
    assert "Dry Dock Fire ↔ Tidewall Mutual: paid for" in technoir("map", path, "--story", 1)
    frozen.play("! buy sakal bell\nnode okoro")
    assert frozen.sheet("Šakal O'Hara")["objects"][0]["name"] == "Bell"


def test_it_plays_on_from_the_action_that_waits(frozen):
    frozen.play("! apply to=guard3 fleeting: wavering\nend session\nsession")
    assert (frozen.state["session"], frozen.state["action"]) == (3, None)
    assert frozen.adjectives("Guard 1", "relationship") == [("loyal", "sticky")]


def test_it_undoes_all_the_way_to_its_start(frozen):
    lines = script_lines((FROZEN / "script.txt").read_text())
    # Each undo cancels a line and each redo an undo. A hand edit and a note follow the script.
    standing = len(lines) - 2 * lines.count("undo") + 2
    frozen.play("undo\n" * standing)
    frozen.refuses("undo", MalformedError, "nothing to undo")
    state = frozen.state
    assert (state["session"], state["characters"], state["map"]["nodes"]) == (0, [], [])
    assert state["city"] == "Port Ashen"


def test_a_mend_does_not_reprice_a_purchase_unasked(frozen):
    while frozen.table.campaign.session:  # only the latest session can be mended
        frozen.play("! undo")
    house = frozen.table.path / "house.toml"
    house.write_text(house.read_text().replace('"barbed", "silent"', '"barbed"'))
    kreds = frozen.sheet("Bao")["kreds"]
    frozen.play("amend 7: set bao player=Max")
    assert frozen.sheet("Bao")["kreds"] == kreds
    frozen.refuses("amend 7: earn bao 5", ForbiddenError, "buy bao harpoon.*today's catalogue")
    frozen.play("! amend 7: earn bao 5")
    assert frozen.sheet("Bao")["kreds"] == kreds + 5 + 1  # a Kred to a tag
