"""Log files that were lost, cut or saved wrongly are named, and no secret is told."""

import shutil

import pytest

from technoir_tui import StorageError, Table
from tests.shell import technoir
from tests.support import Game


def told(game):
    return [each.text for each in game.table.view(players=True).passages() if each.kind == "say"]


def log_file(game, session):
    return game.table.path / "log" / f"session-{session:03}.toml"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_log_file_in_another_encoding_is_named_and_left_alone(game, encoding):
    game.play("session\n. The café did it.")
    file = log_file(game, 1)
    text = file.read_text()
    file.write_text(text, encoding)
    for command in ("run", "check", "recover"):
        said = technoir(command, game.table.path, stdin=". More.", status=1)
        assert "session-001.toml is not UTF-8" in said
    assert file.read_text(encoding) == text


def test_an_unfinished_entry_is_kept_and_the_next_line_says_so(game):
    game.play(". Marrow did it.")
    file = log_file(game, 0)
    file.write_bytes(file.read_bytes()[:-20])
    assert "unfinished entry" in technoir("check", game.table.path)
    said = Table.open(game.table.path).run(". Next.").lines
    [kept] = game.table.path.glob("backups/unfinished-*")
    assert said[0] == "Next."
    assert kept.name in said[1]
    assert "Marrow did it." in kept.read_text()


@pytest.mark.parametrize("taking_back", ["undo", "remove note"])
def test_a_cut_file_is_named_and_what_it_took_back_stays_secret(game, taking_back):
    game.play(f"say Rain.\nsay The butler did it.\n{taking_back}\nsession\nsay Dawn.")
    file = log_file(game, 0)
    file.write_bytes(file.read_bytes()[:-20])
    gap = "Entry 4 is missing from the log, after the last whole entry of session-000.toml"
    assert gap in technoir("check", game.table.path, status=1)
    assert gap in technoir("log", game.table.path)
    assert told(game) == ["Dawn.", "Rain."]
    game.play("undo")
    game.refuses("undo", StorageError, gap)


def test_a_lost_file_is_named_and_what_it_undid_stays_secret(game):
    game.play("say Rain.\nsay The butler did it.\nsession\nundo\nundo\nsession\nsession")
    log_file(game, 1).unlink()
    said = technoir("check", game.table.path, status=1)
    assert "Entries 4 to 7 are missing" in said
    assert said.endswith("opens, but its log is not whole.\n")
    assert told(game) == ["Rain."]


def test_an_undo_cut_out_of_the_last_file_tells_no_secret(game):
    game.play("say Rain.\nsay The butler did it.\nundo\nsay Dawn.")
    entries = log_file(game, 0).read_text().split("\n[[entry]]")
    log_file(game, 0).write_text("\n[[entry]]".join(entries[:4] + entries[5:]))
    assert told(game) == ["Dawn.", "Rain."]


def test_a_strike_cut_out_of_the_last_file_tells_no_secret(game):
    game.play("say The butler did it.\n. One.\n. Two.\nstrike 2\nsay Dawn.")
    entries = log_file(game, 0).read_text().split("\n[[entry]]")
    log_file(game, 0).write_text("\n[[entry]]".join(entries[:5] + entries[6:]))
    assert told(game) == ["Dawn."]


@pytest.mark.parametrize("taking_back", ["undo", "remove note", "strike 3"])
@pytest.mark.parametrize("going_on", ["run", "recover"])
def test_what_the_lost_end_of_the_log_took_back_stays_secret(game, taking_back, going_on):
    game.play(f"say Rain.\nsay The butler did it.\n{taking_back}")
    file = log_file(game, 0)
    file.write_bytes(file.read_bytes()[:-20])
    assert "had reached entry 4" in technoir("check", game.table.path, status=1)
    game.table.refresh()
    assert told(game) == ["Rain."]
    technoir(going_on, game.table.path, stdin=". Next.")
    (game.table.path / ".targets").unlink()
    game.play("say Dawn.")
    assert told(game) == ["Dawn.", "Rain."]
    technoir("check", game.table.path)


@pytest.mark.parametrize("slip", ["amend 2: say The butler did it.", "edit note: The butler."])
def test_a_correction_whose_undo_is_lost_stays_secret(game, slip):
    game.play(f"say Rain.\nsay Dawn.\n{slip}\nundo")
    file = log_file(game, 0)
    file.write_bytes(file.read_bytes()[:-20])
    game.play("say Noon.")
    assert told(game)[0] == "Noon."
    assert "butler" not in " ".join(told(game))


def test_a_lost_first_file_is_named(game):
    game.play("say Rain.\nsession")
    log_file(game, 0).unlink()
    assert "Entries 1 to 2 are missing" in technoir("check", game.table.path, status=1)


def test_a_session_is_whole_after_going_back_to_the_one_before(game):
    game.play("session\nsession\nsession\nsay First try.")
    technoir("recover", game.table.path, "--session", 2)
    game.play("say Between.")
    assert "First try." in technoir("log", game.table.path, "--session", 3)
    game.play("session\nsay Second try.")
    for side in ([], ["--players"]):
        said = technoir("log", game.table.path, "--session", 3, *side)
        assert [each in said for each in ("First try.", "Second try.", "Between.")] == [1, 1, 0]


def test_a_lost_last_file_is_named(game):
    game.play("npc Guard\nsession\nnpc Gunner")
    log_file(game, 1).write_text("")
    lost = "The log ends at entry 2, but had reached entry 4."
    assert lost in technoir("check", game.table.path, status=1)
    assert lost in game.play(". Next.")
    assert game.sheet("Gunner")


def test_a_comment_inside_an_entry_is_no_damage(game):
    game.play("npc Guard")
    file = log_file(game, 0)
    file.write_text(file.read_text().replace("seq = 2", "seq = 2  # checked\n# twice"))
    game.play("undo")
    assert game.state["characters"] == []


def test_another_spelling_of_the_same_state_is_no_edit(game):
    game.play('npc "Zoë Ash"')
    file = game.table.path / "campaign.toml"
    file.write_text(file.read_text().replace("Zoë Ash", "Zoe\u0308\u00a0Ash"))
    game.play("undo")
    assert game.state["characters"] == []


def cloned_without_its_newest_log(game, tmp_path):
    """As after `git commit -a`, which leaves out a new file and all that git ignores."""
    newest = game.table.log.last_file().name
    left_out = shutil.ignore_patterns(".*", newest)
    return Game(Table.open(shutil.copytree(game.table.path, tmp_path / "clone", ignore=left_out)))


@pytest.mark.parametrize("taking_back", ["remove note 3", "edit note 3: Nobody.", "undo 2"])
def test_a_clone_that_lacks_its_newest_log_file_tells_no_secret(game, tmp_path, taking_back):
    game.play(f"say Rain.\nsay The butler did it.\nsession\n{taking_back}\n. Later.")
    clone = cloned_without_its_newest_log(game, tmp_path)
    assert told(clone) == ["Rain."]
    clone.play("say Dawn.")
    assert told(clone) == ["Dawn.", "Rain."]


@pytest.mark.parametrize("spoiled", ["too long ago", "by hand"])
def test_a_clone_that_cannot_tell_what_was_taken_back_shows_no_old_say(game, tmp_path, spoiled):
    game.play("say The butler did it.\nnpc Guard\nsession\nremove note 2")
    file = game.table.path / "campaign.toml"
    if spoiled == "by hand":
        file.write_text(file.read_text().replace('taken_back = "', 'taken_back = "?'))
    else:
        game.play(". Slip.\n" + "undo\nredo\n" * 50)
    assert told(cloned_without_its_newest_log(game, tmp_path)) == []
