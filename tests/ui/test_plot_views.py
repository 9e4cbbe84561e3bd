"""The Plot tab's views: labels, the story, their side and mine, the past, and the gentle tidy."""

import os
import random
import re

import pytest

from technoir_tui.seats.door import Seats
from technoir_tui.text import listed
from technoir_tui.ui.players.watch import Watch
from technoir_tui.ui.toolkit.config import Config
from tests.support import DATA
from tests.ui.screen import Screen


def plot_tab(game, size=(80, 24), **options):
    return Screen.of(game, size=size, **options).press("<escape>3")


def grow(game, name):
    game.play((DATA / "maps" / f"{name}.txt").read_text())
    return game


def selected(screen):
    return screen.page.tab.views.node.name


@pytest.fixture
def story(game):
    """The small map, which has no room for labels at 80x24."""
    return plot_tab(grow(game, "small"))


def test_the_window_picks_the_view_and_keys_overrule_it(story):
    assert "├─► Tidewall Mutual: no longer answer to" in story.text
    story.size = 120, 40
    assert "╭" in story.press("j").text and "watching her ferry" in story.text
    assert "watching her ferry" not in story.press("/okoro<enter>-").text
    story.size = 200, 60
    assert "watching her ferry" not in "".join(story.press("/okoro<enter>").lines[:40])
    assert "watching her ferry" in "".join(story.press("+").lines[:40])


def test_a_small_map_has_every_label_at_120_by_40(story):
    story.size = 120, 40
    drawing = "\n".join(story.press("j").lines[2:28])
    assert "╭" in drawing and not re.search(r"\d", drawing)


@pytest.mark.parametrize("name", ["Ferris Quill", "Low Water"])
def test_zooming_keeps_the_selection_in_view(story, name):
    story.press(f"/{name}<enter>")
    for key in "+-+":
        assert f"┃ {name}" in story.press(key).text


def test_a_form_or_a_growing_map_does_not_change_the_view(sample):
    screen = plot_tab(sample)
    assert "collects for" in screen.text and "├─◄" not in screen.text
    assert "Drowned Ledger ┣" in screen.press("N").text
    screen.press("<escape>/zurbrigg<enter><shift+down>")
    assert "┃ Zurbrigg Re" in screen.text


def test_the_story_folds_and_starts_again_elsewhere(story):
    assert "no longer answer to (+6)" in story.press("j ").text
    assert "Ferris Quill" not in "".join(story.lines[:-4])
    story.press("/quill<enter>")
    assert "▸  9 │" in story.text
    assert "Ferris Quill sells forged policies to → Juniper Slate" in story.text
    assert story.press("<enter>").lines[2].startswith("▸    Ferris Quill")
    numbers = [int(found[1]) for line in story.lines if (found := re.match(r" +(\d) [ │├└]", line))]
    assert sorted(numbers) == list(range(1, 10))


def test_left_and_right_walk_the_outline(story):
    assert selected(story.press("ll")) == "Mother Marrow"
    assert "(+2)" in story.press("h").text
    assert selected(story.press("h")) == "Tidewall Mutual"
    assert "(+2)" not in story.press("ll").text


def test_a_row_of_the_story_is_clicked_and_its_link_edited(story, game):
    assert selected(story.click("fitted their gills")) == "Doctor Okoro"
    story.press("<tab>x<enter>")
    assert "Doctor Okoro" in game.nodes
    assert "fitted their gills" not in [label for *_, label in game.links]


def test_a_click_on_a_label_selects_its_link(sample):
    assert plot_tab(sample).click("collects for").page.tab.views.link.number == 2


def test_one_key_marks_both_sides(sample):
    screen = plot_tab(sample).press("w")
    assert "✓ location" in screen.text and "× threat" in screen.text
    assert "┄ collects for ┄" in screen.text and "═►│ Pump House Six" in screen.text
    words = screen.press("v").words
    assert "✓ Pump House Six: ≠ was hidden in; they heard “It came out of a pump" in words
    assert "✓ Mother Marrow: ✓ fished" in words and "× Zurbrigg Re: × is auditing" in words
    assert "×" not in screen.press("w").text


def test_one_key_reveals_a_link_with_its_ends_but_only_among_the_marks(sample):
    screen, seq = plot_tab(sample).click("collects for"), sample.table.seq
    assert screen.press("<ctrl+r>") and sample.table.seq == seq
    screen.press("w<ctrl+r>")
    seen = sample.table.show(players=True)["map"]["links"]
    assert ("Repo Crew", "collects for") in [(link["from"], link["label"]) for link in seen]
    assert sample.table.seq == seq + 1


def test_the_past_is_stepped_through_and_cannot_be_edited(sample):
    screen, seq = plot_tab(sample, (120, 40)), sample.table.seq
    assert "Link 9: Doctor Okoro → Repo Crew: buys from" in screen.press("[").words
    assert screen.text.count("★ event") == 1  # Long Ebb, and not the flood of session 1
    assert "buys from" not in screen.press("[").text
    assert "At the end of session 1" in screen.press("{").text and "Long Ebb" not in screen.text
    assert screen.press("x<shift+left>").page.dialog is None and sample.table.seq == seq
    assert "Pump House Six │" not in screen.press("{{{").text
    assert "At the end of session 1" in screen.press("}").text
    assert "buys from" in screen.press("<escape>").text and "★" not in screen.text


def test_a_new_line_brings_the_tab_back_to_the_present(sample):
    screen = plot_tab(sample).press("{{:").type("jot ledger: damp")
    assert "Long Ebb" in screen.text and "At the end" not in screen.text


def test_a_gentle_tidy_is_offered_and_moves_nothing_until_it_is_taken(game):
    screen = plot_tab(grow(game, "medium"), (200, 60))
    before = game.table.state.drawing["1"]["places"]
    if "untangles" not in screen.text:
        screen._do(screen._waiting.get(timeout=60))  # the search's thread reports
    assert "T untangles: 8 crossings to" in screen.text
    assert game.table.state.drawing["1"]["places"] == before
    screen.click("untangles").press("<enter>")
    after = game.table.state.drawing["1"]["places"]
    moved = [game.table.campaign.map.nodes[key].name for key in before if after[key] != before[key]]
    assert 1 <= len(moved) <= 3
    assert f"The map is less tangled, by moving {listed(moved)}." in screen.words


def test_a_map_with_no_drawing_is_a_story_until_it_is_laid_out(game):
    file = grow(game, "small").table.path / "campaign.toml"
    file.write_text(file.read_text().partition("[drawing.")[0])
    screen = Screen.of(game, size=(120, 40)).follow()
    screen._do(screen.page.press, "f3")
    assert "├─► Tidewall Mutual" in screen.text and "drawing" in screen.hint
    assert "╭ faction" in screen.press("<escape>").text


@pytest.mark.parametrize("keys", ["w", "wv", "[", "[v", "wf"])
def test_the_marks_have_an_ascii_form(sample, keys):
    body = plot_tab(sample, config=Config(ascii=True)).press(keys).text
    assert not set(body) & set("✓×≠★═┄►◄├")


def test_the_players_get_labels_where_there_is_room(sample):
    def players_map(size):
        return Screen(lambda host: Watch(host, Seats.open(sample.table.path)), size).press("3")

    legend = "Mother Marrow → Drowned Ledger"
    assert "fished it out" in players_map((120, 40)).text
    assert legend not in players_map((120, 40)).text
    assert legend in players_map((70, 24)).text


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 2))))
def test_any_keys_in_a_past_whose_nodes_are_gone(sample, seed):
    sample.play("remove node ebb\nremove node zurbrigg\nstory marrow ledger tidewall")
    rng, size = random.Random(seed), [(80, 24), (20, 6), (120, 40), (60, 12)][seed % 4]
    screen = plot_tab(sample, size)
    named = ["<tab>", "<enter>", "<ctrl+r>", "<pagedown>", "i<escape>", "m<escape>", "F<up><enter>"]
    for _ in range(50):
        screen.press(rng.choice([*"[[[[]{}hjklvfw+- ", *named]))
        assert len(screen.rows) == size[1] and not screen.page.error
