import json
import re
import shutil
import stat
import subprocess
import sys

import pytest

from technoir_tui.storage.seats import beacons, keys
from technoir_tui.storage.seats.beacons import Beacon, Presence
from tests.shell import technoir
from tests.support import CREW, DATA


@pytest.fixture
def crew(game):
    game.play(CREW)
    return game


def seats(game, *flags):
    return json.loads(technoir("seats", game.table.path, "--json", *flags))


def test_each_pc_and_the_table_have_a_lasting_link_of_their_own(crew):
    first = seats(crew)
    paths = [first["table"], *first["seats"].values()]
    assert list(first["seats"]) == ["Ines", "Bao"]
    assert len(set(paths)) == 3
    assert all(re.fullmatch(r"/[\w-]{22,}/", path) for path in paths)  # 6 bits a character
    assert seats(crew) == first
    assert all(path in technoir("seats", crew.table.path) for path in paths)


def test_renewing_replaces_one_link(crew):
    first = seats(crew)
    second = seats(crew, "--renew", "in")
    assert second["seats"]["Ines"] != first["seats"]["Ines"]
    assert (second["table"], second["seats"]["Bao"]) == (first["table"], first["seats"]["Bao"])
    third = seats(crew, "--renew", "table")
    assert (third["table"] != second["table"], third["seats"]) == (True, second["seats"])
    assert "No PC fits repo" in technoir("seats", crew.table.path, "--renew", "repo", status=1)
    assert seats(crew) == third


def test_a_link_follows_its_pc_through_a_rename_and_an_undo(crew):
    first = seats(crew)["seats"]
    crew.play("rename bao Tran\nretire ines")
    assert seats(crew)["seats"] == {"Tran": first["Bao"]}
    crew.play("undo 2")
    assert seats(crew)["seats"] == first


def test_a_new_pc_never_inherits_the_link_of_one_who_was_undone(crew):
    crew.play("pc Kit")
    old = seats(crew)["seats"]["Kit"]
    crew.play("undo\npc Noor")
    assert old not in seats(crew)["seats"].values()


def test_links_are_private_and_out_of_git_in_an_old_campaign(tmp_path):
    old = shutil.copytree(DATA / "format-1" / "campaign", tmp_path / "old")

    def git(*words):
        return subprocess.run(["git", "-C", old, *words], capture_output=True, check=True).stdout

    git("init")
    git("add", ".")
    before = git("status", "--porcelain")
    technoir("show", old)
    assert not (old / ".seats").exists()
    technoir("seats", old)
    assert git("status", "--porcelain") == before
    assert stat.S_IMODE(keys.file_of(old).stat().st_mode) == 0o600
    assert stat.S_IMODE((old / ".seats").stat().st_mode) == 0o700


@pytest.mark.parametrize("text", ['table = "short"', "table = "])
def test_a_damaged_file_of_links_is_named_and_kept(crew, text):
    seats(crew)
    path = keys.file_of(crew.table.path)
    path.write_text(text)
    assert f"{path} cannot be read" in technoir("seats", crew.table.path, status=1)
    assert path.read_text() == text


def test_beacons_add_up_and_go_out(game):
    path = game.table.path
    with Beacon(path) as server, Beacon(path) as terminal:
        server.announce(Presence("http://den:7077", frozenset({"c1", "c2"}), tv=True))
        server.announce(Presence("http://den:7077", frozenset({"c1"})))
        terminal.announce(Presence(seats=frozenset({"c3"})))
        assert beacons.read(path) == Presence("http://den:7077", frozenset({"c1", "c3"}))
        assert "http://den:7077/" in technoir("seats", path)
    assert beacons.read(path) == Presence()


def test_the_beacon_of_a_killed_process_does_not_count(game):
    script = (
        "import os, pathlib, sys; from technoir_tui.storage.seats.beacons import *;"
        "Beacon(pathlib.Path(sys.argv[1])).announce(Presence('http://den')); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, game.table.path], check=True)
    assert list(game.table.path.glob(".seats/present-*"))
    assert beacons.read(game.table.path) == Presence()
