import pytest

from technoir_tui import Table
from tests.support import Game
from tests.ui.screen import Screen


def test_a_form_shows_the_line_that_it_builds(screen):
    screen.press("<escape><down>as1")
    assert screen.prompt == 'act Bao shoot "Repo 1" +tough'
    assert screen.press("<ctrl+t>").page.in_prompt
    assert screen.prompt == 'act Bao shoot "Repo 1" +tough'


def test_a_form_closes_without_escape_and_changes_nothing(screen, game):
    before = game.state
    screen.press("<escape>a<ctrl+c>")
    assert (screen.page.dialog, game.state) == (None, before)


def test_hurt_dice_are_ticked_and_can_be_left_out(screen, game):
    screen.type("adj ines: drunk").press("<escape>ad")
    assert "[x] drunk" in screen.text
    assert "3 action + 1 hurt" in screen.text
    screen.press("<down><down> ")
    assert screen.prompt == 'act Ines detect "Repo 1" ignore=drunk'
    assert "3 action vs Prowl 1" in screen.text


def test_several_targets_ask_what_justifies_the_crowd(screen, game):
    screen.press("<escape><down>as <right> ")
    assert screen.prompt == 'act Bao shoot "Repo 1","Repo 2"'
    screen.press("<down><down><right><down>621<enter>")
    assert game.dice("Bao") == (2, 1)
    screen.press("pinned<enter>")
    assert game.adjectives("Repo 1") == game.adjectives("Repo 2") == [("pinned", "fleeting")]


def test_the_roll_shows_cancelled_dice_and_only_what_can_be_paid(screen):
    screen.type("adj bao: drunk").type("act bao shoot repo1 521/64/4").press("<escape>a")
    assert "action 5 2 1 push 6 (4) hurt 4 6 vs Move 2" in screen.words
    assert "Severity [fleeting] sticky Adjective" in screen.words.replace("▸", "")


def test_an_injury_is_ticked_by_the_rule_and_can_be_unticked(screen, game):
    screen.type("act bao shoot repo1 521/6").press("<escape>a<up>spinned")
    assert "[x] injury" in screen.text
    screen.press("<down> <enter>")
    assert game.table.log.head().entry.line == "apply sticky injury=no: pinned"


def test_a_defence_that_holds_ends_the_action(screen, game):
    screen.type("contend repo vs ines").press("<f2><escape>af<down><down>321<enter>")
    assert "it would fail" in screen.press("1").text
    screen.press("<enter>")
    assert (screen.page.dialog, game.state["action"], game.dice("Ines")) == (None, None, (2, 1))


def test_a_broken_rule_keeps_the_form_open_for_a_ruling(screen, game):
    screen.type("set ines kreds=0").press("<escape>bspecs<enter>")
    assert "press Ctrl+O" in screen.words
    screen.press("<ctrl+o>")
    assert [each["name"] for each in game.sheet("Ines")["objects"]] == ["Specs"]


def test_a_form_does_not_act_on_a_state_that_changed_unseen(screen, game):
    game.play("npc Repo x8")
    screen.follow().press("<escape>/repo1<enter>x")
    Game(Table.open(game.table.path)).play("remove character repo1")
    for _ in range(3):
        screen.press("<enter>").follow()
    assert "Repo 10" in [who["name"] for who in game.state["characters"]]
    assert len(game.state["characters"]) == 11


def test_a_choice_follows_a_rename_made_elsewhere(screen, game):
    screen.press("<escape>/repo2<enter>wwet")
    Game(Table.open(game.table.path)).play("rename repo2 Dutch")
    assert "changed elsewhere" in screen.follow().press("<enter>").words
    assert "Not understood" not in screen.words
    screen.press("<enter>")
    assert game.adjectives("Dutch") == [("wet", "fleeting")]


def test_the_palette_finds_a_command_by_what_it_does(screen, game):
    screen.press("<ctrl+p>paper<enter>Vik<down>f4<enter>")
    assert (game.sheet("Vik")["pc"], game.sheet("Vik")["verbs"]["fight"]) == (True, 4)


def test_a_rule_that_is_off_is_out_of_the_way(screen, game):
    assert "parts" not in screen.press("<ctrl+p>parts").text.replace("? parts", "")
    screen.press("<ctrl+c><ctrl+p>rule<enter><down> <enter>")
    assert game.state["rules"]["mechnoir"]
    assert "▸parts" in screen.press("<ctrl+p>parts").text


def test_real_dice_are_asked_for(screen, game):
    screen.type("rule realdice=on").press("<escape>ad<enter>")
    assert "▸Real dice" in screen.text
    screen.press("664<enter>")
    assert game.state["action"]["result"] == 6.1


def test_a_lead_is_previewed_and_can_be_rerolled_or_replaced(sample):
    screen, before = Screen.of(sample).press("<escape>3/ledger<enter>L"), sample.state
    faces = {screen.press("<ctrl+r>").prompt for _ in range(12)}
    assert (len(faces) > 1, sample.state) == (True, before)
    screen.press("<down>marrow<down><down><down>4")
    assert "Drowned Ledger → Claims Hall" in screen.text
    screen.press("<down> eel<enter>")
    assert sample.links[-1] == ("Drowned Ledger", "Eel Market", "")


def test_a_fight_between_two_rigs_and_its_repair(screen, game):
    game.play(
        """
        rule mechnoir=on
        give bao "Picket rig"
        give repo1 "Dock loader"
        contend bao vs repo1
        """
    )
    screen.follow().press("<f2><escape>as12<down><down>521/64<enter>")
    screen.press("<up><up><right><right><down>winch<enter>")
    assert ("armor 1/1" in screen.text, "!!winch" in screen.text) == (True, True)
    screen.press("af1<down><down>661/5<enter><enter><up>s<down>")
    assert "on armor" in screen.text
    screen.press("<right> <enter>")
    assert "armor 1/2" in screen.text
    screen.press("E<enter>4<enter>ines").to_field("Real dice").press("54//1<enter>")
    assert [tag["state"] for tag in game.sheet("Bao")["objects"][0]["tags"][:2]] == ["working"] * 2


@pytest.mark.parametrize("keys", ["repo 2", "repo2", "r2"])
def test_a_number_finishes_a_targets_name(screen, keys):
    assert screen.press(f"<escape><down>as{keys}").prompt == 'act Bao shoot "Repo 2"'


def test_no_defence_is_asked_for_where_none_would_do(screen):
    # 6.1 is out of reach of Fight 2 and three dice.
    screen.type("contend repo vs ines").press("<f2><escape>af<down><down>661<enter>")
    assert screen.prompt == "apply fleeting"


def test_an_open_splice_is_ticked_for_an_implant(ashen):
    ashen.play("pc Kit\nconnect kit okoro\nfavor kit okoro splice")
    Screen.of(ashen).press("<escape>bheadjack<enter>")
    assert ashen.sheet("Kit")["kreds"] == 6


def test_unticking_one_actors_hurt_die_leaves_the_next_actors_ticked(screen):
    screen.type("adj ines: drunk").type("adj bao: winded").press("<escape>/ines<enter>a")
    screen.to_field("Hurt").press(" ").to_field("Who").press("bao")
    assert ("ignore" in screen.prompt, "[x] winded" in screen.text) == (False, True)


def offered(screen, field):
    return [each.label for each in screen.page.dialog.fields[field].choices]


def test_the_action_form_keeps_the_fallen_out_of_the_way(screen):
    screen.type("contend ines bao vs repo").type("act ines shoot repo1 dice=1")
    screen.type("adj repo1: dead").press("<escape>a")
    assert offered(screen, "who") == ["Ines", "Bao", "Repo 2"]
    assert offered(screen.press("<up>in"), "targets") == ["Repo 2", "Ines", "Bao", "Repo 1"]
    assert screen.prompt == 'act Ines shoot "Repo 2"'
    assert "Repo 1" in offered(screen.to_field("More").press(" "), "who")


def test_the_action_form_suggests_no_target_once_the_foes_are_all_down(screen):
    screen.type("adj repo: unconscious").press("<escape>/ines<enter>a")
    assert (screen.page.dialog.typed["who"], screen.page.dialog.typed["targets"]) == (["Ines"], [])


def test_the_hint_offers_what_can_be_paid_for_on_every_target(screen):
    screen.type("act bao shoot repo via=tough +watchful 661/6")
    assert "apply: ADJECTIVE" in screen.text.splitlines()[-2]


def test_the_healers_on_show_are_those_who_are_there(screen):
    screen.type("adj ines sticky: cut").type("end contention").type("scene: The clinic")
    screen.press("<escape>4<enter>")
    healers = screen.page.dialog.fields["healer"]
    assert {each.label for each in healers.choices} - healers.folded == {"Ines", "Bao"}
