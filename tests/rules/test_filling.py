"""Ready characters, and a ready crew."""

import random

import pytest

from technoir_tui import MalformedError, Table, first_night
from technoir_tui.rules.goods import gear
from technoir_tui.rules.people.relationships import THE_NINE
from tests.shell import technoir
from tests.support import Game

CITIES = ("port-ashen", "santa-espera", "shortfall")


def check_crew(table, size):
    """All that makes a crew lawful, and each of it worth being handed."""
    campaign, handbook = table.campaign, table.scratch().handbook
    suits = {item.name: item.suits for item in handbook.gear}
    crew = campaign.pcs
    assert sum(" is ready;" in line for line in table.run("checklist").lines) == size == len(crew)
    for pc in crew:
        assert sum(pc.verbs.values()) == 18 and max(pc.verbs.values()) >= 3
        bought = [thing for thing in pc.objects if not thing.vehicle]
        spent = sum(len(thing.tags) + 5 * thing.implant for thing in bought)
        assert pc.kreds + spent == 10 and len(bought) >= 2
        pilots = [thing.crew for thing in pc.objects if thing.vehicle]
        assert pilots == ([[pc.id]] if campaign.city == "shortfall" else [])
        assert any(pc.rating(verb) >= 3 for thing in pc.objects for verb in suits[thing.name])
        assert pc.rating("hack") == 1 or not gear.lacks_for_interface(pc)
        assert any(each.toward for each in pc.adjectives)
        others = [other for other in crew if other is not pc]
        assert not others or any(set(pc.connections) & set(e.connections) for e in others)
        assert all(pc.verbs != other.verbs for other in others)
    words = [each.text for pc in crew for each in pc.adjectives]
    assert len(set(words)) == len(words) and "lustful" not in words
    assert len({pc.name[0] for pc in crew}) == size
    assert not campaign.favors and len(campaign.map.seeded) == 3
    [plan] = campaign.prep.plans.values()
    assert any(plan.cast[0].id in pc.connections and pc.name in plan.text for pc in crew)
    assert plan.about[0].id in campaign.map.seeded


@pytest.mark.parametrize("size", range(1, 9))
def test_a_ready_crew(tmp_path, size):
    table = first_night.create(tmp_path / "night", CITIES[size % 3], size, random.Random(size))
    check_crew(table, size)


def test_pcs_who_are_filled_one_at_a_time_share_the_nine_relationships(ashen):
    ashen.play("pc Ann fill\npc Bao fill\npc Cy fill\npc Dot fill\npc Eli fill")
    held = [sum(bool(each.toward) for each in pc.adjectives) for pc in ashen.table.campaign.pcs]
    assert held == [2, 2, 2, 1, 1]
    assert ashen.play("checklist").count("is ready") == 5


def test_a_pc_who_comes_after_the_nine_are_gone_gets_another_word(ashen):
    ashen.play("\n".join(f"pc {name} fill" for name in ("Ann", "Bao", "Cy", "Dot", "Eli", "Fay")))
    before, fay = ashen.sheet("Fay"), ashen.table.seq
    ashen.play("pc Gil\nrule relationships=off\npc Hal fill\nrule relationships=on")
    ashen.table.run_for(ashen.table.seat_of("gil"), "fill")
    crew = ashen.table.campaign.pcs
    words = [[each.text for each in pc.adjectives if each.toward] for pc in crew[5:]]
    assert list(map(len, words)) == [1, 1, 0]
    assert words[0] != words[1] and not {*words[0], *words[1]} & set(THE_NINE)
    ashen.play(f"amend {fay}: pc Fey fill")
    assert {**ashen.sheet("Fey"), "name": "Fay"} == before


def test_a_late_player_gets_a_relationship_after_a_ready_crew_of_four(tmp_path):
    game = Game(first_night.create(tmp_path / "night", "port-ashen", 4, random.Random(0)))
    said = game.play("session\npc Kit\nset kit fill")
    [(word, _)] = game.adjectives("Kit", "relationship")
    assert not word.startswith("lustful")
    assert said.index("Kit trains as") < said.index("is now Kit's connection")


def test_fill_keeps_what_was_chosen(ashen):
    ashen.play("pc Kit doctor fill: calm")
    kit = ashen.table.campaign.pcs[0]
    assert (kit.programs[0], kit.adjectives[0].text) == ("Doctor", "calm")
    ashen.play("pc Bao soldier soldier escort\nconnect bao okoro\nbuy bao knife\nset bao fill")
    bao = ashen.table.campaign.pcs[1]
    assert ([each.name for each in bao.objects], bao.kreds) == (["Knife"], 9)
    ideas = {each.name: each.adjectives for each in ashen.table.scratch().handbook.programs}
    words = [text for text, _ in ashen.adjectives("Bao", "positive")]
    assert [sum(word in ideas[name] for word in words) for name in ("Soldier", "Escort")] == [2, 1]
    assert ashen.play("checklist").count("is ready") == 2
    assert ashen.play("set bao fill") == "Bao lacks nothing."


def test_the_players_read_a_fill_in_a_few_sentences(ashen):
    ashen.play("pc Kit doctor doctor pilot: calm, deft\nbuy kit knife\nconnect kit marrow loyal")
    ashen.play("connect kit grice\nconnect kit okoro")
    said = ashen.play("set kit fill")
    word, bond = (each.label for each in ashen.table.campaign.pcs[0].adjectives[-2:])
    assert said == f"Kit is {word} and {bond}." and bond.endswith("(Teodor Grice)")
    assert next(ashen.table.view(players=True).passages()).text == said


def test_fill_gives_a_paper_sheet_no_programs(ashen):
    ashen.play("sheet Vik fight=4 kreds=2\nset vik fill")
    assert ashen.table.campaign.pcs[0].programs == []
    assert "Vik is ready" in ashen.play("checklist")


def test_fill_takes_nobody_who_is_hidden_or_dead_and_says_what_is_left(ashen):
    ashen.play("hide marrow,okoro,vanterpool\nenter grice\nadj grice locked: dead")
    said = ashen.play("pc Kit fill")
    known = sorted(each["name"] for each in ashen.sheet("Kit")["connections"])
    assert known == ["Halloran Quay", "Little Sabbath"]
    assert said.endswith("Kit still lacks 1 connection: there was no more to pick from.")


def test_fill_is_for_pcs(game):
    game.play("npc Guard")
    game.refuses("set guard fill", MalformedError, "for a PC")


def test_a_mend_leaves_a_filled_sheet_as_it_was(ashen):
    def sheets():
        return [ashen.sheet(name) for name in ("Kit", "Bao")]

    ashen.play("pc Ann soldier soldier escort")
    first = ashen.table.seq
    ashen.play("pc Kit fill\npc Bao\nset bao fill")
    before = sheets()
    ashen.play(f"amend {first}: pc Ann doctor doctor engineer")
    assert sheets() == before
    ashen.play(f"amend {first + 1}: pc Kat fill")
    assert {**ashen.sheet("Kat"), "name": "Kit"} == before[0]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--city", "port-ashen", "--crew", "9"], "1 to 8"),
        (["--city", "port-ashen", "--crew", "0"], "1 to 8"),
        (["--crew", "3"], "needs a city"),
    ],
)
def test_a_crew_that_cannot_be_made_leaves_no_campaign(tmp_path, flags, said):
    assert said in technoir("new", tmp_path / "night", *flags, status=1)
    assert not (tmp_path / "night").exists()


def test_a_small_city_gets_what_it_can_give(tmp_path):
    (tmp_path / "town.md").write_text("## Connections\n- Jo: Sells pills.")
    said = technoir("new", tmp_path / "night", "--city", tmp_path / "town.md", "--crew", "2")
    assert said.count("still lacks 2 connections") == 2 and "needs 3 nodes" in said
    people = Game(Table.open(tmp_path / "night")).state["characters"]
    assert [who["connections"] for who in people if who["pc"]] == [[{"name": "Jo"}]] * 2


def test_no_name_in_the_city_is_taken_for_the_crew(tmp_path):
    (tmp_path / "town.md").write_text("## Connections\n- PCS Holdings: Lends.")
    table = first_night.create(tmp_path / "night", str(tmp_path / "town.md"), 2)
    assert [len(pc.programs) for pc in table.campaign.pcs] == [3, 3]
