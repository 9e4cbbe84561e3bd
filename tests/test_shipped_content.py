"""The cities and data files that ship with the program keep to the game's structure."""

import tomllib
from collections import Counter
from itertools import combinations_with_replacement
from pathlib import Path
from string import Formatter

import pytest

from technoir_tui.rules.model.city import SLOTS, City
from technoir_tui.rules.model.vocabulary import FAVORS, KINDS, VERBS
from technoir_tui.text import fold, name_words

ROOT = Path(__file__).parent.parent
RELATIONSHIPS = {
    "affectionate",
    "dependent",
    "loyal",
    "lustful",
    "obsessive",
    "protective",
    "respectful",
    "sympathetic",
    "trusting",
}
ORDINARY_CATEGORIES = {
    "weapons",
    "armor",
    "electronics",
    "software",
    "cybernetics",
    "vehicles",
    "tools",
    "drugs",
}
MECH_CATEGORIES = {"rigs", "transports"}
# Verb points and adjectives.
CONNECTION_BUILDS = {(18, 3), (21, 4)}
HENCHMAN_BUILD = (12, 1)


def read(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def data(name):
    return read(ROOT / "src" / "technoir_tui" / "data" / f"{name}.toml")[name]


CITIES = {
    path.stem: City.model_validate(read(path))
    for path in sorted((ROOT / "transmissions").glob("*.toml"))
}
GEAR = {item["name"]: item for item in data("gear")}


@pytest.fixture(params=CITIES)
def city(request):
    return CITIES[request.param]


def build(block):
    return sum(block.verbs.get(verb, 1) for verb in VERBS), len(block.adjectives)


def members(city):
    return [member for threat in city.threats for member in threat.members]


def favor_kinds(city):
    return {favor.partition(":")[0] for person in city.connections for favor in person.favors}


def test_three_cities_ship_under_their_own_names():
    assert list(CITIES) == ["port-ashen", "santa-espera", "shortfall"]
    assert [city.name.lower().replace(" ", "-") for city in CITIES.values()] == list(CITIES)


def test_a_city_has_three_paragraphs(city):
    for paragraph in (city.technology, city.environment, city.society):
        assert 250 <= len(paragraph) <= 400, paragraph


def test_a_city_has_36_briefly_described_nodes(city):
    assert Counter(kind for kind, _ in city.nodes()) == dict.fromkeys(KINDS, SLOTS)
    for _, node in city.nodes():
        assert len(node.name) <= 22
        assert 0 < len(node.description) <= 200, node.name


def test_four_letters_of_some_word_pick_out_each_node(city):
    starts = {node.name: {word[:4] for word in name_words(node.name)} for _, node in city.nodes()}
    uses = Counter(start for own in starts.values() for start in own)
    assert [name for name, own in starts.items() if all(uses[start] > 1 for start in own)] == []


def test_no_name_is_used_twice_in_any_of_the_cities():
    names = Counter()
    for city in CITIES.values():
        names.update(fold(node.name) for _, node in city.nodes())
        names.update(fold(member.name) for member in members(city))
    assert [name for name, uses in names.items() if uses > 1] == []


def test_connections_are_built_by_the_rules(city):
    for person in city.connections:
        assert set(person.verbs) == set(VERBS), person.name
        assert build(person) in CONNECTION_BUILDS, person.name
        assert person.objects, person.name


def test_connections_offer_two_or_three_known_favors(city):
    for person in city.connections:
        assert len(person.favors) in (2, 3), person.name
        for favor in person.favors:
            kind, _, limit = favor.partition(": ")
            assert kind in FAVORS
            assert not limit or limit in ORDINARY_CATEGORIES | MECH_CATEGORIES


def test_lead_columns_differ_and_run_through_the_kinds(city):
    kinds = {node.name: kind for kind, node in city.nodes()}
    for person in city.connections:
        assert person.leads.unconnected != person.leads.connected
        for column in (person.leads.unconnected, person.leads.connected):
            assert tuple(kinds[name] for name in column) == KINDS
            assert person.name not in column


def test_no_row_of_a_lead_table_is_the_same_in_both_columns(city):
    for person in city.connections:
        assert set(person.leads.unconnected).isdisjoint(person.leads.connected), person.name


def test_a_city_suggests_names_that_share_no_word_with_its_nodes(city):
    used = {word for _, node in city.nodes() for word in name_words(node.name)}
    used |= {word for member in members(city) for word in name_words(member.name)}
    words = [word for name in city.names for word in name_words(name)]
    assert len(city.names) >= 12
    assert len(set(words)) == len(words)
    assert used.isdisjoint(words)


def test_a_city_that_offers_a_stable_asks_for_mechnoir(city):
    assert ("stable" in favor_kinds(city)) == ("mechnoir" in city.rules)


def test_every_node_can_come_up_as_a_lead(city):
    leads = {
        name
        for person in city.connections
        for name in person.leads.unconnected + person.leads.connected
    }
    assert leads == {node.name for _, node in city.nodes()}


def test_threats_are_made_of_equipped_heavies_and_henchmen(city):
    assert all(threat.members for threat in city.threats)
    for member in members(city):
        # The Repo Crew is a notch tougher than other henchmen.
        builds = {(14, 1)} if member.name == "Repo" else {*CONNECTION_BUILDS, HENCHMAN_BUILD}
        assert build(member) in builds, member.name
        assert member.objects, member.name


def test_only_vehicles_have_armor_tags(city):
    kits = [kit for block in [*city.connections, *members(city)] for kit in block.objects]
    assert [kit.name for kit in kits if "armor" in kit.tags and not kit.vehicle] == []


@pytest.mark.parametrize("stem", ["port-ashen", "santa-espera"])
def test_an_earth_city_offers_all_eight_ordinary_favors(stem):
    assert favor_kinds(CITIES[stem]) == set(FAVORS) - {"stable"}


def test_mars_has_stables_and_rigs_on_both_sides():
    mars = CITIES["shortfall"]
    assert "stable" in favor_kinds(mars)
    for side in (mars.connections, members(mars)):
        tags = {tag for block in side for kit in block.objects if kit.vehicle for tag in kit.tags}
        assert {"armor", "huge"} <= tags


def test_programs_train_the_verbs_that_the_rules_give():
    assert {p["name"]: (" ".join(p["verbs"]), p.get("rule")) for p in data("programs")} == {
        "Bodyguard": ("coax fight treat", None),
        "Courier": ("fight move prowl", None),
        "Criminal": ("hack prowl shoot", None),
        "Doctor": ("detect operate treat", None),
        "Engineer": ("coax hack operate", None),
        "Escort": ("coax move treat", None),
        "Investigator": ("detect hack prowl", None),
        "Pilot": ("detect operate shoot", None),
        "Soldier": ("fight move shoot", None),
        "Priest": ("coax move treat", "mechnoir"),
        "Smuggler": ("hack operate prowl", "mechnoir"),
        "Enforcer": ("coax fight move", "mechnoir"),
    }


def test_programs_suggest_four_adjectives_that_are_no_relationships():
    for program in data("programs"):
        assert len(set(program["adjectives"])) == 4
        assert RELATIONSHIPS.isdisjoint(program["adjectives"])


def test_gear_is_well_formed():
    required = {"name", "category", "tags", "description"}
    assert len({fold(name) for name in GEAR}) == len(data("gear"))
    assert {item["category"] for item in GEAR.values()} == ORDINARY_CATEGORIES | MECH_CATEGORIES
    for name, item in GEAR.items():
        assert required <= set(item) <= required | {"vehicle", "implant", "rule", "suits"}, name
        assert 0 < len(item["description"]) <= 55, name
        assert item["tags"], name
        assert all(tag == tag.lower() for tag in item["tags"]), name
        assert item.get("vehicle") or "armor" not in item["tags"], name
        assert item.get("rule") == ("mechnoir" if item["category"] in MECH_CATEGORIES else None)


@pytest.mark.parametrize(
    ("name", "price"),
    [
        ("Specs", 4),
        ("Headjack", 4),
        ("Light pistol", 1),
        ("Heavy pistol", 2),
        ("Shotgun", 2),
        ("Ballistic vest", 1),
        ("Armored jumpsuit", 1),
        ("Motorbike", 14),
    ],
)
def test_known_prices(name, price):
    assert len(GEAR[name]["tags"]) + (10 if GEAR[name].get("vehicle") else 0) == price


def test_gear_has_the_tags_that_the_rules_read():
    assert {"linked", "display", "gesture input"} <= set(GEAR["Specs"]["tags"])
    assert {"linked", "nerve-linked", "cerebral input"} <= set(GEAR["Headjack"]["tags"])
    assert {"linked", "derma-linked"} <= set(GEAR["Bridge cuff"]["tags"])
    assert GEAR["Headjack"]["implant"]
    assert GEAR["Babble"]["category"] == "software"


def test_six_rigs_and_two_huge_transports():
    machines = [item for item in GEAR.values() if item["category"] in MECH_CATEGORIES]
    assert Counter(item["category"] for item in machines) == {"rigs": 6, "transports": 2}
    for item in machines:
        assert item["vehicle"]
        assert 6 <= len(item["tags"]) <= 12
        assert ("huge" in item["tags"]) == (item["category"] == "transports")


def test_cerebral_input_trumps_gesture_input():
    assert data("trumps") == [{"tag": "cerebral input", "over": "gesture input"}]


def test_every_pair_of_kinds_has_questions_that_name_both_nodes():
    questions = data("questions")
    assert len(questions) == 21
    assert set(questions) == {f"{a}-{b}" for a, b in combinations_with_replacement(KINDS, 2)}
    for asked in questions.values():
        assert len(asked) in (2, 3)
        for question in asked:
            fields = {field for _, field, _, _ in Formatter().parse(question) if field is not None}
            assert fields == {"a", "b"}, question
            assert len(question) <= 70, question
