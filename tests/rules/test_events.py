from technoir_tui.rules.model.events import Event, LoggedFacts
from technoir_tui.storage.log.old_entries import with_format_1_topic


def last(game, line, topic):
    """As it is read back from the log."""
    game.play(line)
    return next(each for each in game.table.view().passages() if each.topic == topic)


def test_a_pcs_roll_gives_the_players_its_faces_and_no_npcs_rating(crew):
    roll = last(crew, "act bao shoot repo1 +tough 521/5", "action")
    assert (roll.facts.answers, roll.facts.ratings) == (("move",), (2,))
    assert roll.public_facts == LoggedFacts(
        who="Bao",
        pc=True,
        whom=("Repo 1",),
        met=("Repo 1",),
        verb="shoot",
        action=(5, 2, 1),
        push=(5,),
        has_result=True,
        result=5.1,
        answers=("",),
        ratings=(0,),
        beaten=("Repo 1",),
        success=True,
    )


def test_an_npcs_roll_gives_the_players_no_faces(crew):
    theirs = last(crew, "act repo1 shoot bao dice=321", "action").public_facts
    assert (theirs.action, theirs.has_result, theirs.ratings) == ((), True, (4,))


def test_someone_is_met_once(crew):
    crew.play("contend bao vs repo1\nact bao fight repo1 dice=111\nreveal repo\nreveal repo2")
    passages = list(crew.table.view(players=True).passages())[::-1]
    assert [name for each in passages for name in each.facts.met] == ["Repo 1", "Repo 2"]


def test_harm_healing_and_death_have_their_topics(crew):
    harm = last(crew, "adj ines sticky injury: shot (leg)", "harmed").public_facts
    assert (harm.who, harm.what, harm.injury) == ("Ines", "shot (leg)", True)
    assert last(crew, "restore bao ines shot 65//1", "healed").public_facts.what == "shot (leg)"
    assert last(crew, "adj ines locked: dead", "died").public_facts.who == "Ines"
    revived = last(crew, "! restore bao ines dead 65//1", "revived")
    assert revived.public_facts.who == "Ines"


def test_a_lead_gives_the_players_the_words_and_not_the_node(locals_):
    lead = last(locals_, 'lead kit marrow pick=ledger told="Try the pumps"', "lead")
    assert lead.facts.what == "Drowned Ledger"
    assert lead.public_facts == LoggedFacts("Kit", True, ("Mother Marrow",), words="Try the pumps")


def test_only_the_programs_own_old_sentences_frame_the_story():
    def topic(kind, text):
        return with_format_1_topic(Event(kind, text)).topic

    assert topic("change", "The scene ends.") == "scene-ends"
    assert topic("say", "The scene ends.") == "say"
    assert topic("scene", "Back to: Pier 9") == "scene-resumes"
    assert topic("change", "Bao takes fleeting: wet.") == ""
