"""Plans, the truth, jottings and `@name`."""

import pytest

from technoir_tui import MalformedError
from technoir_tui.commands.language.assistance import assist
from tests.support import CREW


@pytest.fixture
def prep(ashen):
    ashen.play(CREW + "session\nplan about=ledger cast=okoro: He offers to buy it.")
    return ashen


def told_to_players(game):
    return "\n".join(each.text for each in game.table.view(players=True).passages())


def test_a_plan_is_kept_edited_and_closed_and_its_number_is_not_given_again(prep):
    assert (prep.nodes, len(prep.state["characters"])) == ([], 4)
    prep.play("plan: Rain.\nedit plan 1 about=- cast=marrow\nremove plan 2\nplan: Fog.")
    assert prep.play("plans") == "Plan 1: He offers to buy it. (with Mother Marrow)\nPlan 3: Fog."
    prep.play("resolve plan 1\nedit plan 3: Sleet.")
    assert prep.play("plans") == "Plan 3: Sleet."
    for line in ("scene plan=1", "edit plan 2: Hail.", "resolve plan 9", "remove plan 30"):
        prep.refuses(line, MalformedError, "There is no plan .*`plans` lists")


def test_resolve_plan_without_a_number_still_means_a_node(prep):
    prep.play('node location "Plant Nine"')
    assert prep.play("resolve plan") == "Plant Nine is resolved."
    assert prep.play("resolve plan reopen") == "Plant Nine is open again."


def test_a_planned_scene_brings_in_its_cast_and_tells_the_players_nothing(prep):
    prep.play('scene: Pier\nplan cast="repo crew",marrow: An ambush.')
    assert prep.play("scene plan=2").endswith("Plan 2: An ambush.")
    campaign = prep.table.campaign
    assert [(scene.title, scene.cast) for scene in campaign.scenes] == [("", None)]
    assert {
        who.name for who in campaign.characters.values() if who.last_scene == campaign.scene
    } >= {
        "Mother Marrow",
        "Repo 1",
    }
    assert "ambush" not in prep.play("plans") + told_to_players(prep)
    assert "Marrow" not in told_to_players(prep)


def test_a_cast_with_only_some_of_the_pcs_plays_apart(prep):
    prep.play("scene: Pier\nedit plan 1 cast=ines,okoro\nscene plan=1: The clinic")
    campaign = prep.table.campaign
    names = [campaign.characters[key].name for key in campaign.current_scene.cast]
    assert [name.split()[-1] for name in names] == ["Ines", "Okoro"]
    assert [scene.title for scene in campaign.scenes] == ["Pier", "The clinic"]


def test_a_mended_past_leaves_a_scene_with_the_plan_that_it_meant(prep):
    first = prep.table.seq
    prep.play(f"plan: Rain.\nplan: Fog.\nscene plan=2\nstrike {first}")
    assert prep.table.campaign.current_scene.plan == "Rain."
    assert prep.play("plans") == "Plan 2: Fog."


def test_the_truth_comes_back_with_the_plans_and_belongs_to_one_story(prep):
    prep.play("truth: Nobody did it.\ntruth: Everybody did it.")
    told = prep.play("previously")
    assert ("Truth: Everybody did it." in told, "Plan 1: He offers" in told) == (True, True)
    prep.play("seed dice=61/31/21")
    prep.play("story " + " ".join(f'"{name}"' for name in prep.nodes))
    assert "None is written" in prep.play("truth")
    assert prep.table.campaign.old_maps[0].truth == "Everybody did it."


def test_a_jotting_puts_nothing_on_the_map_and_follows_its_node_there(prep):
    prep.play("jot tidewall: Broke.\njot bao: Owes rent.\njot okoro: Shaky.")
    assert (prep.nodes, len(prep.state["characters"])) == ([], 4)
    prep.play("connect ines marrow\nlead ines marrow pick=tidewall: insures")
    assert "Notes: Broke.\n  insures" in prep.play("about tidewall")
    prep.play("edit jot okoro: Steady.\nremove jot bao")
    assert "Notes: Steady.\n" in prep.play("about okoro")
    assert "Notes" not in prep.play("about bao")


def test_a_jotting_goes_to_a_node_of_the_map_before_a_namesake_off_it(prep):
    prep.play('npc Clerk\nnode location "Clerk Street"')
    assert prep.play("jot clerk: wet\njot Clerk: dry") == "On Clerk Street: wet\nOn Clerk: dry"


@pytest.mark.parametrize(
    "line",
    [
        ". @marrow zq",
        ". zq, says @Marrow's cook",
        '. (@"mother m") zq',
        "say @Mother Marrow zq",
        ". nobody\nedit note: @marrow zq",
        "annotate: @marrow zq",
        "plan: @marrow zq",
        "truth: @marrow zq",
        "jot ledger: @marrow zq",
    ],
)
def test_a_mention_holds_through_a_rename(prep, line):
    prep.play(f"node marrow\n{line}\nrename marrow Pilot")
    assert "zq" in prep.play("about pilot")


@pytest.mark.parametrize(
    "text", ["mail bob@marrow.org", "@repo ran", "@nobody @ 5", "x.org/@marrow"]
)
def test_an_at_sign_that_fits_nothing_or_several_is_only_text(prep, text):
    [event] = prep.table.run(f". {text}").events
    assert (event.text, event.mentions) == (text, ())


def test_a_secret_name_in_a_line_for_the_players_changes_nothing_else(prep):
    prep.play("npc Shade hidden\nsay Somebody paints @shade on the wall.")
    assert told_to_players(prep).startswith("Somebody paints @shade on the wall.")


@pytest.mark.parametrize("line", [". ask @mar", "plan about=ledger: ask @Mother M", "say @marr"])
def test_tab_completes_a_mention(prep, line):
    found = assist(prep.table.scratch(), line)
    assert "Mother Marrow" in found.completions
    assert line[: found.start].endswith("@")
