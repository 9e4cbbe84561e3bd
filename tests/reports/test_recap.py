"""What is left of a night once its mechanics are left out."""

import pytest

from tests.shell import technoir
from tests.support import CREW, DATA


@pytest.fixture
def night(game):
    game.play((DATA / "first-night.txt").read_text())
    return game


def test_a_recap_without_mechanics_keeps_fights_wounds_and_training(night):
    page = technoir("export", night.table.path, "--players", "--no-mechanics")
    for beat in ("A showdown: Ines and Bao", "cracked ribs", "Ines is dying.", "Shoot rises to 2"):
        assert beat in page
    assert ("leave Repo 2 rattled" in page, "succeeds" in page) == (True, False)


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


def story(game):
    return technoir("export", game.table.path, "--players", "--no-mechanics")


def test_the_dead_do_not_go_on_to_leave_the_crew(game):
    game.play(CREW + "session\nadj bao locked: dead\nend session\nsession")
    assert "Bao is laid to rest, and 3 dice leave" in game.play("retire bao")
    assert "Ines retires" in game.play("retire ines")
    assert "Ines leaves the crew" in story(game) and "Bao leaves" not in story(game)


def test_a_secret_death_is_not_told_by_retiring(game):
    game.play(CREW + "session\nadj bao locked secret: dead\nretire bao")
    assert "Bao leaves the crew" in story(game)


def test_a_chase_is_told_with_its_vehicle_and_no_hidden_rider(game):
    game.play(CREW + "session\ngive bao Van vehicle: fast\nhide repo1\nboard van bao ines repo1")
    game.play("board van out")
    assert story(game).count("Van") == 1
    assert "Bao takes the controls of Van, with Ines aboard." in story(game)


def test_a_recap_after_the_session_says_again_how_to_send_it(game):
    assert "copy recap" not in game.play("session\nrecap: So far, so bad.")
    game.play("end session")
    assert "copy recap" in game.play("recap: It got worse.")


def test_a_recap_says_that_the_connection_made_the_introduction(ashen):
    ashen.play("pc Kit\nconnect kit marrow\nsession\nscene: Ashore\ncity add santa-espera")
    ashen.play("travel espera dice=31\nintroduce kit marrow dice=2")
    recap = technoir("export", ashen.table.path, "--format", "chat")
    assert "Mother Marrow introduces Kit to Wilmer Quispe." in recap


def test_a_passenger_does_not_pass_for_a_hidden_driver(game):
    game.play(CREW + "session\nnpc Shade hidden\ngive shade Van vehicle\nboard van shade ines")
    assert "Someone takes the controls of Van, with Ines aboard." in story(game)
    assert "no longer aboard: Ines." in game.play("board van shade bao")


def test_harm_outlasts_a_death_that_is_undone(game):
    game.play(CREW + "session\nadj ines sticky injury: gored\nadj ines sticky: dying")
    game.play("adj ines locked: dead")
    assert "Ines: gored" not in story(game)
    game.play("remove adj ines dead")
    assert "Ines: gored." in story(game)
