"""Starting the interface from the shell."""

import gc
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from technoir_tui.errors import TechnoirError
from technoir_tui.rules.story import plans
from technoir_tui.table import Table
from technoir_tui.ui.config_file import read_config
from technoir_tui.ui.gm.game import Game
from technoir_tui.ui.host import hangup
from technoir_tui.ui.host.app import TechnoirApp
from technoir_tui.ui.toolkit.page import Host, Page

Opened = Callable[[Path], None]  # is told the campaign's folder, before the first frame
# A key passes through three threads, and each waits this long for any that is rehearsing a line.
_TURN_SECONDS = 0.0002


def play(campaign: str | None, *, ascii: bool, opened: Opened | None = None) -> None:
    """`opened` starts a server."""
    if campaign is None:
        from technoir_tui.ui.gm.starting.lobby import Lobby

        _run_on_scratch(partial(Lobby, begin=partial(_announced, opened=opened)), ascii)
    else:
        table = Table.open(campaign)
        _run(lambda host: _announced(Game(host, table), opened), ascii)


def watch(campaign: str, *, ascii: bool) -> None:
    from technoir_tui.seats.door import Seats
    from technoir_tui.ui.players.watch import Watch

    seats = Seats.open(campaign)
    _run(lambda host: Watch(host, seats), ascii)


def sit(campaign: str, pc: str, *, ascii: bool) -> None:
    from technoir_tui.seats.door import Seats
    from technoir_tui.storage.seats.beacons import Beacon, Presence
    from technoir_tui.ui.players.seat import SeatPage

    seats = Seats.open(campaign)
    seat = seats.find(pc)
    with Beacon(seats.path) as beacon:

        def announce(held: str) -> None:
            beacon.announce(Presence(seats=frozenset({held})))

        announce(seat)
        _run(lambda host: SeatPage(host, seats, seat, announce), ascii)


def demo(*, ascii: bool, opened: Opened | None) -> None:
    from technoir_tui.ui.gm.starting import samples

    _run_on_scratch(lambda host, scratch: _announced(samples.demo(host, scratch), opened), ascii)


def tutorial(*, ascii: bool) -> None:
    from technoir_tui.ui.gm.starting import samples

    _run_on_scratch(samples.tutorial, ascii)


def _announced(game: Game, opened: Opened | None) -> Page:
    """A crew that has yet to play needs its links before anything else."""
    if not opened:
        return game
    opened(game.table.path)
    return game.invitation(starting=True) if plans.is_first_night(game.campaign) else game


def _run_on_scratch(page: Callable[[Host, Path], Page], ascii: bool) -> None:
    from tempfile import TemporaryDirectory

    scratch = TemporaryDirectory(prefix="technoir-", ignore_cleanup_errors=True)
    with scratch:
        _run(lambda host: page(host, Path(scratch.name)), ascii, scratch.cleanup)


def _run(
    page: Callable[[Host], Page], ascii: bool, clean_up: Callable[[], None] = lambda: None
) -> None:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise TechnoirError(
            "The interface needs a terminal. Over SSH add -t; for a script, use `technoir run`."
        )
    config = read_config(ascii=ascii)
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)  # Textual would believe them over the terminal itself
    with hangup.guarded(clean_up):
        app = TechnoirApp(page, config)
        gc.freeze()  # what is loaded by now stays, so no collection need pause a key to look at it
        gc.set_threshold(700, 10)  # the usual, which `cli` raised for loading
        sys.setswitchinterval(_TURN_SECONDS)
        app.run(mouse=config.mouse)
    sys.exit(app.return_code)
