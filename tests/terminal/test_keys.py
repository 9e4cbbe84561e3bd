"""Whatever way the keys arrive, none is lost, reordered or made up."""

import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from technoir_tui.ui.host.decoder import Decoder, Pasted, Pointed
from technoir_tui.ui.host.sequences import key_names
from technoir_tui.ui.toolkit.page import Page
from tests.terminal.screen import (
    CLEAR_LINE,
    EDITOR,
    ESC,
    F1,
    F5,
    LEFT,
    QUIT,
    READY,
    UP,
    lines_of,
    pasted,
)

SENT = {
    "a": "a",
    "é": "é",
    " ": " ",
    "\r": "enter",
    "\t": "tab",
    ESC: "escape",
    UP: "up",
    F1: "f1",
    F5: "f5",
    "\x1b[[B": "f2",
    "\x1b[Z": "shift+tab",
    pasted("x\x1b[31m\ry"): Pasted("x\x1b[31m\ry"),
}


def read(*chunks):
    keyboard = Decoder(key_names("xterm"))
    keys = [key for chunk in chunks for key in keyboard.read(chunk)]
    keys += keyboard.read("", paused=True)
    typed = (key for key in keys if not isinstance(key, Pointed))
    return [each for key in typed for each in Page(host=None).keys_meant_by(key)]


@given(st.lists(st.sampled_from(list(SENT))), st.integers(1, 9))
def test_keys_read_the_same_however_they_are_cut_into_reads(sent, size):
    text = "".join(sent)
    chunks = [text[start : start + size] for start in range(0, len(text), size)]
    assert read(*chunks) == [SENT[each] for each in sent]


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        ("\x1b[", ["escape", "["]),
        ("\x1b[j", ["escape", "[", "j"]),
        ("\x1b5\x1bb", ["escape", "5", "escape", "b"]),
        ("\x1b[I\x1b[?1;2c\x1b[<0;3;4M\x1b[M !!\x85a", ["a"]),
    ],
)
def test_escape_is_never_alt_and_a_report_is_never_typed(sent, keys):
    assert read(sent) == keys


def test_a_paste_outlasts_any_pause():
    keyboard = Decoder(key_names("xterm"))
    assert not [*keyboard.read("\x1b[200~one\r"), *keyboard.read("", paused=True)]
    assert list(keyboard.read("two\x1b[201~")) == [Pasted("one\rtwo")]


def test_the_linux_console_has_its_own_shift_tab():
    assert list(Decoder(key_names("linux")).read("\x1b\t")) == ["shift+tab"]


def test_keys_in_one_read_keep_their_order_through_changes_of_focus(gm, crew):
    gm.type(f". a\r. b\r{ESC}5n c\r:. e{LEFT}d\r{F1}say done\r", "» done")
    assert [" ".join(each.split()) for each in lines_of(crew)[-5:]] == [
        ". a",
        ". b",
        ". c",
        ". de",
        "say done",
    ]


def test_what_is_typed_before_the_program_is_up_is_kept(start, crew):
    gm = start("play", crew.table.path, ready=False)
    assert gm.cooked
    gm.type(". onx\x7fe\r. two\r. thr", READY, "> . thr")
    gm.type("ee\rsay done\r", "» done")
    assert lines_of(crew)[-4:-1] == [". one", ". two", ". three"]


def test_escape_works_alone_and_with_a_key_hard_behind_it(gm):
    gm.type(f"{ESC}3", "[3 Plot map]")
    gm.type(":", "into the tab")
    gm.send(ESC)
    gm.until(lambda: "into the tab" not in gm.text)
    gm.type("2", "[2 Contention]")


def test_markup_codes_and_stray_bytes_are_only_text(gm, crew):
    gm.type("npc [/]: [bold]x\r. [REDACTED] [/] [@click=quit]\r", ". [REDACTED] [/] [@click=quit]")
    gm.type(b". a\xffb\x1b[M \xff\xffc\r", ". a\ufffdbc")
    gm.type(pasted(". \x1b[31mred\x1b[0m\x1b]0;title\x07") + "\rsay done\r", "» done")
    assert lines_of(crew)[-2] == ". red]0;title"
    assert b"\x1b]" not in gm.raw
    assert crew.sheet("[/]")


def test_a_paste_waits_for_enter_and_keeps_every_line(gm, crew):
    before = lines_of(crew)
    gm.type(pasted(". first\rsecond"), "first↵second")
    assert lines_of(crew) == before
    gm.type("\r" + pasted("npc Ada\r\nnpc Bix\n") + "\rsay done\r", "» done")
    assert lines_of(crew)[-4:-1] == [". first\nsecond", "npc Ada", "npc Bix"]


def test_the_editor_has_the_terminal_and_then_gives_it_back(start, crew, tmp_path):
    editor = tmp_path / "editor.py"
    editor.write_text(
        "import signal, sys\n"
        "signal.signal(signal.SIGINT, signal.SIG_IGN)\n"
        "open(sys.argv[1], 'a').write(input('EDITING ') + '\\nand more\\n')\n"
    )
    gm = start("play", crew.table.path, EDITOR=f"{sys.executable} {editor}")
    gm.type(f". It{EDITOR}", "EDITING")
    gm.type("\x03 rains\r", "> . It rains↵and more", "[1 Characters]")
    assert "EDITING" not in gm.text
    gm.send(f"\r{QUIT}")
    assert gm.status() == 0
    assert gm.cooked
    assert lines_of(crew)[-1] == ". It rains\nand more"


def test_a_missing_editor_is_reported_and_the_line_stays(start, crew):
    gm = start("play", crew.table.path, EDITOR="no-such-editor")
    gm.type(f". kept{EDITOR}", "no-such-editor did not start", "> . kept")
    gm.type(f"{CLEAR_LINE}say on\r", "» on")


def test_a_paste_that_breaks_off_is_given_up_and_its_rest_is_still_a_paste():
    decoder = Decoder(key_names("xterm"))
    assert not list(decoder.read("\x1b[200~one\r"))
    assert decoder.end_paste() == Pasted("one\r")
    assert list(decoder.read("two\r\x1b[201~a")) == [Pasted("two\r"), "a"]


def test_a_paste_with_no_end_mark_does_not_swallow_later_keys(gm):
    gm.type("\x1b[200~say never ends", "> say never ends")
    gm.type("\r", "» never ends")


def test_alt_and_option_edit_by_words_in_mid_note(gm, crew):
    back, on = ("\x1b[1;3D", "\x1b[1;9D", "\x1b\x1b[D", "\x1bb"), ("\x1b[1;3C", "\x1bf")
    gm.type(f". a b c d lid\x1b\x7fbox{''.join(back)}1{''.join(on)}2\rsay done\r", "» done")
    assert lines_of(crew)[-2] == ". a 1b c2 d box"


def test_escape_and_b_is_still_two_keys_at_an_empty_prompt(gm):
    gm.type("\x1bb", "> buy Ines")


def test_the_terminals_cursor_is_at_the_caret(gm):
    gm.type(". 霧 rain", "rain")
    gm.send(LEFT * 2)
    gm.until(
        lambda: (gm.screen.cursor.x, gm.screen.cursor.y) == (len(" > . ") + 2 + len(" ra"), 21)
    )


def test_a_click_and_the_wheel_arrive_in_order_with_the_keys(gm):
    column = gm.text.splitlines()[1].index("Log") + 1
    gm.type(f". a\r\x1b[<0;{column};2M\x1b[<0;{column};2m", "[5 Log]")
    gm.type(f"{F1}\x1b[<65;5;5M{ESC}r", "> rename Bao")


@pytest.mark.parametrize(
    ("script", "complaint", "kept"),
    [
        ("open(path, 'wb').write(b'caf\\xe9')", "is not UTF-8", b"caf\xe9"),
        ("open(path, 'w').write('half'); sys.exit(3)", "failed with status 3", b"half"),
        ("pass", "--wait", b". kept"),
    ],
)
def test_an_edit_that_goes_wrong_keeps_the_line_and_the_file(
    start, crew, own_home, tmp_path, script, complaint, kept
):
    (editor := tmp_path / "editor.py").write_text(f"import sys\npath = sys.argv[1]\n{script}")
    gm = start("play", crew.table.path, EDITOR=f"{sys.executable} -S {editor}")
    gm.type(f". kept{EDITOR}", "File trouble", "> . kept")
    assert complaint in " ".join(gm.text.split())
    assert [each.read_bytes() for each in own_home.rglob("drafts/*")] == [kept]
