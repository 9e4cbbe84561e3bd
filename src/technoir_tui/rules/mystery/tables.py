"""Rolling on a table, and filling its row's braces from the story."""

import random
import re
from itertools import product
from typing import NamedTuple

from technoir_tui.dice import Faces, format_faces
from technoir_tui.errors import MalformedError, RuleError
from technoir_tui.rules.facts.rolls import TableRolled
from technoir_tui.rules.model.handbook import BRACE, RollTable
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.world import Thing, World, thing_of
from technoir_tui.rules.mystery import plot
from technoir_tui.rules.people import roster
from technoir_tui.text import counted

LOOSE_END_WEIGHT = 4  # against 1 for any other node of the map
# Where neither the map nor the city has one: for a row's first such brace, and for any later one.
_STAND_INS = {
    "connection": ("an old friend", "an old rival"),
    "event": ("last week's trouble", "last year's scandal"),
    "faction": ("the people upstairs", "the competition"),
    "location": ("a place nearby", "a place across town"),
    "object": ("something valuable", "something dangerous"),
    "threat": ("hired muscle", "a rival crew"),
    "node": ("the case", "an older case"),
    "pc": ("one of the crew", "a friend of the crew"),
    "name": ("a stranger", "another stranger"),
}


class Answer(NamedTuple):
    text: str
    nodes: tuple[Thing, ...]  # of the map or the city


def rows_by_throw(table: RollTable) -> dict[Faces, str]:
    """As few dice as will do, and as many throws for each row. The rest are rolled again."""
    dice = next(count for count in (1, 2, 3) if 6**count >= len(table.rows))
    rows = (row for row in table.rows for _ in range(6**dice // len(table.rows)))
    return dict(zip(product(range(1, 7), repeat=dice), rows, strict=False))


def roll(play: Play, table: RollTable, throws: list[Faces] | None, question: str) -> None:
    """Played again, it gives the same answer though the map has changed, unless its faces have."""
    rows, earlier = rows_by_throw(table), play.recall("table") or {}
    old_faces = tuple(earlier["faces"]) if earlier.get("name") == table.name else ()
    faces = tuple(face for each in throws or () for face in each)
    if not faces:
        faces = old_faces or _throw(play, rows)
        play.rolled.append(faces)
    if faces == old_faces:
        answer = Answer(earlier["text"], tuple(filter(None, map(play.thing, earlier["nodes"]))))
    else:
        answer = filled(play, _row(table, rows, faces), random.Random(play.rng.getrandbits(32)))
    ids = [each.id for each in answer.nodes]
    play.keep("table", {"name": table.name, "faces": [*faces], "text": answer.text, "nodes": ids})
    play.record(TableRolled(table.name, faces, question, *answer, mentions=tuple(ids)))


def _throw(play: Play, rows: dict[Faces, str]) -> Faces:
    while (faces := play.throw(len(max(rows)))) not in rows:
        pass
    return faces


def _row(table: RollTable, rows: dict[Faces, str], faces: Faces) -> str:
    last = max(rows)
    if len(faces) != len(last):
        dice = counted(len(last), "die", "dice")
        raise MalformedError(f"{table.name} takes {dice}, as in dice={format_faces([last])}.")
    if faces not in rows:
        raise RuleError(f"{table.name} ends at {format_faces([last])}. Roll again.")
    return rows[faces]


def filled(world: World, row: str, rng: random.Random) -> Answer:
    """No two braces get the same thing. {node} chooses last, since anything will do for it."""
    braces = sorted(BRACE.finditer(row), key=lambda found: found[1] == "node")
    chosen: dict[int, Thing] = {}
    for found in braces:
        if thing := _choose(world, found[1], list(chosen.values()), rng):
            chosen[found.start()] = thing

    stood_in: set[str] = set()

    def words(found: re.Match[str]) -> str:
        if thing := chosen.get(found.start()):
            return thing.name
        first, later = _STAND_INS[found[1]]
        stand_in = later if first in stood_in else first
        stood_in.add(first)
        opens_a_sentence = row[: found.start()].rstrip()[-1:] in ("", ".", "!", "?")
        return stand_in.capitalize() if opens_a_sentence else stand_in

    pcs = {pc.id for pc in world.campaign.pcs}
    nodes = [chosen[at] for at in sorted(chosen) if chosen[at].id and chosen[at].id not in pcs]
    return Answer(BRACE.sub(words, row), tuple(nodes))


def _choose(world: World, brace: str, used: list[Thing], rng: random.Random) -> Thing | None:
    taken = {each.name for each in used}
    for source in _sources(world, brace):
        free = {thing: weight for thing, weight in source.items() if thing.name not in taken}
        if free:
            return rng.choices(list(free), list(free.values()))[0]
    return None


def _sources(world: World, brace: str) -> list[dict[Thing, int]]:
    """Where to look, the nearest first, and the weight of each thing there."""
    campaign = world.campaign
    if brace == "name":
        shelves = roster.unused_names(world)
        return [{Thing("", name, "connection"): 1 for name in names} for names in shelves]
    if brace == "pc":
        return [{thing_of(pc): 1 for pc in campaign.pcs_tonight if not pc.down}]
    loose = _loose_ends(world)
    known = [key for pc in campaign.pcs_tonight for key in pc.connections]
    in_the_city = [key for key in world.city_nodes if key.startswith(f"{campaign.city}/")]
    sources = []
    for keys in (campaign.map.nodes, known, in_the_city):
        things = (thing for thing in map(world.thing, keys) if thing and _is_live(world, thing))
        fitting = (thing for thing in things if brace in ("node", thing.kind))
        sources.append({each: LOOSE_END_WEIGHT if each.id in loose else 1 for each in fitting})
    return sources


def _loose_ends(world: World) -> set[str]:
    loose = plot.loose_ends(world.campaign.map)
    ends = {key for link in loose.unlabelled for key in (link.start, link.end)}
    return ends | {node.id for node in loose.floating + loose.dead_ends + loose.owing}


def _is_live(world: World, thing: Thing) -> bool:
    """A resolved thread stays resolved, and the dead make no calls."""
    node, who = world.campaign.map.nodes.get(thing.id), world.campaign.characters.get(thing.id)
    return not (node and node.resolved) and not (who and (who.pc or who.gone or who.down))
