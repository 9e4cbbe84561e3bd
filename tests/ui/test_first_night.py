"""The first night in the interface: typed, by forms, and through the real app."""

import asyncio

import pytest

from technoir_tui import Table
from technoir_tui.ui.gm.game import Game as GamePage
from technoir_tui.ui.host.app import TechnoirApp
from technoir_tui.ui.toolkit.config import Config
from tests.commands import test_scripts
from tests.support import DATA, Game, script_lines
from tests.ui.screen import Screen, Typist

NIGHT = (DATA / "first-night.txt").read_text()
BY_FORMS = script_lines((DATA / "first-night-by-forms.txt").read_text())


@pytest.fixture
def played(tmp_path):
    """The night as a script, which tests/commands checks against its comments."""
    game = Game(Table.create(tmp_path / "script" / "game"))
    game.play(NIGHT)
    return game.state


def test_typed_it_gives_every_result_that_its_comments_state(game):
    test_scripts.test_first_night(Typist(game))


def test_by_forms_alone(game, played):
    screen = Screen.of(game)
    for keys in BY_FORMS:
        assert not screen.press(keys).page.error, keys
    assert game.state == played


def test_by_forms_with_a_restart_between_a_roll_and_its_outcome(game, played):
    screen, cut = Screen.of(game), BY_FORMS.index("23<enter>")
    for keys in BY_FORMS[:cut]:
        screen.press(keys)
    screen = Screen.of(Game(Table.open(game.table.path)))
    assert "4.1 vs Fight 2" in screen.text
    assert "owed: an outcome" in screen.text
    screen.press("<escape><enter>")
    for keys in BY_FORMS[cut:]:
        screen.press(keys)
    assert game.state == played


def test_in_the_textual_app_with_all_keys_sent_at_once(game, played):
    from textual.events import Key

    async def play():
        app = TechnoirApp(lambda host: GamePage(host, game.table), Config())
        async with app.run_test(size=(80, 24)) as pilot:
            for char in NIGHT:
                app.post_message(Key("enter", "\r") if char == "\n" else Key(char, char))
            await pilot.pause()
            await pilot.pause()
            return "\n".join(row.plain for row in app.canvas.rows)

    assert "The scene ends." in asyncio.run(play())
    assert game.state == played
