"""What reaches the terminal: the right cells, in signs and colours that it has."""

import random
import re
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip

from technoir_tui.ui.host.canvas import Canvas
from technoir_tui.ui.toolkit.config import Config
from tests.shell import COMMAND
from tests.terminal.screen import (
    CLEAR_LINE,
    DOWN,
    ESC,
    F1,
    F2,
    F3,
    F4,
    F5,
    F6,
    LEFT,
    READY,
    RIGHT,
    UP,
    lines_of,
)

TABS = {F1: "[1 Ch", F2: "[2 Co", F3: "[3 Pl", F4: "[4 Re", F5: "[5 Lo", F6: "[6 Ci"}
WIDTH = 24
SPAN = st.tuples(
    st.lists(st.sampled_from(["a", "b", " ", " " * 9, "─", "霧", "q\u0301"])).map("".join),
    st.sampled_from(["", "cursor", "error"]),
)
ROW = st.lists(SPAN, max_size=4).map(lambda spans: Text.assemble(*spans))


def painted(frames):
    """The cells of a screen on which only the regions that the canvas names are painted again."""
    canvas, cells = Canvas(Config()), [Strip.blank(WIDTH)] * 2
    for rows in frames:
        for region in canvas.take(rows, WIDTH):
            for y in region.line_range:
                fresh = canvas.strips[y].crop(0, region.right)
                cells[y] = Strip.join([fresh, cells[y].crop(region.right, WIDTH)])
    return canvas, [[(char, each.style) for each in row for char in each.text] for row in cells]


@given(st.lists(st.lists(ROW, min_size=2, max_size=2), min_size=2, max_size=4))
def test_changed_cells_add_up_to_a_whole_repaint(frames):
    canvas, cells = painted(frames)
    assert cells == painted(frames[-1:])[1]
    assert canvas.take([row.copy() for row in frames[-1]], WIDTH) == []


def test_a_typed_letter_repaints_its_own_row_no_further_than_itself():
    canvas = Canvas(Config())
    canvas.take([Text("above"), Text("> say rai")], WIDTH)
    assert canvas.take([Text("above"), Text("> say rain")], WIDTH) == [Region(0, 1, 10, 1)]


def test_after_many_keys_the_screen_is_what_a_redraw_gives(start):
    gm, chance = start("demo"), random.Random(1)
    gm.type("npc 霧子 fight=2: q\u0301uiet\rnode event 夜の雨\r. 雨 q\u0301 雨\r", "q\u0301 雨")
    keys = [UP, DOWN, LEFT, RIGHT, "\t", "a", "m", "?", "/", ESC, "霧", "\u0301", " "]
    for number, tab in enumerate(TABS):
        for key in [tab, ESC, *chance.choices(keys, k=25)]:
            gm.send(key)
            gm.drain(0.005)
        gm.type(f"{tab}{ESC}:\x05{CLEAR_LINE}. 雨 mark{number}", f"mark{number}")
        gm.until(lambda: not gm.drain(0.05))
        mended = gm.cells
        gm.screen.reset()
        gm.send("\x0c")
        gm.until(lambda: gm.cells == mended)  # noqa: B023 - called at once


def visit_every_tab(gm):
    for tab, title in TABS.items():
        gm.type(f"{tab}{ESC}{DOWN}", title)
        gm.type("?", "Keys here")
        gm.type(f"{tab}m", "Enter")


@pytest.mark.parametrize(("words", "term"), [(["--ascii"], "xterm"), ([], "linux")])
def test_ascii_is_all_that_is_sent(start, words, term):
    gm = start("demo", *words, TERM=term)
    gm.type("node event Šakal霧\rsay “Café” – 雨\r", '"Cafe"')
    visit_every_tab(gm)
    assert gm.raw.isascii()


def test_no_color_sends_no_colour_and_still_marks_the_selection(start):
    gm = start("demo", NO_COLOR="1")
    visit_every_tab(gm)
    gm.type(F1, "[1 Ch", "▸")
    codes = {
        each for found in re.findall(rb"\x1b\[([\d;]*)m", gm.raw) for each in found.split(b";")
    }
    assert codes <= {b"", b"0", b"1", b"2", b"4", b"7", b"9"}


def test_a_form_lives_through_every_size(start, own_home):
    gm = start("demo")
    gm.type(f"{ESC}{ESC}a", "> act")
    for columns, rows in [(60, 20), (200, 60), (1, 1), (20, 5), (7, 40), (80, 24)]:
        gm.until(lambda: not gm.drain(0.05))
        sent = len(gm.raw)
        gm.resize(columns, rows)
        gm.until(lambda: len(gm.raw) > sent)  # noqa: B023 - called at once
    gm.see("> act", "[2 Contention]")
    assert not list(own_home.rglob("bugs.log"))


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_through_tmux(start, crew, tmp_path):
    tmux = ["tmux", "-f", "/dev/null", "-S", str(tmp_path / "s")]
    try:
        gm = start("new-session", *COMMAND, "play", crew.table.path, command=tmux)
        gm.type(f". 雨 one\r. two\r{F5}", "[5 Log]", ". two")
        gm.type("\x1b[Z3:say done\r", "[3 Plot map]", "» done", READY)
    finally:
        subprocess.run([*tmux, "kill-server"], check=False)
    assert lines_of(crew)[-3:] == [". 雨 one", ". two", "say done"]
