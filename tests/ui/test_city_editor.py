"""Typing a city into the City tab, and starting a campaign from one."""

import pytest

from technoir_tui import Table
from technoir_tui.rules.model.city import Kit, LeadTable
from technoir_tui.ui.gm.starting.lobby import Lobby
from tests.support import DATA, Game
from tests.ui.screen import Screen

OUTLINE = DATA / "imports" / "city-outline.md"


def city(table):
    return table.view().world.cities[table.campaign.city]


def in_the_tab(game):
    return Screen.of(game).press("<escape>6")


@pytest.fixture
def empty(game):
    game.play("city new Brackwater")
    return in_the_tab(game)


def test_a_column_is_name_enter_text_enter(game, empty):
    assert "lacks 3 paragraphs, 36 nodes" in empty.text
    empty.press("<right><down><enter>Flood<enter>Wet?<enter>Fire<enter><enter><enter>Guild<escape>")
    nodes = [
        (kind, each.slot, each.name, each.description) for kind, each in city(game.table).nodes()
    ]
    assert nodes == [
        ("event", 2, "Flood", "Wet?"),
        ("event", 3, "Fire", ""),
        ("faction", 1, "Guild", ""),
    ]
    assert "Fire ?" in empty.text
    assert "Flood ?" not in empty.text


def test_a_whole_connection_takes_at_most_110_keys(ashen):
    """In a full city, where four letters of some word are needed to pick out a node."""
    ashen.play("remove slot marrow")
    screen = in_the_tab(ashen)
    own_words = name, text, adjectives = "Odile Fenn", "Sells pills.", "discreet, tired, exact"
    leads = "okor king mutu pump ledg repo okor ebb mutu hall ledg loss"
    screen.pressed = 0
    screen.press(f"<down><enter>{name}<enter>{text}<tab>331212114<enter>{adjectives}<enter><enter>")
    screen.press("de, sp<enter>" + "<enter>".join(leads.split()) + "<escape>")
    assert screen.pressed - sum(map(len, own_words)) <= 110
    odile = city(ashen.table).connections[0]
    assert (odile.name, odile.description, odile.favors) == (name, text, ["deal", "splice"])
    assert list(odile.verbs.values()) == [3, 3, 1, 2, 1, 2, 1, 1, 4]
    assert odile.adjectives == ["discreet", "tired", "exact"]
    assert odile.leads == LeadTable(
        unconnected=[
            *("Doctor Okoro", "King Tide", "Tidewall Mutual"),
            *("Pump House Six", "Drowned Ledger", "Repo Crew"),
        ],
        connected=[
            *("Doctor Okoro", "Long Ebb", "Tidewall Mutual"),
            *("Claims Hall", "Drowned Ledger", "Loss Prevention"),
        ],
    )


def test_a_lead_prefers_its_rows_kind_can_add_a_node_and_the_rest_is_filled(game):
    game.play(f'city add "{OUTLINE}"\nedit slot tomas unconnected=- connected=-')
    screen = in_the_tab(game).press("/tomas<enter>T" + "<down>" * 5 + "lo<enter>Meter Guild<enter>")
    assert "No node fits" in screen.page.error
    screen.press("<ctrl+n><ctrl+f>")
    assert city(game.table).connections[1].leads.unconnected == [
        *("Odile Fenn", "The Long Drain", "Meter Guild", "Lock Nine", "Tin Saint", "Eel Boys")
    ]


def test_members_are_added_changed_and_removed(game):
    game.play("city new X\nslot threat Eels")
    screen = in_the_tab(game).press(
        "/eels<enter>TPike<enter>f4<enter>loud<enter>Gaff (hooked)<enter>"
    )
    screen.press("Elver x3<enter><escape>")
    pike, elver = city(game.table).threats[0].members
    assert (pike.verbs["fight"], pike.adjectives, elver.count) == (4, ["loud"], 3)
    assert pike.objects == [Kit(name="Gaff", tags=["hooked"])]
    screen.press("T<ctrl+u><tab><up>Fry x2<escape>")
    assert [(each.name, each.count) for each in city(game.table).threats[0].members] == [("Fry", 2)]


def test_a_refusal_keeps_the_text(ashen):
    screen = in_the_tab(ashen).press("<down>EKing Tide<enter><escape>")
    assert "has King Tide already" in screen.words
    screen.press(" Jo<escape>")
    assert city(ashen.table).connections[0].name == "King Tide Jo"


def test_what_was_never_entered_outlasts_a_kill(game, empty):
    empty.press("E<down>Wires hum, and")
    screen = in_the_tab(Game(Table.open(game.table.path))).press("<right><down>")
    assert "E goes on with what you were typing" in screen.text
    screen.press("E so on.<escape>")
    assert city(screen.page.table).technology == "Wires hum, and so on."
    assert "E goes on" not in screen.text


def test_undo_takes_back_the_typing_and_then_the_last_line(ashen):
    screen = in_the_tab(ashen).press("<down>EBrine<enter>x<ctrl+z>")
    assert "Runs the night ferry" in screen.text
    assert city(ashen.table).connections[0].name == "Brine"
    screen.press("<ctrl+z>")
    assert city(ashen.table).connections[0].name == "Mother Marrow"


def test_clicks_pick_cells_and_blanks(ashen):
    screen = in_the_tab(ashen).click("Drowned Ledger").press("EBook").click("Repo Crew")
    assert "─ Threat 1 ─" in screen.text
    screen.click("Text").press("Gone.<escape>")
    written = city(ashen.table)
    assert (written.objects[0].name, written.threats[0].description) == ("Book", "Gone.")


@pytest.mark.parametrize("width", [80, 140])
def test_every_name_is_whole(ashen, width):
    text = Screen.of(ashen, size=(width, 24)).press("<escape>6").text
    assert [node.name for _, node in city(ashen.table).nodes() if node.name not in text] == []


def test_going_past_the_sixth_row_reaches_the_kind_below(ashen):
    screen = in_the_tab(ashen).press("<down>" * 7)
    assert "─ Pump House Six ─" in screen.text
    assert "─ ▸Port Ashen ─" in screen.press("<up>" * 7).text


def test_gear_and_programs_come_from_forms(game):
    screen = in_the_tab(game).press("mhouse g<enter>Harpoon<down>barbed, silent<enter>")
    screen.press("mhouse p<enter>Diver<down>mo op tr <enter>")
    game.play("pc Kit\nprogram kit diver\nbuy kit harpoon")
    assert (game.sheet("Kit")["verbs"]["operate"], game.sheet("Kit")["kreds"]) == (2, 8)


def new_campaign(tmp_path, keys):
    return Screen(lambda host: Lobby(host, tmp_path)).click("New campaign").press(keys)


def test_an_empty_city_is_typed_exported_and_offered_again(tmp_path):
    new_campaign(tmp_path, "one<down>empty<enter>Brack<enter>Wires hum.<escape>X<enter>")
    screen = new_campaign(tmp_path, "two<down>brack<enter>")
    assert (screen.page.campaign.name, city(screen.page.table).technology) == ("two", "Wires hum.")


def test_a_file_is_imported_with_its_report_and_a_wrong_path_is_kept(tmp_path):
    screen = new_campaign(tmp_path, "one<down>from<enter>")
    screen.paste(str(DATA / "imports" / "worded-headings.m")).press("<enter>")
    assert "neither a file" in screen.words
    assert 'took "Key Locations"' in screen.press("d<enter>").words
    assert city(screen.page.table).locations[0].name == "Lock Nine"


def test_an_open_bracket_is_refused_and_the_text_stays(game, empty):
    empty.press("<down><enter>Odile<enter><tab><tab><tab>Specs (linked<enter>")
    assert "bracket is not closed" in empty.page.error
    empty.press(")<enter>")
    assert city(game.table).connections[0].objects == [Kit(name="Specs", tags=["linked"])]


def test_the_first_connection_follows_the_last_paragraph(game, empty):
    empty.press("E<enter>Rust.<enter>Rain.<enter>Debt.<enter>Odile<enter>")
    assert (city(game.table).names, city(game.table).connections[0].name) == ([], "Odile")
