"""Two git clones that were both played, and then merged."""

import shutil
import subprocess

import pytest

from technoir_tui import Table
from tests.shell import technoir
from tests.support import CREW, Game

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")

PLAYS = {
    "changes": ("earn bao 1\n. Ours.", "earn ines 2\n. Theirs.\nnpc Guard"),
    "notes": (". Ours.", ". Theirs."),
    "they began a session": ("earn bao 1\n. Ours.", ". Theirs.\nsession\nearn ines 2"),
    "we began a session": ("session\n. Ours.", "earn ines 2\n. Theirs."),
    "both began one": ("earn bao 1\nsession\n. Ours.", "session\n. Theirs.\nsession"),
}


def git(folder, *words):
    settings = ["-c", "user.name=GM", "-c", "user.email=gm@example.com"]
    return subprocess.run(["git", "-C", folder, *settings, *words], capture_output=True).returncode


def commit(game, script):
    game.play(script)
    assert git(game.table.path, "add", "-A") == git(game.table.path, "commit", "-m", "Play") == 0
    return game.state, technoir("log", game.table.path)


@pytest.mark.parametrize(
    ("play", "how"),
    [*((each, "--no-rebase") for each in PLAYS), ("changes", "--rebase"), ("changes", "diff3")],
)
def test_recover_keeps_this_copy_and_sets_the_other_aside(game, tmp_path, play, how):
    path, clone = game.table.path, tmp_path / "clone"
    git(path, "init")
    before, _ = commit(game, CREW + "session")
    git(tmp_path, "clone", path, clone)
    ours, our_log = commit(game, PLAYS[play][0])
    theirs, their_log = commit(Game(Table.open(clone)), PLAYS[play][1])
    if how == "diff3":
        git(path, "config", "merge.conflictStyle", how)
    stopped = git(path, "pull", "--rebase" if how == "--rebase" else "--no-rebase", clone)
    cause = "merge conflict" if stopped else "repeats its numbers"

    for command in ("check", "run"):
        said = technoir(command, path, stdin=". More.", status=1)
        assert (cause in said, "technoir recover" in said) == (True, True)
    said = technoir("recover", path)
    [other] = path.glob("backups/other-copy-*")
    assert other.name in said
    assert (Table.open(other).show(), technoir("log", other)) == (theirs, their_log)
    assert game.state == ours
    assert technoir("log", path).startswith(our_log)
    assert "Theirs." not in technoir("log", path)
    assert technoir("check", path) == f"{path} can be used.\n"
    technoir("recover", path, "--session", game.state["session"])
    game.play("undo\n" * (Table.open(path).seq - 5))
    assert game.state == before


def test_entries_of_both_copies_kept_by_hand_are_named_and_parted(game, tmp_path):
    other = Table.open(shutil.copytree(game.table.path, tmp_path / "other"))
    file = game.table.log.last_file()
    shared = file.stat().st_size
    game.play(". Ours.")
    other.run(". Theirs.")
    file.write_bytes(file.read_bytes() + other.log.last_file().read_bytes()[shared:])
    assert "entry 2 comes after entry 2" in technoir("check", game.table.path, status=1)
    assert "repeats its numbers" in technoir("log", game.table.path)
    technoir("recover", game.table.path)
    assert [each.text for each in game.table.view().passages()] == ["Ours.", "The campaign begins."]


@pytest.mark.parametrize(
    "name",
    [
        "campaign (Sam's conflicted copy 2030-01-02).toml",
        "campaign 2.toml",
        "log/session-000.sync-conflict-20300102-030405-ABCDEFG.toml",
    ],
)
def test_check_mentions_a_sync_tools_copy(game, name):
    (game.table.path / name).write_text("")
    assert f"warning: {name} looks like a sync tool's" in technoir("check", game.table.path)
