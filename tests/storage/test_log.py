"""The log's files: as git and editors leave them, and never read whole."""

import os
import shutil
import tomllib

import pytest

from technoir_tui import MalformedError, StorageError, Table
from technoir_tui.storage.log import entries
from tests.shell import technoir
from tests.support import CREW

SPOILERS = {
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "byte-order mark": lambda data: b"\xef\xbb\xbf" + data,
    "no final newline": bytes.rstrip,
    "no first blank line": bytes.lstrip,
    "all of these": lambda data: b"\xef\xbb\xbf" + data.strip().replace(b"\n", b"\r\n"),
    "comments": lambda data: b"# Ours\n" + data.replace(b"end = true\n", b"end = true\n# Ha\n"),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_logs_as_git_or_an_editor_leaves_them(game, spoil):
    path, empty = game.table.path, game.state
    game.play(CREW + "session\nsay One.\nedit note: Two.\nsession")
    told, last = technoir("log", path), game.state
    for file in path.glob("log/*"):
        file.write_bytes(spoil(file.read_bytes()))
    assert technoir("log", path) == told
    game.play("undo\n" * 7)
    assert game.state == empty
    game.play("redo\n" * 7)
    assert game.state == last
    assert technoir("check", path).endswith("can be used.\n")


def test_a_lost_log_starts_again(game):
    game.play(CREW)
    before = game.state
    shutil.rmtree(game.table.path / "log")
    game.play("earn bao 1\nundo")
    assert game.state == before
    game.refuses("undo", MalformedError, "nothing to undo")


def test_a_lost_file_or_entry_takes_only_itself(game):
    game.play("say Zero.\nsession\nsay One.\nsession\nsay Two.\nundo\nsay Three.")
    (game.table.path / "log" / "session-001.toml").unlink()
    told = [each.text for each in game.table.view(players=True).passages()]
    assert told == ["Three.", "Session 2", "Session 1 ends.", "Zero."]


def test_an_entry_cut_out_after_an_undo_leaves_the_earlier_ones_standing(game):
    game.play("say One.\nsay Two.\nsay Three.\nundo")
    file = game.table.log.last_file()
    entries = file.read_text().split("\n[[entry]]")
    file.write_text("\n[[entry]]".join(each for each in entries if "say Two." not in each))
    assert [each.text for each in game.table.view(players=True).passages()] == ["One."]


def test_a_damaged_entry_is_named(game):
    game.play(". One.\n. Two.")
    file = game.table.log.last_file()
    file.write_text(file.read_text().replace('text = "One."', "text = One."))
    assert "session-000.toml: the entry that starts `seq = 2" in technoir(
        "check", game.table.path, status=1
    )


def test_an_altered_change_is_never_applied(game):
    game.play(CREW + "earn bao 5")
    file = game.table.log.last_file()
    file.write_text(file.read_text().replace('kreds","value":10', 'kreds","value":99'))
    game.refuses("undo", StorageError, "no longer fits")


def test_what_is_typed_stays_text_in_toml(game):
    note = "a \"b\" 'c' ''' \"\"\" \\n \\ # é 東京\n[[entry]]\nend = true\nchange = '[]'\n]"
    game.table.run(f". {note}")
    game.table.run(f"node event E: {note}")
    entries = tomllib.loads(game.table.log.last_file().read_text())["entry"]
    assert [each["seq"] for each in entries] == [1, 2, 3]
    assert entries[1]["events"][0]["text"] == note
    game.play("undo\nredo")
    table = Table.open(game.table.path)
    assert table.show()["map"]["nodes"][0]["description"] == note
    assert note in [each.text for each in table.view().passages()]


def test_an_undone_session_keeps_the_files_in_order(game):
    game.play("session\nundo\n. After.")
    assert [record.seq for record in game.table.log.backward()] == [4, 3, 2, 1]


def test_opening_playing_and_undoing_read_only_the_end(game, monkeypatch):
    game.play(f". {'x' * 150}\n" * 200 + "undo\n" * 100)
    read = []
    real = entries.Record.__init__
    monkeypatch.setattr(entries.Record, "__init__", lambda *a: read.append(real(*a)))
    for line in ("undo", "redo", "npc Guard"):
        Table.open(game.table.path).run(line)
    assert 0 < len(read) < 20


def test_a_new_file_is_noticed_in_a_folder_that_had_long_been_still(game):
    os.utime(game.table.log.folder, (0, 0))
    assert not game.table.stale
    other = Table.open(game.table.path)
    other.run("session")
    other.run(". Elsewhere.")
    assert game.table.undo().offer == ". Elsewhere."


def test_every_entry_is_found_by_its_number(game):
    notes = [f". {'x' * (1 + n * 397 % 9000)}" for n in range(30)]
    game.play("\n".join([*notes[:10], "session", *notes[10:]]))
    log = game.table.log
    assert [log.find(seq).seq for seq in range(1, 33)] == list(range(1, 33))
    assert log.find(0) is log.find(33) is None
