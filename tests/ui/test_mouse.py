"""A click picks what it falls on, and the wheel scrolls what is in front."""

import pytest

from tests.ui.screen import Screen


@pytest.fixture
def screen(sample):
    return Screen.of(sample)


def test_a_click_picks_a_tab_and_leaves_the_line(screen):
    screen.press("adj ba").click("Restoration")
    assert ("[4 Restoration]" in screen.text, screen.prompt) == (True, "adj ba")


def test_a_click_on_a_row_selects_it_and_gives_the_tab_the_keys(screen):
    assert (
        screen.click("Characters")
        .click("Wren", below=2)
        .press("r")
        .prompt.startswith("rename Wren")
    )


def test_a_click_in_a_sheet_selects_its_line(screen):
    screen.click("Characters").click("dogged").press("x")
    assert screen.prompt == "remove adj Noor dogged"


def test_a_click_on_a_fighter_makes_them_the_actor(screen):
    assert screen.click("Repo 2", below=2).press("a").prompt.startswith('act "Repo 2"')


def test_a_click_on_a_node_selects_it(screen):
    screen.click("Plot map")
    nodes = screen.page.table.campaign.map.nodes.values()
    views = screen.page.tab.views
    boxes = "\n".join(screen.lines[2:15])
    other = next(node for node in nodes if node.id != views.selected and node.name in boxes)
    assert screen.click(other.name, below=2).page.tab.views.selected == other.id


def test_an_action_by_clicks_alone(screen, sample):
    screen.click("Wren", below=2).click("act", below=23).click("prowl")
    verbs = next(y for y, line in enumerate(screen.lines) if "Target" in line)
    screen.click("Repo 2", below=verbs).click("[1]")
    assert screen.prompt.startswith('act Wren prowl "Repo 2" +')
    screen.click("do it", below=23)
    assert sample.table.log.head().entry.line.startswith('act Wren prowl "Repo 2" +')


def test_a_click_on_a_command_opens_its_form(screen):
    assert screen.press("<ctrl+p>").click("annotate").prompt == "annotate"


def test_a_click_behind_a_form_does_nothing(screen):
    before = screen.press("<escape>p").text
    assert screen.click("Repo 2", below=2).text == before


def test_a_click_on_the_prompt_takes_the_keys_back(screen):
    assert screen.press("adj<escape>").click("adj", below=21).press(" bao").prompt == "adj bao"


def test_the_wheel_scrolls_the_log_while_the_prompt_keeps_the_keys(screen):
    last = "Noor takes sticky injury: cracked ribs"
    assert last in screen.press("<f5>").text
    assert last not in screen.wheel(-1).text
    assert (last in screen.wheel(1).text, screen.page.in_prompt) == (True, True)


def test_the_wheel_scrolls_an_answer(screen):
    assert "PgUp" not in screen.press("<escape>?").lines[2]
    assert "PgUp" in screen.wheel(1).lines[2]
