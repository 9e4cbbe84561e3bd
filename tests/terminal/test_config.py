import pytest

from technoir_tui.errors import StorageError
from technoir_tui.ui.config_file import config_file, read_config
from technoir_tui.ui.toolkit.config import Config
from tests.terminal.screen import UNDO


@pytest.fixture(autouse=True)
def usual_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("locale.getencoding", lambda: "UTF-8")


def configured(text):
    config_file().parent.mkdir(parents=True, exist_ok=True)
    config_file().write_text(text, encoding="utf-8")
    return read_config(ascii=False)


def test_without_a_file_all_is_as_usual():
    assert read_config(ascii=False) == Config()


def test_keys_may_be_written_as_the_manual_shows_them():
    assert configured(
        '\ufeffTheme = "Light"\r\nascii = true\r\n[keys]\r\n'
        'game.undo = ["^r", "F9"]\n"tab.act" = ["A", "Space", "PgDn", "↑"]\ngame.redo = []'
    ) == Config(
        "light",
        True,
        {"game.undo": ("ctrl+r", "f9"), "tab.act": ("A", " ", "pagedown", "up"), "game.redo": ()},
    )


def test_the_linux_console_gets_ascii_unless_the_file_says_otherwise(monkeypatch):
    monkeypatch.setenv("TERM", "linux")
    assert configured("").ascii
    assert not configured("ascii = false").ascii
    assert read_config(ascii=True).ascii


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('theem = "light"', "Did you mean theme"),
        ('theme = "sepia"', "Use noir, light, mono"),
        ("theme = light", "line 1, column 9"),
        ('ascii = "yes"', "true or false"),
        ('keys.game.und = "x"', "Did you mean game.undo"),
        ('keys.game.undo = "ctrl-r"', r"Did you mean ctrl\+r"),
        ('keys.game.undo = "alt+z"', "not a key that terminals send"),
        ("keys.game.undo = 3", "in quotes"),
    ],
)
def test_a_mistake_names_the_file_and_the_way_out(text, advice):
    with pytest.raises(StorageError, match=rf"config\.toml.*{advice}"):
        configured(text)


def test_a_remapped_key_takes_the_place_of_the_usual_one(start, crew):
    configured('keys.game.undo = "ctrl+r"')
    gm = start("play", crew.table.path)
    gm.type(f"say one\rsay two\r{UNDO}\x12", "^r undo", "> say two")
    assert "» one" in gm.text


@pytest.mark.parametrize(("text", "taken"), [("", True), ("mouse = false", False)])
def test_the_mouse_can_be_left_to_the_terminal(start, crew, text, taken):
    configured(text)
    assert (b"\x1b[?1000h" in start("play", crew.table.path).raw) == taken


@pytest.mark.parametrize(("before", "env"), [(["--ascii"], {}), ([], {"LC_ALL": "C"})])
def test_ascii_by_a_flag_before_the_command_or_by_the_locale(start, crew, before, env):
    assert start(*before, "play", crew.table.path, **env).raw.isascii()


def test_an_exported_size_does_not_hide_the_prompt(start, crew):
    gm = start("play", crew.table.path, COLUMNS="200", LINES="60")
    gm.type(". here", "> . here")
    assert gm.text.splitlines()[21].startswith(" > . here")
