"""From facts to the events of the log. Importing sentences lists them in the catalogue."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from technoir_tui.rules.facts.fights import FighterMove
from technoir_tui.rules.facts.goods import ObjectChange
from technoir_tui.rules.facts.mystery import Appeared, Hidden, Revealed
from technoir_tui.rules.facts.people import (
    AdjectiveChange,
    AlreadyHeld,
    Departure,
    Disguised,
    ShakenOff,
    SheetWritten,
)
from technoir_tui.rules.model.events import Event, LoggedFacts
from technoir_tui.rules.model.fact import Alias, Fact, Person, groups_of, names_of
from technoir_tui.wording import (  # noqa: F401
    cities,
    fights,
    goods,
    mystery,
    people,
    requests,
    rolls,
    story,
)
from technoir_tui.wording.catalogue import SENTENCES

Pair = tuple[Fact, Fact | None]  # the GM's, and the players' copy
OfAnyNpcs = AdjectiveChange | AlreadyHeld | ShakenOff
OfTheirSheets = Departure | Disguised | ObjectChange | SheetWritten
Shareable = OfAnyNpcs | OfTheirSheets | Appeared | FighterMove | Hidden | Revealed


def sentence(fact: Fact) -> str:
    return SENTENCES[type(fact)](fact)


def event(fact: Fact, theirs: Fact | None = None) -> Event:
    """`theirs` is the players' copy. Their sentence is made from it, so can say no more than it."""
    public = sentence(theirs) if theirs else ""
    # The topic is the players' too, so it must tell them no more than their copy does.
    filing = fact.filing()
    topic = theirs.filing().topic if theirs else filing.topic
    return Event(
        kind=filing.kind,
        text=sentence(fact),
        public=public,
        about=tuple(each.id for each in filing.about),
        topic=topic,
        facts=_logged(fact),
        public_facts=(_logged(theirs) or LoggedFacts()) if theirs and public else None,
        mentions=fact.mentions,
    )


def events(pairs: Iterable[Pair]) -> list[Event]:
    """What several NPCs share, on both sides of the screen, is said once for them all."""
    sharing: dict[object, list[Pair]] = {}
    seen = Counter[object]()
    for place, (fact, theirs) in enumerate(pairs):
        key: object = place
        if who := _sharer(fact, theirs):
            said = (_of_anyone(fact), _of_anyone(theirs))
            seen[said, who.id] += 1  # nobody is named twice in one sentence
            key = said, seen[said, who.id]
        sharing.setdefault(key, []).append((fact, theirs))
    return [event(*map(_as_one, zip(*each, strict=True))) for each in sharing.values()]


def _sharer(fact: Fact, theirs: Fact | None) -> Person | None:
    """The NPC of whom a fact is said, if others may share it. Most need a group."""
    if not isinstance(fact, Shareable) or not isinstance(who := fact.who, Person) or who.pc:
        return None
    if isinstance(fact, ObjectChange) and fact.how != "given":
        return None
    if isinstance(fact, OfAnyNpcs):
        return None if fact.met else who
    as_read = theirs.who if isinstance(theirs, Shareable) else who  # the group may be a secret
    return who if isinstance(as_read, Person) and as_read.group else None


def _of_anyone(fact: Fact | None) -> object:
    if not isinstance(fact, Shareable):
        return fact
    anyones = replace(fact, who=Alias(""))
    return sentence(anyones), anyones.filing().facts


def _as_one(facts: Sequence[Any]) -> Any:
    first, *others = facts
    if not (first and others):
        return first
    met = tuple(who for each in facts for who in each.met)
    whole = replace(first, also=tuple(each.who for each in others), met=met)
    if isinstance(whole, AdjectiveChange):
        whole.price = whole.price._replace(dice=sum(each.price.dice for each in facts))
    return whole


def _logged(fact: Fact) -> LoggedFacts | None:
    facts = fact.filing().facts
    if not fact.met:
        return facts
    facts = facts or LoggedFacts()
    groups = tuple(dict.fromkeys(facts.groups + groups_of(fact.met)))
    return replace(facts, met=names_of(fact.met), groups=groups)
