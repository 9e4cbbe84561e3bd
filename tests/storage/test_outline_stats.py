"""Outlines with stats, and the shapes of notes that people keep."""

# ruff: noqa: E501
import gzip

import pytest

from technoir_tui.errors import StorageError
from technoir_tui.rules.model.city import Kit, LeadTable, Member
from technoir_tui.storage.cities.importers import import_city
from tests.support import DATA

SAMPLES = DATA / "imports"
OTHERS = "\n## Events\n- The Flood\n- Fire, Again\n## Factions\n- Meter Guild\n"


@pytest.fixture
def run(tmp_path):
    def run(text):
        (tmp_path / "notes.md").write_bytes(text.encode())
        return import_city(tmp_path / "notes.md")

    return run


def names(imported):
    return [node.name for _, node in imported.city.nodes()]


def test_a_whole_city_as_its_owner_types_it():
    imported = import_city(SAMPLES / "city-outline.md")
    odile, tomas = imported.city.connections
    assert imported.unplaced == []
    assert odile.description == "Runs the night pharmacy."
    assert odile.verbs == {"coax": 3, "detect": 3, "treat": 4, "hack": 2, "operate": 2}
    assert odile.adjectives == ["discreet", "tired", "exact"]
    assert odile.objects == [
        Kit(name="Trauma kit", tags=["sutures", "clotting foam"]),
        Kit(name="Specs", tags=["linked", "display"]),
    ]
    assert odile.offers == {"deal": "", "splice": "", "fix": "medicine"}
    assert odile.leads.unconnected[1::4] == ["The Long Drain", "Eel Boys"]
    assert odile.leads.connected[1::3] == ["Tin Saint", "The Long Drain"]
    assert tomas.description == "Drives a hearse, and asks nothing."
    assert tomas.verbs == {"coax": 2, "fight": 3, "move": 2, "operate": 4, "prowl": 3}
    assert tomas.leads == LeadTable(
        unconnected=["Odile Fenn", "The Long Drain", "Lockkeepers"],
        connected=["Odile Fenn", "Lock Nine", "Eel Boys"],
    )
    [boys] = imported.city.threats
    assert boys.description == "Own nothing yet."
    assert boys.members == [
        Member(
            name="Pike",
            verbs={"fight": 4, "move": 3, "coax": 3},
            adjectives=["scarred", "quick", "loud"],
            objects=[Kit(name="Gaff", tags=["hooked"])],
        ),
        Member(name="Elver", count=3, verbs={"fight": 2, "prowl": 3}, adjectives=["slippery"]),
    ]


STATS = [
    "Coax 3, Treat 4\nAdjectives: calm, exact\nObjects: Kit (foam, tape); Specs\nFavors: deal, fix (drugs)",
    "COAX 3 TREAT 4\nADJECTIVES calm, exact\nOBJECTS Kit (foam, tape), Specs\nFAVORS deal, fix: drugs",
    "**Verbs:** coax=3; treat=4\n\n**Adjectives** calm; exact\n\n*Objects:* Kit [foam, tape], Specs\n\n__Favours__: Deal and Fix (Drugs)",
    "  - **Coax** 3 · **Treat** 4\n  - Adjectives - calm and exact\n  - Gear:\n    - Kit: foam, tape\n    - Specs\n  - Favors — deal / fix (drugs)",
    "Coax: 3 | Treat: 4 | Adjectives: calm, exact | Objects: Kit (foam, tape), Specs | Favors: deal; fix (drugs).",
    "\n| Coax | Treat |\n|--|--|\n| 3 | 4 |\n\nAdjectives: calm,\nexact\nObjects: Kit (foam,\ntape); Specs\nFavors: deal, fix (drugs)",
    "Verbs:\n- Coax 3\n- Treat 4\n\nAdjectives:\n- calm\n- exact\n\nFavors:\n- deal\n- fix (drugs)\nObjects: Kit (foam, tape); Specs",
]  # fmt: skip
NODES = {
    "headings": "## Connections\n### Jo Fenn\nSells pills.\n{}\n### Al Reek\nDrives.",
    "plain": "Connections\nJo Fenn: Sells pills.\n{}\nAl Reek: Drives.",
    "bullets": "## Connections\n- Jo Fenn - Sells pills.\n{}\n\n- Al Reek - Drives.",
    "bold": "**Connections**\n\n**Jo Fenn**\nSells pills.\n{}\n\n**Al Reek**\nDrives.",
}


@pytest.mark.parametrize("stats", STATS, ids=range(len(STATS)))
@pytest.mark.parametrize("nodes", NODES)
def test_stats_however_they_are_cased_separated_or_emphasised(run, nodes, stats):
    imported = run(NODES[nodes].format(stats))
    jo, al = imported.city.connections
    assert (jo.description, al.name, al.description) == ("Sells pills.", "Al Reek", "Drives.")
    assert (jo.verbs, jo.adjectives) == ({"coax": 3, "treat": 4}, ["calm", "exact"])
    assert jo.objects == [Kit(name="Kit", tags=["foam", "tape"]), Kit(name="Specs")]
    assert jo.favors == ["deal", "fix: drugs"]
    assert imported.unplaced == []


@pytest.mark.parametrize(
    "leads",
    [
        "Unconnected: The Flood, Fire, Again\nConnected: meter guild; the flood.",
        "**Leads (unconnected):** 1. The Flood 2. Fire, Again\n**Leads (connected):** Meter Guild, The Flood",
        "Unconnected leads:\n1. The Flood\n2. Fire, Again\n\nConnected leads:\n1. Faction: Meter Guild\n2. The Flood (event)",
        "Leads:\n1. The Flood / Meter Guild\n2. Fire, Again / The Flood",
        "\n| d6 | Connected | Unconnected |\n|-|-|-|\n| 1 | [[Meter Guild]] | The Flood |\n| 2 | The Flood | Fire, Again |\n",
        "Leads\nDie\tUnconnected\tConnected\n1\tThe Flood\tMeter Guild\n2\tFire, Again\tThe Flood",
    ],
    ids=range(6),
)  # fmt: skip
@pytest.mark.parametrize("nodes", NODES)
def test_lead_lists_and_tables(run, nodes, leads):
    imported = run(NODES[nodes].format(leads) + OTHERS)
    jo, al = imported.city.connections
    assert jo.leads.unconnected == ["The Flood", "Fire, Again"]
    assert jo.leads.connected == ["Meter Guild", "The Flood"]
    assert (jo.description, al.name, imported.unplaced) == ("Sells pills.", "Al Reek", [])


@pytest.mark.parametrize(
    "threat",
    [
        "### Eels\nWet.\n- **Pike** - Fight 4\n- **Elver** x3: Prowl 3\n### Rats",
        "Eels: Wet.\nPike: Fight 4\n3x Elver: Prowl 3\nRats",
        "- Eels: Wet.\n  - Pike (Fight 4)\n  - Elver (3): Prowl 3\n- Rats",
        "### Eels\nWet.\n#### Pike\nFight 4\n#### Elver ×3\nProwl 3\n### Rats",
        "### Eels\nWet.\nMembers:\n- Pike\n  - Fight 4\n- Elver (x3). Prowl 3\n### Rats",
        "### Eels\nWet.\n\n| Name | Count | Fight | Prowl |\n|-|-|-|-|\n| Pike | 1 | 4 | |\n| Elver | 3 | - | 3 |\n### Rats",
    ],
    ids=range(6),
)  # fmt: skip
def test_members(run, threat):
    imported = run(f"## Threats\n{threat}")
    eels, rats = imported.city.threats
    assert eels.members == [
        Member(name="Pike", verbs={"fight": 4}),
        Member(name="Elver", count=3, verbs={"prowl": 3}),
    ]
    assert (eels.description, rats.name, imported.unplaced) == ("Wet.", "Rats", [])


@pytest.mark.parametrize(
    "text",
    [
        "Can move 3 tons, and will treat 2 of you.",
        "Well connected: she knows the mayor.",
        "Leads the strike, and hates it.",
        "Favors the bold.",
        "Objects to guns, knives, and lawyers",
    ],
)
def test_a_sentence_is_no_stat(run, text):
    for form in ("- Jo: {}", "### Jo\n{}"):
        [jo] = run("## Connections\n" + form.format(text)).city.connections
        assert jo.model_dump(exclude_defaults=True, exclude={"id", "slot"}) == {
            "name": "Jo",
            "description": text,
        }


@pytest.mark.parametrize(
    ("stat", "said"),
    [
        ("Coax 9, Hack 2", 'left out "Coax 9": a verb is rated 1 to 5'),
        ("Coax 2, Hack 2, Swim 3", 'left out "Swim 3"'),
        ("Coax 2, Coax 3", "Coax is 2 already"),
        ("Favors: hug", 'left out "hug"'),
        ("Favors: shrak", 'took "shrak" as the favor "shark"'),
        ("Connected: Guild", 'took the lead "Guild" as "Meter Guild"'),
        ("Connected: The Flodo", 'took the lead "The Flodo" as "The Flood"'),
        ("Connected: Nowhere", "no node has that name"),
        ("Connected: " + "Meter Guild, " * 6 + "The Flood", "has 6 rows"),
        ("Leads: The Flood", "as the unconnected column"),
        ("Members: Bob", "only a threat has members"),
    ],
)
def test_every_guess_and_omission_has_its_line(run, stat, said):
    [line] = run(f"## Connections\n### Jo\n{stat}{OTHERS}").unplaced
    assert line.startswith("line 3: ")
    assert said in line


@pytest.mark.parametrize(
    ("file", "nodes", "lines"),
    [
        ("front-matter.md", ["Odile Fenn"], [2, 3]),
        ("links-in-names.md", ["Odile Fenn", "Tomas Reek", "Sister Amp", "Lockkeepers"], []),
        ("grouped-nodes.md", ["Halden Freight", "Mirin Health", "Lockkeepers", "Eel Boys"], [5, 9]),
        ("worded-headings.md", ["Halden Freight", "Lock Nine"], [3, 6]),
        ("subtitle.txt", ["Odile Fenn"], [3, 5]),
    ],
)
def test_notes_as_people_keep_them(file, nodes, lines):
    imported = import_city(SAMPLES / file)
    assert (imported.city.name, names(imported)) == ("Brackwater", nodes)
    assert [note.partition(":")[0] for note in imported.unplaced] == [f"line {n}" for n in lines]


def test_a_subtitle_does_not_shift_the_paragraphs():
    city = import_city(SAMPLES / "subtitle.txt").city
    starts = [text[:9] for text in (city.technology, city.environment, city.society)]
    assert starts == ["Kites car", "It rains ", "The owner"]


def test_a_colon_in_a_tables_cell_is_part_of_the_text(run):
    events = run("## Events\n| Flood | Dead: nine. |\n| Fire | Cause: unknown. |").city.events
    assert [(each.name, each.description) for each in events] == [
        ("Flood", "Dead: nine."),
        ("Fire", "Cause: unknown."),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "## Connections\n### Jo\n#### Objects\n- Kit\n## Objects\n- Ledger",
        "Connections\nJo: Sells pills.\nCoax 3\nObjects:\n- Kit\n\nObjects\nLedger: Wet.",
    ],
)
def test_objects_that_are_carried_and_objects_that_are_nodes(run, text):
    imported = run(text)
    assert names(imported) == ["Jo", "Ledger"]
    assert imported.city.connections[0].objects == [Kit(name="Kit")]


def test_remarks_under_a_name_are_no_group(run):
    imported = run("## Factions\n### Guild\n- Leader: Jo\n- Wants: keys\n### Lost Objects\nA cult.")
    assert names(imported) == ["Guild", "Lost Objects"]


def test_names_that_only_sound_alike_are_two_nodes(run):
    city = run("## Connections\n- 张伟\n- 章薇\n  - Connected: 张伟").city
    assert [each.id for each in city.connections] == ["zhangwei", "zhangwei-2"]
    assert city.connections[1].leads.connected == ["张伟"]


def test_unseen_characters_change_nothing(run):
    imported = run("## Events\n\n\u00a0\nFlood: Wet.\0\n\u00a0\nflood: Again.")
    assert imported.city.events[0].description == "Wet."
    assert imported.unplaced == ['line 6: left out "flood": line 4 has that name.']


def test_the_generators_zipped_export(tmp_path):
    path = tmp_path / "export.json.gz"
    path.write_bytes(gzip.compress((SAMPLES / "generated.json").read_bytes()))
    assert import_city(path) == import_city(SAMPLES / "generated.json")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        # What follows the limit is damaged, so it would be reported if it were unpacked.
        (gzip.compress(b" " * 6_000_000, 1) + b"junk", "5 MB once unpacked"),
        (gzip.compress(b'{"leads": []}')[:-9], "not a whole gzip file"),
        (b'{"leads": []}', "take .gz off"),
        (gzip.compress(b"\xff\xfe{"), "UTF-8"),
    ],
    ids=["bomb", "cut", "plain", "utf-16"],
)
def test_a_bad_zipped_file_is_refused(tmp_path, data, said):
    (tmp_path / "x.json.gz").write_bytes(data)
    with pytest.raises(StorageError, match=said):
        import_city(tmp_path / "x.json.gz")


def test_adjectives_may_follow_the_verbs_after_a_colon(run):
    imported = run(f"# Town\n## Threats\n- Eels\n  - Boss (Fight 4, Move 3): mean, big\n{OTHERS}")
    boss = Member(name="Boss", verbs={"fight": 4, "move": 3}, adjectives=["mean", "big"])
    assert imported.city.threats[0].members == [boss]
