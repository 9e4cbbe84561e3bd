"""What a line of the GM's would tell the players, found by rehearsing it. No command takes part."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import cast

from technoir_tui.commands.language import parser, playing
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.parser import Line
from technoir_tui.commands.language.tokens import quote
from technoir_tui.dice import Faces, Pool, Roll
from technoir_tui.errors import TechnoirError
from technoir_tui.reports import chronicle
from technoir_tui.reports.views import PLAYERS
from technoir_tui.rules.facts.mystery import MapTidied
from technoir_tui.rules.knowledge import offstage, secrecy
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.city import PARAGRAPHS
from technoir_tui.rules.model.fact import mob
from technoir_tui.rules.model.world import World
from technoir_tui.rules.seat import sight
from technoir_tui.storage.log.entries import Entry
from technoir_tui.storage.log.queries import Query
from technoir_tui.storage.log.reader import Log
from technoir_tui.table import Table
from technoir_tui.text import clean_text, listed, starts_a_word, with_tags

_FOR_A_SEAT = ("whisper", "journal")  # topics that some seat reads, though they are not public


@dataclass(frozen=True)
class Foresight:
    seen: bool  # something that a player can get would change
    hints: tuple[str, ...] = ()  # what they would learn beyond its words, and what they would miss


# A line that cannot run yet is taken to be public, so that a sign that lags errs on the safe side.
UNFINISHED = Foresight(seen=True)


def at_a_glance(source: str) -> Foresight | None:
    """For the lines that need no rehearsal: prose, and words that are no command yet."""
    try:
        line = parser.parse(clean_text(source), unfinished=True)
    except TechnoirError:
        return Foresight(seen=False)
    if not line:
        return Foresight(seen=False)
    return Foresight(seen=line.command.writing == "public") if line.command.prose else None


def foresee(table: Table, source: str) -> Foresight:
    """It saves nothing, and may take a moment on any thread."""
    if found := at_a_glance(source):
        return found
    # A line that lacks only its words or its `!` is judged as it will be once it has them.
    for attempt in (source, f"{source.rstrip(': ')}: x", f"! {source}"):
        with suppress(TechnoirError):
            return _rehearsed(table, attempt)
    line = parser.parse(clean_text(source), unfinished=True)
    return Foresight(seen=False) if line and line.command.writing == "private" else UNFINISHED


def _rehearsed(table: Table, source: str) -> Foresight:
    if not (line := parser.parse(source)):
        return Foresight(seen=False)
    desks = [_play(table, line, face=6)]
    if desks[0].rewind or desks[0].mend:
        return _of_the_past(table, source)
    if desks[0].only_a_preview:
        return Foresight(seen=False)
    if desks[0].rolled:
        desks.append(_play(table, line, face=1))
    before = World(desks[0].before, desks[0].shelf)
    was = _all_that_they_get(before)
    seen = any(_tells(line, each) or _all_that_they_get(each) != was for each in desks)
    if not desks[0].drew and desks[0].rng.getstate() != random.Random(desks[0].face).getstate():
        return Foresight(seen)  # its picks, as by `fill`, will be others
    lucky, *others = (_hints(before.campaign, each, source) for each in desks)
    # What hangs on a table's roll, such as whom an introduction brings, is not known yet.
    certain = [hint for hint in lucky if not desks[0].drew or all(hint in each for each in others)]
    return Foresight(seen, tuple(certain))


class _LoadedDesk(Desk):
    """Its rolls go as well or as badly as they can."""

    face = 6
    drew = False  # it threw dice outside a pool: on a table, or for a lethal roll

    def roll(self, pool: Pool) -> Roll:
        against = 7 - self.face
        roll = Roll((self.face,) * pool.action, (self.face,) * pool.push, (against,) * pool.hurt)
        self.rolled += roll.groups
        return roll

    def throw(self, count: int) -> Faces:
        if self.drew:  # the table may have nothing under that face
            return tuple(self.rng.randint(1, 6) for _ in range(count))
        self.drew = True
        return (self.face,) * count


def _play(table: Table, line: Line, *, face: int) -> _LoadedDesk:
    state, shelf = table.state, table.scratch().shelf

    def new_desk() -> _LoadedDesk:
        desk = _LoadedDesk(state, shelf, table.log, random.Random(face), ruling=line.ruling)
        desk.face = face
        return desk

    return cast(_LoadedDesk, playing.play(line, new_desk)[1])


def _all_that_they_get(world: World) -> object:
    """Of the campaign as it stands. While characters are made, that includes the city's text."""
    seen = sight.from_the_seats(world)
    city = world.cities.get(world.campaign.city) if sight.shows_the_city(world.campaign) else None
    text = city and [getattr(city, key) for key in ("name", *PARAGRAPHS)]
    return seen.model_dump(), text, world.campaign.requests


def _tells(line: Line, desk: Desk) -> bool:
    if any(each.public or each.topic in _FOR_A_SEAT for each in desk.events):
        return True
    if desk.amendment and desk.amendment[1] != "annotate":
        return bool(_as_read(desk.log, desk.amendment[0], newest=desk.amendment[0]))
    is_posted = line.command.name == "post" and bool(line.typed.get("order"))
    return is_posted or any(isinstance(each, MapTidied) and each.players for each in desk.facts)


# Undo, redo and mends.


def _of_the_past(table: Table, source: str) -> Foresight:
    if not (draft := table.foresee(source)):
        return UNFINISHED
    shelf = table.scratch().shelf
    before, after = World(table.campaign, shelf), World(draft.state.campaign, shelf)
    oldest = min(_oldest_target(draft.log, each) for each in draft.entries)
    reads_alike = _as_read(table.log, oldest) == _as_read(draft.log, oldest)
    drawn_alike = table.state.drawing.get(PLAYERS) == draft.state.drawing.get(PLAYERS)
    alike = reads_alike and drawn_alike and _all_that_they_get(before) == _all_that_they_get(after)
    return Foresight(not alike, tuple(_learnt(before.campaign, after.campaign, source)))


def _oldest_target(log: Log, entry: Entry) -> int:
    """An undo may take back a correction, which bears on a note that is older still."""
    targets = {each.target for each in (entry, *(copy.entry for copy in entry.revised))} - {0}
    older = (record.entry for record in map(log.find, targets) if record and record.seq < entry.seq)
    return min([entry.seq, *(_oldest_target(log, each) for each in older)])


def _as_read(log: Log, oldest: int, newest: int | None = None) -> list[object]:
    """All that any player reads of these entries."""
    passages = chronicle.newest_first(log, Query(newest=newest), undone=False)
    return [
        (each.public, each.public_facts) if each.public else each.facts
        for each in takewhile(lambda each: each.seq >= oldest, passages)
        if each.public or each.topic in _FOR_A_SEAT
    ]


# The hints.


def _hints(before: Campaign, desk: Desk, source: str) -> list[str]:
    after = desk.campaign
    unmaskings = [e.public for e in desk.events if e.public and e.topic == "merged"]
    whispers = [e.facts.whom for e in desk.events if e.facts and e.topic == "whisper"]
    return [
        *(f"only {listed(each)}" for each in whispers),
        *(f"they read: {each}" for each in unmaskings),
        *_learnt(before, after, source),
        *_missed(desk),
    ]


def _learnt(before: Campaign, after: Campaign, source: str) -> Iterator[str]:
    was, now = secrecy.public_campaign(before), secrecy.public_campaign(after)
    # Someone met under a mask that they know takes its place, and is no stranger.
    masks = {who.name for key, who in was.characters.items() if key not in now.characters}
    newcomers = (who for key, who in now.characters.items() if key not in was.characters)
    strangers = [who for who in newcomers if not (who.pc or who.name in masks)]
    for sheet, alike in groupby(strangers, _outline):
        met = mob(list(alike))
        yield f"reveals {met}: {', '.join(sheet)}" if sheet else f"reveals {met}"
    yield from _learnt_of_sheets(before, was, now)
    nodes = [node for key, node in now.map.nodes.items() if key not in was.map.nodes]
    if names := listed(each.name for each in nodes):
        yield f"puts {names} on their map"
    for key, link in now.map.links.items():
        is_new = key not in was.map.links or was.map.links[key].label != link.label
        if is_new and link.label and link.label not in source:
            yield f"they read the label “{link.label}”"
    if now.scene != was.scene and any(each.id == now.scene for each in before.scenes):
        yield f"cuts to {now.scenes[0].title or 'the others'}"


def _outline(who: Character) -> list[str]:
    held = [*(each.label for each in who.adjectives), *(each.name for each in who.objects)]
    return held + [f"owes {debt.to.name}" for debt in who.debts if who.pc]


def _learnt_of_sheets(before: Campaign, was: Campaign, now: Campaign) -> Iterator[str]:
    """What was true already, and now shows on someone whom they knew. `before` is the truth."""
    believed = {thing.id: thing.tags for _, thing in was.objects()}
    unseen = {e.id: e.tags for _, e in before.objects() if e.tags != believed.get(e.id)}
    for key in now.characters.keys() & was.characters.keys() & before.characters.keys():
        who = now.characters[key]
        things = [each for each in who.objects if each.tags == unseen.get(each.id)]
        described = {e.name: with_tags(e.name, (tag.name for tag in e.tags)) for e in things}
        ids = {each.id for each in who.objects if each.name in described}
        secrets = set(_outline(before.characters[key])) - set(_outline(was.characters[key]))
        secrets.update(described, (each.label for each in who.adjectives if each.on in ids))
        if told := [described.get(each, each) for each in _outline(who) if each in secrets]:
            yield f"shows on {who.name}: {', '.join(told)}"


def _missed(desk: Desk) -> Iterator[str]:
    """The ways to tell what the line does off stage."""
    before, after = desk.before, desk.campaign
    missed = [key for key, who in after.characters.items() if _falls_behind(before, key, who)]
    present = [key for key in missed if not secrecy.is_offstage(after, after.characters[key])]
    seen = (secrecy.as_last_seen(after.characters[key]) for key in present)
    if masks := [who for who in seen if who.name != after.characters[who.id].name]:
        yield f"they still say {mob(masks)}"
    missed = [key for key in missed if key not in present]
    missed += [key for key in after.remembered if key not in before.remembered]
    if not missed:
        return
    words = ",".join(dict.fromkeys(_word_for(desk, key, missed) for key in missed))
    if after.is_on_stage(after.current_scene):
        yield f"off stage. To show it: reveal {words} first, or reveal {words} offstage after"
    else:
        yield f"off stage, until: reveal {words} offstage"


def _word_for(desk: Desk, key: str, among: list[str]) -> str:
    """The last word of the name that they had when the line began, if it fits nobody else."""
    world, people = World(desk.before, desk.shelf), desk.before.characters
    group = people[key].group if key in people else ""
    if group and all(who.id in among for who in people.values() if who.group == group):
        return quote(group)
    name = thing.name if (thing := world.thing(key)) else key
    word = name.split()[-1].casefold()
    namesakes = sum(starts_a_word(word, each.name) for each in world.things())
    return word if word.isalpha() and namesakes == 1 else quote(name)


def _falls_behind(before: Campaign, key: str, who: Character) -> bool:
    """Whether someone changes, and the players' copy of them does not."""
    if not (was := before.characters.get(key)) or who == was or not (was.known and who.known):
        return False
    shown = secrecy.as_last_seen(who) != secrecy.as_last_seen(was)
    is_behind = offstage.has_secrets(who) or secrecy.public_name(who) != who.name
    return is_behind and not shown and _offstage_parts(who) != _offstage_parts(was)


def _offstage_parts(who: Character) -> object:
    adjectives = [each for each in who.adjectives if each.offstage or not each.secret]
    return who.name, who.group, adjectives, who.objects
