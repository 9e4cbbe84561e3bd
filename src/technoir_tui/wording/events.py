"""From facts to the events of the log. Importing sentences lists them in the catalogue."""

from dataclasses import replace

from technoir_tui.rules.model.events import Event, Facts
from technoir_tui.rules.model.fact import Fact, groups_of, names_of
from technoir_tui.wording import cities, fights, goods, mystery, people, rolls, story  # noqa: F401
from technoir_tui.wording.catalogue import SENTENCES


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
        public_facts=(_logged(theirs) or Facts()) if theirs and public else None,
        mentions=fact.mentions,
    )


def _logged(fact: Fact) -> Facts | None:
    facts = fact.filing().facts
    if not fact.met:
        return facts
    facts = facts or Facts()
    groups = tuple(dict.fromkeys(facts.groups + groups_of(fact.met)))
    return replace(facts, met=names_of(fact.met), groups=groups)
