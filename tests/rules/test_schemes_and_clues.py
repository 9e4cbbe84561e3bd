"""Plans with steps, leads that say what they found, clues, and rolls against things."""

import pytest

from technoir_tui import AmbiguousError, MalformedError, RuleError
from tests.shell import technoir
from tests.support import CREW


@pytest.fixture
def crew(ashen):
    ashen.play(CREW + "connect ines marrow loyal\nsession\nscene: The pier")
    return ashen


def players_log(game):
    return technoir("log", game.table.path, "--players")


def test_a_scheme_moves_a_step_at_a_time_and_its_last_brings_it_up(crew):
    crew.play("plan steps=3 about=tidewall: The street floods.\ntick 1\ntick 1\ntick 1 back")
    for line in ("plans", "previously", "about tidewall"):
        assert "■□□ 1/3 The street floods." in crew.play(line)
    assert "scene plan=1" not in crew.play("tick 1")
    said = crew.play("tick 1")
    assert ("is due" in said, "scene plan=1" in said, said.count("floods")) == (True, True, 1)
    crew.refuses("tick 1", MalformedError, "resolve plan 1")
    assert "floods" not in players_log(crew)


def test_ticking_what_cannot_move_says_why(crew):
    crew.play("plan: No steps.\nplan steps=2: Two steps.")
    crew.refuses("tick 1", MalformedError, "edit plan 1 steps=")
    crew.refuses("tick 2 back", MalformedError, "no step yet")
    crew.refuses("plan steps=13: Too long.", MalformedError, "1 to 12")


def test_a_shorter_scheme_keeps_no_more_steps_than_it_has(crew):
    crew.play("plan steps=4: Slow.\ntick 1\ntick 1\ntick 1\nedit plan 1 steps=2")
    assert (crew.state["plans"][0]["steps"], crew.state["plans"][0]["done"]) == (2, 2)


def test_the_json_has_plans_and_the_truth_for_the_gm_alone(crew):
    crew.play("truth: She did it.\nplan steps=2 about=ledger cast=repo1: They come.\ntick 1")
    plan = {"number": 1, "text": "They come.", "about": ["Drowned Ledger"], "cast": ["Repo 1"]}
    assert crew.state["plans"] == [plan | {"steps": 2, "done": 1}]
    assert crew.state["truth"] == "She did it."
    theirs = crew.table.show(players=True)
    assert (theirs["plans"], theirs["truth"]) == ([], None)


def test_a_scene_from_a_plan_gives_its_words_once(crew):
    crew.play("plan cast=repo1: They kick the door in.")
    assert crew.play("scene plan=1: Dawn").count("They kick the door in.") == 1


def description(game, name):
    return next(each["description"] for each in game.state["map"]["nodes"] if each["name"] == name)


def test_a_lead_says_what_it_found_who_cares_and_what_is_planned(crew):
    crew.play("link tidewall > ledger: wants it burnt\nplan about=ledger: It is sold on Friday.")
    crew.play("adj repo1 locked toward=tidewall: loyal")
    said = crew.play("lead ines marrow pick=ledger")
    assert description(crew, "Drowned Ledger") in said
    assert "wants it burnt" in said.partition("Who cares: ")[2]
    assert "Plan 1: It is sold on Friday." in said
    assert "Repo 1 is loyal" in crew.play("lead ines marrow pick=tidewall")


def test_a_seed_and_a_journey_describe_what_they_rolled(crew):
    said = crew.play("seed dice=51/31/61\ncity add santa-espera\ntravel espera dice=31")
    assert len(crew.nodes) == 4
    assert all(description(crew, name) in said for name in crew.nodes)


def test_a_clue_rolls_on_the_master_table_and_is_told_like_a_lead(crew):
    assert "Bao finds a clue about Tidewall" in crew.play("lead bao about=tidewall dice=51")
    assert [(start[:8], end) for start, end, _ in crew.links] == [("Tidewall", "Drowned Ledger")]
    assert "Bao's clue: Drowned Ledger" in crew.play("loose")
    assert ("Bao finds a clue." in players_log(crew), "Ledger" in players_log(crew)) == (
        True,
        False,
    )
    crew.play("told: Their stamp is on page nine.")
    assert "Bao finds out about Tidewall" in players_log(crew)
    assert "Untold" not in crew.play("loose")


def test_a_clue_about_nothing_owes_a_link_even_if_its_node_was_there(crew):
    crew.play("node ledger\nlead bao pick=ledger")
    assert [(each["name"], each["owes"]) for each in crew.state["map"]["nodes"]] == [
        ("Drowned Ledger", 1)
    ]


def test_a_clue_is_not_what_it_was_found_on(crew):
    crew.refuses("lead bao about=ledger dice=51", RuleError, "Roll again")


def test_a_clues_faces_need_their_key_and_a_connections_do_not(crew):
    crew.refuses("lead bao 51", MalformedError, "“lead bao dice=51”")
    assert "(4, unconnected column)" in crew.play("lead ines marrow 4")


def test_an_action_against_a_thing_is_refused_with_the_ruling(crew):
    offer = "against people.*“! act ines hack vault vs 3”"
    crew.refuses("act ines hack vault", MalformedError, offer)
    crew.refuses("act ines hack vault vs 3", RuleError, "against people.*!")


def test_a_ruled_roll_against_a_thing_is_only_logged(crew):
    said = crew.play("! act ines hack vault door vs 4 +calm 41/4 sticky: It swings open.")
    assert "Ines hacks vault door: 4.1 vs 4 succeeds" in said
    assert (crew.state["action"], crew.dice("Ines"), crew.dice("GM")) == (None, (2, 1), (0, 0))
    assert crew.sheet("Ines")["primed"] == []
    assert "Ines hacks vault door: 4.1 succeeds" in players_log(crew)
    assert "Ines hacks vault door: It swings open." in crew.play("copy recap")


def test_a_tie_against_a_thing_fails_and_primes(crew):
    assert "open" not in crew.play("! act ines hack vault vs 4 41: It swings open.")
    assert crew.sheet("Ines")["primed"] == ["hack"]


def test_with_a_number_even_someones_name_is_only_words(crew):
    crew.play("! act ines hack repo1 vs 1 66: fried")
    assert crew.adjectives("Repo 1") == []


def test_a_plan_is_found_by_a_word_of_its_subject_or_its_text(crew):
    crew.play("plan about=tidewall: An offer.\nplan steps=3 about=tidewall: 7 streets flood.")
    assert "Plan 2 moves on to step 1" in crew.play("tick tidewall")
    crew.refuses("scene plan=tidewall", AmbiguousError, "plans 1 and 2")
    crew.refuses("tick 7", MalformedError, "no plan 7")
    crew.refuses("tick offer", MalformedError, "no steps")
    assert "Plan 1 is played" in crew.play("scene plan=offer")
