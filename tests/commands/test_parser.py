import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from technoir_tui.commands.language import composer, parser, remedies
from technoir_tui.commands.language.pastes import read_paste
from technoir_tui.commands.language.registry import COMMANDS, Shape
from technoir_tui.commands.language.tokens import split_list
from technoir_tui.errors import MalformedError
from technoir_tui.text import clean_name
from tests.commands.random_lines import GARBAGE


@pytest.mark.parametrize(
    ("line", "typed"),
    [
        ('npc "Big Sal"', {"name": ["Big Sal"]}),
        ("npc “Big Sal”", {"name": ["Big Sal"]}),
        ("npc O'Neil", {"name": ["O'Neil"]}),
        ('npc "Sal ""Two: Times"""', {"name": ['Sal "Two: Times"']}),
        ('scene: 9:30, "late', {"title": ['9:30, "late']}),
        ('. a: "b', {"text": ['a: "b']}),
        (".5 is half", {"text": ["5 is half"]}),
        ("SAY She said: run", {"text": ["She said: run"]}),
        ('leave a, "b c",d', {"who": ["a", "b c", "d"]}),
        ("link a<->b", {"start": ["a"], "arrow": ["<>"], "end": ["b"]}),
        ("lethal 5,2/6", {"dice": ["5,2/6"]}),
        ("ap L injury=no", {"severity": ["L"], "injury": ["no"]}),
        ("adj sticky s: x", {"who": ["sticky"], "severity": ["s"], "text": ["x"]}),
        ("contend a b vs c d", {"ones": ["a", "b"], "others": ["c", "d"]}),
    ],
)
def test_what_is_read(line, typed):
    assert parser.parse(line).typed == typed


@pytest.mark.parametrize("line", ["", "  ", "# act: nothing"])
def test_a_blank_line_or_a_comment_is_nothing(line):
    assert parser.parse(line) is None


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("scnee: Docks", "Did you mean scene?"),
        ("Marrow lies", "A note starts with a dot"),
        ("end", "After end comes"),
        ('npc "Big Sal', "not closed"),
        ("npc Big Sal", "goes in quotes"),
        ("act bao shoot", "still needs TARGET"),
        ("act bao shoot repo1 dcie=521", "did you mean dice=?"),
        ("act bao shoot repo1 helpign", "did you mean helping?"),
        ("act bao shoot repo1 vs=move", "write vs and a space"),
        ("scene Pier 9", "text goes after a colon"),
        ("adj bao stcky: cut", "did you mean sticky?"),
        ("npc Guard fight", "did you mean fight=?"),
        ("rule cards", "did you mean cards=?"),
        ("cut bao,ines", "takes one WHO"),
        ("cancel: never mind", "takes no text"),
        ("cut +bao", "takes no +"),
    ],
)
def test_a_malformed_line_says_how_to_mend_it(game, line, advice):
    with pytest.raises(MalformedError) as refusal:
        game.table.run(line)
    assert advice in str(refusal.value)


def test_a_name_that_runs_into_the_programs_is_offered_in_quotes():
    assert list(remedies.guesses("npc Big Sal soldier")) == [
        'npc "Big Sal" soldier',
        'npc "Big Sal soldier"',
        "npc Big: Sal soldier",
    ]


def test_a_comma_in_brackets_splits_no_list():
    assert split_list("a, scars (arm, leg, face),, b") == ["a", "scars (arm, leg, face)", "b"]


AWKWARD = st.sampled_from([*GARBAGE, "a,", "a=b", "a:b", "a->b", "1/2", "s", "x2", "group", "”"])
NAMES = st.lists(AWKWARD | st.text(max_size=3), min_size=1, max_size=2).map(
    lambda pieces: clean_name("".join(pieces)) or "-"
)
FIXED = {Shape.FLAG: ["no"], Shape.RATINGS: ["fight=3"]}


def word_for(param):
    return "x2" if param.key == "count" else param.pattern.split("|")[-1]


@settings(max_examples=40)
@given(NAMES, NAMES)
def test_a_composed_line_reads_back(one, other):
    for command in COMMANDS.values():
        typed = {
            param.key: FIXED.get(param.shape)
            or (
                [word_for(param)] if param.shape is Shape.WORD else [one, other][: 1 + param.listed]
            )
            for param in command.params
        }
        if command.needs_a_number:
            typed[command.params[0].key] = ["1"]
        if command.other_form:  # `vs` and a number would ask for that
            typed["answer"] = ["move"]
        line = parser.parse(composer.compose(command, typed))
        assert (line.command, line.typed) == (command, typed)


def test_bare_digits_after_the_arguments_are_faces_and_no_name(game):
    game.play("pc Kit\nnpc Agent x3\nscene: Alley\nadj kit,agent3 sticky injury: cut\nend scene")
    assert game.play("lethal 3") == "Kit's lethal roll shows 3. Kit pulls through."
    assert game.play("act kit coax 3 2").startswith("Kit coaxes Agent 3: 2 vs Coax 1 succeeds")


def test_a_paste_is_told_into_prose_and_commands():
    pasted = (
        "The ferry docks.\r\n\n. Marrow is the killer.\nnpc Sniper hidden\nnpc Big Sal hidden\n"
        "Give me the ledger, she says, or else.\n# the twist\nend of the line"
    )
    told = [each.is_command for each in read_paste(pasted)]
    assert told == [False, True, True, True, False, True, False]
