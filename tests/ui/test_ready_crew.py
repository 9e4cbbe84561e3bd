"""From nothing to a first scene, and the tables at the prompt."""

import random

import pytest

from technoir_tui import Table, first_night
from technoir_tui.ui import launch
from technoir_tui.ui.gm.starting.lobby import Lobby
from tests.support import Game
from tests.ui.screen import Screen

NEW = "<enter>night<tab><tab>4<enter>"


def test_from_bare_technoir_to_a_first_scene_with_four_whole_pcs_in_25_keys(tmp_path):
    screen = Screen(lambda host: Lobby(host, tmp_path)).press(NEW)
    campaign = Table.open("night").campaign
    [plan] = campaign.prep.plans.values()
    for words in ("[7 Prep]", "Link 1", "Link 2", "Link 3", "Plan 1", plan.text):
        assert words in screen.words
    assert all(f"{node.name}: " in screen.words for node in campaign.map.nodes.values())

    screen.type("session").press("<enter>")
    table = Table.open("night")
    assert table.campaign.current_scene.plan == plan.text
    assert sum("is ready" in line for line in table.run("checklist").lines) == 4
    assert screen.pressed <= 25


@pytest.mark.parametrize("city", ["port-ashen", "santa-espera", "shortfall"])
def test_the_seeds_descriptions_are_read_whole_at_80x24(tmp_path, city):
    game = Game(first_night.create(tmp_path / "night", city, 2, random.Random(0)))
    words, world = Screen.of(game).words, game.table.scratch()
    assert all(world.description(key) in words for key in world.campaign.map.seeded)
    assert "► Plan" not in words


def test_the_first_scene_is_offered_from_any_tab_and_takes_a_title(tmp_path):
    game = Game(first_night.create(tmp_path / "night", "port-ashen", 1, random.Random(0)))
    screen = Screen.of(game).press("<escape>1:").type("session").type(" The kitchen")
    scene = game.table.campaign.current_scene
    assert scene.title == "The kitchen" and scene.plan
    screen.type("plan: Later.").type("end session").type(". A note.")
    assert "session begins the next night" in screen.hint
    assert screen.type("session").prompt == ""


def test_a_crew_past_the_limit_makes_no_campaign(tmp_path):
    screen = Screen(lambda host: Lobby(host, tmp_path)).press("<enter>night<tab><tab>12<enter>")
    assert "from 1 to 8" in screen.page.error
    assert "[7 Prep]" in screen.press("<backspace><enter>").text


def test_with_a_server_the_links_come_first_and_then_the_prep(tmp_path):
    served = []

    def lobby(host):
        return Lobby(host, tmp_path, lambda game: launch._announced(game, served.append))

    screen = Screen(lobby).press(NEW)
    assert served == [Table.open("night").path]
    assert all(pc.name in screen.text for pc in Table.open("night").campaign.pcs)
    assert "[7 Prep]" in screen.press("<escape>").text


def test_one_key_keeps_a_twist_as_a_plan_and_any_other_line_drops_it(ashen):
    ashen.play('node threat "Repo Crew"\nnode object "Drowned Ledger"')
    screen = Screen.of(ashen).type("roll twist dice=11").type(". Not that one.")
    assert not ashen.table.campaign.prep.plans
    screen.type("roll twist dice=11").press("<enter>")
    [plan] = ashen.table.campaign.prep.plans.values()
    assert plan.text.startswith("Repo Crew got here first")
    assert [each.name for each in plan.about] == ["Repo Crew", "Drowned Ledger"]
    assert screen.type("roll yes").prompt == ""
