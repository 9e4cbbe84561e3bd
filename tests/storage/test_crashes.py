"""A save that fails or is cut short at any step loses nothing that was acknowledged."""

import builtins
import errno
import os
import shutil
import tomllib
from itertools import count
from pathlib import Path

import pytest

from technoir_tui import StorageError, Table
from tests.shell import technoir
from tests.support import CREW


class Crash(BaseException):
    """Nothing catches it, so nothing is cleaned up, as after SIGKILL."""


class Saboteur:
    """Fails the numbered one of a save's calls to the disk, and with `lasting` all later ones."""

    def __init__(self, monkeypatch, step, error, lasting):
        self.left, self.error, self.lasting, self.struck = step, error, lasting, False
        for owner, name in ((os, "fsync"), (os, "replace"), (Path, "write_text")):
            monkeypatch.setattr(owner, name, self.guarded(getattr(owner, name)))
        monkeypatch.setattr(builtins, "open", self.opener(builtins.open))

    def step(self):
        self.left -= 1
        if self.left == -1 or (self.lasting and self.struck):
            self.struck = True
            raise self.error

    def guarded(self, call):
        def guard(*args, **named):
            self.step()
            return call(*args, **named)

        return guard

    def opener(self, real):
        def open_(path, mode="r", *args, **named):
            if mode in ("wb", "ab"):
                self.step()
                return HalfWriter(real(path, mode), self.step)
            return real(path, mode, *args, **named)

        return open_


class HalfWriter:
    def __init__(self, file, step):
        self.file, self.step = file, step

    def write(self, data):
        self.file.write(data[: len(data) // 2])
        self.file.flush()
        self.step()
        self.file.write(data[len(data) // 2 :])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.file.close()

    def __getattr__(self, name):
        return getattr(self.file, name)


def whole(path):
    """The state and the log, as a program that starts now finds them."""
    table = Table.open(path)
    return table.show(), [each.text for each in table.view().passages()]


def valid_logs(path):
    files = sorted(path.glob("log/*.toml"))
    return [
        entry["seq"] for file in files for entry in tomllib.loads(file.read_text()).get("entry", [])
    ]


FAILURES = {
    "crash": (Crash(), False),
    "full disk": (OSError(errno.ENOSPC, "No space left on device"), True),
    "one bad write": (OSError(errno.EIO, "Input/output error"), False),
}


@pytest.mark.parametrize("failure", FAILURES)
@pytest.mark.parametrize(
    "line", ["earn bao 5", ". A note.", "session", "undo", "city add shortfall"]
)
def test_a_failure_at_each_step_of_a_save(game, tmp_path, line, failure):
    game.play(CREW)
    before = whole(game.table.path)
    Table.open(shutil.copytree(game.table.path, tmp_path / "sound")).run(line)
    after = whole(tmp_path / "sound")
    for step in count():
        path = shutil.copytree(game.table.path, tmp_path / str(step))
        table = Table.open(path)
        with pytest.MonkeyPatch.context() as patch:
            saboteur = Saboteur(patch, step, *FAILURES[failure])
            try:
                table.run(line)
                allowed = [after]
            except StorageError as error:
                assert f"Not saved: {saboteur.error.strerror}" in str(error)
                assert table.state.hash == game.table.state.hash
                allowed = [before]
            except Crash:
                table, allowed = Table.open(path), [before, after]
        found = whole(path)
        assert found in allowed
        assert table.show() == found[0]
        table.run("earn ines 1")
        table.undo()
        assert whole(path)[0] == found[0]
        assert valid_logs(path) == list(range(1, table.seq + 1))
        assert "by hand" not in technoir("log", path)
        if not saboteur.struck:
            break
    assert step > 3


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_while_a_campaign_is_made_leaves_a_way_on(tmp_path, failure):
    for step in count():
        path = tmp_path / str(step)
        with pytest.MonkeyPatch.context() as patch:
            saboteur = Saboteur(patch, step, *FAILURES[failure])
            try:
                Table.create(path)
            except StorageError:
                patch.undo()
                Table.create(path)
            except Crash:
                patch.undo()
                logged = any("end = true" in e.read_text() for e in path.glob("log/*.toml"))
                technoir("recover" if logged else "new", path)
        assert Table.open(path).run("say Hello.").lines == ["Hello."]
        if not saboteur.struck:
            break


@pytest.mark.parametrize(
    ("line", "ending"),
    [("npc Ž", b"\n"), (". Ž", b""), ("session", b"\n")],
    ids=["mid-file", "after no final newline", "a new file"],
)
def test_a_log_cut_at_every_byte_of_its_last_entry(game, line, ending):
    path, before = game.table.path, game.state
    first = path / "log" / "session-000.toml"
    first.write_bytes(first.read_bytes().rstrip() + ending)
    saved = {file: file.read_bytes() for file in (path / "campaign.toml", first)}
    game.play(line)
    after, last = game.state, game.table.log.last_file()
    full = last.read_bytes()
    for size in range(len(saved.get(last, b"")), len(full) + 1):
        for file, data in (saved | {last: full[:size]}).items():
            file.write_bytes(data)
        finished = size >= len(full) - 1
        table = Table.open(path)
        assert table.show() == (after if finished else before)
        assert last.read_bytes() == full[:size], "opening writes nothing"
        table.run(". Next.")
        assert valid_logs(path) == [1, 2, 3][: 2 + finished]


def test_zeros_left_by_a_power_cut_are_trimmed(game):
    game.play(". Safe.")
    with game.table.log.last_file().open("ab") as file:
        file.write(bytes(300) + b'text = "Lost." },\n]\nend = true\n')
    Table.open(game.table.path).run(". Next.")
    assert whole(game.table.path)[1] == ["Next.", "Safe.", "The campaign begins."]
    assert valid_logs(game.table.path) == [1, 2, 3]


def test_a_read_only_folder_can_be_read_and_refuses_a_line(game, monkeypatch):
    game.play(CREW)
    real = os.open

    def read_only(path, flags, *args, **named):
        if flags & (os.O_WRONLY | os.O_RDWR):
            raise OSError(errno.EROFS, "Read-only file system")
        return real(path, flags, *args, **named)

    before = whole(game.table.path)
    monkeypatch.setattr(os, "open", read_only)
    game.refuses("earn bao 5", StorageError, "Not saved: Read-only file system")
    assert whole(game.table.path) == before


def test_a_folder_that_has_gone_is_not_made_again(game):
    shutil.rmtree(game.table.path)
    with pytest.raises(StorageError, match="does not exist"):
        game.table.run(". Hello.")
    assert not game.table.path.exists()


def test_a_change_is_synced_before_it_takes_effect(game, monkeypatch):
    path, steps, replace = game.table.path, [], os.replace
    monkeypatch.setattr(os, "fsync", lambda file: steps.append(os.fstat(file).st_ino))
    monkeypatch.setattr(os, "replace", lambda *paths: steps.append(replace(*paths) or "replace"))
    game.play("npc Guard")
    state, log = (path / "campaign.toml").stat(), game.table.log.last_file().stat()
    assert steps == [state.st_ino, log.st_ino, "replace", path.stat().st_ino]
