"""Whatever is pressed, at whatever size, the screen is drawn and no bug gets out."""

import os
import random

import pytest

from technoir_tui.commands.language.registry import COMMANDS
from technoir_tui.seats.door import Seats
from technoir_tui.ui.players.watch import Watch
from tests.ui.screen import Screen

NAMED = "enter enter enter down down up left right right tab escape shift+tab pagedown pageup"
RARE = "ctrl+z ctrl+y ctrl+p ctrl+r ctrl+o ctrl+t ctrl+c backspace home end shift+left delete"
KEYS = [f"<{name}>" for name in NAMED.split()] * 4 + [f"<{name}>" for name in RARE.split()]
KEYS += [*"abcdefgimnoprstvwxCEFGLNPRS123456 /?[]:", "<f1>", "<f2>", "<f3>", "<f4>", "<f5>", "<f6>"]
ALL_RULES = "rule mechnoir=on cards=on surprise=on medicine=on"
SIZES = [(80, 24), (60, 20), (120, 40), (20, 6)]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 4))))
def test_random_keys(sample, seed):
    rng, size = random.Random(seed), SIZES[seed % len(SIZES)]
    if seed % 3 == 1:
        sample.play(f'{ALL_RULES}\ngive bao "Picket rig"\ngive repo1 "Dock loader"')
    screen = Screen.of(sample, size=size)
    for _ in range(300):
        if screen.page.in_prompt and not screen.page.dialog and rng.random() < 0.2:
            screen.press("<ctrl+c><escape>")
        screen.press(rng.choice(KEYS))
        assert len(screen.rows) == size[1]
    assert sum(sum(sample.dice(who["name"])) for who in sample.state["characters"]) + sum(
        sample.dice("GM")
    ) == 3 * len(sample.table.campaign.pcs)


@pytest.mark.parametrize("fixture", ["game", "sample"])
def test_every_command_has_a_form_that_fits(request, fixture):
    game = request.getfixturevalue(fixture)
    game.play(ALL_RULES)
    screen = Screen.of(game)
    for name in COMMANDS:
        screen.page.open_form(name)
        screen.press("<up><right><down>")
        assert screen.prompt.startswith(name) or screen.prompt.startswith("…")
        assert len(screen.rows) == 24


def test_no_key_of_the_players_screen_changes_a_file(sample):
    def files():
        return {path: path.read_bytes() for path in sample.table.path.rglob("*") if path.is_file()}

    before, rng = files(), random.Random(1)
    screen = Screen(lambda host: Watch(host, Seats.open(sample.table.path)))
    for _ in range(200):
        screen.press(rng.choice(KEYS))
        assert "Strake" not in screen.text
        assert "copied the ledger" not in screen.words
    assert files() == before
