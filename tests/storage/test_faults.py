import pytest
from pydantic import Field

from technoir_tui.errors import StorageError
from technoir_tui.rules.model.vocabulary import Model, Name, Rating, Severity, Verb
from technoir_tui.storage.faults import validate


class Mark(Model):
    severity: Severity = "fleeting"


class Person(Model):
    name: Name
    verbs: dict[Verb, Rating] = Field(default_factory=dict)
    marks: list[Mark] = Field(default_factory=list)
    worst: Mark | None = None
    dead: bool = False


class Crew(Model):
    people: dict[str, Person]


def faults(data):
    with pytest.raises(StorageError) as caught:
        validate(Crew, data, "f.toml")
    return str(caught.value).splitlines()


def test_good_data_gives_the_model():
    assert validate(Crew, {"people": {"p1": {"name": "Jo"}}}, "f").people["p1"].name == "Jo"


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"verbs": {"coax": 9}}, "verbs.coax: 9 is too high. The most is 5."),
        ({"verbs": {"coax": "x"}}, 'verbs.coax: it must be a whole number, not "x".'),
        ({"verbs": {"shot": 2}}, 'verbs.shot: "shot" is not known here. Did you mean "shoot"?'),
        ({"vrebs": {}}, 'vrebs: unknown key. Did you mean "verbs"?'),
        ({"zz\x1b": 1}, "zz: unknown key. Use name, verbs, marks, worst or dead."),
        ({"worst": {"severty": 1}}, 'worst.severty: unknown key. Did you mean "severity"?'),
        ({"dead": "maybe"}, 'dead: it must be true or false, not "maybe".'),
        ({"marks": {}}, "marks: it must be a list. Give its header [[double brackets]]."),
        (
            {"marks": [{}, {"severity": "Sticky"}]},
            'marks no. 2, severity: "Sticky" is not known here. Did you mean "sticky"?',
        ),
    ],
)
def test_a_fault_names_the_file_the_thing_and_the_key(keys, said):
    data = {"people": {"p1": {"name": "Jo", **keys}}}
    assert faults(data) == [f'f.toml, people "Jo" (p1), {said}']


def test_all_faults_come_at_once_and_a_misspelt_key_is_one():
    assert faults({"people": {"p1": {}, "p2": {"nmae": "Jo"}, "p3": {"name": " "}}}) == [
        "f.toml, people.p1.name: this key is missing. Add it.",
        'f.toml, people.p2.nmae: unknown key. Did you mean "name"?',
        "f.toml, people.p3.name: it cannot be empty.",
    ]


def test_a_flood_of_faults_is_cut_short():
    lines = faults({"people": {str(n): {} for n in range(500)}})
    assert lines[100:] == ["f.toml: there are more faults. Mend these 100 first."]
