"""The Characters, Contention, Restoration and City tabs, by keys."""

import pytest

from tests.ui.screen import Screen


@pytest.mark.parametrize("tab", "12346")
def test_an_empty_tab_says_how_to_fill_it(game, tab):
    text = Screen.of(game).press(f"<escape>{tab}").words
    assert "Or type it:" in text or "To write one by hand:" in text


def test_a_sheet_shows_primes_adjectives_gear_and_dice(sample):
    text = Screen.of(sample).press("<f1>").words
    for part in ("Coax 1*", "●●○○ 3 Kreds", "cracked ribs sticky, injury", "Specs linked, display"):
        assert part in text


def test_a_sheet_is_edited_in_place(screen, game):
    screen.press("<escape>es4<down> <down>7<enter>")
    ines = game.sheet("Ines")
    assert (ines["verbs"]["shoot"], ines["primed"], ines["kreds"]) == (4, ["coax"], 7)
    screen.press("<right><down><down>enimble<enter><down>x<enter>")
    assert game.adjectives("Ines", "positive") == [("dogged", "locked"), ("nimble", "locked")]
    screen.press("gLamp<down><down>bright<enter>e<down><down>dim, old<enter>")
    assert [tag["name"] for tag in game.sheet("Ines")["objects"][0]["tags"]] == ["dim", "old"]
    screen.press("<left>rInez<enter>")
    assert game.state["characters"][0]["name"] == "Inez"


def test_session_zero_asks_for_three_connections_and_keeps_a_checklist(ashen):
    screen = Screen.of(ashen).press("<escape>pKit<enter>t<enter>")
    screen.press("cmarrow<down>loyal<enter>okoro<enter>grice<enter>")
    assert (screen.page.dialog, len(ashen.sheet("Kit")["connections"])) == (None, 3)
    screen.press("f<enter>bspecs<enter><enter><pagedown>")
    assert "Kit lacks 2 programs, 3 adjectives and 1 relationship 16 Kreds" in screen.words.replace(
        "│", ""
    ).replace("Mother Marrow ", "").replace("  ", " ")
    assert "loyal" not in screen.text


def test_seven_fighters_fit_with_a_waiting_action(screen, game):
    game.play(
        """
        pc Wren criminal engineer pilot: sly, handy, sleepless
        npc Repo x2
        contend ines bao wren vs repo
        act bao shoot repo1 521/64
        """
    )
    text = screen.follow().press("<f2>").text
    assert "Round 1 · crew" in text
    assert "opposition to act" in text
    for row in ("✓ Bao  ●○○", "  Ines ●●●", "  Wren ●●●", *(f"▸ Repo {n}" for n in range(1, 5))):
        assert row in text


def test_join_leave_pass_and_change_sides(screen, game):
    screen.press("<escape>2c<enter>p<enter>")
    assert game.state["contention"]["acted"] == ["Ines"]
    screen.press("NGuard<enter>i<enter>/repo2<enter>t<enter>/repo1<enter>x<enter>")
    fight = game.state["contention"]
    assert fight["sides"] == [["Ines", "Bao", "Repo 2"], ["Guard"]]
    assert (fight["round"], fight["waiting"]) == (1, ["Bao", "Repo 2", "Guard"])


def test_a_fight_by_cards_runs_from_the_highest(screen, game):
    game.play("rule cards=on realdice=on\ncontend ines bao vs repo\ncard ines 3C\ncard repo KH")
    screen.follow().press("<f2><escape>/bao<enter>C10s<enter>")
    order = ("[▸]K♥ opposition Repo 1", "K♥ opposition Repo 2", "10♠ crew Bao", "3♣ crew Ines")
    places = [screen.words.index(row) for row in order]
    assert places == sorted(places)


def test_restoration_goes_from_the_lethal_roll_to_the_training(screen, game):
    game.play("scene: Alley\nadj ines locked injury: blind\nset ines primed=coax\nend scene")
    screen.follow().press("<escape>4")
    assert "Ines lethal roll 1 die" in screen.words
    screen.press("<enter>2<enter>")
    # Two action dice reach 4 unless both are low or cancelled; one hurt die beats Coax 1 at 5/6.
    assert "Bao 2 action + 1 hurt 65%" in screen.words
    assert "Ines can train Coax 83%" in screen.words
    screen.press("<enter><enter>")
    assert "▸Replacement" in screen.text
    screen.press("eye")
    assert "heals 65%; trains Coax 83%" in screen.text
    screen.to_field("Real dice").press("51//2<enter>")
    ines = game.sheet("Ines")
    assert (game.adjectives("Ines"), ines["verbs"]["coax"], ines["kreds"]) == ([], 2, 1)
    assert "Ines's Coax rises to 2." in screen.words


def test_the_city_marks_what_is_on_the_map_and_brings_a_threat_in(ashen):
    screen = Screen.of(ashen).press("<escape>6")
    assert "Tide turbines" in screen.text
    screen.press("S11/26/61<enter><escape>")
    assert ashen.nodes == ["Mother Marrow", "Long Ebb", "Repo Crew"]
    assert screen.text.count("●") == 3
    screen.press("/repo<enter>")
    assert "Repo x2 Fight 3, Shoot 3, Move 2." in screen.words
    screen.press("e<enter><down>p<enter>")
    assert [who["name"] for who in ashen.state["characters"]] == ["Repo 1", "Repo 2"]
    assert ashen.nodes[-1] == "Loss Prevention"


def test_a_second_city(sample):
    screen = Screen.of(sample).press(
        "<escape>6csanta-espera<enter>t<down>ledger<down>names<down><down>31<enter>"
    )
    assert sample.links[-1] == ("Drowned Ledger", "Board of Trustees", "names")
    screen.press("i<up>2<enter>")
    assert sample.sheet("Noor")["connections"][-1] == {"name": "Wilmer Quispe"}
    assert "Mother Marr" in screen.press("<tab>").text


def test_a_round_is_not_over_while_its_last_action_waits(screen):
    screen.type("contend bao vs repo1").type("pass repo1").type("act bao shoot repo1 521")
    assert "End of round 1" in screen.press("<f2>").text
    assert "─ Round 2" in screen.type("apply: pinned").text
