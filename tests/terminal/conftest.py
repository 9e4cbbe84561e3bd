from contextlib import ExitStack

import pytest

from tests.shell import COMMAND
from tests.support import CREW
from tests.terminal.screen import READY, Terminal


@pytest.fixture
def crew(game):
    game.play(CREW)
    return game


@pytest.fixture
def start(own_home):
    """Start `technoir` on a pty, and wait for its first frame."""
    home = {"XDG_DATA_HOME": f"{own_home}/data", "XDG_CONFIG_HOME": f"{own_home}/config"}
    home["TMPDIR"] = str(own_home)  # a demo that is killed cannot clear up
    with ExitStack() as running:

        def start(*words, command=COMMAND, ready=True, **env):
            terminal = Terminal([*command, *map(str, words)], env=home | env)
            running.enter_context(terminal)
            if ready:
                terminal.see(READY)
            return terminal

        yield start


@pytest.fixture
def gm(start, crew):
    return start("play", crew.table.path)
