"""What the tests in a browser share."""

import os

import pytest
from playwright.sync_api import expect

from tests.web.served import SECONDS

expect.set_options(timeout=SECONDS * 1000)


def lacking(program):
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    give_up(f"{program} is not on PATH, so the players' pages were not tested in it.")


def choice(page, name, value, kind="radio"):
    return page.locator(f'[type={kind}][name={name}][value="{value}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def lines_by_players(game):
    game.table.refresh()
    return [each.entry.line for each in game.table.log.backward() if each.entry.author][::-1]
