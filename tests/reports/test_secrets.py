"""Whatever secrets the GM adds to a campaign, every output for the players stays the same.

The twins differ in the secret lines, and in the NPCs' ratings and faces.
"""

import random
import re
from itertools import islice

import pytest

from technoir_tui import Table, TechnoirError
from technoir_tui.rules.knowledge.secrecy import watched
from technoir_tui.rules.people.staging import cast_of
from tests.shell import technoir
from tests.support import script_lines

# Every roll has its faces, since a secret roll would use up the program's. <a|b> is a in
# the plain campaign and b in its twins: a rating or an NPC's faces, which lead to the same end.
STORY = """
pc Ines investigator courier doctor: dogged, quick, calm
pc Bao soldier soldier escort: tough, watchful, charming
npc Repo x2 fight=<3|2> shoot=3 move=2 treat=<2|1>: brawny
connect bao okoro trusting
connect ines marrow
give marrow Lamp && give okoro Bag
session
scene: Pier 9
give bao Carbine: burst fire, scoped
node marrow
node tidewall
node ledger
node location Dock
node event Fire
reveal marrow,tidewall
link marrow > ledger: fished it out
reveal link {fished it out}
link tidewall > ledger: wants it burned
reveal link {wants it burned}
reveal ledger
say The ferry comes in.
link marrow <> tidewall: bad blood
edit link {bad blood} told="old friends"
reveal link {bad blood}
contend ines bao vs repo
! act bao shoot repo1 +watchful +carbine dice=521/64 && apply locked injury: shattered (knee)
! act repo2 fight ines dice=<4422|44> && defend +quick && apply: winded
pass repo1
pass ines
! act bao coax repo2 dice=333: rattled
pass bao
! act bao shoot repo2 dice=521 && defend vs <fight|hack> && apply: pinned
dice bao gm && ! act ines fight repo2 dice=41 && defend +brawny vs shoot
! act repo2 shoot bao dice=<321|31>
! act repo2 shoot ines dice=<521|54> && defend ines by=bao && apply: pinned
adj ines sticky injury: grazed
give ines Van vehicle && board van ines bao
favor bao okoro splice
end contention
scene with=ines: The pump house
say Water drips.
link dock > fire: burned down
reveal dock,fire
reveal link {burned down}
cut bao
say The harbor is quiet.
! act ines hack repo2 dice=111
scene: The pump house roof
end scene
link dock > marrow: shelters
reveal link {shelters}
edit note {The ferry comes in.}: The ferry comes in with no lights.
end scene
scene: The clinic
! lethal ines dice=3
! lethal repo1 dice=<2|51>
! restore okoro ines grazed dice=<321//6|2//5>
! restore repo2 repo1 shattered dice=<65//1|4//2>
adj ines sticky secret: <feverish|haunted>
! restore bao ines <feverish|haunted> dice=<65//1|44//2>
away bao && away bao back
lead ines marrow about=ledger pick=wreckers: <sank|sold>
say @shade is a word on the wall, says @marrow.
told: They had it first. && recap: A wet night.
lead bao okoro about=ledger pick=<zurbrigg|church>
session
scene: The morning after
! act bao hack vault vs <2|3> dice=5: It opens.
lead bao pick=<zurbrigg|church>
adj ines sticky toward=marrow: wary
end session
"""

SPIES = """
npc Shade fight=2 move=4 hidden: silent
npc Wraith x2 move=1 hidden
npc Boss coax=4
npc Clerk
"""
SEEDS = 2
KIT = {"marrow": "Lamp", "okoro": "Bag"}
HIDDEN = ("shade", "wraith1", "wraith2")

OUTPUTS = (
    ("show",),
    ("show", "--json"),
    ("map",),
    ("log",),
    ("log", "--session", "0"),
    ("map", "--ascii"),
    ("map", "--labels"),
    ("map", "--session", "0"),
    ("map", "--format", "story"),
    ("map", "--format", "svg"),
    ("map", "--format", "mermaid"),
    ("map", "--format", "dot"),
    ("export",),
    ("export", "--no-mechanics"),
    ("export", "--sheets"),
    ("export", "--sheets", "--format", "html"),
    ("export", "--format", "chat", "--session", "1"),
    ("export", "--format", "html"),
)


def behind_their_backs(rng, word):
    """A scene with no PC, among people whom the players have met."""
    who = rng.choice(["marrow", "okoro"])
    deeds = [
        [f"! act boss coax {who} dice=6: {word}"],
        [f"! act {who} fight boss dice=6", "defend vs coax", f"apply: {word}"],
        [f"give {who} {word}", f"edit object {who} {word}: sharp"],
        [f"adj {who} sticky injury: {word}", f"lethal {who}"],
        [f"adj {who} sticky: {word}", f"restore boss {who} {word}"],
        [f"adj {who} locked positive: {word}"],
        [f"adj {who} locked: dead"] if who == "marrow" else [f"adj {who}: unconscious"],
        [f"give boss {KIT[who]} from={who}"],
        [f"contend boss vs {who}", f"pass {who}", f"leave {who}"],
        [f"give {who} {word} vehicle", f"board {word} {who} boss"],
        [f'edit slot {who} adjectives={word} objects="{word} (sharp)"'],
    ]
    chosen = [line for deed in rng.sample(deeds, 3) for line in deed]
    return [f"scene with=boss,{who}: {word}", *chosen, "end scene"]


def city_edits(word):
    """Of what the players have met too, but never of its name or what they see on its sheet."""
    return [
        f"edit slot ledger at=1: {word}",
        f"edit slot marrow fight=5 row=1 connected=tidewall: {word}",
        f"edit city names={word} society: {word}",
        f'member "loss prevention" {word} x2: {word}',
        f"edit slot plimsoll name={word}",
        f"remove slot {word}",
        f"slot location Plimsoll: {word}",
    ]


def secret(rng, table):
    """Some lines that change nothing for the players."""
    one, other = rng.sample(HIDDEN, 2)
    word = f"zq{rng.randrange(10**6)}"
    nodes = [each.name for each in table.campaign.map.nodes.values()] or ["nothing yet"]
    node = rng.choice(nodes)
    anyone = rng.choice(["ines", "bao", "repo1", "repo2", one])
    fight = table.campaign.contention
    unseen = [each.number for each in table.campaign.map.links.values() if "zq" in each.label]
    choices = [
        [f". {word}"],
        [f'plan about="{node}",{anyone} cast={one},okoro: {word} @{other}', f"truth: {word} @bao"],
        [f"plan: {word}", f"resolve plan {table.campaign.prep.numbered + 1}"],
        [f"plan steps=1: {word}", f"tick {table.campaign.prep.numbered + 1}"],
        [f"jot {anyone}: {word} @marrow", f"jot wreckers: {word}"],
        [f". {word}", f"edit note: {word} again", f"annotate: {word}"],
        [f"say {word}", "undo"],
        [f"adj {anyone} sticky: {word}", "undo", "redo", "undo"],
        ["session", "undo"],
        [f"annotate {table.seq}: {word}"],
        [f"npc {word} x2 shoot=3"],
        [f"node threat {word}: {word}", f'link {word} > "{node}": {word}'],
        [f"node event {word}", f"hide {word}", f'link "{node}" <> {word}: {word}'],
        [f'link "{node}" > "{rng.choice(nodes)}": {word}'],
        [f"reveal link {unseen[0]}", "undo"] if unseen else [],
        [f"remove link {number}" for number in unseen[:1]],
        [f'edit node "{node}" owes=1 notes={word}: {word}', f'resolve "{node}"'],
        [f'move "{node}" left'],
        ["tidy"],
        [f"set repo2 prowl={rng.randint(1, 5)}: {word}", f"set ines: {word}"],
        [f"adj {anyone} {rng.choice(['fleeting', 'locked'])} positive secret: {word}"],
        [f"adj {anyone} sticky secret toward={other}: {word}"],
        [f"give {one} {word}: sharp"],
        [f"act {one} fight {other}: {word}"],
        [f"act {one} coax {other} unopposed"],
        [f"scene with=boss,clerk: {word}", f"act boss coax clerk: {word}", "end scene"],
        [f"scene with=boss,clerk: {word}", "contend boss vs clerk", "pass boss", "end scene"],
        [f"roll {rng.randint(1, 5)}"],
        [f"npc {word} soldier", f"merge {word} marrow"],
        [
            f"node threat {word}",
            f"npc {word}: {word}",
            f"give {word} {word}",
            f"merge {word} okoro",
        ],
    ]
    choices += [behind_their_backs(rng, word)] * 6
    choices += [city_edits(word)] * 3
    if watched(table.campaign):
        choices += [[f"npc {word}", f"scene with={word}: {word}"]] * 2
    if fight:
        choices += [[f"join {one}"], [f"join {one}", f"pass {one}"], [f"pass {one}"]] * 5
        choices += [[f"leave {one}"], [f"join {one}", f"act {one} fight {other}"]] * 3
    return rng.choice(choices)


def come_back(table):
    """From a scene with no PC that is left open, to the one that the players are in."""
    campaign = table.campaign
    if (scene := watched(campaign)) and scene.id != campaign.scene:
        table.run(f"cut {next(who for who in cast_of(campaign, scene) if who.pc).name}")


def filled(table, line):
    """The GM's numbers for links and notes shift with the secrets, so the story uses their text."""

    def number(found):
        if line.startswith("edit note"):
            return str(next(e.seq for e in table.view().passages() if e.text == found[1]))
        return str(next(e.number for e in table.campaign.map.links.values() if e.label == found[1]))

    return re.sub(r"\{(.*?)\}", number, line)


def outputs(table, which):
    printed = (technoir(name, table.path, *flags, "--players") for name, *flags in which)
    return [re.sub(r"(?m)^\d\d:\d\d ", "", each) for each in printed]


def glance(table):
    """What the live screen is drawn from, which is cheap enough to compare at every step."""
    view = table.view(players=True)
    drawing = sorted(map(sorted, map(dict.values, view.drawing.values())))
    told = [(each.text, each.topic, each.facts) for each in islice(view.passages(), 8)]
    return table.show(players=True), drawing, told


def play(path, rule, rng=None):
    table = Table.create(path / "night", "port-ashen", rng=random.Random(7))
    table.run(rule)
    seen, added = [], []
    for line in script_lines(SPIES) if rng else ():
        table.run(line)
    for number, step in enumerate(script_lines(STORY)):
        for line in re.sub(r"<(\S*)\|(\S*?)>", r"\2" if rng else r"\1", step).split(" && "):
            table.run(filled(table, line))
        come_back(table)
        while rng and number > 5 and rng.random() < 0.4:
            for line in secret(rng, table):
                try:
                    table.run(line)
                except TechnoirError:
                    if table.campaign.current_scene is watched(table.campaign):
                        break
                    continue  # the scene off stage must still be ended
                added.append(line)
            unseen = glance(table)
            come_back(table)
            assert glance(table) == unseen
        seen.append((step, glance(table)))
        if step == "pass bao":
            seen.append((step, outputs(table, OUTPUTS[:2])))
    return [*seen, ("the end", outputs(table, OUTPUTS))], added


@pytest.mark.parametrize("rule", ["rule cards=off", "rule cards=on"])
def test_secrets_leave_no_trace(tmp_path, rule):
    plain, _ = play(tmp_path / "plain", rule)
    assert "old friends" in plain[-1][1][2]
    all_added = []
    for seed in range(SEEDS):
        seen, added = play(tmp_path / str(seed), rule, random.Random(f"{rule}{seed}"))
        assert len(added) > 20
        all_added += added
        for ours, theirs in zip(seen, plain, strict=True):
            assert ours == theirs, f"seed {seed}, among: {added}"
    assert any(line.startswith("slot") for line in all_added), "no city edits were played through"
