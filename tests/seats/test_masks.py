"""A true name, which starts with Zq here, reaches the players nowhere while they have another."""

import pytest

from technoir_tui.errors import AmbiguousError, ForbiddenError
from technoir_tui.reports import dossier
from technoir_tui.reports.map import map_marks
from technoir_tui.reports.recap import recap
from technoir_tui.seats.door import Seats
from technoir_tui.seats.foresight import foresee
from tests.seats.test_what_they_know import log, night, opening, sheet  # noqa: F401
from tests.shell import technoir
from tests.support import run_line

HERON = "npc Zqa as=Heron / reveal zqa"
WAITERS = "npc Zqa x2 as=Waiter / reveal zqa"
ON_THE_MAP = "npc Zqa as=Heron / link zqa > ledger / reveal zqa"


@pytest.fixture
def play(night):  # noqa: F811
    def run(script):
        night.play(script.replace(" / ", "\n"))
        return night

    return run


def all_they_get(game):
    seats, view = Seats.open(game.table.path), game.table.view(players=True)
    story = recap.build(view, None, mechanics=False)
    outlooks = [seats.outlook(pc.id) for pc in game.table.campaign.pcs]
    return repr([view.campaign, list(view.passages()), list(view.session_maps()), story, outlooks])


@pytest.mark.parametrize(
    ("script", "read"),
    [
        (f"{WAITERS} / npc Zqa / reveal zqa3", "Waiter 3 comes to light."),
        (f"{WAITERS} / rename zqa1 Zqb", "name='Waiter 1'"),
        (f"{WAITERS} / say @zqa bows.", "Waiter bows."),
        (f"{WAITERS} / set zqa1 as=Cook / rename zqa1 Zqb", "name='Cook'"),
        (f"{WAITERS} / node zqa1 / reveal zqa1 / scene: On / remove character zqa1", "Waiter 1"),
        (f"{ON_THE_MAP} / remove character zqa", "name='Heron'"),
        (f"{ON_THE_MAP} / session / merge zqa boss", "name='Heron'"),
        (f"{HERON} / scene: On / remove character zqa / say @zqa is late.", "Heron is late."),
        (f"{HERON} / scene: @zqa arrives", "Heron arrives"),
        (f"{HERON} / scene: On / edit scene: @zqa arrives", "Heron arrives"),
        (f'{HERON} / lead bao marrow pick=ledger told="Ask @zqa"', "Ask Heron"),
        (f'{HERON} / edit link 2 told="@zqa has it"', "Heron has it"),
        (f"{HERON} / edit link 1: for @zqa / reveal link 1", "for Heron"),
        (f"{HERON} / adj bao sticky: hunted by @zqa", "hunted by Heron"),
        (f"{HERON} / adj bao: wary / edit adj bao wary: wary of @zqa", "wary of Heron"),
        (f"{HERON} / act zqa coax bao result=6: in @zqa's pocket / apply", "in Heron's pocket"),
        (f"{HERON} / act zqa coax bao result=6 / apply: sold on @zqa", "sold on Heron"),
        (f'{HERON} / give bao "@zqa\'s lighter": signed by @zqa', "Heron's lighter"),
        (f'{HERON} / give bao Key / edit object bao key name="@zqa\'s key"', "Heron's key"),
        (f"{HERON} / ! act bao hack @zqa's safe vs 1 result=6: @zqa is ruined", "Heron is ruined"),
        (f'{HERON} / npc "@zqa\'s driver": loyal to @zqa / reveal driver', "Heron's driver"),
        (f'{HERON} / node location "@zqa\'s loft" / reveal loft', "Heron's loft"),
        (f'{HERON} / reveal okoro / rename okoro "@zqa\'s doctor"', "Heron's doctor"),
        (f'{HERON} / reveal okoro / edit slot okoro objects="@zqa\'s card"', "Heron's card"),
        ("lead bao pick=tidewall / told: It was @tidewall.", "It was Tidewall."),
        (f'{HERON} / pc "Kid of @zqa"', "Kid of Heron"),
        (f'{HERON} / sheet "Kid of @zqa"', "Kid of Heron"),
        (f'{HERON} / house gear "@zqa\'s gun": loud / buy kit "Heron\'s gun"', "Heron's gun"),
        (f'{HERON} / house program "@zqa\'s school" move,hack,coax / pc Cy', "Heron's school"),
        (f'{HERON} / pc Cy / edit city name="@zqa Town" society: @zqa rules.', "Heron rules."),
        (f"{HERON} / edit campaign: The hunt for @zqa", "The hunt for Heron"),
        ("rename okoro Zqo / reveal zqo / remove character zqo", "label='Doctor Okoro'"),
        ("npc Zqa / merge okoro zqa / say @okoro and @zqa", "Okoro and Doctor Okoro"),
    ],
)
def test_they_get_their_own_name_and_never_the_true_one(play, script, read):
    got = all_they_get(play(script))
    assert "zq" not in got.casefold()
    assert read in got


def test_a_mask_merged_into_someone_they_know_still_reads_as_the_mask(play):
    assert log(play("merge okoro marrow / say @okoro and @marrow"))[0] == "Okoro and Marrow"


def test_a_group_that_passes_for_another_numbers_on_from_it(play):
    game = play("npc Killer x2 as=Guard / reveal killer")
    assert log(game)[0] == "Guard 3 and Guard 4 come to light."


def test_a_new_member_does_not_take_the_name_of_one_removed_off_stage(play):
    game = play("remove character guard2 / npc Guard / reveal guard2")
    assert log(game)[0] == "Guard 3 comes to light."


def test_a_guise_that_starts_like_the_group_does_not_give_it(play):
    assert not sheet(play("npc Spy x2 / set spy1 as=Spyros / reveal spy1"), "Spyros")["group"]


def test_the_stranger_behind_a_mask_is_no_new_face(play):
    game = play(f"{HERON} / scene: On / merge zqa boss")
    assert foresee(game.table, "reveal boss").hints == ()
    assert log(play("reveal boss"))[0] == "Heron is here."


def test_a_past_map_loses_who_is_hidden_and_takes_no_later_guise(play):
    game = play("session / hide okoro / set okoro as=Stranger")
    chart = game.table.view(players=True).map_after(1).chart
    assert [node.name for node in chart.nodes.values()] == ["Mother Marrow", "Drowned Ledger"]


def test_a_past_map_loses_a_hidden_link_and_keeps_its_neighbour(play):
    game = play("link marrow > ledger: zq / reveal link 3 / session")
    play("edit link 3: zq again / reveal link 3 / hide link 3")
    chart = game.table.view(players=True).map_after(1).chart
    assert [link.label for link in chart.links.values()] == ["", "Never saw it"]
    assert "zq" not in technoir("export", game.table.path, "--players", "--format", "html")


@pytest.mark.parametrize(
    "line",
    ["act ghost hack bao 6", "reveal ghost", "debt bao ghost 3", "adj bao toward=ghost: afraid"],
)
def test_a_mask_merged_off_stage_does_not_show_as_the_one_behind_it(play, line):
    game = play("npc Ghost / reveal ghost / scene: On / merge ghost marrow / link ghost > okoro")
    game.refuses(line, ForbiddenError, "take Ghost and Mother Marrow for two")
    game.play(f"reveal ghost offstage\n{line}")
    assert "Ghost proves to be Mother Marrow." in log(game)


def test_a_players_at_name_reads_as_the_name_that_they_know(play):
    game = play(HERON)
    run_line(game.table, "bao> say I follow @heron, and @zqa.")
    assert log(game)[0] == "Bao: I follow Heron, and @zqa."


def test_an_unmasked_node_takes_the_true_name(play):
    game = play(f"{ON_THE_MAP} / merge zqa boss / remove character boss")
    assert "Boss" in [node["name"] for node in game.table.show(players=True)["map"]["nodes"]]


def test_a_secret_on_a_stranger_with_a_guise_is_only_the_gms(play):
    game = play("npc Zqa as=Heron / adj zqa sticky: traitor")
    assert not foresee(game.table, "edit adj zqa traitor secret").seen


def test_granting_a_request_does_not_unmask_whoever_was_asked(play, sit):
    game = play("merge okoro marrow")
    sit(game, "bao").play("ask okoro")
    game.table.refresh()
    game.refuses("grant", ForbiddenError, 'reveal "Mother Marrow" offstage')
    assert "Mother Marrow" in log(play("reveal marrow offstage / grant"))[0]


@pytest.mark.parametrize("line", ["say @zqa waves.", 'edit link 2 told="@zqa has it"'])
def test_a_mend_that_takes_someone_away_does_not_publish_the_name_as_typed(play, line):
    game = play(f"npc Zqa as=Heron / {line}")
    game.refuses(f"strike {game.table.seq - 1}", ForbiddenError, "would become public")


def told(game):
    return repr(recap.build(game.table.view(players=True), 1, mechanics=False).chapters)


def test_a_recap_drops_whoever_is_hidden_under_each_name_and_in_a_relationship(play):
    game = play("reveal okoro / adj bao toward=okoro sticky: afraid / adj okoro sticky: sick")
    assert "Okoro" in told(play("rename okoro Moth"))
    game.play("hide moth")
    assert "Okoro" not in told(game)


def test_a_secret_that_comes_out_after_a_rename_is_back_in_the_recap(play):
    game = play("reveal okoro / adj okoro sticky: sick / edit adj okoro sick secret")
    assert "sick" not in told(play("rename okoro Moth"))
    game.play("edit adj moth sick secret=no")
    assert "sick" in told(game)


@pytest.mark.parametrize(
    ("line", "number", "belief"),
    [
        ("edit link 2 told=-", 2, "They believe: Never saw it"),
        ("edit link 1: stole it", 1, "They know of the link, and not its label."),
    ],
)
def test_the_gm_sees_that_they_still_have_a_links_old_words(play, line, number, belief):
    chart = play(line).table.campaign.map
    link = next(each for each in chart.links.values() if each.number == number)
    assert (map_marks.side_of(chart, link), dossier.believed(chart, link)) == ("misled", belief)


def test_a_reason_for_declining_has_their_name_too(play, sit):
    game = play(HERON)
    sit(game, "bao").play("ask okoro")
    game.table.refresh()
    assert "He fears Heron." in all_they_get(play("decline: He fears @zqa."))


def test_two_are_not_told_as_one_for_being_of_a_secret_group(play):
    game = play("npc Zqa x2 / set zqa1 as=Cook / set zqa2 as=Maid / reveal zqa")
    assert log(game)[:2] == ["Maid comes to light.", "Cook comes to light."]


def test_an_at_name_that_fits_a_masked_person_and_another_is_refused(play):
    game = play(f'{HERON} / node location "Zqa House" / rename zqa "Judge Zqa"')
    game.refuses("say @zqa smiles.", AmbiguousError, "Type more")


def test_a_player_cannot_try_a_name_on_the_secrets(play):
    game = play(HERON)
    run_line(game.table, "kit> act coax bao")
    game.play("! cancel" if game.state["action"] else "")
    run_line(game.table, 'kit> buy "Badge of @zqa": @zqa')
    game.play("grant")
    assert log(game)[0].startswith("Kit buys Badge of zqa (zqa)")
    assert not game.table.campaign.requests
