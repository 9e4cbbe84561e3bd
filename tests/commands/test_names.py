import pytest

from technoir_tui.commands.language.names import Choice, find
from technoir_tui.errors import AmbiguousError, MalformedError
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
