"""campaign.toml and house.toml in a GM's editor, and the ways back."""

import shutil

import pytest

from technoir_tui import MalformedError, StorageError, Table
from technoir_tui.storage.log.reader import Log
from tests.shell import technoir
from tests.support import CREW

HOUSE = """
[[programs]]
name = "Diver"
verbs = ["move", "operate", "treat"]

[[gear]]
name = "Harpoon"
tags = ["barbed", "silent"]

[[trumps]]
tag = "barbed"
over = "mesh"

[questions]
event-object = ["Who saw {b} at {a}?"]
"""


@pytest.fixture
def file(game):
    game.play(CREW)
    return game.table.path / "campaign.toml"


def edit(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new, 1))
    return file.read_text()


def kept(file, why):
    return [each.read_text() for each in sorted(file.parent.glob(f"backups/{why}-*"))]


@pytest.mark.parametrize("copy", [True, False], ids=["with the last save's copy", "from git"])
def test_an_edit_is_picked_up_logged_kept_and_undone(game, file, copy):
    if not copy:
        (file.parent / ".last-save.json").unlink()
    written = edit(file, "kreds = 10", "kreds = 777  # won at cards")
    assert game.sheet("Ines")["kreds"] == 777
    assert file.read_text() == written
    game.play("earn ines 1")
    assert game.sheet("Ines")["kreds"] == 778
    assert kept(file, "edited") == [written]
    assert game.play("undo\nundo").endswith("Undid: campaign.toml was edited by hand.")
    assert game.sheet("Ines")["kreds"] == 10
    game.play("redo")
    assert game.sheet("Ines")["kreds"] == 777


def test_comments_alone_are_kept_but_are_no_change(game, file):
    written = edit(file, "format = 3", "format = 3\n# Ask Sam about Bao.")
    game.play(". A note.\nearn bao 1")
    assert kept(file, "edited") == [written]
    assert "by hand" not in technoir("log", file.parent)


def test_a_hash_sign_in_a_name_is_no_comment(game, file):
    game.play('npc "Unit #4"')
    Table.open(file.parent).run("earn bao 1")
    assert kept(file, "edited") == []


def test_an_edit_that_reverses_the_last_line_is_not_taken_for_a_crash(game, file):
    game.play("earn ines 5")
    edit(file, "kreds = 15", "kreds = 10")
    assert game.sheet("Ines")["kreds"] == 10


def test_saving_a_stale_buffer_is_called_out(game, file):
    buffer = file.read_text()
    game.play("earn bao 5")
    file.write_text(buffer.replace("dogged", "stubborn"))
    game.table.catch_up()
    assert "older copy" in technoir("log", file.parent)
    game.play("undo")
    assert game.sheet("Bao")["kreds"] == 15


@pytest.mark.parametrize("line", ["earn bao 1", ". A note."])
def test_an_edit_saved_in_the_middle_of_a_command_survives(game, file, monkeypatch, line):
    real = Log.append

    def append(*arguments):
        edit(file, "dogged", "stubborn")
        return real(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Log, "append", append)
        if line.startswith("earn"):
            with pytest.raises(StorageError, match="Not saved"):
                game.play(line)
        else:
            game.play(line)
    game.play("earn bao 2")
    assert game.sheet("Bao")["kreds"] == 12
    assert "stubborn" in file.read_text()


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("kreds = 10", "kreds = ten", r"line \d+, column 9"),
        ("kreds = 10", "kreads = 10", r'"Ines".*kreads: unknown key. Did you mean "kreds"'),
        ("detect = 3", "detect = 9", r'"Ines".*verbs.detect: 9 is too high'),
        ("format = 3", "", "format = 3"),
        ("[settings]", "[drawing.7.places]\nn1 = 2020-01-01\n[settings]", "drawing"),
        ("format = 3", "format = 3\na = " + "[" * 500, "nested"),
    ],
    ids=["syntax", "key", "value", "format", "drawing", "depth"],
)
def test_a_broken_file_is_reported_left_alone_and_recovered(game, file, old, new, place):
    before, written = game.state, edit(file, old, new)
    with pytest.raises(StorageError, match=rf"(?s)campaign\.toml.*{place}.*recover .*--session"):
        game.play("earn bao 1")
    assert file.read_text() == written
    assert "Went back to the last save." in technoir("recover", file.parent)
    assert game.state == before
    assert kept(file, "replaced") == [written]


def test_a_newer_format_is_never_written(game, file):
    edit(file, "format = 3", "format = 4\nomens = 3")
    files = {each: each.read_bytes() for each in file.parent.rglob("[!.]*.toml")}
    for words in (["run"], ["recover"], ["recover", "--session", "1"]):
        assert "Upgrade" in technoir(*words, file.parent, stdin=". Hello.", status=1)
    assert {each: each.read_bytes() for each in file.parent.rglob("[!.]*.toml")} == files


@pytest.mark.parametrize("lost", ["log", ".last-save.json"])
def test_a_deleted_file_comes_back_from_the_log_or_from_its_copy(game, file, lost):
    before = game.state
    file.write_text("")
    shutil.move(file.parent / lost, file.parent.parent / "elsewhere")
    technoir("recover", file.parent)
    assert game.state == before


def test_going_back_to_a_session_can_itself_be_undone(game, file):
    game.play("session")
    first = game.state
    game.play("earn bao 5\nsession\nsay Second night.\nearn bao 5")
    last = game.state
    assert "with 1 or 2" in technoir("recover", file.parent, "--session", 7, status=1)
    technoir("recover", file.parent, "--session", 1)
    assert game.state == first
    assert "Second night." in technoir("log", file.parent)
    game.play("undo")
    assert game.state == last


def test_recovering_a_sound_campaign_changes_nothing(game, file):
    assert "nothing to recover" in technoir("recover", file.parent)
    assert not game.table.stale


def test_a_save_keeps_the_permissions(game, file):
    file.chmod(0o640)
    game.play("earn bao 1")
    assert file.stat().st_mode & 0o777 == 0o640


def test_a_campaign_can_be_written_from_nothing(tmp_path):
    text = 'format = 1\nname = "Paper"\n[characters.vik]\nname = "Vik"\npc = true\nkreds = 2\n'
    (tmp_path / "campaign.toml").write_text(text)
    table = Table.open(tmp_path)
    table.run("earn vik 1")
    table.undo()
    assert table.show()["characters"][0]["kreds"] == 2
    with pytest.raises(MalformedError, match="nothing to undo"):
        table.undo()


def test_house_rules_are_picked_up_while_the_campaign_is_open(game, file):
    game.refuses("buy bao harpoon", MalformedError)
    (file.parent / "house.toml").write_text(HOUSE)
    game.play("buy bao harpoon\npc Kit diver diver doctor: wet, cold, brave")
    assert game.sheet("Bao")["kreds"] == 8
    assert game.sheet("Kit")["verbs"]["move"] == 3
    handbook = game.table.view().world.handbook
    assert handbook.questions["event-object"][0] == "Who saw {b} at {a}?"
    assert ("barbed", "mesh") in [(each.tag, each.over) for each in handbook.trumps]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"operate"', '"swim"', '"Diver".*swim'),
        ("event-object", "event-objekt", 'event-objekt.*Did you mean "event-object"'),
        ("event-object", "object-event", 'object-event.*"event-object"'),
    ],
)
def test_broken_house_rules_are_reported_and_notes_go_on(game, file, old, new, problem):
    (file.parent / "house.toml").write_text(HOUSE.replace(old, new))
    game.refuses("buy bao harpoon", StorageError, rf"house\.toml.*{problem}")
    assert game.play(". Still here.") == "Still here."
