from pathlib import Path

import pytest

from technoir_tui.errors import StorageError
from technoir_tui.rules.model.city import City, Connection
from technoir_tui.rules.model.vocabulary import KINDS
from technoir_tui.storage.cities import transmissions
from technoir_tui.storage.cities.transmissions import (
    check_city,
    find_city,
    read_city,
    template,
)
from technoir_tui.storage.cities.writing import city_toml

SAMPLE = Path(__file__).parent.parent / "data" / "transmission.toml"
TEXT = SAMPLE.read_text(encoding="utf-8")


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def saved(text):
        Path("c.toml").write_bytes(text.encode())
        return Path("c.toml")

    return saved


def test_a_partial_city_is_usable(saved):
    marrow = read_city(SAMPLE).connections[0]
    assert marrow.offers == {"ride": "", "shark": "", "fix": "weapons"}
    assert marrow.leads.connected[1] == "King Tide"
    report = check_city(saved(TEXT))
    assert report.faults == []
    assert report.warnings[1:] == [
        "c.toml: no verbs for Doctor Okoro.",
        "c.toml: no lead table for Doctor Okoro. The master table stands in.",
    ]


def test_limits_of_one_favor_add_up():
    favors = ["fix: guns", "fix: armor", "deal: stims", "deal"]
    assert Connection(name="Jo", favors=favors).offers == {"fix": "guns, armor", "deal": ""}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("# The shape", "\ufeff# The shape"),
        ('name = "King Tide"', 'name = "King\u00a0Tide "'),
        ('"King Tide",', '"king\u00a0tide",'),
        ("coax", "Coax"),
        ("[[events]]", "[[Events]]"),
        ("shark", "Shark"),
        ("fix: weapons", "Fix : Weapons"),
        ("fix: weapons", "Fix (weapons)"),
    ],
)
def test_untidy_files_read_the_same(saved, old, new):
    assert read_city(saved(TEXT.replace(old, new))) == read_city(SAMPLE)


def test_all_faults_come_at_once(saved):
    text = TEXT.replace("coax = 3", "coax = 9").replace('"shark"', '"shrak"')
    text = text.replace('"King Tide",', '"King Tied",', 1)
    text += "".join(f'[[events]]\nname = "{name}"\n' for name in [*"ABCD", "repo crew", "G"])
    path = saved(text + 'descripton = "x"')
    marrow = 'c.toml, connections "Mother Marrow"'
    faults = check_city(path).faults
    assert faults == [
        f"{marrow}, verbs.coax: 9 is too high. The most is 5.",
        f'{marrow}, favors no. 2: "shrak" is not a favor. Did you mean "shark"?',
        'c.toml, events "G", descripton: unknown key. Did you mean "description"?',
        'c.toml, events "G": this is event 7, and a die has room for 6. Remove one.',
        'c.toml, threats "Repo Crew", name: the event "repo crew" has this name too. Rename one.',
        f'{marrow}, leads.unconnected no. 2: no node is named "King Tied". '
        'Did you mean "King Tide"?',
    ]
    with pytest.raises(StorageError) as caught:
        read_city(path)
    assert str(caught.value).splitlines() == faults


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("format = 1", "format = 3\nweather = 1", "newer than this program reads"),
        ("format = 1", 'format = "1"', "must be 1, without quotes"),
        ("[[events]]", "[[event]]", 'Did you mean "events"?'),
        ("[[events]]", "[events]", "[[double brackets]]"),
        ('name = "King Tide"', 'nmae = "King Tide"', 'Did you mean "name"?'),
        ("coax = 3", "coax = 3, Coax = 4", "verbs.Coax"),
        ("coax = 3", "coax = true", "whole number, not true"),
        ('"ride", "shark"', '"ride, shark"', "its own quotes"),
        ('connected = ["D', 'connected = ["", "D', "room for 6"),
        ("count = 2", "count = 51", 'members "Repo", count: 51 is too high'),
        ('"Port Ashen"', "“Port Ashen”", "line 4, column 8"),
    ],
)
def test_one_slip_is_one_fault(saved, old, new, said):
    [fault] = check_city(saved(TEXT.replace(old, new, 1))).faults
    assert said in fault


def test_a_names_only_city_gets_a_few_warnings(saved):
    nodes = [f'[[{kind}s]]\nname = "{kind} {n}"\n' for kind in KINDS for n in range(6)]
    report = check_city(saved('name = "Bare"\n' + "".join(nodes)))
    assert (report.faults, len(report.warnings)) == ([], 6)
    assert report.warnings[1].endswith("connection 1, connection 2 and 33 others.")


def test_the_template_is_a_usable_city(saved):
    city = read_city(saved(template()))
    assert [kind for kind, _ in city.nodes()] == list(KINDS)
    assert city.connections[0].leads.connected[:2] == ["", "The Brownout"]


def test_a_written_city_reads_back_and_takes_more_nodes(saved):
    awkward = City(name='Š "x" \\', society='one\n\n"""two\\\n  three"')
    for city in (read_city(SAMPLE), read_city(saved(template())), awkward):
        assert read_city(saved(city_toml(city))) == city
        longer = read_city(saved(city_toml(city) + '[[events]]\nname = "More"'))
        assert longer.events[-1].name == "More"


def test_finding_a_city(tmp_path, monkeypatch):
    monkeypatch.setattr(transmissions, "shipped", lambda folder: tmp_path)
    (tmp_path / "harbor.toml").write_text(TEXT, encoding="utf-8")
    assert find_city("HARBOR") == find_city("port ashen") == tmp_path / "harbor.toml"
    assert find_city(str(SAMPLE)) == SAMPLE
    for wrong in ("nowhere", "", "x" * 5000):
        with pytest.raises(StorageError, match="one of these: harbor"):
            find_city(wrong)
