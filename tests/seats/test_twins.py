"""Whatever secrets the GM adds, all that a seat sees, is offered and is answered stays the same."""

import random
import re

import pytest

from technoir_tui import RuleError, StorageError, Table, TechnoirError
from technoir_tui.rules.knowledge.secrecy import watched
from technoir_tui.rules.people.staging import cast_of
from technoir_tui.seats.door import Seats
from technoir_tui.ui.players.seat import SeatPage
from tests.support import script_lines
from tests.ui.screen import Screen

# A line that starts with a name is that seat's. The program rolls for the seats.
STORY = """
pc Kit
pc Bao soldier soldier escort: tough, watchful, charming
kit> program courier: quick
kit> connect okoro trusting
bao> connect marrow
kit> favor okoro splice
kit> buy headjack splice
npc Repo x2 fight=3 shoot=3 move=1: brawny
session
scene: Pier 9
give bao Carbine: burst fire, scoped
contend kit bao vs repo
act repo1 fight bao dice=521: winded
bao> defend +tough
bao> defend +charming
bao> act shoot repo1 +watchful +carbine sticky: bleeding
apply
kit> . The Repo is stalling.
act repo2 fight kit dice=221
kit> accept
apply: dazed
kit> pass
bao> act shoot repo +tough via=burst
cancel
end contention
scene with=kit: The pump house
kit> say Water drips.
end session
"""

# Before the story, so that they take up ids and places in every list.
SPIES = """
npc Shade fight=2 move=4 hidden: silent
npc Wraith move=1 hidden
npc Boss coax=4
npc Clerk
enter grice
node threat Cabal
"""

SECRETS = (
    ". zq",
    "say zq\nundo",
    "adj bao secret: zqfollowed",
    "adj kit locked positive secret: zqblessed",
    "adj bao sticky secret toward=repo1: zqfond",
    "adj repo2 secret: zqbribed",
    "set repo2 prowl=5: zq",
    "set bao: zq",
    "give shade zqblade: sharp",
    "node sabbath",
    "node event zqraid",
    "join shade",
    "join wraith\npass wraith",
)
# These would move on from an action that the players see.
BETWEEN_ACTIONS = (
    "act shade fight wraith dice=66",
    "scene with=boss,clerk: zq\nact boss coax clerk dice=6666",
)

UNFINISHED = (
    "",
    "act shoot ",
    "act shoot s",
    "act shoot repo1 +",
    "act coax repo1 helping +",
    "act coax zq ",
    "defend +",
    "suggest ",
    "connect ",
    "connect grice ",
    "favor ",
    "buy head",
)
# Each is run in earnest, and undone if it was not refused.
TRIED = (
    "act coax shade",
    "act coax boss",
    "act coax cabal",
    "act coax kit +zq",
    "act coax kit",
    "defend +zq",
    "accept",
    "pass",
    "rename Shade",
    "rename Cabal",
    "connect clerk",
    "connect grice",
)


# The steps after which they are tried, and the terminal's pages are drawn.
IN_DEPTH = ("bao> connect marrow", "bao> defend +tough", "kit> pass", "cancel")


def timeless(value):
    return re.sub(r"datetime\.datetime\(.*?\)\)|\d\d:\d\d", "", repr(value))


class Night:
    def __init__(self, path, rng=None):
        self.gm, self.rng = Table.create(path / "night", "port-ashen"), rng
        self.dice = random.Random()
        self.seats = Seats.open(self.gm.path, rng=self.dice)
        self.added = []
        for line in script_lines(SPIES) if rng else ():
            self.gm.run(line)

    def play(self, step):
        name, _, line = step.partition("> ")
        if not line:
            return self.gm.run(step) and None
        self.seats.refresh()
        self.dice.seed(1)
        return self.seats.run(self.seats.find(name), line)

    def keep_secrets(self):
        self.gm.refresh()
        choices = SECRETS if self.gm.campaign.action else SECRETS + BETWEEN_ACTIONS * 3
        for line in script_lines(self.rng.choice(choices)):
            try:
                self.gm.run(line)
            except TechnoirError:
                return
            self.added.append(line)

    def come_back(self):
        """From whatever the GM has left open behind the screen."""
        self.gm.refresh()
        if self.gm.campaign.action and not self.gm.view().waiting:
            self.gm.run("cancel")
        campaign = self.gm.campaign
        if campaign.current_scene and campaign.current_scene is not watched(campaign):
            self.gm.run("end scene")
        campaign = self.gm.campaign
        if (scene := watched(campaign)) and scene.id != campaign.scene:
            self.gm.run(f"cut {next(who for who in cast_of(campaign, scene) if who.pc).name}")

    def glance(self):
        self.seats.refresh()
        seats, seen = self.seats, {"table": timeless(self.seats.outlook(""))}
        for seat, name in seats.pcs().items():
            seen[name] = timeless(seats.outlook(seat))
        return seen | {each: seats.assist(seat, each) for each in UNFINISHED}

    def attempts(self):
        answers = {}
        for line in TRIED:
            try:
                answers[line] = self.play(f"bao> {line}")
            except TechnoirError as error:
                answers[line] = repr(error)
            else:
                self.gm.run("! undo")
        return answers

    def pages(self):
        screen = Screen(lambda host: SeatPage(host, self.seats, self.seats.find("bao")))
        return [timeless(screen.press(f"<f{number}>").text) for number in range(1, 7)]


def story(night):
    for number, step in enumerate(script_lines(STORY)):
        yield step, night.play(step)
        if night.rng and number:
            night.keep_secrets()
        yield step, night.glance()
        if step in IN_DEPTH:
            yield step, night.attempts()
            night.seats.refresh()
            yield step, night.pages()
        night.come_back()


def test_secrets_leave_no_trace_at_a_seat(tmp_path):
    plain, twin = Night(tmp_path / "plain"), Night(tmp_path / "twin", random.Random(1))
    for ours, theirs in zip(story(twin), story(plain), strict=True):
        assert ours[1] == theirs[1], f"at {ours[0]}, among: {twin.added}"
    assert len(twin.added) > 20 and any(line.startswith("act") for line in twin.added)


def test_a_secret_adjective_gives_no_hurt_die_and_the_gm_is_told(fight, bao):
    fight.play("rule realdice=off\nadj bao secret: poisoned\nadj bao: limping")
    assert "poisoned" not in bao.play("act shoot repo1")
    assert len(bao.outlook.last_roll.facts.hurt) == 1
    notes = [each.text for each in fight.table.view().passages() if each.topic == "assumed"]
    assert notes == ["No hurt die for poisoned, which Bao does not know of."]


def test_a_secret_action_is_set_aside_for_a_roll_and_comes_back(fight, bao):
    fight.play("npc Boss hidden\nnpc Clerk\nscene with=boss,clerk: Upstairs")
    fight.play("act boss coax clerk dice=6")
    bao.play("act shoot repo1 dice=654: pinned")
    assert (fight.state["scene"], fight.state["action"]["actor"]) == ("Upstairs", "Bao")
    assert "Boss's action was set aside" in fight.play("apply")
    assert bao.outlook.recent[0].text == "Repo 1 takes fleeting: pinned."
    fight.play("apply: cowed")
    assert fight.adjectives("Clerk") == [("cowed", "fleeting")]


def test_a_roll_at_someone_off_stage_leaves_them_there(fight, bao):
    fight.play("npc Boss\nreveal boss\nscene with=boss: Upstairs")
    bao.play("act coax boss dice=11")
    fight.table.refresh()
    scene = fight.table.campaign.current_scene
    assert [who.name for who in cast_of(fight.table.campaign, scene)] == ["Boss"]


def test_a_hidden_foes_action_on_a_pc_is_someones_and_can_be_answered(fight, bao, ines):
    fight.play("npc Shade hidden\nact shade shoot ines dice=3")
    assert ines.outlook.waiting.actor == "Someone" and ines.outlook.defence
    assert "Shade" not in repr(ines.outlook) + repr(bao.outlook)
    assert ines.assist("act shoot so").completions == []
    assert "Wait a moment" in bao.refusal("act shoot repo1 dice=111", RuleError)
    assert ines.play("defend +quick") == "Ines defends with Move 3, and stops it."


@pytest.mark.parametrize(
    "line", ["act bao shoot shade dice=666", "act repo1 shoot ines dice=666 secret"]
)
def test_no_seat_waits_for_an_action_that_it_has_not_seen(fight, bao, ines, line):
    fight.play(f"npc Shade hidden\n{line}")
    assert ines.outlook.waiting is None
    assert "No action waits" in ines.refusal("defend +quick", TechnoirError)
    assert ines.play("act shoot repo2 dice=1").startswith("Ines shoots Repo 2")
    assert fight.table.campaign.action  # the GM's, which waits again


def test_a_hidden_helper_does_not_show_in_a_defence(fight, ines):
    fight.play("npc Shade hidden\nact repo1 shoot ines dice=651")
    before = ines.outlook
    fight.play("defend by=shade")
    assert ines.outlook == before
    assert "Shade" not in ines.refusal("defend +quick", RuleError)


def test_a_hidden_npcs_name_is_not_refused_and_the_gm_is_told(game, sit):
    game.play("pc Kit\nnpc Shade hidden")
    assert sit(game, "kit").play("rename Shade") == "Kit is now called Shade."
    assert "Rename one" in next(game.table.view().passages()).text


def test_broken_house_rules_are_quoted_by_no_hint(game, sit):
    game.play("pc Kit")
    (game.table.path / "house.toml").write_text("[[gear]]\nzqname = 'Doomsday box'\n")
    kit = sit(game, "kit")
    assert "zqname" not in repr(kit.assist("program soldier "))
    assert "zqname" not in kit.refusal("program soldier", StorageError)
