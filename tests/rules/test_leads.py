import pytest

from technoir_tui.errors import AmbiguousError, MalformedError, RuleError
from technoir_tui.storage.cities.checks import gaps

MARROW, LEDGER = "Mother Marrow", "Drowned Ledger"
TOWN = """
name = "Low Town"
connections = [{ name = "Mother Marrow" }, { name = "Uncle Salt" }]
events = [{ name = "King Tide" }, { name = "King Tide Ball" }]
"""


@pytest.fixture
def town(tmp_path):
    """A partial city that shares two names with Port Ashen."""
    path = tmp_path / "town.toml"
    path.write_text(TOWN)
    return path


def owing(game):
    return [node["name"] for node in game.state["map"]["nodes"] if node["owes"]]


def pairs(game):
    return [link[:2] for link in game.links]


def test_the_seed_is_a_triangle_of_three_different_nodes(ashen):
    ashen.refuses("seed 61/31/61", RuleError, "Roll again")
    ashen.refuses("seed 61/31/11/12", MalformedError, "more than")
    ashen.refuses("seed 6/3/1", MalformedError, "2 dice")
    ashen.play("seed 61/31/61/25")
    assert ashen.nodes == ["Repo Crew", "Tidewall Mutual", "Bailers' Strike"]
    assert len({frozenset(pair) for pair in pairs(ashen)}) == 3
    ashen.refuses("seed", RuleError, "reseed")
    ashen.play("reseed tidewall dice=51")
    assert ashen.nodes == ["Repo Crew", "Bailers' Strike", LEDGER]
    assert len({frozenset(pair) for pair in pairs(ashen)}) == 3


def test_no_city_no_seed(game):
    game.refuses("seed", MalformedError, "city add")


def test_a_new_node_is_linked_to_what_was_asked_about(locals_):
    locals_.play("node ledger\nlead kit marrow about=ledger dice=4: was hidden in")
    assert locals_.nodes == [LEDGER, "Pump House Six"]
    assert locals_.links == [(LEDGER, "Pump House Six", "was hidden in")]


def test_a_new_node_with_nothing_asked_owes_a_link(locals_):
    locals_.play("lead kit marrow dice=2")
    assert (owing(locals_), locals_.links) == (["King Tide"], [])


def test_a_node_already_there_is_linked_to_the_connection(locals_):
    locals_.play("node ledger\nnode tidewall\nlead kit marrow about=tidewall dice=5")
    assert pairs(locals_) == [(MARROW, LEDGER)]


@pytest.mark.parametrize(
    ("before", "lead"),
    [("node marrow", "King Tide"), ("link okoro > marrow", "Cooper Street Flood")],
)
def test_it_takes_a_link_to_use_the_connected_column(locals_, before, lead):
    locals_.play(f"{before}\nlead kit marrow dice=2")
    assert locals_.nodes[-1] == lead


def test_a_lead_that_labels_a_link_of_the_seed_leaves_it_mutual(locals_):
    locals_.play("seed 11/51/31\nlead kit marrow pick=ledger: hid it")
    first, *others = locals_.state["map"]["links"]
    assert (first["label"], first["mutual"], len(others)) == ("hid it", True, 2)


def test_someone_elses_connection_takes_an_action(locals_):
    locals_.refuses("lead bao okoro", RuleError, "takes an action")


def test_a_connection_who_rolls_themself_rolls_again(locals_):
    locals_.play("leads marrow unconnected=marrow,ledger")
    locals_.refuses("lead kit marrow dice=1", RuleError, "Mother Marrow, which cannot")
    locals_.refuses("lead kit marrow pick=marrow", MalformedError, "their own lead")
    locals_.play("lead kit marrow 1/2\nremove leads marrow\nlead kit marrow dice=2")
    assert locals_.nodes == [LEDGER, "King Tide"]


@pytest.mark.parametrize("line", ["lead kit marrow about=ledger preview: found", "seed preview"])
def test_a_preview_saves_nothing_and_offers_the_line(locals_, line):
    result = locals_.table.run(line)
    assert locals_.nodes == []
    assert locals_.table.run(result.offer).lines == result.lines[:-1]


def test_another_city_is_tied_to_the_map_once(locals_):
    locals_.play("node ledger\ncity add santa-espera\ntravel espera about=ledger dice=31")
    assert pairs(locals_) == [(LEDGER, "Board of Trustees")]
    locals_.play("travel ashen\ntravel espera")
    assert (locals_.state["city"], len(locals_.nodes)) == ("Santa Espera", 2)


def test_a_connection_introduces_the_same_person_to_each_pc(locals_):
    locals_.refuses("introduce kit marrow", RuleError, "another city")
    locals_.play("city add santa-espera\ntravel espera\nintroduce kit marrow dice=2")
    assert locals_.sheet("Kit")["connections"][-1] == {"name": "Wilmer Quispe"}
    assert locals_.nodes == ["Wilmer Quispe"]
    locals_.refuses("introduce bao marrow dice=3", RuleError, "knows one person")
    locals_.play("introduce bao marrow")
    assert locals_.sheet("Bao")["connections"][-1] == {"name": "Wilmer Quispe"}
    locals_.refuses("introduce bao marrow", RuleError, "already knows")
    locals_.play("introduce kit okoro 2/6\nlead kit wilmer dice=2")
    assert locals_.nodes[1:] == ["Chispa", "The Waking"]


def test_namesakes_are_told_apart_by_their_city(ashen, town):
    ashen.play(f'city add "{town}"')
    ashen.refuses("node marrow", AmbiguousError, "Marrow@Port Ashen and Mother Marrow@Low Town")
    ashen.play('link marrow@ashen > marrow@low: her twin\nnode "king tide@low"')
    assert ashen.nodes == [MARROW, MARROW, "King Tide"]
    ashen.play("rename marrow@low Twin")
    assert pairs(ashen) == [(MARROW, "Twin")]


def test_a_partial_city_plays(game, town):
    game.play(f'city add "{town}"\npc Kit\nconnect kit salt\nlead kit salt 66/12/22')
    assert game.nodes == ["King Tide Ball"]
    game.play("seed")
    assert len(game.links) == 3


def test_the_story_can_move_to_an_empty_city(ashen, town):
    town.write_text('name = "Low Town"')
    ashen.play(f'node ledger\ncity add "{town}"\ntravel low')
    assert (ashen.state["city"], ashen.nodes) == ("Low Town", [LEDGER])


def test_a_changed_city_is_taken_up_on_request(game, town):
    game.play(f'city add "{town}"\nnode salt')
    town.write_text(TOWN.replace("Uncle Salt", "Aunt Brine"))
    game.refuses("node brine", MalformedError, "No node")
    game.refuses(f'city add "{town}"', MalformedError, "city reload")
    game.play("city reload\nnode brine")
    assert game.nodes == ["Uncle Salt", "Aunt Brine"]
    game.play("undo\nundo")
    game.refuses("node brine", MalformedError, "No node")
    game.play("remove city low")
    assert (game.state["city"], game.nodes) == (None, ["Uncle Salt"])


@pytest.mark.parametrize(("row", "leads_to"), [("Zhang Wei", "张伟"), ("章薇", "-")])
def test_a_lead_row_never_crosses_to_a_name_that_only_sounds_alike(game, tmp_path, row, leads_to):
    file = tmp_path / "city.toml"
    file.write_text(
        f'name = "Harbor"\n[[connections]]\nname = "Lin"\nleads.unconnected = ["{row}"]\n'
        '[[connections]]\nname = "张伟"\n',
        encoding="utf-8",
    )
    game.play(f'city add "{file}"')
    assert game.play("leads lin").startswith(f"Unconnected: {leads_to}\n")
    warned = "no node is named" in " ".join(gaps(game.table.scratch().cities["harbor"]))
    assert warned == (leads_to == "-")


def test_a_name_that_has_the_word_preview_is_offered_whole(locals_):
    locals_.play('node event "Sneak Preview"')
    result = locals_.table.run('lead kit marrow about="sneak preview" preview=yes dice=4: found')
    assert result.offer == 'lead kit marrow about="sneak preview" dice=4: found'
