"""`copy`: the players' side, on the clipboard."""

import pytest

from technoir_tui import MalformedError
from tests.shell import technoir
from tests.support import CREW
from tests.ui.screen import Screen


@pytest.fixture
def night(game):
    game.play(CREW + "session\nscene: The pier\nsay Fog rolls in.\n. The pilot is lying.")
    return game


def test_it_takes_the_last_entry_that_the_players_read_and_logs_nothing(night):
    seq = night.table.seq
    assert Screen.of(night).type("copy").clipboard == "Fog rolls in."
    assert night.table.seq == seq


def test_a_roll_is_copied_without_the_npcs_faces(night):
    night.play("act repo1 fight ines 211")
    number = night.table.seq
    night.play("say Later.")
    assert night.play(f"copy {number}") == "Repo 1 fights Ines: 2 vs Fight 2 fails."


def test_a_secret_an_undone_or_a_future_entry_is_refused_and_no_other_is_taken(night):
    secret = night.table.seq
    night.play("say Oops.\nundo")
    for number in (secret, secret + 1, secret + 99):
        night.refuses(f"copy {number}", MalformedError, f"nothing of entry {number}")


def test_the_recap_is_the_one_that_export_prints(night):
    exported = technoir("export", night.table.path, "--format", "chat")
    assert Screen.of(night).type("copy recap").clipboard == exported.rstrip("\n")
    assert "Fog rolls in." in exported


def test_what_is_copied_pings_nobody(night):
    night.table.run_for(night.table.seat_of("bao"), "say @everyone **run**")
    assert night.play("copy") == "Bao: @\u200beveryone \\*\\*run\\*\\*"


def test_export_at_the_prompt_points_to_it(night):
    night.refuses("export --format chat", MalformedError, "`copy recap`")
