"""An open campaign: undo and redo, the limits, and where campaigns may be made."""

import random

import pytest

from technoir_tui import MalformedError, StorageError, Table, TechnoirError
from technoir_tui.storage import places
from technoir_tui.storage.campaign import folder
from tests.support import CREW, DATA, script_lines


def test_undo_and_redo_walk_like_a_stack_across_restarts_and_sessions(game):
    game.play(CREW)
    rng, states, at = random.Random(3), [game.state], 0
    for step in range(80):
        table = Table.open(game.table.path)
        line = rng.choice(["undo", "undo", "redo", "redo", "session", "earn bao 1", f"npc N{step}"])
        if line == "undo" and at == 0:
            continue
        if line == "redo" and at == len(states) - 1:
            game.refuses(line, MalformedError, "nothing to redo")
            continue
        table.run(line)
        at += -1 if line == "undo" else 1
        if line not in ("undo", "redo"):
            states[at:] = [table.show()]
        assert game.state == states[at]


def test_a_night_undoes_and_redoes_exactly(game):
    states = [game.table.state.document]
    for line in script_lines((DATA / "first-night.txt").read_text()):
        game.table.run(line)
        states.append(game.table.state.document)
    for line, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for document in expected:
            game.table.run(line)
            assert Table.open(game.table.path).state.document == document


def test_undo_offers_the_line_with_the_faces_that_were_rolled(game):
    game.play(CREW)
    rolled = game.play("act bao shoot repo1 +watchful: rattled")
    offer = game.table.undo().offer
    assert "dice=" in offer
    assert game.play(offer) == rolled


@pytest.mark.parametrize("line", ["", "  ", "# a comment", "help", "loose"])
def test_a_line_that_changes_nothing_is_not_logged(game, line):
    assert game.table.run(line).entry is None
    assert game.table.seq == 1


def test_a_line_holds_ten_thousand_characters(game):
    assert game.play(". " + "x" * 9_998) == "x" * 9_998
    game.refuses(". " + "x" * 9_999, MalformedError, "10,000")


def test_groups_and_characters_have_limits(game):
    game.refuses("npc Mob x51", MalformedError, "50")
    game.play("\n".join(f"npc Mob{letter} x50" for letter in "ABCDEFGHIJ"))
    game.refuses("npc Straw", MalformedError, "500")


def test_dice_have_a_limit(game):
    game.play(CREW)
    game.refuses(f"! act bao shoot repo1 dice={'1' * 31}", TechnoirError, "30")


def test_a_map_holds_three_hundred_nodes(game):
    with (game.table.path / "campaign.toml").open("a") as file:
        file.writelines(f'[map.nodes.x{n}]\nname = "E{n}"\nkind = "event"\n' for n in range(299))
    game.play("node event Last")
    game.refuses("node event Straw", MalformedError, "300")


def test_nothing_is_saved_that_is_too_big_to_load(game, monkeypatch):
    monkeypatch.setattr(folder, "MAX_BYTES", 2000)
    game.refuses(f"node event E: {'x' * 2000}", StorageError, "5 MB")


@pytest.mark.parametrize("name", ["..\\..\\up", "~root", "-x", "東京 nights", ".hidden", "a..b"])
def test_a_bare_name_stays_in_the_data_folder(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Table.create(name).path.resolve().parent == places.campaigns_folder()
    assert Table.open(name).show()["name"] == name


@pytest.mark.parametrize("name", ["", " ", "a\nb", "a\0b", "\udcff", "x" * 201])
def test_a_name_that_is_no_text_is_refused(name):
    with pytest.raises(StorageError, match="plain text"):
        Table.create(name)


@pytest.mark.parametrize("name", ["../../up", "/tmp/up", "..", "!!!"])
def test_the_name_of_a_city_is_never_a_path(tmp_path, name):
    (tmp_path / "city.toml").write_text(f'format = 1\nname = "{name}"\n')
    table = Table.create(tmp_path / "game", str(tmp_path / "city.toml"))
    assert sorted(each.name for each in tmp_path.iterdir()) == ["city.toml", "game"]
    (tmp_path / "city.toml").unlink()
    assert Table.open(table.path).show()["city"] == name


def test_a_copy_of_a_city_must_be_in_the_folder(ashen):
    file = ashen.table.path / "campaign.toml"
    file.write_text(file.read_text().replace('file = "', 'file = "../'))
    with pytest.raises(StorageError, match="file"):
        Table.open(file.parent)


def test_a_campaign_is_never_made_over_another(game):
    game.play(CREW)
    (game.table.path / "campaign.toml").unlink()
    with pytest.raises(StorageError, match="already a campaign"):
        Table.create(game.table.path)
