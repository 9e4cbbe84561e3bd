"""What follows every move, whichever rule made it."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from technoir_tui.rules.conflict import contention
from technoir_tui.rules.knowledge import offstage, secrecy
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.events import Facts, Topic
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.people import whereabouts
from technoir_tui.rules.seat import seats, suspense

# The facts that may hold a name.
_ONE_NAME = ("who", "what", "about", "words")
_SEVERAL_NAMES = ("whom", "foes", "met", "beaten", "ends")
# Written for the players or by one, so any number in them is already theirs.
_IN_THE_PLAYERS_TERMS: tuple[Topic, ...] = ("say", "recap", "suggested")


def conclude(play: Play, before: Campaign) -> None:
    """`before` is the campaign as the move found it, and is left unchanged."""
    if not play.events:
        return
    offstage.keep_secret(play, before)
    contention.mind_the_fallen(play, before)
    whereabouts.note_appearances(play)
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
    renumber = partial(pattern.sub, lambda found: names[found[0]])
    for index, event in enumerate(play.events):
        if event.public_facts and event.topic not in _IN_THE_PLAYERS_TERMS:
            facts = _renumbered(event.public_facts, renumber)
            play.events[index] = replace(event, public=renumber(event.public), public_facts=facts)


def _renumbered(facts: Facts, renumber: Callable[[str], str]) -> Facts:
    changes: dict[str, Any] = {key: renumber(getattr(facts, key)) for key in _ONE_NAME}
    changes |= {key: tuple(map(renumber, getattr(facts, key))) for key in _SEVERAL_NAMES}
    return replace(facts, **changes)
