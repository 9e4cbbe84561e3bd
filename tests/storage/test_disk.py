"""Writing that fails, and the ways of macOS, which are acted out here from its manuals."""

import errno
import fcntl
import os

import pytest

from technoir_tui import StorageError, Table
from technoir_tui.cli import output
from technoir_tui.storage import disk
from tests.shell import technoir


def fail(code):
    def call(*_):
        raise OSError(code, os.strerror(code))

    return call


@pytest.mark.parametrize("was", ["The old recap.", None])
def test_a_failed_export_leaves_the_folder_as_it_was(game, tmp_path, monkeypatch, was):
    file = tmp_path / "out" / "recap.md"
    file.parent.mkdir()
    if was:
        file.write_text(was)
    monkeypatch.setattr(os, "fsync", fail(errno.ENOSPC))
    flags = ["--force"] if was else []
    assert "No space" in technoir("export", game.table.path, "-o", file, *flags, status=1)
    assert [each.read_text() for each in file.parent.iterdir()] == ([was] if was else [])


def test_an_export_goes_through_a_link_and_keeps_the_permissions(game, tmp_path):
    file, link = tmp_path / "recap.md", tmp_path / "link.md"
    file.touch(0o600)
    link.symlink_to(file)
    technoir("export", game.table.path, "-o", link, "--force")
    assert file.read_text() == technoir("export", game.table.path)
    assert (link.is_symlink(), file.stat().st_mode & 0o777) == (True, 0o600)


@pytest.mark.parametrize(("code", "told"), [(errno.ENOSPC, True), (errno.EPIPE, False)])
def test_a_line_that_was_saved_but_not_printed_is_no_refusal(game, monkeypatch, code, told):
    monkeypatch.setattr(output, "print_lines", fail(code))
    said = technoir("run", game.table.path, stdin=". One.\n. Two.", status=3)
    assert ("line 1. It was run and saved" in said) == told
    assert Table.open(game.table.path).log.head().entry.line == ". One."


def test_a_working_file_left_behind_is_replaced_or_else_named(game):
    staged = game.table.path / ".next.toml"
    staged.touch(0o444)
    left = staged.with_name("left")
    left.hardlink_to(staged)
    game.play("npc Guard")
    assert left.read_text() == "", "it was written to, which only root may do"
    staged.mkdir()
    game.refuses("npc Gunner", StorageError, r"\.next\.toml")


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("campaign.toml", 'name = "Sniper"', 'name = "Sniper"\nkreads = 1'),
        ("log/session-000.toml", "seq = 2\n", "Sniper\nseq = 2\n"),
    ],
)
@pytest.mark.parametrize(
    "words", ["show", "show --json", "log", "map", "export", "export --sheets"]
)
def test_the_players_are_never_quoted_a_broken_file(game, file, old, new, words):
    game.play("npc Sniper hidden")
    path = game.table.path
    (path / file).write_text((path / file).read_text().replace(old, new))
    assert "Sniper" in technoir(*words.split(), path, status=1)
    said = technoir(*words.split(), path, "--players", status=1)
    assert ("Sniper" in said, "technoir check" in said) == (False, True)


def test_nor_is_a_program_that_asks_for_their_side(game):
    game.play("npc Sniper hidden")
    file = game.table.path / "campaign.toml"
    file.write_text(file.read_text().replace('"Sniper"', '"Sniper"\nkreads = 1'))
    with pytest.raises(StorageError, match=r"^(?!.*Sniper).*technoir check"):
        game.table.show(players=True)


def test_progress_is_told_only_when_the_work_is_long(monkeypatch, capsys):
    progress = output.ProgressLine("Laying out the map")
    for now, done in [(0, 0.1), (0.5, 1), (60, 0.1), (61, 0.2), (62, 0.3), (66, 0.6), (67, 1)]:
        monkeypatch.setattr(output, "monotonic", lambda now=now: now)
        progress(done)
    assert capsys.readouterr() == ("", "Laying out the map: 20%\nLaying out the map: 60%\n")


def test_macos_is_asked_for_a_full_sync_wherever_it_has_one(monkeypatch):
    calls = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(os, "fsync", lambda file: calls.append("plain"))
    monkeypatch.setattr(fcntl, "fcntl", lambda file, command: calls.append(command))
    disk.sync(7)
    monkeypatch.setattr(fcntl, "fcntl", fail(errno.ENOTSUP))
    disk.sync(7)
    assert calls == [51, "plain"]
    monkeypatch.setattr(fcntl, "fcntl", fail(errno.EIO))
    with pytest.raises(OSError, match="Input/output"):
        disk.sync(7)
