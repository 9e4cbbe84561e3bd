"""Each thing that our driver changes mends a fault that Textual's own driver shows on a pty.

A failure here means that Textual has mended it, and that our override may go.
"""

import sys

import pytest

from tests.terminal.screen import ESC, QUIT, pasted

ON_THE_STOCK_DRIVER = (
    "from textual.drivers.linux_driver import LinuxDriver\n"
    "from technoir_tui import cli\n"
    "from technoir_tui.ui.host import app\n"
    "app.Driver = LinuxDriver; cli.main()"
)
QUESTIONS = (b"$p", b"\x1b[>", b"\x1b[<u", b"\x1b[?1003h")


@pytest.fixture
def stock(start, crew):
    return start("play", crew.table.path, command=[sys.executable, "-c", ON_THE_STOCK_DRIVER])


def test_it_misreads_keys_asks_questions_and_leaves_the_screen_up(stock):
    stock.type(f"{ESC}3{ESC}[Z:done", "done")
    assert "[3 Plot map]" not in stock.text  # Escape was lost to the key behind it
    stock.send(QUIT)
    assert stock.status() == 0
    assert all(each in stock.raw for each in QUESTIONS)
    assert "[1 Characters]" in stock.text  # as on a terminal with no alternate screen


def test_it_types_the_codes_in_a_paste_as_keys_and_dies_of_a_stray_byte(stock):
    stock.type(pasted(". \x1b[31mred\x1b[0m") + " done", "done")
    assert "> . red done" not in stock.text
    stock.send(b"\xff")
    stock.status()
    assert b"UnicodeDecodeError" in stock.raw


def test_ours_asks_the_terminal_nothing(gm):
    gm.send(QUIT)
    assert gm.status() == 0
    assert not any(each in gm.raw for each in QUESTIONS)
