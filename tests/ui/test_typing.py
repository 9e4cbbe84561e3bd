"""Text as it is typed and pasted: whole letters, whole words, and no secret told by a paste."""

import pytest

from technoir_tui.ui.toolkit.config import Config
from technoir_tui.ui.toolkit.editor import Editor
from technoir_tui.ui.toolkit.marks import caret_of, has_caret
from tests.ui.screen import Screen

PASTE = "say The ferry docks.\n. Marrow is the killer.\nnpc Sniper hidden"
LETTERS = ["e\u0301", "q\u0323\u0301", "👩‍👩‍👧", "👍🏽", "🇫🇷", "❤️", "霧"]


def told(game):
    return [each.text for each in game.table.view(players=True).passages() if each.kind == "say"]


def notes(game):
    return [each.text for each in game.table.view().passages() if each.kind == "note"]


@pytest.mark.parametrize("letter", LETTERS)
def test_a_letter_is_passed_and_deleted_whole(letter):
    editor = Editor(f"a{letter}{letter}{letter}")
    editor.press("backspace")
    assert editor.text == f"a{letter}{letter}"
    for key in ("left", "left", "delete", "right", "z"):
        editor.press(key)
    assert editor.text == f"a{letter}z"


def test_an_emoji_typed_piece_by_piece_stays_whole():
    editor = Editor()
    for key in "👩‍👩‍👧\u202e":
        editor.press(key)
    assert editor.text == "👩‍👩‍👧"


def test_the_cursor_is_at_the_caret_or_else_on_the_selection(screen):
    assert caret_of(screen.press(". 霧x<left>").rows) == (len(" > . ") + 2, 21)
    _, y = caret_of(screen.press("<escape><down>").rows)
    assert screen.lines[y].startswith("▸Bao")
    x, y = caret_of(screen.press("NGu").rows)
    assert screen.lines[y][:x].endswith(" Gu")


def test_it_is_plain_who_has_the_keys(screen):
    assert (screen.lines[-3][:2], "The keys are in" in screen.text) == (" >", False)
    screen.press("<escape>")
    assert (screen.lines[-3][:2], screen.hint) == (" ·", "The keys are in Characters")


def test_escape_on_the_opening_answer_stays_in_the_prompt(sample):
    screen = Screen.opening(sample).press("<escape>box")
    assert ("Previously" in screen.text, screen.prompt) == (False, "box")


def test_the_users_own_key_beats_a_tabs_default(screen, game):
    screen = Screen.of(game, config=Config(keys={"tab.up": ("up", "e")})).press("<escape><down>e")
    assert (screen.page.dialog, "▸Ines" in screen.text) == (None, True)
    assert "Enter edit" in screen.lines[-1]


def test_a_usual_key_that_the_user_repeats_takes_nothing_over(screen, game):
    screen = Screen.of(game, config=Config(keys={"tab.act": ("a", "A")}))
    assert screen.press("<escape><down>a").prompt.startswith("act Bao")


def test_a_paste_after_say_asks_and_the_first_answer_keeps_the_secrets(screen, game):
    screen.paste(f"{PASTE}\nHe is on the roof.").press("<enter>")
    assert "They read The ferry docks. Your note Marrow is the killer. Command npc" in screen.words
    assert told(game) == []
    screen.press(". more<enter>")
    assert told(game) == ["The ferry docks."]
    assert notes(game) == ["He is on the roof.", "Marrow is the killer."]
    assert (game.sheet("Sniper")["revealed"], screen.prompt) == (False, ". more")


def test_the_other_answers_to_a_paste(screen, game):
    assert screen.paste(PASTE).press("<enter><escape>").page.prompt.text == PASTE
    screen.press("<enter><down><enter>")
    assert (told(game), notes(game)) == ([], [PASTE[4:]])
    screen.paste(PASTE).press("<enter><up><enter>")
    assert told(game) == [PASTE[4:]]


def test_the_say_form_asks_too_and_plain_prose_does_not(screen, game):
    screen.press("<ctrl+p>say<enter>").paste(PASTE[4:]).press("<enter><enter>")
    screen.paste("say Rain.\nThe lights go out.").press("<enter>")
    assert told(game) == ["Rain.\nThe lights go out.", "The ferry docks."]


def test_a_paste_into_a_choice_is_a_name_and_only_text(screen):
    screen.press("<escape>a<down>").paste("\x1b[31mrepo 2\n")
    assert screen.prompt.endswith('"Repo 2"')
    screen.paste("\x1b]0;x\x07" * 5000)
    assert ("Nothing fits" in screen.hint, "\x1b" in screen.text) == (True, False)


def test_e_on_an_owed_lethal_roll_opens_that_roll(screen, game):
    game.play("scene\nadj ines sticky injury: shot\nend scene")
    screen.follow().click("a lethal roll", below=3).press("e")
    assert screen.prompt == "lethal Ines"


@pytest.mark.parametrize(
    "text", ["one two  three\tfour\nfive six", "語語語 語語語語語語\u3000語 x", ""]
)
def test_a_wrapped_text_keeps_its_words_and_its_caret_wherever_that_is(text):
    editor = Editor(text)
    for at in range(len(text) + 1):
        editor.cursor = at
        rows = editor.wrapped(8, focused=True)
        assert sum(map(has_caret, rows)) == 1
        shown = "".join(row.plain for row in rows)
        assert "".join(shown.split()) == "".join(text.replace("\n", "↵").split())
