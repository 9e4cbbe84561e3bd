"""What was written for each release keeps working. Its results are frozen: never record again."""

import json
from pathlib import Path

import jsonpatch
import pytest

from technoir_tui import AmbiguousError, cli
from technoir_tui.ui.config_file import config_file, read_config
from technoir_tui.ui.host.decoder import Decoder
from technoir_tui.ui.host.sequences import key_names
from tests.support import cut_to, run_line

HERE = Path(__file__).parent
RELEASES = ("1.0.0", "1.1.0")
SURFACES = {
    each: json.loads((HERE / each / "surface.json").read_text(encoding="utf-8"))
    for each in RELEASES
}
SHELL = [(release, name) for release, each in SURFACES.items() for name in each["shell"]]
# The steps in CHANGELOG.md, as they change its lines.
UPGRADED = {
    "buy ines suit": 'buy ines "riot suit"',
    "buy ines fl": "buy ines flash",
    "act bao coax repo2 dice=66//1 replace=cowed secret injury=no: broken": (
        "act bao coax repo2 dice=66//1\napply replace=cowed secret injury=no: broken"
    ),
}
# Lines that are now off stage, and whom to `reveal` first.
BROUGHT_ON = {
    "give lem Skiff vehicle: armor, fast, mast": "lem",
    "act roll fight result dice=6": "roll,result",
    "remove character marrow": "marrow",
}


@pytest.mark.parametrize("release", RELEASES)
def test_its_script_gives_the_same_state_after_every_line(ashen, release):
    table, expected = ashen.table, {}
    for row in (HERE / release / "results.jsonl").read_text(encoding="utf-8").splitlines():
        result = json.loads(row)
        if who := BROUGHT_ON.get(result["line"]):
            table.run(f"reveal {who}")
        for line in UPGRADED.get(result["line"], result["line"]).splitlines():
            assert run_line(table, line).lines
        expected = jsonpatch.apply_patch(expected, result["change"], in_place=True)
        found = {"gm": table.show(), "players": table.show(players=True)}
        assert cut_to(found, expected) == expected, result["line"]


@pytest.mark.parametrize(("release", "name"), SHELL)
def test_a_shell_command_keeps_its_flags_and_needs_nothing_new(release, name):
    params = cli.technoir.commands[name].params
    old = set(SURFACES[release]["shell"][name])
    assert {word for each in params for word in each.opts + each.secondary_opts} >= old
    assert [each.name for each in params if each.required and old.isdisjoint(each.opts)] == []


def remapped(lines):
    config_file().parent.mkdir(parents=True)
    config_file().write_text("\n".join(["[keys]", *lines]), encoding="utf-8")
    return read_config(ascii=False).keys


@pytest.mark.parametrize("release", RELEASES)
def test_a_config_file_can_name_each_of_its_key_ids(release):
    ids = SURFACES[release]["key ids"]
    assert remapped(f'{each} = "f9"' for each in ids) == dict.fromkeys(ids, ("f9",))


def test_a_config_file_can_name_each_of_its_keys():
    names = SURFACES["1.0.0"]["key names"]
    assert set(remapped([f"game.undo = {json.dumps(names)}"])["game.undo"]) >= set(names)


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("f13", "\x1b[1;2P"),
        ("f13", "\x1b[25~"),
        ("f24", "\x1b[24;2~"),
        ("ctrl+f17", "\x1b[15;6~"),
        ("ctrl+f1", "\x1b[11^"),
        ("shift+delete", "\x1b[3$"),
        ("ctrl+left", "\x1b[5D"),
        ("ctrl+shift+1", "\x1b[1;6q"),
        ("+", "\x1bOk"),
        ("/", "\x1bOo"),
    ],
)
def test_a_key_is_still_pressed_by_what_a_terminal_sends(name, sent):
    (pressed,) = Decoder(key_names("xterm")).read(sent, paused=True)
    assert pressed in remapped([f'game.undo = "{name}"'])["game.undo"]


def test_a_word_that_fits_two_objects_is_refused(game):
    game.play("pc Kit")
    game.refuses("buy kit suit", AmbiguousError, "Flight suit")


def test_a_body_part_is_a_person_when_it_is_written_as_their_name(game):
    game.play("pc Kit\nnpc Head\nadj kit: loyal (Head)\nadj kit: bruised (head)")
    held = game.sheet("Kit")["adjectives"]
    assert [(each["toward"], each["part"]) for each in held] == [(["Head"], None), ([], "head")]


def test_players_keep_the_name_of_someone_they_met_whose_sheet_is_removed(ashen):
    def toward():
        return ashen.table.show(players=True)["characters"][0]["adjectives"][0]["toward"]

    ashen.play("pc Kit\nconnect kit marrow loyal\nnode marrow\nremove character marrow")
    assert toward() == ["Mother Marrow"]
    ashen.play("hide marrow")
    assert toward() == ["someone"]
