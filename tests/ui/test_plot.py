import pytest

from tests.support import DATA
from tests.ui.screen import Screen


@pytest.fixture
def screen(game):
    game.play((DATA / "maps" / "small.txt").read_text())
    return Screen.of(game).press("<escape>3-")


def selected(screen):
    return screen.page.tab.views.node.name


def test_arrows_reach_every_node_and_the_view_follows(screen, game):
    seen, to_visit = set(), [selected(screen)]
    while to_visit:
        seen.add(name := to_visit.pop())
        for arrow in "hjkl":
            screen.press(f"/{name}<enter>{arrow}")
            assert "┏" in screen.text and "┛" in screen.text
            to_visit += {selected(screen)} - seen - set(to_visit)
    assert seen == set(game.nodes)


def test_the_selected_nodes_links_are_spelled_out(screen):
    assert "4 → fitted their gills Claims Adjusters" in screen.press("/okoro<enter>").words


def test_focus_writes_the_labels_and_walks_from_node_to_node(screen):
    screen.press("/marrow<enter>f")
    for label in ("premiums to", "trying to drown", "her ferry"):
        assert label in screen.text
    screen.press("<right><enter>")
    assert (selected(screen), "leaning on" in screen.text) == ("Tidewall Mutual", True)


def test_a_link_is_labelled_reversed_and_removed_from_the_selection(screen, game):
    screen.press("/okoro<enter><tab>eowe<up><right> <enter>")
    assert ("Claims Adjusters", "Doctor Okoro", "owe") in game.links
    screen.press("x<enter>")
    assert (len(game.links), len(game.nodes)) == (8, 9)


def test_a_label_is_asked_for_with_the_questions(screen):
    screen.press("/okoro<enter>cmarrow")
    assert screen.text.count("?") >= 2
    assert "Doctor Okoro" in screen.lines[-7] + screen.lines[-6]


def test_a_node_is_resolved_revealed_and_removed(screen, game):
    screen.press("/quill<enter>R<enter>r<enter>")
    node = game.state["map"]["nodes"][-1]
    assert (node["name"], node["resolved"], node["revealed"]) == ("Ferris Quill", True, True)
    screen.press("R<enter>")
    assert not game.state["map"]["nodes"][-1]["resolved"]
    screen.press("x<enter>")
    assert "Ferris Quill" not in game.nodes


def test_a_moved_and_pinned_node_stays_through_tidy(screen, game):
    def place():
        return screen.page.tab.views.laid_out().places[screen.page.tab.views.selected]

    screen.press("/quill<enter>")
    column, row = place()
    screen.press("<shift+down>p<enter>")
    assert place()[0] == column and place()[1] > row
    pinned_at = place()
    screen.press("t<enter>")
    assert (game.table.log.head().entry.line, place()) == ("tidy", pinned_at)


def test_the_story_and_its_filter(screen):
    screen.press("vFthreat<enter>")
    assert [line[5:16] for line in screen.lines[2:5]] == ["Claims Adju", "Harbor Patr", ""]


def test_loose_ends_and_a_chain(screen):
    assert "Dead ends Doctor Okoro" in screen.press("o").words
    words = screen.press("/okoro<enter>Cdrones<enter>").words
    assert (
        words.index("fitted their gills")
        < words.index("trying to drown")
        < words.index("watching her")
    )


def test_about_shows_the_pcs_tied_to_a_node_and_its_history(sample):
    screen = Screen.of(sample, size=(120, 40)).press("<escape>3/marrow<enter>i")
    assert "Tied to Noor (loyal) and Bao (protective, owes 10)" in screen.words
    assert "Session 0 Mother Marrow grants Bao shark" in screen.press("<pagedown>" * 4).words


def test_an_old_map_can_be_looked_at_but_not_edited(screen, game):
    screen.press(":").type("story okoro quill drones").press("<escape>Fstory<enter>/marrow<enter>x")
    assert ("Story 1" in screen.text, selected(screen), screen.page.dialog) == (
        True,
        "Mother Marrow",
        None,
    )
