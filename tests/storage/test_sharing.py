"""Several programs on one campaign."""

import signal
import subprocess
import sys

import pytest

from technoir_tui import MalformedError, StorageError, Table
from technoir_tui.commands.language import parser
from technoir_tui.reports.map import maps
from technoir_tui.reports.map.drawings import LongWorkError
from technoir_tui.storage.campaign import lock
from tests.shell import start
from tests.support import CREW

HOLDER = """
import os, pathlib, signal, sys
from technoir_tui.storage.campaign.folder import Folder
with Folder(pathlib.Path(sys.argv[1])).locked():
    print("held", flush=True)
    os.kill(os.getpid(), signal.SIGSTOP)
"""


def test_three_processes_lose_nothing(game):
    game.play(CREW)
    runs = [start("run", game.table.path) for _ in range(3)]
    for number, run in enumerate(runs):
        run.stdin.write(". Ready.\n")
        run.stdin.flush()
        assert run.stdout.readline() == "Ready.\n", number
    for number, run in enumerate(runs):
        run.stdin.write("".join(f"earn bao 1\n. {number}-{step}\n" for step in range(15)))
        run.stdin.flush()
    assert [(run.communicate()[1], run.returncode) for run in runs] == [("", 0)] * 3
    assert game.sheet("Bao")["kreds"] == 10 + 45
    notes = [each.text for each in game.table.view().passages()][::-1]
    for number in range(3):
        ours = [note for note in notes if note.startswith(f"{number}-")]
        assert ours == [f"{number}-{step}" for step in range(15)]


def test_one_line_is_one_undo_whichever_table_typed_it(game):
    other = Table.open(game.table.path)
    game.play("npc Guard")
    assert other.stale
    other.run("rename guard Dutch")
    assert game.table.undo().offer == "rename guard Dutch"
    assert other.show()["characters"][0]["name"] == "Guard"
    other.redo()
    assert game.sheet("Dutch")


def test_a_stopped_holder_is_named_and_a_dead_one_holds_nothing(game, monkeypatch):
    monkeypatch.setattr(lock, "LOCK_SECONDS", 0.05)
    command = [sys.executable, "-c", HOLDER, game.table.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as holder:
        try:
            holder.stdout.readline()
            game.refuses(". Hello.", StorageError, f"held by process {holder.pid},")
        finally:
            holder.send_signal(signal.SIGKILL)
    assert game.play(". Hello.") == "Hello."


def test_a_form_filled_in_on_an_older_state_is_refused(game):
    game.play("npc Guard")
    expect = game.table.state.hash
    Table.open(game.table.path).run("npc Gunner")
    with pytest.raises(MalformedError, match="changed elsewhere"):
        game.table.commit(parser.parse("remove character guard"), {}, expect)
    assert len(game.state["characters"]) == 2


@pytest.mark.parametrize("line", ["tidy", "node event Late"])
def test_a_map_with_no_drawing_is_laid_out_whole_and_outside_the_lock(ashen, monkeypatch, line):
    from filelock import FileLock

    from technoir_tui import diagram

    ashen.play("seed dice=61/31/11\nlink king > ledger\nlink king > marrow")
    file, real, made = ashen.table.path / "campaign.toml", diagram.tidy, []
    file.write_text(file.read_text().partition("\n[drawing")[0])

    def tidy(*arguments):
        with FileLock(ashen.table.path / ".lock").acquire(0):
            made.append(real(*arguments))
        return made[-1]

    maps._afresh.cache_clear()
    monkeypatch.setattr(diagram, "tidy", tidy)
    ashen.play(line)
    assert ashen.table.state.drawing["1"] == made[0].to_data()


def test_a_note_needs_no_layout_and_a_caller_may_make_a_long_one_itself(ashen):
    ashen.play("seed dice=61/31/11\nlink king > ledger\nlink king > marrow")
    table, file = ashen.table, ashen.table.path / "campaign.toml"
    file.write_text(file.read_text().partition("\n[drawing")[0])
    table.commit(parser.parse(". A note."), {}, wait=False)
    assert table.state.drawing == {}
    maps._afresh.cache_clear()
    line, seq, told = parser.parse("remove link 4"), table.seq, []
    with pytest.raises(LongWorkError) as raised:
        table.commit(line, {}, wait=False)
    assert table.seq == seq
    raised.value.work(told.append)
    table.commit(line, {}, wait=False)
    assert (told[0] < 1 == told[-1], len(table.state.drawing["1"]["routes"])) == (True, 4)
