import pytest

from technoir_tui.commands.language.names import Choice, find, fitting
from technoir_tui.errors import AmbiguousError, MalformedError
from technoir_tui.text import find_name, same_name
from tests.support import CREW

CHOICES = [
    *(Choice(name, name) for name in ("Mother Marrow", "Šakal", "O'Neil", "Sal", "Sally", "東京")),
    *(Choice(f"Repo {number}", f"Repo {number}", group="Repo") for number in (1, 2, 12)),
]


def found(text, **rest):
    return [choice.value for choice in find(text, CHOICES, "character", **rest)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("marrow", "Mother Marrow"),
        ("MOTHERM", "Mother Marrow"),
        ("sakal", "Šakal"),
        ("oneil", "O'Neil"),
        ("o’n", "O'Neil"),
        ("sal", "Sal"),
        ("repo1", "Repo 1"),
        ("repo 2", "Repo 2"),
        ("東京", "東京"),
    ],
)
def test_a_name_is_found(text, name):
    assert found(text) == found(text, many=True) == [name]


@pytest.mark.parametrize("text", ["repo", "rep"])
def test_a_group_means_all_its_members(text):
    assert found(text, many=True) == ["Repo 1", "Repo 2", "Repo 12"]


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("sa", AmbiguousError, "Šakal, Sal and Sally. Type more"),
        ("repo", AmbiguousError, "Repo 1, Repo 2 and Repo 12"),
        ("arrow", MalformedError, "Did you mean Mother Marrow"),
        ("zzz", MalformedError, "Choose from Mother Marrow"),
        ("", MalformedError, "A name is missing"),
    ],
)
def test_it_never_guesses(text, error, message):
    with pytest.raises(error, match=message):
        found(text)


def test_only_the_kinds_that_fit_are_searched(ashen):
    ashen.play(f"{CREW}\nnode crew\nadj repo: wet\nlink repo > tidewall")
    assert ashen.adjectives("Repo 2") == [("wet", "fleeting")]
    assert ashen.links == [("Repo Crew", "Tidewall Mutual", "")]


def test_a_pc_may_share_a_first_name_with_their_connection(ashen):
    ashen.play("pc Ines\nconnect ines ines\nfavor ines ines shark")
    assert ashen.sheet("Ines")["debts"] == [{"to": "Ines Vanterpool", "kreds": 10}]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Hùng", "Hưng", False),
        ("Hùng", "Hung", False),
        ("张伟", "章薇", False),
        ("Мать", "Мат", False),
        ("Bob 🎲", "Bob 🐍", False),
        ("Hùng", "HU\u0300NG", True),
        ("O’Neil", "oneil", True),
        ("Repo 1", "ｒｅｐｏ１", True),
        ("Straße", "STRASSE", True),
        ("?!", "!?", False),
    ],
)
def test_accents_and_script_make_another_name(one, other, same):
    assert same_name(one, other) is same


@pytest.mark.parametrize(
    ("said", "name", "fits"),
    [
        ("zhang", "张伟", True),
        ("张", "张伟", True),
        ("章薇", "张伟", False),
        ("章", "张伟", False),
        ("Hưng", "Hùng", False),
        ("josé nunez", "José Núñez", True),
        ("núñ", "José Núñez", True),
        ("José", "Jose", True),
        ("петр", "Пётр", True),
        ("νικος", "Νίκος", True),
        ("Ника", "Νίκα", False),
        ("守卫2", "守卫 2", True),
        ("首2", "守卫 2", False),
    ],
)
def test_a_loose_spelling_finds_a_name_but_not_another(said, name, fits):
    assert bool(fitting(said, [Choice(name, name)])) is fits


def test_a_loose_spelling_of_two_names_finds_neither():
    assert find_name("Hung", ["Hùng", "Hưng"]) is None
    assert find_name("Hung", ["Hùng", "Hung"]) == "Hung"
    assert find_name("Sakal", ["Šakal", "Sal"]) == "Šakal"


def test_a_namesake_in_sound_is_not_killed(game):
    game.play("npc 张伟")
    game.refuses("adj 章薇 sticky: dead", MalformedError, "No character fits 章薇")
