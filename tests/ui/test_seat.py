"""A seat in a terminal, and the search and paging that it shares with `watch`."""

import random

import pytest

from technoir_tui.seats.door import Seats
from technoir_tui.ui.players.seat import SeatPage
from technoir_tui.ui.players.watch import Watch
from tests.support import CREW
from tests.ui.screen import Screen


def seat_of(game, name, **options):
    seats = Seats.open(game.table.path, rng=random.Random(1))
    return Screen(lambda host: SeatPage(host, seats, seats.find(name)), **options)


def watching(game):
    return Screen(lambda host: Watch(host, Seats.open(game.table.path)))


@pytest.fixture
def fight(game):
    game.play(CREW + "rule realdice=on\nsession\nscene: Pier 9\ncontend ines bao vs repo")
    return game


def test_a_seat_opens_on_its_pc_and_rolls_by_forms(fight):
    screen = seat_of(fight, "bao")
    assert "─ Bao ─" in screen.text and screen.hint.startswith("You are up")
    screen.press("<enter>s3").to_field("Real dice").press("521/6")
    assert screen.prompt == 'act shoot "Repo 1" +charming dice=521/6'
    screen.press("<enter>bleeding<up>s<enter>")
    assert "Suggested: sticky: bleeding." in screen.text and "waits for the GM" in screen.text
    fight.play("apply")
    assert "Repo 1 takes sticky injury: bleeding" in screen.follow().words


def test_a_defence_says_what_would_stop_it_and_is_one_form(fight):
    screen, table = seat_of(fight, "ines"), watching(fight)
    fight.play("act repo1 fight ines dice=421: winded")
    for each in (screen, table):
        assert "Ines has Fight 2: 2 push dice would stop it." in each.follow().text
        assert "Repo 1 fights Ines: 4 " in each.text and "waits for Ines" in each.text
    assert "4 vs Fight 4: it would fail" in screen.press("<enter>12").text
    screen.press("<enter>")
    assert (fight.state["action"], fight.dice("Ines")) == (None, (1, 2))


def test_the_defence_form_with_nothing_ticked_accepts(fight):
    fight.play("act repo1 fight ines dice=421: winded")
    assert "Ines accepts it." in seat_of(fight, "ines").press("<enter><enter>").text


def test_ctrl_z_takes_back_the_seats_own_last_line(fight):
    screen = seat_of(fight, "bao").type("say A slip.")
    fight.play("say Rain.")
    assert "Taken back: Bao: A slip." in screen.press("<ctrl+z>").text
    fight.table.refresh()
    said = [each for each in fight.table.view().passages() if each.kind == "say"]
    assert [each.text for each in said if not each.undone] == ["Rain."]


def test_a_seat_has_no_ruling_or_editor(fight, monkeypatch, tmp_path):
    monkeypatch.setenv("EDITOR", f"touch {tmp_path}/edited")
    screen, seq = seat_of(fight, "bao"), fight.table.seq
    screen.press("<ctrl+z><ctrl+x>act shoot repo1 666666<ctrl+o><ctrl+x><ctrl+c>")
    screen.press("<enter>").to_field("Real dice").press("666666<ctrl+o>")
    assert "Ctrl+O" not in screen.text and not screen.page.error
    fight.table.refresh()
    assert fight.table.seq == seq and not (tmp_path / "edited").exists()


def test_a_secret_disturbs_neither_a_seats_screen_nor_its_form(fight):
    screen = seat_of(fight, "bao").press("<enter>").to_field("Real dice").press("111")
    before = screen.text
    fight.play("npc Shade hidden\njoin shade\nset repo1 move=5\nadj bao secret: followed")
    assert screen.follow().text == before
    assert "Bao fights Repo 1: 1.1 fails" in screen.press("<enter>").words


def test_a_character_is_made_with_little_but_enter(ashen):
    ashen.play("pc Kit")
    screen = seat_of(ashen, "kit")
    assert "Port Ashen: technology" in screen.press("<f6>").text
    for program in ("sol", "cou", "pil"):
        screen.press(f"<enter>{program}<enter><right><enter>")
    screen.press("<enter>oko<down>tru<enter>")
    sheet = ashen.sheet("Kit")
    assert sheet["programs"] == ["soldier", "courier", "pilot"] and len(sheet["adjectives"]) == 4
    ashen.play("set kit fill\nsession")
    assert "City" not in screen.follow().lines[1]


def test_a_seat_whose_pc_is_gone_says_so(fight):
    screen = seat_of(fight, "bao").press("<enter>")
    fight.play("remove character bao")
    assert "no longer in the game" in screen.follow().press("<enter><escape>act ").words


def test_the_log_is_searched_and_paged(game):
    game.play("\n".join(f"say Line {number}." for number in range(60)) + "\n. Line 7 is secret.")
    screen = watching(game).press("4")
    assert "Line 59." in screen.text and "Line 39." not in screen.text
    before = screen.press("<pageup>").text
    assert "Line 39." in before and "Line 59." not in before
    game.play("say More.")
    assert screen.follow().text == before
    found = screen.press("1/line 7<enter>").lines
    assert [line[7:] for line in found if "»" in line] == ["» Line 7."]
    assert "Nothing fits" in screen.press("/secret").text
    assert "» More." in screen.press("<escape>").text


def test_a_name_finds_its_sheet(sample):
    screen = watching(sample).press("2/wren")
    assert screen.lines[2].startswith("─ Wren ─")


def test_the_players_see_the_gms_dice_as_a_count(fight):
    fight.play("dice bao gm 2\ndischarge gm")
    assert watching(fight).lines[0].endswith("GM 2 dice")


def test_a_seat_does_not_pass_to_the_pc_who_takes_over_an_undone_ones_id(game):
    game.play("pc Ines")
    seats, announced = Seats.open(game.table.path), []
    seat = seats.find("ines")
    screen = Screen(lambda host: SeatPage(host, seats, seat, announced.append))
    game.play("undo\npc Bao")
    assert [pc.id for pc in game.table.campaign.pcs] == [seat]
    seq = game.table.seq
    screen.type("say Mine now.")  # before the screen has noticed
    game.table.refresh()
    assert "no longer in the game" in screen.page.error and game.table.seq == seq
    screen.press("<ctrl+c>")
    assert "no longer in the game" in screen.hint and "─ Bao ─" not in screen.text
    assert len(announced) == 1 and seat not in announced


def test_a_seat_outlasts_a_rename_a_redo_and_its_pc_being_typed_again(game):
    game.play("pc Ines")
    screen = seat_of(game, "ines")
    for lines, name in [
        ("undo\npc Ines", "Ines"),
        ("rename ines Noor", "Noor"),
        ("undo\nundo\nredo", "Ines"),
    ]:
        game.play(lines)
        assert f"─ {name} ─" in screen.follow().text


def test_escape_in_a_tab_names_the_key_that_leads_back(fight):
    assert "Press : to go back" in seat_of(fight, "bao").press("<escape><escape>").hint


def test_a_late_pc_is_made_and_takes_a_pick_back_by_forms(ashen):
    ashen.play("session\npc Cy\nprogram cy soldier")
    screen = seat_of(ashen, "cy")
    assert "City" in screen.lines[1] and screen.hint.startswith("Enter picks a program")
    screen.press("<ctrl+p>remove prog<enter><enter>")
    assert ashen.sheet("Cy")["programs"] == []
    screen.type("fill")
    assert screen.hint.startswith("Enter asks a connection")


def test_a_seat_asks_for_a_lead_and_reads_the_answer(ashen):
    ashen.play("pc Kit fill\nsession\nscene: Pier 9\nscene with=kit: The ferry\nnpc Clerk")
    screen = seat_of(ashen, "kit").press("<enter>").to_field("Question").press("Who?<enter>")
    assert "“Who?” It waits for the GM." in screen.words
    ashen.play("decline: Not tonight.")
    assert "The GM says no: Not tonight." in screen.follow().words


def test_a_seats_top_line_names_its_own_scene(fight):
    fight.play("end contention\nscene with=ines: The pump house")
    assert "Pier 9" in seat_of(fight, "bao").lines[0]


def test_a_hidden_foes_attack_is_someones_and_can_be_stopped(fight):
    fight.play("npc Zq shoot=2 hidden\njoin zq\nact zq shoot bao dice=51")
    screen = seat_of(fight, "bao")
    assert "Someone shoots Bao: 5" in screen.text and "Zq" not in screen.text
    assert "Someone shoots Bao ─" in screen.press("<enter>1<enter><f1>").text
    assert "is stopped" in screen.text and fight.state["action"] is None


def test_enter_lets_land_what_cannot_be_stopped(fight):
    screen = seat_of(fight, "ines")
    fight.play("act repo1 fight ines dice=665")
    assert "Enter, or accept" in screen.follow().hint
    screen.press("<enter>")
    assert fight.table.show()["action"] and not screen.page.dialog
    assert "waits for the GM" in screen.text


def test_a_form_for_an_action_that_is_over_closes(fight):
    screen = seat_of(fight, "ines")
    fight.play("act repo1 fight ines dice=421")
    assert screen.follow().press("<enter>").page.dialog
    fight.play("apply: winded")
    assert not screen.follow().page.dialog


def test_a_bare_command_opens_its_form(fight):
    assert seat_of(fight, "bao").type("act").prompt.startswith("act ")


def test_a_seat_turns_to_a_fight_when_it_begins(game):
    game.play(CREW + "session")
    screen = seat_of(game, "bao")
    game.play("contend pcs vs repo")
    assert "opposition" in screen.follow().text


def test_a_stopped_roll_shows_the_rating_that_stopped_it(fight):
    fight.play("act repo1 fight ines dice=421\ndefend +dogged +quick")
    assert "4 vs Fight 4" in watching(fight).text
