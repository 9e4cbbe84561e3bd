"""The end of the prompt's row says who would see the line."""

import threading
from types import SimpleNamespace

import pytest

from technoir_tui.seats import foresight
from technoir_tui.ui.gm.prompting.sign import Sign
from tests.support import CREW
from tests.ui.screen import Screen


@pytest.fixture
def screen(game):
    game.play(CREW + "reveal repo1\nscene: Pier")
    return Screen.of(game)


@pytest.mark.parametrize(
    ("line", "sign"),
    [
        (". The ferry", "only you"),
        ("say The ferry", "players see"),
        ("adj bao sticky", "players see"),
        ("adj bao secret: followed", "only you"),
        ("adj repo1 sticky: bought", "only you"),
        ("undo", "players see"),
        ("strike 4", "players see"),
    ],
)
def test_a_typed_line_has_its_sign(screen, line, sign):
    assert screen.sign == ""
    assert screen.press(line).pause().sign == sign
    assert screen.press("<ctrl+c>").sign == ""


def test_a_sign_that_lags_never_says_only_you_of_another_line(screen):
    assert screen.press("adj repo1 sticky: bought").pause().sign == "only you"
    assert 'reveal "Repo 1" first' in screen.words
    assert screen.press("<ctrl+c>").press("adj bao sticky: bought").sign == "players see"


def test_a_form_has_the_sign_and_says_what_they_would_learn(screen):
    screen.page.open_form("act", who="Bao", verb="shoot", targets=["Repo 2"])
    assert screen.pause().pause().sign == "players see"
    assert "Reveals Repo 2: brawny" in screen.text


def test_the_sign_follows_a_change_made_elsewhere(screen, game):
    assert screen.press("adj repo1 sticky: bought").pause().sign == "only you"
    game.play("reveal repo1")
    assert screen.pause().pause().sign == "players see"


def test_the_log_marks_what_the_players_read(screen, game):
    game.play("say Rain.\n. Lies.")
    screen.page.go_to("log")
    screen.page.redraw()
    lines = screen.pause().lines
    marked = {word: "•" in line for line in lines for word in ("Rain.", "Lies.") if word in line}
    assert marked == {"Rain.": True, "Lies.": False}


def test_lines_typed_during_a_long_rehearsal_wait_and_only_the_last_is_rehearsed(game, monkeypatch):
    begun, may_end, rehearsed, threads = threading.Event(), threading.Event(), [], []

    def foresee(_, source):
        rehearsed.append(source)
        begun.set()
        may_end.wait(60)
        return foresight.UNFINISHED

    def when_idle(work):
        threads.append(threading.Thread(target=work))
        threads[-1].start()

    monkeypatch.setattr(foresight, "foresee", foresee)
    host = SimpleNamespace(when_idle=when_idle, soon=lambda work: work())
    sign = Sign(game.table, host, lambda: None)
    sign.follow("undo 1")
    assert begun.wait(60)
    for line in ("undo 12", "undo 123"):
        sign.follow(line)
        threads[-1].join(0.05)
    may_end.set()
    for each in threads:
        each.join()
    assert rehearsed == ["undo 1", "undo 123"]
