"""Format 2: what it stores, and how it gets on with older and newer releases."""

import shutil
import tomllib
from dataclasses import fields
from datetime import datetime

import pytest

from technoir_tui import MalformedError, StorageError, Table
from technoir_tui.rules.model.events import Event, LoggedFacts
from technoir_tui.storage.log.entries import Entry
from technoir_tui.storage.log.reader import Log
from tests.shell import technoir
from tests.support import DATA

FROZEN = DATA / "format-1" / "campaign"


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(FROZEN, tmp_path / "old")


def contents(folder, pattern="**/*"):
    files = (each for each in folder.glob(pattern) if each.is_file())
    return {each.relative_to(folder): each.read_bytes() for each in files}


def test_reading_format_1_changes_nothing(old):
    for words in (["show"], ["log"], ["map"], ["export"], ["check"], ["show", "--players"]):
        technoir(*words, old)
    Table.open(old).catch_up()
    assert contents(old) == contents(FROZEN)
    technoir("run", old, stdin="help\nearn nobody 1", status=1)
    assert contents(old, "**/*.toml") == contents(FROZEN, "**/*.toml")


@pytest.mark.parametrize("words", [["run"], ["recover", "--session", "1"]], ids=str)
def test_the_first_save_keeps_the_whole_campaign_and_marks_the_file(old, words):
    for _ in range(2):
        technoir(*words, old, stdin=". A note.")
    [backup] = old.glob("backups/format-1-*")
    written = contents(FROZEN, "**/*.toml")
    assert contents(backup) == {k: v for k, v in written.items() if k.parts[0] != "backups"}
    assert tomllib.loads((old / "campaign.toml").read_text())["format"] == 3


def test_a_first_note_is_no_edit(old):
    table = Table.open(old)
    seq, document = table.seq, table.state.document
    table.run(". A note.")
    table = Table.open(old)
    table.run(". Another.")
    assert (table.seq, table.state.document) == (seq + 2, document)


def test_format_1_is_played_on_then_undone_to_its_start_and_redone(old):
    table = Table.open(old)
    for line in ("cancel", "end session", "session", "npc Newcomer", "say Dawn."):
        table.run(line)
    states = []
    with pytest.raises(MalformedError, match="nothing to undo"):
        for _ in range(table.seq):
            states.append(table.state.document)
            table.undo()
    assert (table.show()["session"], table.show()["characters"]) == (0, [])
    for expected in states[-2::-1]:
        table.redo()
        assert table.state.document == expected
    assert technoir("check", old).endswith("can be used.\n")


def test_every_field_of_an_entry_and_its_facts_is_read_back(tmp_path):
    text = "a \"b\" 'c' \\ é\n]"
    samples = {str: text, int: 3, float: 4.1, bool: True, tuple: (text, "d")}
    given = {each.name: samples.get(type(each.default), 7) for each in fields(LoggedFacts)}
    events = [
        Event("beat", "Told.", "Seen.", ("c1",), "topic", LoggedFacts(**given), LoggedFacts())
    ]
    entry = Entry(1, 1, 0, "line", datetime(2030, 1, 2, 3, 4).astimezone(), events=events)
    entry.format, entry.author, entry.resolved = 2, "c1", {"who": [text, 7, None]}
    log = Log(tmp_path)
    log.append(entry, [], [])
    assert log.head().entry == entry
    assert tomllib.loads(log.last_file().read_text())["entry"][0]["author"] == "c1"


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("format = 3\nline", "format = 4\nline"),
        ('kind = "line"', 'kind = "vision"'),
        ("\nline =", "\nomens = 3\nline ="),
        ('"note",', '"note", omens = 3,'),
        ("seq = 2\n", 'format = 4\nid = "b"\n'),
    ],
    ids=["format", "kind", "key", "event", "pointers"],
)
def test_an_entry_of_a_newer_release_says_upgrade_and_is_left_alone(game, ours, theirs):
    game.play(". Hello.")
    path, file = game.table.path, game.table.log.last_file()
    file.write_text(file.read_text().replace(ours, theirs))
    written = contents(path, "**/*.toml")
    for command in ("log", "run", "check", "recover"):
        said = technoir(command, path, stdin=". More.", status=1)
        assert ("Upgrade" in said, "damaged" in said) == (True, False)
    assert contents(path, "**/*.toml") == written


def test_a_value_of_the_wrong_type_is_damage(game):
    game.play(". Hello.")
    file = game.table.log.last_file()
    file.write_text(file.read_text().replace('line = ". Hello."', "line = 3"))
    with pytest.raises(StorageError, match="damaged"):
        game.play(". More.")


def test_a_roll_that_format_2_stored_as_waiting_says_so_once(game):
    game.play("pc Kit: wry\nnpc Thug\nact thug fight kit dice=2")
    file, roll = game.table.log.last_file(), "Thug fights Kit: 2 vs Fight 1 succeeds."
    waits = f"{roll} It waits: 1 push die would stop it."
    assert roll in file.read_text()
    file.write_text(file.read_text().replace(roll, waits))
    assert next(Table.open(game.table.path).view(players=True).passages()).text == waits
