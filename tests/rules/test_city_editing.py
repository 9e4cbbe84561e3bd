"""A city is written, edited, reloaded and exported by commands."""

import tomllib

import pytest

from technoir_tui import Table
from technoir_tui.errors import ForbiddenError, MalformedError, StorageError
from technoir_tui.rules.model.city import Kit, Member
from technoir_tui.storage.cities.transmissions import check_city, own_shelf, read_city
from tests.shell import technoir
from tests.support import DATA, Game

TOWN = """
city new Brackwater
slot connection "Odile Fenn": Runs the night pharmacy.
slot connection "Tomas Reek"
slot event "The Long Drain"
slot faction Lockkeepers
slot threat "Eel Boys"
edit slot odile treat=4 adjectives=tired objects="Kit (foam); Van (quiet, vehicle)" favors=deal
edit slot odile unconnected=tomas,drain,-,drain
member eel Elver x3 fight=2: slippery
pc Kit
connect kit odile
"""


@pytest.fixture
def town(game):
    game.play(TOWN)
    return game


def city(game):
    return game.table.view().world.cities[game.table.campaign.city]


def exported(game, path):
    game.play(f'! city export to="{path}"')
    return tomllib.loads(path.read_text())


def test_a_city_typed_in_is_played(town):
    town.play("lead kit odile dice=3/4\nenter eel")
    assert town.nodes == ["The Long Drain"]
    assert town.sheet("Elver 3")["verbs"]["fight"] == 2
    assert town.sheet("Odile Fenn")["verbs"]["treat"] == 4
    assert city(town).connections[0].objects[1] == Kit(name="Van", tags=["quiet"], vehicle=True)


def test_edits_leave_no_files_and_each_is_undone(ashen):
    before, written = ashen.table.state.document, city(ashen)
    lines = [
        "edit city name=Ash society: Wet.",
        "edit slot marrow name=Brine at=3 fight=5 row=2 connected=ledger",
        "remove slot ledger",
        "slot object Key",
        'edit member "repo crew" repo x5',
    ]
    ashen.play("\n".join(lines))
    assert len(list((ashen.table.path / "cities").iterdir())) == 1
    assert city(Game(Table.open(ashen.table.path))) == city(ashen) != written
    ashen.play("undo\n" * len(lines))
    assert (ashen.table.state.document, city(ashen)) == (before, written)


def test_a_slot_keeps_its_number(town, tmp_path):
    town.play("slot event Flood at=5\nremove slot drain\nseed 21/25/31/61")
    assert town.nodes == ["Flood", "Lockkeepers", "Eel Boys"]
    assert city(town).connections[0].leads.unconnected == ["Tomas Reek", "", "", ""]
    file = exported(town, tmp_path / "c.toml")
    assert (file["format"], file["events"][0]["slot"]) == (2, 5)
    town.play("slot event Fire\nedit slot fire at=5")
    assert [(each.slot, each.name) for each in city(town).events] == [(1, "Flood"), (5, "Fire")]


def test_a_renamed_connection_is_the_same_person(town, tmp_path):
    town.play('edit slot tomas connected=odile\nnode odile\nedit slot odile name="Aunt Brine"')
    town.play("lead kit brine dice=2\nnode tomas")
    assert town.nodes == ["Aunt Brine", "The Long Drain", "Tomas Reek"]
    assert town.sheet("Kit")["connections"] == [{"name": "Aunt Brine"}]
    town.play('rename tomas Hearse\nslot connection "Odile Fenn"\nnode odile')
    assert town.nodes[-1] == "Odile Fenn"
    brine, hearse, odile = exported(town, tmp_path / "c.toml")["connections"]
    assert (brine["id"], hearse["id"], odile["id"]) == ("odilefenn", "tomasreek", "odilefenn-2")
    assert brine["leads"]["unconnected"][0] == "Hearse"
    assert hearse["leads"]["connected"] == ["Aunt Brine"]
    assert check_city(tmp_path / "c.toml").faults == []


def test_names_that_fold_alike_are_two_nodes(game):
    game.play("city new 上海\nslot connection 张伟\nslot connection 章薇\nnode 章薇\nnode 张伟")
    assert game.nodes == ["章薇", "张伟"]
    game.play("city new 伤害")
    assert [each.id for each in game.table.campaign.cities] == ["shanghai", "shanghai-2"]


def test_the_sheet_in_play_follows_an_edit_and_keeps_its_story(town):
    town.play("adj odile sticky: shot\nset odile hack=3\ngive odile Gun: loud")
    town.play("adj odile sticky on=kit: wet")
    town.play('edit slot odile treat=5 adjectives=exact objects="Kit (foam, tape)"')
    sheet = town.sheet("Odile Fenn")
    assert (sheet["verbs"]["treat"], sheet["verbs"]["hack"]) == (5, 3)
    assert [each["text"] for each in sheet["adjectives"]] == ["shot", "wet", "exact"]
    assert [each["name"] for each in sheet["objects"]] == ["Kit", "Gun"]
    assert [tag["name"] for tag in sheet["objects"][0]["tags"]] == ["foam", "tape"]


def test_fill_gives_each_empty_row_a_node_of_its_kind(town):
    town.play("slot event Flood\nedit slot odile fill")
    leads = city(town).connections[0].leads
    assert leads.unconnected == [
        *("Tomas Reek", "The Long Drain", "Lockkeepers", "The Long Drain", "", "Eel Boys")
    ]
    assert leads.connected == ["Tomas Reek", "Flood", "Lockkeepers", "", "", "Eel Boys"]
    town.refuses("edit slot odile fill", MalformedError, "No empty row")


def test_members(town):
    town.play("member eel Pike\nedit member eel elver name=Fry x2: -\nremove member eel pike")
    [fry] = city(town).threats[0].members
    assert fry == Member(name="Fry", count=2, verbs=fry.verbs)
    assert (fry.verbs["fight"], sum(fry.verbs.values())) == (2, 10)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("slot event lockkeepers", "has Lockkeepers already"),
        ("slot event Kit", "is taken"),
        ("slot event Flood at=1", "Slot 2 is free"),
        ("edit slot drain name=Lockkeepers", "has Lockkeepers already"),
        ("edit slot drain fight=2", "no connection"),
        ("edit slot odile row=6 connected=drain,eel", "6 rows"),
        ("edit slot odile connected=odile", "No other node"),
        ("edit slot odile favors=hug", "not a favor"),
        ("edit slot odile", "Say what to change"),
        ("edit city: text", "Name the paragraph"),
        ("member eel elver", "edit member"),
        ("city new brackwater", "has a city called"),
        ("city reload", "has no file"),
        ("house program Diver move,move,treat", "three different"),
    ],
)
def test_refusals(town, line, said):
    town.refuses(line, MalformedError, said)


def test_the_players_learn_nothing_from_edits(town):
    def theirs():
        return technoir("log", town.table.path, "--players"), town.table.show(players=True)

    before = theirs()
    town.play("slot event Murder: by Odile\nedit slot odile fight=5 fill: Killer.\nremove slot eel")
    town.play("edit slot tomas name=Killer\nedit city society: Doomed.\nhouse gear Bomb: loud")
    assert theirs() == before


def test_export_replaces_a_file_only_after_a_ruling(town, tmp_path):
    path = tmp_path / "c.toml"
    town.table.rehearse(f'city export to="{path}"')
    assert not path.exists()
    path.write_text("mine")
    town.refuses(f'city export to="{path}"', ForbiddenError, "would replace")
    assert path.read_text() == "mine"
    assert exported(town, path)["format"] == 1
    assert read_city(path) == city(town)
    own = town.table.path / "campaign.toml"
    town.refuses(f'! city export to="{own}"', StorageError, "part of the campaign")
    town.refuses(f'city export to="{tmp_path}/no/c.toml"', StorageError, "cannot be written")


def test_the_shelf_starts_a_second_campaign(town, tmp_path):
    town.play("city export")
    assert city(Game(Table.create(tmp_path / "second", "Brackwater"))) == city(town)


def test_an_edited_shipped_city_does_not_hide_the_shipped_one(ashen):
    ashen.play("edit city society: Mine.\ncity export")
    assert read_city(own_shelf() / "my-port-ashen.toml").society == "Mine."
    ashen.refuses("remove city ashen", ForbiddenError, "city export")
    ashen.play("! remove city ashen\ncity add port-ashen")
    assert city(ashen).society != "Mine."


@pytest.fixture
def file(game, tmp_path):
    """Mother Marrow is in play, from a file."""
    path = tmp_path / "city.toml"
    path.write_text((DATA / "transmission.toml").read_text())
    game.play(f'city add "{path}"\npc Kit\nconnect kit marrow\nnode marrow')
    return path


def change(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_a_reload_lists_its_orphans_first(game, file):
    change(file, '"Mother Marrow"', '"Aunt Brine"')
    said = (
        'Mother Marrow is in play.*lead table. If that is now Aunt Brine, add id = "mothermarrow"'
    )
    game.refuses("city reload", ForbiddenError, said)
    assert "no longer in the city: Mother Marrow" in game.play("! city reload")


@pytest.mark.parametrize(
    ("keys", "first"),
    [('\nid = "mothermarrow"', ""), ("", 'edit slot marrow name="Aunt Brine"')],
)
def test_a_node_keeps_its_identity_through_a_reload(game, file, keys, first):
    change(file, '"Mother Marrow"', f'"Aunt Brine"{keys}')
    game.play(f"{first}\ncity reload\ncity reload\nlead kit brine dice=2")
    assert game.nodes == ["Aunt Brine", "King Tide"]


def test_a_newcomer_cannot_take_an_id_that_is_in_use(game, tmp_path):
    path = tmp_path / "city.toml"
    path.write_text('name = "X"\nconnections = [{ name = "张伟" }]')
    game.play(f'city add "{path}"\nnode 张伟')
    change(path, "[{", '[{ name = "章薇" }, {')
    game.play("city reload\nnode 章薇")
    assert game.nodes == ["张伟", "章薇"]


def test_a_reload_lists_the_edits_that_the_file_lacks(game, file):
    game.play(
        "edit city society: Mine.\nedit slot ledger: Burnt.\nslot event Fire\nremove slot repo"
    )
    with pytest.raises(ForbiddenError) as caught:
        game.play("city reload")
    for lost in ("the society", "Drowned Ledger", "Fire", "Repo Crew"):
        assert lost in caught.value.reason
    assert "King Tide" not in caught.value.reason
    game.play(f'! city export to="{file}"\ncity reload')
    assert (city(game).society, game.table.campaign.city_edits) == ("Mine.", {})


def test_a_city_switches_on_its_rules_and_says_so(game, tmp_path):
    assert "written for MechNoir" in game.play("city add shortfall")
    game.play("pc Kit\nconnect kit torque\nfavor kit torque stable")
    assert "mechnoir=on" in technoir("new", tmp_path / "mars", "--city", "shortfall")
    assert Table.open(tmp_path / "mars").campaign.settings.mechnoir


def test_an_outline_is_imported_on_the_way_with_its_report(game, tmp_path):
    notes = DATA / "imports" / "worded-headings.md"
    guess = 'line 3: took "Active Factions" as the heading "Factions".'
    assert guess in game.play(f'city add "{notes}"')
    assert guess in technoir("check", notes)
    assert guess in technoir("new", tmp_path / "second", "--city", notes)
    assert city(Game(Table.open(tmp_path / "second"))).factions[0].name == "Halden Freight"


def test_a_transmission_need_not_be_named_toml(game, tmp_path):
    (tmp_path / "city.txt").write_text('name = "Low Town"')
    assert "Low Town" in game.play(f'city add "{tmp_path}/city.txt"')


def test_check_sees_the_campaigns_copy_as_edited(town):
    assert "no favors for Tomas Reek" in technoir("check", town.table.path)


def test_house_gear_and_programs(game):
    game.play("house gear Harpoon: barbed, silent\nhouse program Diver move,operate,treat")
    game.play("house gear specs: linked\npc Kit diver diver doctor\nbuy kit harpoon\nbuy kit specs")
    assert (game.sheet("Kit")["verbs"]["treat"], game.sheet("Kit")["kreds"]) == (4, 7)
    game.play("remove house harpoon\nremove house specs\nbuy kit specs")
    assert game.sheet("Kit")["kreds"] == 3
    game.refuses("buy kit harpoon", MalformedError, "No object")


def test_an_amendment_plays_later_edits_again_and_writes_no_file(town, tmp_path):
    town.play("slot event Flod")
    seq = town.table.seq
    town.play("edit slot odile row=2 connected=lockk\nmember eel Pike\nedit member eel pike x2")
    town.play(f'city export to="{tmp_path}/c.toml"')
    (tmp_path / "c.toml").unlink()
    town.play(f"amend {seq}: slot faction Locksmiths")
    assert [each.name for each in city(town).factions] == ["Lockkeepers", "Locksmiths"]
    assert city(town).connections[0].leads.connected == ["", "Lockkeepers"]
    assert city(town).threats[0].members[1].count == 2
    assert not (tmp_path / "c.toml").exists()


@pytest.mark.parametrize("real", ["boss", "marrow"])
def test_a_node_that_proved_to_be_another_is_still_itself_in_its_city(locals_, tmp_path, real):
    locals_.play(f"npc Boss\nmerge okoro {real}\nedit slot okoro favors=ride: Retired.")
    locals_.play(f'city export to="{tmp_path / "out.toml"}"')
    written = tomllib.loads((tmp_path / "out.toml").read_text(encoding="utf-8"))["connections"]
    okoro = next(each for each in written if each["name"] == "Doctor Okoro")
    assert (okoro["favors"], okoro["description"]) == (["ride"], "Retired.")
    locals_.play('remove slot okoro\nslot connection "Doctor Okoro"')
    assert locals_.play("enter okoro").startswith("Doctor Okoro enters.")
