"""The GM's page with a channel: the form that links it, and the top line."""

import time

import pytest

from technoir_tui.channel import plan
from tests.channel.discord import TOKEN
from tests.channel.test_shell import holders_of_the_token
from tests.ui.screen import Screen


@pytest.fixture
def screen(game, discord):
    shown = Screen.of(game)
    yield shown
    if shown.page.channel:
        shown.page.channel.close()


@pytest.fixture
def no_pause(monkeypatch):
    monkeypatch.setattr(plan, "PAUSE", 0)


def until(screen, words):
    deadline = time.monotonic() + 30
    while words not in screen.follow().words:
        assert time.monotonic() < deadline, screen.text
        time.sleep(0.02)
    return screen


def linked(screen, discord):
    return until(screen.type("post on").paste(discord.address).press("<enter>"), "chat: on")


def test_the_form_links_a_channel_and_never_shows_its_address(screen, discord, game):
    assert "chat:" not in screen.text
    screen.type("post on").type("nonsense")
    assert "no webhook's address" in screen.words
    assert TOKEN not in screen.paste(discord.address).text
    assert "Linked to Night Desk" in screen.press("<enter>").words
    until(screen, "chat: on")
    assert [screen.press("<up>").prompt for _ in range(2)] == ["post on"] * 2
    assert [each.name for each in holders_of_the_token(game.table.path)] == ["channel.json"]


def test_an_address_given_to_the_prompt_goes_to_the_form_and_not_into_history(screen, discord):
    assert "Link a Discord channel" in screen.paste(discord.address).text
    assert TOKEN not in screen.text
    screen.press("<escape>").type(f"post {discord.address}")
    assert ("Link a Discord channel" in screen.text, TOKEN in screen.text) == (True, False)
    assert screen.press("<escape><up>").prompt == "post …"


def test_the_top_line_counts_what_waits_and_quitting_sends_it(screen, discord):
    linked(screen, discord).type("say One").type(". zq").type("say Two")
    until(screen, "chat: 2 waiting")
    screen.page.channel.close()
    assert discord.text == "One\nTwo"


def test_play_goes_on_in_an_outage_and_quitting_says_what_is_left(
    screen, discord, no_pause, capsys
):
    linked(screen, discord)
    discord.down = True
    until(screen.type("say One"), "Play on")
    assert "chat: 1 waiting" in screen.lines[0]
    screen.page.channel.close()
    assert "yet to get 1 line" in capsys.readouterr().err


def test_a_deleted_webhook_is_said_and_post_on_asks_for_another(screen, discord, no_pause):
    until(linked(screen, discord).type("post off"), "chat: off")
    discord.deleted = True
    until(screen.type("post on").type("say One"), "chat: stopped")
    assert "has been deleted" in screen.words
    assert "Link a Discord channel" in screen.type("post on").text
