"""What owners of the book have: a PDF's text, a master table, a vault of notes."""

import csv
import io

import pytest

from technoir_tui.storage.cities.importers import import_city
from tests.support import DATA

SAMPLES = DATA / "imports"
GRID = [line.split("\t") for line in (SAMPLES / "grid.tsv").read_text().splitlines()]
IN_THE_GRID = [
    (GRID[0][column].lower()[:-1], face, GRID[face][column])
    for column in range(1, 7)
    for face in (1, 2)
]
HALVES = [row[:4] for row in GRID] + [[row[0], *row[4:]] for row in GRID]
NUMBERED = [[f"{row[0]}. {name}" for name in row[1:]] for row in GRID[1:]]


@pytest.fixture
def run(tmp_path):
    def run(text, name="notes.md"):
        (tmp_path / name).write_bytes(text.encode())
        return import_city(tmp_path / name)

    return run


def texts(imported):
    return {node.name: node.description for _, node in imported.city.nodes()}


def slots(imported):
    return [(kind, node.slot, node.name) for kind, node in imported.city.nodes()]


def listed_lines(imported):
    return [int(note.split(":")[0].removeprefix("line ")) for note in imported.unplaced]


def spreadsheet(rows, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue()


def markdown(rows):
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|-" * len(rows[0]) + "|", *lines[1:]])


def test_private_remarks_are_left_out_and_listed():
    imported = import_city(SAMPLES / "comments.md")
    assert imported.city.technology == "Tidal batteries run everything."
    assert imported.city.environment == "Fog nine months a year."
    assert texts(imported) == {
        "Otto Brace": "Sells boats.",
        "The Blackout": "Nine hours without power.",
    }
    assert listed_lines(imported) == [4, 8, 12, 17]


@pytest.mark.parametrize(
    "remark",
    [
        "<!-- traitor -->",
        "<!--\nA\n\n## Factions\n- traitor\n-->",
        "%%\ntraitor\n\ntraitor\n%%",
        "%% never closed\n\ntraitor",
        "\n> [!SECRET]+\n> One.\n>\n> - traitor",
        "\n> [!secret] One.\ntraitor, on a line that lacks its mark",
        "\n> [!gm]\n> > traitor",
        "\n<details>\n<summary>GM only</summary>\n\ntraitor\n</details>",
        "~~traitor~~",
        pytest.param(f"%% {'x' * 10_001}\ntraitor %%", id="opened on a line that is too long"),
    ],
)
def test_no_shape_of_remark_reaches_the_city(run, remark):
    imported = run(f"## Connections\n### Jo\nSells pills. {remark}")
    assert texts(imported) == {"Jo": "Sells pills."}
    assert len(imported.unplaced) == 1


def test_a_page_of_a_pdf():
    imported = import_city(SAMPLES / "from-a-pdf.txt")
    assert imported.city.technology == "Tidal batteries run everything in the city."
    assert texts(imported) == {
        "Pia Lund": "Runs the noodle barge.",
        "The Blackout": "Nine hours without power.",
        "The Regatta": "Two boats never came back.",
    }
    assert imported.city.connections[0].favors == ["date", "fix", "ride"]
    assert listed_lines(imported) == [3, 12, 13]


@pytest.mark.parametrize(
    "turn", ["12\nTown", "\n12\n\n\fTOWN\n", "TOWN 12", "12 | Town", "Page 12 of 40", "- 12 -"]
)
def test_a_page_may_turn_inside_a_word(run, turn):
    imported = run(f"Town\nEvents\nFlood: It took every-\n{turn}\nthing low.\nFire: Hot.")
    assert texts(imported) == {"Flood": "It took everything low.", "Fire": "Hot."}


def test_the_first_pages_number_does_not_take_the_title_with_it(run):
    imported = run("1\nTOWN\nEvents\nFlood: Wet.\nTOWN\n2\nFire: Hot.")
    assert (imported.city.name, list(texts(imported))) == ("TOWN", ["Flood", "Fire"])


@pytest.mark.parametrize("foot", ["{}\nTHE BOOK", "The Book: Town {}", "Jo Doe (Order #1234)"])
def test_the_books_own_running_title_is_no_node(run, foot):
    pages = f"Flood: Wet.\n{foot.format(7)}\nFire: Hot.\n{foot.format(8)}\nGale: Loud."
    imported = run(f"Town\nEvents\n{pages}")
    assert list(texts(imported)) == ["Flood", "Fire", "Gale"]


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("Ask Anne-\nSophie.", "Ask Anne-Sophie."),
        ("All are nerve-\nlinked.", "All are nerve-linked."),
        ("One co-op, two co-\nop.", "One co-op, two co-op."),
        ("A ﬂood of every\u00ad\nthing, ½ price…", "A flood of everything, ½ price…"),
    ],
)
def test_a_hyphen_that_belongs_is_kept(run, broken, whole):
    assert texts(run(f"Events\nFlood: {broken}")) == {"Flood": whole}


@pytest.mark.parametrize("heading", ["###\u00a0Flood", "\x1b[1m### Flood\x1b[0m"])
def test_unseen_marks_do_not_hide_a_heading(run, heading):
    assert texts(run(f"## Events\n{heading}\nWet.")) == {"Flood": "Wet."}


@pytest.mark.parametrize("form", ["PIER {}", "Town Pier {}", "- {}", "### {}"])
def test_a_number_in_a_name_is_no_pages(run, form):
    imported = run(f"# Town\n## Locations\n{form.format(9)}\n{form.format(12)}")
    assert (len(texts(imported)), imported.unplaced) == (2, [])


def test_a_place_may_be_named_after_its_city(run):
    assert texts(run("Town\nLocations\nTown\nThe old part of it.")) == {
        "Town": "The old part of it."
    }


@pytest.mark.parametrize("shape", ["\t", ",", ";", "markdown"])
@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize("faces", [False, True])
def test_a_master_table(run, shape, sideways, faces):
    rows = [row if faces else row[1:] for row in GRID]
    rows = list(zip(*rows, strict=True)) if sideways else rows
    table = markdown(rows) if shape == "markdown" else spreadsheet(rows, shape)
    imported = run(f"Kettle Sound\n\n{table}")
    assert (imported.city.name, imported.unplaced) == ("Kettle Sound", [])
    assert slots(imported) == IN_THE_GRID


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("\n".join("   ".join(row) for row in GRID), id="set off by spaces"),
        pytest.param("\n".join(cell for row in GRID for cell in row), id="a cell to a line"),
        pytest.param("\n".join(cell for row in GRID for cell in row[1:]), id="and no faces"),
        pytest.param(spreadsheet(HALVES, "\t"), id="two halves"),
        pytest.param(markdown(HALVES), id="two halves in Markdown"),
        pytest.param(spreadsheet([GRID[0][1:], *NUMBERED], ","), id="a face in each cell"),
        pytest.param("\n+--+--+\n".join(f"| {' | '.join(row)} |" for row in GRID), id="boxes"),
    ],
)
def test_a_master_table_as_a_page_gives_it(run, text):
    imported = run(f"Kettle Sound\n\n{text}\n\nTechnology: Tidal batteries, mostly.")
    assert (slots(imported), imported.unplaced) == (IN_THE_GRID, [])
    assert imported.city.technology == "Tidal batteries, mostly."


def test_empty_headings_over_six_threats_are_no_grid(run):
    imported = run("\n".join([*GRID[0], *GRID[1][1:]]))
    assert [each.name for each in imported.city.threats] == GRID[1][1:]


def test_a_sentence_that_lists_the_kinds_is_no_grid(run):
    prose = "It has\nconnections, events, factions, and threats.\nRoll two dice, and look."
    assert texts(run(f"# Town\n{prose}\n## Events\n- Flood: Wet, cold.")) == {"Flood": "Wet, cold."}


def test_a_grids_cells_keep_their_numbers_and_may_hold_text(run):
    rows = [["Events", "Factions", "Notes"], ["", "Guild, Old\nOwns it.", "Snacks"], ["Fire: Hot."]]
    rows[2] += ["-", ""]
    imported = run(spreadsheet(rows, ","), "town.csv")
    assert slots(imported) == [("event", 2, "Fire"), ("faction", 1, "Guild, Old")]
    assert texts(imported) == {"Fire": "Hot.", "Guild, Old": "Owns it."}
    assert imported.unplaced == [
        'line 2: left out "Snacks": it is under no kind of the master table.'
    ]


def test_a_grids_rows_go_by_their_faces_and_lose_their_markup(run):
    imported = run("d6,Events,Factions\n4,<b>Fire</b>&nbsp;,\n2,Flood,", "town.csv")
    assert slots(imported) == [("event", 2, "Flood"), ("event", 4, "Fire")]


def test_the_text_after_a_grid_describes_its_nodes(run):
    text = "## Connections\n### Otto Brace\nSells boats.\nFavors: ride\n### Jo\nNew."
    imported = run(f"# Town\n\n{markdown(GRID)}\n\n{text}")
    pia, otto, jo = imported.city.connections
    assert (pia.name, jo.name, imported.unplaced) == ("Pia Lund", "Jo", [])
    assert (otto.description, otto.favors) == ("Sells boats.", ["ride"])


def test_a_table_of_people_is_no_grid(run):
    rows = [["Name", "Faction", "Location"], ["Jo", "Guild", "Docks"]]
    assert list(texts(run(f"## Connections\n{markdown(rows)}"))) == ["Jo"]


def test_a_word_processors_export():
    imported = import_city(SAMPLES / "anchors.md")
    assert imported.city.technology == "Tidal batteries run everything!"
    assert texts(imported) == {"Pia Lund": "Runs the noodle barge."}
    assert listed_lines(imported) == [3, 5]


@pytest.mark.parametrize("leader", ["\t", " ...... "])
def test_contents_without_links_are_left_out(run, leader):
    contents = f"Connections{leader}2\nJo{leader}2\nEvents{leader}3"
    imported = run(f"Town\n{contents}\nConnections\nJo: Sells pills.")
    assert (texts(imported), listed_lines(imported)) == ({"Jo": "Sells pills."}, [2])


@pytest.mark.parametrize("name", ["==Jo==", "[Jo]{.underline}", "Jo {.unnumbered}"])
def test_an_editors_marks_stay_out_of_the_city(run, name):
    text = "<aside>\nSells pills.\n</aside>\nFavors:: ride"
    imported = run(f"## Connections\n### {name}\n{text}")
    assert (texts(imported), imported.unplaced) == ({"Jo": "Sells pills."}, [])
    assert imported.city.connections[0].favors == ["ride"]


def test_a_vaults_note():
    imported = import_city(SAMPLES / "vault.md")
    assert texts(imported) == {
        "Pia Lund": "Runs the noodle barge.",
        "The Blackout": "Nine hours without power.",
        "The Regatta": "Two boats never came back.",
        "Halden Water": "Owns the pipes.",
    }
    assert listed_lines(imported) == [6, 13, 18]


@pytest.mark.parametrize("fence", ["```", "```markdown"])
def test_an_outline_copied_from_a_chat_keeps_its_fence_out(run, fence):
    imported = run(f"{fence}\n# Town\n## Events\n- Flood: Wet.\n```")
    assert (imported.city.name, texts(imported), imported.unplaced) == (
        "Town",
        {"Flood": "Wet."},
        [],
    )


def test_a_grid_may_have_dice_for_numbers_and_leave_out_an_article(run):
    grid = "| | Events | Objects |\n|-|-|-|\n| ⚂ | Blackout | Key |\n"
    (event,) = run(f"{grid}\n## Events\n### The Blackout\nNine hours.").city.events
    assert (event.slot, event.name, event.description) == (3, "Blackout", "Nine hours.")
