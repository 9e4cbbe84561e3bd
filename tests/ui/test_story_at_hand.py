"""What the GM needs at the moment of speaking, and the slips that got in its way."""

import pytest

from technoir_tui.ui.gm.starting import samples
from tests.ui.screen import Screen


def raised(game, name):
    return {verb: rating for verb, rating in game.sheet(name)["verbs"].items() if rating > 1}


def verbs_of_a_new_npc(screen):
    return screen.press("<escape>NThug").to_field("Verbs")


@pytest.mark.parametrize(
    "typed", ["fight=3 move=2", "f3m2", "Fight 3, Move 2", "fi=3 mo=2", "tf3hm2"]
)
def test_the_verbs_field_takes_ratings_as_a_line_does(screen, game, typed):
    verbs_of_a_new_npc(screen).press(f"{typed}<enter>")
    assert raised(game, "Thug") == {"fight": 3, "move": 2}


def test_the_verbs_field_takes_a_paste(screen, game):
    verbs_of_a_new_npc(screen).paste("shoot=4 coax=2").press("<enter>")
    assert raised(game, "Thug") == {"coax": 2, "shoot": 4}


@pytest.mark.parametrize(
    ("typed", "why"), [("figth=3 move=2", "No verb starts with figt"), ("fight=7", "1 to 5")]
)
def test_a_slip_in_the_verbs_field_saves_nothing_until_it_is_mended(screen, game, typed, why):
    verbs_of_a_new_npc(screen).press(f"{typed}<enter>")
    assert why in screen.page.error
    screen.press("<backspace>fight=3<enter>")
    assert raised(game, "Thug") == {"fight": 3}


def test_a_colon_before_a_line_works_from_the_prompt_and_from_a_tab(screen, game):
    assert "session" in screen.press(":ses").hint
    screen.press("<tab><enter><escape>").type(":scene: The pier")
    assert (game.state["session"], game.state["scene"]) == (1, "The pier")


def test_a_long_name_stands_clear_of_what_its_sheet_lacks(game):
    game.play('pc "Juno Okafor" investigator courier doctor: dogged, quick, calm')
    assert "Juno Okafor lacks 3 connections" in Screen.of(game).press("<escape><down>").words


def test_the_footer_says_what_escape_will_do(screen):
    screen.type("plans")
    assert "Esc close" in screen.lines[-1]
    assert "Shift+Tab into the tab" in screen.lines[-1]
    screen.press("<escape>")
    assert (screen.page.panel, screen.page.in_prompt) == (None, True)
    assert "Esc into the tab" in screen.lines[-1]


def test_shift_tab_goes_into_the_tab_whatever_is_open(screen):
    assert not screen.type("plans").press("<shift+tab>").page.in_prompt


def test_the_tutorial_leaves_no_lead_untold(tmp_path):
    screen = Screen(lambda host: samples.tutorial(host, tmp_path))
    nagged = 0
    while asked := [row for row in screen.lines if row.startswith(" Type: ")]:
        nagged += "untold" in screen.type(asked[0].removeprefix(" Type: ")).lines[0]
    assert nagged == 1
