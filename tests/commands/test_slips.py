"""Full-width marks and spare commas, as people type them."""

import random

import pytest

from technoir_tui import MalformedError, Table
from technoir_tui.commands.language.assistance import assist
from tests.support import Game

CAST = "npc 田中\nnpc 佐藤\nnode event 火事"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("adj 田中：負傷", "adj 田中: 負傷"),
        ("adj　田中，佐藤　sticky：９：３０，遅刻", "adj 田中,佐藤 sticky: ９：３０，遅刻"),
        ("adj 田中、佐藤: 負傷", "adj 田中,佐藤: 負傷"),
        ("adj 田中：since 9:30", "adj 田中: since 9:30"),
        ("set 田中 coax＝３ kreds=１２", "set 田中 coax=3 kreds=12"),
        ("！act 田中 coax 佐藤 ６５／／", "! act 田中 coax 佐藤 65//"),
        ("link 田中＞火事：見た", "link 田中 > 火事: 見た"),
        ("link 田中 > 火事：見た", "link 田中 > 火事: 見た"),
        ("node 田中：怪しい", "node 田中: 怪しい"),
        ("npc 守卫 ｘ２：强壮，无聊、冷静（很，很）", "npc 守卫 x2: 强壮, 无聊, 冷静（很，很）"),
        ('npc "甲：乙" fight＝２', 'npc "甲：乙" fight=2'),
        ("say：はい，１つ", "say はい，１つ"),
        ("。はい，１つ", ". はい，１つ"),
        ("sheet Ana coax=1, detect=2", "sheet Ana coax=1 detect=2"),
        ("sheet Ana, kreds=3,move=2,: a, b=c", "sheet Ana kreds=3 move=2: a, b=c"),
        ("sheet Ana primed=hack, move, coax=2", "sheet Ana primed=hack,move coax=2"),
        ("npc Ana fight=2, hidden", "npc Ana fight=2 hidden"),
    ],
)
def test_a_slip_reads_as_the_clean_line(tmp_path, typed, clean):
    outcomes = []
    for number, line in enumerate((typed, clean)):
        game = Game(Table.create(tmp_path / str(number) / "game", rng=random.Random(1)))
        game.play(CAST)
        outcomes.append((game.play(line), game.state))
    assert outcomes[0] == outcomes[1]


def test_a_line_that_makes_sense_as_typed_is_left_alone(game):
    game.play("npc 甲，乙\nnpc 甲\nnpc 乙\nadj 甲，乙: 負傷\nnode event 第１章：火")
    assert game.adjectives("甲，乙") == [("負傷", "fleeting")]
    assert game.adjectives("甲") == []
    game.play("link 甲 > 第１章：火\nedit link 1 told=a,reverse=no")
    assert game.links == [("甲", "第１章：火", "")]
    assert game.table.campaign.map.links.popitem()[1].told == "a,reverse=no"


def test_the_hint_says_when_a_colon_goes_into_a_name(game):
    assert "part of the name" in assist(game.table.scratch(), "npc 田中：強い").facts[-1]


def test_the_real_fault_is_named(game):
    game.refuses("sheet Ana coax=1, detect=9", MalformedError, "as in detect=3")
    game.refuses("adj 田中：負傷", MalformedError, "No character fits 田中\\.")


def test_a_line_may_start_with_the_colon_that_leads_to_the_prompt(game):
    game.play(":session\n : scene: The pier: at night\n:. A note\n:")
    assert (game.state["session"], game.state["scene"]) == (1, "The pier: at night")
    assert game.table.log.head().entry.line == ". A note"


@pytest.mark.parametrize("line", ["npc ?", "pc ?", "node event ?", "npc --help", "npc Thug ?"])
def test_a_call_for_help_makes_nothing_and_shows_the_usage(game, line):
    game.refuses(line, MalformedError, f"For example: {line.split()[0]} ")


def test_a_question_mark_in_quotes_or_in_text_is_no_call_for_help(game):
    game.play('npc "?"\nscene: ?')
    assert (game.sheet("?")["name"], game.state["scene"]) == ("?", "?")
