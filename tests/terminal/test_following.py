"""Several programs on one campaign, a text editor among them."""

import string

from tests.shell import technoir
from tests.terminal.screen import DOWN, ESC, F1, F5, F6, LEFT, RIGHT, UP, lines_of, pasted


def test_two_interfaces_and_a_script_lose_nothing_and_follow_each_other(start, gm, crew):
    other, before = start("play", crew.table.path), len(lines_of(crew))
    notes = {who: [f". {who} {n}" for n in range(15)] for who in ("one", "two", "run")}
    gm.send("\r".join([*notes["one"], "half a line"]))
    other.send("\r".join([*notes["two"], "the other half"]))
    technoir("run", crew.table.path, stdin="\n".join(notes["run"]))
    gm.see("> half a line")
    other.see("> the other half")
    technoir("run", crew.table.path, stdin="rename ines Zed")
    gm.see("Zed", "> half a line")
    other.see("Zed", "> the other half")
    saved = lines_of(crew)[before:]
    assert {who: [each for each in saved if who in each] for who in notes} == notes


def test_a_stalled_link_does_not_hold_the_lock(gm, crew):
    gm.stall()
    gm.send("say unseen\r")
    while lines_of(crew)[-1] != "say unseen":
        assert gm.process.poll() is None
    for number in range(40):
        gm.send(f". typed {number}\r")
        crew.play(f". run {number}")
    gm.type("say done\r", "» done")
    assert sum(line.startswith((". typed", ". run")) for line in lines_of(crew)) == 80


def test_a_hand_edit_is_picked_up_and_a_broken_one_is_reported_and_left_alone(gm, crew):
    file = crew.table.path / "campaign.toml"
    file.write_text(good := file.read_text().replace('"Ines"', '"Zed"'))
    gm.see("Zed", "edited by hand")
    file.write_text(broken := good.replace('"Zed"', '"Zed'))
    gm.see("File trouble", "column")
    gm.type("say waiting\rX", "> say waitingX")
    assert file.read_text() == broken
    file.write_text(good)
    gm.type("\x7f\r", "» waiting")


def test_the_players_get_not_a_byte_for_a_secret(start, crew):
    players = start("watch", crew.table.path)
    crew.play("say Rain.")
    players.see("» Rain.")
    players.until(lambda: not players.drain(0.1))
    crew.play(". The butler did it.\nnpc Butler fight=4\nnode threat Butlers")
    # Long enough for several polls. Waiting too little could only hide a fault, never make one.
    assert players.drain(0.7) == b""
    crew.play("say Thunder.")
    players.see("» Thunder.")
    assert b"utler" not in players.raw


def test_no_key_of_the_players_reaches_a_secret_a_file_or_a_shell(start, crew, tmp_path):
    crew.play(". The butler did it.\nnpc Butler fight=4\nnode threat Butlers")
    files = {path: path.read_bytes() for path in crew.table.path.rglob("*") if path.is_file()}
    players = start("watch", crew.table.path, EDITOR=f"touch {tmp_path}/edited")
    quits = "q\x03\x11"
    keys = [each for each in [*map(chr, range(32)), *string.printable] if each not in quits]
    for key in [*keys, UP, DOWN, LEFT, RIGHT, F1, F5, F6, pasted("undo\r"), ":undo\r", ESC]:
        players.send(key)
        players.drain(0.003)
    players.type("3", "[3 Map]")
    players.send("q")
    assert players.status() == 0
    assert b"utler" not in players.raw
    assert not (tmp_path / "edited").exists()
    assert files == {
        path: path.read_bytes() for path in crew.table.path.rglob("*") if path.is_file()
    }
