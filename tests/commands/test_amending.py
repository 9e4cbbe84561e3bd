"""`amend` and `strike`: the past is mended, and the later lines keep their meaning."""

import random
import shutil
import tomllib

import pytest

from technoir_tui import MalformedError, RuleError, Table
from technoir_tui.commands.language.assistance import assist
from technoir_tui.errors import ForbiddenError
from technoir_tui.storage.log import standing
from technoir_tui.storage.log.patches import digest, patched
from tests.shell import technoir
from tests.support import CREW, DATA, Game


def entry(game, line):
    """Run a line, and give its entry's number."""
    return game.table.run(line).entry.seq


def story(game, *, players=False):
    passages = game.table.view(players=players).passages()
    return [each.text for each in passages if not each.undone][::-1]


def edit_by_hand(game, old, new):
    file = game.table.path / "campaign.toml"
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))
    game.table.catch_up()
    return game.table.seq


@pytest.fixture
def crew(ashen):
    ashen.play(f"{CREW}\nsession\nscene: Pier 9")
    return ashen


def test_an_amended_line_stands_in_its_place_and_one_undo_takes_it_back(crew):
    slip = entry(crew, "act bao shoot repo1 dice=665: grazed")
    crew.play("say Sirens.\nadj ines: soaked")
    before, told = crew.state, story(crew)
    times = [each.time for each in crew.table.view().passages()]
    files = {each: each.read_bytes() for each in crew.table.log.files()}

    crew.play(f"amend {slip}: act bao shoot repo2 dice=665: grazed")
    assert crew.adjectives("Repo 1") == []
    assert crew.adjectives("Repo 2") == [("grazed", "fleeting")]
    start = told.index(next(each for each in told if each.startswith("Bao shoots")))
    assert story(crew) == told[:start] + [each.replace("Repo 1", "Repo 2") for each in told[start:]]
    assert [each.time for each in crew.table.view().passages()] == times
    for file, was in files.items():
        assert file.read_bytes().startswith(was)
        tomllib.loads(file.read_text())
    after = crew.state
    assert Table.open(crew.table.path).show() == after

    crew.play("undo")
    assert (crew.state, story(crew)) == (before, told)
    crew.play("redo")
    assert crew.state == after


def test_a_name_is_still_the_man_it_was(game):
    first = entry(game, "npc Repo")
    later = entry(game, "npc Rex")
    game.play("adj rep: wet")
    game.play(f"amend {later}: npc Repairman")
    assert game.adjectives("Repo") == [("wet", "fleeting")]
    game.refuses(f"strike {first}", RuleError, "stood for Repo, which would not be there")


def test_a_renumbered_member_keeps_his_wounds_and_his_id(game):
    first = entry(game, "npc Guard x2")
    game.play("npc Guard x2\nadj guard3: cut\npc Kit")
    ids = list(game.table.campaign.characters)
    game.play(f"amend {first}: npc Guard x3")
    assert [game.adjectives(f"Guard {n}") for n in (3, 4)] == [[], [("cut", "fleeting")]]
    assert [each["name"] for each in game.state["characters"]][2] == "Guard 3"
    now = list(game.table.campaign.characters)
    assert now[:2] + now[3:] == ids
    game.play("npc Late")
    assert len(game.table.campaign.characters) == 7


@pytest.mark.parametrize(
    ("line", "wet"),
    [
        ("npc Guard x3", ["Guard 1", "Guard 2", "Guard 3"]),
        ("npc Guard x1", ["Guard 1"]),
        ("npc Thug x2", ["Thug 1", "Thug 2"]),
    ],
)
def test_a_group_is_whoever_is_now_in_it(game, line, wet):
    first = entry(game, "npc Guard x2")
    game.play(f"adj guard: wet\namend {first}: {line}")
    assert [each["name"] for each in game.state["characters"] if each["adjectives"]] == wet


def test_a_link_is_the_same_link_under_another_number(ashen):
    first = entry(ashen, "link marrow > ledger: has it")
    ashen.play("link tidewall > ledger: wants it\nlink tidewall > marrow: fears")
    label = entry(ashen, "label 2: burned it")
    ashen.play(f"strike {first}")
    assert [each[2] for each in ashen.links] == ["burned it", "fears"]
    assert ashen.table.mender.line_to_edit(label) == f"amend {label}: edit link 1: burned it"


def test_a_part_of_a_name_does_not_slide_to_another_adjective(game):
    game.play("npc Sal")
    cut = entry(game, "adj sal: cut")
    game.play("adj sal positive: cutting edge\nremove adj sal cut")
    game.refuses(f"strike {cut}", RuleError, "cut stood for cut")
    game.play(f"amend {cut}: adj sal: cut (arm)")
    assert [each["text"] for each in game.sheet("Sal")["adjectives"]] == ["cutting edge"]


def test_gear_keeps_its_id_when_its_line_has_also_to_make_a_sheet(ashen):
    first = entry(ashen, "adj marrow: wet")
    ashen.play("give marrow Knife: sharp\nadj marrow on=knife: bent")
    ashen.play(f"strike {first}")
    held = ashen.sheet("Mother Marrow")["adjectives"]
    assert [(each["text"], each["on"]) for each in held if each["on"]] == [("bent", "Knife")]


def test_a_roll_keeps_its_faces_while_its_pool_is_the_same(crew):
    roll = crew.table.run("act bao shoot repo1").entry
    faces = roll.line.partition("dice=")[2]
    crew.play(f"amend {roll.seq}: act bao shoot repo2")
    assert crew.table.mender.line_to_edit(roll.seq).endswith(f"repo2 dice={faces}")
    crew.play(f"amend {roll.seq}: act bao shoot repo2 +watchful")
    assert "/" in crew.table.mender.line_to_edit(roll.seq)


def test_a_line_that_cannot_run_is_named_and_can_be_dropped_or_ruled(crew):
    hurt = entry(crew, "adj bao: dazed")
    roll = entry(crew, "act bao shoot repo1 dice=665//1")
    outcome = entry(crew, "apply: grazed")
    offer = f"`strike {hurt} drop={roll},{outcome}`"
    crew.refuses(f"strike {hurt}", ForbiddenError, f"Entry {roll}, .* hurt dice.*{offer}")

    crew.play(f"! strike {hurt}")
    assert crew.adjectives("Repo 1") == [("grazed", "fleeting")]
    assert {each.seq for each in crew.table.view().passages() if each.ruling} == {roll}
    crew.play(f"undo\n{offer.strip('`')}")
    assert crew.adjectives("Repo 1") == crew.adjectives("Bao") == []


def test_a_preview_tells_what_would_change_and_saves_nothing(crew):
    made = entry(crew, "npc Sal")
    wet = entry(crew, "adj sal: wet")
    crew.play(". unchanged")
    seq, chance = crew.table.seq, crew.table.rng.getstate()

    def preview(line):
        return crew.table.mender.preview(crew.table.rehearse(line).mend)

    retold = preview(f"amend {made}: npc Sally").retold
    assert [each.seq for each in retold] == [made, wet]
    assert retold[1].after == [retold[1].before[0].replace("Sal", "Sally")]
    blocked = preview(f"strike {made}")
    assert [each.seq for each in blocked.obstacles] == [wet]
    assert blocked.way_on == f"strike {made} drop={wet}"
    assert preview(f"amend {wet}: act bao shoot sal").retold[0].new_dice
    assert (crew.table.seq, crew.table.rng.getstate()) == (seq, chance)


def test_mends_pile_up_and_the_mended_history_can_be_walked(crew):
    states = [crew.state]
    one = entry(crew, "adj bao: one")
    crew.play("adj bao: undone\nundo")
    two = entry(crew, "link marrow > ledger: two '''")
    three = entry(crew, "adj bao: three")
    crew.play(f"amend {two}: link tidewall > ledger: 2 '''\nadj bao: four\nstrike {one}")
    crew.play(f"strike {three}\namend {one}: adj bao: 1\namend {three}: adj bao: no\nundo")
    assert [text for text, _ in crew.adjectives("Bao")] == ["1", "four"]
    assert crew.links == [("Tidewall Mutual", "Drowned Ledger", "2 '''")]
    assert any(each.endswith("2 '''") for each in story(crew))
    tomllib.loads(crew.table.log.last_file().read_text())

    document = crew.table.state.document
    for record in standing.standing(crew.table.log):
        assert digest(document) == record.entry.state
        document = patched(document, record.patch("back"))
    assert record.kind == "start"
    crew.play("undo 8")
    assert crew.state == states[0]


def test_corrections_and_remarks_stay_with_their_entries(crew):
    note = entry(crew, "say The fery docks.")
    other = entry(crew, "adj bao: wet")
    crew.play(f"edit note {note}: The ferry docks.\nannotate {note}: on time\nannotate: rain")
    assert crew.table.mender.line_to_edit(note) == f"amend {note}: say The ferry docks."
    crew.play(f"strike {other}")
    assert story(crew)[-2:] == ["The ferry docks.", "on time"]
    crew.play(f"amend {note}: . The ferry sinks.")
    assert story(crew)[-2:] == ["The ferry sinks.", "on time"]
    assert not any("ferry" in each for each in story(crew, players=True))


def test_a_remark_is_edited_and_removed(crew):
    note = entry(crew, ". a note")
    first = entry(crew, "annotate: one")
    crew.play("annotate: two\n. later\nedit remark: 2")
    crew.play(f"edit remark {first}: 1")
    assert story(crew)[-4:] == ["a note", "1", "2", "later"]
    crew.play(f"remove remark {note}\nremove remark {note}")
    assert story(crew)[-2:] == ["a note", "later"]
    crew.refuses("remove remark", MalformedError, "no remark")
    crew.play("undo")
    assert story(crew)[-3:] == ["a note", "1", "later"]


def test_a_hand_edit_is_made_again_beside_the_mend(crew):
    slip = entry(crew, "adj bao: wet")
    edit_by_hand(crew, '"tough"', '"hardy"')
    crew.play(f"strike {slip}")
    held = [each["text"] for each in crew.sheet("Bao")["adjectives"]]
    assert held == ["hardy", "watchful", "charming"]


def test_a_hand_edit_that_clashes_is_named(crew):
    slip = entry(crew, "set bao kreds=77")
    edit = edit_by_hand(crew, "kreds = 77", "kreds = 78")
    line = f"amend {slip}: set bao kreds=5"
    crew.refuses(line, ForbiddenError, f"Entry {edit}, a change to campaign.toml.*kreds")
    crew.play(f"! {line}")
    assert crew.sheet("Bao")["kreds"] == 78
    crew.play(f"undo\namend {slip} drop={edit}: set bao kreds=5")
    assert crew.sheet("Bao")["kreds"] == 5


def test_a_tidied_map_keeps_its_arrangement(ashen):
    first = entry(ashen, "link marrow > ledger: has it")
    ashen.play("link tidewall > ledger\nlink okoro > marrow\nlink okoro > tidewall\ntidy")
    ashen.play("move ledger left\npin ledger")
    drawing = ashen.table.state.drawing
    ashen.play(f"amend {first}: link marrow > ledger: lost it")
    assert ashen.table.state.drawing == drawing
    moved = ashen.table.seq - 2
    ashen.play(f"amend {moved}: . no move")
    assert ashen.table.state.drawing != drawing


def test_what_cannot_be_mended_says_why(crew):
    undone = entry(crew, ". undone")
    undoing = entry(crew, "undo")
    note = entry(crew, ". note")
    gone = entry(crew, ". gone")
    mend = entry(crew, f"strike {gone}")
    for line, why in [
        ("strike 999", "There is no entry 999"),
        ("strike 2", "of an earlier session"),
        (f"strike {undone}", "was undone"),
        (f"strike {undoing}", "only took back"),
        (f"strike {mend}", f"mended entry {gone}"),
        (f"strike {gone}", "already struck"),
        (f"strike {note} drop={undone}", "drop= takes entries that stand after"),
        (f"amend {note}: help", "makes no entry"),
        (f"amend {note}: undo", "makes no entry"),
        (f"amend {note}: strike {note}", "makes no entry"),
        (f"amend {note}: # nothing", "a comment"),
        (f"amend {note}: adj nobody: x", "No character fits nobody"),
        (f"amend {note}: session", "cannot be started in the past"),
        (f"amend {note}", "still needs LINE"),
        ("undo 99", "no more than 8 lines"),
    ]:
        crew.refuses(line, MalformedError, why)


def test_the_first_entry_is_not_mended(game):
    game.refuses("strike 1", MalformedError, "the log starts there")


def test_undo_and_redo_take_a_count(game):
    game.play("npc A\nnpc B\nnpc C")
    assert game.table.run("undo 2").offer == "npc B"
    assert [each["name"] for each in game.state["characters"]] == ["A"]
    game.refuses("redo 3", MalformedError, "no more than 2 lines")
    game.play("redo 2")
    assert len(game.state["characters"]) == 3


def test_a_long_mend_is_worked_out_before_the_lock_is_taken(game):
    first = entry(game, "npc Sal")
    game.play("set sal fight=2\nset sal fight=3\n" * 16)
    shares = []
    game.table.progress = shares.append
    game.play(f"amend {first}: npc Hal")
    assert (len(shares), game.sheet("Hal")["verbs"]["fight"]) == (33, 3)


def test_the_line_after_the_colon_is_completed(crew):
    found = assist(crew.table.scratch(), "amend 5: act bao shoot ba")
    assert (found.start, found.completions) == (len("amend 5: act bao shoot "), ["Bao"])


def test_entries_of_the_first_release_are_played_from_their_text(tmp_path):
    path = shutil.copytree(DATA / "format-1" / "campaign", tmp_path / "old")
    game = Game(Table.open(path, rng=random.Random(1)))
    before, dealt = game.state, cards_dealt(game)
    numbers = {each.entry.line: each.seq for each in standing.standing(game.table.log)}

    said = game.play(f"amend {numbers['npc Guard x3 fight=2: burly']}: npc Thug x3 fight=2: burly")
    assert "Thug 2" in said
    assert ("bruised", "sticky") in game.adjectives("Thug 1")
    assert str(cards_dealt(game)) == str(dealt).replace("Guard", "Thug")
    assert "can be used" in technoir("check", path)
    game.play("undo")
    assert game.state == before


def test_a_line_in_the_past_reads_the_log_as_it_was_then(game):
    game.play(". first")
    gone = entry(game, ". gone")
    slip = entry(game, ". slip")
    game.play(f". last\nstrike {gone}\namend {slip}: annotate: remark")
    assert story(game)[1:] == ["first", "remark", "last"]


def cards_dealt(game):
    return [each.split(": ")[1].rstrip(".").split(", ") for each in story(game) if "Cards:" in each]


def test_later_lines_keep_their_cards(crew):
    switch = entry(crew, "rule cards=on")
    slip = entry(crew, "npc Sal")
    fight = entry(crew, "contend sal ines bao vs repo")
    crew.play("deal")
    dealt = cards_dealt(crew)
    crew.play(f"amend {slip}: npc Sal move=5\namend {switch}: rule cards=on healing=5")
    assert cards_dealt(crew) == dealt
    crew.play(f"amend {fight}: contend ines bao vs repo")
    assert cards_dealt(crew) == [deal[1:] for deal in dealt]
    campaign = crew.table.campaign
    in_use = campaign.deck.cards + list({each.card for each in campaign.contention.fighters})
    assert all(in_use.count(card) == 1 for card in in_use if card != "Joker")


def test_a_group_as_the_actor_is_still_the_member_who_acted(crew):
    crew.play("contend ines bao vs repo")
    first = entry(crew, "! act repo fight ines dice=111")
    second = entry(crew, "! act repo fight bao dice=111")
    crew.play(f"strike {first}")
    assert any(each.startswith("Repo 2 fights Bao") for each in story(crew))
    assert '"Repo 2" fight bao' in crew.table.mender.line_to_edit(second)


def test_pcs_is_whoever_is_now_a_pc(crew):
    slip = entry(crew, ". Kit is late")
    crew.play(f"adj pcs: wet\namend {slip}: pc Kit")
    assert crew.adjectives("Kit") == crew.adjectives("Bao") == [("wet", "fleeting")]


def test_a_city_is_not_read_again_from_its_file(game, tmp_path):
    file = shutil.copy(DATA / "transmission.toml", tmp_path / "mine.toml")
    slip = entry(game, "npc Sal")
    game.play(f'city add "{file}"')
    cities = game.table.campaign.cities
    file.unlink()
    game.play(f"strike {slip}")
    assert game.table.campaign.cities == cities


def test_a_reworded_map_is_drawn_as_if_it_had_been_played_so(tmp_path):
    later = """node event Fire
        link fire > {0}
        reveal fire
        reveal {0}
        reveal link 1
        node object Key
        link key > {0}"""
    games = {name: Game(Table.create(tmp_path / name)) for name in ("Pier", "Pumphouse")}
    for name, game in games.items():
        game.play(f"node location {name}\n{later.format(name)}")
    games["Pier"].play("amend 2: node location Pumphouse")
    mended, right = (each.table.state.drawing for each in games.values())
    assert mended == right
    assert [len(each["routes"]) for each in mended.values()] == [2, 1]


def test_the_hint_quotes_the_entry_that_would_be_struck(game):
    game.play("say Before.\nsession\nsay The door opens.\nsay A shot.\namend 4: say It shuts.")
    hints = {n: assist(game.table.scratch(), f"strike {n}").facts for n in (2, 4, 5, 99)}
    assert hints == {2: [], 4: ["Entry 4: It shuts."], 5: ["Entry 5: A shot."], 99: []}
