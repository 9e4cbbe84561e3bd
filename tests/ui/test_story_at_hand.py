"""What the GM needs at the moment of speaking, and the slips that got in its way."""

import pytest

from technoir_tui.channel import poster
from technoir_tui.ui.gm.starting import samples
from tests.channel.discord import Discord
from tests.support import CREW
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
    assert ("into the tab" in screen.lines[-1], "q quit" in screen.lines[-1]) == (False, True)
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


PUMP = "Listed as demolished; its meter still turns."


@pytest.fixture
def leaning(ashen):
    ashen.play(CREW + "connect ines marrow\nsession\nplan about=pump: A watchman saw the barge.")
    return Screen.of(ashen)


def test_it_takes_no_key_to_learn_what_a_lead_rolled(leaning):
    line = "lead ines marrow dice=4"
    leaning.type(line)
    assert leaning.pressed <= len(line) + 1
    assert (PUMP in leaning.words, "A watchman saw the barge." in leaning.words) == (True, True)


def test_what_a_lead_found_comes_back_while_told_is_written(leaning, ashen):
    number = leaning.type("lead ines marrow dice=4").page.table.seq
    leaning.type("lead ines marrow pick=tidewall").type(". Later.")
    assert "The insurer that owns the sea wall." in leaning.press("told: They").words
    assert leaning.press(f"<ctrl+c>told {number}: It").words.count(PUMP) == 1
    assert PUMP not in leaning.press("<ctrl+c>").words
    assert "The insurer that owns the sea wall." in leaning.press("<ctrl+t>").words


def test_the_lead_form_asks_a_connection_unless_told_otherwise(leaning):
    leaning.page.open_form("lead")
    assert leaning.press("<down>").prompt.startswith('lead Ines "Mother Marrow" dice=')
    assert leaning.press("<left>").prompt.startswith("lead Ines dice=")


@pytest.fixture
def mob(game):
    game.play(CREW + "npc Thug x7 move=2\nbuy bao shotgun\nsession\ncontend pcs vs thug repo")
    return Screen.of(game)


def test_a_blast_at_a_mob_takes_35_keys_at_most(mob, game):
    mob.type("a bao s thug 651 via=sp: pinned")
    assert mob.pressed <= 35
    assert all(game.adjectives(f"Thug {n}") == [("pinned", "fleeting")] for n in range(1, 8))


def test_the_ratings_stay_under_a_form_with_those_alike_in_one_row(mob):
    mob.type("adj thug3: wet").press("<escape>a")
    rows = [" ".join(row.split()) for row in mob.lines]
    assert {"Thug ×6 1 1 1 1 2 1 1 1 1", "Thug 3 1 1 1 1 2 1 1 1 1 wet"} <= set(rows)


def test_a_masked_group_folds_too(mob):
    mob.type("set thug as=Goon").press("<escape>a")
    assert "Thug 1–7 1 1 1 1 2 1 1 1 1 as Goon" in [" ".join(row.split()) for row in mob.lines]


def test_an_adjective_that_is_held_already_comes_first_in_the_hint(mob):
    mob.type("adj thug: pinned").press("a bao s thug via=sp: pinned")
    assert "Thug 1–7 are already pinned" in mob.hint[:45]


def test_a_scheme_is_ticked_from_the_prep_tab_and_stays_up_once_it_is_due(screen):
    screen.type("plan steps=2: The street floods.").press("<f7><escape>/floods<enter>t<enter>")
    assert "■□ 1/2 The street floods." in screen.words
    screen.press("t<enter>").type(":scene: Elsewhere")
    assert "► Plan 1 is due: The street floods." in screen.words


def test_a_summary_after_the_session_is_one_key_from_the_clipboard(screen):
    screen.type("session").type("end session").type(" It rained.").press("<enter>")
    assert screen.clipboard == "game: session 1\n\nIt rained."


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("lead ines marow about=ledger", 'lead ines "Mother Marrow" about=ledger'),
        ("adj inse,bao: inse is cold", "adj Ines,bao: inse is cold"),
    ],
)
def test_tab_mends_a_misspelt_name_and_nothing_else(ashen, typed, meant):
    ashen.play(CREW + "connect ines marrow loyal")
    before = ashen.table.seq
    assert Screen.of(ashen).type(typed).press("<tab>").prompt == meant
    assert ashen.table.seq == before


def test_an_npc_named_like_a_threat_points_to_the_citys_own(ashen):
    assert 'enter "Repo Crew"' in Screen.of(ashen).press("npc repo").hint
    assert "enter" not in Screen.of(ashen).press("npc Repo fight=3").hint


def test_with_a_channel_a_summary_is_one_key_from_that_instead(game):
    game.play("session\nend session")
    with Discord() as discord:
        poster.link(game.table.path, discord.address)
    reply = game.table.run("recap: They got away.").reply
    assert [each.offer for each in reply if each.offer] == ["post recap", "copy recap"]


def test_a_form_ticks_a_whole_mob_and_then_asks_for_the_source(mob):
    mob.press("<escape>a").to_field("Target").press("thug*")
    assert mob.prompt.count("Thug") >= 5
    assert "[x] Thug 1–7" in mob.press("<enter>").text
    assert mob.page.dialog.focus == "via"
    assert "Thug 1–7 1 1 1 1 2 1 1 1 1" in mob.words


def test_words_typed_in_a_form_that_is_closed_come_back_with_up(mob):
    mob.page.open_form("plan")
    assert mob.press("The ferry sinks<escape><up>").prompt == "plan: The ferry sinks"


def test_space_ticks_where_it_could_not_be_part_of_a_name(mob, game):
    game.play('npc Tidewall\nnpc "King Tide"')
    mob.follow().page.open_form("plan")
    assert "about=Tidewall" in mob.press("x").to_field("About").press("tide ").prompt


def test_a_refusal_is_not_covered_by_the_hint(mob):
    assert "start the line with !" in mob.type("set bao kreds=0").type("buy bao headjack").words


def test_an_undo_names_the_deed_and_not_a_remark_on_it(mob):
    mob.type("adj bao: wet").type("adj bao: wet")
    assert "Undid: Bao takes fleeting: wet." in mob.press("<ctrl+z>").text
