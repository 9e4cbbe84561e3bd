import pytest

from tests.support import CREW
from tests.ui.screen import Screen


@pytest.fixture
def screen(sample):
    return Screen.of(sample).press("<escape>5")


def at_cursor(screen):
    line = next(line for line in screen.lines if line.startswith("▸"))
    return line[9:].rstrip("0123456789").rstrip()  # without its time, its mark and its number


def test_search_finds_an_earlier_session_as_it_is_typed_and_opens_it_in_context(screen):
    screen.press("/COPIED")
    assert ("Marrow has already copied" in screen.text, "Repo" in screen.text) == (True, False)
    screen.press("<enter><enter>")
    assert at_cursor(screen).startswith(". Marrow has already copied")
    assert "The ferry comes in" in screen.text


def test_filters_by_kind_character_and_scene(screen):
    screen.press("frolls<enter>")
    assert ("Noor coaxes Clerk" in screen.text, "takes" in screen.text) == (True, False)
    screen.press("fwren<enter>")
    assert ("Wren hacks Clerk" in screen.text, "Noor" in screen.text) == (True, False)
    screen.press("<escape>fthis<enter>")
    assert ("Eleven hot dinners" in screen.text, "Okoro's back room" in screen.text) == (
        True,
        False,
    )


def test_jumps_between_scenes(screen):
    assert at_cursor(screen.press("[")) == "── Pump House Six, at low water"
    assert at_cursor(screen.press("[")) == "── Okoro's back room"
    assert at_cursor(screen.press("]")) == "── Pump House Six, at low water"
    assert at_cursor(screen.press("g")).startswith("The campaign begins")


def test_the_cursor_can_walk_from_the_start_to_the_end(screen):
    screen.press("g" + "<pagedown>" * 20)
    assert at_cursor(screen).startswith("Noor takes sticky injury")


def test_an_old_note_is_corrected_and_removed_with_all_after_it_standing(screen, sample):
    before = sample.state
    screen.press("/copied<enter><enter>eShe has two copies.<enter>")
    assert at_cursor(screen) == ". She has two copies.", screen.text
    screen.press("x<enter>")
    assert ("She has two" in screen.text, sample.state) == (False, before)


def test_a_roll_is_annotated(screen):
    assert "↳ She meant to." in screen.press("rShe meant to.<enter>").text


def test_undone_entries_and_rulings_are_marked(screen):
    screen.press(":").type("! adj bao: wet").type("adj bao: cold").press("<ctrl+z>")
    assert "! ruling: Bao takes fleeting: wet." in screen.text
    assert "undone: Bao takes fleeting: cold." in screen.text


def test_up_and_down_go_by_entries_and_land_on_the_first_passage(game):
    game.play(CREW + ". Before.\nact bao shoot repo1 521/6 sticky: bleeding\n. After.")
    screen = Screen.of(game).press("<escape>5")
    assert at_cursor(screen.press("<up>")).startswith("Bao shoots Repo 1")
    assert at_cursor(screen.press("<up>")) == ". Before."
    assert at_cursor(screen.press("<down>")).startswith("Bao shoots Repo 1")
    assert at_cursor(screen.press("<down>")) == ". After."
