"""However the program ends, it ends promptly, gives the terminal back and loses nothing."""

import signal
import sys

import pytest

from tests.shell import COMMAND
from tests.terminal.screen import LEAVES_THE_SCREEN, QUIT, READY, lines_of

EXIT_SECONDS = 30  # only a process that would never end takes so long


@pytest.fixture
def scratch(tmp_path):
    (tmp_path / "scratch").mkdir()
    return tmp_path / "scratch"


@pytest.mark.parametrize("sample", ["demo", "tutorial"])
def test_a_hang_up_ends_it_and_takes_the_scratch_campaign_away(start, scratch, sample):
    gm = start(sample, TMPDIR=str(scratch))
    assert list(scratch.iterdir())
    gm.hang_up()
    assert gm.process.wait(EXIT_SECONDS) == 0
    assert not list(scratch.iterdir())


def test_a_hang_up_ends_it_when_no_sighup_comes(start, crew):
    # The signal goes to the session's leader, which ignores it and waits.
    leader = ["sh", "-c", 'trap "" HUP; "$@"; exit $?', "sh", *COMMAND]
    gm = start("play", crew.table.path, command=leader)
    gm.type("say last words\r", "» last words")
    gm.hang_up()
    assert gm.process.wait(EXIT_SECONDS) == 0
    assert lines_of(crew)[-1] == "say last words"


@pytest.mark.parametrize("stalled", [False, True])
def test_sigterm_gives_the_terminal_back(start, scratch, stalled):
    gm = start("demo", TMPDIR=str(scratch))
    if stalled:
        gm.stall()
        gm.send("say unseen\r")
        while not any("unseen" in log.read_text() for log in scratch.glob("*/*/log/*")):
            assert gm.process.poll() is None
    gm.process.terminate()
    assert gm.process.wait(EXIT_SECONDS) == 0
    gm.until(lambda: LEAVES_THE_SCREEN in gm.raw)
    assert gm.cooked
    assert not gm.screen.cursor.hidden
    assert not list(scratch.iterdir())


def test_quitting_after_a_stop_and_a_continue_gives_the_terminal_back(gm):
    gm.process.send_signal(signal.SIGSTOP)
    gm.screen.reset()
    gm.process.send_signal(signal.SIGCONT)
    gm.see(READY)
    gm.send(QUIT)
    assert gm.status() == 0
    assert gm.cooked
    assert LEAVES_THE_SCREEN in gm.raw
    assert not gm.text.strip()


def test_a_crash_exits_with_status_1_and_shows_no_secret(start, crew, own_home):
    broken = (
        "from technoir_tui import cli; from technoir_tui.ui.host.canvas import Canvas\n"
        "def fail(*_): raise RuntimeError('the butler')\n"
        "Canvas.take = fail; cli.main()"
    )
    players = start("watch", crew.table.path, command=[sys.executable, "-c", broken], ready=False)
    assert players.status() == 1
    assert "A bug in the program" in players.text
    assert b"butler" not in players.raw
    assert "the butler" in (own_home / "data/technoir/bugs.log").read_text()
    assert players.cooked


def test_after_a_kill_between_a_roll_and_its_outcome_the_action_goes_on(start, gm, crew):
    gm.type("act bao shoot repo1 +watchful dice=521/6\r", "owed: an outcome")
    gm.process.kill()
    again = start("play", crew.table.path)
    again.see("owed: an outcome", "5 2 1")
    again.send("apply sticky: winged\r")
    again.until(lambda: crew.adjectives("Repo 1") == [("winged", "sticky")])
    assert crew.dice("Bao") == (2, 0)
