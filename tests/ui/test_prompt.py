import pytest

from technoir_tui import MalformedError, Table
from technoir_tui.ui.toolkit.config import Config
from tests.support import CREW, Game
from tests.ui.screen import Screen


def last_line(game):
    return game.table.log.head().entry.line


def test_an_empty_enter_does_nothing(screen, game):
    seq = game.table.seq
    screen.press("<enter>   <enter>")
    assert (game.table.seq, screen.page.error, screen.page.in_prompt) == (seq, "", True)


def test_a_note_takes_three_keys_more_than_its_text(screen, game):
    screen.type(". [/] [REDACTED]: kept")
    assert screen.pressed == len("[/] [REDACTED]: kept") + 3
    assert "[/] [REDACTED]: kept" in screen.text


def test_a_note_from_a_tab_returns_to_the_tab(screen, game):
    screen.press("<escape>.He lied.<enter>")
    assert (last_line(game), screen.page.in_prompt) == (". He lied.", False)


@pytest.mark.parametrize("tab", "123456")
def test_a_note_typed_in_a_tab_by_mistake_changes_nothing(sample, tab):
    before = sample.state
    Screen.of(sample).press(f"<escape>{tab}the ferry expects trouble at dawn")
    assert sample.state == before


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("atc bao", "Not understood: atc is not a command. Did you mean act?"),
        ("act bao shoot re", "Against the rules: Several targets need"),
        ("rename repo Dutch", "Ambiguous: repo fits Repo 1 and Repo 2."),
    ],
)
def test_a_refused_line_stays_to_be_mended(screen, game, line, message):
    before = game.state
    screen.type(line)
    assert message in screen.words
    assert (screen.prompt, game.state) == (line, before)


def test_ctrl_o_makes_a_refused_line_a_ruling(screen, game):
    screen.type("act bao shoot repo 555/").press("<ctrl+o>")
    assert [each["name"] for each in game.state["action"]["targets"]] == ["Repo 1", "Repo 2"]
    assert "! ruling" in screen.text


def test_undo_gives_the_line_back_with_its_faces(screen, game):
    screen.type("act bao shoot repo1 +tough")
    rolled = game.table.log.head().entry.events[0].text
    screen.press("<ctrl+z>")
    assert screen.hint.startswith("Undid: Bao shoots Repo 1")
    assert screen.prompt.startswith("act bao shoot repo1 +tough dice=")
    screen.press("<home><ctrl+right><ctrl+right><ctrl+right><ctrl+right><backspace>2<enter>")
    assert game.table.log.head().entry.events[0].text == rolled.replace("Repo 1", "Repo 2")


def test_redo(screen, game):
    screen.type("adj bao: winded").press("<ctrl+z><ctrl+y>")
    assert (game.adjectives("Bao"), screen.prompt) == ([("winded", "fleeting")], "")


def test_an_action_that_waits_offers_its_apply_line_until_it_is_used(screen, game):
    screen.type("act repo1 fight ines 611/: dazed")
    assert screen.prompt == "apply: dazed"
    screen.type("defend +quick")
    assert screen.prompt == "apply: dazed"
    screen.press("<enter>")
    assert (game.adjectives("Ines"), screen.prompt) == ([("dazed", "fleeting")], "")


def test_the_hint_gives_the_pool_the_odds_and_who_is_revealed(screen):
    # Move 4 against Move 4 is the rules' known value, 41/48.
    screen.type("set repo1 move=4").press("a bao move repo1")
    assert screen.pause().hint == "4 action vs Move 4: 85% · reveals Repo 1: brawny"


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("conte<tab>", "contend"),
        ("end sc<tab>", "end scene"),
        ("act b<tab>sh<tab>", "act Bao shoot"),
        ("act bao shoot repo1 +wa<tab>", "act bao shoot repo1 +watchful"),
        ("act bao shoot repo1,repo2<tab>", 'act bao shoot repo1,"Repo 2"'),
        ("act bao shoot repo1 unop<tab>", "act bao shoot repo1 unopposed"),
        ("act bao shoot repo1 via=ch<tab>", "act bao shoot repo1 via=charming"),
        ("remove adj ines do<tab>", "remove adj ines dogged"),
        ("buy ines marks<tab>", 'buy ines "Marksman rifle"'),
        ("act ines shoot r<tab><tab>", 'act ines shoot "Repo 2"'),
        ("adj bao st<tab>", "adj bao sticky"),
    ],
)
def test_tab_completes(screen, keys, line):
    assert screen.press(keys).prompt == line


def test_up_recalls_lines_from_this_run_and_from_the_log(screen):
    screen.type(". first").press("half a li<up>")
    assert screen.prompt == ". first"
    assert screen.press("<up>").prompt.startswith("npc Repo")
    assert screen.press("<down><down>").prompt == "half a li"


def test_a_pasted_note_keeps_its_lines_and_a_pasted_script_runs(screen, game):
    screen.press(". ").paste("One.\r\nTwo: \x1b[31mthree.").press("<enter>")
    assert game.table.log.head().entry.events[0].text == "One.\nTwo: three."
    screen.paste("adj bao: wet\nadj nobody: wet\nadj ines: wet").press("<enter>")
    assert (game.adjectives("Bao"), game.adjectives("Ines")) == ([("wet", "fleeting")], [])
    assert screen.prompt == "adj nobody: wet↵adj ines: wet"


def test_a_long_line_scrolls_to_keep_the_cursor_in_view(screen):
    assert screen.press(". " + "東" * 60 + " end").prompt.endswith(" end")


def test_function_keys_switch_tabs_and_leave_the_line(screen):
    screen.press("adj ba<f5>")
    assert ("[5 Log]" in screen.text, screen.prompt) == (True, "adj ba")
    assert "[3 Plot map]" in screen.press("<shift+tab>3:").text
    assert screen.press("o").prompt == "adj bao"


def test_previously_takes_no_key_from_the_prompt(sample):
    screen = Screen.opening(sample)
    assert "Hurt Noor: cracked ribs; Wren: slashed (arm)" in screen.words
    assert "Debts Bao owes Mother Marrow 10" in screen.words
    screen.type(". still typing")
    assert (last_line(sample), "Previously" in screen.text) == (". still typing", False)


def test_help_shows_the_keys_that_work_here(screen):
    assert "Complete a command" in screen.press("?").text
    assert "Make a protagonist." in screen.press("<escape><escape>?").text
    assert "act WHO VERB TARGET" in screen.press(":").type("help a").words


def test_the_rules_reminder_fits_on_one_screen(screen):
    text = screen.type("help game").text
    assert ("Action dice equal" in text, "Leads" in text, "PgDn" in text) == (
        True,
        True,
        False,
    )


def test_a_key_can_be_remapped(game):
    screen = Screen.of(game, config=Config(keys={"characters.pc": ("+",)})).press("<escape>p")
    assert (screen.page.dialog, "+ PC" in screen.lines[-1]) == (None, True)
    assert screen.press("+").prompt == "pc"


def test_another_terminal_is_followed(screen, game):
    Game(Table.open(game.table.path)).play("scene: Elsewhere")
    assert "Elsewhere" in screen.follow().lines[0]


def test_a_full_disk_is_reported_and_the_line_stays(screen, game, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        screen.type("adj bao: wet")
    assert "No space left on device" in screen.words
    assert (screen.prompt, game.adjectives("Bao")) == ("adj bao: wet", [])
    screen.press("<enter>")
    assert Game(Table.open(game.table.path)).adjectives("Bao") == [("wet", "fleeting")]


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("scene The eel market", "scene: The eel market"),
        ("adj bao sticky burned (hand)", "adj bao sticky: burned (hand)"),
        ("buy ines light pistol", 'buy ines "light pistol"'),
        ("npc Big Al: huge", 'npc "Big Al": huge'),
        ("npc Big Al soldier", 'npc "Big Al" soldier'),
    ],
)
def test_tab_puts_in_a_forgotten_colon_or_quotes(screen, game, line, mended):
    assert (screen.type(line).prompt, screen.hint) == (line, f"Tab makes it: {mended}")
    screen.press("<tab><enter>")
    assert last_line(game) == mended


def test_the_hint_doubts_a_finished_word_but_not_one_being_typed(screen):
    assert screen.press("a bao sh nobody").hint == "3 action"
    assert screen.press(" ").hint.startswith("No character fits nobody")


def test_the_hint_warns_before_a_waiting_success_is_dropped(screen):
    screen.type("a bao sh r1 521").press("a ines d r2")
    assert screen.hint.startswith("Drops Bao's waiting success")


def test_escape_closes_an_answer_and_stays_in_the_prompt(screen):
    screen.type("help reset").press("<escape>")
    assert (screen.page.panel, screen.page.in_prompt) == (None, True)


def test_a_sentence_typed_into_a_tab_is_kept_as_a_note(screen, game):
    screen.press("<escape>ask her about the boat<enter><escape>:<up><enter>")
    assert last_line(game) == ". ask her about the boat"


def test_an_answer_is_titled_by_its_line_less_the_word_that_makes_a_preview(screen):
    screen.type("city add port-ashen").type('npc "Sneak preview"')
    assert screen.type('about "sneak preview"').page.panel.title == 'about "sneak preview"'
    assert screen.type("seed preview").page.panel.title == "seed"


def test_escape_in_a_tab_names_the_key_that_leads_back(screen):
    assert screen.press("<escape><escape>").hint == "Press : to go back to the prompt."
    assert screen.press(":").page.in_prompt


def test_the_hint_asks_for_no_adjective_that_has_been_typed(screen):
    screen.type("act repo1 fight ines dice=321: winded").press("<ctrl+u>")
    assert screen.hint == "defend +SOURCE, apply for the outcome as typed, or cancel"


def test_the_hint_offers_no_defence_against_help(screen):
    screen.type("act bao treat ines helping dice=31")
    assert screen.hint == "apply: ADJECTIVE, or cancel"


def test_the_hint_says_what_to_do_about_a_dead_pc_until_it_is_done(screen):
    screen.type("adj bao locked: dead")
    assert screen.hint.startswith("Bao is dead") and "retire frees their dice" in screen.hint
    assert screen.type("retire bao").hint.startswith("e.g.")


def lines_run(game):
    return [each.entry.line for each in game.table.log.backward() if each.kind == "line"][::-1]


@pytest.mark.parametrize(
    "ahead", [". Marrow poisoned him", " . Marrow poisoned him", "npc Marrow hidden", "pass"]
)
def test_a_line_typed_ahead_of_a_refused_one_stays_apart_and_waits(screen, game, ahead):
    before = lines_run(game)
    screen.type("adj bao sticky:").type(ahead).type(". And more")
    assert lines_run(game) == before
    assert screen.prompt == f"adj bao sticky:   then: {ahead.strip()} ↵ . And more"
    assert "2 later lines wait" in screen.hint and screen.page.error


def test_the_lines_that_wait_run_once_the_refused_one_is_mended(screen, game):
    screen.type("adj bao sticky:").type(". Marrow poisoned him").type("nppc Marrow hidden")
    screen.type(". More").type("sick as a dog")
    assert lines_run(game)[-2:] == ["adj bao sticky:sick as a dog", ". Marrow poisoned him"]
    assert screen.prompt == "nppc Marrow hidden   then: . More"
    assert screen.press("<ctrl+c>").prompt == ". More"


def test_any_keys_that_came_before_the_refusal_was_drawn_wait(screen, game):
    screen.page.paste("adj bao sticky:")
    for _ in range(2):
        with pytest.raises(MalformedError):
            screen.page.press("enter")
        screen.page.paste("Marrow poisoned him")
    assert game.adjectives("Bao") == []


def test_typing_does_not_join_the_line_that_ctrl_c_brought_forward(game):
    game.play(CREW)
    screen = Screen.of(game).type("adj bao sticky:").type(". First").press("<ctrl+c>")
    assert screen.prompt == ". First"
    screen.type("adj bao sticky:").type("adj ines: wet").press("<ctrl+c>")
    screen.type(". Marrow poisoned him")
    assert game.adjectives("Ines") == [("wet", "fleeting")]
    notes = [each.text for each in game.table.view().passages() if each.kind == "note"]
    assert notes == ["Marrow poisoned him", "First"]
