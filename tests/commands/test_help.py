import pytest

from technoir_tui.commands.language.help import A_NIGHT, ALL_TOPICS, TOPICS
from technoir_tui.commands.language.manual import FAMILIES
from technoir_tui.commands.language.registry import BY_NAME, COMMANDS
from tests.ui.screen import Screen


def headings(game, line):
    return [each.heading for each in game.table.run(line).reply if each.heading]


def test_the_dozen_lines_play_a_night(ashen):
    ashen.play("""
        pc Noor investigator courier doctor: dogged, quick, calm
        connect noor marrow loyal
        seed
        adj noor sticky: cracked ribs
    """)
    lines = headings(ashen, "help")
    assert len(lines) == 12
    for line in lines:
        ashen.play(f"{line} 65/6/1" if line.startswith("act") else line)
    assert ashen.table.log.head().entry.line == "end session"


def test_help_fits_on_one_screen(game):
    screen = Screen.of(game).type("help")
    assert [line for line in A_NIGHT if line not in screen.text] == []
    assert ("cities, seats" in screen.words, "PgDn" in screen.text) == (True, False)


def test_each_family_is_under_one_topic():
    listed = [family for each in TOPICS.values() for family in each]
    assert sorted(["log", *listed]) == sorted(FAMILIES)  # the log's are in notes and mistakes


@pytest.mark.parametrize("topic", [*ALL_TOPICS, "all"])
def test_a_topic_hides_no_command(topic):
    assert [name for name in BY_NAME if name.startswith(topic)] == []


def test_a_topic_lists_its_commands(game):
    assert headings(game, "help healing") == ["lethal", "remove lethal", "restore"]


def test_crew_is_listed_only_where_board_does_not_do_its_job(game):
    assert "crew" in COMMANDS
    assert "crew" not in headings(game, "help gear")
    assert "pilots" in str(game.table.run("help crew").lines)
    game.play("rule mechnoir=on")
    assert "crew" in headings(game, "help gear")


WAYS_TO_WRITE = [".", "say", "whisper", "jot", "plan", "truth", "recap", "annotate"]


def test_help_has_one_line_for_each_way_to_write_and_to_mend(game):
    assert headings(game, "help notes") == WAYS_TO_WRITE
    mends = ["undo", "redo", "amend", "strike", "edit ...", "remove ...", "! LINE"]
    assert headings(game, "help mistakes") == mends


def test_the_palette_opens_on_those_lines_and_cuts_none_short(game):
    text = Screen.of(game).press("<ctrl+p>").text
    places = [text.index(COMMANDS[name].gist) for name in (*WAYS_TO_WRITE, "undo", "amend")]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("line", "places"),
    [
        (".", {"previously"}),
        (". @marrow", {"previously", "about marrow"}),
        ("say", {"previously", "copy recap"}),
        ("whisper noor:", {"about noor"}),
        ("jot marrow:", {"about marrow"}),
        ("plan about=marrow:", {"previously", "about marrow"}),
        ("truth:", {"previously"}),
        ("recap:", {"previously", "copy recap"}),
        ("annotate:", set()),
    ],
)
def test_words_come_back_where_help_says(ashen, line, places):
    ashen.play(f"""
        pc Noor investigator courier doctor: dogged, quick, calm
        connect noor marrow loyal
        session
        scene: The night ferry
        say The lights go out.
        {line} Xylophone.
        end session
    """)
    asked = ("previously", "copy recap", "about marrow", "about noor")
    assert {each for each in asked if "Xylophone" in str(ashen.table.run(each).lines)} == places
