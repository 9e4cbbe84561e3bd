"""A frozen campaign of format 2, which every release must open whole. Never make it afresh."""

import json
import shutil
import tomllib
from contextlib import suppress
from dataclasses import replace

import pytest

from technoir_tui import MalformedError, StorageError, Table
from technoir_tui.commands.amending.memory import Meaning
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.city import City
from technoir_tui.rules.model.handbook import Handbook
from technoir_tui.storage.campaign.state import State
from technoir_tui.storage.log.entries import Entry
from tests.shell import technoir
from tests.storage.stored_fields import declared, used
from tests.support import DATA, Game, cut_to, script_lines

FROZEN = DATA / "format-2"
CAMPAIGNS = (DATA / "format-1" / "campaign", FROZEN / "campaign", FROZEN / "torn")


@pytest.fixture
def frozen(tmp_path):
    return Game(Table.open(shutil.copytree(FROZEN / "campaign", tmp_path / "campaign")))


def read_toml(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def stored_in(folder):
    """Its entries, cities and house rules, and each state back to its start."""
    table = Table.open(folder)
    for record in table.log.backward():
        copies = tuple(record.revisions())
        for entry in (replace(record.entry, revised=copies), *(each.entry for each in copies)):
            yield from (entry, Meaning.from_data(entry.resolved))
    yield from (City.model_validate(read_toml(path)) for path in folder.glob("cities/*.toml"))
    yield from (Handbook.model_validate(read_toml(path)) for path in folder.glob("house.toml"))
    with suppress(MalformedError, StorageError):
        while True:
            yield table.campaign
            table.undo()


def test_every_stored_field_is_used_by_a_frozen_campaign(tmp_path):
    """A field added after format 2's release needs a new format, and a frozen campaign of it."""
    unused = set().union(*map(declared, (Campaign, City, Handbook, Entry, Meaning)))
    for number, folder in enumerate(CAMPAIGNS):
        unused -= used(list(stored_in(shutil.copytree(folder, tmp_path / str(number)))))
    assert not unused, ", ".join(sorted(unused))


@pytest.mark.parametrize(("name", "players"), [("state", False), ("players", True)])
def test_it_opens_whole(frozen, name, players):
    expected = json.loads((FROZEN / f"{name}.json").read_text())
    assert cut_to(frozen.table.show(players=players), expected) == expected


def test_a_save_would_keep_every_key(frozen):
    written = read_toml(FROZEN / "campaign" / "campaign.toml")
    del written["format"], written["seq"]
    saved = State.of(frozen.table.campaign, frozen.table.state.drawing).document
    assert cut_to(saved, written) == written


def test_its_log_is_read_as_mended(frozen):
    assert "by hand" not in technoir("check", frozen.table.path)
    log = technoir("log", frozen.table.path)
    for words in ("Bao gets 3 Kreds", "Kit: I pay the toll.", "It was weighed three times."):
        assert words in log
    assert "A slip." not in technoir("export", frozen.table.path, "--no-mechanics")
    theirs = technoir("log", frozen.table.path, "--players")
    assert "The toll went up." in theirs
    for secret in ("rigged", "greedy", "This never happened"):
        assert secret not in theirs


def test_its_cities_prep_and_house_rules_are_read(frozen):
    assert frozen.table.campaign.characters["tollgate/keeper"].name == "Widow Pyke"
    assert "rigged the scales" in frozen.play("truth")
    assert "They keep two books." in frozen.play("about collectors")
    frozen.play("buy kit harpoon\ntravel tollgate\nseed dice=13/21/31")
    assert frozen.nodes[-3:] == ["Widow Pyke", "Toll Riot", "Collectors"]
    assert frozen.sheet("Kit")["objects"][-1]["tags"] == [{"name": "barbed", "state": "working"}]


def test_it_undoes_to_its_start_and_redoes(frozen):
    lines = script_lines((FROZEN / "script.txt").read_text())
    standing, end = len(lines) - 2 * lines.count("undo"), frozen.state
    frozen.play(f"undo {standing}")
    frozen.refuses("undo", MalformedError, "nothing to undo")
    state = frozen.state
    assert (state["session"], state["characters"], state["map"]["nodes"]) == (0, [], [])
    frozen.play(f"redo {standing}")
    assert frozen.state == end


def test_a_torn_log_keeps_its_undone_words_from_the_players():
    theirs = technoir("log", FROZEN / "torn", "--players")
    assert "Play goes on." in theirs
    assert "taken back" not in theirs
