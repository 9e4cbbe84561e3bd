"""What is left of a night once its mechanics are left out."""

import pytest

from tests.shell import technoir
from tests.support import DATA


@pytest.fixture
def night(game):
    game.play((DATA / "first-night.txt").read_text())
    return game


def test_a_recap_without_mechanics_keeps_fights_wounds_and_training(night):
    page = technoir("export", night.table.path, "--players", "--no-mechanics")
    for beat in ("Contention: Ines and Bao", "cracked ribs", "Ines is dying.", "Shoot rises to 2"):
        assert beat in page
    assert ("rattled" in page, "succeeds" in page) == (False, False)


def test_a_sessions_summary_tells_what_befell_the_pcs(night):
    noted = next(line for line in night.play("end session").splitlines() if "Of note" in line)
    assert ("Ines is dying." in noted, "Shoot rises to 2" in noted) == (True, True)
    assert "shattered" not in noted


def test_the_players_see_their_own_roll_against_a_hidden_foe_and_no_more(night):
    night.play("npc Sniper prowl=2 hidden\nact ines detect sniper 641")
    assert (
        next(night.table.view(players=True).passages()).text
        == "Ines rolls Detect: 6 [action 6 4 1]."
    )
