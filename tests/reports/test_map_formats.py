"""The map as a labelled drawing, as a story and as SVG, and the limits of other programs."""

import re
from collections import Counter
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

from benchmarks.maps import stored_steps
from technoir_tui import Table
from technoir_tui.reports.formats import graphs
from technoir_tui.reports.formats.map_svg import as_svg
from technoir_tui.reports.formats.story_text import as_story
from technoir_tui.reports.map import maps
from technoir_tui.rules.model.plot_map import Link, Node, PlotMap
from technoir_tui.rules.model.vocabulary import KINDS
from tests.shell import technoir
from tests.support import ROOT

SAMPLE = ROOT / "campaigns" / "the-drowned-ledger"
TRICKY = '</text><script>x</script> &amp; "q" {{ 1 }}'


def chart_of(names, links):
    """Links are (start, end, label), and the kinds go round in order."""
    return PlotMap(
        nodes={n: Node(name=n, kind=KINDS[at % 6], order=at) for at, n in enumerate(names)},
        links={
            f"l{number}": Link(number=number, start=start, end=end, label=label)
            for number, (start, end, label) in enumerate(links, 1)
        },
    )


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def vertices(shape):
    return [tuple(map(float, pair.split(","))) for pair in shape.get("points").split()]


def top_left(shape):
    return tuple(map(min, zip(*vertices(shape), strict=True)))


def outline(shape):
    left, top = top_left(shape)
    return tuple((x - left, y - top) for x, y in vertices(shape))


def test_the_labelled_sample_needs_no_legend():
    text = technoir("map", SAMPLE, "--labels")
    assert "collects for" in text and not re.search(r"\d", text)
    assert max(map(len, text.splitlines())) <= 80


def test_the_legend_has_only_what_had_no_room(game):
    long = "and so on " * 40 + "at last"
    game.play(f"node event A\nnode event B\nnode event C\nlink A > B: hid\nlink B > C: {long}")
    picture, legend = technoir("map", game.table.path, "--labels").rsplit("\n\n", 1)
    assert "hid" in picture
    assert legend == f"  2  B → C: {long}\n"


def test_the_story_walks_outward():
    names = ["Drowned Ledger", "Tidewall Mutual", "Zurbrigg Re", "Repo Crew", "Pump House Six"]
    ledger, tidewall, zurbrigg, repo, pump = names
    links = [
        (tidewall, ledger, "wants it burned"),
        (tidewall, zurbrigg, "is audited by"),
        (tidewall, repo, "hired"),
        (repo, ledger, "has been sent to fetch"),
        (ledger, pump, "was hidden in"),
    ]
    assert as_story(chart_of([*names, "Long Ebb"], links)).splitlines() == [
        "Drowned Ledger",
        "├─◄ Tidewall Mutual: wants it burned",
        "│   ├─► Zurbrigg Re: is audited by",
        "│   └─► Repo Crew: hired",
        "│       └─► Drowned Ledger ↑: has been sent to fetch",
        "└─► Pump House Six: was hidden in",
        "",
        "Floating: Long Ebb",
    ]


@pytest.mark.parametrize("ascii", [False, True])
def test_a_large_story_has_every_link_once_within_80_columns(ascii):
    *_, graph = stored_steps("large")
    links = [(each.start, each.end, f"{each.label} #{each.number}#") for each in graph.lines]
    text = as_story(chart_of([box.id for box in graph.boxes], links), ascii=ascii)
    assert Counter(re.findall(r"#(\d+)#", text)) == {str(n): 1 for n in range(1, 106)}
    assert max(map(cell_len, text.splitlines())) <= 80
    assert text.isascii() == ascii


def test_a_long_chain_goes_on_below():
    names = [f"N{number}" for number in range(300)]
    rows = as_story(chart_of(names, [(a, b, "") for a, b in pairwise(names)])).splitlines()
    at = next(number for number, row in enumerate(rows) if row.endswith("↓"))
    assert rows[at].endswith("N7 ↓") and rows[at + 1 : at + 3] == ["", "N7"]
    assert sum("─" in row for row in rows) == 299


def test_the_svg_has_every_word_and_the_terminals_arrangement():
    view = Table.open(SAMPLE).view()
    chart = view.campaign.map
    svg = technoir("map", SAMPLE, "--format", "svg")
    words = " ".join(each.text for each in elements(svg, "text"))
    for link in chart.links.values():
        assert link.label in words
        assert link.label in elements(svg, "desc")[0].text
    groups = [group for group in elements(svg, "g") if group.get("font-weight")]
    corners = {group[0].text: top_left(group[1]) for group in groups}
    places = maps.layout_of(chart, view.drawing).places
    in_terminal = sorted(chart.nodes.values(), key=lambda node: places[node.id][::-1])
    in_svg = sorted(corners, key=lambda title: corners[title][::-1])
    assert in_svg == [f"{node.name} ({node.kind})" for node in in_terminal]


def test_each_kind_has_its_own_shape_and_colour():
    shapes = elements(as_svg(chart_of("ABCDEF", []), {}), "polygon")

    assert (
        len({outline(each) for each in shapes}) == len({each.get("fill") for each in shapes}) == 6
    )


def test_users_text_stays_text_in_the_svg():
    chart = chart_of([TRICKY, "B\uffff"], [(TRICKY, "B\uffff", TRICKY)])
    svg = as_svg(chart, {}, title=TRICKY, hrefs={TRICKY: '#a"b'})
    root = ElementTree.fromstring(svg)
    assert not elements(svg, "script") and not elements(svg, "style")
    assert not any({"style", "id"} & each.attrib.keys() for each in root.iter())
    assert (root[0].text, root.get("aria-label"), root.get("role")) == (TRICKY, TRICKY, "group")
    assert [each.get("href") for each in elements(svg, "a")] == ['#a"b']
    assert "{{ 1 }}" in " ".join(each.text for each in elements(svg, "text"))


def test_the_svg_spells_out_what_had_no_room():
    long = "and so on " * 60 + "at last"
    svg = as_svg(chart_of("AB", [("A", "B", long)]), {})
    assert f"1. A → B: {long}" in " ".join(each.text for each in elements(svg, "text"))
    assert elements(as_svg(PlotMap(), {}), "text")[0].text == "The map is empty."


def test_mermaids_limits_are_told():
    assert graphs.mermaid_warnings(chart_of("AB", [("A", "B", "")] * 500)) == []
    (warning,) = graphs.mermaid_warnings(chart_of("AB", [("A", "B", "")] * 501))
    assert "500 links" in warning and "has 501" in warning
    (warning,) = graphs.mermaid_warnings(chart_of("AB", [("A", "B", "x" * 600)] * 100))
    assert "50,000 characters" in warning


def test_graphvizs_limit_is_told(game):
    game.play(f"node event A\nnode event B\nlink A > B: {'é' * 8200}")
    *_, end, warning = technoir("map", game.table.path, "--format", "dot").splitlines()
    assert end == "}"
    assert warning.startswith("Warning: Graphviz may refuse a label over 16 KB, and link 1")
    assert graphs.dot_warnings(chart_of("AB", [("A", "B", "x" * 16_000)])) == []
