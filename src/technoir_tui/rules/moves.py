"""What follows every move, whichever rule made it."""

import re
from dataclasses import replace

from technoir_tui.rules import contention, offstage, presence, seats, secrecy, suspense
from technoir_tui.rules.campaign import Campaign
from technoir_tui.rules.events import Facts
from technoir_tui.rules.play import Play

_NAMING_FACTS = ("who", "what", "whom", "foes", "met", "beaten")


def conclude(play: Play, before: Campaign) -> None:
    """`before` is the campaign as the move found it, and is left unchanged."""
    if not play.events:
        return
    offstage.keep_secret(play, before)
    contention.mind_the_fallen(play, before)
    presence.note_appearances(play)
    suspense.tell_that_it_waits(play)
    seats.resume_what_was_set_aside(play)
    _use_public_names(play, before)


def _use_public_names(play: Play, before: Campaign) -> None:
    """The players know some members of a group by other numbers than the GM does."""
    people = [*before.characters.values(), *play.campaign.characters.values()]
    names = {who.name: secrecy.public_name(who) for who in people if who.public_number}
    if not names:
        return
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\d)")
    for index, event in enumerate(play.events):
        if event.public_facts and event.kind != "say":
            public = pattern.sub(lambda found: names[found[0]], event.public)
            facts = _renamed(event.public_facts, names)
            play.events[index] = replace(event, public=public, public_facts=facts)


def _renamed(facts: Facts, names: dict[str, str]) -> Facts:
    said = {key: getattr(facts, key) for key in _NAMING_FACTS}
    for key, value in said.items():
        if isinstance(value, str):
            said[key] = names.get(value, value)
        else:
            said[key] = tuple(names.get(each, each) for each in value)
    return replace(facts, **said)
