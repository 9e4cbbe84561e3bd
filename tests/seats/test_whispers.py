"""A whisper reaches its own seats, and leaves no trace for any other reader."""

import shutil

import pytest

from technoir_tui import Table
from technoir_tui.seats.door import Seats
from technoir_tui.ui.players.seat import SeatPage
from technoir_tui.web import archive, pages
from tests.seats.test_twins import timeless
from tests.shell import technoir
from tests.support import Game
from tests.ui.screen import Screen

WHISPERS = """
whisper bao: zq, says @ines
edit note: zq anew, says @repo1
whisper bao: zq again
undo
"""
EXPORTS = (
    ("log", "--players"),
    ("show", "--players", "--json"),
    ("export", "--players"),
    ("export", "--players", "--format", "html"),
    ("export", "--format", "chat"),
)


def all_but_baos(game):
    seats = Seats.open(game.table.path)
    outlooks = [seats.outlook(each) for each in ("", seats.find("ines"))]
    shell = [technoir(command, game.table.path, *flags) for command, *flags in EXPORTS]
    return timeless([outlooks, list(seats.passages("zq")), shell])


def test_a_whisper_leaves_no_trace_for_anyone_else(fight, tmp_path):
    twin = Game(Table.open(shutil.copytree(fight.table.path, tmp_path / "twin" / "game")))
    fight.play(WHISPERS)
    assert all_but_baos(fight) == all_but_baos(twin)


def test_its_seat_reads_it_as_corrected_and_in_their_own_names(fight, bao):
    fight.play("set repo1 as=Stranger" + WHISPERS)
    assert [each.text for each in bao.outlook.whispers] == ["zq anew, says Stranger"]
    fight.play("remove note")
    assert bao.outlook.whispers == ()


def test_a_seat_does_not_learn_who_else_heard_it(fight, bao, ines):
    fight.play("whisper bao,ines: Run.")
    assert bao.outlook.whispers == ines.outlook.whispers
    assert "Ines" not in repr(bao.outlook.whispers)


@pytest.mark.parametrize("page", ["table", "me", "case"])
def test_it_is_on_each_of_that_seats_pages_as_text(fight, bao, page):
    fight.play("whisper bao: <b>Run.</b>")
    assert "&lt;b&gt;Run." in pages.render("regions/whisper", at=bao.outlook)
    assert "whisper" in pages.regions(pages.Place(page), bao.outlook, "")


def test_a_terminal_seat_shows_it_at_once(fight, bao):
    screen = Screen(lambda host: SeatPage(host, bao.seats, bao.seat, lambda _: None))
    fight.play("whisper bao: Run.")
    screen._do(screen.page.follow)
    assert "The GM whispers" in screen.text and "Run." in screen.text


def test_a_search_covers_a_seats_own_whispers(fight, bao, ines):
    fight.play("whisper bao: The red door.\nsay Rain.\nscene: Later")

    def page(player, **query):
        outlook = player.outlook
        found = archive.page_of(player.seats, outlook, archive.LogQuery.read(query))
        return pages.whole(pages.Place("log"), outlook, "", found=found).partition("<main")[2]

    assert 'href="log?in=whispers&amp;at=' in page(bao, q="door red")
    place = archive.place_of(bao.outlook.whispers[0])
    assert "The red door." in page(bao, **{"in": "whispers", "at": place})
    assert "The red door." not in page(ines, q="door red") + page(ines, **{"in": "whispers"})

    screen = Screen(lambda host: SeatPage(host, bao.seats, bao.seat, lambda _: None))
    assert "The red door." in screen.press("<escape><f4>/door red<enter>").text
    assert "The red door." in screen.press("<right>").text
