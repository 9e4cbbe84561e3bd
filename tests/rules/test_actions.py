import pytest

from technoir_tui.errors import AmbiguousError, MalformedError, RuleError


def waits_on(game):
    action = game.state["action"]
    return [(each["name"], each["verb"], each["rating"]) for each in action["targets"]]


@pytest.mark.parametrize(("faces", "wins"), [("421", False), ("441", True), ("511", True)])
def test_the_result_must_be_higher(crew, faces, wins):
    crew.play(f"act ines detect bao vs move dice={faces}")
    assert bool(crew.state["action"]) is wins
    assert crew.sheet("Ines")["primed"] == ([] if wins else ["detect"])


@pytest.mark.parametrize(
    ("verb", "faces", "answer"),
    [
        ("shoot", "6", ("move", 4)),
        ("prowl", "666", ("detect", 1)),
        ("detect", "666", ("prowl", 1)),
        ("fight", "66", ("fight", 3)),
        ("coax", "6", ("coax", 2)),
    ],
)
def test_the_answering_verb(crew, verb, faces, answer):
    crew.play(f"act ines {verb} bao dice={faces}")
    assert waits_on(crew) == [("Bao", *answer)]


def test_an_improvised_rating_stays(crew):
    crew.play("act bao coax repo1 vs hack=4 dice=31")
    assert crew.sheet("Repo 1")["verbs"]["hack"] == 4
    crew.refuses("act bao coax ines vs hack=4", RuleError, "is a PC")


def test_a_hurt_face_for_someone_unhurt_is_refused(crew):
    crew.refuses("act bao shoot repo1 666//1", RuleError, "has no hurt dice, not 1")


def test_an_npc_is_never_primed(crew):
    crew.play("act repo1 coax bao dice=1")
    assert crew.sheet("Repo 1")["primed"] == []


@pytest.mark.parametrize(
    ("words", "hurt"), [("", 2), ("ignore=dazed", 1), ("ignore=dazed,lame", 0)]
)
def test_every_negative_adjective_hinders_unless_left_out(crew, words, hurt):
    crew.play("adj bao: dazed\nadj bao locked: lame")
    rolled = crew.table.rehearse(f"act bao shoot repo1 +tough {words}").rolled
    assert [len(group) for group in rolled] == [3, 1, hurt]


def test_fewer_hurt_faces_will_do(crew):
    crew.play("adj bao: dazed\nadj bao: lame\nact bao shoot repo1 651//6")
    assert crew.state["action"]["result"] == 5


@pytest.mark.parametrize(
    ("words", "error", "reason"),
    [
        ("dice=66", RuleError, "3 action dice, not 2"),
        ("666//11", RuleError, "at most 1 hurt die, not 2"),
        ("+tough 666/11", MalformedError, "1 push face, not 2"),
        ("+tough dice=666", MalformedError, "1 push face, not 0"),
        ("+tough +tough", RuleError, "one push die, not two"),
        ("+dazed", RuleError, "is negative"),
        ("+4", RuleError, "Bao has 3"),
        ("666/1111", RuleError, "Bao has 3"),
        ("+dogged", MalformedError, "No source fits"),
        ("unopposed +tough", MalformedError, "no roll"),
    ],
)
def test_a_wrong_pool_is_told_the_right_one(crew, words, error, reason):
    crew.play("adj bao: dazed")
    crew.refuses(f"act bao shoot repo1 {words}", error, reason)


def test_objects_and_tags_give_a_die_each(crew):
    crew.play("give bao Carbine: burst fire, scoped")
    crew.play("act bao shoot repo1 +carbine +burst +1 111/116")
    assert crew.dice("Bao") == (0, 3)


def test_a_ruling_goes_through_and_is_marked(crew):
    crew.refuses("act bao shoot repo1 dice=6666", RuleError, "start the line with !")
    assert crew.play("! act bao shoot repo1 dice=6666").startswith("Ruling: Bao shoots Repo 1: 6.1")


def test_real_dice_are_asked_for(crew):
    crew.play("rule realdice=on")
    crew.refuses("act bao shoot repo1 +tough", MalformedError, "3 action, 1 push, 0 hurt")


def test_a_defence_that_holds_ends_the_action_and_primes(crew):
    crew.play("act bao fight ines dice=421\ndefend +quick")
    assert waits_on(crew) == [("Ines", "fight", 3)]
    crew.refuses("defend +quick", RuleError, "already in this defence")
    crew.play("defend +1")
    assert crew.state["action"] is None
    assert (crew.dice("Ines"), crew.sheet("Bao")["primed"]) == ((1, 2), ["fight"])


def test_a_defence_may_name_another_verb(crew):
    crew.play("act repo1 fight bao dice=421\ndefend vs move")
    assert (crew.state["action"], crew.dice("Bao")) == (None, (3, 0))


def test_only_charged_dice_defend(crew):
    crew.play("act bao shoot repo1 111/11\nact repo1 shoot bao dice=621")
    crew.refuses("! defend +tough +watchful", RuleError, "1 charged")


def test_an_npc_defends_with_the_gms_dice(crew):
    crew.play("dice ines gm 2\nact bao shoot repo1 dice=321")
    crew.refuses("defend +2", RuleError, "Repo 1 has 1")
    crew.play("defend +brawny")
    assert (crew.state["action"], crew.dice("GM")) == (None, (1, 1))


@pytest.mark.parametrize("line", ["defend +1", "apply: dazed", "cancel"])
def test_nothing_waits(crew, line):
    crew.refuses(line, MalformedError, "No action is waiting")


def test_a_trumped_tag_cannot_defend(crew):
    crew.play("give ines headjack\ngive bao specs\nact ines hack bao +cerebral 21/1")
    crew.refuses("defend +gesture", RuleError, "trumped by cerebral input")
    crew.play("defend +display")
    assert crew.state["action"] is None


def test_several_targets_cost_a_source_and_an_unrolled_die(crew):
    crew.refuses("act bao shoot repo", RuleError, "via=")
    crew.refuses("act bao shoot repo via=tough +3", RuleError, "4 dice")
    crew.play("act bao shoot repo via=tough 621/55")
    assert crew.dice("Bao") == (0, 3)
    crew.refuses("apply locked: lamed", RuleError, "4 dice, and Bao has 2")
    crew.play("apply sticky: lamed")
    assert crew.adjectives("Repo 1") == crew.adjectives("Repo 2") == [("lamed", "sticky")]
    assert (crew.dice("Bao"), crew.dice("GM")) == ((0, 1), (0, 2))


@pytest.mark.parametrize(
    ("then", "primed"),
    [
        ("defend ines +quick\ndefend repo1 +brawny", ["shoot"]),
        ("defend ines +quick\napply: pinned", []),
        ("apply to=repo1: pinned\ndefend +quick", []),
    ],
)
def test_each_target_reacts_alone_and_beating_nobody_primes(crew, then, primed):
    crew.play("dice bao gm\nset repo2 move=5\nact bao shoot ines,repo via=tough dice=321")
    assert waits_on(crew) == [("Ines", "move", 2), ("Repo 1", "move", 2)]
    crew.refuses("defend +1", AmbiguousError, "Ines or Repo 1")
    crew.play(then)
    assert (crew.state["action"], crew.sheet("Bao")["primed"]) == (None, primed)


@pytest.mark.parametrize("line", ["cancel", "end scene", "act ines coax repo1 dice=1"])
def test_closing_an_action_gives_no_adjective(crew, line):
    crew.play(f"act bao shoot repo1 611/22\n. Anything may run meanwhile.\n{line}")
    assert (crew.state["action"], crew.adjectives("Repo 1")) == (None, [])
    assert (sum(crew.dice("Bao")), crew.sheet("Bao")["primed"]) == (3, [])


@pytest.mark.parametrize("who", ["bao", "repo1"])
def test_an_action_ends_when_its_actor_or_target_is_removed(crew, who):
    crew.play(f"act bao shoot repo1 611/22\nremove character {who}")
    assert crew.state["action"] is None


def test_a_typed_outcome_is_not_lost_in_silence_with_its_target(crew):
    crew.play("act repo1 shoot bao dice=665: pinned")
    assert "Bao is spared fleeting: pinned." in crew.play("retire bao")
