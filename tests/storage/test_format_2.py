"""A frozen campaign of format 2, which every release must open whole. Never make it afresh."""

import json
import shutil
import tomllib

import pytest

from technoir_tui import MalformedError, RuleError, Table
from technoir_tui.storage.campaign.state import State
from tests.shell import technoir
from tests.support import DATA, Game, cut_to, script_lines

FROZEN = DATA / "format-2"


@pytest.fixture
def frozen(tmp_path):
    return Game(Table.open(shutil.copytree(FROZEN / "campaign", tmp_path / "campaign")))


def read_toml(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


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
    frozen.play(f"! undo {standing}")
    frozen.refuses("undo", MalformedError, "nothing to undo")
    state = frozen.state
    assert (state["session"], state["characters"], state["map"]["nodes"]) == (0, [], [])
    frozen.play(f"redo {standing}")
    assert frozen.state == end


def test_a_torn_log_keeps_its_undone_words_from_the_players():
    theirs = technoir("log", FROZEN / "torn", "--players")
    assert "Play goes on." in theirs
    assert "taken back" not in theirs


def test_a_mend_plays_its_lines_without_a_house_file_that_came_later(frozen):
    while frozen.table.campaign.session:  # only the latest session can be mended
        frozen.play("! undo")
    pilot = '[[programs]]\nname = "Pilot"\nverbs = ["coax", "hack", "prowl"]\n'
    (frozen.table.path / "house.toml").write_text(pilot)
    sheet = frozen.sheet("Kit")
    frozen.play("amend 2: edit campaign: The Fee")
    assert frozen.sheet("Kit") == sheet


def test_its_unfinished_pc_can_be_made_from_a_seat_until_a_roll(frozen):
    frozen.play("away noor back")
    seat = Game(Table.open(frozen.table.path, seat="noor"))
    seat.play("program pilot: keen\nact fight kit")
    seat.refuses("remove program pilot", RuleError, "Noor is made")


@pytest.fixture
def mid_session(tmp_path):
    """Played in 1.1.0: lines that are now secret, priced otherwise or refused, after a jotting."""
    return Game(Table.open(shutil.copytree(DATA / "format-2-mid-session", tmp_path / "campaign")))


def test_a_mend_leaves_the_lines_that_it_does_not_affect_as_they_were(mid_session):
    def theirs():
        passages = mid_session.table.view(players=True).passages()
        return mid_session.table.show(players=True), [each.text for each in passages]

    before = theirs()
    assert "Mum gets Key (brass)." in before[1]
    assert "Gone: On Bao: x" in mid_session.play("strike 9")
    assert theirs() == before


def test_a_hidden_foes_secret_action_still_waits_unseen(mid_session):
    assert mid_session.state["action"]
    assert mid_session.table.show(players=True)["waiting"] is None
