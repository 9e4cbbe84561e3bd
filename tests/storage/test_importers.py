import json
import textwrap
from pathlib import Path

import pytest

from technoir_tui.errors import StorageError
from technoir_tui.storage.cities.importers import import_city

SAMPLES = Path(__file__).parent.parent / "data" / "imports"
SALTGATE = [
    ("connection", "Anne-Sophie Quill", "Sells wind forecasts, and now and then a true one."),
    ("connection", "Doc Šimek", "Stitches first - asks later."),
    ("connection", "Half-Pint", ""),
    ("event", "The 4:15 Calm", "Every kite fell at once."),
    ("faction", "Kite-Riggers' Union", "They hold the strings."),
    ("location", "Pan Nine", "A dry pond with a guard on it."),
    ("object", "Café Ledger", "Lists who drank [REDACTED] water."),
    ("threat", "Brine Dogs", "Debt collectors on sand yachts."),
]


@pytest.fixture
def run(tmp_path):
    def run(text, name="notes.md"):
        (tmp_path / name).write_bytes(text.encode())
        return import_city(tmp_path / name)

    return run


def nodes(imported):
    return [(kind, node.name, node.description) for kind, node in imported.city.nodes()]


def names(imported):
    return [name for _, name, _ in nodes(imported)]


@pytest.mark.parametrize("name", ["outline.md", "outline.txt", "generated.json"])
@pytest.mark.parametrize("windows", [False, True])
def test_each_sample_gives_the_same_city(run, name, windows):
    text = (SAMPLES / name).read_text(encoding="utf-8")
    imported = run("\ufeff" + text.replace("\n", "\r\n") if windows else text, name)
    city = imported.city
    assert (city.name, city.society) == ("Saltgate", "Water is wages.")
    assert city.technology == "Kites carry the network, so a calm day is a blackout."
    assert city.environment == "Salt dust gets into every lung and every lock."
    assert nodes(imported) == SALTGATE
    assert imported.unplaced == []


@pytest.mark.parametrize(
    "heading",
    [
        *("Events", "event", "EVENTS:", "## Events ##", "##Events", "**Events:**", "**Events**:"),
        *("2. Events", "**2. Events**", "II. Events", "Events (6)", "Events\n======", "- Events"),
        "The Events",
    ],
)
def test_headings(run, heading):
    imported = run(f"Town\n\n{heading}\nFlood: Wet.\n")
    assert (nodes(imported), imported.unplaced) == ([("event", "Flood", "Wet.")], [])


@pytest.mark.parametrize(
    "form",
    [
        *("{0}: {1}", "{0}:{1}", "{0} : {1}", "{0}—{1}", "{0} -- {1}", "{0}\t{1}", "{0}- {1}"),
        *("{n}. {0} – {1}", "{n}.{0}: {1}", "({n}) {0}: {1}", "{n} {0}: {1}", "{n} - {0} - {1}"),
        *("- {0} - {1}", "-{0}: {1}", "•\t{0}: {1}", "    * {0}: {1}", "> {0}: {1}"),
        *("**{0}:** {1}", "**{0}** {1}", "**{n}. {0}** - {1}", "*{0}*: {1}", "__{0}__: {1}"),
        *("**{0}:**{1}", "**{0}: **{1}", "[{0}](a.md): {1}", "- [[{0}]] - {1}"),
        *("{0}\n{1}", "{0}:\n{1}\n", "**{0}**\n\n{1}\n", "### {0}\n{1}", "- {0}\n  - {1}"),
        *("| {n} | {0} | {1} |", "{n}\\. {0} \\- {1}", "{0}\u00a0-\u00a0{1}", "{n}. {0}\n{1}"),
    ],
)
@pytest.mark.parametrize("heading", ["## Factions", "Factions", "**Factions**"])
def test_lines(run, form, heading):
    pairs = [
        ("Night-Shift Co.", "They never sleep."),
        ("St. Odo's Men", "Armed, and *very* polite."),
    ]
    body = "\n".join(form.format(*pair, n=n) for n, pair in enumerate(pairs, 1))
    imported = run(f"{heading}\n{body}")
    assert nodes(imported) == [("faction", name, text.replace("*", "")) for name, text in pairs]
    assert imported.unplaced == []


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Flood\nThe long night\nFire", [("Flood", ""), ("The long night", ""), ("Fire", "")]),
        ("flood: wet\nfire: hot", [("flood", "wet"), ("fire", "hot")]),
        ("1 Mile Race: Fixed.", [("1 Mile Race", "Fixed.")]),
        ("Flood: Wet.\nde Wit's Fall: Far.", [("Flood", "Wet."), ("de Wit's Fall", "Far.")]),
        ("Flood\nWet.", [("Flood", "Wet.")]),
        ("Flood: It drowned high\nsociety.", [("Flood", "It drowned high society.")]),
        ("Flood: Wet.\nIt came at night.", [("Flood", "Wet. It came at night.")]),
        ("- Flood: It took the\nOld Town.", [("Flood", "It took the Old Town.")]),
        ("- Flood: Wet.\nFire: Hot.", [("Flood", "Wet."), ("Fire", "Hot.")]),
        ("- Flood\n- The Event", [("Flood", ""), ("The Event", "")]),
        ("- Society: A ball.", [("Society", "A ball.")]),
        ("Flood: 2 * 3 * a_b_c", [("Flood", "2 * 3 * a_b_c")]),
        ("A - x\nB - y\nPlan: Dusk - z", [("A", "x"), ("B", "y"), ("Plan: Dusk", "z")]),
        ("| Name | Text |\n|---|---|\n| Flood | Wet. |", [("Flood", "Wet.")]),
    ],
)
def test_where_one_node_ends_and_the_next_starts(run, body, expected):
    imported = run(f"Events\n{body}")
    assert [node[1:] for node in nodes(imported)] == expected
    assert imported.unplaced == []


@pytest.mark.parametrize("width", [40, 56, 72])
@pytest.mark.parametrize("form", ["{}: {}", "- {} - {}", "**{}** {}"])
def test_wrapped_descriptions(run, form, width):
    text = (
        "It took the low streets and the tram sheds. Whoever opened the gates was paid in advance."
    )
    body = [textwrap.fill(form.format(name, text), width) for name in ("Flood", "Second Flood")]
    imported = run("\n".join(["Events", *body]))
    assert nodes(imported) == [("event", "Flood", text), ("event", "Second Flood", text)]
    assert imported.unplaced == []


def test_without_a_title_the_file_names_the_city(run):
    assert run("Events\nFlood", "Low Town.txt").city.name == "Low Town"
    assert run("Title: Sink\nEvents\nFlood").city.name == "Sink"


def test_three_unlabelled_paragraphs_are_taken_in_order_and_it_says_so(run):
    imported = run("Town\n\nWires\nhum.\n\nIt rains.\n\nBanks rule.\n\nEvents\nFlood")
    city = imported.city
    assert (city.technology, city.environment, city.society) == (
        "Wires hum.",
        "It rains.",
        "Banks rule.",
    )
    assert imported.unplaced[0].startswith("line 3: took three paragraphs")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Town\nBy me, for Friday.\nEvents\nFlood", 'line 2: left out "By me, for Friday."'),
        ("## Events\nFlood\n## Notes\nSnacks: Jo", '"Notes" and what is under it, to line 4'),
        ("Events\n- Flood\n\nNotes\n- Snacks: Jo", 'line 4: left out "Notes"'),
        ("EVENTS\nFlood: Wet.\nRUMOURS\nRats: Big.", 'line 3: left out "RUMOURS"'),
        ("Events\nFlood\nFactoins\nGuild", 'Did you mean "Factions"?'),
        ("Events\nFlood\nflood: again", 'line 3: left out "flood": line 2 has that name'),
        ("Events\nThese all happened last week.\n- Flood", "line 2: left out"),
        ("Events\nFlood: Wet.\nLocation: the docks", 'line 3: left out "Location: the docks"'),
        ("Events\nFlood\n\nThreats: Rats, Dogs", 'line 4: left out "Rats, Dogs"'),
        ("Connections\nFavors: ride\nFlood: Wet.", 'line 2: left out "Favors: ride"'),
        ("Events\nFlood: It has one\nrule: run.", 'line 3: took "rule: run." as more'),
        ("Events\n- Flood: Wet.\nIts cause: rain", 'line 3: took "Its cause: rain" as more'),
        pytest.param(f"Events\nFlood\n{'x' * 10_001}", "10,000 characters", id="long line"),
        pytest.param(f"Events\nFlood\n- {'X' * 101}: y", "100 characters", id="long name"),
    ],
)
def test_it_says_what_it_could_not_place(run, text, said):
    imported = run(text)
    assert names(imported) == ["Flood"]
    [line] = imported.unplaced
    assert said in line


def test_a_seventh_node_is_left_out(run):
    imported = run("Events\n" + "\n".join("ABCDEFG"))
    assert names(imported) == list("ABCDEF")
    assert imported.unplaced == ['line 8: left out "G": there are 6 events already.']


def test_bad_leads_are_named_and_the_rest_kept(run):
    leads = [
        {"name": "Fl\x1bood\ud800", "category": "event", "description": None},
        {"name": "Guild", "category": "Factoins"},
        {"description": "Who?", "category": "Threats"},
        "Rats",
        {"name": "Fire", "category": "Events", "description": ["hot"]},
    ]
    imported = run(json.dumps({"leads": leads}), "export.txt")
    assert names(imported) == ["Flood", "Fire"]
    assert imported.unplaced == [
        'lead 2: left out "Guild": its category is "Factoins". Make it Factions.',
        'lead 3: left out "Who?": it has no name.',
        'lead 4: left out "Rats": a lead has a "name", a "description" and a "category".',
        'lead 5: left out a list: "description" must be text in quotes.',
    ]


@pytest.mark.parametrize(
    ("text", "name", "said"),
    [
        ("", "a.md", "no node was found"),
        ("Milk\nEggs", "a.md", "An outline has headings"),
        ("[[events]]", "a.TOML", "needs no import"),
        ("[]", "a.json", 'no list of "leads"'),
        ('{"leads": [}', "a.json", "line 1, column 12"),
        pytest.param("x\n" * 5001, "a.md", "over 5,000 lines", id="long"),
        pytest.param(f"{'[' * 1000}\n" * 501, "a.md", "over 500,000 characters", id="large"),
    ],
)
def test_a_file_without_a_city_is_refused(run, text, name, said):
    with pytest.raises(StorageError, match=said):
        run(text, name)
