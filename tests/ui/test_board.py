"""A big fight at a glance, and the keys that it takes to run and to mend."""

import re

import pytest

from tests.ui.screen import Screen

BIG_FIGHT = """
pc Mara investigator courier doctor: dogged, quick, calm
pc Oskar soldier soldier escort: tough, watchful, charming
pc Juno criminal engineer pilot: sly, handy, sleepless
pc Dex bodyguard courier soldier: huge, patient, kind
give oskar Carbine: scoped
give juno Sedan vehicle: fast
session
scene: The roof
npc Guard x6 fight=2 shoot=3 move=2: bored
npc Strake fight=4 shoot=5 hack=3: cold
contend pcs vs guard strake
"""
NAMES = ["Mara", "Oskar", "Juno", "Dex", *(f"Guard {n}" for n in range(1, 7)), "Strake"]


@pytest.fixture
def screen(game):
    game.play(BIG_FIGHT)
    return Screen.of(game)


def row_of(screen, name):
    return next(line for line in screen.lines[2:] if re.match(rf"[ \[].[ \]]{name}\b", line))


def ratings_of(screen, name):
    """Read from the columns under the verbs' initials."""
    head = screen.lines[2]
    start = head.index("C D F")
    columns = [start + head[start:].index(letter) for letter in "CDFHMOPST"]
    return "".join(row_of(screen, name)[x] for x in columns)


def test_four_against_seven_show_hurts_dice_and_ratings_while_an_action_waits(screen):
    for name in NAMES:
        screen.type(f'adj "{name}" sticky injury: cut')
    screen.type("act oskar shoot guard2 +tough 521/6/2")
    assert all("!cut†" in row_of(screen, name) for name in NAMES)
    assert "●●○" in row_of(screen, "Oskar")
    # Soldier twice and Escort; then as typed.
    assert (ratings_of(screen, "Oskar"), ratings_of(screen, "Strake")) == ("213141132", "114311151")
    assert "action 5 (2) 1 push 6 hurt 2 6 vs Move 2" in screen.words
    assert ("Guard 1: bored" in screen.words, "watchful" in screen.text) == (True, False)


def test_many_hurts_are_shortened_and_none_is_cut_off(screen):
    hurts = ["cracked ribs (left)", "concussed", "shattered (knee)", "bleeding badly", "terrified"]
    for name in ("Mara", "Oskar", "Juno", "Dex"):
        for hurt in hurts:
            screen.type(f"adj {name} sticky: {hurt}")
    screen.type("act guard shoot dex 666")
    assert re.findall(r"!(\w{3})", row_of(screen, "Dex")) == [each[:3] for each in hurts]


def test_the_selected_fighters_gear_shows(screen):
    assert (
        "Oskar: Carbine (scoped) · tough, watchful, charming"
        in screen.press("<escape><down>").words
    )


def test_a_failed_roll_is_drawn_as_dice_too(screen):
    screen.type("act mara shoot strake 1")
    assert "fails" in next(line for line in screen.lines if line.startswith("─ Mara shoots Strake"))
    assert "action 1 1 vs Move 1" in screen.words


def test_contend_brings_the_board_up(screen):
    assert "[2 Contention]" in screen.press("<f5>").type("contend mara vs strake").lines[1]


def test_a_vehicle_has_its_own_row_and_its_damage_is_no_wound(screen):
    screen.type("board sedan juno mara dex").type("adj juno sticky on=sedan: shot tires")
    assert "═ Sedan !shot tires Juno drives, with Mara and Dex" in screen.words
    assert "tires" not in row_of(screen, "Juno")


@pytest.mark.parametrize("tab", range(1, 7))
def test_a_wide_window_keeps_the_crew_and_what_is_owed_beside_every_tab(screen, game, tab):
    game.play("adj dex sticky injury: gutshot\ndischarge dex\nend scene")
    wide = Screen.of(game, size=(120, 40)).press(f"<f{tab}>")
    side = " ".join(" ".join(line[90:] for line in wide.lines).split())
    assert "Dex ●●● !gutshot†" in side
    assert "a lethal roll, by Dex" in side


def test_each_further_member_of_a_mob_takes_three_keys_at_most(screen, game):
    screen.type("a guard sh oskar 666: pinned")
    before = screen.pressed
    for _ in range(5):
        screen.press("<up><enter>")
    assert game.state["contention"]["acted"] == [f"Guard {n}" for n in range(1, 7)]
    assert screen.pressed - before <= 3 * 5


def test_a_target_eight_lines_back_is_mended_in_twenty_keys_at_most(screen, game):
    screen.type("a oskar sh guard1 +tough 521/6 sticky: gutshot")
    for name in ("guard3", "mara", "guard4", "juno", "guard5", "dex", "guard6", "strake"):
        screen.type(f"pass {name}")
    before = screen.pressed
    screen.press("<f5><escape>" + "<up>" * 8 + "E" + "<ctrl+left>" * 4 + "<left><backspace>2")
    assert "- Guard 1 takes sticky injury: gutshot" in screen.words
    assert "+ Guard 2 takes sticky injury: gutshot" in screen.words
    screen.press("<enter>")
    assert (game.adjectives("Guard 1"), game.adjectives("Guard 2")) == ([], [("gutshot", "sticky")])
    assert screen.pressed - before <= 20


def test_a_strike_shows_what_would_no_longer_run(screen, game):
    screen.type("npc Sniper").type("adj sniper: wet").press("<f5><escape><up>X")
    assert "would no longer run" in screen.words
    assert "What will change" not in screen.press("<ctrl+u>").text


def test_a_henchman_takes_eight_keys_at_most_beyond_his_name(screen, game):
    screen.press("<escape>NMugs<down><down>so<enter>")
    verbs = game.sheet("Mugs")["verbs"]
    assert [verb for verb in verbs if verbs[verb] == 2] == ["fight", "move", "shoot"]
    assert screen.pressed - len("Mugs") <= 8


def test_the_npc_form_suggests_a_name_from_the_city(ashen):
    Screen.of(ashen).press("<escape>N<enter>")
    [city] = ashen.table.scratch().cities.values()
    assert ashen.state["characters"][0]["name"] in city.names


def test_an_outcome_that_cannot_be_applied_is_not_lost_unasked(screen, game):
    screen.type("a guard2 shoot oskar 666 sticky: gutshot").type("a mara detect strake 111")
    assert "This would lose what you typed for Oskar" in screen.text
    assert screen.press("<enter>").prompt == "apply sticky: gutshot"
    assert game.state["action"]["actor"] == "Guard 2"
    screen.press("<up><enter><down><enter>")
    assert (game.state["contention"]["acted"], game.adjectives("Oskar")) == (
        ["Guard 2", "Mara"],
        [],
    )


def test_all_that_a_line_assumes_shows_before_enter(screen):
    screen.type("adj mara: drunk").press("a mara detect strake vs prowl=4 654")
    assert all(
        each in screen.words for each in ("vs Prowl 4", "drunk", "Prowl 4 stays on the sheet")
    )


def test_those_not_seen_this_session_are_folded_away_but_can_be_found(screen, game):
    screen.type("session").type("scene: Dawn").type("npc Clerk").press("<f1><escape>")
    assert ("+ 7 not seen" in screen.text, "Strake" in "".join(screen.lines[2:15])) == (True, False)
    assert screen.press("/stra<enter>w").prompt.startswith("adj Strake")
    screen.press("<escape>/mara<enter>a")
    assert ("+7 more" in screen.text, screen.press("<down>stra").prompt) == (
        True,
        "act Mara detect Strake",
    )


def test_shopping_goes_on_until_an_empty_enter(screen, game):
    screen.press("<f1><escape>bspecs<enter>shotgun<enter><enter>")
    assert [each["name"] for each in game.sheet("Mara")["objects"]] == ["Specs", "Shotgun"]
    assert screen.page.dialog is None


def test_any_form_can_be_run_and_opened_again(screen, game):
    screen.press("<f1><escape>wwet<ctrl+n>cold<enter>")
    assert (game.adjectives("Mara"), screen.page.dialog) == (
        [("wet", "fleeting"), ("cold", "fleeting")],
        None,
    )


def test_restoration_shows_the_risk_of_death_first(screen):
    screen.type("adj dex sticky: dying").press("<f4>")
    assert "If the roll fails, Dex is dead." in screen.lines[3]


def test_everyones_gear_has_a_vehicle_only_with_its_driver(game):
    game.play(BIG_FIGHT + "board sedan juno mara oskar")
    screen = Screen.of(game, size=(100, 60))
    gear = screen.text.partition("─ Gear ─")[2].partition("joins the story")[0]
    assert [line.split()[0] for line in gear.splitlines() if "Sedan (fast)" in line] == ["Juno"]


def test_a_row_says_what_the_players_call_someone_whose_number_differs(game):
    game.play(BIG_FIGHT.replace("contend", "hide guard5\ncontend"))
    screen = Screen.of(game)
    assert "as Guard 5" in row_of(screen, "Guard 6")
    assert screen.text.count(" as Guard") == 1


def test_the_action_form_has_the_crew_together_however_late_one_joined(game):
    game.play(BIG_FIGHT + "pc Vik\njoin vik")
    who = next(line for line in Screen.of(game).press("<escape>a").lines if "Who " in line)
    assert re.findall(r"\w+", who)[1:6] == ["Mara", "Oskar", "Juno", "Dex", "Vik"]


def test_a_crowded_top_line_keeps_the_scene_and_drops_the_campaigns_name(screen):
    screen.type("edit campaign: The Long Glass Harvest of Verglas")
    assert "Harvest of Verglas · session 1 · The roof" in screen.lines[0]
    screen.type("edit scene: The roof of the pump house")
    screen.type("act oskar shoot guard2 dice=666")
    assert screen.lines[0].startswith(" session 1 · The roof of the pump house ")
